"""Who may do what. A link is all there is: one key to write, one to watch."""

from django.core.exceptions import PermissionDenied
from django.http import Http404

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
