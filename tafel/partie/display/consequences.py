"""Compares the later lines with and without a recount, for the question after a mend."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.utils.translation import gettext

from tafel.partie.mending import Consequence, LaterLinesDiffer
from tafel.rules.lines import Line
from tafel.rules.seating import Deal
from tafel.web import words

MOST_SHOWN = 60


class Compared(NamedTuple):
    no: int
    game: str  # identifies the game, if its points are the same either way
    kept: list[str]
    followed: list[str]


def both_ways(differ: LaterLinesDiffer, names: Mapping[int, str]) -> dict[str, Any]:
    moving = [each for each in differ.consequences if each.kept != each.followed]
    kept, followed = differ.next_kept, differ.next_followed
    shows_bock = len({_round(deal) for deal in (kept, followed, differ.next_so_far)}) > 1
    next_game = [
        [_dealer(deal, names), _round(deal)] if shows_bock else [_dealer(deal, names)]
        for deal in (kept, followed)
    ]
    return {
        "compared": [_compared(each, names) for each in moving[:MOST_SHOWN]],
        "not_shown": len(moving[MOST_SHOWN:]),
        "next_game": Compared(differ.next_no, gettext("the next game"), *next_game),
        "stuck": [_stuck(each, names) for each in differ.consequences if each.would_sit_out],
    }


def _compared(consequence: Consequence, names: Mapping[int, str]) -> Compared:
    """Lists the facts in which the kept line and the recounted line differ."""

    def facts(line: Line) -> list[str]:
        starts = words.NOTES["starts_bock"] if line.starts_bock else words.NOTES["starts_none"]
        numbers = words.numbers(line, names)
        return [_dealer(line.deal, names), _round(line.deal), numbers, gettext(starts)]

    no, kept, followed, _ = consequence
    differing = [(a, b) for a, b in zip(facts(kept), facts(followed), strict=True) if a != b]
    game = words.own_numbers(kept, names) if kept.points == followed.points else ""
    return Compared(no, game, [a for a, _ in differing], [b for _, b in differing])


def _dealer(deal: Deal, names: Mapping[int, str]) -> str:
    return gettext("%(name)s deals") % {"name": names[deal.dealer]}


def _round(deal: Deal) -> str:
    if deal.ramsch_round:
        return gettext("Ramsch round")
    return words.bock_name(deal.bock) if deal.bock > 1 else gettext("no Bock")


def _stuck(consequence: Consequence, names: Mapping[int, str]) -> str:
    said = gettext(
        "The deal cannot move in game %(no)s (%(numbers)s): %(name)s would sit out. "
        "It keeps its dealer, %(dealer)s."
    )
    return said % {
        "no": consequence.no,
        "numbers": words.own_numbers(consequence.kept, names),
        "name": names[consequence.would_sit_out or 0],
        "dealer": names[consequence.kept.deal.dealer],
    }
