"""Settling up. All amounts are cents."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from typing import ClassVar, NamedTuple

from tafel.rules.counting import Result
from tafel.rules.lines import Line
from tafel.rules.standings import add_up

CHEAP_LOSSES = 3


@dataclass(frozen=True)
class Stakes:
    """A tariff per point, or Verlustspielgeld, or by default nothing."""

    MOST: ClassVar = 100  # cents a point, or euros a lost game

    per_point: Decimal = Decimal(0)
    per_loss: int = 0
    per_later_loss: int = 0  # from the fourth lost game

    @property
    def is_sound(self) -> bool:
        losses = (self.per_loss, self.per_later_loss)
        return (
            self.per_point.is_finite()
            and 0 <= self.per_point <= self.MOST
            and self.per_point == round(self.per_point, 4)
            and all(0 <= cents <= 100 * self.MOST for cents in losses)
        )

    def __bool__(self) -> bool:
        return bool(self.per_point or self.per_loss or self.per_later_loss)


class Payment(NamedTuple):
    payer: int
    payee: int
    cents: int


class Settlement(NamedTuple):
    """By seat. An evening has both kinds if its series were played for different stakes."""

    among_players: Counter[int]  # what each gets, or with a minus pays
    into_kitty: Counter[int]

    @property
    def balances(self) -> Counter[int]:
        result = self.among_players.copy()
        result.subtract(self.into_kitty)
        return result


def settle(series: Iterable[tuple[Sequence[Line], Stakes]]) -> Settlement:
    """Each series by itself, so that an evening's amount is the sum of its series."""
    result = Settlement(Counter(), Counter())
    for lines, stakes in series:
        if stakes.per_point:
            result.among_players.update(balances(lines, stakes))
        else:
            result.into_kitty.subtract(balances(lines, stakes))
    return result


def balances(lines: Sequence[Line], stakes: Stakes) -> Counter[int]:
    """What each seat gets in one series, or with a minus pays."""
    return _by_points(lines, stakes.per_point) if stakes.per_point else _by_losses(lines, stakes)


def _by_points(lines: Sequence[Line], tariff: Decimal) -> Counter[int]:
    """Everyone settles with everyone, for the games during which they shared the table."""
    by_company = defaultdict(list)
    for line in lines:
        by_company[frozenset(line.deal.lineup)].append(line.points)
    result: Counter[int] = Counter()
    for company, points in by_company.items():
        totals = add_up(points)
        # Rounding each total first makes the result sum to zero.
        own = {seat: int((totals[seat] * tariff).quantize(1, ROUND_HALF_UP)) for seat in company}
        for seat, cents in own.items():
            result[seat] += len(company) * cents - sum(own.values())
    return result


def _by_losses(lines: Sequence[Line], stakes: Stakes) -> Counter[int]:
    lost = Counter(seat for line in lines if line.result is Result.LOST for seat in line.declarers)
    result: Counter[int] = Counter()
    for seat, count in lost.items():
        cheap = min(count, CHEAP_LOSSES)
        result[seat] -= cheap * stakes.per_loss + (count - cheap) * stakes.per_later_loss
    return result


def payments(balance: Mapping[int, int]) -> list[Payment]:
    """Few payments that settle it: the largest debt always goes to the largest claim."""
    open_ = dict(balance)
    result = []
    while any(cents > 0 for cents in open_.values()):
        payer, payee = min(open_, key=open_.__getitem__), max(open_, key=open_.__getitem__)
        cents = min(-open_[payer], open_[payee])
        open_[payer] += cents
        open_[payee] -= cents
        result.append(Payment(payer, payee, cents))
    return result
