"""A tournament's backup: all of it but its links. The dataclasses are the JSON's schema."""

from dataclasses import dataclass, field
from datetime import date
from typing import Annotated

import msgspec
from django.db import transaction

from tafel.files.imports import json_export
from tafel.models import Partie
from tafel.partie.storage import store
from tafel.rules import limits
from tafel.rules.paper import PaperList, check_paper
from tafel.rules.plain import values_of
from tafel.rules.seating import check_distinct
from tafel.rules.tournament import RULES, Presence, Terms
from tafel.tournament.forms import applicant, check_terms
from tafel.tournament.lists import names_on_paper
from tafel.tournament.models import Entrant, Tournament
from tafel.web.details import YEARS, one_line
from tafel.web.fields import player_name

FORMAT = 1


@dataclass
class JsonEntrant:
    name: str
    team: str = ""
    stands_in_for: str = ""
    has_paid: bool = False
    keeps_table: Annotated[int, msgspec.Meta(ge=1, le=limits.TABLES)] | None = None
    presence: Presence = Presence.PLAYING
    lot: Annotated[int, msgspec.Meta(ge=0, lt=2**31)] = 0


@dataclass
class JsonTable:
    number: Annotated[int, msgspec.Meta(ge=1, le=limits.ENTRANTS)]
    players: Annotated[list[str], msgspec.Meta(min_length=3, max_length=5)]  # entrants, by seat
    partie: msgspec.Raw  # its own export
    paper: PaperList | None = None


@dataclass
class JsonDraw:
    tables: Annotated[list[JsonTable], msgspec.Meta(min_length=1)]


@dataclass
class JsonTournament:
    format: int
    name: str
    date: date
    entrants: Annotated[list[JsonEntrant], msgspec.Meta(max_length=limits.ENTRANTS)]
    terms: Terms = field(default_factory=Terms)
    series: list[JsonDraw] = field(default_factory=list)


@transaction.atomic
def restore(content: bytes | str) -> Tournament:
    file = json_export.decode(content, JsonTournament)
    _check(file)
    tournament = Tournament.objects.create(
        name=one_line("title", file.name), date=file.date, terms=file.terms
    )
    numbers = {each.name: number for number, each in enumerate(file.entrants, 1)}
    Entrant.objects.bulk_create(
        _entrant(tournament, numbers[each.name], each) for each in file.entrants
    )
    for series, drawn in enumerate(file.series, 1):
        for kept in drawn.tables:
            table = tournament.tables.create(
                series=series,
                number=kept.number,
                partie=_partie(tournament, kept),
                players=[numbers[name] for name in kept.players],
                paper=kept.paper,
            )
            if paper := kept.paper:
                names = names_on_paper(table, paper.continues)
                json_export.require({"paper": len(paper.seats) == len(names)})
                check_paper(paper, names, table.partie.length)
    return tournament


def _check(file: JsonTournament) -> None:
    check_terms(file.terms)
    check_distinct(player_name(each.name) for each in file.entrants)
    names = {each.name for each in file.entrants}
    json_export.require(
        {
            "name": bool(one_line("title", file.name)),
            "date": file.date.year in YEARS,
            "series": len(file.series) <= file.terms.series,
        }
    )
    for drawn in file.series:
        seated = [name for table in drawn.tables for name in table.players]
        json_export.require(
            {
                "players": len(seated) == len(names.intersection(seated)),
                "number": len({table.number for table in drawn.tables}) == len(drawn.tables),
            }
        )


def _entrant(tournament: Tournament, number: int, kept: JsonEntrant) -> Entrant:
    checked = applicant(kept.name, kept.team)._asdict()
    checked["stands_in_for"] = kept.stands_in_for and player_name(kept.stands_in_for)
    return Entrant(tournament=tournament, number=number, **values_of(kept) | checked)


def _partie(tournament: Tournament, kept: JsonTable) -> Partie:
    sheet, _ = json_export.read(bytes(kept.partie).decode())
    json_export.require(
        {
            "players": list(sheet.names) == list(range(1, len(kept.players) + 1)),
            "rules": sheet.rules == RULES,
            "closed": sheet.closed or not kept.paper,
        }
    )
    return store(sheet, tournament=tournament)
