"""A tournament's front page: the desk for its organiser, the hall for everybody else."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe
from django_htmx.middleware import HtmxDetails

from tafel.rules.refusal import Refusal
from tafel.rules.tournament import Presence
from tafel.tournament import display
from tafel.tournament.drawing import ListsMissing, draw_series
from tafel.tournament.models import Tournament
from tafel.tournament.money import money_of
from tafel.tournament.standing import standing_of, standing_since
from tafel.tournament.views.access import readable, show_tournament, writable
from tafel.web.fields import flag, number, text
from tafel.web.phone import remember
from tafel.web.share import link_to


@require_safe
def home(request: HttpRequest, key: str) -> HttpResponse:
    tournament = readable(key)
    page: Callable[..., HttpResponse] = desk if key == tournament.write_key else _hall
    response = page(request, tournament)
    return response if HtmxDetails(request) else remember(request, response, key)


@require_POST
def draw(request: HttpRequest, key: str, series: int) -> HttpResponse:
    tournament, sent = writable(key), request.POST
    try:
        draw_series(tournament, series, flag(sent, "anew"), flag(sent, "anyway"))
    except Refusal as refusal:
        asks = {"asked_series": series} if isinstance(refusal, ListsMissing) else {}
        return desk(request, writable(key), refusal, values=sent, **asks)
    return redirect(reverse("tournament", args=[key], query={"series": series}))


@require_POST
def clock(request: HttpRequest, key: str) -> HttpResponse:
    tournament = writable(key)
    with tournament.changing():
        ends = timezone.now() + timedelta(minutes=tournament.terms.clock_minutes)
        tournament.clock_ends = None if "stop" in request.POST else ends
        tournament.save()
    return redirect("tournament", key)


@require_safe
def result(request: HttpRequest, key: str) -> HttpResponse:
    tournament = readable(key)
    now = standing_of(tournament)
    money = money_of(now)
    return show_tournament(
        request,
        "result",
        tournament,
        now=now,
        stage=display.stage(now),
        money=money,
        rows=[
            (row, money.prizes.get(row.entrant.number), money.for_losses[row.entrant.number])
            for row in now.ranking
        ],
        owed_by_those_out=[
            (each, money.for_losses[number])
            for number, each in now.entrants.items()
            if each.presence == Presence.OUT and money.for_losses[number]
        ],
    )


def desk(
    request: HttpRequest, tournament: Tournament, refusal: Refusal | None = None, **more: Any
) -> HttpResponse:
    now = standing_of(tournament)
    drawn = range(1, now.last_drawn + 1)
    series = _asked(request, "series")
    if series not in drawn:
        series = now.last_drawn
    tables = now.of_series(series)
    return show_tournament(
        request,
        "desk",
        tournament,
        refusal,
        now=now,
        stage=display.stage(now),
        clock=display.clock(tournament, now),
        drawn=drawn,
        series=series,
        next_series=now.last_drawn + 1 if now.last_drawn < now.terms.series else None,
        cards=[display.card(now, table) for table in tables],
        missing=display.missing_lists(now, series),
        can_reseat=any(not table.has_begun for table in tables),
        unseated=display.unseated(now, series) if series else [],
        watch=link_to(request, "tournament", tournament.watch_key),
        **more,
    )


def _hall(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    heard, name = _asked(request, "heard"), text(request.GET, "name")
    now = standing_since(tournament, heard) if heard else standing_of(tournament)
    return show_tournament(
        request,
        "hall#live" if HtmxDetails(request) else "hall",
        tournament,
        now=now,
        stage=display.stage(now),
        clock=display.clock(tournament, now),
        name=name,
        found=display.find(now, name) if name else [],
        page=display.ranking_page(now, (_asked(request, "page") or 1) + _asked(request, "turn")),
        watch=link_to(request, "tournament", tournament.watch_key),
    )


def _asked(request: HttpRequest, field: str) -> int:
    """A number in the address only chooses what is shown, so one that cannot be read is none."""
    try:
        return number(request.GET, field) or 0
    except Refusal:
        return 0
