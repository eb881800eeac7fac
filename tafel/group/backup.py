"""A Skatrunde's backup: all of it but its links. The dataclasses are the JSON's schema."""

from dataclasses import dataclass, field
from datetime import date
from typing import Annotated
from uuid import UUID, uuid4

import msgspec
from django.db import transaction

from tafel.files.imports import json_export
from tafel.group import paper, tables
from tafel.group.forms import check_table_rules
from tafel.group.members import Roster
from tafel.group.models import Group, Sitting
from tafel.partie.storage import store
from tafel.rules import limits
from tafel.rules.house import Rules, check_rules
from tafel.rules.money import Stakes
from tafel.rules.paper import PaperResult
from tafel.rules.ranking import Tally
from tafel.rules.season import TableRules
from tafel.rules.seating import check_distinct
from tafel.web.details import YEARS, one_line
from tafel.web.fields import player_name
from tafel.web.setup import check_length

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


@transaction.atomic
def restore(content: bytes | str) -> Group:
    file = json_export.decode(content, JsonGroup)
    _check(file)
    group = Group.objects.create(
        name=one_line("title", file.name),
        length=file.length,
        rules=file.rules,
        stakes=file.stakes,
        table_rules=file.table_rules,
    )
    for number, each in enumerate(file.members, 1):
        flags = {"is_guest": each.guest, "is_retired": each.retired}
        spellings = [player_name(name) for name in each.spellings]
        group.members.create(
            number=number, name=player_name(each.name), spellings=spellings, **flags
        )
    roster = Roster(group)
    for result in file.results:
        totals = tuple(
            (each.name, Tally(each.total, each.won, each.lost)) for each in result.totals
        )
        sitting = Sitting(group=group, uid=result.uid, stakes=result.stakes)
        members = roster.find_all([(name, "") for name, _ in totals])
        paper.save(sitting, PaperResult(result.date, totals, result.games), members)
    for kept in file.partien:
        sheet, _ = json_export.read(bytes(kept.partie).decode())
        tables.take_in(group, store(sheet), {n: (name, "") for n, name in kept.members.items()})
    for paid in file.payments:
        payer, payee = (roster.find(name) if name else None for name in (paid.payer, paid.payee))
        json_export.require({"payee": not payee or payer not in (None, payee)})
        note = one_line("note", paid.note)
        group.payments.create(date=paid.date, cents=paid.cents, payer=payer, payee=payee, note=note)
    return group


def _check(file: JsonGroup) -> None:
    check_rules(file.rules)
    check_length(file.length or 0)
    check_table_rules(file.table_rules)
    check_distinct(player_name(each.name) for each in file.members)
    days = [each.date for each in file.results] + [each.date for each in file.payments]
    json_export.require(
        {
            "name": bool(one_line("title", file.name)),
            "stakes": file.stakes.is_sound and all(each.stakes.is_sound for each in file.results),
            "date": all(day.year in YEARS for day in days),
            "uid": len({each.uid for each in file.results}) == len(file.results),
        }
    )
