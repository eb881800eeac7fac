"""A group's evenings: their list, totals from paper, and a Partie that was played apart."""

from itertools import groupby, zip_longest
from uuid import UUID, uuid4

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_noop
from django.views.decorators.http import require_POST, require_safe

from tafel.group import paper, tables
from tafel.group.forms import read_add_as, read_result, result_fields
from tafel.group.members import Roster
from tafel.group.models import Group, Sitting
from tafel.group.views.access import readable, season_asked, show_group, show_season, writable
from tafel.models import Partie
from tafel.partie.storage import sheet_of
from tafel.rules.paper import PaperResult
from tafel.rules.refusal import Refusal
from tafel.rules.seating import MAX_AT_TABLE
from tafel.web.answers import form_page
from tafel.web.fields import Fields, player_name, text, uuid
from tafel.web.link import read_key


@require_safe
def evenings(request: HttpRequest, key: str) -> HttpResponse:
    season, refusal = season_asked(request, readable(key))
    days = [(day, list(own)) for day, own in groupby(season.with_scores(), lambda each: each.date)]
    return show_season(request, "evenings", season, refusal, days=days[::-1])


@form_page
def new_result(request: HttpRequest, key: str) -> HttpResponse:
    group, sent = writable(key), request.POST
    if request.method != "POST":
        return _result_page(request, group, Fields({"date": [timezone.localdate().isoformat()]}))
    try:
        result, uid = read_result(sent), uuid(sent, "uid") if text(sent, "uid") else uuid4()
        paper.record(group, uid, result, read_add_as(sent))
    except Refusal as refusal:
        return _result_page(request, group, sent, refusal)
    return _to_evening(key, group, result)


@form_page
def result(request: HttpRequest, key: str, uid: UUID) -> HttpResponse:
    group, sent = writable(key), request.POST
    sitting = get_object_or_404(group.sittings, uid=uid, partie=None, table=None)
    if request.method != "POST":
        return _result_page(
            request, group, result_fields(paper.result_of(sitting)), sitting=sitting
        )
    try:
        paper.correct(group, sitting, result := read_result(sent), read_add_as(sent))
    except Refusal as refusal:
        return _result_page(request, group, sent, refusal, sitting)
    return _to_evening(key, group, result)


@require_POST
def delete_result(request: HttpRequest, key: str, uid: UUID) -> HttpResponse:
    group = writable(key)
    with group.changing():
        group.sittings.filter(uid=uid, partie=None, table=None).delete()
    return redirect("evenings", key)


@form_page
def add_partie(request: HttpRequest, key: str) -> HttpResponse:
    """First its link, then who of the group each of its people is."""
    group, sent = writable(key), request.POST
    partie, refused = None, None
    try:
        if request.method == "POST":
            partie = _written(read_key(sent, request.get_host()))
        if partie and tables.has_list(group, sheet_of(partie), but=partie.pk):
            raise Refusal(gettext_noop("The Skatrunde already has a Partie with these very games."))
        if partie and "matched" in sent:
            people = {seat: _matched(sent, seat, name) for seat, name in partie.names.items()}
            tables.take_in(group, partie, people)
            return redirect("evenings" if partie.closed else "group", key)
    except Refusal as refusal:
        refused = refusal
    roster, seats = Roster(group), []
    for seat, name in partie.names.items() if partie else ():
        likely = member.name if (member := roster.get(name)) else ""
        seats.append((seat, name, sent.get(f"seat_{seat}", likely)))
    members = sorted(each.name for each in roster.by_name.values())
    context = {"link": sent.get("link", ""), "seats": seats, "members": members}
    return show_group(request, "group/add_partie", group, refused, **context)


def _written(key: str) -> Partie:
    partie = Partie.find(key)
    if not partie or key != partie.write_key:
        raise Refusal(gettext_noop("That is not a Partie’s link to write."))
    return partie


def _matched(sent: Fields, seat: int, name: str) -> tuple[str, str]:
    chosen = text(sent, f"seat_{seat}")
    if chosen in ("", "+guest"):
        return name, "guest" if chosen else "member"
    return player_name(chosen), ""


def _to_evening(key: str, group: Group, result: PaperResult) -> HttpResponse:
    query = {"season": group.table_rules.season_of(result.date)}
    return redirect(reverse("evenings", args=[key], query=query, fragment=f"day-{result.date}"))


def _result_page(
    request: HttpRequest,
    group: Group,
    values: Fields,
    refusal: Refusal | None = None,
    sitting: Sitting | None = None,
) -> HttpResponse:
    columns = (values.getlist(name) for name in ("player", "total", "won", "lost"))
    rows = list(zip_longest(range(MAX_AT_TABLE), *columns, fillvalue=""))
    return show_group(
        request,
        "group/result",
        group,
        refusal,
        values=values,
        rows=[row[1:] for row in rows],
        sitting=sitting,
        uid=uuid4(),
        members=group.members.filter(is_retired=False),
    )
