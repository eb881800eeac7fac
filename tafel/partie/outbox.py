"""Applies a step from a phone's outbox with the code that applies its plain form.

New lines are the business of `reconciling`. `js/partie/steps.js` shows the same steps beforehand.
"""

from dataclasses import dataclass, field, replace
from typing import Annotated
from uuid import UUID

import msgspec
from django.db import transaction
from django.http import QueryDict
from django.utils.translation import gettext_noop

from tafel.models import Act, Conflict, Partie, StoredLine
from tafel.partie import forms, steps
from tafel.partie.line_form import MENDS, mend, read_mender
from tafel.partie.mending import CHANGED, LaterLinesDiffer
from tafel.partie.progress import progress
from tafel.partie.reconciling import Unusable
from tafel.rules.limits import TooMany
from tafel.rules.refusal import Refusal
from tafel.web import door, words
from tafel.web.fields import CANNOT_BE, Fields, text
from tafel.web.phone import phone_of
from tafel.web.visit import Visit

KEPT_UIDS = 200
WROTE_ON = gettext_noop("Another phone has changed the list in the meantime.")

# Each step's form, and what its owner must allow.
FORMS: dict[str, tuple[type[door.Change[Partie]], Act | None]] = {
    "bock": (forms.BockForm, None),
    "dealer": (forms.SeatsForm, None),
    "close": (forms.CloseForm, None),
    "join": (forms.JoinForm, Act.MANAGE),
    "rename": (forms.NamesForm, Act.MANAGE),
    **dict.fromkeys(["leave", "remove", "order", "resume"], (forms.SeatsForm, Act.MANAGE)),
    "series": (forms.NextSeriesForm, Act.AMEND),
    "stakes": (forms.StakesForm, Act.AMEND),
    "reopen": (forms.ReopenForm, Act.AMEND),
}


@dataclass(frozen=True)
class SeenList:
    no: int
    totals: dict[int, int]


@dataclass(frozen=True)
class SeenLine:
    points: dict[int, int]
    dealer: int
    struck: bool


@dataclass(frozen=True)
class Seen:
    """What the phone showed when the step was taken. Only what bears on the step is given."""

    names: dict[int, str] = field(default_factory=dict)
    list: SeenList | None = None
    line: SeenLine | None = None


@dataclass(frozen=True)
class WaitingStep:
    uid: UUID
    step: str
    fields: Annotated[str, msgspec.Meta(max_length=4000)]
    line: UUID | None = None
    seen: Seen = field(default_factory=Seen)
    age: float | None = None


class Overtaken(Unusable):
    """A step that is sound, but another phone has changed what it took for granted."""


def take(visit: Visit[Partie], step: WaitingStep) -> None:
    """Applies the step, unless it has been. Any refusal but a passing one names the step."""
    partie = visit.subject
    with transaction.atomic():
        partie.lock()
        if str(step.uid) in partie.applied:
            return
        try:
            _apply(visit.sending(QueryDict(step.fields)), step)
        except (TooMany, Overtaken):
            raise
        except Refusal as refusal:
            raise Unusable(step.uid, refusal) from refusal
        partie.applied = [*partie.applied, str(step.uid)][-KEPT_UIDS:]
        partie.save(update_fields=["applied"])


def _apply(visit: Visit[Partie], step: WaitingStep) -> None:
    partie, phone = visit.subject, phone_of(visit.request, visit.subject)
    if _is_done(partie, step.step, visit.sent):
        return
    if step.step not in ("series", "stakes", "reopen"):
        partie.check_open()
    _check_seen(partie, step)
    if step.step in MENDS:
        _mend(partie, step, visit.sent, phone)
    elif step.step in ("undo", "redo"):
        if not (partie.step and partie.step.lines[0].uid == step.line):
            raise Conflict(WROTE_ON)
        (steps.undo if step.step == "undo" else steps.redo)(partie, None, phone)
    elif step.step in FORMS:
        form, act = FORMS[step.step]
        if step.step == "dealer":  # its form could do more than a tournament's table may
            visit = visit.sending(Fields({"dealer": visit.sent.getlist("dealer") or [""]}))
        if act and (reason := partie.forbidden(act, visit.held)):
            raise Refusal("%(reasons)s", reasons=reason)
        door.apply(form(visit))
    else:
        raise Refusal(CANNOT_BE, field="step")


def _is_done(partie: Partie, step: str, sent: Fields) -> bool:
    """Whether there is nothing left to do, as when another phone has done the same."""
    match step:
        case "begin":
            return True
        case "close":
            return partie.closed
        case "reopen":
            return not partie.closed
        case "join":
            at_table = (partie.names[seat].casefold() for seat in partie.lineup)
            return text(sent, "join").casefold() in at_table
        case "series":
            ended = partie.series.filter(ended=True).values_list("number", flat=True)
            return not partie.closed and text(sent, "number") in map(str, ended)
    return False


def _check_seen(partie: Partie, step: WaitingStep) -> None:
    try:
        partie.check_seated(step.seen.names)
    except Conflict as conflict:
        raise Overtaken(step.uid, conflict) from conflict
    if seen := step.seen.list:
        now = progress(partie)
        seats = now.course.totals.keys() | seen.totals.keys()
        differs = any(now.course.totals.get(n, 0) != seen.totals.get(n, 0) for n in seats)
        if differs or now.no != seen.no:
            raise Overtaken(step.uid, Conflict(WROTE_ON))


def _mend(partie: Partie, step: WaitingStep, sent: Fields, phone: str) -> None:
    if not (step.line and (game := partie.games.filter(uid=step.line).first())):
        raise Conflict(WROTE_ON)
    sent = sent.copy()
    sent["uid"] = str(step.uid)
    # No line has version 0, so a mend that would still change it is refused.
    stale = 0 if step.seen.line and step.seen.line != _as_seen(game) else None
    try:
        mend(partie, step.step, game, sent, replace(read_mender(sent, phone), line_version=stale))
    except LaterLinesDiffer as differ:
        reason = gettext_noop("Another phone has entered later games. They would stay as they are.")
        raise Overtaken(step.uid, Conflict(reason)) from differ
    except Conflict as conflict:
        if conflict.reason == CHANGED:
            raise Overtaken(step.uid, _changed_to(game, partie)) from conflict
        raise


def _as_seen(game: StoredLine) -> SeenLine:
    return SeenLine(game.line.points, game.dealer, game.struck)


def _changed_to(game: StoredLine, partie: Partie) -> Conflict:
    reason = gettext_noop("Another phone has changed that game in the meantime, to %(numbers)s.")
    return Conflict(reason, numbers=words.numbers(game.line, partie.names))
