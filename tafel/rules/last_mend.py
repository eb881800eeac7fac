"""The undo record of a Partie's last mend (a correction, insertion, deletion or restoring)."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any
from uuid import UUID

from tafel.rules.lines import Line


class Mend(StrEnum):
    CORRECTED = "corrected"
    INSERTED = "inserted"
    STRUCK = "struck"
    RESTORED = "restored"


class Stage(StrEnum):
    DONE = "done"
    UNDONE = "undone"
    REDONE = "redone"


@dataclass(frozen=True)
class LineBefore:
    uid: UUID
    line: Line
    struck: bool
    earlier: list[Any]


@dataclass(frozen=True)
class LastMend:
    """A mend with the state before it.

    After an undo it holds the state after the mend, for redo.
    """

    mend: Mend
    no: int
    phone: str  # the phone that made the mend, or last undid or redid it
    lines: list[LineBefore]  # the mended line, then the later lines that were recounted
    next_dealer: int | None
    ended: list[int]  # the numbers of the series that had been ended by hand
    stage: Stage = Stage.DONE
