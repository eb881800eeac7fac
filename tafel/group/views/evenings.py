"""A group's evenings: their list, totals from paper, and a Partie that was played apart."""

from itertools import groupby

from django.http import HttpResponse

from tafel.group.forms import evenings as forms
from tafel.group.members import Roster
from tafel.group.models import Group
from tafel.group.views.tabs import season_asked, show_season
from tafel.models import Right
from tafel.rules.seating import MAX_AT_TABLE
from tafel.web.door import submit
from tafel.web.totals import rows_of
from tafel.web.visit import ACTION, FORM, Visit, opens


@opens(Group)
def evenings(visit: Visit[Group]) -> HttpResponse:
    return _list_page(visit)


@opens(Group, FORM, Right.WRITE)
def result(visit: Visit[Group]) -> HttpResponse:
    """Enters a result from paper or, with its uid in the URL, corrects one."""
    kind = forms.CorrectResultForm if visit.route else forms.NewResultForm
    if submit(form := kind(visit)):
        day = form.cleaned_data["date"]
        query = {"season": visit.subject.table_rules.season_of(day)}
        return visit.redirect("evenings", query=query, fragment=f"day-{day}")
    rows = rows_of(form.values(), "player", "total", "won", "lost")
    rows += [("", "", "", "")] * (MAX_AT_TABLE - len(rows))
    return visit.show(
        "group/result",
        rows=rows,
        sitting=form.sitting if isinstance(form, forms.CorrectResultForm) else None,
        members=visit.subject.members.filter(is_retired=False),
    )


@opens(Group, ACTION)
def delete_result(visit: Visit[Group]) -> HttpResponse:
    if submit(forms.DeleteResultForm(visit)):
        return visit.redirect("evenings")
    return _list_page(visit)


@opens(Group, FORM, Right.WRITE)
def add_partie(visit: Visit[Group]) -> HttpResponse:
    sent, form = visit.sent, forms.AddPartieForm(visit)
    if submit(form) and form.partie and "matched" in sent:
        return visit.redirect("evenings" if form.partie.closed else "group")
    roster, seats = Roster(visit.subject), []
    for seat, name in form.partie.names.items() if form.partie else ():
        likely = member.name if (member := roster.get(name)) else ""
        seats.append((seat, name, sent.get(f"seat_{seat}", likely)))
    members = sorted(each.name for each in roster.by_name.values())
    return visit.show("group/add_partie", link=sent.get("link", ""), seats=seats, members=members)


def _list_page(visit: Visit[Group]) -> HttpResponse:
    season = season_asked(visit)
    days = [(day, list(own)) for day, own in groupby(season.with_scores(), lambda each: each.date)]
    return show_season(visit, "evenings", season, days=days[::-1])
