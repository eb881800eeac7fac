"""How a tournament's entry fees are paid out. All amounts are cents."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import groupby
from typing import TypeVar

T = TypeVar("T")


def one_for_each_table(tables: int) -> list[int]:
    """Returns as many prize shares as there are tables: 3 : 2 : 1 for three."""
    return list(range(tables, 0, -1))


def prizes(pot: int, shares: Sequence[int], ranks: Mapping[T, int]) -> dict[T, int]:
    """Splits the whole pot by the shares.

    People who share a place split the prizes of the places that they fill, and leftover cents go to
    those who were rounded down most.
    """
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
