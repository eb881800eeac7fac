"""A tournament as a whole: setting it up, its terms, its links and its end."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext, gettext_noop
from django.views.decorators.http import require_safe

from tafel.group.models import Group
from tafel.host.embedded import checkpoint_wal
from tafel.models import Quota, Right
from tafel.rules.refusal import Refusal
from tafel.tournament import entrants, tables
from tafel.tournament.forms import apply_terms, read_applicants, terms_fields
from tafel.tournament.models import Tournament
from tafel.tournament.views.access import readable, show_tournament, writable
from tafel.web.access import gathering
from tafel.web.answers import form_page, show
from tafel.web.fields import flag
from tafel.web.phone import remember
from tafel.web.share import replace, share_page


@form_page
def new(request: HttpRequest, key: str = "") -> HttpResponse:
    """With a Skatrunde's key it starts from that group's members."""
    group, sent = gathering(Group, key, Right.WRITE) if key else None, request.POST
    back = reverse("group", args=[key]) if key else reverse("start")
    if request.method != "POST":
        values = terms_fields(Tournament())
        if group:
            members = group.members.filter(is_guest=False, is_retired=False)
            values.update({"players": "\n".join(each.name for each in members), "counts": "1"})
        return show(request, "tournament/new", values=values, group=group, back=back)
    try:
        tournament = Tournament(group=group if flag(sent, "counts") else None)
        apply_terms(tournament, sent)
        applicants = read_applicants(sent)
        if len(applicants) < tables.FEWEST:
            reason = gettext_noop("A tournament needs at least three players, and this has %(n)s.")
            raise Refusal(reason, n=len(applicants))
        with transaction.atomic():
            Quota.take(request.META["REMOTE_ADDR"])
            tournament.save()
            entrants.enter(tournament, applicants)
    except Refusal as refusal:
        return show(request, "tournament/new", refusal=refusal, values=sent, group=group, back=back)
    return remember(request, redirect("tournament", tournament.write_key), tournament.write_key)


@form_page
def settings(request: HttpRequest, key: str) -> HttpResponse:
    tournament, sent = writable(key), request.POST
    if request.method != "POST":
        return show_tournament(request, "settings", tournament, values=terms_fields(tournament))
    try:
        with tournament.changing():
            apply_terms(tournament, sent)
            if flag(sent, "leave_group"):
                tables.leave_group(tournament)
            tables.hand_down(tournament)
            tournament.save()
    except Refusal as refusal:
        return show_tournament(request, "settings", writable(key), refusal, values=sent)
    return redirect("tournament_result" if "ties_by_lot" in sent else "tournament", key)


@require_safe
def share(request: HttpRequest, key: str) -> HttpResponse:
    return share_page(request, readable(key))


@form_page
def replace_link(request: HttpRequest, key: str) -> HttpResponse:
    return replace(request, writable)


@form_page
def delete(request: HttpRequest, key: str) -> HttpResponse:
    tournament = writable(key)
    if request.method != "POST":
        return show_tournament(request, "delete", tournament, lists=tournament.tables.count())
    with tournament.changing():
        tables.leave_group(tournament)
        tournament.delete()
    checkpoint_wal()
    messages.info(request, gettext("The tournament is deleted."))
    return redirect("start")
