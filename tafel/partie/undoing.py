"""Undo and redo of the last mend. Both are possible until the Partie changes in another way."""

from dataclasses import replace
from uuid import UUID

from django.utils.translation import gettext_noop

from tafel.models import Conflict, Partie
from tafel.partie.tail import Tail
from tafel.rules.last_mend import LastMend, LineBefore, Mend, Stage


def way_back_from(partie: Partie, tail: Tail, mend: Mend, no: int, phone: str) -> LastMend:
    """Builds the undo record for `tail`, before it is saved.

    Undoing an insertion strikes the line.
    """
    lines = []
    for game, listed in tail:
        if not game.pk:
            lines.append(LineBefore(game.uid, listed.line, True, []))
        elif (game.line, game.struck) != (listed.line, listed.struck):
            lines.append(LineBefore(game.uid, game.line, game.struck, game.earlier))
    return LastMend(mend, no, phone, lines, partie.next_dealer, _ended(partie))


def has_just_struck(partie: Partie, uid: UUID) -> bool:
    last_mend = partie.last_mend
    if last_mend is None or last_mend.stage is Stage.UNDONE:
        return False
    return last_mend.mend is Mend.STRUCK and last_mend.lines[0].uid == uid


def undo(partie: Partie, version: int | None, phone: str = "") -> None:
    _turn_over(partie, version, phone, (Stage.DONE, Stage.REDONE), Stage.UNDONE)


def redo(partie: Partie, version: int | None, phone: str = "") -> None:
    _turn_over(partie, version, phone, (Stage.UNDONE,), Stage.REDONE)


def _turn_over(
    partie: Partie, version: int | None, phone: str, from_stages: tuple[Stage, ...], to_stage: Stage
) -> None:
    """Swaps the state in the undo record with the stored state, which turns an undo into a redo."""
    with partie.locked():
        partie.check_open()
        last_mend = partie.last_mend
        if (
            last_mend is None
            or last_mend.stage not in from_stages
            or version not in (None, partie.version)
        ):
            raise Conflict(
                gettext_noop("The list has changed since. Tap the line to put it right.")
            )
        before = {each.uid: each for each in last_mend.lines}
        games = list(partie.games.filter(uid__in=before))
        way_back = replace(
            last_mend,
            phone=phone,
            stage=to_stage,
            lines=[LineBefore(game.uid, game.line, game.struck, game.earlier) for game in games],
            next_dealer=partie.next_dealer,
            ended=_ended(partie),
        )
        partie.next_dealer = last_mend.next_dealer
        partie.series.filter(number__in=last_mend.ended).update(ended=True)
        partie.series.exclude(number__in=last_mend.ended).update(ended=False)
        partie.save_version(last_mend=way_back)
        for game in games:
            old = before[game.uid]
            game.line, game.struck, game.earlier = old.line, old.struck, old.earlier
            game.version = partie.version
            game.save()


def _ended(partie: Partie) -> list[int]:
    return [series.number for series in partie.series.filter(ended=True)]
