"""What all views answer with."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_http_methods

from tafel.group.members import UnknownName
from tafel.models import Conflict, Partie
from tafel.rules.limits import TooLarge, TooMany
from tafel.rules.refusal import Refusal, SitsOut
from tafel.rules.submission import UnusualBonus
from tafel.web import errors, words
from tafel.web.access import key_of, may_remove
from tafel.web.phone import known_keys

form_page = require_http_methods(["GET", "HEAD", "POST"])


def status(refusal: Refusal | None) -> int:
    if refusal is None:
        return 200
    if isinstance(refusal, TooMany):
        return 429
    return 409 if isinstance(refusal, Conflict) else 422


def download(content: bytes, content_type: str, name: str) -> HttpResponse:
    disposition = content_disposition_header(True, name) or ""
    return HttpResponse(content, content_type, headers={"Content-Disposition": disposition})


def show(
    request: HttpRequest,
    template: str,
    partie: Partie | None = None,
    refusal: Refusal | None = None,
    **context: Any,
) -> HttpResponse:
    """A page, or with "page#part" a part of it. With a refusal it gives the reason."""
    if isinstance(refusal, TooLarge):
        return errors.too_large(request, refusal.reason)
    if partie:
        # Links are made from the key that the visitor came with, so a watcher meets no other.
        key = key_of(request)
        context |= {"partie": partie, "key": key, "writer": key == partie.write_key}
        context["tafel_url"] = reverse("tafel", args=[key])
        context["manages"] = context["writer"] and not partie.tournament_id
        context["may_remove"] = context["manages"] and may_remove(request, partie)
        if partie.tournament:
            context["tournament_url"] = reverse(
                "tournament", args=[partie.tournament.best_key(known_keys(request))]
            )
        if partie.group:
            context["group_url"] = reverse(
                "group", args=[partie.group.best_key(known_keys(request))]
            )
    if refusal:
        context["reason"] = words.reason(refusal, partie.names if partie else None)
        context["sits_out"] = isinstance(refusal, SitsOut)
        context["asks_bonuses"] = isinstance(refusal, UnusualBonus)
        context["is_unknown_name"] = isinstance(refusal, UnknownName)
        context["conflict"] = isinstance(refusal, Conflict)
    page, mark, part = template.partition("#")
    return render(request, f"tafel/{page}.html{mark}{part}", context, status=status(refusal))
