"""The Tafel itself, and new lines on it."""

from contextlib import suppress
from uuid import uuid4

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from tafel.models import Conflict, Partie
from tafel.partie import appending, steps
from tafel.partie.appending import WritersView
from tafel.partie.display import board, notices, scripts
from tafel.partie.display.entry import entry
from tafel.partie.line_form import read_writers_view
from tafel.partie.progress import Progress, progress
from tafel.rules.refusal import Refusal
from tafel.web import words
from tafel.web.access import key_of, readable, writable
from tafel.web.answers import form_page, show
from tafel.web.fields import Fields, as_query, number, required_number, uuid
from tafel.web.line_fields import read_submission
from tafel.web.phone import phone_of
from tafel.web.preferences import preference


@form_page
def add_game(request: HttpRequest, key: str) -> HttpResponse:
    partie = writable(key)
    if request.method != "POST":  # the address of a refused line, opened again
        return redirect("tafel", key)
    sent, phone = request.POST, phone_of(request, partie)
    try:
        appending.append(
            partie, uuid(sent, "uid"), read_submission(sent), read_writers_view(sent), phone
        )
    except Refusal as refusal:
        first_of_all = partie.closed_refusal() if partie.closed else refusal
        return answer(request, partie, key, first_of_all, keep=sent)
    return answer(request, partie, key)


@require_POST
def call_bock(request: HttpRequest, key: str) -> HttpResponse:
    partie = writable(key)
    try:
        appending.call_bock(partie, required_number(request.POST, "rounds"))
    except Refusal as refusal:
        return answer(request, partie, key, refusal)
    return answer(request, partie, key)


@require_POST
def undo(request: HttpRequest, key: str) -> HttpResponse:
    partie = writable(key)
    try:
        steps.undo(partie, number(request.POST, "version"), phone_of(request, partie))
    except Refusal as refusal:
        return answer(request, partie, key, refusal)
    return answer(request, partie, key)


@require_POST
def redo(request: HttpRequest, key: str) -> HttpResponse:
    partie = writable(key)
    try:
        steps.redo(partie, number(request.POST, "version"), phone_of(request, partie))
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
    """After a write: back to the Tafel."""
    if refusal:  # as it is stored, not as the refused change left it
        return page(request, readable(key), keep, refusal)
    return redirect("tafel", key)


def page(
    request: HttpRequest, partie: Partie, sent: Fields | None = None, refusal: Refusal | None = None
) -> HttpResponse:
    key, deck = key_of(request), preference(request, "deck")
    now, face = progress(partie), preference(request, "face")
    phone = phone_of(request, partie)
    lines = board.shown_lines(now, deck, phone)
    sent = sent or Fields()
    data = {
        "url": reverse("tafel", args=[key]),
        "id": partie.permanent_id,
        "writer": key == partie.write_key,
        "face": face,
        "tafel": scripts.tafel(partie, now, lines, phone),
        # What a plain form sent before the script was there, and why it came back.
        "fields": as_query(sent) if refusal else "",
        "reason": words.reason(refusal, partie.names) if refusal else "",
    }
    if now.deal.ramsch_round and "face" not in request.GET:
        face = "ramsch"
    ahead = now.course.schedule.ahead(partie.rules, len(partie.lineup))
    return show(
        request,
        "tafel",
        partie,
        refusal,
        book=scripts.book(deck),
        data=data,
        now=now,
        uid=uuid4(),
        begun=_begun(now, sent, refusal),
        heading=notices.heading(partie, now),
        columns=board.columns(partie.names, now),
        rows=board.rows(lines, partie.names, now.deal),
        ahead=notices.ahead_note(ahead),
        new_bierlachs=notices.new_bierlachs_note(
            partie, now, notices.bierlachs(partie, now).anew_from
        ),
        gone=notices.gone(partie, now),
        series_full=notices.is_series_full(partie, now),
        **entry(now.deal, partie.names, sent, face),
    )


def _begun(now: Progress, sent: Fields, refusal: Refusal | None) -> WritersView:
    """Where the list stood when this entry was begun. One that comes back for a slip keeps that,
    or it would pass another phone's line unasked. A conflict is that question."""
    if refusal and not isinstance(refusal, Conflict):
        with suppress(Refusal):
            seen = read_writers_view(sent)
            return WritersView(seen.no, now.after if seen.after is None else seen.after)
    return WritersView(now.no, now.after)
