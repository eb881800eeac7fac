"""Which rows are headers. Each begins a block of the sheet."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from tafel.files.imports import vocabulary
from tafel.files.imports.cells import CellKind
from tafel.files.imports.grid import Row
from tafel.files.imports.roles import RowRole
from tafel.files.table_format import DETAILS

TITLE_ROWS = 20


class Block(NamedTuple):
    header: Row
    rows: list[Row]


def blocks_of(rows: list[Row], chosen: Mapping[int, RowRole]) -> list[Block]:
    """Splits the rows at each header. Rows above the first header are left out."""
    free = [row for row in rows if row.n not in chosen]
    headers = {n for n, role in chosen.items() if role is RowRole.HEADER}
    own = next((row for row in free[:TITLE_ROWS] if own_details_at(row)), None)
    headers |= {own.n} if own else _likely_headers(free, min(headers, default=None))
    blocks: list[Block] = []
    for row in rows:
        if row.n in headers:
            blocks.append(Block(row, []))
        elif blocks and not (_is_units(row) and not blocks[-1].rows and row.n not in chosen):
            blocks[-1].rows.append(row)
    return blocks


def own_details_at(header: Row) -> int | None:
    """The index of the first detail column, if this is the header of the Tafel's own export."""
    known = vocabulary.known("column")
    labels = {at: known.get(cell.key) for at, cell in header.cells.items()}
    marker = list(DETAILS)[:3]
    found = (at for at in labels if [labels.get(at + step) for step in range(3)] == marker)
    return max(found, default=None)


def _likely_headers(rows: list[Row], chosen_first: int | None) -> set[int]:
    """Finds the widest row of words that has games below it, and later rows that resemble it."""
    leading: dict[int, Row] = {}
    last = None
    for row in rows:
        if _is_words(row):
            # Of adjacent rows of words the widest is the header, such as names between titles.
            if last is None or last.n in leading or _outweighs(row, last):
                last = row
        elif last and _is_game(row):
            leading[last.n] = last
    early = [row for row in rows[:TITLE_ROWS] if _is_words(row)]
    if chosen_first is None and not early:
        return set()
    first = max(early, key=lambda row: (row.n in leading, len(row.cells)), default=None)
    start = chosen_first or (first.n if first else 0)
    later = (row for row in rows if row.n != start)
    return {start} | {row.n for row in later if first and _heads_too(row, first, row.n in leading)}


def _outweighs(row: Row, above: Row) -> bool:
    """Whether a row is a likelier header than the one above, such as names below "Spieler 1"."""
    names = [key for key in _keys(row) if not vocabulary.is_heading(key)]
    return len(row.cells) >= len(above.cells) or len(names) >= max(3, len(above.cells) - 1)


def _heads_too(row: Row, first: Row, leads_games: bool) -> bool:
    keys = _keys(row)
    shared = keys & _keys(first)
    over = {
        first.cells[at].key for at, c in row.cells.items() if c.key in shared and at in first.cells
    }
    if len(shared) >= 3 and over == shared and row.count(CellKind.NUMBER):
        return True  # the same names, beside the number of a series
    if not leads_games or len(shared) >= 2:
        return leads_games
    is_as_wide = set(list(first.cells)[1:]) <= row.cells.keys()
    is_a_table = shared or is_as_wide or sum(map(vocabulary.is_heading, keys)) >= 2
    return row.n > first.n and len(keys) >= 3 and bool(is_a_table)


def _keys(row: Row) -> set[str]:
    return {cell.key for cell in row.cells.values() if cell.kind is CellKind.WORDS}


def _is_game(row: Row) -> bool:
    """Whether a row has a number, or mostly dashes as for a game that all passed."""
    marks = row.count(CellKind.MARK)
    has_figure = any(row.count(kind) for kind in (CellKind.NUMBER, CellKind.FORMULA))
    return has_figure or marks > 2 * (len(row.cells) - marks)


def _is_words(row: Row) -> bool:
    return row.count(CellKind.WORDS) >= 2 and not (
        _is_game(row) or _is_units(row) or _is_passed(row)
    )


def _is_passed(row: Row) -> bool:
    """Whether a row says that all passed. A header with such a column has more words."""
    says_so = any(cell.key in vocabulary.PASSED for cell in row.cells.values())
    return says_so and row.count(CellKind.WORDS) < 3


def _is_units(row: Row) -> bool:
    """Whether a row repeats a unit, such as "Punkte" or "+/-", under every name."""
    if row.count(CellKind.NUMBER):
        return False
    kinds = (CellKind.WORDS, CellKind.UNREADABLE)
    said = Counter(cell.text for cell in row.cells.values() if cell.kind in kinds)
    times, once = max(said.values(), default=0), list(said.values()).count(1)
    return (times >= 3 and once <= 1) or (times == 2 and not once)
