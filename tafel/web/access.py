"""Who may do what. The key in the address decides."""

from typing import TypeVar

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext

from tafel.models import Partie, Right
from tafel.web.errors import Forbidden
from tafel.web.gathering import Gathering
from tafel.web.phone import known_keys

G = TypeVar("G", bound=Gathering)


def readable(key: str) -> Partie:
    partie = Partie.find(key)
    if partie is None:
        raise Http404
    return partie


def writable(key: str) -> Partie:
    partie = readable(key)
    if key != partie.write_key:
        raise PermissionDenied
    return partie


def managed(key: str) -> Partie:
    """For what goes beyond keeping the list."""
    partie = writable(key)
    if partie.tournament_id:
        reason = gettext("This table belongs to a tournament. Only its organiser can do that.")
        raise Forbidden(gettext("Ask the organiser"), reason)
    return partie


def may_remove(request: HttpRequest, partie: Partie) -> bool:
    """Whether a phone with the link to write may delete the Partie, or take it out of its group."""
    if partie.group and partie.is_kept_by_group:
        return partie.group.write_key in known_keys(request)
    return True


def check_may_remove(request: HttpRequest, partie: Partie) -> None:
    if not may_remove(request, partie):
        reason = gettext(
            "This Partie counts for a Skatrunde. Only whoever keeps that can remove it, "
            "after opening the Skatrunde’s link in the same browser."
        )
        raise Forbidden(gettext("Ask whoever keeps the Skatrunde"), reason)


def gathering(kind: type[G], key: str, needed: Right = Right.PUBLIC) -> G:
    found = get_object_or_404(kind.with_key(key))
    if found.right_of(key) >= needed:
        return found
    if needed is Right.WATCH:
        reason = gettext("This link is the public one. Ask for the members’ link to see the Kasse.")
        raise Forbidden(gettext("For members only"), reason)
    raise PermissionDenied


def key_of(request: HttpRequest) -> str:
    """The one that the visitor came with."""
    assert request.resolver_match
    return str(request.resolver_match.kwargs["key"])


def is_writer(request: HttpRequest, partie: Partie) -> bool:
    return key_of(request) == partie.write_key
