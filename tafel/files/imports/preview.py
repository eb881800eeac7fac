"""The context of the import's preview: the sheet, with the role of each row and column.

A control that shows an inferred value submits a blank. So only the user's own choices come back,
and the rest is inferred again.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.utils import timezone
from django.utils.html import format_html_join
from django.utils.translation import gettext, gettext_noop, ngettext

from tafel.files.imports import notices
from tafel.files.imports.column import Column
from tafel.files.imports.grid import column_name
from tafel.files.imports.reading import Reading
from tafel.files.imports.results import ResultsReading
from tafel.files.imports.roles import Cells, ColumnRole, Counting, RowRole
from tafel.web import words
from tafel.web.details import DetailsForm

ROWS = {
    RowRole.GAME: gettext_noop("Game"),
    RowRole.SUM: gettext_noop("Total"),
    RowRole.IGNORED: gettext_noop("left out"),
    RowRole.HEADER: gettext_noop("Header"),
}
COLUMNS = {
    ColumnRole.PLAYER: gettext_noop("A player"),
    ColumnRole.NUMBER: gettext_noop("No."),
    ColumnRole.GAME: gettext_noop("Game"),
    ColumnRole.VALUE: gettext_noop("Game value"),
    ColumnRole.DECLARER: gettext_noop("Declarer"),
    ColumnRole.DEALER: gettext_noop("Dealer"),
    ColumnRole.DATE: gettext_noop("Date"),
    ColumnRole.DETAIL: gettext_noop("Detail"),
    ColumnRole.IGNORED: gettext_noop("left out"),
}
RESULT_COLUMNS = {
    ColumnRole.PLAYER: gettext_noop("A player"),
    ColumnRole.DATE: gettext_noop("Date"),
    ColumnRole.DECLARER: gettext_noop("Name"),
    ColumnRole.VALUE: gettext_noop("Points"),
    ColumnRole.WON: gettext_noop("Won"),
    ColumnRole.LOST: gettext_noop("Lost"),
    ColumnRole.GAMES: gettext_noop("Games"),
    ColumnRole.TABLE: gettext_noop("Series"),
    ColumnRole.IGNORED: gettext_noop("left out"),
}
RESULT_CELLS = {
    Cells.SINGLE: gettext_noop("Results"),
    Cells.RUNNING: gettext_noop("Running totals"),
}
CELLS = {
    Cells.SINGLE: gettext_noop("Single games"),
    Cells.RUNNING: gettext_noop("Running totals"),
    Cells.RESTARTING: gettext_noop("Running totals, each series from zero"),
}
COUNTINGS = {Counting(way): label for way, label in words.SCORINGS.items()}
COUNTINGS[Counting.OFFICIAL] = gettext_noop("Tournament scoring, bonuses to be added")


class Option(NamedTuple):
    value: str
    label: str
    is_on: bool


class Head(NamedTuple):
    """A cell of a header."""

    letter: str
    text: str
    ref: str = ""
    role: str = ""
    options: tuple[Option, ...] = ()  # none where the column has come before


class ShownRow(NamedTuple):
    n: int
    role: RowRole
    label: str
    next_role: RowRole  # after a tap
    cells: str  # as markup, which is many times quicker than a loop in the template
    heads: list[Head]


def preview(reading: Reading) -> dict[str, Any]:
    choices, verdict, sheet = reading.choices, reading.verdict, reading.sheet
    context: dict[str, Any] = {
        "reading": reading,
        "rows": _rows(reading),
        "chosen_rows": [f"{n}={role}" for n, role in choices.rows.items()],
        "unfolded": any(each.name != each.written or not each.name for each in reading.people),
        "details": DetailsForm(initial=_about(reading)),
    }
    if sheet:
        facts = [words.games(len(sheet.lines)), gettext(words.SCORINGS[sheet.rules.scoring])]
        if len(sheet.series) > 1:
            facts.insert(1, gettext("%(n)s series") % {"n": len(sheet.series)})
        context["facts"] = " · ".join(facts)
        context["totals"] = [(e.seat, sheet.names[e.seat], e.total) for e in sheet.places]
    if isinstance(reading, ResultsReading):
        context |= _results(reading)
    if verdict and not reading.is_own:
        cells, has_parts = verdict.sorting.assumed.cells, len(verdict.sorting.sums) > 1
        has_parts |= len({game.row.series for game in verdict.sorting.games}) > 1
        offered = {
            each: label
            for each, label in CELLS.items()
            if has_parts or each in (Cells.SINGLE, Cells.RUNNING, cells)
        }
        context["cells"] = _options(offered, cells, is_chosen=len(choices.cells) < len(Cells))
        context["countings"] = _options(COUNTINGS, verdict.counting, bool(choices.counting))
        context["has_evenings"] = len(notices.dates_of(verdict.sorting)) > 1
    return context


def _results(reading: ResultsReading) -> dict[str, Any]:
    is_chosen = len(reading.choices.cells) < len(Cells)
    context = {"details": (), "cells": _options(RESULT_CELLS, reading.cells, is_chosen)}
    if reading.refusal:
        return context
    colours = {person.name: person.seat for person in reading.people}
    count = len(reading.results)
    return context | {
        "facts": ngettext("%(n)s result", "%(n)s results", count) % {"n": count},
        "totals": [
            (colours.get(name), name, total) for name, total in reading.totals.most_common()
        ],
    }


def _about(reading: Reading) -> dict[str, object]:
    if not (sheet := reading.sheet):
        return dict(reading.choices.about)
    return {"title": sheet.title, "date": timezone.localdate(sheet.started), "note": sheet.note}


def _options(
    labels: Mapping[Any, str], shown: str, is_chosen: bool, prefix: str = ""
) -> tuple[Option, ...]:
    return tuple(
        Option(
            "" if each == shown and not is_chosen else prefix + each, gettext(label), each == shown
        )
        for each, label in labels.items()
    )


def _rows(reading: Reading) -> list[ShownRow]:
    used = sorted({at for row in reading.rows for at in row.cells})
    labels, roles = {role: gettext(label) for role, label in ROWS.items()}, list(ROWS)
    if isinstance(reading, ResultsReading):
        labels[RowRole.GAME] = gettext("Evening")
    columns: Mapping[int, Column] = {}
    shown = []
    for row in reading.rows:
        role = reading.roles.get(row.n, RowRole.IGNORED)
        texts = {at: row.cells[at].text if at in row.cells else "" for at in used}
        heads = []
        if reading.columns and row.n in reading.columns.under:
            columns = reading.columns.under[row.n]
            heads = [_head(reading, row.n, at, texts[at], columns.get(at)) for at in used]
        looks = ((columns[at].role if at in columns else "", texts[at]) for at in used)
        cells = format_html_join("", '<td class="is-{}">{}</td>', looks)
        next_role = roles[(roles.index(role) + 1) % len(roles)]
        shown.append(ShownRow(row.n, role, labels[role], next_role, cells, heads))
    return shown


def _head(reading: Reading, n: int, at: int, text: str, column: Column | None) -> Head:
    letter = column_name(at)
    if column is None:
        return Head(letter, text)
    labels = RESULT_COLUMNS if isinstance(reading, ResultsReading) else COLUMNS
    head = Head(letter, text, column.ref, gettext(labels.get(column.role, ROWS[RowRole.IGNORED])))
    if column.ref != f"{letter}{n}":
        return head
    offered = {
        role: label
        for role, label in labels.items()
        if role is not ColumnRole.DETAIL or column.detail
    }
    is_chosen = column.ref in reading.choices.columns
    return head._replace(options=_options(offered, column.role, is_chosen, f"{column.ref}="))
