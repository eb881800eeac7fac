"""The Partie as a whole: who sits at the table, its rules, and its end."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext

from tafel.display.board import columns
from tafel.display.setup import rules_form
from tafel.forms.fields import Fields, flag, number, player_name, required_number, text
from tafel.forms.setup import read_length, read_rules, rule_fields
from tafel.models import Partie, people
from tafel.models.progress import progress
from tafel.rules.refusal import Refusal
from tafel.rules.seating import GAMES_PER_PLAYER, MAX_AT_TABLE
from tafel.views.access import writable
from tafel.views.answers import form_page, show


@form_page
def players(request: HttpRequest, key: str) -> HttpResponse:
    partie, refused = writable(key), None
    if request.method == "POST":
        try:
            _change_players(partie, request.POST)
            return redirect("tafel", key)
        except Refusal as refusal:
            refused = refusal
    now = progress(partie)
    usual = GAMES_PER_PLAYER * len(partie.lineup)
    return show(
        request,
        "players",
        partie,
        refused,
        values=request.POST,
        dealer=now.deal.dealer,
        at_table=columns(partie.names, now),
        away=[name for seat, name in partie.names.items() if seat not in partie.lineup],
        longer=usual + GAMES_PER_PLAYER if now.no <= partie.length == usual else None,
        has_room=len(partie.lineup) < MAX_AT_TABLE,
        names=[(n, name, request.POST.get(f"name_{n}", name)) for n, name in partie.names.items()],
    )


def _change_players(partie: Partie, sent: Fields) -> None:
    """The page has four small forms; the fields tell which one was sent."""
    if "dealer" in sent:
        partie.set_dealer(required_number(sent, "dealer"))
    elif "join" in sent:
        name = player_name(text(sent, "join"))
        people.join(partie, name, number(sent, "after"), flag(sent, "longer"))
    elif "leave" in sent:
        people.leave(partie, required_number(sent, "leave"))
    else:
        seats = [seat for seat in partie.names if f"name_{seat}" in sent]
        people.rename(partie, {seat: player_name(text(sent, f"name_{seat}")) for seat in seats})


@form_page
def rules(request: HttpRequest, key: str) -> HttpResponse:
    partie, refused = writable(key), None
    current = rule_fields(partie.rules) | {"length": str(partie.length)}
    values = Fields({name: [value] for name, value in current.items()})
    if request.method == "POST":
        values = request.POST
        try:
            partie.set_rules(read_rules(values), read_length(values, len(partie.lineup)))
            return redirect("tafel", key)
        except Refusal as refusal:
            refused = refusal
    context = rules_form(values) | {"fixed": partie.games.filter(struck=False).exists()}
    return show(request, "rules", partie, refused, **context)


@form_page
def delete(request: HttpRequest, key: str) -> HttpResponse:
    partie = writable(key)
    if request.method != "POST":
        return show(request, "delete", partie, played=progress(partie).no - 1)
    with partie.locked():
        partie.delete()
    messages.info(request, gettext("The Partie is deleted."))
    return redirect("start")
