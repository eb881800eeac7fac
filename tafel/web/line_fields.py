"""A line as form fields, and back. The names are in docs/interface.md."""

import re
from dataclasses import asdict, replace
from typing import Any

from django.utils.translation import gettext_noop

from tafel.rules.bock import FACTORS
from tafel.rules.counting import Result
from tafel.rules.house import check_rules
from tafel.rules.lines import Entry, Line
from tafel.rules.plain import from_plain
from tafel.rules.ramsch import Ramsch
from tafel.rules.refusal import Refusal
from tafel.rules.seating import Deal, check_table_size
from tafel.rules.submission import Bonuses, Submission
from tafel.rules.values import BASES, NULL_VALUES, STAGES, DeclaredGame, Kind
from tafel.web.fields import (
    CANNOT_BE,
    DASHES,
    NOT_A_NUMBER,
    Fields,
    choice,
    flag,
    number,
    one_of,
    text,
    whole_number,
)

GAMES = (*Kind, Result.RAMSCH, Result.PASSED)
GRID_SPITZEN = 4

# One tap on the value grid says several fields at once.
CELLS: dict[str, dict[str, str]] = {
    f"{kind}-{spitzen}": {"game": kind, "spitzen": str(spitzen)}
    for kind in BASES
    for spitzen in range(1, GRID_SPITZEN + 1)
}
CELLS |= {
    "-".join(("null", *stages)): {"game": "null"} | dict.fromkeys(stages, "1")
    for stages in NULL_VALUES
}
CELLS[Kind.REVOLUTION] = {"game": Kind.REVOLUTION}

INCOMPLETE = {
    "blank": gettext_noop("Nothing is entered yet. Tap the declarer and type the number."),
    "only_a_sign": gettext_noop("%(name)s has only a sign. Type the number, or delete the sign."),
    "no_number": gettext_noop("%(name)s: “%(text)s” is not a whole number."),
    "game": gettext_noop("Which game was it? Tap its value."),
}


def read_submission(data: Fields) -> Submission:
    bock = choice(data, "bock", (0, *FACTORS))
    bonuses = Bonuses(choice(data, "bonuses", list(Bonuses)) or Bonuses.AS_TYPED)
    return Submission(read_entry(data), number(data, "dealer"), int(bock or 0) or None, bonuses)


def read_entry(data: Fields) -> Entry:
    if Result.PASSED in data.getlist("game"):  # the button, whatever else had been tapped
        return Entry()
    data = _spelled_out(data)
    game = choice(data, "game", GAMES)
    typed = _by_seat(data, "points")
    named = {whole_number(seat) for seat in data.getlist("declarer")}
    declarers = tuple(sorted(seat for seat in named if seat is not None))
    if game and any(typed.values()):
        raise Refusal(gettext_noop("A line is either typed numbers or a game, not both."))
    if game == Result.PASSED:
        return Entry()
    if game == Result.RAMSCH:
        return Entry(declarers, ramsch=_ramsch(data))
    if game:
        return Entry(declarers, play=_play(data, game))
    if not typed:
        raise Refusal(INCOMPLETE["game" if declarers else "blank"])
    if flag(data, "minus") and min(typed.values()) >= 0:
        # Without JavaScript a tick stands in for the ± key. In a tournament it spares the bonuses.
        most = max(typed.values())
        typed = {seat: -points if points == most else points for seat, points in typed.items()}
    return Entry(typed=typed, typed_ramsch=flag(data, "ramsch"))


def checked_deal(deal: Deal) -> Deal:
    """One that a phone has sent, with those sitting out who then do."""
    if deal.bock not in FACTORS:
        raise Refusal(CANNOT_BE, field="bock")
    check_rules(deal.rules)
    check_table_size(len(deal.lineup), deal.rules)
    return deal.dealt_by(deal.dealer)


def line_fields(line: Line) -> Fields:
    """The fields that enter this line."""
    values: dict[str, Any] = {"dealer": line.deal.dealer, "bock": line.deal.bock}
    if line.play:
        values |= asdict(line.play)
    elif line.ramsch:
        values |= asdict(line.ramsch) | {"game": Result.RAMSCH}
    else:
        values |= {f"points_{seat}": points for seat, points in line.points.items()}
        values["ramsch"] = line.result is Result.RAMSCH
    said = {name: value for name, value in values.items() if value is not None}
    fields = Fields({name: [_as_sent(value)] for name, value in said.items() if value is not False})
    fields.setlist("declarer", [str(seat) for seat in line.entry.declarers])
    return fields


def on_the_grid(data: Fields) -> Fields:
    """The other way round from `_spelled_out`: with the cell that shows this game."""
    data = data.copy()
    game, spitzen = text(data, "game"), text(data, "spitzen")
    if game == Kind.NULL:
        stages = [each for each in ("hand", "ouvert") if data.pop(each, "0")[-1] in ("1", "on")]
        data["cell"] = "-".join((game, *stages))
    elif f"{game}-{spitzen}" in CELLS:
        data["cell"], data["spitzen"] = f"{game}-{spitzen}", ""
    elif game:
        data["cell"] = f"{game}-{GRID_SPITZEN}" if game in BASES else game
    return data


def _spelled_out(data: Fields) -> Fields:
    cell = choice(data, "cell", CELLS)
    if not cell:
        return data
    data = data.copy()
    for field, value in CELLS[cell].items():
        if field != "spitzen" or not text(data, field):  # more Spitzen than the grid has rows
            data[field] = value
    return data


def _play(data: Fields, game: str) -> DeclaredGame:
    if flag(data, "jungfrau") or flag(data, "durchmarsch") or number(data, "geschoben"):
        raise Refusal(gettext_noop("Jungfrau, Schieben and Durchmarsch belong to a Ramsch."))
    sides = {one_of(side, ("mit", "ohne"), "side") for side in data.getlist("side")} - {""}
    if len(sides) > 1:
        raise Refusal(gettext_noop("With or without? It cannot be both."))
    play = from_plain(
        {
            "game": game,
            "side": sides.pop() if sides else None,
            "outcome": choice(data, "outcome", ("won", "lost")) or None,
            **{field: number(data, field) for field in ("spitzen", "augen", "bid")},
            **{field: flag(data, field) for field in (*STAGES, "kontra", "re")},
        },
        DeclaredGame,
    )
    return replace(play, side=None, spitzen=play.spitzen or None) if play.is_null else play


def _ramsch(data: Fields) -> Ramsch:
    if flag(data, "kontra") or flag(data, "re"):
        raise Refusal(gettext_noop("There is no Kontra in a Ramsch."))
    geschoben = number(data, "geschoben") or 0
    if flag(data, "durchmarsch"):
        return Ramsch(geschoben=geschoben, durchmarsch=True)
    return Ramsch(number(data, "augen"), geschoben, flag(data, "jungfrau"))


def _by_seat(data: Fields, prefix: str) -> dict[int, int]:
    """The fields `prefix_1`, `prefix_2`, … that are not blank."""
    found = (re.fullmatch(prefix + r"_([0-9]{1,9})", field) for field in data)
    numbers = {
        int(match[1]): _points(text(data, match[0]), int(match[1])) for match in found if match
    }
    return {seat: value for seat, value in sorted(numbers.items()) if value is not None}


def _points(typed: str, seat: int) -> int | None:
    if typed.translate(DASHES) in ("+", "-"):
        raise Refusal(INCOMPLETE["only_a_sign"], seat=seat)
    try:
        return whole_number(typed)
    except Refusal as refusal:
        if refusal.reason != NOT_A_NUMBER:
            raise
        raise Refusal(INCOMPLETE["no_number"], seat=seat, **refusal.facts) from refusal


def _as_sent(value: object) -> str:
    return "1" if value is True else str(value)
