"""What becomes of later lines when the list before them changes.

A line's dealer and Bock factor were mostly the Tafel's own doing, so they move with a change.
What the table set by hand stays, and so does what cannot move without making a game impossible.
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
    """Where a line departs from the course of the evening."""

    dealer: bool = False
    bock: bool = False
    starts_bock: bool = False


AS_IT_STANDS = ByHand(dealer=True, bock=True, starts_bock=True)


@dataclass(frozen=True)
class ListedLine:
    """A line with what its place in the list adds to it."""

    line: Line
    struck: bool = False
    bock_called: int = 0  # rounds called by hand before it
    by_hand: ByHand = AS_IT_STANDS
    corrected: bool = False
    would_sit_out: int | None = None  # whose game kept the deal from moving

    def reached_from(self, course: Course) -> Course:
        """A call stays called, even if the line after it is struck."""
        return course.calling(self.bock_called, self.line.deal.rules)


def through(course: Course, lines: Iterable[ListedLine]) -> Course:
    for listed in lines:
        course = listed.reached_from(course)
        if not listed.struck:
            course = course.after(listed.line)
    return course


def loosened(course: Course, lines: Iterable[ListedLine]) -> list[ListedLine]:
    """The lines before a change, each free to move wherever it only followed the course."""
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
    """The lines as they follow from this course."""
    result = []
    for listed in lines:
        if not listed.struck:
            listed = _moved(listed, listed.reached_from(course))
        result.append(listed)
        course = through(course, [listed])
    return result


def rescored(line: Line, deal: Deal) -> Line:
    """The same game under another deal. Typed numbers stay, but the usual bonuses follow."""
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
