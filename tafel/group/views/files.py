"""A season as a file, and the past from one."""

from collections.abc import Iterable

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.text import Truncator
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from tafel.files.exports.formats import CONTENT_TYPES, named
from tafel.files.imports.fields import read_choices
from tafel.files.imports.files import Source
from tafel.files.imports.page import preview_page, sources_sent
from tafel.files.imports.reading import IN_DOUBT, Reading, read_first
from tafel.files.imports.results import ResultsReading, read_results
from tafel.files.imports.roles import Choices
from tafel.files.outcome import stakes_sentence
from tafel.files.pictures.poster import draw
from tafel.group import files as season_files
from tafel.group import paper, tables
from tafel.group.forms import read_add_as
from tafel.group.members import Roster, UnknownName
from tafel.group.models import Group
from tafel.group.poster import poster_of
from tafel.group.views.access import readable, season_asked, show_group, show_season, writable
from tafel.rules.money import Stakes
from tafel.rules.refusal import Refusal
from tafel.web import words
from tafel.web.addresses import shared_url
from tafel.web.answers import download, form_page
from tafel.web.fields import flag
from tafel.web.messages import warn_of


@require_safe
def export(request: HttpRequest, key: str, suffix: str) -> HttpResponse:
    group = readable(key)
    if suffix not in (*CONTENT_TYPES, "png"):
        raise Http404
    season, refusal = season_asked(request, group)
    if refusal:
        return show_season(request, "records", season, refusal)
    if suffix == "json":
        content = season_files.as_json(
            season,
            group.right_of(key),
            lambda link: shared_url(request, reverse("group", args=[link])),
        )
    else:
        content = (
            draw(poster_of(season)) if suffix == "png" else season_files.WRITERS[suffix](season)
        )
    return download(
        content,
        CONTENT_TYPES.get(suffix, "image/png"),
        named(f"{group.name} {season.name}", suffix),
    )


@form_page
def import_results(request: HttpRequest, key: str, previews: bool = False) -> HttpResponse:
    """Without the preview it takes only a certain reading, and only names that the group knows."""
    group, sent = writable(key), request.POST
    if request.method != "POST":
        return show_group(request, "import", group, tafel_url=reverse("evenings", args=[key]))
    reading = None
    try:
        reading = _read(sources_sent(request), read_choices(sent))
        if reading.refusal:
            raise reading.refusal
        if previews and "store" not in sent:
            return _preview(request, key, group, reading)
        if reading.doubts and not previews:
            raise Refusal(IN_DOUBT, doubts=" ".join(reading.doubts))
        is_welcome = previews or not group.members.exists()
        add_as = read_add_as(sent) or ("member" if is_welcome else "")
        stakes = group.stakes if flag(sent, "charge") else Stakes()
        said = _store(group, reading, add_as, stakes)
    except Refusal as refusal:
        if reading and (reading.rows or reading.people):
            return _preview(request, key, group, reading, refusal)
        return show_group(request, "import", group, refusal, pasted=sent.get("text", ""))
    warn_of(request, [] if previews else reading.notices)
    messages.info(request, said)
    return redirect(reverse("group", args=[key], query={"season": "all"}))


def _read(sources: Iterable[Source], choices: Choices) -> Reading:
    """The first worksheet with results. Failing that, the list of one Partie."""
    seen = []
    for source in sources:
        if reading := read_results(source, choices):
            return reading
        seen.append(source)
    return read_first(seen, choices)


def _store(group: Group, reading: Reading, add_as: str, stakes: Stakes) -> str:
    """Gives what became of it."""
    if isinstance(reading, ResultsReading):
        new, differing = paper.record_all(group, reading.results, add_as, stakes)
        known = len(reading.results) - new
    else:
        new, differing = int(tables.take_in_list(group, reading.accepted(), add_as, stakes)), []
        known = 1 - new
    said = gettext("New results: %(new)s. There already: %(known)s.") % {"new": new, "known": known}
    if differing:
        days = Truncator(", ".join(map(date_format, differing))).chars(200)
        said += " " + gettext("One total differs from the file, and was left: %(days)s.") % {
            "days": days
        }
    return said


def _preview(
    request: HttpRequest, key: str, group: Group, reading: Reading, refusal: Refusal | None = None
) -> HttpResponse:
    roster, strangers = Roster(group), []
    for name in dict.fromkeys(person.name for person in reading.people if person.name):
        try:
            roster.find(name)
        except UnknownName as unknown:
            strangers.append(
                words.reason(unknown)
                + " "
                + gettext("Unless you change it under “Names”, it becomes a new member.")
            )
    return preview_page(
        request,
        reading,
        refusal,
        action=reverse("group_preview", args=[key]),
        another=reverse("group_import", args=[key]),
        strangers=strangers,
        tariff=stakes_sentence(group.stakes) if group.stakes else "",
        values=request.POST,
    )
