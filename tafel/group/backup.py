"""A Skatrunde's backup: the schema of its JSON, the writer and the reader. It has no links."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from typing import Annotated, ClassVar
from uuid import UUID, uuid4

import msgspec
from django.db import transaction
from django.utils.translation import gettext_noop
from msgspec import Meta

from tafel.files import journal_backup
from tafel.files.exports import json_file
from tafel.files.imports import json_export
from tafel.files.imports.checks import place
from tafel.files.json_format import FORMAT, Number
from tafel.group import paper
from tafel.group.forms.settings import check_table_rules
from tafel.group.members import Roster
from tafel.group.models import Group, Member, Payment, Sitting
from tafel.group.results import count_missing
from tafel.group.seasons import ALL, Season
from tafel.models import Partie
from tafel.partie.storage import sheet_of, store
from tafel.rules import limits
from tafel.rules.house import Rules, check_rules
from tafel.rules.money import Stakes
from tafel.rules.paper import PaperResult
from tafel.rules.ranking import Tally
from tafel.rules.refusal import Refusal
from tafel.rules.season import TableRules
from tafel.rules.seating import check_distinct
from tafel.tournament import backup as tournament_backup
from tafel.web.details import one_line
from tafel.web.fields import player_name
from tafel.web.inputs import YEARS
from tafel.web.setup import check_length

IN_RESULT = gettext_noop("Result %(n)s: %(cause)s")
IN_PARTIE = gettext_noop("Partie %(n)s: %(cause)s")
IN_TOURNAMENT = gettext_noop("Tournament %(n)s: %(cause)s")
IN_PAYMENT = gettext_noop("Payment %(n)s: %(cause)s")

MembersBySeat = dict[int, str]


@dataclass
class JsonMember:
    name: str
    number: Number | None = None  # by default its position in the list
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
    totals: Annotated[list[JsonTotal], Meta(min_length=1)]
    games: int | None = None
    stakes: Stakes = field(default_factory=Stakes)
    uid: UUID = field(default_factory=uuid4)
    is_corrected: bool = False
    of_tournament: bool = False  # a copy of a table in `tournaments`, which is what is restored


@dataclass
class JsonPartie:
    members: MembersBySeat
    partie: msgspec.Raw  # the Partie's own export
    is_corrected: bool = False


@dataclass
class JsonGroupTournament:
    members: list[MembersBySeat]  # for each table, ordered by series and number
    tournament: tournament_backup.JsonTournament


@dataclass
class JsonPayment:
    date: date
    cents: Annotated[int, Meta(gt=0, le=limits.PAYMENT_CENTS)]
    payer: str | None = None
    payee: str | None = None
    note: str = ""
    uid: UUID = field(default_factory=uuid4)


@dataclass
class JsonGroup:
    DERIVED: ClassVar = ("watch_url", "public_url", "season", "table", "kasse")

    format: int
    name: str
    members: Annotated[list[JsonMember], Meta(max_length=2 * limits.MEMBERS)]
    rules: Rules
    length: int | None
    stakes: Stakes
    table_rules: TableRules
    results: Annotated[list[JsonResult], Meta(max_length=limits.RESULTS)]
    partien: Annotated[list[JsonPartie], Meta(max_length=limits.RESULTS)]
    payments: Annotated[list[JsonPayment], Meta(max_length=limits.PAYMENTS)]
    tournaments: Annotated[list[JsonGroupTournament], Meta(max_length=limits.RESULTS)] = field(
        default_factory=list
    )
    highest_removed: Number | None = None
    journal: list[journal_backup.JsonEntry] = field(default_factory=list)


def backup_of(group: Group) -> JsonGroup:
    partien = group.partien.order_by("pk").prefetch_related("seats__member", "series")
    payments = group.payments.order_by("pk").select_related("payer", "payee")
    return JsonGroup(
        format=FORMAT,
        name=group.name,
        members=[
            JsonMember(
                each.name, each.number, each.is_guest, each.is_retired, tuple(each.spellings)
            )
            for each in group.members.all()
        ],
        rules=group.rules,
        length=group.length,
        stakes=group.stakes,
        table_rules=group.table_rules,
        results=[_result(each) for each in Season(group, ALL).with_scores() if not each.partie],
        partien=[
            JsonPartie(_members(each), json_file.embedded(sheet_of(each)), each.is_corrected)
            for each in partien
        ],
        payments=[_payment(each) for each in payments],
        tournaments=[
            JsonGroupTournament(
                [_members(partie) for partie in tournament_backup.partien_of(each)],
                tournament_backup.backup_of(each),
            )
            for each in group.tournaments.order_by("pk")
        ],
        highest_removed=group.highest_removed or None,
        journal=journal_backup.write(group, list(partien)),
    )


def _result(sitting: Sitting) -> JsonResult:
    tallies, of_tournament = paper.result_of(sitting).tallies, bool(sitting.table_id)
    totals = [JsonTotal(name, each.total, each.won, each.lost) for name, each in tallies]
    return JsonResult(
        sitting.date,
        totals,
        sitting.games,
        sitting.stakes,
        sitting.uid,
        sitting.is_corrected,
        of_tournament,
    )


def _payment(paid: Payment) -> JsonPayment:
    payer, payee = (each.name if each else None for each in (paid.payer, paid.payee))
    return JsonPayment(paid.date, paid.cents, payer, payee, paid.note, paid.uid)


def _members(partie: Partie) -> MembersBySeat:
    return {seat.number: seat.member.name for seat in partie.seats.all() if seat.member}


@transaction.atomic
def restore(text: str) -> Group:
    """Stores a backup as a new group, or refuses it and stores nothing."""
    file = json_export.read_backup(text, JsonGroup)
    members = [_member(each, position) for position, each in enumerate(file.members, 1)]
    _check(file, members)
    group = Group.objects.create(
        name=one_line("title", file.name),
        length=file.length,
        rules=file.rules,
        stakes=file.stakes,
        table_rules=file.table_rules,
        highest_removed=file.highest_removed or 0,
    )
    group.members.add(*members, bulk=False)
    roster = Roster(group)
    for position, result in enumerate(file.results, 1):
        with place(IN_RESULT, position):
            _restore_result(roster, result)
    for position, saved in enumerate(file.partien, 1):
        with place(IN_PARTIE, position):
            sheet = json_export.read_embedded(saved.partie)
            partie = store(sheet, group=group, is_corrected=saved.is_corrected)
            _seat(roster, partie, saved.members)
    for position, event in enumerate(file.tournaments, 1):
        with place(IN_TOURNAMENT, position):
            tournament = tournament_backup.create(event.tournament, group.pk)
            partien = tournament_backup.partien_of(tournament)
            json_export.require({"members": len(event.members) == len(partien)})
            for partie, at_table in zip(partien, event.members, strict=True):
                _seat(roster, partie, at_table)
    for position, paid in enumerate(file.payments, 1):
        with place(IN_PAYMENT, position):
            _restore_payment(roster, paid)
    journal_backup.restore(group, file.journal, list(group.partien.order_by("pk")))
    count_missing(group)
    return group


def _member(saved: JsonMember, position: int) -> Member:
    return Member(
        number=saved.number or position,
        name=player_name(saved.name),
        spellings=[player_name(name) for name in saved.spellings],
        is_guest=saved.guest,
        is_retired=saved.retired,
    )


def _check(file: JsonGroup, members: list[Member]) -> None:
    check_rules(file.rules)
    check_length(file.length or 0)
    check_table_rules(file.table_rules)
    check_distinct(each.name for each in members)
    json_export.require(
        {
            "name": bool(one_line("title", file.name)),
            "stakes": file.stakes.is_sound,
            "number": len({each.number for each in members}) == len(members),
            "results.uid": len({each.uid for each in file.results}) == len(file.results),
            "payments.uid": len({each.uid for each in file.payments}) == len(file.payments),
        }
    )
    if not file.tournaments and any(each.of_tournament for each in file.results):
        raise Refusal(json_export.LACKS, field="$.tournaments")


def _find(roster: Roster, names: Iterable[str]) -> list[Member]:
    return roster.find_all([(player_name(name), "") for name in names])


def _restore_result(roster: Roster, result: JsonResult) -> None:
    if result.of_tournament:
        return
    json_export.require({"stakes": result.stakes.is_sound, "date": result.date.year in YEARS})
    sitting = Sitting(
        group=roster.group, uid=result.uid, stakes=result.stakes, is_corrected=result.is_corrected
    )
    members = _find(roster, (each.name for each in result.totals))
    tallies = tuple((each.name, Tally(each.total, each.won, each.lost)) for each in result.totals)
    paper.save(sitting, PaperResult(result.date, tallies, result.games), members)


def _seat(roster: Roster, partie: Partie, members: MembersBySeat) -> None:
    json_export.require({"members": members.keys() <= partie.names.keys()})
    for seat, member in zip(members, _find(roster, members.values()), strict=True):
        partie.seats.filter(number=seat).update(member=member)


def _restore_payment(roster: Roster, paid: JsonPayment) -> None:
    names = (paid.payer, paid.payee)
    payer, payee = (roster.find(player_name(name)) if name else None for name in names)
    json_export.require(
        {"payee": not payee or payer not in (None, payee), "date": paid.date.year in YEARS}
    )
    note = one_line("note", paid.note)
    roster.group.payments.create(
        uid=paid.uid, date=paid.date, cents=paid.cents, payer=payer, payee=payee, note=note
    )
