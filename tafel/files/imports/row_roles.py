"""Tells games from sums, row by row, under one assumption about what the cells hold."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from tafel.files.imports.list_rows import ListRow
from tafel.files.imports.oddness import (
    IMPOSSIBLE,
    ODD,
    UNUSUAL,
    Points,
    differences,
    measure_for,
    oddness,
)
from tafel.files.imports.roles import Cells, RowRole
from tafel.files.imports.sorting import Assumption, Game, Sorting, Sum
from tafel.files.imports.tally import Match, RunningTotals
from tafel.rules import limits
from tafel.rules.counting import COUNTINGS
from tafel.rules.house import Scoring
from tafel.rules.lines import shape


def sort_rows(
    rows: Sequence[ListRow], assumed: Assumption, chosen: Mapping[int, RowRole]
) -> Sorting:
    """Assigns each row its role. Rows whose role depends on those below get a second pass."""
    sorter = _Sorter(rows, assumed, chosen)
    if placed := {row.n: sorter.place(row) for row in sorter.unplaced}:
        sorter = _Sorter(rows, assumed, placed | dict(chosen))
    return sorter.sorting


class _Sorter:
    def __init__(
        self, rows: Sequence[ListRow], assumed: Assumption, fixed: Mapping[int, RowRole]
    ) -> None:
        self.sorting = Sorting(assumed)
        self.assumed, self.games, self.sums = assumed, self.sorting.games, self.sorting.sums
        self.unplaced: dict[ListRow, int] = {}  # with the number of games above

        self._tally = RunningTotals()
        self._standing: Points = {}  # the running totals
        self._series_start = self._since_sum = 0
        self._series_ends: dict[int, int] = {}
        self._omits_totals = False  # games leave unchanged totals blank
        self._model: ListRow | None = None  # the last game with a number
        self._has_numbering = sum(row.numbered for row in rows) > len(rows) / 3
        self._is_one_series = len({row.series for row in rows if row.numbers}) == 1
        self._measure = assumed.counting.of_the_lines if assumed.counting else self._guess(rows)
        for _, series in groupby(rows, lambda row: row.series):
            self._sort_series(list(series), fixed)
        self.sums[:] = [each if each.match else self._with_games_below(each) for each in self.sums]

    def place(self, row: ListRow) -> RowRole:
        """Decides the role of a row that is neither shaped like a game nor the sum of those
        above."""
        position = self.unplaced[row]
        if self._with_games_below(Sum(row, position, None, {})).match:
            return RowRole.SUM
        following = self.games[position : position + 1]
        is_last = not any(game.row.series == row.series for game in following)
        if (is_last and self._next_sum(position) == position) or (row.is_full and row.is_small):
            return RowRole.IGNORED
        above = self.games[position - 1].row if position else None
        is_shaped = shape(row.written) in COUNTINGS[self._measure].shapes and not row.label
        if is_last and above and row.is_full and _stands_out(row, above) and not is_shaped:
            return RowRole.SUM
        return RowRole.IGNORED if row.label and (is_last or self._has_numbering) else RowRole.GAME

    def _guess(self, rows: Sequence[ListRow]) -> Scoring:
        """Guesses the scoring, before it is known which rows are games."""
        likely = [row for row in rows if row.numbered or not row.label]
        if self.assumed.cells is Cells.SINGLE:
            return measure_for([row.written for row in likely])
        restarts = self.assumed.cells is Cells.RESTARTING
        runs = groupby(likely, lambda row: row.series if restarts else 0)
        return measure_for(
            [game for _, run in runs for game in differences(row.written for row in run)]
        )

    def _sort_series(self, rows: list[ListRow], fixed: Mapping[int, RowRole]) -> None:
        self._series_start = self._since_sum = len(self.games)
        if self.assumed.cells is Cells.RESTARTING:
            self._standing = {}
        last_numbers = max((row.n for row in rows if not row.is_small), default=0)
        ahead = _unplayed(rows)
        for index, row in enumerate(rows):
            if row.n in self.sorting.roles:
                continue
            if self._take_totals_by_name(rows[index : index + 2 * limits.SEATS], fixed):
                continue
            points = self._points(row)
            role = RowRole.IGNORED if row.n in ahead else self._role(row, points, last_numbers)
            self._take(row, points, fixed.get(row.n, role))

    def _take_totals_by_name(self, rows: list[ListRow], fixed: Mapping[int, RowRole]) -> bool:
        """Takes the first rows as sums if they state each player's total; returns whether it
        did."""
        first = rows[0]
        if first.lineup or not first.numbers:
            return False
        if self.games and first.is_numbered_after(self.games[-1].row):
            return False
        rows = [row for row in rows if row.numbers]
        totals = self._tally.by_name(rows, self._series_start)
        if not totals or any(fixed.get(row.n, RowRole.SUM) is not RowRole.SUM for row in totals):
            return False
        goes_on = len(rows) > len(totals)
        if goes_on and all(map(self._is_like_a_game, totals)) and not first.says_sum:
            self.sorting.doubtful.append(totals[-1])  # one doubt for all of these rows
        for row in totals:
            self._take_sum(row, self._match(replace(row, said=["sum"])))
        return True

    def _is_like_a_game(self, row: ListRow) -> bool:
        return self._oddness(row, row.written) <= UNUSUAL

    def _points(self, row: ListRow) -> Points:
        if self.assumed.cells is Cells.SINGLE:
            return row.written
        changes = {seat: n - self._standing.get(seat, 0) for seat, n in row.numbers.items()}
        changes = {seat: change for seat, change in changes.items() if change}
        if any(seat not in changes for seat in row.written):  # all totals are written each time
            return changes
        # Otherwise a 0 may be a total, or stand for a blank.
        if len(row.numbers) > 1 and not row.written:
            return {}
        others = {seat: change for seat, change in changes.items() if row.numbers[seat]}
        return min(changes, others, key=lambda points: self._oddness(row, points))

    def _oddness(self, row: ListRow, points: Points) -> int:
        if not points and row.written and not row.is_full:
            return ODD  # nobody writes just some totals again, unchanged
        return oddness(points, self._measure, row.is_ramsch)

    def _role(self, row: ListRow, points: Points, last_numbers: int) -> RowRole | None:
        """A row's role, or None if that depends on the rows below it."""
        fits = self._oddness(row, points) < IMPOSSIBLE
        if ("result" in row.details and row.numbered) or (row.passed and not points):
            return RowRole.GAME
        if row.numbered or row.described:
            return RowRole.SUM if not fits and self._match(row) else RowRole.GAME
        if row.says_sum:
            is_stray = not row.is_full if row.lineup else self._tally.has_no_game(row)
            if fits and len(points) == 1 and is_stray and not self._match(row):
                self.sorting.doubtful.append(row)
            return RowRole.SUM
        if self._tally.is_grand_total(row):
            if self._is_like_a_game(row):
                self.sorting.doubtful.append(row)
            return RowRole.IGNORED
        if (
            not self.games
            and not row.written
            and row.is_full
            and self.assumed.cells is not Cells.SINGLE
        ):
            return RowRole.IGNORED  # the zeros that running totals start from
        if row.label and row.trouble and self._is_below_sum():
            return RowRole.IGNORED
        if row.says_footer and row.value is None and (self._has_numbering or self._is_below_sum()):
            return RowRole.IGNORED
        if not row.numbers:
            are_units = self._has_numbering and len(self.games) == self._series_start
            is_game = row.passed or row.garbled or bool(row.value) or (row.marked and not are_units)
            return RowRole.GAME if is_game else RowRole.IGNORED
        if match := self._match(row):
            if not points and any(row.numbers.values()):
                return RowRole.SUM if self._restates(row, match, last_numbers) else RowRole.GAME
            if not fits or row.says_carried or self._is_told_by_form(row, match):
                return RowRole.SUM
        if row.says_carried:
            return RowRole.IGNORED
        if not fits:
            return None
        return self._role_of_game_shaped(row, points)

    def _restates(self, row: ListRow, match: Match, last_numbers: int) -> bool:
        """Whether a row that repeats the running totals is a sum, and not a game that all
        passed."""
        if row.label:
            return True
        if self._model is None or match.games < 2:
            return False
        if row.n == last_numbers or self._omits_totals:
            return len(row.written) > 1 or row.is_full
        return self.games[-1].row.numbered and not self._is_below_sum()

    def _is_told_by_form(self, row: ListRow, match: Match) -> bool:
        """Whether a row that adds up is a sum although it might be a game."""
        if not any(row.numbers.values()) or self._model is None:
            return False
        if _stands_out(row, self._model) and (match.games > 1 or row.is_full):
            return True
        is_running = self.assumed.cells is not Cells.SINGLE
        has_bare_sums = any(not each.row.said for each in self.sums)
        if not is_running and (has_bare_sums or (row.label and match.games > 1)):
            self.sorting.doubtful.append(row)
        return False

    def _role_of_game_shaped(self, row: ListRow, points: Points) -> RowRole:
        lacks_game = row.label and self._is_below_sum() and self._model and self._model.described
        is_stray = self._has_numbering or lacks_game
        is_small = bool(points) and row.is_small and self.assumed.cells is Cells.SINGLE
        if is_small and (is_stray or self._is_below_sum()):
            return RowRole.IGNORED
        if not is_stray:
            return RowRole.GAME
        if row.label:
            self.sorting.doubtful.append(row)
            return RowRole.GAME if self.assumed.turns_strays else RowRole.IGNORED
        return RowRole.IGNORED if self.assumed.turns_strays else RowRole.GAME

    def _is_below_sum(self) -> bool:
        return bool(self.sums) and self.sums[-1].position == len(self.games)

    def _match(self, row: ListRow) -> Match | None:
        starts = {0, self._series_start, self._since_sum}
        return self._tally.match(row, [(start, len(self.games)) for start in starts])

    def _next_sum(self, position: int) -> int | None:
        """The position of the first sum at or after `position`."""
        index = bisect_left(self.sums, position, key=lambda each: each.position)
        return self.sums[index].position if index < len(self.sums) else None

    def _with_games_below(self, stated: Sum) -> Sum:
        start = stated.position
        next_sum = self._next_sum(start + 1) or len(self.games)
        ends = {next_sum, self._series_ends.get(stated.row.series, start), len(self.games)}
        spans = [(start, end) for end in ends if end > start]
        return stated._replace(match=self._tally.match(stated.row, spans))

    def _take(self, row: ListRow, points: Points, role: RowRole | None) -> None:
        if role is None:
            self.unplaced[row] = len(self.games)
        elif role is RowRole.GAME:
            self._take_game(row, points)
        elif role is RowRole.SUM:
            self._take_sum(row, self._match(row))
        else:
            self.sorting.roles[row.n] = role
            self.sorting.left_out.append(row)
            if row.says_carried and not self.games:
                self._tally.carried, self._standing = dict(row.numbers), dict(row.numbers)

    def _take_game(self, row: ListRow, points: Points) -> None:
        if self._is_below_sum():
            self._since_sum = len(self.games)
        self.sorting.roles[row.n] = RowRole.GAME
        self.games.append(Game(row, points, self._oddness(row, points)))
        self._tally.add(row, points)
        self._series_ends[row.series] = len(self.games)
        self._standing |= {seat: row.numbers[seat] for seat in points}
        if points:
            self._model = row
            self._omits_totals |= not row.is_full

    def _take_sum(self, row: ListRow, match: Match | None) -> None:
        self.sorting.roles[row.n] = RowRole.SUM
        expected = self._tally.total((self._series_start, len(self.games)))
        self.sums.append(Sum(row, len(self.games), match, expected))
        if self.assumed.cells is Cells.RESTARTING and self._is_one_series:
            self._standing = {}


def _unplayed(rows: Sequence[ListRow]) -> set[int]:
    """The rows at the end that were numbered in advance, and hold nothing else."""
    unplayed = set()
    for row in reversed(rows):
        is_filled = row.numbers or row.passed or row.marked or row.trouble or row.details
        if row.numbered and is_filled:
            break
        if row.numbered:
            unplayed.add(row.n)
    return unplayed


def _stands_out(row: ListRow, game: ListRow) -> bool:
    """Whether a row is laid out differently from a game's row, as a sum would be."""
    return (
        (game.numbered and not row.numbered)
        or (game.described and not row.described)
        or (game.value is not None and row.value is None)
        or (row.is_full and not game.is_full)
    )
