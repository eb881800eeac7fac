"""Every way in which the lines of a Partie change."""

import json
from dataclasses import dataclass, replace
from hashlib import sha256
from uuid import UUID

from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext_noop

from tafel import limits
from tafel.models.game import Game
from tafel.models.partie import Conflict, Partie
from tafel.models.progress import Progress, course_of, progress
from tafel.models.tail import save_tail
from tafel.models.written import written
from tafel.plain import to_plain
from tafel.rules.bock import CALLED_OFF, MOST_STACKED
from tafel.rules.course import Course
from tafel.rules.lines import Entry, Line, score, switched_off
from tafel.rules.recount import Listed
from tafel.rules.refusal import Refusal
from tafel.rules.seating import Deal, check_seating


@dataclass(frozen=True)
class Said:
    """An entry, and where its writer overrules the Tafel on how the game was dealt."""

    entry: Entry
    dealer: int | None = None
    bock: int | None = None

    def line(self, deal: Deal, course: Course) -> Line:
        if self.dealer and self.dealer != deal.dealer:
            deal = deal.dealt_by(self.dealer)
        return course.judged(score(self.entry, replace(deal, bock=self.bock or deal.bock)))


@dataclass(frozen=True)
class Seen:
    """The Tafel as a writer saw it. What is None was not sent, and is not compared."""

    no: int
    after: str | None = None
    dealer: int | None = None
    bock: int | None = None
    points: dict[int, int] | None = None
    played: Deal | None = None  # where the table has chosen that it counts as it was dealt then


TAKEN = gettext_noop("Game %(no)s has been entered in the meantime.")
MOVED_ON = gettext_noop("The list has changed in the meantime. The next game is number %(no)s.")
OTHER_DEALER = gettext_noop("As the Tafel now stands, %(name)s deals game %(no)s.")
OTHER_BOCK = gettext_noop(
    "Game %(no)s falls in a Bock round (×%(n)s) that this phone did not count."
)
NO_BOCK = gettext_noop("Game %(no)s is no longer in a Bock round.")
OTHER_RULES = gettext_noop("The rules or the players have changed, and with them the points.")
CHANGED = gettext_noop("This line has been changed in the meantime. Please look at it again.")


def append(partie: Partie, uid: UUID, said: Said, seen: Seen, phone: str) -> None:
    digest = _digest(said, seen.no)
    with partie.locked():
        now = progress(partie)
        if _is_repeat(now, uid, digest):
            return
        partie.check_open()
        if 0 < seen.no < now.no:
            raise Conflict(TAKEN, no=seen.no)
        if seen.no != now.no or seen.after not in (None, now.after):
            raise Conflict(MOVED_ON, no=now.no)
        if seen.dealer not in (None, now.deal.dealer):
            raise Conflict(OTHER_DEALER, no=now.no, seat=now.deal.dealer)
        if seen.bock not in (None, now.deal.bock):
            raise Conflict(OTHER_BOCK if now.deal.bock > 1 else NO_BOCK, no=now.no, n=now.deal.bock)
        deal = seen.played or now.deal
        check_seating(deal, partie.names)
        line = said.line(deal, now.course)
        if seen.points not in (None, line.points) or deal.rules.scoring != partie.rules.scoring:
            raise Conflict(OTHER_RULES)
        listed, partie.next_dealer = Listed(line), None
        if deal.bock == now.deal.bock:  # else it was played before the call, which still stands
            listed, partie.bock_called = Listed(line, bock_called=partie.bock_called), 0
        game = Game(uid=uid, digest=digest, phone=phone, arrived=timezone.now())
        save_tail(partie, now, [(game, listed)])


def insert(partie: Partie, before: Game, uid: UUID, said: Said) -> None:
    """A forgotten game, at the table and under the rules of the line that it goes before."""
    digest = _digest(said, before.uid)
    with partie.locked():
        now = progress(partie)
        if _is_repeat(now, uid, digest):
            return
        partie.check_open()
        before.refresh_from_db()
        game = Game(uid=uid, digest=digest, position=before.position, inserted=True)
        game.line = said.line(before.line.deal, _course_before(before))
        # In two steps, because the databases check for a clash of positions row by row.
        clear = _room(now)
        later = partie.games.filter(position__gte=game.position)
        later.update(position=F("position") + clear)
        later.update(position=F("position") - clear + 1)
        _save(partie, game)


def forgotten_dealer(before: Game) -> int:
    """Who will have dealt a game that is missing before this one."""
    return _course_before(before).dealer(tuple(before.lineup))


def correct(partie: Partie, game: Game, said: Said, version: int | None) -> None:
    with partie.locked():
        partie.check_open()
        game.refresh_from_db()
        if game.struck:
            raise Conflict(gettext_noop("This line has been deleted. Bring it back to correct it."))
        old = game.line
        line = said.line(old.deal, _course_before(game))
        if replace(line, starts_bock=old.starts_bock) != old:
            _check_unchanged(game, version)
            game.rewrite(line)
            _save(partie, game)


def revert(partie: Partie, game: Game, version: int | None) -> None:
    """Put back what stood on the line before its last correction."""
    with partie.locked():
        partie.check_open()
        game.refresh_from_db()
        _check_unchanged(game, version)
        if not game.earlier:
            raise Refusal(gettext_noop("This line has never been corrected."))
        game.rewrite(game.earlier_lines[-1])
        _save(partie, game)


def set_struck(partie: Partie, game: Game, struck: bool, version: int | None) -> None:
    """Delete a line, or bring it back. As on paper it is only struck out."""
    with partie.locked():
        partie.check_open()
        game.refresh_from_db()
        if game.struck == struck:
            return
        _check_unchanged(game, version)
        standing = partie.games.filter(struck=False).exclude(pk=game.pk)
        if not struck and standing.count() >= limits.GAMES:
            raise Refusal(limits.TOO_MANY_GAMES)
        last = standing.last()
        if last is None or last.position < game.position:
            # Undoing the last line hands the deal back to whoever had it.
            in_turn = _course_before(game).dealer(tuple(partie.lineup))
            by_hand = game.dealer in partie.lineup and game.dealer != in_turn
            partie.next_dealer = game.dealer if struck and by_hand else None
        game.struck = struck
        _save(partie, game)


def call_bock(partie: Partie, rounds: int) -> None:
    """Set how many rounds are called by hand before the next game; a double tap says the same."""
    with partie.changing():
        if not partie.rules.with_bock:
            raise switched_off("Bock")
        partie.bock_called = max(CALLED_OFF, min(rounds, MOST_STACKED))


def _digest(*sent: object) -> str:
    return sha256(json.dumps(to_plain(sent), sort_keys=True).encode()).hexdigest()


def _is_repeat(now: Progress, uid: UUID, digest: str) -> bool:
    first = next((row.digest for row in now.rows if row.is_named(uid)), None)
    if first not in (None, digest):
        raise Conflict(gettext_noop("This form has already been sent with another game."))
    return first is not None


def _check_unchanged(game: Game, version: int | None) -> None:
    if version not in (None, game.version):
        raise Conflict(CHANGED)


def _room(now: Progress) -> int:
    """The free position. Struck lines take room too, or writing and undoing would never end."""
    if now.no > limits.GAMES or len(now.rows) >= 2 * limits.GAMES:
        raise Refusal(limits.TOO_MANY_GAMES)
    return now.rows[-1].position + 1 if now.rows else 1


def _course_before(game: Game) -> Course:
    return course_of([row for row in written(game.partie) if row.position < game.position])


def _save(partie: Partie, game: Game) -> None:
    partie.save_version()
    game.partie, game.version = partie, partie.version
    game.save()
