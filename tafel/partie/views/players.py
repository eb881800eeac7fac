"""Who sits at the table, and where."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from tafel.group.models import Member
from tafel.models import Partie
from tafel.partie import people, terms
from tafel.partie.display.board import columns
from tafel.partie.progress import progress
from tafel.rules.refusal import Refusal
from tafel.rules.seating import MAX_AT_TABLE, seat_table, usual_length
from tafel.web.access import managed, writable
from tafel.web.answers import form_page, show
from tafel.web.fields import (
    Fields,
    flag,
    number,
    player_name,
    required_number,
    sent_again,
    text,
    whole_number,
)


@form_page
def players(request: HttpRequest, key: str) -> HttpResponse:
    partie, sent = writable(key), request.POST
    if request.method != "POST":
        return _page(request, partie)
    if "dealer" not in sent or "join" in sent:  # a tournament's table may only set its dealer
        managed(key)
    try:
        if "join" in sent and text(sent, "second_out") == "ask":
            return _ask_who_sits_out(request, partie)
        _change(partie, sent)
    except Refusal as refusal:
        return _page(request, writable(key), refusal)
    return redirect("players" if "stay" in sent else "tafel", key)


def _change(partie: Partie, sent: Fields) -> None:
    """The page has several small forms; the fields tell which one was sent."""
    if "dealer" in sent:
        partie.set_dealer(required_number(sent, "dealer"))
    elif "join" in sent:
        name, after = player_name(text(sent, "join")), number(sent, "after")
        people.join(partie, name, after, flag(sent, "longer"), number(sent, "second_out"))
    elif "leave" in sent:
        people.leave(partie, required_number(sent, "leave"))
    elif "remove" in sent:
        people.remove(partie, required_number(sent, "remove"))
    elif "order" in sent:
        people.reorder(partie, [whole_number(each) or 0 for each in text(sent, "order").split(",")])
    elif "resume" in sent:
        terms.resume_series(partie)
    else:
        seats = [seat for seat in partie.names if f"name_{seat}" in sent]
        people.rename(partie, {seat: player_name(text(sent, f"name_{seat}")) for seat in seats})


def _ask_who_sits_out(request: HttpRequest, partie: Partie) -> HttpResponse:
    """Before a fifth joins: each choice by the name that it would give in the next game."""
    name = player_name(text(request.POST, "join"))
    seat = people.seat_for(partie, name)
    lineup = people.lineup_with(partie, seat, number(request.POST, "after"))
    names = {seat: name} | partie.names
    deal = seat_table(tuple(lineup), progress(partie).deal.dealer, partie.rules)
    return show(
        request,
        "second_out",
        partie,
        dealer=names[deal.dealer],
        choices=[(n, each, names[each]) for n, each in enumerate(deal.clockwise[:-1], 1)],
        again=sent_again(request.POST, "second_out"),
    )


def _page(request: HttpRequest, partie: Partie, refusal: Refusal | None = None) -> HttpResponse:
    now, lineup = progress(partie), partie.lineup
    played, series = people.have_played(now), now.series
    could_be_longer = series.played and series.length == usual_length(len(lineup))
    at_table = columns(partie.names, now)
    return show(
        request,
        "players",
        partie,
        refusal,
        values=request.POST,
        series=series,
        is_renaming=any(field.startswith("name_") for field in request.POST),
        dealer=now.deal.dealer,
        at_table=at_table,
        rows=[(each, _one_seat_up(lineup, each.seat)) for each in at_table],
        away=[(n, name, n in played) for n, name in partie.names.items() if n not in lineup],
        longer=usual_length(len(lineup) + 1) if could_be_longer else None,
        absent_members=_absent_members(partie),
        free_seats=MAX_AT_TABLE - len(lineup),
        names=[(n, name, request.POST.get(f"name_{n}", name)) for n, name in partie.names.items()],
    )


def _absent_members(partie: Partie) -> list[Member]:
    if not partie.group:
        return []
    seated = partie.seats.filter(number__in=partie.lineup)
    members = partie.group.members.filter(is_guest=False, is_retired=False)
    return list(members.exclude(seats__in=seated).exclude(name__in=seated.values("name")))


def _one_seat_up(lineup: list[int], seat: int) -> str:
    """The whole new order, so that a form that is sent twice says the same."""
    order, place = list(lineup), lineup.index(seat)
    order[place - 1], order[place] = order[place], order[place - 1]
    return ",".join(map(str, order))
