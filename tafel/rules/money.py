"""Computes who owes what for a series or an evening. All amounts are cents."""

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
    """What a table plays for: cents a point, Verlustspielgeld, or the gap to the winner."""

    MOST: ClassVar = 100  # cents a point, or euros a lost game

    per_point: Decimal = Decimal(0)
    per_loss: int = 0
    per_later_loss: int = 0  # from the fourth lost game
    per_gap: Decimal = Decimal(0)  # for each point behind the winner, into the kitty

    @property
    def is_sound(self) -> bool:
        losses = (self.per_loss, self.per_later_loss)
        return all(0 <= cents <= 100 * self.MOST for cents in losses) and all(
            tariff.is_finite() and 0 <= tariff <= self.MOST and tariff == round(tariff, 4)
            for tariff in (self.per_point, self.per_gap)
        )

    def __bool__(self) -> bool:
        return bool(self.per_point or self.per_loss or self.per_later_loss or self.per_gap)


class Transfer(NamedTuple):
    payer: int
    payee: int
    cents: int


class Settlement(NamedTuple):
    """Amounts by seat. Both fields are filled if an evening's series had different stakes."""

    among_players: Counter[int]  # what each gets, or with a minus pays
    into_kitty: Counter[int]

    @property
    def balances(self) -> Counter[int]:
        result = self.among_players.copy()
        result.subtract(self.into_kitty)
        return result


def settle(series: Iterable[tuple[Sequence[Line], Stakes]]) -> Settlement:
    """Settles each series separately, and adds up the amounts."""
    result = Settlement(Counter(), Counter())
    for lines, stakes in series:
        if stakes.per_point:
            result.among_players.update(_by_company(lines, stakes.per_point))
            continue
        points = add_up(line.points for line in lines)
        totals = {seat: points[seat] for line in lines for seat in line.deal.lineup}
        losses = (line for line in lines if line.result is Result.LOST)
        lost = Counter(seat for line in losses for seat in line.declarers)
        result.into_kitty.update(_into_kitty(totals, lost, stakes))
    return result


def settle_totals(totals: Mapping[int, int], lost: Mapping[int, int], stakes: Stakes) -> Settlement:
    """Settles a series from paper, of which only the totals and lost games are known."""
    if stakes.per_point:
        return Settlement(Counter(_by_points(totals, stakes.per_point)), Counter())
    return Settlement(Counter(), _into_kitty(totals, lost, stakes))


def _by_company(lines: Sequence[Line], tariff: Decimal) -> Counter[int]:
    """Settles by points, but each person only for the games during which they were at the table."""
    by_company = defaultdict(list)
    for line in lines:
        by_company[frozenset(line.deal.lineup)].append(line.points)
    result: Counter[int] = Counter()
    for company, points in by_company.items():
        totals = add_up(points)
        result.update(_by_points({seat: totals[seat] for seat in company}, tariff))
    return result


def _by_points(totals: Mapping[int, int], tariff: Decimal) -> dict[int, int]:
    """Settles everyone with everyone. Rounding each total first makes the amounts sum to zero."""
    own = {seat: _cents(total, tariff) for seat, total in totals.items()}
    return {seat: len(own) * cents - sum(own.values()) for seat, cents in own.items()}


def _into_kitty(totals: Mapping[int, int], lost: Mapping[int, int], stakes: Stakes) -> Counter[int]:
    result: Counter[int] = Counter()
    for seat, total in totals.items():
        cheap, dear = min(lost.get(seat, 0), CHEAP_LOSSES), max(lost.get(seat, 0) - CHEAP_LOSSES, 0)
        gap = _cents(max(totals.values()) - total, stakes.per_gap)
        if due := cheap * stakes.per_loss + dear * stakes.per_later_loss + gap:
            result[seat] = due
    return result


def _cents(points: int, tariff: Decimal) -> int:
    return int((points * tariff).quantize(1, ROUND_HALF_UP))


def payments(balance: Mapping[int, int]) -> list[Transfer]:
    """Returns transfers that settle the balances: the largest debtor pays the largest creditor."""
    open_ = dict(sorted(balance.items()))  # which settles a tie
    result = []
    while any(cents > 0 for cents in open_.values()):
        payer, payee = min(open_, key=open_.__getitem__), max(open_, key=open_.__getitem__)
        cents = min(-open_[payer], open_[payee])
        open_[payer] += cents
        open_[payee] -= cents
        result.append(Transfer(payer, payee, cents))
    return result
