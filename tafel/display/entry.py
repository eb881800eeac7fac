"""The entry form: the seats, the value grid, and what is filled in already."""

from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

from tafel import words
from tafel.display.board import roles
from tafel.forms.fields import Fields
from tafel.forms.line import GRID_SPITZEN, on_the_grid
from tafel.rules.bock import FACTORS
from tafel.rules.seating import Deal
from tafel.rules.spitzen import SUITS
from tafel.rules.values import BASES, BIDS, MOST_SPITZEN, NULL_VALUES, Kind, Play


class Field(NamedTuple):
    seat: int
    name: str
    role: str
    out: bool
    typed: str


class GridCell(NamedTuple):
    key: str
    value: str
    spitzen: str = ""
    note: str = ""


class GridColumn(NamedTuple):
    kind: Kind
    is_suit: bool
    cells: list[GridCell]


@cache
def grid() -> list[GridColumn]:
    rows = range(1, GRID_SPITZEN + 1)
    columns = [
        GridColumn(
            kind,
            kind in SUITS,
            [GridCell(f"{kind}-{n}", str(Play(kind, n).value), spitzen=str(n)) for n in rows],
        )
        for kind in BASES
    ]
    nulls = [
        GridCell("-".join(("null", *stages)), str(value), note=_null_note(stages))
        for stages, value in NULL_VALUES.items()
    ]
    return [*columns, GridColumn(Kind.NULL, False, nulls)]


def entry(deal: Deal, names: Mapping[int, str], sent: Fields, face: str) -> dict[str, Any]:
    """`face` is the one that the phone prefers; what was sent may need another."""
    values = on_the_grid(sent)
    fields = [
        Field(seat, names[seat], role, seat in deal.out, sent.get(f"points_{seat}") or "")
        for seat, role in sorted(roles(deal).items())
    ]
    with_ramsch = deal.rules.with_ramsch or deal.rules.ramsch_rounds or deal.ramsch_round
    if any(field.typed for field in fields):
        face = "pad"
    elif with_ramsch and "ramsch" in sent.getlist("game"):
        face = "ramsch"
    elif values.get("cell"):
        face = "calculator"
    rare = ["schwarz", "schneider_angesagt", "schwarz_angesagt", "ouvert", "re"]
    rare += ["spitzen", "augen", "bid"]
    return {
        "face": face,
        "values": values,
        "fields": fields,
        "grid": grid(),
        "house": deal.rules,
        "with_ramsch": with_ramsch,
        "more_open": any(values.get(name) not in (None, "", "0") for name in rare),
        "more_spitzen": range(GRID_SPITZEN + 1, max(MOST_SPITZEN.values()) + 1),
        "bids": dict.fromkeys(filter(None, [*map(str, BIDS), values.get("bid")])),
        "factors": FACTORS,
    }


def _null_note(stages: tuple[str, ...]) -> str:
    return "ouv. Hand" if len(stages) > 1 else "".join(words.STAGES[each] for each in stages)
