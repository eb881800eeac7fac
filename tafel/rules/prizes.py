"""A tournament's places, and how its entry fees are paid out. All amounts are cents."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import groupby
from typing import TypeVar

from tafel.rules.tournament import Tally

T = TypeVar("T")


def places(sums: Mapping[T, Tally], shared: bool = True, unsure: Iterable[T] = ()) -> dict[T, int]:
    """The best first. Ties go by more won games, then fewer lost; then they share the place, or
    keep the order in which they are given. The games settle no tie with someone `unsure`, of whom
    not all are known."""
    unsettled = {sums[who].total for who in unsure}
    merits = {
        who: (total, 0, 0) if total in unsettled else (total, won or 0, -(lost or 0))
        for who, (total, won, lost) in sums.items()
    }
    ranks: dict[T, int] = {}
    for _, tied in groupby(sorted(merits, key=merits.__getitem__, reverse=True), merits.get):
        first = len(ranks) + 1
        ranks |= {who: first if shared else rank for rank, who in enumerate(tied, first)}
    return ranks


def one_for_each_table(tables: int) -> list[int]:
    """Shares that fall evenly: 3 : 2 : 1 for three tables."""
    return list(range(tables, 0, -1))


def prizes(pot: int, shares: Sequence[int], ranks: Mapping[T, int]) -> dict[T, int]:
    """They add up to the pot. Who share a place share the prizes of the places that they fill, and
    odd cents go to those who were rounded down most."""
    shares = shares[: len(ranks)]
    exact: dict[T, Fraction] = {}
    for rank, group in groupby(ranks, ranks.__getitem__):
        tied = list(group)
        if filled := sum(shares[rank - 1 : rank - 1 + len(tied)]):
            exact |= dict.fromkeys(tied, Fraction(pot * filled, sum(shares) * len(tied)))
    paid = {who: int(amount) for who, amount in exact.items()}
    for who in sorted(exact, key=lambda who: paid[who] - exact[who])[: pot - sum(paid.values())]:
        paid[who] += 1
    return paid
