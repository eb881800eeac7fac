"""One reading of a sheet: its games, its sums, and a cost that says how unlikely it is."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from tafel.files.imports.list_rows import ListRow
from tafel.files.imports.oddness import IMPOSSIBLE, ODD, Points, is_worth
from tafel.files.imports.roles import Cells, Counting, RowRole
from tafel.files.imports.tally import Match

A_SUM_CONFIRMS = 6  # offsets the cost of two numbers that no game gives
A_VALUE_CONFIRMS = 3


class Game(NamedTuple):
    row: ListRow
    points: Points
    oddness: int


class Sum(NamedTuple):
    row: ListRow
    position: int  # the number of games above it
    match: Match | None
    expected: Mapping[int, int]  # the totals of its series


class Assumption(NamedTuple):
    cells: Cells
    counting: Counting | None
    # A stray row looks like a game, but lacks the number that games have in this sheet. It is
    # taken for a game unless it has a label. This flag reverses that.
    turns_strays: bool = False


@dataclass
class Sorting:
    assumed: Assumption
    roles: dict[int, RowRole] = field(default_factory=dict)
    games: list[Game] = field(default_factory=list)
    sums: list[Sum] = field(default_factory=list)
    left_out: list[ListRow] = field(default_factory=list)
    doubtful: list[ListRow] = field(default_factory=list)  # rows that may or may not be games

    @property
    def confirming(self) -> list[Sum]:
        return [each for each in self.sums if each.match and any(each.row.numbers.values())]

    @property
    def contradicting(self) -> list[Sum]:
        """The sums that do not match the games. Of adjacent sums, only the last is checked."""
        finals = {each.position: each for each in self.sums if each.row.numbers}
        return [each for each in finals.values() if not each.match]

    @property
    def cost(self) -> int:
        cost = sum(game.oddness for game in self.games) - A_SUM_CONFIRMS * len(self.confirming)
        cost += sum(IMPOSSIBLE for each in self.sums if not (each.match or each.row.says_sum))
        cost += sum(1 if row.label else ODD for row in self.left_out if row.numbers)
        for row, points, _ in self.games:
            if row.value:
                cost += -A_VALUE_CONFIRMS if is_worth(row.value, points) else A_VALUE_CONFIRMS
        return cost

    def confirms(self, row: ListRow) -> bool:
        """Whether a matching sum covers this row, and so confirms the role that it was given."""
        return any(
            self.games[each.position - each.match.games].row.n <= row.n < each.row.n
            for each in self.confirming
            if each.match and each.match.games <= each.position
        )
