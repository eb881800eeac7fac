"""One table of a tournament: the way to its Tafel, and its list in the organiser's hands."""

from itertools import zip_longest

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.http import require_POST, require_safe

from tafel.models import new_key
from tafel.rules.refusal import Refusal
from tafel.tournament import lists
from tafel.tournament.display import card
from tafel.tournament.forms import list_fields, read_list
from tafel.tournament.models import Table, Tournament
from tafel.tournament.standing import standing_of
from tafel.tournament.tables import table_name
from tafel.tournament.views.access import readable, show_tournament, table_in, writable
from tafel.web.answers import form_page
from tafel.web.fields import Fields, flag, number, sent_again, text
from tafel.web.share import link_to
from tafel.web.tags import key_for


@require_safe
def tafel(request: HttpRequest, key: str, series: int, table: int) -> HttpResponse:
    tournament = readable(key)
    partie = table_in(tournament, series, table).partie
    return redirect("tafel", key_for(partie, key == tournament.write_key))


@form_page
def result(request: HttpRequest, key: str, series: int, table: int) -> HttpResponse:
    tournament, sent = writable(key), request.POST
    found = table_in(tournament, series, table)
    if request.method != "POST" or "kind" in sent:
        return _page(request, tournament, found)
    try:
        typed = read_list(sent, lists.names_on_paper(found, flag(sent, "continues")))
        lists.record(tournament, found, typed, sent.getlist("player"), number(sent, "replaces"))
    except Refusal as refusal:
        return _page(request, tournament, table_in(tournament, series, table), refusal)
    messages.info(
        request, gettext("The list is in: %(table)s.") % {"table": table_name(series, table)}
    )
    return redirect(reverse("tournament", args=[key], query={"series": series}))


@require_POST
def reopen(request: HttpRequest, key: str, series: int, table: int) -> HttpResponse:
    tournament = writable(key)
    found = table_in(tournament, series, table)
    try:
        lists.reopen(tournament, found, flag(request.POST, "drop_paper"))
    except Refusal as refusal:
        return _page(request, tournament, found, refusal)
    return redirect("table_result", key, series, table)


@require_POST
def replace_link(request: HttpRequest, key: str, series: int, table: int) -> HttpResponse:
    partie = table_in(writable(key), series, table).partie
    for right in partie.RIGHTS:
        partie.replace_key(right, partie.key_for(right), new_key())
    messages.info(request, gettext("The link is new. The old one no longer works."))
    return redirect("table_result", key, series, table)


def _page(
    request: HttpRequest, tournament: Tournament, table: Table, refusal: Refusal | None = None
) -> HttpResponse:
    now, paper = standing_of(tournament), table.paper
    own = card(now, next(each for each in now.tables if each.pk == table.pk))
    values: Fields = request.POST or (list_fields(paper) if paper else Fields())
    kind = text(values, "kind")  # the organiser has chosen another, and what is typed stays
    is_final = kind == "total" or (kind != "points" and "total" in values)
    continues = kind == "rest" or (kind != "whole" and values.get("continues") == "1")
    continues &= own.table.games > 0
    names = lists.names_on_paper(table, continues)
    proposed = refusal.paper.tallies if isinstance(refusal, lists.WouldReplace) else []
    return show_tournament(
        request,
        "table",
        tournament,
        refusal,
        card=own,
        title=table_name(table.series, table.number),
        values=values,
        is_final=is_final,
        continues=continues,
        rows=_typed_rows(values, names),
        games=own.table.length - own.table.games if continues else own.table.length,
        proposed=list(zip(names, proposed, strict=False)),
        again=sent_again(request.POST, "replaces"),
        version=table.partie.version,
        link=link_to(request, "tafel", table.partie.write_key),
    )


def _typed_rows(values: Fields, names: list[str]) -> list[tuple[str, ...]]:
    """Each name with the figures that were typed beside it."""
    points = values.getlist("total") or values.getlist("points")
    beside = values.getlist("player") or names
    rows = zip_longest(beside, points, values.getlist("won"), values.getlist("lost"), fillvalue="")
    typed = {row[0]: row for row in rows}
    return [typed.get(name, (name, "", "", "")) for name in names]
