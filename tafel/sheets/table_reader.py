"""From the rows of a table file to lines: the Tafel's own export, or a sheet kept by hand."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace

from django.utils.translation import gettext, gettext_noop

from tafel import words
from tafel.forms.details import DetailsForm
from tafel.forms.fields import Fields
from tafel.forms.line import read_entry
from tafel.rules.bock import CALLED_OFF, FACTORS, MOST_STACKED, starts_bock
from tafel.rules.counting import Result, counting, spread
from tafel.rules.house import Rules, Scoring
from tafel.rules.lines import Entry, Line, shape
from tafel.rules.refusal import Refusal, SitsOut
from tafel.rules.seating import Deal, check_seating, usual_length
from tafel.rules.standings import add_up
from tafel.rules.values import STAGES
from tafel.sheets import vocabulary
from tafel.sheets.layout import Layout, Row, layout
from tafel.sheets.reading import IN_ROW, Reading, details_dropped, place, rescored
from tafel.sheets.sheet import Sheet, SheetLine
from tafel.sheets.table_series import in_series
from tafel.sheets.vocabulary import key, known

TICKS = (*STAGES, "kontra", "re", "jungfrau", "durchmarsch")
UNTICKED = {"", "0", "nein", "no", "false", "falsch"}
MAYBE_RUNNING = gettext_noop("%(cause)s If the cells are running totals, have them read as such.")

Points = list[dict[int, int]]  # of each game, by seat


def read(table: Iterable[list[str]], running: bool) -> Reading:
    found = layout(table)
    singles = [{seat: n for seat, n in row.numbers.items() if n} for row in found.games]
    differences = _differences(found.games)
    own = any("rules" in row.details for row in [*found.games, *found.sums])
    notices = found.notices
    if not own and not _confirmed(found, singles) and _confirmed(found, differences):
        running = True
        notices.append(gettext("The sum row shows that the cells are running totals."))
    try:
        sheet, dropped = _sheet(found, differences if running else singles, own)
    except Refusal as refusal:
        if own or running or not _all_single(differences):
            raise
        raise Refusal(MAYBE_RUNNING, cause=words.reason(refusal)) from refusal

    if not own and (official := _with_bonuses(sheet)) and _confirmed(found, _points(official)):
        sheet = official
    if not own and sheet.rules.scoring is not Scoring.CLASSIC:
        way = gettext(words.SCORINGS[sheet.rules.scoring])
        notices.append(gettext("Way of counting, going by the numbers: %(way)s.") % {"way": way})
    if found.sums and not _agrees(found.sums[-1].numbers, _points(sheet)):
        notices.append(_mismatch(found.sums[-1], found.names, add_up(_points(sheet))))
    unconfirmed = ""
    if not (own or running or _confirmed(found, singles) or _confirmed(found, _points(sheet))):
        unconfirmed = gettext("Each cell was read as a single game. No sum row confirms that.")
    if own:
        sheet = _described(sheet, found.about)
    return Reading(sheet, notices + details_dropped(dropped), unconfirmed)


def _described(sheet: Sheet, about: dict[str, str]) -> Sheet:
    day = about.get("date", "").removesuffix(" 00:00:00")  # as a workbook holds a date
    return replace(sheet, **DetailsForm(about | {"date": day}).changes(sheet.started))


def _points(sheet: Sheet) -> Points:
    return [line.points for line in sheet.lines]


def _confirmed(found: Layout, points: Points) -> bool:
    return any(row.numbers and _agrees(row.numbers, points) for row in found.sums)


def _with_bonuses(sheet: Sheet) -> Sheet | None:
    """As a club means its list: game points in the lines, and Seeger-Fabian only in the footer."""
    if sheet.rules.scoring is not Scoring.CLASSIC or len(sheet.names) < 3 or not sheet.lines:
        return None
    rules = replace(sheet.rules, scoring=Scoring.TOURNAMENT)
    way, records = counting(rules), []
    for line in sheet.lines:
        deal, points = replace(line.deal, rules=rules), line.points
        if line.result in (Result.WON, Result.LOST):
            (number,) = points.values()
            shares = way.won(number) if number > 0 else way.lost(-number, 1, deal)
            points = spread(shares, line.declarers, deal)
        records.append(SheetLine(replace(line, deal=deal, points=points)))
    return replace(sheet, rules=rules).cut_by_length(records, sheet.length)


def _differences(games: list[Row]) -> Points:
    """The games, if the cells are running totals. A blank leaves a total as it was."""
    totals: dict[int, int] = {}
    result = []
    for row in games:
        changes = {seat: total - totals.get(seat, 0) for seat, total in row.numbers.items()}
        result.append({seat: change for seat, change in changes.items() if change})
        totals |= row.numbers
    return result


def _agrees(stated: Mapping[int, int], points: Points) -> bool:
    totals = add_up(points)
    return all(totals[seat] == number for seat, number in stated.items())


def _all_single(points: Points) -> bool:
    return _scoring(points) is not Scoring.CLASSIC or all(len(line) <= 1 for line in points)


def _mismatch(sums: Row, names: Mapping[int, str], totals: Mapping[int, int]) -> str:
    one = gettext("%(name)s has %(total)s, not %(stated)s")
    wrong = "; ".join(
        one % {"name": names[seat], "total": totals[seat], "stated": stated}
        for seat, stated in sums.numbers.items()
        if stated != totals[seat]
    )
    said = gettext("The sums in row %(n)s do not match the games: %(wrong)s. The games count.")
    return said % {"n": sums.n, "wrong": wrong}


def _scoring(points: Points) -> Scoring:
    """How a hand-kept sheet is counted. One odd line is a slip, not another way of counting."""
    shapes = Counter(shape(line) for line in points)
    signs = set("".join(shapes))
    with_bonuses = (shape(line).startswith("-++") and len({*line.values()}) == 2 for line in points)
    if sum(with_bonuses) > shapes["-"]:
        return Scoring.TOURNAMENT
    if signs == {"+"} and shapes["++"] > 1:
        return Scoring.PLUS
    if signs == {"-"} and shapes["--"] > 1:
        return Scoring.BIERLACHS
    return Scoring.CLASSIC


def _sheet(found: Layout, points: Points, own: bool) -> tuple[Sheet, list[int]]:
    names, everybody = found.names, tuple(found.names)
    rules, length = Rules(scoring=_scoring(points)), usual_length(len(names))
    lines: list[Line] = []
    totals: Counter[int] = Counter()
    lengths, dropped = [], []

    def agreed(row: Row) -> tuple[int, ...]:
        """Take note of the rules that hold from this row on, and give its line-up."""
        nonlocal rules, length
        if "rules" in row.details:
            rules, length = vocabulary.agreement(row.details["rules"])
        if lines and rules.scoring is not lines[0].deal.rules.scoring:
            raise Refusal(gettext_noop("The way of counting is fixed once the first line stands."))
        before = lines[-1].deal.lineup if lines else everybody
        return vocabulary.seats(row.details.get("lineup", ""), names) or before

    for row, numbers in zip(found.games, points, strict=True):
        with place(IN_ROW, row.n, names):
            lineup = agreed(row)
            in_turn = [*(lines[-1].deal.clockwise if lines else ()), *lineup]
            deal = Deal(lineup, next(seat for seat in in_turn if seat in lineup), rules=rules)
            line = _line(row, numbers, deal, names)
        lengths.append(length)
        totals.update(line.points)
        lines.append(replace(line, starts_bock=starts_bock(line, totals)))
        stated = known("result").get(key(row.details.get("result", "")), line.result)
        if stated != line.result or (
            own and "game" in row.details and not (line.play or line.ramsch)
        ):
            dropped.append(len(lines))

    last = found.sums[-1] if found.sums else Row(found.games[-1].n if lines else 1)
    with place(IN_ROW, last.n, names):
        lineup = agreed(last)
        check_seating(Deal(lineup, lineup[0], rules=rules), names)
    rows = zip(lines, found.games, strict=True)
    records = [SheetLine(line, bock_called=_called(row)) for line, row in rows]
    chosen = length != usual_length(len(lineup))
    sheet = Sheet(names, rules, length, lineup, length_chosen=chosen, bock_called=_called(last))
    if own and lines and "series" in found.games[0].details:
        return in_series(sheet, records, lengths, found.games, last), dropped
    return sheet.cut_by_length(records, lengths[0] if lengths else length), dropped


def _called(row: Row) -> int:
    with place(IN_ROW, row.n):
        rounds = vocabulary.points(row.details.get("bock_called", "")) or 0
    return max(CALLED_OFF, min(rounds, MOST_STACKED))


def _line(row: Row, numbers: dict[int, int], deal: Deal, names: dict[int, str]) -> Line:
    details = row.details
    bock = vocabulary.points(details.get("bock", ""))
    if bock in FACTORS and deal.rules.with_bock:
        deal = replace(deal, bock=bock or 1)
    deal = replace(deal, ramsch_round=key(details.get("ramsch_round", "")) not in UNTICKED)
    check_seating(deal, names)
    entry = _entry(details, numbers, names)

    dealers: tuple[int, ...] = ()
    with suppress(Refusal):  # initials or numbers tell nothing for sure
        dealers = vocabulary.seats(details.get("dealer", ""), names)
    if dealers and "result" in details:
        out = tuple(sorted(vocabulary.seats(details.get("out", ""), names)))
        deal = replace(deal, dealer=dealers[0], out=out)
        check_seating(deal, names)
        return rescored(entry, numbers, deal)
    if dealers:
        return rescored(entry, numbers, deal.dealt_by(dealers[0]))
    try:
        return rescored(entry, numbers, deal.dealt_by(deal.dealer))
    except SitsOut:  # the dealer was only a guess
        return rescored(entry, numbers, deal)


def _entry(details: dict[str, str], numbers: dict[int, int], names: dict[int, str]) -> Entry:
    """Through the same reader as a game from the calculator."""
    result = known("result").get(key(details.get("result", "")))
    game = known("game").get(key(details.get("game", "")), "")
    figures = ("spitzen", "augen", "bid", "geschoben")
    fields = {name: re.sub(r"[.,]0+$", "", details.get(name, "")) for name in figures}
    fields |= {name: "1" for name in TICKS if key(details.get(name, "")) not in UNTICKED}
    fields |= {"game": game, "side": known("side").get(key(details.get("side", "")), "")}
    fields["outcome"] = result if result in (Result.WON, Result.LOST) else ""
    if game:
        with suppress(Refusal):
            sent = Fields({name: [value] for name, value in fields.items()})
            declarers = vocabulary.seats(details.get("declarer", ""), names)
            sent.setlist("declarer", [str(seat) for seat in declarers])
            return read_entry(sent)
    return Entry(typed=numbers, typed_ramsch=result is Result.RAMSCH)
