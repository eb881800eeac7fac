"""A tournament's entry list."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext
from django_htmx.middleware import HtmxDetails

from tafel.rules import limits
from tafel.rules.refusal import Refusal
from tafel.rules.tournament import Presence
from tafel.tournament import entrants, tables
from tafel.tournament.display import plain_letters
from tafel.tournament.forms import applicant, read_applicants
from tafel.tournament.models import Entrant, Table, Tournament
from tafel.tournament.views.access import show_tournament, writable
from tafel.web.answers import form_page
from tafel.web.fields import (
    Fields,
    choice,
    flag,
    player_name,
    required_number,
    text,
    whole_number_in,
)


@form_page
def entry_list(request: HttpRequest, key: str) -> HttpResponse:
    tournament, sent, refused = writable(key), request.POST, None
    if request.method == "POST":
        try:
            if "all_paid" in sent:
                entrants.set_paid(tournament, True)
            else:
                entrants.enter(tournament, read_applicants(sent))
            return redirect("entrants", key)
        except Refusal as refusal:
            refused = refusal
    people = sorted(tournament.entrants.all(), key=lambda each: plain_letters(each.name))
    context = {"entrants": people, "values": sent, **_paid(tournament)}
    return show_tournament(request, "entrants", tournament, refused, **context)


@form_page
def entrant(request: HttpRequest, key: str, number: int) -> HttpResponse:
    tournament, sent, refused = writable(key), request.POST, None
    found = get_object_or_404(tournament.entrants, number=number)
    if request.method == "POST":
        try:
            _change(tournament, found, sent)
            if "paid" in sent and HtmxDetails(request):
                found.refresh_from_db()
                context = {"entrant": found, **_paid(tournament)}
                return show_tournament(request, "entrants#ticked", tournament, None, **context)
            if "presence" in sent and _seats_to_free(tournament, found):
                return redirect("entrant", key, number)
            return redirect("entrants", key)
        except Refusal as refusal:
            found, refused = tournament.entrants.get(number=number), refusal
    stored = {"name": found.name, "team": found.team, "keeps_table": found.keeps_table or ""}
    return show_tournament(
        request,
        "entrant",
        tournament,
        refused,
        entrant=found,
        values=stored | sent.dict(),
        seats_to_free=_seats_to_free(tournament, found),
    )


def _seats_to_free(tournament: Tournament, found: Entrant) -> list[Table]:
    return [] if found.is_playing else entrants.seats_to_free(tournament, found)


def _change(tournament: Tournament, found: Entrant, sent: Fields) -> None:
    """The page has several small forms; the fields tell which one was sent."""
    if "paid" in sent:
        entrants.set_paid(tournament, flag(sent, "paid"), number=found.number)
    elif presence := choice(sent, "presence", list(Presence)):
        entrants.set_presence(tournament, found, Presence(presence))
    elif "free_seat" in sent:
        tables.vacate(tournament, required_number(sent, "free_seat"), found.number)
    elif "substitute" in sent:
        entrants.substitute(tournament, found, player_name(text(sent, "substitute")))
    elif "remove" in sent:
        entrants.remove(tournament, found)
    else:
        label = gettext("Cannot move, and stays at table")
        table = whole_number_in(label, text(sent, "keeps_table"))
        if table is not None and not 1 <= table <= limits.TABLES:
            raise Refusal(limits.OUT_OF_RANGE, field=label, least=1, most=limits.TABLES)
        entrants.change(tournament, found, applicant(text(sent, "name"), text(sent, "team")), table)


def _paid(tournament: Tournament) -> dict[str, int]:
    people = tournament.entrants
    return {"paid": people.filter(has_paid=True).count(), "entered": people.count()}
