"""Scores stored and imported lines. Their points count, and details that contradict them go."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace

from tafel.rules.bock import starts_bock
from tafel.rules.counting import Result
from tafel.rules.lines import Entry, Line, score
from tafel.rules.refusal import Refusal
from tafel.rules.seating import Deal


def fitted(entry: Entry, deal: Deal) -> Line:
    """Scores an entry that has both typed points and a game's details.

    If the details do not give those points, the Bock factor is dropped, or else the details are.
    """
    for tried in (deal, replace(deal, bock=1)):
        with suppress(Refusal):
            line = score(entry, tried)
            if line.points == entry.typed and (line.result is Result.RAMSCH) == entry.typed_ramsch:
                return line
    return score(Entry(typed=entry.typed, typed_ramsch=entry.typed_ramsch), deal)


def repaired(entry: Entry, deal: Deal, started_bock: bool) -> Line:
    """Like `fitted`, but also checks who is said to sit out, and the start of a Bock round."""
    try:
        line = fitted(entry, deal)
    except Refusal:
        line = fitted(entry, replace(deal, out=()))
    # The totals at the time are not known, so any points may have made a Schnapszahl.
    maybe_schnapszahl = deal.rules.bock_on_schnapszahl and bool(line.points)
    can_start = maybe_schnapszahl or starts_bock(line, Counter())
    return replace(line, starts_bock=started_bock and can_start)
