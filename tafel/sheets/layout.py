"""Finding the list in a table file: its header, its players' columns, its games and its sums."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice, pairwise

from django.utils.translation import gettext_noop

from tafel import limits
from tafel.forms.fields import tidy
from tafel.rules.refusal import Refusal
from tafel.sheets import vocabulary as known_words
from tafel.sheets.reading import IN_ROW, place, seated
from tafel.sheets.table import DETAILS, unprotect
from tafel.sheets.vocabulary import is_number, key, known, points

TITLE_ROWS = 20
MOST_ROWS = 2 * limits.GAMES  # a table may add up after every round
MOST_COLUMNS = 100
NO_HEADER = gettext_noop(
    "No row with the players’ names was found. A list has a column a player and a row a game."
)

Cells = dict[int, str]  # by column, without the blanks


@dataclass(frozen=True)
class Row:
    n: int  # as a spreadsheet numbers it
    numbers: dict[int, int]  # by seat
    details: dict[str, str]
    label: str  # the game's number, or a word such as "Summe"
    passed: bool


@dataclass(frozen=True)
class Layout:
    names: dict[int, str]
    games: list[Row]
    sums: Row | None


def layout(table: Iterable[list[str]]) -> Layout:
    rows = _filled(table)
    start = _header_at(rows)
    (header_n, header), body = rows[start], rows[start + 1 :]
    players, details = _columns(header, [cells for _, cells in body])
    with place(IN_ROW, header_n):
        names = seated(header[column] for column in players)
        if len(names) < 2:
            raise Refusal(NO_HEADER)

    games: list[Row] = []
    sums, announced = None, False
    for n, cells in body:
        typed = {seat: cells.get(column, "") for seat, column in enumerate(players, 1)}
        others = [cell for at, cell in cells.items() if at not in players and at not in details]
        label, keys = next(iter(others), ""), {key(cell) for cell in cells.values()}
        has_numbers = any(map(is_number, typed.values()))
        is_sum = key(label) in known_words.SUMS or announced
        announced = keys <= known_words.SUMS and not has_numbers  # the sums stand below the word
        if announced or cells == header or key(label) in {*known("footer"), *known_words.SUBTOTALS}:
            continue
        if sums and not is_sum and not is_number(label) and (label or not has_numbers):
            continue  # remarks below the sums
        with place(IN_ROW, n):
            _check_all_named(cells, header, players)
            numbers = {seat: points(cell) for seat, cell in typed.items()}
        row = Row(
            n,
            {seat: number for seat, number in numbers.items() if number is not None},
            {name: cells[at] for at, name in details.items() if at in cells},
            label,
            passed=bool(keys & known_words.PASSED),
        )
        if is_sum:
            sums = row
        elif row.numbers or row.passed or any(typed.values()) or is_number(label.rstrip(".")):
            games.append(row)
            sums = None if row.numbers else sums  # those were a subtotal
    while games and not (games[-1].numbers or games[-1].passed):
        games.pop()  # numbered in advance, and never played
    if games and not sums and _looks_like_sums(games):
        sums = games.pop()
    if len(games) > limits.GAMES:
        raise Refusal(limits.TOO_MANY_GAMES)
    return Layout(names, games, sums)


def _filled(table: Iterable[list[str]]) -> list[tuple[int, Cells]]:
    tidied = (
        {
            at: unprotect(text)
            for at, cell in enumerate(row[:MOST_COLUMNS])
            if cell and (text := tidy(cell))
        }
        for row in table
    )
    rows = list(islice(((n, cells) for n, cells in enumerate(tidied, 1) if cells), MOST_ROWS + 1))
    if len(rows) > MOST_ROWS:
        raise Refusal(limits.TOO_MANY_GAMES)
    if not rows:
        raise Refusal(gettext_noop("The file is empty."))
    return rows


def _own_details_at(header: Cells) -> int | None:
    """In the Tafel's own files the players stand before these columns, whatever they are called."""
    labels = [known("column").get(key(header.get(at, ""))) for at in range(max(header) + 1)]
    marker = list(DETAILS)[:3]
    return max((at for at in header if labels[at : at + 3] == marker), default=None)


def _header_at(rows: list[tuple[int, Cells]]) -> int:
    """The row of words with numbers right below it; of several, the widest."""
    found = {}
    for index, ((_, cells), (_, below)) in enumerate(pairwise([*rows[:TITLE_ROWS], (0, {})])):
        if _own_details_at(cells):
            return index
        if len(cells) >= 2 and not any(map(is_number, cells.values())):
            found[index] = (any(map(is_number, below.values())), len(cells))
    if not found:
        raise Refusal(NO_HEADER)
    return max(found, key=found.__getitem__)


def _columns(header: Cells, body: list[Cells]) -> tuple[list[int], dict[int, str]]:
    details = {at: name for at, cell in header.items() if (name := known("column").get(key(cell)))}
    first = min(header)
    if own := _own_details_at(header):
        players = [at for at in header if first < at < own]
        return players, {at: name for at, name in details.items() if at >= own}
    # A hand-kept sheet may head its number column with anything, "Spiel" most often.
    counted = [
        cell.rstrip(".") for cells in body if is_number((cell := cells.get(first, "")).rstrip("."))
    ]
    counts = len(counted) > 1 and counted[:3] == ["1", "2", "3"][: len(counted)]
    labels = known_words.NUMBER_COLUMNS | known_words.OTHER_COLUMNS | known_words.SUMS
    players = [
        at
        for at, cell in header.items()
        if at not in details and not (counts and at == first)
        if key(cell) not in labels or not (key(cell) or cell in "#№")
    ]
    return players, {at: name for at, name in details.items() if at != first or name != "game"}


def _check_all_named(cells: Cells, header: Cells, players: list[int]) -> None:
    for at, cell in cells.items():
        if at not in header and at > players[0] and is_number(cell):
            reason = gettext_noop("%(number)s stands in a column that has no name above it.")
            raise Refusal(reason, number=cell)


def _looks_like_sums(games: list[Row]) -> bool:
    """Whether the last row holds the sums without saying so."""
    *before, last = games
    if len(before) < 2 or last.details.get("result") or len(last.numbers) < 2:
        return False
    if last.label:
        return not is_number(last.label.rstrip(".")) and all(row.label for row in before)
    adds_up = all(
        number == sum(row.numbers.get(seat, 0) for row in before)
        for seat, number in last.numbers.items()
    )
    widest = max(sum(map(bool, row.numbers.values())) for row in before)
    return adds_up or all(row.label for row in before) or (widest == 1 and len(last.numbers) > 2)
