"""A group's front page with its table, beginning an evening, and what is known of its people."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from tafel.group import display, person
from tafel.group.forms.evenings import PlayForm
from tafel.group.models import Group
from tafel.group.views.tabs import season_asked, show_season
from tafel.models import Right
from tafel.partie.display.known import known_partien
from tafel.web.door import submit
from tafel.web.fields import tidy
from tafel.web.phone import preference
from tafel.web.visit import ACTION, Visit, opens

RUNNING_SHOWN = 8


@opens(Group)
def home(visit: Visit[Group]) -> HttpResponse:
    return HttpResponse() if visit.is_up_to_date() else _page(visit)


@opens(Group, ACTION)
def play(visit: Visit[Group]) -> HttpResponse:
    return visit.open(form.made) if submit(form := PlayForm(visit)) else _page(visit)


@opens(Group)
def records(visit: Visit[Group]) -> HttpResponse:
    season = season_asked(visit)
    found = person.records(season.with_scores(), preference(visit.request, "deck"))
    return show_season(visit, "records", season, records=found)


@opens(Group)
def member(visit: Visit[Group]) -> HttpResponse:
    season = season_asked(visit)
    found = get_object_or_404(visit.subject.members, number=visit.route["number"])
    row = next((row for row in display.table_rows(season) if row.member == found), None)
    return show_season(
        visit,
        "person",
        season,
        member=found,
        row=row,
        ranks_by=display.how_it_ranks(season.rules),
        chart=display.results_chart(season, found),
        **person.person(found, season.with_scores()),
    )


def _page(visit: Visit[Group]) -> HttpResponse:
    group, season, right = visit.subject, season_asked(visit), visit.right
    rows = display.table_rows(season)
    running = group.partien.filter(closed=False).order_by("-touched")[:RUNNING_SHOWN]
    tournaments = group.tournaments.order_by("-date", "-pk")[:RUNNING_SHOWN]
    if right is Right.PUBLIC:  # their pages show money
        running, tournaments = running.none(), tournaments.none()
    offered = {each.name.casefold(): each.name for each in group.regulars}
    sent = [name for name in visit.sent.getlist("player") if tidy(name)]
    chosen = [offered.get(tidy(name).casefold(), name) for name in sent]
    return show_season(
        visit,
        "table",
        season,
        chosen=chosen,
        kept=display.kept_by_phone(group) if visit.is_writer else None,
        offered=list(dict.fromkeys([*offered.values(), *chosen])),
        running=known_partien([partie.key_for(right) for partie in running]),
        tournaments=tournaments,
        placed=[row for row in rows if row.rank],
        unplaced=[row for row in rows if not row.rank],
        evenings=display.evenings_in_words(season),
        ranks_by=display.how_it_ranks(season.rules),
        chart=display.season_chart(season),
    )
