"""A tournament as a whole: setting it up, and its terms."""

from typing import Any

from django.http import HttpResponse

from tafel.models import Right
from tafel.tournament.forms.terms import NewTournamentForm, TermsForm
from tafel.tournament.models import Tournament
from tafel.web.door import submit
from tafel.web.visit import FORM, Visit, opens


def new(visit: Visit[Any]) -> HttpResponse:
    """Serves two routes: the public one, and a group's, where it starts from the members."""
    if submit(form := NewTournamentForm(visit)):
        return visit.open(form.made)
    return visit.show("tournament/new")


@opens(Tournament, FORM, Right.WRITE)
def settings(visit: Visit[Tournament]) -> HttpResponse:
    if submit(TermsForm(visit)):
        return visit.redirect("tournament" if "name" in visit.sent else "tournament_result")
    return visit.show("tournament/settings")
