"""An entry as it is handed in: with where its writer overrules the Tafel."""

from dataclasses import dataclass, replace
from enum import StrEnum

from tafel.rules.course import Course
from tafel.rules.lines import Entry, Line, bonuses, lacks_bonuses, score
from tafel.rules.refusal import Refusal, gettext_noop
from tafel.rules.seating import Deal


class Bonuses(StrEnum):
    """What becomes of the others' bonuses where a tournament loss is typed without them."""

    AS_TYPED = "none"
    ASK = "ask"  # a blank field gets its bonus, and a 0 is asked about
    ALL = "all"


class BonusesLacking(Refusal):
    """The table is asked whether it means that."""


LACKING = gettext_noop("%(name)s would get no bonus for this lost game.")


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
        if self.bonuses is not Bonuses.AS_TYPED and lacks_bonuses(line):
            line = self._with_bonuses(line)
        return course.judged(line)

    def _with_bonuses(self, line: Line) -> Line:
        lacking = [seat for seat in bonuses(line) if self.entry.typed.get(seat) == 0]
        if lacking and self.bonuses is Bonuses.ASK:
            raise BonusesLacking(LACKING, seat=lacking[0])
        return score(replace(self.entry, typed=bonuses(line) | line.points), line.deal)
