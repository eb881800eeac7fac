"""Letting other phones in."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar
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

from tafel.group import tables
from tafel.models import Linked, Partie, Right, new_key
from tafel.rules.refusal import Refusal
from tafel.web.access import check_may_remove, key_of, managed, readable
from tafel.web.addresses import is_own, shared_url
from tafel.web.answers import form_page, show
from tafel.web.fields import choice, flag, text
from tafel.web.links import PAGES, WORDING
from tafel.web.phone import remember, replacement_for

L = TypeVar("L", bound=Linked)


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
    return share_page(request, partie, may_replace=not partie.tournament_id)


@form_page
def replace_link(request: HttpRequest, key: str) -> HttpResponse:
    return replace(request, managed)


def share_page(request: HttpRequest, shared: Linked, may_replace: bool = True) -> HttpResponse:
    """Shows the link that the visitor came with, and the lesser ones."""
    held = shared.right_of(key_of(request))
    # A link that has just been replaced is the one that is unfolded.
    unfolded = Right.WRITE if messages.get_messages(request) else shared.RIGHTS[0]
    links = [
        {
            "name": right.link,
            "link": link_to(request, PAGES[type(shared)], shared.key_for(right)),
            "wording": WORDING[type(shared)][right],
            "is_open": right.link == request.GET.get("link", unfolded.link),
        }
        for right in shared.RIGHTS
        if right <= held
    ]
    may_replace &= held is Right.WRITE
    return show(
        request, "share", links=links, may_replace=may_replace, **_way_back(request, shared)
    )


def replace(request: HttpRequest, writable: Callable[[str], L]) -> HttpResponse:
    """Replaces the link that the field `link` names, by default the one to write."""
    key = key_of(request)
    own_new = replacement_for(request, key)
    try:
        shared = writable(key)
    except Http404:  # after a second tap or a lost answer, it already has the new key
        shared = writable(own_new)
    sent = request.POST or request.GET
    right = Right.WRITE
    try:
        name = choice(sent, "link", [each.link for each in shared.RIGHTS]) or "write"
        right = Right[name.upper()]
        if request.method != "POST":
            return remember(request, _replace_page(request, shared, right), shared.write_key)
        with transaction.atomic():
            if right is Right.WRITE:
                shared.replace_key(right, key, own_new)
            else:
                shared.replace_key(right, text(sent, "old") or shared.key_for(right), new_key())
            if shared.write_key not in (key, own_new):  # another phone was quicker
                raise Http404
            if isinstance(shared, Partie) and flag(sent, "release"):
                check_may_remove(request, shared)
                tables.release(shared)
    except Refusal as refusal:
        return _replace_page(request, writable(key), right, refusal)
    messages.info(request, gettext("The link is new. The old one no longer works."))
    front = reverse(PAGES[type(shared)], args=[shared.write_key])
    query = "" if right is Right.WRITE else f"?link={right.link}"
    return remember(request, redirect(f"{front}share{query}"), shared.write_key)


def _replace_page(
    request: HttpRequest, shared: Linked, right: Right, refusal: Refusal | None = None
) -> HttpResponse:
    return show(
        request,
        "replace_link",
        refusal=refusal,
        name=right.link,
        old=shared.key_for(right),
        wording=WORDING[type(shared)][right],
        **_way_back(request, shared),
    )


def _way_back(request: HttpRequest, shared: Linked) -> dict[str, Any]:
    front = reverse(PAGES[type(shared)], args=[key_of(request)])
    return {"front": front, "partie": shared if isinstance(shared, Partie) else None}


def link_to(request: HttpRequest, page: str, key: str) -> Link:
    return Link(shared_url(request, reverse(page, args=[key])))
