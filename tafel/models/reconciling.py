"""A phone's waiting lines meet the list as it now stands. They are saved, or asked about."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import timedelta
from uuid import UUID

from django.utils import timezone

from tafel.models.partie import Partie
from tafel.models.progress import Progress, course_of, progress
from tafel.models.stored_line import StoredLine
from tafel.models.tail import save_tail
from tafel.rules.alignment import DROPPED, align, is_twin, ordered, slot_by_time, who_played
from tafel.rules.course import Course
from tafel.rules.lines import Line
from tafel.rules.recount import AS_IT_STANDS, ByHand, ListedLine, loosened, recount, rescored
from tafel.rules.refusal import Refusal
from tafel.rules.seating import Deal, check_seating
from tafel.rules.submission import Submission

# No game is played this fast, so a second line for the same declarer may well be the same game.
TOO_SOON = timedelta(minutes=1)


@dataclass(frozen=True)
class WaitingLine:
    uid: UUID
    submission: Submission
    played: Deal  # as the phone had it
    points: dict[int, int]  # that the table saw
    age: timedelta


@dataclass(frozen=True)
class Answer:
    """The table's word on a question. Until it is `final`, it only asks to see the result."""

    version: int
    slots: list[int]
    recount: bool
    final: bool = False
    changed: int = 0  # the index of the slot that was chosen last


@dataclass(frozen=True)
class Batch:
    phone: str
    after: UUID | None  # the last line that the phone knew
    lines: list[WaitingLine]
    answer: Answer | None = None


@dataclass(frozen=True)
class Place:
    """A line of the merged list: a saved game, or a waiting line by its index."""

    listed: ListedLine
    game: StoredLine | None = None
    index: int | None = None


@dataclass(frozen=True)
class Question:
    """Both lists, and what the slots would make of them."""

    first_no: int
    saved: list[Line]
    waiting: list[Line]
    slots: list[int]
    recount: bool | None  # None where it makes no difference
    places: list[Place]
    before: Course


class Unusable(Refusal):
    """A waiting line that fits neither the table as it was nor as it is."""

    def __init__(self, uid: UUID, cause: Refusal) -> None:
        super().__init__(cause.reason, **cause.facts)
        self.uid = uid


def receive(partie: Partie, batch: Batch) -> Question | None:
    """Save the batch as one change, unless the table has to be asked first."""
    with partie.locked():
        now = progress(partie)
        batch = _without_repeats(batch, now)
        if not batch.lines:
            return None
        partie.check_open()
        meeting = Meeting(partie, now, batch)
        answer = batch.answer
        if answer and meeting.is_answered_by(answer):
            slots, recounting = ordered(answer.slots, answer.changed), answer.recount
            is_settled = answer.final
        else:
            slots, recounting = meeting.proposal(), not meeting.table_has_changed
            is_settled = not meeting.saved and not meeting.has_a_choice(slots)
            is_settled = is_settled and meeting.keeps_its_points(slots)
        if not is_settled:
            return meeting.question(slots, recounting)
        meeting.save(meeting.merged(slots, recounting or not meeting.has_a_choice(slots)))
        return None


class Meeting:
    """The waiting lines, and the end of the list from where they may belong."""

    def __init__(self, partie: Partie, now: Progress, batch: Batch) -> None:
        self.partie, self.now, self.batch = partie, now, batch
        self.waiting = [self._as_played(line) for line in batch.lines]
        start = self._first_in_doubt()
        self.first_no = sum(not row.struck for row in now.rows[:start]) + 1
        self.before = course_of(now.rows[:start])
        self.tail: list[StoredLine] = []
        if start < len(now.rows):
            self.tail = list(partie.games.filter(position__gte=now.rows[start].position))
        self.saved = [game for game in self.tail if not game.struck]

    @property
    def table_has_changed(self) -> bool:
        return any(line.deal.lineup != self.now.deal.lineup for line in self.waiting)

    def is_answered_by(self, answer: Answer) -> bool:
        return (
            answer.version == self.partie.version
            and len(answer.slots) == len(self.waiting) > answer.changed >= 0
            and all(DROPPED <= slot <= 2 * len(self.saved) for slot in answer.slots)
        )

    def proposal(self) -> list[int]:
        arrivals = [game.arrived.timestamp() if game.arrived else 0 for game in self.saved]
        entered = [(timezone.now() - line.age).timestamp() for line in self.batch.lines]
        likely = [slot_by_time(each, arrivals) for each in entered]
        return align(self.waiting, [game.line for game in self.saved], likely)

    def has_a_choice(self, slots: Sequence[int]) -> bool:
        """Whether counting anew gives other points, or seats other people."""

        def outcome(recounting: bool) -> list[object]:
            lines = (place.listed.line for place in self.merged(slots, recounting))
            return [(line.points, line.deal.lineup) for line in lines]

        return outcome(True) != outcome(False)

    def keeps_its_points(self, slots: Sequence[int]) -> bool:
        places = [place for place in self.merged(slots, True) if place.index is not None]
        return [place.listed.line.points for place in places] == [
            line.points for line in self.batch.lines
        ]

    def question(self, slots: list[int], recounting: bool) -> Question:
        choice = recounting if self.has_a_choice(slots) else None
        saved, places = [game.line for game in self.saved], self.merged(slots, choice is not False)
        return Question(self.first_no, saved, self.waiting, slots, choice, places, self.before)

    def merged(self, slots: Sequence[int], recounting: bool) -> list[Place]:
        """One list. Twins and dropped lines are in it too, struck, so they can be brought back."""
        listed = [game.listed for game in self.tail]
        if recounting:
            listed = loosened(self.before, listed)
        # Each gets a key to sort by: saved line n has slot 2n + 1, and its twin comes after it.
        keyed, slot = [], 0
        for game, each in zip(self.tail, listed, strict=True):
            keyed.append((slot + (not game.struck), Place(each, game=game)))
            slot += 2 * (not game.struck)
        is_first_at_end, at = True, 0
        for index, slot in enumerate(slots):
            at = max(at, slot)
            struck, at_end = slot == DROPPED or is_twin(slot), slot == 2 * len(self.saved)
            each = ListedLine(self.waiting[index], struck, by_hand=self._by_hand(index, recounting))
            if at_end:
                each = self._at_the_table(each, recounting, is_first_at_end)
                is_first_at_end = False
            keyed.append((at, Place(each, index=index)))
        places = [place for _, place in sorted(keyed, key=lambda each: each[0])]
        counted = recount(self.before, [place.listed for place in places])
        return [replace(place, listed=each) for place, each in zip(places, counted, strict=True)]

    def save(self, places: list[Place]) -> None:
        games = []
        for place in places:
            game = place.game
            if game is None:
                assert place.index is not None
                uid, phone = self.batch.lines[place.index].uid, self.batch.phone
                game = StoredLine(uid=uid, phone=phone, arrived=timezone.now())
            games.append((game, place.listed))
        last = next((place for place in reversed(places) if not place.listed.struck), None)
        if last and last.game is None:
            self.partie.next_dealer = None
        if any(place.listed.bock_called for place in places if place.game is None):
            self.partie.bock_called = 0
        save_tail(self.partie, self.now, games)

    def _as_played(self, waiting: WaitingLine) -> Line:
        with suppress(Refusal):
            check_seating(waiting.played, self.partie.names)
            if waiting.played.rules.scoring is self.partie.rules.scoring:
                return waiting.submission.line(waiting.played, Course())
        try:
            return waiting.submission.line(self.now.deal, Course())
        except Refusal as refusal:
            raise Unusable(waiting.uid, refusal) from refusal

    def _first_in_doubt(self) -> int:
        """The index of the first row that the phone did not know, or may have entered again."""
        rows, after = self.now.rows, self.batch.after
        known = next((n for n, row in enumerate(rows, 1) if after and row.is_named(after)), None)
        if known is None:
            known = len(rows) if after else 0  # a line that a restored backup no longer has
        since = timezone.now() - self.batch.lines[0].age - TOO_SOON
        recent = self.partie.games.filter(arrived__gt=since, struck=False, inserted=False)
        twins = [
            game.position
            for game in recent.exclude(phone=self.batch.phone)
            if who_played(game.line) == who_played(self.waiting[0])
        ]
        known_twins = (n for n, row in enumerate(rows[:known]) if row.position in twins)
        return max(known_twins, default=known)

    def _by_hand(self, index: int, recounting: bool) -> ByHand:
        if not recounting:
            return AS_IT_STANDS._replace(starts_bock=False)
        submission = self.batch.lines[index].submission
        return ByHand(dealer=bool(submission.dealer), bock=bool(submission.bock))

    def _at_the_table(self, listed: ListedLine, recounting: bool, is_first: bool) -> ListedLine:
        """A line at the end of the list takes up what was set for the game to come."""
        deal, line = self.now.deal, listed.line
        if is_first and (recounting or line.deal.bock == deal.bock):
            listed = replace(listed, bock_called=self.partie.bock_called)
        if not recounting:
            return listed
        dealers = [line.deal.dealer, *deal.lineup]  # `recount` moves it on from there
        if is_first and self.partie.next_dealer and not listed.by_hand.dealer:
            dealers.insert(0, deal.dealer)
            listed = replace(listed, by_hand=listed.by_hand._replace(dealer=True))
        table = replace(line.deal, lineup=deal.lineup, rules=deal.rules)
        for dealer in dealers:
            with suppress(Refusal):
                return replace(listed, line=rescored(line, table.dealt_by(dealer)))
        return listed  # its declarer has left, or its house rule is off by now


def _without_repeats(batch: Batch, now: Progress) -> Batch:
    """Lines whose answer was lost are on the Tafel already, and so known to the phone."""
    lines: list[WaitingLine] = []
    after = batch.after
    for line in batch.lines:
        if any(row.is_named(line.uid) for row in now.rows):
            after = after if lines else line.uid
        else:
            lines.append(line)
    return replace(batch, lines=lines, after=after)
