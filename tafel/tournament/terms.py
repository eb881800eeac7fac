"""A tournament's terms: its series, seating and money."""

from dataclasses import dataclass
from enum import StrEnum

from tafel.rules.house import Rules, Scoring
from tafel.rules.money import Stakes

RULES = Rules(scoring=Scoring.TOURNAMENT)


class Seating(StrEnum):
    """How the series after the first are seated. The first is always drawn by lot."""

    STANDING = "standing"
    LOT = "lot"


class Presence(StrEnum):
    PLAYING = "playing"
    LEFT = "left"  # has left, and keeps their points
    OUT = "out"  # has left, and is taken out of the ranking


@dataclass(frozen=True)
class Terms:
    """Amounts are cents. Never change a default: stored tournaments omit defaults."""

    series: int = 2
    rounds: int = 12
    seating: Seating = Seating.STANDING
    minutes: int = 0  # allowed for a series; 0 derives them from the rounds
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
        """The time allowed for a series; by default three minutes a game at a table of four."""
        return self.minutes or 12 * self.rounds
