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
from tafel.forms.details import YEARS, DetailsForm
from tafel.forms.fields import CANNOT_BE
from tafel.forms.setup import check_length
from tafel.models.stored_line import KEPT_CORRECTIONS
from tafel.plain import to_plain
from tafel.rules.bock import CALLED_OFF, FACTORS, MOST_STACKED
from tafel.rules.counting import Result
from tafel.rules.house import Rules, check_rules
from tafel.rules.lines import Entry, Line
from tafel.rules.money import Stakes
from tafel.rules.ramsch import Ramsch
from tafel.rules.refusal import Refusal
from tafel.rules.seating import Deal, check_seating, usual_length
from tafel.rules.values import DeclaredGame
from tafel.sheets.reading import IN_GAME, Reading, details_dropped, place, rescored, seated
from tafel.sheets.sheet import SeriesTerms, Sheet, SheetLine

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
    play: DeclaredGame | None = None
    ramsch: Ramsch | None = None
    bock: int = 1
    ramsch_round: bool = False
    starts_bock: bool = False
    lineup: tuple[int, ...] | None = None  # where not everybody, in the order of the seats
    rules: Rules | None = None  # where not those of the Partie


@dataclass(kw_only=True)
class _Game(_Line):
    no: int
    series: Annotated[int, msgspec.Meta(ge=1)] = 1
    uid: UUID = field(default_factory=uuid4)
    earlier: Annotated[tuple[_Line, ...], msgspec.Meta(max_length=KEPT_CORRECTIONS)] = ()
    inserted: bool = False
    bock_called: Rounds = 0


@dataclass
class _Player:
    seat: int
    name: str


@dataclass(kw_only=True)
class _Series:
    number: int
    length: int
    rules: Rules = field(default_factory=Rules)
    stakes: Stakes = field(default_factory=Stakes)
    ended: bool = False


@dataclass(kw_only=True)
class _File:
    players: list[_Player]
    games: list[_Game]
    deleted: list[_Game] = field(default_factory=list)  # `no` is that of the game after them
    series: list[_Series] | None = None  # without them, `length` cuts the games
    closed: bool = False
    title: str = ""
    note: str = ""
    started: Annotated[datetime, msgspec.Meta(tz=True)] = field(default_factory=timezone.now)
    length: int = 0  # of the series that the next game belongs to
    next_length: int | None = None  # of the one that begins next
    length_chosen: bool | None = None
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
    first_series = sheet.series_no or 1
    for record in sheet.records:
        no = sheet.first_no + len(games)
        game = _Game(
            **vars(_line_out(record.line, sheet)),
            no=no,
            series=first_series + record.series - 1,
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
        "title": sheet.title,
        "note": sheet.note,
        "started": to_plain(sheet.started),
        "length": (sheet.running or sheet).length,
        "next_length": sheet.length,
        "length_chosen": sheet.length_chosen,
        "rules": _rules_out(sheet.rules),
        "stakes": to_plain(sheet.stakes),
        "lineup": sheet.lineup,
        "next_dealer": sheet.next_dealer,
        "bock_called": sheet.bock_called,
        "players": _players_out(sheet),
        "series": [_series_out(*each) for each in enumerate(sheet.series, first_series)],
        "games": games,
        "deleted": deleted,
    }
    return json.dumps(content, ensure_ascii=False, separators=(",", ":")).encode() + b"\n"


def _rules_out(rules: Rules) -> Any:
    return {"scoring": rules.scoring} | to_plain(rules)


def _players_out(sheet: Sheet) -> list[dict[str, Any]]:
    """Also those who never sat through a game: they may be at the table, or on a struck line."""
    unplaced = {"total": 0, "won": 0, "lost": 0, "rank": None}
    results = {
        each.seat: {name: getattr(each, name) for name in unplaced}
        for each in sheet.standings
        if sheet.lines
    }
    return [
        {"seat": seat, "name": name} | results.get(seat, unplaced)
        for seat, name in sheet.names.items()
    ]


def _series_out(number: int, terms: SeriesTerms) -> dict[str, Any]:
    return {
        "number": number,
        "length": terms.length,
        "ended": terms.ended,
        "rules": _rules_out(terms.rules),
        "stakes": to_plain(terms.stakes),
    }


def _line_out(line: Line, sheet: Sheet) -> _Line:
    deal = line.deal
    return _Line(
        dealer=deal.dealer,
        out=deal.out,
        points=tuple(line.points.get(seat, 0) for seat in range(1, max(sheet.names) + 1)),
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
    _check(file)
    players = sorted(file.players, key=lambda each: each.seat)
    checked = seated(player.name for player in players).values()
    names = {player.seat: name for player, name in zip(players, checked, strict=True)}
    lineup = file.lineup or tuple(names)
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
        history = (game.uid, tuple(earlier), game.inserted, struck)
        records.append(SheetLine(line, *history, game.bock_called, game.series))

    length = file.length if file.next_length is None else file.next_length
    is_unusual = length != usual_length(len(lineup))
    sheet = Sheet(
        names=names,
        rules=file.rules,
        length=length,
        length_chosen=is_unusual if file.length_chosen is None else file.length_chosen,
        lineup=lineup,
        next_dealer=file.next_dealer or None,
        bock_called=file.bock_called,
        stakes=file.stakes,
        closed=file.closed,
        started=file.started,
        **DetailsForm({"title": file.title, "note": file.note}).changes(file.started),
    )
    return Reading(_in_series(sheet, records, file), details_dropped(dropped))


def _in_series(sheet: Sheet, records: list[SheetLine], file: _File) -> Sheet:
    if not file.series:
        return sheet.cut_by_length(records, file.length)
    numbers = [each.number for each in file.series]
    first = numbers[0]  # the export of a later series becomes the first of its new Partie
    standing = [record.series for record in records if not record.struck]
    is_sound = (
        len(numbers) <= 2 * limits.GAMES
        and numbers == list(range(first, first + len(numbers)))
        and standing == sorted(standing)
        and set(standing) <= set(numbers)
        and all(record.series >= first for record in records)
    )
    _require({"series": is_sound})
    return sheet.with_numbered(
        (replace(record, series=record.series - first + 1) for record in records),
        (SeriesTerms(each.length, each.rules, each.stakes, each.ended) for each in file.series),
    )


def _decode(text: str) -> _File:
    try:
        if (found := msgspec.json.decode(text, type=_Head).format) != FORMAT:
            reason = gettext_noop("The file has format %(n)s, which needs a newer Skat-Tafel.")
            raise Refusal(reason, n=found)
        return msgspec.json.decode(text, type=_File)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Refusal(NOT_THE_FORMAT, cause=error) from error


def _check(file: _File) -> None:
    everything = [*file.games, *file.deleted]
    if len(file.games) > limits.GAMES or len(everything) > 2 * limits.GAMES:
        raise Refusal(limits.TOO_MANY_GAMES)
    agreed: list[_File | _Series] = [file, *(file.series or ())]
    for each in agreed:
        check_rules(each.rules)
        check_length(each.length)
    check_length(file.next_length or 0)
    seats = {player.seat for player in file.players}
    if len(file.players) > limits.SEATS:
        raise Refusal(limits.TOO_MANY_SEATS, most=limits.SEATS)
    sound = {
        "seat": len(seats) == len(file.players) and all(1 <= n <= limits.SEATS for n in seats),
        "uid": len({game.uid for game in everything}) == len(everything),
        "started": file.started.year in YEARS,
        "stakes": all(each.stakes.is_sound for each in agreed),
        "scoring": all(each.rules.scoring is file.rules.scoring for each in agreed),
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
        "points": len(line.points) == max(names),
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
