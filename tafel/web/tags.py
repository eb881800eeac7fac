"""Filters and tags that every template has."""

from collections.abc import Mapping

from django import template
from django.template import Context
from django.utils.html import format_html
from django.utils.translation import gettext

from tafel.models import Partie
from tafel.rules.standings import worth
from tafel.tournament.models import Tournament
from tafel.web import words

register = template.Library()
register.filter(worth)
register.filter(words.figure)
register.filter(words.signed)
register.filter(words.euros)
register.filter(words.games)
register.filter(words.rules_sentence)
register.filter(words.kind_name)
register.filter("game_title", words.title)


@register.simple_tag(takes_context=True)
def on_faces(context: Context, faces: str) -> str:
    """A part of the entry that only some faces show. On the others it sends nothing."""
    off = "" if context["face"] in faces.split() else " hidden disabled"
    return format_html('data-faces="{}"{}', faces, off)


@register.simple_tag(takes_context=True)
def tick(context: Context, name: str, value: object = "1") -> str:
    """The attributes of a checkbox or radio button, ticked if the form's `values` say so."""
    sent = context["values"].getlist(name)
    on = str(value) in sent or (value == "1" and "on" in sent)
    return format_html('name="{}" value="{}"{}', name, value, " checked" if on else "")


@register.simple_tag(takes_context=True)
def option(context: Context, name: str, value: object, label: object = None) -> str:
    selected = " selected" if str(value) in context["values"].getlist(name) else ""
    return format_html('<option value="{}"{}>{}</option>', value, selected, label or value)


@register.filter
def at(names: Mapping[int, str], seat: int) -> str:
    return names[seat]


@register.filter
def bock_factor(factor: int) -> str:
    return f"×{factor}" if factor > 1 else gettext("no")


@register.filter
def key_for(below: Partie | Tournament, is_writer: bool) -> str:
    """Rights flow down, from a group or a tournament."""
    return below.write_key if is_writer else below.watch_key
