"""Who sits where in a series, and changing that before the first game."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext_noop

from tafel.rules.refusal import Refusal
from tafel.tournament import tables
from tafel.tournament.display import alphabetical, plain_letters, unseated
from tafel.tournament.models import Tournament
from tafel.tournament.standing import standing_of
from tafel.tournament.views.access import readable, show_tournament, writable
from tafel.web.answers import form_page
from tafel.web.fields import Fields, number, required_number


@form_page
def seats(request: HttpRequest, key: str, series: int) -> HttpResponse:
    tournament, refused = readable(key), None
    if request.method == "POST":
        try:
            _reseat(writable(key), series, request.POST)
            return redirect("seats", key, series)
        except Refusal as refusal:
            refused = refusal
    now = standing_of(tournament)
    if not now.of_series(series):
        raise Http404
    waiting = [table for table in now.of_series(series) if not table.has_begun]
    movable = [(now.entrants[n], table.number) for table in waiting for n in table.players]
    movable += [(each, 0) for each in unseated(now, series) if waiting]
    return show_tournament(
        request,
        "seats",
        tournament,
        refused,
        now=now,
        series=series,
        seated=alphabetical(now, series),
        movable=sorted(movable, key=lambda each: plain_letters(each[0].name)),
        has_unseated=any(not table for _, table in movable),
        with_free_seat=[table for table in waiting if len(table.players) < tables.USUAL],
        values=request.POST,
    )


def _reseat(tournament: Tournament, series: int, sent: Fields) -> None:
    def person(field: str) -> int:
        if (chosen := number(sent, field)) is None:
            raise Refusal(gettext_noop("Choose two different people."))
        return get_object_or_404(tournament.entrants, number=chosen).number

    version = required_number(sent, "version")
    if "table" in sent:
        tables.move(tournament, series, person("one"), required_number(sent, "table"))
    else:
        tables.swap(tournament, series, (person("one"), person("other")), version)
