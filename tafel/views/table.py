"""The Tafel itself, and new lines on it."""

from uuid import uuid4

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from tafel import words
from tafel.display import board, scripts
from tafel.display.entry import entry
from tafel.forms.fields import Fields, required_number, uuid
from tafel.forms.line import read_said, read_seen
from tafel.middleware import preference
from tafel.models import Partie, writing
from tafel.models.partie import CLOSED, Conflict
from tafel.models.progress import progress
from tafel.rules.refusal import Refusal
from tafel.rules.standings import ranked, standings
from tafel.views.access import readable, writable
from tafel.views.answers import form_page, show, status, wants_json
from tafel.views.phone import remember


@require_safe
def tafel(request: HttpRequest, key: str) -> HttpResponse:
    partie = readable(key)
    if wants_json(request):
        return news(request, partie, key)
    return remember(request, page(request, partie, request.GET), key)


@form_page
def add_game(request: HttpRequest, key: str) -> HttpResponse:
    partie = writable(key)
    if request.method != "POST":  # the address of a refused line, opened again
        return redirect("tafel", key)
    sent = request.POST
    try:
        writing.append(partie, uuid(sent, "uid"), read_said(sent), read_seen(sent))
    except Refusal as refusal:
        first_of_all = Conflict(CLOSED) if partie.closed else refusal
        return answer(request, partie, key, first_of_all, keep=sent)
    return answer(request, partie, key)


@require_POST
def call_bock(request: HttpRequest, key: str) -> HttpResponse:
    partie = writable(key)
    try:
        writing.call_bock(partie, required_number(request.POST, "rounds"))
    except Refusal as refusal:
        return answer(request, partie, key, refusal)
    return answer(request, partie, key)


def answer(
    request: HttpRequest,
    partie: Partie,
    key: str,
    refusal: Refusal | None = None,
    keep: Fields | None = None,
) -> HttpResponse:
    """After a write: back to the Tafel, or for its script what is new on it."""
    if wants_json(request):
        return news(request, partie, key, refusal)
    return page(request, partie, keep, refusal) if refusal else redirect("tafel", key)


def page(
    request: HttpRequest, partie: Partie, sent: Fields | None = None, refusal: Refusal | None = None
) -> HttpResponse:
    now = progress(partie)
    face = preference(request, "face")
    if now.deal.ramsch_round and "face" not in request.GET:
        face = "ramsch"
    context = entry(now.deal, partie.names, sent or Fields(), face) | {
        "now": now,
        "uid": uuid4(),
        "columns": board.columns(partie.names, now),
        "rows": board.rows(partie.names, now),
        "series": partie.length and (now.no - 1) // partie.length + 1,
        "series_full": partie.length and now.no > 1 and (now.no - 1) % partie.length == 0,
        "book": scripts.book(preference(request, "deck")),
        "table": scripts.table(now.deal, partie.names),
        "state": scripts.state(partie, now),
    }
    if partie.closed:
        lines = [game.line for game in now.rows if not game.struck]
        context["places"] = ranked(standings(partie.names, lines, partie.rules))
    return show(request, "tafel", partie, refusal, **context)


def news(
    request: HttpRequest, partie: Partie, key: str, refusal: Refusal | None = None
) -> HttpResponse:
    """What a page lacks that shows version `since`: nothing, some rows, or everything."""
    since = request.GET.get("since", "")
    seen = int(since) if since.isdecimal() and len(since) < 10 else 0
    content: dict[str, object] = {}
    if not partie.redrawn <= seen <= partie.version:
        content["page"] = page(request, partie).content.decode()
    elif seen < partie.version:
        now = progress(partie)
        context = {
            "rows": board.rows(partie.names, now, seen),
            "tafel_url": reverse("tafel", args=[key]),
            "partie": partie,
            "prefers": {"deck": preference(request, "deck")},
        }
        content["rows"] = render_to_string("tafel/parts/rows.html", context)
        content["state"] = scripts.state(partie, now)
    if refusal:
        content["reason"] = words.reason(refusal, partie.names)
    return JsonResponse(content, status=status(refusal))
