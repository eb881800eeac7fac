"""Recomputes the dealers and Bock factors of later lines after an earlier line has changed.

A dealer or factor that the players set by hand is kept, and so is one that cannot change without
making its game impossible.
"""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from tafel.rules.course import Course
from tafel.rules.lines import Line, bonuses, score
from tafel.rules.refusal import Refusal, SitsOut
from tafel.rules.seating import Deal


class ByHand(NamedTuple):
    """Which of a line's settings were made by hand, and so are kept in a recount."""

    dealer: bool = False
    bock: bool = False
    starts_bock: bool = False


AS_IT_STANDS = ByHand(dealer=True, bock=True, starts_bock=True)


@dataclass(frozen=True)
class ListedLine:
    """A line with its state in the list, such as being struck."""

    line: Line
    struck: bool = False
    bock_called: int = 0  # rounds called by hand before it
    by_hand: ByHand = AS_IT_STANDS
    corrected: bool = False
    would_sit_out: int | None = None  # a declarer who would sit out if the dealer were moved

    def reached_from(self, course: Course) -> Course:
        """Applies the Bock rounds called before this line.

        They count even if the line is struck.
        """
        return course.calling(self.bock_called, self.line.deal.rules)


def through(course: Course, lines: Iterable[ListedLine]) -> Course:
    """Returns the course after these lines."""
    for listed in lines:
        course = listed.reached_from(course)
        if not listed.struck:
            course = course.after(listed.line)
    return course


def loosened(course: Course, lines: Iterable[ListedLine]) -> list[ListedLine]:
    """Marks as `by_hand` only the settings that differ from what the course would have given.

    Call it before a change, so that `recount` can move the others afterwards.
    """
    result = []
    for listed in lines:
        line, deal, here = listed.line, listed.line.deal, listed.reached_from(course)
        due = here.deal(deal.lineup, deal.rules)
        by_hand = ByHand(
            dealer=deal.dealer != due.dealer,
            bock=(deal.bock, deal.ramsch_round) != (due.bock, due.ramsch_round),
            starts_bock=line.starts_bock != here.judged(line).starts_bock,
        )
        result.append(replace(listed, by_hand=by_hand))
        course = through(course, [listed])
    return result


def recount(course: Course, lines: Iterable[ListedLine]) -> list[ListedLine]:
    """Returns the lines with the dealers and Bock factors that follow from this course."""
    result = []
    for listed in lines:
        if not listed.struck:
            listed = _moved(listed, listed.reached_from(course))
        result.append(listed)
        course = through(course, [listed])
    return result


def rescored(line: Line, deal: Deal) -> Line:
    """Scores the same game under another deal. Typed points are kept; standard bonuses adapt."""
    if deal == line.deal:
        return line
    entry = line.entry
    if entry.typed and (usual := bonuses(line)):
        (declarer,) = line.declarers
        own = {declarer: line.points[declarer]}
        if line.points == own | usual:
            entry = replace(entry, typed=own | bonuses(replace(line, deal=deal)))
    return score(entry, deal)


def _moved(listed: ListedLine, course: Course) -> ListedLine:
    line, old = listed.line, listed.line.deal
    due = course.deal(old.lineup, old.rules)
    deal = old
    if not listed.by_hand.bock:
        deal = replace(deal, bock=due.bock, ramsch_round=due.ramsch_round)
    with suppress(Refusal):  # a Ramsch outside its round, at a table that plays no other
        line = rescored(line, deal)
    would_sit_out = None
    if not listed.by_hand.dealer and due.dealer != old.dealer:
        try:
            line = rescored(line, line.deal.dealt_by(due.dealer))
        except SitsOut as refusal:
            would_sit_out = refusal.seat
        except Refusal:  # typed bonuses that the new dealer would not get
            would_sit_out = due.dealer
    if listed.by_hand.starts_bock:
        line = replace(line, starts_bock=listed.line.starts_bock)
    else:
        line = course.judged(line)
    return replace(listed, line=line, would_sit_out=would_sit_out)
