"""A submitted entry, with the dealer, Bock factor and bonuses that its writer chose."""

from dataclasses import dataclass, replace
from enum import StrEnum

from tafel.rules.course import Course
from tafel.rules.lines import Entry, Line, bonuses, score
from tafel.rules.refusal import Refusal, gettext_noop
from tafel.rules.seating import Deal


class Bonuses(StrEnum):
    """How to fill in the other players' bonuses when a tournament loss is typed as numbers."""

    AS_TYPED = "none"
    ASK = "ask"  # a blank field gets its bonus, and any other number than that is asked about
    ALL = "all"  # a blank field or a 0 gets its bonus
    USUAL = "usual"  # everybody gets the standard bonus, whatever was typed


class UnusualBonus(Refusal):
    """A typed bonus differs from the standard one, so the writer is asked to confirm it."""

    asks = "bonuses"


UNUSUAL_BONUS = gettext_noop("%(name)s would get a bonus of %(typed)s, not the usual %(due)s.")


@dataclass(frozen=True)
class Submission:
    entry: Entry
    dealer: int | None = None
    bock: int | None = None
    bonuses: Bonuses = Bonuses.AS_TYPED

    def line(self, deal: Deal, course: Course) -> Line:
        if self.dealer and self.dealer != deal.dealer:
            deal = deal.dealt_by(self.dealer)
        line = score(self.entry, replace(deal, bock=self.bock or deal.bock))
        if self.bonuses is not Bonuses.AS_TYPED and self.entry.typed:
            line = self._with_bonuses(line)
        return course.judged(line)

    def _with_bonuses(self, line: Line) -> Line:
        usual = bonuses(line)
        if self.bonuses is Bonuses.ASK:
            for seat, due in usual.items():
                if (typed := self.entry.typed.get(seat, due)) != due:
                    raise UnusualBonus(UNUSUAL_BONUS, seat=seat, typed=typed, due=due)
        points = line.points | usual if self.bonuses is Bonuses.USUAL else usual | line.points
        return score(replace(self.entry, typed=points), line.deal)
