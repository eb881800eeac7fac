"""Who may do what in a group, and what all of its pages are given."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from tafel.group.models import Group
from tafel.group.seasons import Season
from tafel.models import Right
from tafel.rules.refusal import Refusal
from tafel.web.access import gathering, key_of
from tafel.web.answers import show
from tafel.web.fields import text
from tafel.web.phone import remember


def readable(key: str) -> Group:
    return gathering(Group, key)


def for_members(key: str) -> Group:
    return gathering(Group, key, Right.WATCH)


def writable(key: str) -> Group:
    return gathering(Group, key, Right.WRITE)


def show_group(
    request: HttpRequest, template: str, group: Group, refusal: Refusal | None = None, **more: Any
) -> HttpResponse:
    """Links are made from the key that the visitor came with, so a watcher meets no other."""
    key = key_of(request)
    context: dict[str, Any] = {"group": group, "key": key, "writer": key == group.write_key}
    context["is_member"] = group.right_of(key) >= Right.WATCH
    context["group_url"] = reverse("group", args=[key])
    return show(request, template, refusal=refusal, **context | more)


def show_season(
    request: HttpRequest, tab: str, season: Season, refusal: Refusal | None = None, **more: Any
) -> HttpResponse:
    seasons = [(str(year), season.label_of(year)) for year in season.years]
    context = {"season": season, "seasons": seasons, "tab": tab, "query": f"?season={season.name}"}
    page = show_group(request, f"group/{tab}", season.group, refusal, **context | more)
    return remember(request, page, key_of(request))


def season_asked(request: HttpRequest, group: Group) -> tuple[Season, Refusal | None]:
    """Where the address names none that can be, the latest, and why."""
    try:
        return Season(group, text(request.GET, "season")), None
    except Refusal as refusal:
        return Season(group), refusal
