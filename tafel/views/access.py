"""Who may do what. A link is all there is: one key to write, one to watch."""

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest

from tafel.models import Partie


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


def key_of(request: HttpRequest) -> str:
    """The one that the visitor came with."""
    assert request.resolver_match
    return str(request.resolver_match.kwargs["key"])


def is_writer(request: HttpRequest, partie: Partie) -> bool:
    return key_of(request) == partie.write_key
