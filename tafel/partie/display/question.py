"""Words a sync conflict (`reconciling.Question`) for the browser to show."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext, ngettext

from tafel.models import Partie
from tafel.partie.reconciling import Question
from tafel.rules.alignment import DROPPED, TimedLine, is_twin, same_game
from tafel.rules.lines import Line
from tafel.rules.recount import through
from tafel.web import words

MOST_CHOICES = 40  # saved lines on either side of a slot that can be chosen in one step


def worded(question: Question, partie: Partie, deck: str) -> dict[str, Any]:
    names = partie.names
    end = through(question.before, [place.listed for place in question.places])
    rows = _rows(question, names, deck)
    games = question.first_no - 1 + sum(bool(row["no"]) for row in rows)
    totals = (f"{names[seat]} {words.figure(end.totals.get(seat, 0))}" for seat in partie.lineup)
    return {
        "version": partie.version,
        "slots": question.slots,
        "saved": question.saved_uids,
        "waiting": question.waiting_uids,
        "recount": question.recount,
        "reason": _reason(question),
        "rows": rows,
        "strikes": _strikes_a_game(question),
        "strangers": bool(question.strangers),
        "result": gettext("Then the list has %(games)s: %(totals)s.")
        % {"games": words.games(games), "totals": ", ".join(totals)},
    }


def _strikes_a_game(question: Question) -> bool:
    """Whether the slots strike a waiting line that has no equal on the list."""
    return any(
        slot == DROPPED
        or (is_twin(slot) and not same_game(question.saved[slot // 2].line, mine.line))
        for slot, mine in zip(question.slots, question.waiting, strict=True)
    )


def _reason(question: Question) -> str:
    if question.strangers:
        instead = gettext("%(now)s instead of %(before)s")
        people = (instead % {"now": b, "before": a} for a, b in question.strangers.items())
        said = gettext(
            "The names have changed while your games waited. They would count for %(people)s."
        )
        return said % {"people": ", ".join(people)}
    if question.ended_series:
        return gettext(
            "Series %(n)s was ended while your games waited. "
            "As written they still belong to it; counted anew, to the next."
        ) % {"n": question.ended_series}
    if question.saved:
        return ngettext(
            "Another phone has been writing too. Is your entry a game of its own, or the same?",
            "Another phone has been writing too. Do the two lists fit together like this?",
            len(question.waiting),
        )
    return gettext("Players, rules or Bock have changed while your games waited.")


def _rows(question: Question, names: Mapping[int, str], deck: str) -> list[dict[str, Any]]:
    """Returns a row for each game.

    A waiting line shares the row of the saved line that it matches.
    """

    def side(timed: TimedLine) -> dict[str, object]:
        line = timed.line
        _, title, notes = words.described(line, deck)
        game = ", ".join([title, *notes]) if line.points else ""
        return {"numbers": words.own_numbers(line, names), "game": game, "at": timed.entered}

    saved = iter(question.saved)

    rows: list[dict[str, Any]] = []
    no = question.first_no - 1
    for place in question.places:
        line, struck = place.listed.line, place.listed.struck
        no += not struck
        if place.index is None:
            if not struck and place.game:
                rows.append({"no": no, "saved": side(next(saved))})
                rows[-1]["becomes"] = _becomes(place.game.line, line, names)
            continue
        slot, waiting = question.slots[place.index], question.waiting[place.index]
        if not is_twin(slot):
            becomes = "" if struck else _becomes(waiting.line, line, names)
            rows.append({"no": 0 if struck else no, "becomes": becomes})
        elif not same_game(twin := question.saved[slot // 2].line, waiting.line):
            said = gettext("The two differ. %(numbers)s counts; you can correct it afterwards.")
            rows[-1]["becomes"] = said % {"numbers": words.own_numbers(twin, names)}
        rows[-1] |= {"waiting": side(waiting), "index": place.index}
        rows[-1]["choices"] = _choices(question, slot, names)
    return rows


def _becomes(before: Line, after: Line, names: Mapping[int, str]) -> str:
    if before.points == after.points:
        return ""
    numbers = words.numbers(after, names)
    if after.deal.bock > 1:
        numbers += f" ({words.bock_name(after.deal.bock)})"
    return gettext("Counted anew: %(numbers)s") % {"numbers": numbers}


def _choices(question: Question, slot: int, names: Mapping[int, str]) -> list[tuple[int, str]]:
    """Returns the slots that a waiting line can be moved to, each with its label."""
    if not question.saved:
        return []
    if len(question.saved) == 1:
        choices = [
            (1, gettext("The same game")),
            (0, gettext("Another game, before it")),
            (2, gettext("Another game, after it")),
        ]
        return [*choices, (DROPPED, gettext("Strike my entry"))]
    choices = [(0, gettext("Another game, before them all"))]
    for index, each in enumerate(question.saved):
        if abs(index - slot // 2) <= MOST_CHOICES:
            facts = {"game": words.own_numbers(each.line, names)}
            choices.append((2 * index + 1, gettext("Already there: %(game)s") % facts))
            choices.append((2 * index + 2, gettext("Another game, after %(game)s") % facts))
    return [*choices, (DROPPED, gettext("Strike my entry"))]
