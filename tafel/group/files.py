"""A season's exports: CSV, XLSX, PDF and JSON."""

from collections.abc import Callable
from decimal import Decimal

import msgspec
from django.utils.translation import gettext

from tafel.files.exports import csv_file, xlsx_file
from tafel.files.exports.table import Cell
from tafel.files.json_format import FORMAT
from tafel.group.backup import backup_of
from tafel.group.display import heading, how_it_ranks, series_count, table_rows
from tafel.group.kasse import kasse_of
from tafel.group.seasons import ALL, Season
from tafel.models import Right
from tafel.rules.plain import to_plain

PDF_ROWS = 24  # few enough to be read on a pub's wall


def table(season: Season) -> list[list[Cell]]:
    ranked: list[Cell] = [gettext("Place"), gettext("Name"), how_it_ranks(season.rules)]
    rows = [[*ranked, gettext("Series played"), gettext("Points"), gettext("Won"), gettext("Lost")]]
    for member, account, rank, score, *_ in table_rows(season):
        series = Decimal(str(series_count(account.share)))
        rows.append(
            [
                rank,
                member.name,
                score,
                series,
                sum(account.totals),
                account.sum.won,
                account.sum.lost,
            ]
        )
    return rows


def evenings(season: Season) -> list[list[Cell]]:
    """The season's totals, with a row a table and a column a person, as the import reads them."""
    sittings = season.with_scores()
    totals = [{score.member: score.total for score in each.scores.all()} for each in sittings]
    people = sorted({member for each in totals for member in each}, key=lambda each: each.number)
    ranks = {place.account.person: place.rank for place in season.table}
    rows: list[list[Cell]] = [[gettext("Date"), gettext("Games"), *(each.name for each in people)]]
    for sitting, own in zip(sittings, totals, strict=True):
        rows.append([sitting.date, sitting.games, *map(own.get, people)])
    rows.append(
        [gettext("Total"), None, *(sum(own.get(each, 0) for own in totals) for each in people)]
    )
    rows.append([gettext("Place"), None, *(ranks.get(each.pk) for each in people)])
    return rows


def as_csv(season: Season) -> bytes:
    return csv_file.write_rows(map(csv_file.written, row) for row in evenings(season))


def as_xlsx(season: Season) -> bytes:
    tables = {gettext("Table"): table(season), gettext("Evenings"): evenings(season)}
    return xlsx_file.write_tables(tables)


def as_pdf(season: Season) -> bytes:
    # The PDF library is slow to load, and most requests do not need it.
    from tafel.files.exports.pdf_pen import Pen
    from tafel.files.exports.pdf_table import draw_table

    head = [gettext("Place"), gettext("Name"), gettext("Series played"), gettext("Points")]
    rows = [(row.rank, row.member.name, row.series, row.score) for row in table_rows(season)]
    pen = Pen(heading(season))
    draw_table(pen, heading(season), how_it_ranks(season.rules), [head, *rows], PDF_ROWS)
    return pen.finish()


def as_json(season: Season, right: Right, url_of: Callable[[str], str]) -> bytes:
    """The season's table as JSON. Members also get the Kasse, and the keeper the backup."""
    group, names = season.group, {pk: each.name for pk, each in season.members.items()}
    content: dict[str, object] = {
        "format": FORMAT,
        "watch_url": url_of(group.key_for(min(right, Right.WATCH))),
        "public_url": url_of(group.public_key),
        "name": group.name,
        "season": season.year or ALL,
        "table": [
            {
                "name": names[account.person],
                "series": series_count(account.share),
                "total": sum(account.totals),
                "score": score.numerator if score.denominator == 1 else round(float(score), 2),
                "won": account.sum.won or 0,
                "lost": account.sum.lost or 0,
                "rank": rank,
            }
            for account, score, rank in season.table
        ],
    }
    if right >= Right.WATCH:
        kasse = kasse_of(group)
        owed = {names[pk]: cents for pk, cents in kasse.owed_to_kitty.items() if cents}
        content["kasse"] = {"balance": kasse.in_kitty, "owed": owed}
    if right is Right.WRITE:
        content |= to_plain(backup_of(group))
    return msgspec.json.encode(content) + b"\n"


WRITERS: dict[str, Callable[[Season], bytes]] = {"csv": as_csv, "xlsx": as_xlsx, "pdf": as_pdf}
