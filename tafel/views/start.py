"""The start page: a new Partie, and those that this phone knows."""

from collections import Counter, defaultdict
from typing import NamedTuple

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from tafel.display.setup import rules_form
from tafel.forms.fields import Fields
from tafel.forms.setup import read_length, read_names, read_rules, rearranged
from tafel.models import Game, Partie, Quota
from tafel.rules.refusal import Refusal
from tafel.rules.seating import MAX_AT_TABLE
from tafel.views.answers import form_page, show
from tafel.views.phone import known_keys, remember

OFFERED_NAMES = 12


class Known(NamedTuple):
    partie: Partie
    key: str
    games: int
    standing: list[tuple[str, int]]  # the leader first


@require_safe
def start(request: HttpRequest) -> HttpResponse:
    return page(request, Fields())


@form_page
def new(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("start")
    if changed := rearranged(request.POST):
        return page(request, changed)
    try:
        names = read_names(request.POST)
        rules, length = read_rules(request.POST), read_length(request.POST, len(names))
        with transaction.atomic():
            Quota.take(request.META["REMOTE_ADDR"])
            partie = Partie.start(names, rules, length)
    except Refusal as refusal:
        return page(request, request.POST, refusal)
    return remember(request, redirect("tafel", partie.write_key), partie.write_key)


def page(request: HttpRequest, values: Fields, refusal: Refusal | None = None) -> HttpResponse:
    known = known_partien(known_keys(request))
    used = dict.fromkeys(name for each in known for name in each.partie.names.values())
    players = values.getlist("player")
    return show(
        request,
        "start",
        refusal=refusal,
        players=players + [""] * (MAX_AT_TABLE - len(players)),
        used_names=list(used)[:OFFERED_NAMES],
        open=[each for each in known if not each.partie.closed],
        past=[each for each in known if each.partie.closed],
        **rules_form(values),
    )


def known_partien(keys: list[str]) -> list[Known]:
    partien = list(Partie.with_key(*keys).order_by("-touched").prefetch_related("seats"))
    games: Counter[int] = Counter()
    totals: defaultdict[int, Counter[str]] = defaultdict(Counter)
    standing = Game.objects.filter(partie__in=partien, struck=False).order_by()
    for pk, points in standing.values_list("partie", "points"):
        games[pk] += 1
        totals[pk].update(points)
    return [
        Known(
            partie,
            partie.write_key if partie.write_key in keys else partie.watch_key,
            games[partie.pk],
            sorted(
                ((name, totals[partie.pk][str(seat)]) for seat, name in partie.names.items()),
                key=lambda each: -each[1],
            ),
        )
        for partie in partien
    ]
