"""The series of a table file that the Tafel wrote, from its column of series numbers."""

from collections.abc import Sequence

from django.utils.translation import gettext

from tafel import limits
from tafel.forms.fields import CANNOT_BE
from tafel.rules.refusal import Refusal
from tafel.sheets import vocabulary
from tafel.sheets.layout import Row
from tafel.sheets.reading import IN_ROW, place
from tafel.sheets.sheet import SeriesTerms, Sheet, SheetLine


def in_series(
    sheet: Sheet,
    records: Sequence[SheetLine],
    lengths: Sequence[int],
    rows: Sequence[Row],
    sums: Row,
) -> Sheet:
    """Each record comes with its row, and the length that was stated last above it."""
    *numbers, next_number = _numbers([*rows, sums])
    places: dict[int, list[int]] = {}
    for index, number in enumerate(numbers):
        places.setdefault(number, []).append(index)

    series, last = [], 0
    for number in range(numbers[0], numbers[-1] + 1):
        own = places.get(number, [])
        last = own[-1] if own else last  # one without a line is like the one before it
        is_over, is_full = number < next_number, 0 < lengths[last] <= len(own)
        rules = records[last].line.deal.rules if is_over else sheet.rules
        terms = SeriesTerms(lengths[last], rules, ended=is_over and not is_full)
        series.append((terms, [records[index] for index in own]))
    return sheet.with_series(series)


def _numbers(rows: Sequence[Row]) -> list[int]:
    """A row without one, such as a game added by hand, is in the series of the row above."""
    numbers, number = [], 1
    for row in rows:
        with place(IN_ROW, row.n):
            stated = vocabulary.points(row.details.get("series", "")) or number
            if not number <= stated <= 2 * limits.GAMES:
                raise Refusal(CANNOT_BE, field=gettext("Series"))
        number = stated
        numbers.append(number)
    return numbers
