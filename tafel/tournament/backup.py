"""A tournament's backup: the schema of its JSON, the writer and the reader. It has no links."""

from dataclasses import dataclass, field, fields
from datetime import UTC, date
from typing import Annotated, ClassVar

import msgspec
from django.db import transaction
from django.utils.translation import gettext_noop
from msgspec import Meta

from tafel.files import journal_backup
from tafel.files.exports import json_file
from tafel.files.imports import json_export
from tafel.files.imports.checks import place
from tafel.files.json_format import FORMAT, Moment, Number
from tafel.models import Partie
from tafel.partie.storage import sheet_of, store
from tafel.rules import limits
from tafel.rules.paper import PaperList, check_paper
from tafel.rules.plain import values_of
from tafel.rules.refusal import Refusal
from tafel.rules.seating import check_distinct
from tafel.tournament.forms.entrants import applicant
from tafel.tournament.forms.terms import check_terms
from tafel.tournament.models import Entrant, Table, Tournament
from tafel.tournament.terms import RULES, Presence, Terms
from tafel.web.details import one_line
from tafel.web.fields import player_name
from tafel.web.inputs import YEARS

IN_SERIES = gettext_noop("Series %(n)s: %(cause)s")
AT_TABLE = gettext_noop("Table %(n)s: %(cause)s")
NO_COUNTS = gettext_noop("“won” or “lost” is missing for %(text)s, so the bonuses are not known.")

TABLE_SIZE = Meta(min_length=3, max_length=5)


@dataclass
class JsonEntrant:
    """Its fields are named as the model's."""

    name: str
    number: Number | None = None  # by default its position in the list
    team: str = ""
    stands_in_for: str = ""
    has_paid: bool = False
    keeps_table: Annotated[int, Meta(ge=1, le=limits.TABLES)] | None = None
    presence: Presence = Presence.PLAYING
    lot: Annotated[int, Meta(ge=0, lt=2**31)] = 0


@dataclass
class JsonTable:
    number: Annotated[int, Meta(ge=1, le=limits.ENTRANTS)]
    players: Annotated[list[str], TABLE_SIZE]  # the entrants' names, by seat
    paper: PaperList | None
    partie: msgspec.Raw  # the Partie's own export
    is_corrected: bool = False


@dataclass
class JsonDraw:
    tables: Annotated[list[JsonTable], Meta(min_length=1)]


@dataclass
class JsonTournament:
    DERIVED: ClassVar = ("watch_url", "ranking", "teams")

    format: int
    name: str
    date: date
    terms: Terms
    series: list[JsonDraw]
    entrants: Annotated[list[JsonEntrant], Meta(max_length=limits.ENTRANTS)]
    planned: list[list[Annotated[list[Number], TABLE_SIZE]]] = field(default_factory=list)
    clock_ends: Moment | None = None
    highest_removed: Number | None = None
    journal: list[journal_backup.JsonEntry] = field(default_factory=list)


def backup_of(tournament: Tournament) -> JsonTournament:
    entrants = list(tournament.entrants.all())
    names = {each.number: each.name for each in entrants}
    draws: dict[int, JsonDraw] = {}
    for table in tournament.tables.select_related("partie").prefetch_related("partie__seats"):
        players = [names[number] for number in table.players]
        partie = json_file.embedded(sheet_of(table.partie))
        draw = draws.setdefault(table.series, JsonDraw([]))
        draw.tables.append(
            JsonTable(table.number, players, table.paper, partie, table.partie.is_corrected)
        )
    return JsonTournament(
        format=FORMAT,
        name=tournament.name,
        date=tournament.date,
        terms=tournament.terms,
        series=list(draws.values()),
        entrants=[
            JsonEntrant(**{each.name: getattr(entrant, each.name) for each in fields(JsonEntrant)})
            for entrant in entrants
        ],
        planned=tournament.planned,
        clock_ends=tournament.clock_ends,
        highest_removed=tournament.highest_removed or None,
        journal=journal_backup.write(tournament, partien_of(tournament)),
    )


def partien_of(tournament: Tournament) -> list[Partie]:
    """Its tables' Partien in the backup's order, by series and table."""
    ordered = tournament.partien.order_by("table__series", "table__number")
    return list(ordered.prefetch_related("seats__member"))


def restore(text: str) -> Tournament:
    return create(json_export.read_backup(text, JsonTournament))


@transaction.atomic
def create(file: JsonTournament, group_id: int | None = None) -> Tournament:
    """Stores a decoded backup as a new tournament, or refuses it and stores nothing."""
    entrants = [_entrant(each, position) for position, each in enumerate(file.entrants, 1)]
    _check(file, entrants)
    tournament = Tournament.objects.create(
        name=one_line("title", file.name),
        date=file.date,
        terms=file.terms,
        planned=file.planned,
        clock_ends=file.clock_ends and file.clock_ends.astimezone(UTC),
        highest_removed=file.highest_removed or 0,
        group_id=group_id,
    )
    for entrant in entrants:
        entrant.tournament = tournament
    Entrant.objects.bulk_create(entrants)
    for series, draw in enumerate(file.series, 1):
        unseated = {each.name: each.number for each in entrants}
        with place(IN_SERIES, series):
            numbers = {each.number for each in draw.tables}
            json_export.require({"number": len(numbers) == len(draw.tables)})
            for saved in draw.tables:
                with place(AT_TABLE, saved.number):
                    players = [unseated.pop(player_name(name), None) for name in saved.players]
                    json_export.require({"players": None not in players})
                    _create_table(tournament, series, saved, players)
    journal_backup.restore(tournament, file.journal, partien_of(tournament))
    return tournament


def _entrant(saved: JsonEntrant, position: int) -> Entrant:
    checked = applicant(saved.name, saved.team)._asdict()
    checked["stands_in_for"] = saved.stands_in_for and player_name(saved.stands_in_for)
    checked["number"] = saved.number or position
    return Entrant(**values_of(saved) | checked)


def _check(file: JsonTournament, entrants: list[Entrant]) -> None:
    check_terms(file.terms)
    check_distinct(each.name for each in entrants)
    json_export.require(
        {
            "name": bool(one_line("title", file.name)),
            "date": file.date.year in YEARS,
            "clock_ends": not file.clock_ends or file.clock_ends.year in YEARS,
            "series": len(file.series) <= file.terms.series,
            "number": len({each.number for each in entrants}) == len(entrants),
        }
    )


def _create_table(
    tournament: Tournament, series: int, saved: JsonTable, players: list[int | None]
) -> None:
    sheet = json_export.read_embedded(saved.partie)
    json_export.require(
        {
            "players": list(sheet.names) == list(range(1, len(players) + 1)),
            "rules": sheet.rules == RULES,
            "closed": sheet.closed or not saved.paper,
        }
    )
    partie = store(sheet, tournament=tournament, is_corrected=saved.is_corrected)
    table = tournament.tables.create(
        series=series, number=saved.number, partie=partie, players=players, paper=saved.paper
    )
    if saved.paper:
        _check_paper(table, saved.paper)


def _check_paper(table: Table, paper: PaperList) -> None:
    names = table.names_on_paper(paper.continues)
    json_export.require({"paper": len(paper.seats) == len(names)})
    for name, seat in zip(names, paper.seats, strict=True):
        if not paper.is_final and None in (seat.won, seat.lost):
            raise Refusal(NO_COUNTS, text=name)
    check_paper(paper, names, table.partie.length)
