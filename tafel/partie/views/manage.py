"""The Partie as a whole: its rules, its series, and its title."""

from django.http import HttpResponse
from django.shortcuts import redirect

from tafel.models import Act, Partie
from tafel.partie import terms
from tafel.partie.display import notices
from tafel.partie.forms import NextSeriesForm, PartieDetailsForm, RulesForm
from tafel.partie.progress import progress
from tafel.web.door import submit
from tafel.web.setup import rules_form
from tafel.web.visit import FORM, Visit, opens


@opens(Partie, FORM, Act.MANAGE)
def rules(visit: Visit[Partie]) -> HttpResponse:
    if submit(form := RulesForm(visit)):
        return visit.redirect("tafel")
    now = progress(visit.subject)
    return visit.show(
        "rules",
        fixed=bool(now.standing),
        series=now.series,
        can_extend=terms.can_extend(visit.subject, now),
        **rules_form(form.values()),
    )


@opens(Partie, FORM, Act.AMEND)
def next_series(visit: Visit[Partie]) -> HttpResponse:
    if submit(NextSeriesForm(visit)):
        return visit.redirect("players")
    now = progress(visit.subject)
    ending = now.last.series if now.last else 1
    played = sum(row.series == ending for row in now.standing)
    left = now.series.length - played if now.series.played and now.series.length else 0
    beaten = notices.bierlachs(visit.subject, now).beaten
    return visit.show("next_series", number=ending, played=played, left=left, beaten=beaten)


@opens(Partie, FORM, Act.AMEND)
def details(visit: Visit[Partie]) -> HttpResponse:
    back = visit.url("standings" if visit.query.get("from") == "standings" else "tafel")
    if submit(PartieDetailsForm(visit)):
        return redirect(back)
    return visit.show("details", back=back)
