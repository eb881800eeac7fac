"""The way back from the last mend. It is kept until the Partie changes again."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any
from uuid import UUID

from django.utils.translation import gettext_noop

from tafel.models.partie import Conflict, Partie
from tafel.models.tail import Tail
from tafel.plain import from_plain, to_plain
from tafel.rules.lines import Line


class Mend(StrEnum):
    CORRECTED = "corrected"
    INSERTED = "inserted"
    STRUCK = "struck"
    RESTORED = "restored"


@dataclass(frozen=True)
class LineBefore:
    uid: UUID
    line: Line
    struck: bool
    earlier: list[Any]


@dataclass(frozen=True)
class Step:
    mend: Mend
    no: int
    phone: str
    lines: list[LineBefore]  # the mended one, and the later ones that followed
    next_dealer: int | None
    ended: list[int]  # the series that were


def step_back_from(partie: Partie, tail: Tail, mend: Mend, no: int, phone: str) -> dict[str, Any]:
    """Before `tail` is saved. A line that is inserted goes back to being struck, not to nothing."""
    lines = []
    for game, listed in tail:
        if not game.pk:
            lines.append(LineBefore(game.uid, listed.line, True, []))
        elif (game.line, game.struck) != (listed.line, listed.struck):
            lines.append(LineBefore(game.uid, game.line, game.struck, game.earlier))
    ended = [series.number for series in partie.series.filter(ended=True)]
    step: dict[str, Any] = to_plain(Step(mend, no, phone, lines, partie.next_dealer, ended))
    return step


def last_step(partie: Partie) -> Step | None:
    return from_plain(partie.step_data, Step) if partie.step_data else None


def has_just_struck(partie: Partie, uid: UUID) -> bool:
    step = last_step(partie)
    return step is not None and step.mend is Mend.STRUCK and step.lines[0].uid == uid


def undo(partie: Partie, version: int | None) -> None:
    with partie.changing():
        step = last_step(partie)
        if step is None or version not in (None, partie.version):
            raise Conflict(
                gettext_noop("The list has changed since. Tap the line to put it right.")
            )
        partie.next_dealer = step.next_dealer
        partie.series.filter(number__in=step.ended).update(ended=True)
        before = {each.uid: each for each in step.lines}
        for game in partie.games.filter(uid__in=before):
            old = before[game.uid]
            game.line, game.struck, game.earlier = old.line, old.struck, old.earlier
            game.version = partie.version + 1
            game.save()
