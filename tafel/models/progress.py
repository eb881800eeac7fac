"""Where a Partie stands: its totals, and how the next game will be dealt."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from tafel.models.partie import Partie
from tafel.models.written import Written, all_points, written
from tafel.rules.bock import Schedule
from tafel.rules.course import Course
from tafel.rules.seating import Deal
from tafel.rules.standings import add_up


@dataclass(frozen=True)
class Progress:
    rows: list[Written]  # the struck ones too
    standing: list[Written]
    course: Course  # after them all, and after a Bock round called since
    deal: Deal  # of the game to come

    @property
    def no(self) -> int:
        """The number of the game to come."""
        return len(self.standing) + 1

    @property
    def last(self) -> Written | None:
        return self.standing[-1] if self.standing else None

    @property
    def after(self) -> str:
        return str(self.last.uuid) if self.last else ""


def progress(partie: Partie) -> Progress:
    """As of `partie.version`: a line written since is left for the next look."""
    rows = written(partie)
    while rows and rows[-1].version > partie.version:
        rows.pop()
    course = course_of(rows).calling(partie.bock_called, partie.rules)
    deal = course.deal(tuple(partie.lineup), partie.rules, partie.next_dealer)
    return Progress(rows, [row for row in rows if not row.struck], course, deal)


def course_of(rows: Sequence[Written]) -> Course:
    """What `recount.through` gives, without decoding the lines that do not matter for it."""
    standing = [row for row in rows if not row.struck]
    course = Course(totals=add_up(all_points(standing)), schedule=schedules(rows)[-1])
    return replace(course, last=standing[-1].line) if standing else course


def schedules(rows: Sequence[Written]) -> list[Schedule]:
    """The Bock rounds under which each row was played, and last those after them all."""
    result, schedule = [], Schedule()
    for row in rows:
        if row.bock_called:
            schedule = schedule.starting(row.bock_called, row.line.deal.rules)
        result.append(schedule)
        if not row.struck and (schedule.rounds or row.starts_bock):
            schedule = schedule.after(row.line)
    return [*result, schedule]
