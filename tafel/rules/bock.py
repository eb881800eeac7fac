"""Bock rounds and the Ramsch rounds after them.

What is still to come is never stored. It is replayed from the lines, so that correcting the game
that started a round puts the future right and leaves the written lines alone.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from tafel.rules.counting import Result
from tafel.rules.house import Rules
from tafel.rules.lines import Line

MOST_STACKED = 4
MOST_WAITING = 24
CALLED_OFF = -1  # in place of a number of rounds to start: all that run or wait end here
FACTORS = tuple(2**stacked for stacked in range(MOST_STACKED + 1))


def is_schnapszahl(total: int) -> bool:
    return abs(total) > 100 and len(set(str(abs(total)))) == 1


def starts_bock(line: Line, totals: Mapping[int, int]) -> bool:
    """Whether this line starts a round, given the totals after it. It never starts two."""
    rules, play = line.deal.rules, line.play
    if not rules.with_bock:
        return False
    if rules.bock_on_schnapszahl and any(is_schnapszahl(totals[seat]) for seat in line.points):
        return True
    return play is not None and (
        (rules.bock_on_60 and play.augen == 60 and not play.is_null)
        or (rules.bock_on_kontra and play.doubling > 1 and not play.won)
        or (rules.bock_on_re and play.re)
        or (rules.bock_on_grand_hand and line.grand_hand and line.result is Result.WON)
        or 0 < rules.bock_from_value <= play.value
    )


class Ahead(NamedTuple):
    """How a game still to come will be played."""

    bock: int = 1
    ramsch_round: bool = False


@dataclass(eq=False)
class _Round:
    ramsch: bool
    left: int | None = None  # open until it starts: it is as long as the table is large then


@dataclass
class Schedule:
    """The rounds that are running or waiting. Tell it the evening in order, then look `ahead`."""

    _rounds: list[_Round] = field(default_factory=list)

    @property
    def running(self) -> bool:
        return bool(self._rounds)

    def start(self, rounds: int, rules: Rules) -> None:
        if rounds == CALLED_OFF:
            self._rounds.clear()
        for _ in range(rounds):
            if len(self._rounds) < MOST_WAITING:
                self._rounds.append(_Round(ramsch=False))
                if rules.ramsch_rounds:
                    self._rounds.append(_Round(ramsch=True))

    def record(self, line: Line) -> None:
        rules = line.deal.rules
        self._drop_switched_off(rules)
        if line.result is not Result.PASSED and not line.deals_again:
            self._use_one(rules, len(line.deal.lineup))
        self.start(line.starts_bock, rules)

    def ahead(self, rules: Rules, table_size: int) -> list[Ahead]:
        """Play the schedule to its end."""
        self._drop_switched_off(rules)
        games = []
        while self._rounds:
            games.append(self._use_one(rules, table_size))
        return games

    def _drop_switched_off(self, rules: Rules) -> None:
        self._rounds = [
            each
            for each in self._rounds
            if rules.with_bock and (rules.ramsch_rounds or not each.ramsch)
        ]

    def _use_one(self, rules: Rules, table_size: int) -> Ahead:
        stack = [each for each in self._rounds if rules.bock_stacks and not each.ramsch]
        running = stack[:MOST_STACKED] or self._rounds[:1]
        for each in running:
            each.left = (each.left or table_size) - 1
            if not each.left:
                self._rounds.remove(each)
        if running and running[0].ramsch:
            return Ahead(ramsch_round=True)
        return Ahead(bock=2 ** len(running))
