"""A regular group's table: each person's results in many series, ranked."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from fractions import Fraction
from heapq import nlargest
from itertools import groupby
from typing import NamedTuple

from tafel.rules.seating import MAX_AT_TABLE, usual_length

WHOLE_SERIES = 720  # in shares, so that a game is a whole number of them at any table


def share_of(games: int | None, table_size: int) -> int:
    """A total with no number of games is one series."""
    if games is None:
        return WHOLE_SERIES
    return games * WHOLE_SERIES // usual_length(min(max(table_size, 2), MAX_AT_TABLE))


class Ranking(StrEnum):
    SUM = "sum"
    BEST = "best"
    AVERAGE = "average"


@dataclass(frozen=True)
class TableRules:
    ranking: Ranking = Ranking.SUM
    best: int = 10  # how many results count, where only the best do
    minimum: int = 0  # series, for a place
    first_month: int = 1  # of a season

    def season_of(self, day: date) -> int:
        """A season is named by the year in which it begins."""
        return day.year if day.month >= self.first_month else day.year - 1

    def first_day(self, season: int) -> date:
        return date(season, self.first_month, 1)


class SeriesResult(NamedTuple):
    day: date
    person: int
    total: int
    won: int | None  # None where only the total is known
    lost: int | None
    share: int


@dataclass
class Account:
    """One person's results so far."""

    person: int
    totals: list[int] = field(default_factory=list)
    share: int = 0
    won: int | None = None
    lost: int | None = None

    def add(self, result: SeriesResult) -> None:
        self.totals.append(result.total)
        self.share += result.share
        if result.won is not None:
            self.won = (self.won or 0) + result.won
        if result.lost is not None:
            self.lost = (self.lost or 0) + result.lost

    def score(self, rules: TableRules) -> Fraction:
        if rules.ranking is Ranking.AVERAGE:
            return Fraction(sum(self.totals) * WHOLE_SERIES, self.share)
        counting = (
            nlargest(rules.best, self.totals) if rules.ranking is Ranking.BEST else self.totals
        )
        return Fraction(sum(counting))


class Place(NamedTuple):
    account: Account
    score: Fraction
    rank: int | None  # None below the minimum


def table(results: Iterable[SeriesResult], rules: TableRules) -> list[Place]:
    """Ties go by more won games, then by fewer lost. Those with no place come last."""
    accounts: dict[int, Account] = {}
    _book(accounts, results)
    merits = {
        person: (each.score(rules), each.won or 0, -(each.lost or 0))
        for person, each in accounts.items()
    }
    places: list[Place] = []
    unplaced = []
    for person in sorted(accounts, key=merits.__getitem__, reverse=True):
        account, merit = accounts[person], merits[person]
        if account.share < rules.minimum * WHOLE_SERIES:
            unplaced.append(Place(account, merit[0], None))
        elif places and merits[places[-1].account.person] == merit:
            places.append(Place(account, merit[0], places[-1].rank))
        else:
            places.append(Place(account, merit[0], len(places) + 1))
    return places + unplaced


def moves(
    results: Sequence[SeriesResult], now: Iterable[Place], rules: TableRules
) -> dict[int, int]:
    """How many places each has climbed on the last evening. `results` are in the order of time."""
    before = table((each for each in results if each.day < results[-1].day), rules)
    ranks = {each.account.person: each.rank for each in before}
    return {
        place.account.person: earlier - place.rank
        for place in now
        if place.rank and (earlier := ranks.get(place.account.person))
    }


def evening_by_evening(
    results: Iterable[SeriesResult],
) -> Iterator[tuple[date, dict[int, Account]]]:
    """The accounts after each day. They are the same objects each time."""
    accounts: dict[int, Account] = {}
    for day, own in groupby(results, lambda result: result.day):
        _book(accounts, own)
        yield day, accounts


def _book(accounts: dict[int, Account], results: Iterable[SeriesResult]) -> None:
    for result in results:
        if result.person not in accounts:
            accounts[result.person] = Account(result.person)
        accounts[result.person].add(result)
