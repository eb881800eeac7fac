"""A list as rows and columns, which CSV and XLSX share."""

import re
from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple

from django.utils.translation import gettext, gettext_noop

from tafel import words
from tafel.rules.counting import Result
from tafel.rules.house import Rules
from tafel.rules.lines import Line
from tafel.sheets import summary
from tafel.sheets.sheet import Sheet

Cell = str | int | Decimal | None

NO = gettext_noop("No.")
SERIES_OF = gettext_noop("series of %(n)s")
TICK = "x"
# The columns after the players'. Most are named as the fields of a line.
DETAILS = {
    "dealer": gettext_noop("Dealer"),
    "out": gettext_noop("Sitting out"),
    "declarer": gettext_noop("Declarer"),
    "result": gettext_noop("Result"),
    "game": gettext_noop("Game"),
    "spitzen": "Spitzen",
    "side": gettext_noop("with/without"),
    **words.STAGES,
    "augen": "Augen",
    "bid": gettext_noop("Bid"),
}
ONLY_IF_USED = {
    "kontra": "Kontra",
    "re": "Re",
    "bock": "Bock",
    "bock_called": gettext_noop("Bock called"),
    "geschoben": gettext_noop("Passed on"),
    "jungfrau": "Jungfrau",
    "durchmarsch": "Durchmarsch",
    "ramsch_round": gettext_noop("Ramsch round"),
    "lineup": gettext_noop("At the table"),
    "rules": gettext_noop("Rules"),
}
RESULTS = {
    Result.WON: gettext_noop("won"),
    Result.LOST: gettext_noop("lost"),
    Result.RAMSCH: "Ramsch",
    Result.PASSED: gettext_noop("all passed"),
}
SIDES = {"mit": gettext_noop("with"), "ohne": gettext_noop("without")}

# What a spreadsheet would take for a formula, a number, a date or a truth value.
NOT_TEXT = re.compile(r"'*([-+=@(.,$€#\d]|(true|false|wahr|falsch)$)", re.IGNORECASE)


class Table(NamedTuple):
    header: list[Cell]
    games: list[list[Cell]]
    footer: list[list[Cell]]
    total_at: int  # in the footer


def protect(text: str) -> str:
    return f"'{text}" if NOT_TEXT.match(text) else text


def unprotect(text: str) -> str:
    return text.removeprefix("'") if NOT_TEXT.match(text) else text


def table(sheet: Sheet) -> Table:
    def named(seats: Iterable[int]) -> str:
        return ", ".join(sheet.names[seat] for seat in seats)

    def agreed(rules: Rules) -> str:
        return ", ".join(
            [*words.rule_phrases(rules).values(), gettext(SERIES_OF) % {"n": sheet.length}]
        )

    details, rules = [], None
    mixed = any(line.deal.lineup != tuple(sheet.names) for line in sheet.lines)
    called = 0
    for record in sheet.records:
        called = record.bock_called or called  # a call outlives a struck line
        if record.struck:
            continue
        line, deal = record.line, record.line.deal
        cells = _details(line) | {"dealer": named([deal.dealer]), "out": named(deal.out)}
        cells["declarer"] = named(line.declarers)
        cells["lineup"] = named(deal.lineup) if mixed else None
        cells["rules"] = agreed(deal.rules) if deal.rules != rules else None  # from here on
        cells["bock_called"] = called or None
        rules, called = deal.rules, 0
        details.append(cells)
    # The row of totals also says how the Partie would go on.
    now: dict[str, Cell] = {"rules": agreed(sheet.rules) if sheet.rules != rules else None}
    now["bock_called"] = sheet.bock_called or called or None
    now["lineup"] = named(sheet.lineup) if mixed or sheet.lineup != tuple(sheet.names) else None
    used = [name for name in ONLY_IF_USED if any(cells.get(name) for cells in [*details, now])]
    columns = [*DETAILS, *used]

    def row(first: Cell, numbers: Iterable[Cell], cells: dict[str, Cell]) -> list[Cell]:
        return [first, *numbers, *map(cells.get, columns)]

    above = [row(*figures, {}) for figures in summary.breakdown(sheet)]
    below = [row(*summary.figures(sheet, name), {}) for name in ("won", "lost", "rank")]
    if sheet.stakes:
        amounts = (Decimal(sheet.balances[seat]).scaleb(-2) for seat in sheet.names)
        below.append(row(gettext(summary.FOOTER["amount"]), amounts, {}))
    labels: dict[str, Cell] = {name: gettext((DETAILS | ONLY_IF_USED)[name]) for name in columns}
    return Table(
        header=row(gettext(NO), sheet.names.values(), labels),
        games=[
            row(sheet.first_no + index, map(line.points.get, sheet.names), details[index])
            for index, line in enumerate(sheet.lines)
        ],
        footer=[*above, row(*summary.total(sheet), now), *below],
        total_at=len(above),
    )


def _details(line: Line) -> dict[str, Cell]:
    cells: dict[str, Cell] = {"result": gettext(RESULTS[line.result])}
    ticks = {"ramsch_round": line.deal.ramsch_round}
    if line.deal.bock > 1:
        cells["bock"] = line.deal.bock
    if play := line.play:
        cells |= {"game": words.kind_name(play.game), "spitzen": play.spitzen}
        cells |= {"side": play.side and gettext(SIDES[play.side])}
        cells |= {"augen": play.augen, "bid": play.bid}
        ticks |= dict.fromkeys(play.stages, True) | {"kontra": play.doubling > 1, "re": play.re}
    if ramsch := line.ramsch:
        cells |= {"game": "Ramsch", "augen": ramsch.augen, "geschoben": ramsch.geschoben or None}
        ticks |= {"jungfrau": ramsch.jungfrau, "durchmarsch": ramsch.durchmarsch}
    return cells | {name: TICK for name, ticked in ticks.items() if ticked}
