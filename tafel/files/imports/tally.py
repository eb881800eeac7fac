"""The games of a reading so far, and which of their sums a row might state."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from tafel.files.imports.list_rows import ListRow
from tafel.files.imports.oddness import Points
from tafel.rules.counting import COUNTINGS, spread
from tafel.rules.house import Scoring
from tafel.rules.seating import Deal

Span = tuple[int, int]  # of games, as in a slice


class Match(NamedTuple):
    games: int
    has_bonuses: bool  # the sum includes the Seeger-Fabian bonuses


def with_bonuses(points: Points, lineup: tuple[int, ...]) -> Points:
    """Adds the Seeger-Fabian bonuses to one game's points."""
    way = COUNTINGS[Scoring.TOURNAMENT]
    if len(points) != 1:
        return points
    ((declarer, number),) = points.items()
    deal = Deal(lineup, lineup[0])
    shares = way.won(number) if number > 0 else way.lost(-number, 1, deal)
    return spread(shares, (declarer,), deal)


class RunningTotals:
    def __init__(self) -> None:
        # The totals after each game, so that any stretch is one subtraction away.
        self.plain: list[Counter[int]] = [Counter()]
        self.official: list[Counter[int]] = [Counter()]
        self.carried: Points = {}  # from before the sheet; its sums may or may not include it

    def __len__(self) -> int:
        return len(self.plain) - 1

    def add(self, row: ListRow, points: Points) -> None:
        is_official = len(row.lineup) >= 3 and not row.is_ramsch
        official = with_bonuses(points, row.lineup) if is_official else points
        for totals, numbers in ((self.plain, points), (self.official, official)):
            totals.append(totals[-1].copy())
            totals[-1].update(numbers)

    def total(self, span: Span) -> Counter[int]:
        return _between(self.plain, span)

    def match(self, row: ListRow, spans: Iterable[Span]) -> Match | None:
        """Finds the longest span of games whose totals the row states. A row that is not labelled
        as a sum has to state every total that is not 0."""
        for start, end in sorted(spans, key=lambda span: span[0] - span[1]):
            if start == end or not row.numbers:
                continue
            plain = self.total((start, end))
            carried_on = plain.copy()
            carried_on.update(self.carried)
            if _states(row, plain) or (self.carried and _states(row, carried_on)):
                return Match(end - start, has_bonuses=False)
            if _states(row, _between(self.official, (start, end))):
                return Match(end - start, has_bonuses=True)
        return None

    def has_no_game(self, row: ListRow) -> bool:
        """Whether none of the players in this row has scored so far."""
        return self.plain[-1].keys().isdisjoint(row.numbers)

    def is_grand_total(self, row: ListRow) -> bool:
        """Whether a row, in a sheet with a name a row, has a new name and the sum of all points."""
        totals = self.plain[-1]
        is_new = not row.lineup and len(self) > 2 and self.has_no_game(row)
        return is_new and list(row.written.values()) == [totals.total()] and len(totals) > 2

    def by_name(self, rows: list[ListRow], series_start: int) -> list[ListRow]:
        """The first rows, if they state each player's total, in a sheet with a name a row."""
        for start in (0, series_start):
            totals = self.total((start, len(self)))
            agreeing = _agreeing(rows, totals)
            is_stated = agreeing > 1 and agreeing > _agreeing_later(rows, totals)
            if is_stated and len(totals) <= len(self) - start:
                return rows[: len(totals)]
        return []


def _agreeing_later(rows: Sequence[ListRow], totals: Counter[int]) -> int:
    """The best `_agreeing` count if the first few rows are taken as games instead of totals."""
    later, most = totals.copy(), 0
    for skipped, game in enumerate(rows[: len(totals) - 1], 1):
        later.update(game.numbers)
        most = max(most, _agreeing(rows[skipped:], later))
    return most


def _agreeing(rows: Sequence[ListRow], totals: Mapping[int, int]) -> int:
    """How many totals the first rows state rightly; 0 if they miss a player or two are wrong."""
    stated = {seat: n for row in rows[: len(totals)] for seat, n in row.numbers.items()}
    agreeing = sum(stated.get(seat) == total for seat, total in totals.items())
    return agreeing if stated.keys() == totals.keys() and agreeing >= len(totals) - 1 else 0


def _between(totals: list[Counter[int]], span: Span) -> Counter[int]:
    result = totals[span[1]].copy()
    result.subtract(totals[span[0]])
    return result


def _states(row: ListRow, totals: Counter[int]) -> bool:
    seats = row.numbers if row.says_sum else row.lineup or {*totals, *row.numbers}
    return all(row.numbers.get(seat, 0) == totals[seat] for seat in seats)
