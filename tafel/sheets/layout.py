"""Finding the list in a table file: which rows are games, which are sums, and which are neither."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice

from django.utils.translation import gettext, gettext_noop

from tafel import limits
from tafel.forms.fields import quoted, tidy
from tafel.rules.refusal import Refusal
from tafel.rules.standings import add_up
from tafel.sheets import vocabulary
from tafel.sheets.header import Cells, Columns, NoList, columns, header_index, is_subheading
from tafel.sheets.reading import IN_ROW, place, seated
from tafel.sheets.table import unprotect
from tafel.sheets.vocabulary import is_number, key, known, points

MOST_ROWS = 2 * limits.GAMES  # a table may add up after every round
MOST_COLUMNS = 100
UNNAMED = gettext_noop("%(number)s stands in a column that has no name above it.")


@dataclass(frozen=True)
class Row:
    n: int  # as a spreadsheet numbers it
    numbers: dict[int, int] = field(default_factory=dict)  # by seat
    details: dict[str, str] = field(default_factory=dict)
    label: str = ""  # the game's number, or a word such as "Summe"
    passed: bool = False


@dataclass
class Layout:
    names: dict[int, str]
    games: list[Row] = field(default_factory=list)
    sums: list[Row] = field(default_factory=list)  # below the last game; a club writes several
    about: dict[str, str] = field(default_factory=dict)  # title, date and note, below the sums
    notices: list[str] = field(default_factory=list)


def layout(table: Iterable[list[str]]) -> Layout:
    rows = _filled(table)
    start = header_index([cells for _, cells in rows])
    (header_n, header), body = rows[start], rows[start + 1 :]
    where = columns(header, [cells for _, cells in body])
    with place(IN_ROW, header_n):
        found = Layout(seated(header[column] for column in where.players))
    if len(found.names) < 2:
        raise NoList
    unread = gettext("The column “%(text)s” holds no numbers, and was left out.")
    found.notices += [unread % {"text": quoted(header[at])} for at in where.unread]

    sorter = _Sorter(found, header, where, [cells for _, cells in body])
    for n, cells in body:
        with place(IN_ROW, n):
            sorter.take(n, cells)
    sorter.finish()
    if len(found.games) > limits.GAMES:
        raise Refusal(limits.TOO_MANY_GAMES)
    return found


def _filled(table: Iterable[list[str]]) -> list[tuple[int, Cells]]:
    def filled(row: list[str]) -> Cells:
        texts = enumerate(cell and tidy(cell) for cell in row[:MOST_COLUMNS])
        return {at: unprotect(text) for at, text in texts if text}

    numbered = enumerate(map(filled, table), 1)
    rows = list(islice(((n, cells) for n, cells in numbered if cells), MOST_ROWS + 1))
    if len(rows) > MOST_ROWS:
        raise Refusal(limits.TOO_MANY_GAMES)
    if not rows:
        raise NoList(gettext_noop("The file is empty."))
    return [(n, cells) for n, cells in rows if not is_subheading(cells)]


def _numbers_a_game(label: str) -> bool:
    """Such as "12", "12." or "Spiel 12", but not "+50"."""
    return bool(re.fullmatch(r"(\w+\.? )?#?\d[\w.:/ -]*", label))


class _Sorter:
    """Takes the rows below the header one by one."""

    def __init__(self, found: Layout, header: Cells, where: Columns, body: list[Cells]) -> None:
        self.found, self.header, self.where = found, header, where
        self.numbered = sum(_numbers_a_game(self.label(cells)) for cells in body) > min(
            1, len(body) - 1
        )
        self.totals: Counter[int] = Counter()
        self.since_sum: list[Row] = []
        self.announced = False  # the word "Summe" stood in a row of its own

    def label(self, cells: Cells) -> str:
        left = (
            cell
            for at, cell in cells.items()
            if at < self.where.players[0] and at not in self.where.details
        )
        return next(left, "")

    def take(self, n: int, cells: Cells) -> None:
        found, label = self.found, self.label(cells)
        typed = [cells.get(at, "") for at in self.where.players]
        if found.sums and (name := known("about").get(key(label))):
            found.about[name] = typed[0]
            return
        beside = {key(cell) for at, cell in cells.items() if at not in self.where.players}
        has_numbers, is_game = any(map(is_number, typed)), _numbers_a_game(label)
        is_sum = self.announced or (not is_game and bool(beside & vocabulary.SUMS))
        self.announced = not has_numbers and {*map(key, cells.values())} <= vocabulary.SUMS
        below_sums = found.sums and not is_game and (label or self.numbered or not has_numbers)
        if self.announced or cells == self.header:
            return
        if not is_sum and (below_sums or key(label) in known("footer")):
            return
        row = self.row(n, cells, typed) if has_numbers or is_game or not label else Row(n)
        if is_sum or key(label) in vocabulary.SUBTOTALS or self.adds_up(row):
            self.take_sums(row, is_sum)
        elif label and not is_game and (self.numbered or key(label) in vocabulary.CARRIED):
            self.take_stray(row)
        elif row.numbers or row.passed or is_game or (any(typed) and not label):
            found.games.append(row)
            self.since_sum.append(row)
            self.totals.update(row.numbers)
            if row.numbers:
                found.sums.clear()  # those were subtotals

    def row(self, n: int, cells: Cells, typed: list[str]) -> Row:
        for at, cell in cells.items():
            if at not in self.header and at > self.where.players[0] and is_number(cell):
                raise Refusal(UNNAMED, number=cell)
        numbers = dict(enumerate(map(points, typed), 1))
        said = (
            *cells.values(),
            *(self.header.get(at, "") for at in cells if at not in self.where.players),
        )
        return Row(
            n,
            {seat: number for seat, number in numbers.items() if number is not None},
            {name: cells[at] for at, name in self.where.details.items() if at in cells},
            self.label(cells),
            passed=any(key(each) in vocabulary.PASSED for each in said),
        )

    def adds_up(self, row: Row) -> bool:
        """Whether it holds sums without saying so: of all games, or since the last sums."""
        if (
            row.label.rstrip(".").isdecimal()
            or row.details.get("result")
            or len(self.since_sum) < 2
        ):
            return False
        several = sum(map(bool, row.numbers.values())) > 1
        return several and (_is_sum_of(row, self.totals) or _is_sum_of(row, self.recent()))

    def recent(self) -> Counter[int]:
        return add_up(game.numbers for game in self.since_sum)

    def take_sums(self, row: Row, said_so: bool) -> None:
        partial = _is_sum_of(row, self.recent()) or not said_so
        if _is_sum_of(row, self.totals) or not partial or row.details:
            self.found.sums.append(row)
        self.since_sum = []

    def take_stray(self, row: Row) -> None:
        """Numbers under a word that the Tafel does not know."""
        if len(row.numbers) == len(self.found.names) and self.found.games:
            self.found.sums.append(row)
        elif row.numbers:
            said = gettext("Row %(n)s (“%(text)s”) is no game, and was left out.")
            self.found.notices.append(said % {"n": row.n, "text": quoted(row.label)})

    def finish(self) -> None:
        games = self.found.games
        while games and not (games[-1].numbers or games[-1].passed):
            games.pop()  # numbered in advance, and never played
        if len(games) > 2 and not self.found.sums and not games[-1].label:
            # Sums that are wrong, or that close running totals, still stand out from the games.
            *before, last = (sum(map(bool, game.numbers.values())) for game in games)
            if last > (1 if self.numbered else 2) and (self.numbered or max(before) == 1):
                self.found.sums.append(games.pop())


def _is_sum_of(row: Row, totals: Counter[int]) -> bool:
    return all(number == totals[seat] for seat, number in row.numbers.items())
