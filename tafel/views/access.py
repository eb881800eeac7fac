"""Who may do what. A link is all there is: one key to write, one to watch."""

from django.core.exceptions import PermissionDenied
from django.shortcuts import get_object_or_404

from tafel.models import Partie


def readable(key: str) -> Partie:
    return get_object_or_404(Partie.with_key(key))


def writable(key: str) -> Partie:
    partie = readable(key)
    if key != partie.write_key:
        raise PermissionDenied
    return partie
