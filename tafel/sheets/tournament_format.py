"""A tournament as JSON: all of it but its write keys. These dataclasses are the format."""

from dataclasses import dataclass, field
from datetime import date
from typing import Annotated

import msgspec

from tafel import limits
from tafel.rules.tournament import PaperList, Presence, Terms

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
