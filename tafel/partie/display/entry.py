"""The entry form: the seats, the value grid, and what is filled in already."""

from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

from django.utils.translation import gettext, gettext_noop

from tafel.files.names import short_names
from tafel.partie.display.board import roles
from tafel.rules.bock import FACTORS
from tafel.rules.seating import DEALS_AND_SITS_OUT, SITS_OUT, Deal
from tafel.rules.spitzen import SUITS
from tafel.rules.submission import UNUSUAL_BONUS
from tafel.rules.values import BASES, BIDS, MOST_SPITZEN, NULL_VALUES, DeclaredGame, Kind
from tafel.web import words
from tafel.web.fields import NOT_A_NUMBER, Fields
from tafel.web.line_fields import GRID_SPITZEN, on_the_grid

BEHIND_MORE = ["schwarz", "schneider_angesagt", "schwarz_angesagt", "ouvert", "re"]
BEHIND_MORE += ["spitzen", "augen", "bid"]

# The messages of the entry's script.
PHRASES = {
    "not_a_number": NOT_A_NUMBER,
    "sits_out": SITS_OUT,
    "deals_and_sits_out": DEALS_AND_SITS_OUT,
    "each": gettext_noop("%(n)s each"),
    "bid_to": gettext_noop("bid up to %(n)s"),
    "pick_game": gettext_noop("What did %(name)s play?"),
    "type_number": gettext_noop("What does %(name)s write?"),
    "no_such_game": gettext_noop("No game gives %(n)s, but you can enter it."),
    "ohne_hint": gettext_noop("“Without” leaves the top Jack, and so a trick, to the opponents."),
    "ask_bonuses": UNUSUAL_BONUS,
    "not_overbid": gettext_noop("not overbid"),
    "with_augen": gettext_noop("%(n)s Augen"),
    "worth_won": gettext_noop("Won: %(n)s"),
    "worth_lost": gettext_noop("Lost, double: %(n)s"),
}


class SeatKey(NamedTuple):
    seat: int
    name: str
    short_name: str
    role: str
    out: bool
    typed: str


class GridCell(NamedTuple):
    key: str
    value: int
    spitzen: str = ""
    note: str = ""


class GridColumn(NamedTuple):
    kind: Kind
    is_suit: bool
    cells: list[GridCell]


def entry(deal: Deal, names: Mapping[int, str], sent: Fields, face: str) -> dict[str, Any]:
    """Returns the entry form's context. It opens on the tab `face` unless `sent` needs another."""
    values = on_the_grid(sent)
    role, short = roles(deal), short_names(names, len(deal.lineup))
    seats = [
        SeatKey(
            seat,
            names[seat],
            short[seat],
            role[seat],
            seat in deal.out,
            sent.get(f"points_{seat}") or "",
        )
        for seat in deal.lineup
    ]
    if any(seat.typed for seat in seats):
        face = "pad"
    elif deal.allows_ramsch and "ramsch" in sent.getlist("game"):
        face = "ramsch"
        # The loser's Augen have a field of their own, and must never become a declarer's.
        values["ramsch_augen"], values["augen"] = values.get("augen") or "", ""
    elif values.get("cell"):
        face = "calculator"
    return {
        "face": face,
        "values": values,
        "seats": seats,
        "grid": [*_trump_columns(), _null_column()],
        "deal": deal,
        "more_open": any(values.get(name) not in (None, "", "0") for name in BEHIND_MORE),
        "more_spitzen": range(GRID_SPITZEN + 1, max(MOST_SPITZEN.values()) + 1),
        "bids": dict.fromkeys(filter(None, [*map(str, BIDS), values.get("bid")])),
        "factors": FACTORS,
    }


@cache
def _trump_columns() -> list[GridColumn]:
    rows = range(1, GRID_SPITZEN + 1)
    return [
        GridColumn(
            kind,
            kind in SUITS,
            [GridCell(f"{kind}-{n}", DeclaredGame(kind, n).value, spitzen=str(n)) for n in rows],
        )
        for kind in BASES
    ]


def _null_column() -> GridColumn:
    def note(stages: tuple[str, ...]) -> str:
        if len(stages) > 1:
            return gettext("both")
        return words.STAGES[stages[0]] if stages else ""

    cells = [
        GridCell("-".join(("null", *stages)), value, note=note(stages))
        for stages, value in NULL_VALUES.items()
    ]
    return GridColumn(Kind.NULL, False, cells)
