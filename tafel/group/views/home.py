"""A group's front page with its table, beginning an evening, and what is known of its people."""

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST, require_safe
from django_htmx.middleware import HtmxDetails

from tafel.group import person, tables
from tafel.group.display import (
    evenings_in_words,
    how_it_ranks,
    results_chart,
    season_chart,
    table_rows,
)
from tafel.group.forms import read_add_as
from tafel.group.models import Group
from tafel.group.views.access import readable, season_asked, show_season, writable
from tafel.models import Quota, Right
from tafel.partie.display.known import known_partien
from tafel.rules.refusal import Refusal
from tafel.web.access import key_of
from tafel.web.details import read_date
from tafel.web.fields import player_name, text, tidy
from tafel.web.phone import remember
from tafel.web.preferences import preference

RUNNING_SHOWN = 8


@require_safe
def home(request: HttpRequest, key: str) -> HttpResponse:
    group = readable(key)
    if HtmxDetails(request) and request.GET.get("since") == str(group.version):
        return HttpResponse()  # an open page asks for news, and there is none
    return _page(request, group)


@require_POST
def play(request: HttpRequest, key: str) -> HttpResponse:
    group, sent = writable(key), request.POST
    try:
        add_as = read_add_as(sent)
        players = [(player_name(name), add_as) for name in sent.getlist("player") if tidy(name)]
        players += [
            (player_name(name), "guest") for name in text(sent, "guest").split(",") if tidy(name)
        ]
        with transaction.atomic():
            Quota.take(request.META["REMOTE_ADDR"])
            partie = tables.play(group, players, read_date(sent))
    except Refusal as refusal:
        return _page(request, writable(key), refusal)
    return remember(request, redirect("tafel", partie.write_key), partie.write_key)


@require_safe
def records(request: HttpRequest, key: str) -> HttpResponse:
    season, refusal = season_asked(request, readable(key))
    found = person.records(season.with_scores(), preference(request, "deck"))
    return show_season(request, "records", season, refusal, records=found)


@require_safe
def member(request: HttpRequest, key: str, number: int) -> HttpResponse:
    group = readable(key)
    season, refusal = season_asked(request, group)
    found = get_object_or_404(group.members, number=number)
    row = next((row for row in table_rows(season) if row.member == found), None)
    return show_season(
        request,
        "person",
        season,
        refusal,
        member=found,
        row=row,
        ranks_by=how_it_ranks(season.rules),
        chart=results_chart(season, found),
        **person.person(found, season.with_scores()),
    )


def _page(request: HttpRequest, group: Group, refusal: Refusal | None = None) -> HttpResponse:
    season, no_such_season = season_asked(request, group)
    rows, right = table_rows(season), group.right_of(key_of(request))
    running = group.partien.filter(closed=False).order_by("-touched")[:RUNNING_SHOWN]
    tournaments = group.tournaments.order_by("-date", "-pk")[:RUNNING_SHOWN]
    if right is Right.PUBLIC:  # their pages show money
        running, tournaments = running.none(), tournaments.none()
    members = [each for each in season.members.values() if not (each.is_guest or each.is_retired)]
    offered = {each.name.casefold(): each.name for each in members}
    sent = [name for name in request.POST.getlist("player") if tidy(name)]
    chosen = [offered.get(tidy(name).casefold(), name) for name in sent]
    return show_season(
        request,
        "table",
        season,
        refusal or no_such_season,
        values=request.POST,
        chosen=chosen,
        offered=list(dict.fromkeys([*offered.values(), *chosen])),
        running=known_partien([partie.key_for(right) for partie in running]),
        tournaments=tournaments,
        placed=[row for row in rows if row.rank],
        unplaced=[row for row in rows if not row.rank],
        evenings=evenings_in_words(len(set(season.days.values()))),
        ranks_by=how_it_ranks(season.rules),
        chart=season_chart(season),
    )
