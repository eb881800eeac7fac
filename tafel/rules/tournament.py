"""What a tournament agrees on, and how a list that was kept on paper counts."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from tafel.rules.counting import Tournament as SeegerFabian
from tafel.rules.house import Rules, Scoring
from tafel.rules.lines import MAX_POINTS, REASONS
from tafel.rules.money import Stakes
from tafel.rules.refusal import Refusal, gettext_noop
from tafel.rules.values import BIDS

RULES = Rules(scoring=Scoring.TOURNAMENT)

NO_COUNT = gettext_noop("%(number)s cannot be a number of games.")
TOO_MANY_GAMES = gettext_noop(
    "%(n)s games were won or lost (%(text)s), but the series has only %(games)s."
)


class Seating(StrEnum):
    """Of the series after the first, which always goes by lot."""

    STANDING = "standing"
    LOT = "lot"


class Presence(StrEnum):
    PLAYING = "playing"
    LEFT = "left"  # and keeps their points
    OUT = "out"  # of the ranking, too


@dataclass(frozen=True)
class Terms:
    """The defaults never change: stored tournaments leave them out. Amounts are cents."""

    series: int = 2
    rounds: int = 12
    seating: Seating = Seating.STANDING
    minutes: int = 0  # for a series; 0 goes by the rounds
    fee: int = 0
    prizes: tuple[int, ...] = (3, 2, 1)  # shares of the fees; with none, one prize for each table
    per_loss: int = 0
    per_later_loss: int = 0
    ties_by_lot: bool = False

    @property
    def stakes(self) -> Stakes:
        return Stakes(per_loss=self.per_loss, per_later_loss=self.per_later_loss)

    @property
    def has_money(self) -> bool:
        return bool(self.fee or self.stakes)

    @property
    def clock_minutes(self) -> int:
        """Three minutes for each game at a table of four."""
        return self.minutes or 12 * self.rounds


class Tally(NamedTuple):
    """One person's result at one table. What is None is not known."""

    total: int = 0
    won: int | None = 0
    lost: int | None = 0

    def plus(self, other: "Tally") -> "Tally":
        won, lost = _known_sum(self.won, other.won), _known_sum(self.lost, other.lost)
        return Tally(self.total + other.total, won, lost)


def _known_sum(one: int | None, other: int | None) -> int | None:
    return None if one is None or other is None else one + other


@dataclass(frozen=True)
class PaperSeat:
    points: int
    won: int | None = None
    lost: int | None = None


@dataclass(frozen=True)
class PaperList:
    """The foot of an official list, in the order of the seats."""

    seats: tuple[PaperSeat, ...]
    is_final: bool = False  # the points hold the bonuses already
    continues: bool = False  # it has only the games after those on the table's Tafel

    @property
    def tallies(self) -> list[Tally]:
        if self.is_final:
            return [Tally(seat.points, seat.won, seat.lost) for seat in self.seats]
        lost_by_all = sum(seat.lost or 0 for seat in self.seats)
        share = SeegerFabian.share(len(self.seats))
        tallies = []
        for seat in self.seats:
            won, lost = seat.won or 0, seat.lost or 0
            bonuses = (won - lost) * SeegerFabian.bonus + (lost_by_all - lost) * share
            tallies.append(Tally(seat.points + bonuses, won, lost))
        return tallies

    def with_the_tafel(self, on_the_tafel: Sequence[Tally], lineup: Sequence[int]) -> list[Tally]:
        """What counts, by seat. A list that continues has only those of the line-up."""
        if not self.continues:
            return self.tallies
        more = dict(zip(lineup, self.tallies, strict=True))
        return [each.plus(more.get(seat, Tally())) for seat, each in enumerate(on_the_tafel, 1)]

    @property
    def played(self) -> int:
        return sum((seat.won or 0) + (seat.lost or 0) for seat in self.seats)

    @property
    def doubtful(self) -> list[int]:
        """The indexes of the seats whose game points their won and lost games cannot give."""
        return [] if self.is_final else [n for n, s in enumerate(self.seats) if not _can_be(s)]


def _can_be(seat: PaperSeat) -> bool:
    won, lost, least, most = seat.won or 0, seat.lost or 0, min(BIDS), max(BIDS)
    return won * least - 2 * lost * most <= seat.points <= won * most - 2 * lost * least


def check_paper(paper: PaperList, names: Sequence[str], games: int) -> None:
    for seat in paper.seats:
        if abs(seat.points) > MAX_POINTS:
            raise Refusal(REASONS["too_large"], number=seat.points)
        for count in (seat.won or 0, seat.lost or 0):
            if count < 0:
                raise Refusal(NO_COUNT, number=count)
    if paper.played > games:
        each = (
            f"{name} {seat.won or 0} + {seat.lost or 0}"
            for name, seat in zip(names, paper.seats, strict=True)
        )
        raise Refusal(TOO_MANY_GAMES, n=paper.played, text=", ".join(each), games=games)


def cross_check_games(paper: PaperList, passed: int, games: int) -> None:
    if paper.played + passed != games:
        reason = gettext_noop(
            "The cross-check fails: %(n)s games won or lost and %(passed)s passed "
            "make %(sum)s, not %(games)s."
        )
        raise Refusal(reason, n=paper.played, passed=passed, sum=paper.played + passed, games=games)


def cross_check_points(paper: PaperList, plus: int, minus: int) -> None:
    points, difference = sum(seat.points for seat in paper.seats), plus - abs(minus)
    if points != difference:
        reason = gettext_noop(
            "The cross-check fails: plus less minus is %(difference)s, "
            "but the game points add up to %(points)s."
        )
        raise Refusal(reason, difference=difference, points=points)
