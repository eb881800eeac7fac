"""Who may do what in a tournament, and what all of its pages are given."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse

from tafel.models import Right
from tafel.rules.refusal import Refusal
from tafel.tournament.models import Table, Tournament
from tafel.web.access import gathering, key_of
from tafel.web.answers import show
from tafel.web.phone import known_keys


def readable(key: str) -> Tournament:
    return gathering(Tournament, key)


def writable(key: str) -> Tournament:
    return gathering(Tournament, key, Right.WRITE)


def table_in(tournament: Tournament, series: int, number: int) -> Table:
    return get_object_or_404(
        tournament.tables.select_related("partie"), series=series, number=number
    )


def show_tournament(
    request: HttpRequest,
    template: str,
    tournament: Tournament,
    refusal: Refusal | None = None,
    **more: Any,
) -> HttpResponse:
    """Links are made from the key that the visitor came with, so a watcher meets no other."""
    key = key_of(request)
    context: dict[str, Any] = {
        "tournament": tournament,
        "key": key,
        "writer": key == tournament.write_key,
        "tournament_url": reverse("tournament", args=[key]),
    }
    if tournament.group:
        up = tournament.group.best_key(known_keys(request))
        context["group_url"] = reverse("group", args=[up])
    return show(request, f"tournament/{template}", refusal=refusal, **context | more)
