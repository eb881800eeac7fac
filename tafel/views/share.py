"""Letting other phones in."""

from typing import NamedTuple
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
from tafel.rules.refusal import Refusal
from tafel.views.access import readable, writable
from tafel.views.answers import form_page, show
from tafel.views.phone import remember, replacement_for


class Link(NamedTuple):
    url: str
    qr: str


@require_safe
def share(request: HttpRequest, key: str) -> HttpResponse:
    partie = readable(key)
    watch = link_to(request, "tafel", partie.watch_key)
    return show(
        request,
        "share",
        partie,
        watch=watch,
        write=link_to(request, "tafel", key) if key == partie.write_key else None,
        is_new=key == partie.write_key and bool(messages.get_messages(request)),
        unreachable=is_own(urlsplit(watch.url).hostname or ""),
    )


@form_page
def replace_link(request: HttpRequest, key: str) -> HttpResponse:
    if request.method != "POST":
        return remember(request, show(request, "replace_link", writable(key)), key)
    new = replacement_for(request, key)
    try:
        partie = writable(key)
    except Http404:  # after a second tap or a lost answer, the Partie already has the new key
        partie = writable(new)
    try:
        with transaction.atomic():
            partie.replace_write_key(key, new)
            if flag(request.POST, "release"):
                tables.release(partie)
    except Refusal as refusal:
        return show(request, "replace_link", writable(key), refusal)
    messages.info(request, gettext("The link to write is new. The old one no longer works."))
    return remember(request, redirect("share", new), new)


def link_to(request: HttpRequest, page: str, key: str) -> Link:
    url = shared_url(request, reverse(page, args=[key]))
    return Link(url, mark_safe(segno.make_qr(url).svg_inline(omitsize=True, light="#fff")))
