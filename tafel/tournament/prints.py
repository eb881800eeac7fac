"""What a tournament prints: the seating, a card for each table, the lists and the result."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import segno
from django.utils.translation import gettext

from tafel.files.exports import pdf_file
from tafel.files.exports.pdf_pen import HEIGHT, MARGIN, ROOM, WIDTH, Box, Pen
from tafel.files.exports.pdf_table import draw_table
from tafel.files.exports.table import Cell
from tafel.files.fonts import printable_names
from tafel.files.summary import series_name
from tafel.partie.storage import sheet_of
from tafel.rules.paper import PaperList
from tafel.tournament import files as tournament_files
from tafel.tournament.display import alphabetical, heading, stage
from tafel.tournament.models import Table, Tournament, table_name
from tafel.tournament.standing import Standing

QR = 220  # the code's width, in points


def result(tournament: Tournament, now: Standing, for_organiser: bool) -> bytes:
    pen = Pen(heading(tournament))
    for title, rows in tournament_files.result_tables(now, for_organiser).items():
        draw_table(pen, heading(tournament), f"{title} · {stage(now)}", rows)
    return pen.finish()


def seating(tournament: Tournament, now: Standing, series: int) -> bytes:
    pen = Pen(heading(tournament))
    head = (gettext("Name"), gettext("At table"), gettext("Seat"))
    about = f"{series_name(series)} · {gettext('Who sits where')}"
    draw_table(pen, heading(tournament), about, [head, *alphabetical(now, series)])
    return pen.finish()


def cards(tournament: Tournament, tables: Iterable[tuple[Table, str]]) -> bytes:
    """The table cards, two to a page. Each table is given with the URL for its QR code."""
    pen = Pen(heading(tournament))
    for index, (table, url) in enumerate(tables):
        if index % 2:
            pen.across(HEIGHT / 2, heavy=False)
        elif index:
            pen.next_page()
        _card(pen, index % 2 * HEIGHT / 2 + MARGIN, tournament, table, url)
    return pen.finish()


def _card(pen: Pen, top: float, tournament: Tournament, table: Table, url: str) -> None:
    about = f"{heading(tournament)} · {series_name(table.series)}"
    pen.text(Box(MARGIN, top, ROOM, 24), about, 16, align="left")
    name = gettext("Table %(n)s") % {"n": table.number}
    pen.text(Box(MARGIN, top + 30, ROOM, 64), name, 56, bold=True, align="left")
    printed = printable_names(table.partie.names.values())
    for seat, person in table.partie.names.items():
        box = Box(MARGIN, top + 70 + 40 * seat, ROOM - QR - 20, 40)
        pen.text(box, f"{seat}   {printed[person]}", 26, align="left")
    modules = segno.make_qr(url).matrix
    size = QR / len(modules)
    for y, row in enumerate(modules):
        for x in (x for x, is_dark in enumerate(row) if is_dark):
            # They overlap a little, or a viewer would draw hairlines between them.
            left = WIDTH - MARGIN - QR + x * size
            pen.shade(Box(left, top + 85 + y * size, size + 0.2, size + 0.2), grey=0)
    said = gettext("Seat 1 deals first and keeps the list: scan the code with the phone’s camera.")
    pen.text(Box(MARGIN, top + 330, ROOM, 18), said, 13, align="left")
    pen.text(Box(MARGIN, top + 350, ROOM, 16), url, 11, align="left")


def lists(tournament: Tournament, tables: Iterable[Table]) -> bytes:
    """The tables' score sheets. A table without a game gets a blank one with its names."""
    pen = Pen(heading(tournament))
    for table in tables:
        sheet, paper = sheet_of(table.partie), table.paper
        if not paper or paper.continues:
            pdf_file.draw(pen, replace(sheet, note=table_name(table.series, table.number)))
        if paper:
            _paper(pen, tournament, table, paper)
    return pen.finish()


def _paper(pen: Pen, tournament: Tournament, table: Table, paper: PaperList) -> None:
    head = [gettext("Name"), gettext("Game points"), gettext("Won"), gettext("Lost")]
    rows: list[Sequence[Cell]] = [[*head, gettext("Final result")]]
    names = table.names_on_paper(paper.continues)
    for name, seat, tally in zip(names, paper.seats, paper.tallies, strict=True):
        points = None if paper.is_final else seat.total
        rows.append([name, points, seat.won, seat.lost, tally.total])
    if paper.continues:
        counted, lineup = table.tallies(), table.partie.lineup
        sums = [gettext("With the Tafel"), *(counted[seat - 1].total for seat in lineup)]
        rows = [[*row, last] for row, last in zip(rows, sums, strict=True)]
    how = gettext("The rest, from paper") if paper.continues else gettext("Handed in on paper")
    draw_table(pen, heading(tournament), f"{table_name(table.series, table.number)} · {how}", rows)
