"""Totals from paper as repeated fields, one of each for every person."""

from collections.abc import Sequence
from itertools import zip_longest

from django.utils.translation import gettext, gettext_noop

from tafel.rules.ranking import Tally
from tafel.rules.refusal import Refusal
from tafel.web.fields import Fields, whole_number_in

MISSING_FOR = gettext_noop("“%(field)s” is missing for %(text)s.")


def rows_of(data: Fields, *columns: str) -> list[tuple[str, ...]]:
    """Reads repeated fields side by side. A column that ends early is blank from there on."""
    return list(zip_longest(*map(data.getlist, columns), fillvalue=""))


def read_tally(name: str, typed: Sequence[str], total: str, needs_games: bool = False) -> Tally:
    """Reads one person's total, won and lost games. `total` is the label of the first."""
    labels, figures = (total, gettext("Won"), gettext("Lost")), []
    for label, cell in zip(labels, typed, strict=True):
        figures.append(whole_number_in(f"{label}, {name}", cell))
        if figures[-1] is None and (label == total or needs_games):
            raise Refusal(MISSING_FOR, field=label, text=name)
    points, won, lost = figures
    return Tally(points or 0, won, lost)


def tally_inputs(tallies: Sequence[Tally], total: str = "total") -> dict[str, list[str]]:
    """The repeated fields for these results. `total` is the name of the first."""
    return {
        total: [str(each.total) for each in tallies],
        "won": ["" if each.won is None else str(each.won) for each in tallies],
        "lost": ["" if each.lost is None else str(each.lost) for each in tallies],
    }
