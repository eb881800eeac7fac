"""The front door: the start page, the ways to begin or to restore, and the Tafel."""

from typing import Any

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_noop
from django.views.decorators.http import require_safe
from django_htmx.middleware import HtmxDetails

from tafel.files.imports import json_export
from tafel.files.imports.fields import read_choices
from tafel.files.imports.files import text_of
from tafel.files.imports.page import preview_page, sources_sent
from tafel.files.imports.reading import Reading, read_first
from tafel.files.sheet import Sheet
from tafel.group import backup as group_backup
from tafel.group.models import Group
from tafel.models import Partie, Quota
from tafel.partie.display.known import known_partien, last_table, usual_people
from tafel.partie.display.scripts import waiting_book
from tafel.partie.storage import store
from tafel.partie.views import table
from tafel.rules import limits
from tafel.rules.plain import to_plain
from tafel.rules.refusal import Refusal
from tafel.tournament import backup as tournament_backup
from tafel.tournament.models import Tournament
from tafel.web.access import readable
from tafel.web.answers import form_page, show
from tafel.web.fields import Fields
from tafel.web.link import page_of, read_key
from tafel.web.messages import warn_of
from tafel.web.phone import known_keys, remember
from tafel.web.setup import (
    name_fields,
    only_rearranges,
    read_length,
    read_names,
    read_rules,
    read_stakes,
    rearranged,
)
from tafel.web.setup_page import rules_form


@require_safe
def tafel(request: HttpRequest, key: str) -> HttpResponse:
    partie = readable(key)
    return remember(request, table.page(request, partie, request.GET), key)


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
            partie = Partie.start(dict(enumerate(names, 1)), rules, length, stakes=stakes)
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


@form_page
def import_list(request: HttpRequest) -> HttpResponse:
    """It cannot ask, so it takes a reading only where no other is plausible."""
    if request.method != "POST":
        return show(request, "import")
    reading = None
    try:
        reading = _read(request)
        if restored := _restored(request, reading.source.json):
            return restored
        response = _begin(request, reading.certain())
    except Refusal as refusal:
        return _refused(request, reading, refusal)
    warn_of(request, reading.notices)
    return response


@form_page
def preview_list(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("import")
    reading = None
    try:
        reading = _read(request)
        if restored := _restored(request, reading.source.json):
            return restored
        sheet = reading.accepted()
        return _begin(request, sheet) if "store" in request.POST else preview_page(request, reading)
    except Refusal as refusal:
        return _refused(request, reading, refusal)


def _read(request: HttpRequest) -> Reading:
    return read_first(sources_sent(request), read_choices(request.POST))


def _begin(request: HttpRequest, sheet: Sheet) -> HttpResponse:
    with transaction.atomic():
        Quota.take(request.META["REMOTE_ADDR"])
        partie = store(sheet)
    return remember(request, redirect("tafel", partie.write_key), partie.write_key)


def _refused(request: HttpRequest, reading: Reading | None, refusal: Refusal) -> HttpResponse:
    if reading and (reading.rows or reading.people):
        return preview_page(request, reading, refusal)
    return show(request, "import", refusal=refusal, pasted=request.POST.get("text", ""))


# By a field that only its file has: how each is restored, and its front page.
KINDS = {
    "members": (group_backup.restore, "group"),
    "entrants": (tournament_backup.restore, "tournament"),
}
ONLY_THE_RESULT = gettext_noop(
    "This file holds only a result, as it was saved with a link to watch. "
    "The backup is the JSON that the organiser or whoever keeps the Skatrunde gets."
)


@form_page
def restore(request: HttpRequest) -> HttpResponse:
    """Apart from the other imports, as these files are larger than those may be."""
    if request.method != "POST":
        return show(request, "restore")
    try:
        if not (file := request.FILES.get("file")):
            raise Refusal(gettext_noop("Please choose a file."))
        if (file.size or 0) > limits.BACKUP_BYTES:
            raise limits.TooLarge(limits.BACKUP_TOO_LARGE)
        if response := _restored(request, text_of(file.read())):
            return response
        raise Refusal(gettext_noop("This is not the JSON of a Skatrunde or a tournament."))
    except Refusal as refusal:
        return show(request, "restore", refusal=refusal)


def _restored(request: HttpRequest, content: str) -> HttpResponse | None:
    """None where it is neither."""
    fields = json_export.fields_in(content)
    for field in KINDS.keys() & fields.keys():
        store, page = KINDS[field]
        with transaction.atomic():
            Quota.take(request.META["REMOTE_ADDR"])
            key = store(content).write_key
        return remember(request, redirect(page, key), key)
    if {"table", "ranking"} & fields.keys():
        raise Refusal(ONLY_THE_RESULT)
    return None
