"""A tournament on paper, and as a file. The PDF library is loaded only when it is needed."""

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from tafel.files.exports.formats import CONTENT_TYPES, named
from tafel.files.summary import series_name
from tafel.tournament import files as tournament_files
from tafel.tournament.models import Table, Tournament
from tafel.tournament.standing import standing_of
from tafel.tournament.views.access import readable, writable
from tafel.web.addresses import shared_url
from tafel.web.answers import download


@require_safe
def export(request: HttpRequest, key: str, suffix: str) -> HttpResponse:
    tournament = readable(key)
    now, for_organiser = standing_of(tournament), key == tournament.write_key
    if suffix == "json":
        watch_url = shared_url(request, reverse("tournament", args=[tournament.watch_key]))
        content = tournament_files.as_json(tournament, now, watch_url, for_organiser)
    elif suffix == "xlsx":
        content = tournament_files.as_xlsx(now, for_organiser)
    elif suffix == "pdf":
        from tafel.tournament.prints import result

        content = result(tournament, now, for_organiser)
    else:
        raise Http404
    return _file(tournament, content, "", suffix=suffix)


@require_safe
def lists(request: HttpRequest, key: str, series: int | None = None) -> HttpResponse:
    from tafel.tournament.prints import lists

    tournament = readable(key)
    content = lists(tournament, _tables(tournament, series))
    return _file(tournament, content, gettext("Score sheets"), series)


@require_safe
def seats(request: HttpRequest, key: str, series: int) -> HttpResponse:
    from tafel.tournament.prints import seating

    tournament = readable(key)
    now = standing_of(tournament)
    if not now.of_series(series):
        raise Http404
    return _file(tournament, seating(tournament, now, series), gettext("Who sits where"), series)


@require_safe
def cards(request: HttpRequest, key: str, series: int) -> HttpResponse:
    from tafel.tournament.prints import cards

    tournament = writable(key)
    address = shared_url(request, "/").removesuffix("/")
    tables = _tables(tournament, series)
    linked = [(each, address + reverse("tafel", args=[each.partie.write_key])) for each in tables]
    return _file(tournament, cards(tournament, linked), gettext("Table cards"), series)


def _tables(tournament: Tournament, series: int | None) -> QuerySet[Table]:
    tables = tournament.tables.select_related("partie").prefetch_related("partie__seats")
    if series is not None:
        tables = tables.filter(series=series)
    if not tables:
        raise Http404
    return tables


def _file(
    tournament: Tournament,
    content: bytes,
    what: str,
    series: int | None = None,
    suffix: str = "pdf",
) -> HttpResponse:
    about = f"{tournament.date} {tournament.name} {series_name(series) if series else ''} {what}"
    return download(content, CONTENT_TYPES[suffix], named(about, suffix))
