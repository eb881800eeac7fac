"""The header of a table file: which row it is, and what each column holds."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise

from django.utils.translation import gettext_noop

from tafel.rules.refusal import Refusal
from tafel.rules.values import BIDS, STAGES
from tafel.sheets import vocabulary
from tafel.sheets.table import DETAILS
from tafel.sheets.vocabulary import is_blank, is_number, key, known, points

TITLE_ROWS = 20
NO_HEADER = gettext_noop(
    "No row with the players’ names was found. A list has a column a player and a row a game."
)
ALSO_SURNAMES = {*STAGES, "bock", "re", "jungfrau"}

Cells = dict[int, str]  # by column, without the blanks


class NoList(Refusal):
    def __init__(self, reason: str = NO_HEADER) -> None:
        super().__init__(reason)


@dataclass(frozen=True)
class Columns:
    players: list[int]
    details: dict[int, str]
    unread: list[int]  # headed like a player's, but holding only words


def header_index(rows: list[Cells]) -> int:
    """The row of words with a game right below it; of several, the widest."""
    found = {}
    for index, (cells, below) in enumerate(pairwise([*rows[:TITLE_ROWS], {}])):
        if _own_details_at(cells):
            return index
        if len(cells) >= 2 and not _is_game(cells):
            found[index] = (_is_game(below), len(cells))
    if not found:
        raise NoList
    return max(found, key=found.__getitem__)


def is_subheading(cells: Cells) -> bool:
    """Such as "Punkte" under every name."""
    (word, times), *others = Counter(map(key, cells.values())).most_common()
    return not others and times > 1 and word in vocabulary.OTHER_COLUMNS


def columns(header: Cells, body: list[Cells]) -> Columns:
    details = {at: name for at, cell in header.items() if (name := known("column").get(key(cell)))}
    first = min(header)
    if own := _own_details_at(header):
        players = [at for at in header if first < at < own]
        return Columns(players, {at: name for at, name in details.items() if at >= own}, [])

    if "spitzen" not in details.values():  # without them, nobody ticks off Schneider
        details = {at: name for at, name in details.items() if name not in ALSO_SURNAMES}
    named = [at for at, cell in header.items() if at not in details and not _is_label(cell)]
    if _counts([cells.get(first, "") for cells in body]):  # whatever it is headed with
        named, labelled = [at for at in named if at != first], [at for at in header if at != first]
    else:
        labelled = [at for at in header if key(header[at]) not in vocabulary.NUMBER_COLUMNS]
    wordy = [at for at in named[3:] if _only_words([cells[at] for cells in body if at in cells])]
    players = [at for at in named if at not in wordy]
    # Someone may be called Geber or Runde, too.
    players += [
        at for at in labelled if at > first and at not in named and _scores(at, named, body)
    ]
    details = {at: name for at, name in details.items() if at not in players}
    if details.get(first) == "game":
        del details[first]
    return Columns(sorted(players), details, wordy)


def _is_game(cells: Cells) -> bool:
    """It holds a number, or little but the dashes of a game that all passed."""
    blanks = sum(map(is_blank, cells.values()))
    return any(map(is_number, cells.values())) or blanks > 2 * (len(cells) - blanks)


def _own_details_at(header: Cells) -> int | None:
    """In the Tafel's own files the players stand before these columns, whatever they are called."""
    labels = [known("column").get(key(header.get(at, ""))) for at in range(max(header) + 1)]
    marker = list(DETAILS)[:3]
    return max((at for at in header if labels[at : at + 3] == marker), default=None)


def _is_label(cell: str) -> bool:
    labels = vocabulary.NUMBER_COLUMNS | vocabulary.OTHER_COLUMNS | vocabulary.SUMS
    return cell in ("#", "№") or key(cell) in labels | vocabulary.PASSED


def _counts(column: list[str]) -> bool:
    counted = [cell.rstrip(".") for cell in column if cell.rstrip(".").isdecimal()]
    return len(counted) > 1 and counted[:3] == ["1", "2", "3"][: len(counted)]


def _only_words(column: list[str]) -> bool:
    said = [cell for cell in column if key(cell) and not is_blank(cell)]
    return bool(said) and all(cell[0].isalpha() for cell in said)


def _scores(at: int, players: list[int], body: list[Cells]) -> bool:
    """Whether a game's number ever stands in this column and in no player's."""
    for cells in body:
        with suppress(Refusal):
            alone = not any(points(cells.get(other, "")) for other in players)
            if alone and abs(points(cells.get(at, "")) or 0) >= BIDS[0]:
                return True
    return False
