"""JSON: everything about a Partie but its write key. These dataclasses are the format."""

import json
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Annotated, Any
from uuid import UUID, uuid4

import msgspec
from django.utils import timezone
from django.utils.translation import gettext_noop

from tafel import limits
from tafel.forms.fields import CANNOT_BE
from tafel.forms.setup import check_length
from tafel.models.game import KEPT_CORRECTIONS
from tafel.plain import to_plain
from tafel.rules.bock import CALLED_OFF, FACTORS, MOST_STACKED
from tafel.rules.counting import Result
from tafel.rules.house import Rules, check_rules
from tafel.rules.lines import Entry, Line
from tafel.rules.money import Stakes
from tafel.rules.ramsch import Ramsch
from tafel.rules.refusal import Refusal
from tafel.rules.seating import Deal, check_seating
from tafel.rules.values import Play
from tafel.sheets.reading import IN_GAME, Reading, details_dropped, place, rescored, seated
from tafel.sheets.sheet import Record, Sheet

FORMAT = 1
NOT_THE_FORMAT = gettext_noop("This is not a JSON export of the Tafel: %(cause)s")

Rounds = Annotated[int, msgspec.Meta(ge=CALLED_OFF, le=MOST_STACKED)]


@dataclass(kw_only=True)
class _Line:
    dealer: int
    out: tuple[int, ...]
    points: tuple[int, ...]
    result: Result | None = None
    declarers: tuple[int, ...] = ()
    play: Play | None = None
    ramsch: Ramsch | None = None
    bock: int = 1
    ramsch_round: bool = False
    starts_bock: bool = False
    lineup: tuple[int, ...] | None = None  # where not everybody, in the order of the seats
    rules: Rules | None = None  # where not those of the Partie


@dataclass(kw_only=True)
class _Game(_Line):
    no: int
    uid: UUID = field(default_factory=uuid4)
    earlier: Annotated[tuple[_Line, ...], msgspec.Meta(max_length=KEPT_CORRECTIONS)] = ()
    inserted: bool = False
    bock_called: Rounds = 0


@dataclass
class _Player:
    seat: int
    name: str


@dataclass(kw_only=True)
class _File:
    players: list[_Player]
    games: list[_Game]
    deleted: list[_Game] = field(default_factory=list)  # `no` is that of the game after them
    closed: bool = False
    started: Annotated[datetime, msgspec.Meta(tz=True)] = field(default_factory=timezone.now)
    length: int = 0
    rules: Rules = field(default_factory=Rules)
    stakes: Stakes = field(default_factory=Stakes)
    lineup: tuple[int, ...] | None = None
    next_dealer: int | None = None
    bock_called: Rounds = 0


@dataclass
class _Head:
    format: int


def write(sheet: Sheet) -> bytes:
    games: list[Any] = []
    deleted: list[Any] = []
    for record in sheet.records:
        no = sheet.first_no + len(games)
        game = _Game(
            **vars(_line_out(record.line, sheet)),
            no=no,
            uid=record.uid,
            earlier=tuple(_line_out(line, sheet) for line in record.earlier),
            inserted=record.inserted,
            bock_called=record.bock_called,
        )
        (deleted if record.struck else games).append({"no": no} | to_plain(game))
    content = {
        "format": FORMAT,
        "closed": sheet.closed,
        "watch_url": sheet.watch_url,
        "started": to_plain(sheet.started),
        "length": sheet.length,
        "rules": {"scoring": sheet.rules.scoring} | to_plain(sheet.rules),
        "stakes": to_plain(sheet.stakes),
        "lineup": sheet.lineup,
        "next_dealer": sheet.next_dealer,
        "bock_called": sheet.bock_called,
        "players": [
            {"seat": each.seat, "name": sheet.names[each.seat]}
            | {name: getattr(each, name) for name in ("total", "won", "lost", "rank")}
            for each in sheet.standings
        ],
        "games": games,
        "deleted": deleted,
    }
    return json.dumps(content, ensure_ascii=False, separators=(",", ":")).encode() + b"\n"


def _line_out(line: Line, sheet: Sheet) -> _Line:
    deal = line.deal
    return _Line(
        dealer=deal.dealer,
        out=deal.out,
        points=tuple(line.points.get(seat, 0) for seat in sheet.names),
        result=line.result,
        declarers=line.declarers,
        play=line.play,
        ramsch=line.ramsch,
        bock=deal.bock,
        ramsch_round=deal.ramsch_round,
        starts_bock=line.starts_bock,
        lineup=None if deal.lineup == tuple(sheet.names) else deal.lineup,
        rules=None if deal.rules == sheet.rules else deal.rules,
    )


def read(text: str) -> Reading:
    file = _decode(text)
    names = seated(player.name for player in sorted(file.players, key=lambda each: each.seat))
    lineup = file.lineup or tuple(names)
    _check(file, names)
    check_seating(Deal(lineup, file.next_dealer or next(iter(lineup), 0), rules=file.rules), names)

    games = [(game, False) for game in file.games]
    if file.deleted:
        games = sorted([(game, True) for game in file.deleted] + games, key=lambda x: x[0].no)
    records, dropped = [], []
    for game, struck in games:
        with place(IN_GAME, game.no, names):
            line, *earlier = (_line_in(each, file, names) for each in (game, *game.earlier))
        if (game.play or game.ramsch) and not (line.play or line.ramsch):
            dropped.append(game.no)
        records.append(Record(line, game.uid, (*earlier,), game.inserted, struck, game.bock_called))
    sheet = Sheet(
        names=names,
        rules=file.rules,
        length=file.length,
        lineup=lineup,
        records=tuple(records),
        next_dealer=file.next_dealer or None,
        bock_called=file.bock_called,
        stakes=file.stakes,
        closed=file.closed,
        started=file.started,
    )
    return Reading(sheet, details_dropped(dropped))


def _decode(text: str) -> _File:
    try:
        if (found := msgspec.json.decode(text, type=_Head).format) != FORMAT:
            reason = gettext_noop("The file has format %(n)s, which needs a newer Skat-Tafel.")
            raise Refusal(reason, n=found)
        return msgspec.json.decode(text, type=_File)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Refusal(NOT_THE_FORMAT, cause=error) from error


def _check(file: _File, names: dict[int, str]) -> None:
    everything = [*file.games, *file.deleted]
    if len(file.games) > limits.GAMES or len(everything) > 2 * limits.GAMES:
        raise Refusal(limits.TOO_MANY_GAMES)
    check_rules(file.rules)
    check_length(file.length)
    sound = {
        "seat": sorted(player.seat for player in file.players) == list(names),
        "uid": len({game.uid for game in everything}) == len(everything),
        "started": 1900 < file.started.year < 3000,
        "stakes": file.stakes.is_sound,
    }
    _require(sound)


def _require(sound: dict[str, bool]) -> None:
    for name, is_sound in sound.items():
        if not is_sound:
            raise Refusal(CANNOT_BE, field=name)


def _line_in(line: _Line, file: _File, names: dict[int, str]) -> Line:
    rules = line.rules or file.rules
    check_rules(rules)
    sound = {
        "points": len(line.points) == len(names),
        "bock": line.bock in FACTORS,
        "scoring": rules.scoring is file.rules.scoring,
    }
    _require(sound)
    lineup, out = line.lineup or tuple(names), tuple(sorted(set(line.out)))
    deal = Deal(lineup, line.dealer, out, rules, line.bock, line.ramsch_round)
    check_seating(deal, names)
    points = {seat: number for seat, number in enumerate(line.points, 1) if number}
    declarers = tuple(sorted(set(line.declarers)))
    entry = Entry(declarers, line.play, line.ramsch, points, line.result is Result.RAMSCH)
    return replace(rescored(entry, points, deal), starts_bock=line.starts_bock)
