"""The notices of an import: what it left out, what does not add up, and what it inferred."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from django.utils.translation import gettext

from tafel.files.imports.cells import CellKind
from tafel.files.imports.column import Column
from tafel.files.imports.grid import Row
from tafel.files.imports.judging import Judgement
from tafel.files.imports.oddness import is_worth
from tafel.files.imports.roles import Cells, Counting
from tafel.files.imports.sorting import Sorting, Sum
from tafel.web import words
from tafel.web.fields import quoted

MOST_NAMED = 8  # in one notice


def left_out(rows: Iterable[Row], columns: Iterable[Column], cells: Iterable[str]) -> Iterator[str]:
    named = [_row(row) for row in rows]
    named += [_column(column) for column in columns if column.cells or column.is_headed_by_a_name]
    named += [gettext("cell %(cell)s") % {"cell": cell} for cell in cells]
    if named:
        yield gettext("Not counted: %(list)s.") % {"list": _listed(named)}


def inferred(verdict: Judgement) -> Iterator[str]:
    if verdict.sorting.assumed.cells is not Cells.SINGLE:
        yield gettext("The numbers were read as running totals.")
    if verdict.counting is Counting.OFFICIAL:
        yield gettext("Tournament scoring: the Tafel has added the bonuses to the lines.")
    elif verdict.counting is not Counting.CLASSIC:
        way = gettext(words.SCORINGS[verdict.counting.of_the_lines])
        yield gettext("Way of counting, going by the numbers: %(way)s.") % {"way": way}


def evenings(sorting: Sorting, are_series: bool) -> Iterator[str]:
    dates = dates_of(sorting)
    if len(dates) > 1:
        if are_series:
            said = gettext("The sheet holds %(n)s evenings (%(list)s). Each is a series.")
        else:
            said = gettext("The sheet holds %(n)s evenings (%(list)s).")
        yield said % {"n": len(dates), "list": _listed([date or "?" for date in dates])}


def dates_of(sorting: Sorting) -> list[str]:
    return [date for date, _ in groupby(game.row.date for game in sorting.games)]


def mismatches(sorting: Sorting, names: Mapping[int, str]) -> Iterator[str]:
    wrong = [each for each in sorting.contradicting if _wrong_totals(each, names)]
    for each in wrong[-2:]:
        said = gettext("The sums in row %(n)s do not match the games: %(wrong)s. The games count.")
        yield said % {"n": each.row.n, "wrong": "; ".join(_wrong_totals(each, names))}
    if earlier := [str(each.row.n) for each in wrong[:-2]]:
        yield gettext("Nor do those in row %(list)s.") % {"list": _listed(earlier)}
    odd = [
        str(row.n)
        for row, points, _ in sorting.games
        if row.value and not is_worth(row.value, points)
    ]
    if odd:
        said = gettext("The value does not match the points in row %(list)s. The points count.")
        yield said % {"list": _listed(odd)}


def _wrong_totals(stated: Sum, names: Mapping[int, str]) -> list[str]:
    one = gettext("%(name)s has %(total)s, not %(stated)s")
    return [
        one % {"name": names[seat], "total": stated.expected[seat], "stated": number}
        for seat, number in stated.row.numbers.items()
        if number != stated.expected[seat] and seat in names
    ]


def _row(row: Row) -> str:
    label = next((cell.text for cell in row.cells.values() if cell.kind is not CellKind.NUMBER), "")
    return _with_text(gettext("row %(n)s") % {"n": row.n}, label)


def _column(column: Column) -> str:
    letters = column.ref.rstrip("0123456789")
    return _with_text(gettext("column %(letter)s") % {"letter": letters}, column.heading)


def _with_text(place: str, text: str) -> str:
    if not text:
        return place
    return gettext("%(place)s (“%(text)s”)") % {"place": place, "text": quoted(text)}


def _listed(items: Sequence[str]) -> str:
    if len(items) <= MOST_NAMED:
        return ", ".join(items)
    facts = {"list": ", ".join(items[:MOST_NAMED]), "n": len(items) - MOST_NAMED}
    return gettext("%(list)s and %(n)s more") % facts
