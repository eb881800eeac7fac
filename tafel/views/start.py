"""The start page: a new Partie, those that this phone knows, and a link to another."""

from typing import Any

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe
from django_htmx.middleware import HtmxDetails

from tafel.display.known import known_partien, last_table, usual_people
from tafel.display.scripts import waiting_book
from tafel.display.setup import rules_form
from tafel.forms.fields import Fields
from tafel.forms.link import page_of, read_key
from tafel.forms.setup import (
    name_fields,
    only_rearranges,
    read_length,
    read_names,
    read_rules,
    read_stakes,
    rearranged,
)
from tafel.models import Group, Partie, Quota, Tournament
from tafel.plain import to_plain
from tafel.rules.refusal import Refusal
from tafel.views.answers import form_page, show
from tafel.views.phone import known_keys, remember

# What htmx fetches by itself, by the id of the element that it replaces.
PARTIALS = {
    "play-on": "tafel/start.html#known",
    "seating": "tafel/start.html#seating",
    "house": "tafel/parts/rules_form.html#house",
}


@require_safe
def start(request: HttpRequest) -> HttpResponse:
    if partial := PARTIALS.get(HtmxDetails(request).target or ""):
        return render(request, partial, _context(request, request.GET))
    return show(request, "start", **_context(request, Fields()))


@form_page
def new(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("start")
    if only_rearranges(request.POST):
        return show(request, "start", **_context(request, request.POST))
    try:
        names = read_names(request.POST)
        rules, length = read_rules(request.POST), read_length(request.POST)
        stakes = to_plain(read_stakes(request.POST))
        with transaction.atomic():
            Quota.take(request.META["REMOTE_ADDR"])
            partie = Partie.start(dict(enumerate(names, 1)), rules, length, stakes_data=stakes)
    except Refusal as refusal:
        return show(request, "start", refusal=refusal, **_context(request, request.POST))
    return remember(request, redirect("tafel", partie.write_key), partie.write_key)


@form_page
def open_link(request: HttpRequest) -> HttpResponse:
    """An app on the home screen has no address bar. A POST keeps the key out of a proxy's log."""
    if request.method != "POST":
        return redirect("start")
    try:
        key = read_key(request.POST, request.get_host())
        return redirect(page_of(key), key)
    except Refusal as refusal:
        context = _context(request, request.POST)
        return show(request, "start", refusal=refusal, link_refused=True, **context)


def _context(request: HttpRequest, sent: Fields) -> dict[str, Any]:
    keys = known_keys(request)
    known = known_partien(keys)
    table = last_table(known)
    values = rearranged(sent, table.fields if table else {})
    return {
        "open": [each for each in known if not each.partie.closed],
        "past": [each for each in known if each.partie.closed],
        "groups": [
            (each, each.best_key(keys)) for each in Group.with_key(*keys).order_by("-touched")
        ],
        "tournaments": [
            (each, each.best_key(keys)) for each in Tournament.with_key(*keys).order_by("-touched")
        ],
        "book": waiting_book(),
        "written": {
            each.partie.permanent_id: {
                "url": reverse("tafel", args=[each.key]),
                "names": each.partie.names,
            }
            for each in known
            if each.key == each.partie.write_key
        },
        "last_table": table,
        "usual_people": usual_people(known),
        "name_fields": name_fields(values),
        **rules_form(values),
    }
