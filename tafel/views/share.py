"""Letting other phones in."""

from typing import Any, NamedTuple
from urllib.parse import urlsplit

import segno
from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.safestring import mark_safe
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from tafel.addresses import is_own, shared_url
from tafel.forms.fields import flag
from tafel.groups import tables
from tafel.models import Partie
from tafel.models.gathering import Gathering
from tafel.rules.refusal import Refusal
from tafel.views.access import gathering, key_of, managed, readable
from tafel.views.answers import form_page, show
from tafel.views.phone import remember, replacement_for


class Link(NamedTuple):
    url: str

    @property
    def qr(self) -> str:
        return mark_safe(segno.make_qr(self.url).svg_inline(omitsize=True, light="#fff"))

    @property
    def is_unreachable(self) -> bool:
        """For other phones."""
        return is_own(urlsplit(self.url).hostname or "")


@require_safe
def share(request: HttpRequest, key: str) -> HttpResponse:
    partie = readable(key)
    return show(request, "share", partie, **both_links(request, "tafel", partie))


@form_page
def replace_link(request: HttpRequest, key: str) -> HttpResponse:
    if request.method != "POST":
        return remember(request, show(request, "replace_link", managed(key)), key)
    new = replacement_for(request, key)
    try:
        partie = managed(key)
    except Http404:  # after a second tap or a lost answer, the Partie already has the new key
        partie = managed(new)
    try:
        with transaction.atomic():
            partie.replace_write_key(key, new)
            if flag(request.POST, "release"):
                tables.release(partie)
    except Refusal as refusal:
        return show(request, "replace_link", managed(key), refusal)
    messages.info(request, gettext("The link to write is new. The old one no longer works."))
    return remember(request, redirect("share", new), new)


def replace_gathering_link(
    request: HttpRequest, kind: type[Gathering], key: str, onward: str
) -> HttpResponse:
    new = replacement_for(request, key)
    try:
        found = gathering(kind, key, to_write=True)
    except Http404:  # after a second tap or a lost answer, it already has the new key
        found = gathering(kind, new, to_write=True)
    found.replace_write_key(key, new)
    messages.info(request, gettext("The link to write is new. The old one no longer works."))
    return remember(request, redirect(onward, new), new)


def both_links(request: HttpRequest, page: str, shared: Partie | Gathering) -> dict[str, Any]:
    """The one to write only for a visitor who came with it."""
    is_writer = key_of(request) == shared.write_key
    return {
        "watch": link_to(request, page, shared.watch_key),
        "write": link_to(request, page, shared.write_key) if is_writer else None,
        "is_new": is_writer and bool(messages.get_messages(request)),
    }


def link_to(request: HttpRequest, page: str, key: str) -> Link:
    return Link(shared_url(request, reverse(page, args=[key])))
