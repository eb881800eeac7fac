"""A Skatrunde as JSON: all of it but its write keys. These dataclasses are the format."""

from dataclasses import dataclass, field
from datetime import date
from typing import Annotated
from uuid import UUID, uuid4

import msgspec

from tafel import limits
from tafel.rules.house import Rules
from tafel.rules.money import Stakes
from tafel.rules.season import TableRules

FORMAT = 1


@dataclass
class JsonMember:
    name: str
    guest: bool = False
    retired: bool = False
    spellings: tuple[str, ...] = ()


@dataclass
class JsonTotal:
    name: str
    total: int
    won: int | None = None
    lost: int | None = None


@dataclass
class JsonResult:
    date: date
    totals: Annotated[list[JsonTotal], msgspec.Meta(min_length=1)]
    games: int | None = None
    stakes: Stakes = field(default_factory=Stakes)
    uid: UUID = field(default_factory=uuid4)


@dataclass
class JsonPartie:
    members: dict[int, str]  # by seat
    partie: msgspec.Raw  # its own export


@dataclass
class JsonPayment:
    date: date
    cents: Annotated[int, msgspec.Meta(gt=0, le=limits.PAYMENT_CENTS)]
    payer: str | None = None
    payee: str | None = None
    note: str = ""


@dataclass
class JsonGroup:
    format: int
    name: str
    members: Annotated[list[JsonMember], msgspec.Meta(max_length=2 * limits.MEMBERS)]
    rules: Rules = field(default_factory=Rules)
    length: int | None = None
    stakes: Stakes = field(default_factory=Stakes)
    table_rules: TableRules = field(default_factory=TableRules)
    results: Annotated[list[JsonResult], msgspec.Meta(max_length=limits.RESULTS)] = field(
        default_factory=list
    )
    partien: Annotated[list[JsonPartie], msgspec.Meta(max_length=limits.RESULTS)] = field(
        default_factory=list
    )
    payments: Annotated[list[JsonPayment], msgspec.Meta(max_length=limits.PAYMENTS)] = field(
        default_factory=list
    )
