"""Assigns each column its role: a player, the game's number, its value, and so on."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise

from django.utils.translation import gettext

from tafel.files.imports import vocabulary
from tafel.files.imports.cells import CellKind
from tafel.files.imports.column import Column
from tafel.files.imports.grid import Row, cell_name
from tafel.files.imports.headers import Block, own_details_at
from tafel.files.imports.oddness import IMPOSSIBLE, is_worth, measure_for, total_oddness
from tafel.files.imports.players import games_in, is_idle_player, scoring_columns
from tafel.files.imports.roles import ColumnRole
from tafel.rules import limits
from tafel.rules.refusal import Refusal

BY_DETAIL = {"dealer": ColumnRole.DEALER, "declarer": ColumnRole.DECLARER, "game": ColumnRole.GAME}


class Columns:
    def __init__(self, blocks: Sequence[Block], chosen: Mapping[str, ColumnRole]) -> None:
        self.under: dict[int, dict[int, Column]] = {}  # by the header's row, and by position
        self.all: list[Column] = []
        self.doubts: list[str] = []
        self._gather(blocks)
        self._first = list(self.under[blocks[0].header.n].values())
        if own_at := own_details_at(blocks[0].header):
            _assign_own(self.under[blocks[0].header.n], own_at)
            self._take(chosen)
        else:
            self._take(chosen)
            self._assign(blocks, [each for each in self.all if each.ref not in chosen])

    def having(self, role: ColumnRole) -> list[Column]:
        return [column for column in self.all if column.role is role]

    def _take(self, chosen: Mapping[str, ColumnRole]) -> None:
        for column in self.all:
            column.role = chosen.get(column.ref, column.role)

    def _gather(self, blocks: Sequence[Block]) -> None:
        by_heading: dict[tuple[str, int], Column] = {}
        for header, rows in blocks:
            here = self.under[header.n] = {}
            times: Counter[str] = Counter()
            for at in sorted({at for row in [header, *rows] for at in row.cells}):
                cell = header.cells.get(at)
                heading = cell.text if cell and cell.kind is not CellKind.DATE else ""
                times[heading.casefold()] += 1
                same = (heading.casefold(), times[heading.casefold()] if heading else at)
                if same not in by_heading:
                    by_heading[same] = Column(cell_name(header.n, at), heading)
                    self.all.append(by_heading[same])
                    if len(self.all) > 2 * limits.SHEET_COLUMNS:
                        raise Refusal(limits.TOO_MANY_COLUMNS, most=limits.SHEET_COLUMNS)
                here[at] = by_heading[same]
            for row in rows:
                is_sum = _is_footer(row)
                for at, cell in row.cells.items():
                    if is_sum:
                        here[at].is_summed |= cell.kind is CellKind.NUMBER
                    else:
                        here[at].cells[row.n] = cell
                        here[at].stands_alone |= len(row.cells) == 1 and at > min(here)

    def _assign(self, blocks: Sequence[Block], free: list[Column]) -> None:
        is_chosen = bool(self.having(ColumnRole.PLAYER))
        figures = []
        for column in free:
            if role := _by_content(column, is_first=column is self._first[0]):
                column.role = role
            else:
                figures.append(column)
        for column in self.having(ColumnRole.NUMBER)[1:]:
            if column in free and column in self._first:  # such as a player's won games
                column.role = ColumnRole.IGNORED
        players = self._players(blocks, figures)
        if not is_chosen and self._has_a_name_a_row(players):
            self._assign_by_name(figures, free)
            return
        for column in figures:
            column.role = ColumnRole.PLAYER if column in players else _beside(column, players)
        if not any(
            column.detail == "spitzen" for column in self.all
        ):  # without them, ticks give no game
            for column in free:
                if column.role is ColumnRole.DETAIL and column.detail != "result":
                    column.role = ColumnRole.IGNORED

    def _players(self, blocks: Sequence[Block], figures: list[Column]) -> list[Column]:
        """Finds the players' columns. Each is judged under the first header where it has
        numbers."""
        players, open_ = dict.fromkeys(self.having(ColumnRole.PLAYER)), set(figures)
        for header, rows in blocks:
            here, numbered = list(self.under[header.n].values()), [row.n for row in rows]
            new = [each for each in here if each in open_]
            new = [each for each in new if not each.numbers or each.numbers.keys() & numbered]
            if new:
                open_.difference_update(new)
                scoring = [each for each in here if each in players]
                scoring += scoring_columns(new, scoring, numbered)
                is_first = header is blocks[0].header
                idle = [each for each in new if is_idle_player(each, here, scoring, is_first)]
                players |= dict.fromkeys(each for each in new if each in scoring + idle)
        return list(players)

    def _has_a_name_a_row(self, players: list[Column]) -> bool:
        """Whether each row names its declarer, instead of each player having a column."""
        initials = {each.key[:1] for each in players}
        declarers = [each for each in self.having(ColumnRole.DECLARER) if each in self._first]
        names_others = any(
            each.is_mostly(lambda cell: cell.key[:1] not in initials) for each in declarers
        )
        scoring = [each for each in players if each in self._first and each.numbers]
        has_names = any(
            each.holds_words and each.role is not ColumnRole.GAME for each in self._first
        )
        return names_others or (len(scoring) < 2 and has_names and len(players) < 3)

    def _assign_by_name(self, figures: list[Column], free: list[Column]) -> None:
        values = [each for each in figures if each.has_points and each.detail in ("", "game")]
        values = [each for each in values if min(each.numbers.values()) < 0] or values
        wordy = [each for each in free if each.role is ColumnRole.IGNORED and each.holds_words]
        names = self.having(ColumnRole.DECLARER) or wordy
        if len(names) > 1:
            self.doubts.append(gettext("Which column names who played?"))
        for column in names[:1]:
            column.role = ColumnRole.DECLARER
        if not values or self.having(ColumnRole.VALUE):
            return
        costs = {each: _oddness_alone(each, values) for each in values}
        value, *rivals = sorted(values, key=costs.__getitem__)
        value.role = ColumnRole.VALUE
        rivals = [each for each in rivals if each.numbers != value.numbers]
        others = [each for each in free if each.role in (ColumnRole.IGNORED, ColumnRole.DETAIL)]
        if any(costs[each] - costs[value] <= IMPOSSIBLE for each in rivals):
            self.doubts.append(gettext("Which column holds the points that were written?"))
        elif min(value.numbers.values()) > 0 and (
            any(_tells_apart(each, value) for each in others) or any(map(_says_lost, self.all))
        ):
            self.doubts.append(gettext("No number has a minus. Was no game lost?"))


def _is_footer(row: Row) -> bool:
    """Whether a row is a sum, a carry-over or a row of places, judged by that row alone."""
    said = [cell.key for cell in row.cells.values() if cell.kind is not CellKind.NUMBER]
    numbers = [cell.number for cell in row.cells.values() if cell.number]
    are_places = len(numbers) >= 3 and sorted(numbers) == list(range(1, len(numbers) + 1))
    return are_places or any(vocabulary.says_sum(key) or key in vocabulary.CARRIED for key in said)


def _assign_own(columns: dict[int, Column], details_at: int) -> None:
    first = min(at for at, column in columns.items() if column.heading)
    for at, column in columns.items():
        if at == first:
            column.role = ColumnRole.NUMBER
        elif first < at < details_at:
            column.role = ColumnRole.PLAYER
        elif column.detail:
            column.role = BY_DETAIL.get(column.detail, ColumnRole.DETAIL)


def _by_content(column: Column, is_first: bool) -> ColumnRole | None:
    """The role that a column's cells show, or None if it may hold a player's numbers."""
    if _counts(column) or (is_first and column.key in vocabulary.NUMBER):
        return ColumnRole.NUMBER
    if column.has_points:
        return None
    if column.is_mostly(lambda cell: cell.kind is CellKind.DATE):
        # A single one under a name is rather a number that the spreadsheet took for a date.
        return None if column.is_headed_by_a_name and len(column.cells) == 1 else ColumnRole.DATE
    if not column.holds_words:
        return None
    if column.is_headed_by_a_name and len(column.cells) == 1:
        (only,) = column.cells.values()
        if column.stands_alone or any(map(str.isdigit, only.text)):
            return None  # such as "l20": a slip of someone who played once
    if column.is_mostly(lambda cell: vocabulary.names_a_game(cell.text)):
        return ColumnRole.GAME
    if column.key in vocabulary.DEALER:
        return ColumnRole.DEALER
    if column.key in vocabulary.DECLARER:
        return ColumnRole.DECLARER
    return _detail_or_ignored(column)


def _counts(column: Column) -> bool:
    """Whether a column counts 1, 2, 3, perhaps with a gap or a new start."""
    numbers = [n for cell in column.cells.values() if (n := cell.game_number) is not None]
    if not numbers or len(numbers) < 0.75 * len(column.numbers):
        return False
    steps = sum(after in (before + 1, 1) and after != before for before, after in pairwise(numbers))
    return steps >= 0.75 * (len(numbers) - 1) and (numbers[0] == 1 or steps >= 4)


def _beside(column: Column, players: list[Column]) -> ColumnRole:
    """The role of a column of numbers that is no player's."""
    values, rows = column.numbers, sorted({n for each in players for n in each.numbers})
    for games in games_in(players, rows) if column.has_points else ():
        pairs = [(values[n], each) for n, each in zip(rows, games, strict=True) if n in values]
        if sum(is_worth(*pair) for pair in pairs) > len(rows) / 2:
            return ColumnRole.VALUE
    return _detail_or_ignored(column)


def _detail_or_ignored(column: Column) -> ColumnRole:
    return ColumnRole.IGNORED if column.detail in ("", *BY_DETAIL) else ColumnRole.DETAIL


def _oddness_alone(column: Column, among: list[Column]) -> int:
    games, _ = games_in([column], sorted({n for each in among for n in each.numbers}))
    return total_oddness(games, measure_for(games))


def _says_lost(column: Column) -> bool:
    said = (vocabulary.words_in(cell.text) for cell in column.cells.values())
    return any(words & vocabulary.LOST for words in said)


def _tells_apart(column: Column, value: Column) -> bool:
    """Whether a column has just two different values, and so might mark the lost games."""
    said = {column.cells[n].key if n in column.cells else None for n in value.numbers}
    return len(said) == 2
