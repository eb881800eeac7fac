"""The list: a column a person, a row a game."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import takewhile
from typing import NamedTuple

from django.utils.translation import gettext

from tafel import words
from tafel.models.progress import Progress
from tafel.rules.counting import Result
from tafel.rules.lines import Line
from tafel.rules.seating import Deal
from tafel.rules.spitzen import SUITS


class Column(NamedTuple):
    seat: int
    name: str
    total: int
    role: str


class Cell(NamedTuple):
    number: str = ""
    minus: bool = False
    running: str = ""
    suit: str = ""
    note: str = ""
    was: str = ""  # before the last correction
    out: bool = False


class Row(NamedTuple):
    uid: str
    no: str  # blank for a struck line
    marks: str  # CSS classes
    tag: str  # under the number
    changed: bool
    cells: list[Cell] | None  # None where all passed
    was: str


def roles(deal: Deal) -> dict[int, str]:
    said = dict.fromkeys(deal.lineup, "") | dict.fromkeys(deal.out, gettext("sits out"))
    return said | {deal.playing[0]: gettext("Forehand"), deal.dealer: gettext("deals")}


def columns(names: Mapping[int, str], now: Progress) -> list[Column]:
    role = roles(now.deal)
    return [
        Column(seat, name, now.totals[seat], role.get(seat, gettext("has left")))
        for seat, name in names.items()
    ]


def rows(seats: Iterable[int], now: Progress, since: int = 0) -> list[Row]:
    """Those added since that version. It counts backwards from where the Partie stands."""
    result = []
    no, totals = now.no, Counter(now.totals)
    for game in takewhile(lambda game: game.version > since, reversed(now.rows)):
        line = game.line
        before = next(reversed(game.earlier_lines), None)
        no -= not game.struck
        marks = {
            "struck": game.struck,
            "ends-round": not game.struck and now.rounds[no - 1] != now.rounds[no],
            "bock": line.deal.bock > 1,
        }
        cells = [_cell(seat, line, before, None if game.struck else totals[seat]) for seat in seats]
        result.append(
            Row(
                uid=str(game.uuid),
                no="" if game.struck else str(no),
                marks=" ".join(mark for mark, on in marks.items() if on),
                tag=words.bock_tag(line.deal.bock),
                changed=bool(before or game.inserted),
                cells=None if line.result is Result.PASSED else cells,
                was=" ".join(map(words.signed, before.points.values())) if before else "",
            )
        )
        if not game.struck:
            totals.subtract(line.points)
    return result[::-1]


def _cell(seat: int, line: Line, before: Line | None, total: int | None) -> Cell:
    number = line.points.get(seat, 0)
    old = before.points.get(seat, 0) if before else 0
    described = seat in (line.declarers or line.points)
    return Cell(
        number=words.signed(number) if number else "",
        minus=number < 0,
        running=words.figure(number if total is None else total) if number else "",
        suit=line.play.game if described and line.play and line.play.game in SUITS else "",
        note=words.short(line) if described else "",
        was=words.signed(old) if old not in (0, number) else "",
        out=seat in line.deal.out,
    )
