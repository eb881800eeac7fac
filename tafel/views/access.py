"""Who may do what. A link is all there is: one key to write, one to watch."""

from typing import TypeVar

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from tafel.errors import OrganisersOnly
from tafel.models import Partie
from tafel.models.gathering import Gathering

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
        raise OrganisersOnly
    return partie


def gathering(kind: type[G], key: str, to_write: bool = False) -> G:
    found = get_object_or_404(kind.with_key(key))
    if to_write and key != found.write_key:
        raise PermissionDenied
    return found


def key_of(request: HttpRequest) -> str:
    """The one that the visitor came with."""
    assert request.resolver_match
    return str(request.resolver_match.kwargs["key"])


def is_writer(request: HttpRequest, partie: Partie) -> bool:
    return key_of(request) == partie.write_key
