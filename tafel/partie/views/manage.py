"""The Partie as a whole: its rules, its series, and its end."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext

from tafel.group.models import Group
from tafel.host.embedded import checkpoint_wal
from tafel.models import Partie
from tafel.partie import ending, terms
from tafel.partie.progress import progress
from tafel.rules.refusal import Refusal
from tafel.web.access import check_may_remove, managed
from tafel.web.answers import form_page, show
from tafel.web.fields import Fields, flag, number, required_number
from tafel.web.setup import read_length, read_rules, rule_fields
from tafel.web.setup_page import rules_form


@form_page
def rules(request: HttpRequest, key: str) -> HttpResponse:
    partie, sent, refused = managed(key), request.POST, None
    if request.method == "POST":
        try:
            extend, shown = flag(sent, "extend"), number(sent, "shown_length")
            terms.set_rules(partie, read_rules(sent), read_length(sent), extend, shown)
            return redirect("tafel", key)
        except Refusal as refusal:
            partie, refused = managed(key), refusal
    now = progress(partie)
    current = rule_fields(partie.rules) | {"length": str(now.series.length)}
    values = sent if refused else Fields({name: [value] for name, value in current.items()})
    return show(
        request,
        "rules",
        partie,
        refused,
        fixed=bool(now.standing),
        series=now.series,
        can_extend=terms.can_extend(partie, now),
        **rules_form(values),
    )


@form_page
def next_series(request: HttpRequest, key: str) -> HttpResponse:
    partie, refused = managed(key), None
    if request.method == "POST":
        try:
            terms.end_series(partie, required_number(request.POST, "number"))
            return redirect("players", key)
        except Refusal as refusal:
            partie, refused = managed(key), refusal
    now = progress(partie)
    ending = now.last.series if now.last else 1
    played = sum(row.series == ending for row in now.standing)
    left = now.series.length - played if now.series.played and now.series.length else 0
    return show(request, "next_series", partie, refused, number=ending, played=played, left=left)


@form_page
def delete(request: HttpRequest, key: str) -> HttpResponse:
    partie = managed(key)
    check_may_remove(request, partie)
    if request.method != "POST":
        return show(request, "delete", partie, played=progress(partie).no - 1)
    with partie.locked():
        check_may_remove(request, partie)  # it may have been scored meanwhile
        ending.forget_as_revanche(Partie.objects.filter(pk=partie.pk))
        partie.delete()
        Group.touch(partie.group_id)
    checkpoint_wal()
    messages.info(request, gettext("The Partie is deleted."))
    return redirect("start")
