"""A group as a whole: founding it, its settings, its people, its links and its end."""

from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.dates import MONTHS
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from tafel.group import members, tables
from tafel.group.forms import apply_settings, group_fields, read_members
from tafel.group.models import Group
from tafel.group.views.access import readable, show_group, writable
from tafel.host.embedded import checkpoint_wal
from tafel.models import Partie, Quota
from tafel.partie import terms
from tafel.rules.refusal import Refusal
from tafel.web import access as partie_access
from tafel.web.answers import form_page, show
from tafel.web.fields import Fields, choice, player_name, required_number, text
from tafel.web.phone import remember
from tafel.web.setup import only_rearranges, rearranged
from tafel.web.setup_page import rules_form
from tafel.web.share import replace, share_page


@form_page
def new(request: HttpRequest, key: str = "") -> HttpResponse:
    """With a Partie's key it carries that Partie on."""
    partie, sent = partie_access.managed(key) if key else None, request.POST
    if request.method != "POST":
        return show(request, "group/new", partie, **_settings_form(_proposed(partie)))
    if only_rearranges(sent):
        return show(request, "group/new", partie, **_settings_form(rearranged(sent, {})))
    try:
        group, names = Group(), read_members(sent)
        apply_settings(group, sent)
        with transaction.atomic():
            Quota.take(request.META["REMOTE_ADDR"])
            group.save()
            members.admit(group, names)
            if partie and group.stakes and not partie.stakes:
                terms.set_stakes(partie, group.stakes)
            if partie:
                tables.take_in(
                    group, partie, {n: (name, "guest") for n, name in partie.names.items()}
                )
    except Refusal as refusal:
        return show(request, "group/new", partie, refusal, **_settings_form(sent))
    return remember(request, redirect("group", group.write_key), group.write_key)


@form_page
def settings(request: HttpRequest, key: str) -> HttpResponse:
    group, sent = writable(key), request.POST
    if request.method != "POST":
        return show_group(request, "group/settings", group, **_settings_form(group_fields(group)))
    if only_rearranges(sent):
        return show_group(request, "group/settings", group, **_settings_form(rearranged(sent, {})))
    try:
        with group.changing():
            apply_settings(group, sent)
            group.save()
    except Refusal as refusal:
        return show_group(request, "group/settings", writable(key), refusal, **_settings_form(sent))
    return redirect("group", key)


@form_page
def people(request: HttpRequest, key: str) -> HttpResponse:
    group, refused = writable(key), None
    if request.method == "POST":
        try:
            members.admit(group, read_members(request.POST))
            return redirect("members", key)
        except Refusal as refusal:
            refused = refusal
    tables.catch_up(group)  # for the guests that have joined at a table
    everybody = group.members.order_by("is_retired", "is_guest", "number")
    return show_group(
        request, "group/members", group, refused, members=everybody, values=request.POST
    )


@form_page
def edit_member(request: HttpRequest, key: str, number: int) -> HttpResponse:
    group, sent, refused = writable(key), request.POST, None
    member = get_object_or_404(group.members, number=number)
    if request.method == "POST":
        try:
            tables.catch_up(group)
            if "into" in sent:
                into = get_object_or_404(group.members, number=required_number(sent, "into"))
                members.merge(group, member, into)
            else:
                state = choice(sent, "state", ("member", "guest", "retired"))
                name = player_name(text(sent, "name"))
                members.change(group, member, name, state == "guest", state == "retired")
            return redirect("members", key)
        except Refusal as refusal:
            refused = refusal
    state = "retired" if member.is_retired else "guest" if member.is_guest else "member"
    values = sent if "name" in sent else Fields({"name": [member.name], "state": [state]})
    others = group.members.exclude(pk=member.pk).order_by("name")
    return show_group(
        request, "group/member", group, refused, member=member, others=others, values=values
    )


@require_safe
def share(request: HttpRequest, key: str) -> HttpResponse:
    return share_page(request, readable(key))


@form_page
def replace_link(request: HttpRequest, key: str) -> HttpResponse:
    return replace(request, writable)


@form_page
def delete(request: HttpRequest, key: str) -> HttpResponse:
    group = writable(key)
    if request.method != "POST":
        partien, results = group.partien.count(), group.sittings.filter(partie=None).count()
        return show_group(request, "group/delete", group, partien=partien, results=results)
    tables.delete_with_all(group)
    checkpoint_wal()
    messages.info(request, gettext("The Skatrunde is deleted."))
    return redirect("start")


def _proposed(partie: Partie | None) -> Fields:
    if not partie:
        return group_fields(Group())
    agreed = {"rules": partie.rules, "stakes": partie.stakes}
    length = partie.length if partie.length_chosen else None
    values = group_fields(Group(name=partie.title, length=length, **agreed))
    values["member"] = "\n".join(partie.names.values())
    return values


def _settings_form(values: Fields) -> dict[str, Any]:
    typed = "\n".join(values.getlist("member"))
    return {**rules_form(values), "starting": True, "months": MONTHS.items(), "typed": typed}
