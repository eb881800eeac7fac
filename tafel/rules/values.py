"""What a game is worth, and whether it was won."""

from dataclasses import dataclass
from enum import StrEnum
from math import ceil
from typing import Literal

from tafel.rules.refusal import Refusal, gettext_noop


class Kind(StrEnum):
    KARO = "karo"
    HERZ = "herz"
    PIK = "pik"
    KREUZ = "kreuz"
    GRAND = "grand"
    NULL = "null"
    REVOLUTION = "revolution"


BASES = {Kind.KARO: 9, Kind.HERZ: 10, Kind.PIK: 11, Kind.KREUZ: 12, Kind.GRAND: 24}
MOST_SPITZEN = {kind: 4 if kind is Kind.GRAND else 11 for kind in BASES}
NULL_VALUES = {(): 23, ("hand",): 35, ("ouvert",): 46, ("hand", "ouvert"): 59}
REVOLUTION_VALUE = 92

# Each stage, in the order in which it is counted, with the stages that it implies.
STAGES = {
    "hand": (),
    "schneider": (),
    "schneider_angesagt": ("hand", "schneider"),
    "schwarz": ("schneider",),
    "schwarz_angesagt": ("hand", "schneider", "schneider_angesagt", "schwarz"),
    "ouvert": ("hand", "schneider", "schneider_angesagt", "schwarz", "schwarz_angesagt"),
}

BIDS = sorted(
    {*NULL_VALUES.values()}
    | {
        base * level
        for kind, base in BASES.items()
        for level in range(2, MOST_SPITZEN[kind] + 1 + len(STAGES) + 1)
    }
)

ALL_AUGEN = 120
AUGEN_TO_WIN = 61
SCHNEIDER_AUGEN = 30  # a party with this many or fewer is Schneider


@dataclass(frozen=True)
class DeclaredGame:
    """A declarer's game as it was entered. Its properties are valid only after `check`."""

    game: Kind
    spitzen: int | None = None
    side: Literal["mit", "ohne"] | None = None
    hand: bool = False
    schneider: bool = False
    schneider_angesagt: bool = False
    schwarz: bool = False
    schwarz_angesagt: bool = False
    ouvert: bool = False
    outcome: Literal["won", "lost"] | None = None
    augen: int | None = None
    bid: int | None = None
    kontra: bool = False
    re: bool = False

    @property
    def is_null(self) -> bool:
        return self.game not in BASES

    @property
    def stages(self) -> tuple[str, ...]:
        """The stages that count: those said, those implied, and Schneider seen in the Augen."""
        counted = {stage for stage in STAGES if getattr(self, stage)}
        if not self.is_null:
            counted.update(*(STAGES[stage] for stage in tuple(counted)))
            if self.augen is not None and is_schneider(self.augen):
                counted.add("schneider")
        return tuple(stage for stage in STAGES if stage in counted)

    @property
    def value(self) -> int:
        if self.game is Kind.REVOLUTION:
            return REVOLUTION_VALUE
        if self.game is Kind.NULL:
            return NULL_VALUES[self.stages]
        return BASES[self.game] * ((self.spitzen or 0) + 1 + len(self.stages))

    @property
    def overbid(self) -> bool:
        return self.bid is not None and self.value < self.bid

    @property
    def charged(self) -> int:
        """The value scored: if overbid, the first multiple of the base that reaches the bid."""
        if self.bid is None or not self.overbid:
            return self.value
        return BASES[self.game] * ceil(self.bid / BASES[self.game])

    @property
    def doubling(self) -> int:
        return 4 if self.re else 2 if self.kontra else 1

    @property
    def made(self) -> bool | None:
        """Whether the Augen are enough to win, ignoring the bid; None if they do not decide it."""
        if self.augen is None:
            return None
        if self.is_null:
            return False if self.augen else None
        if "schwarz_angesagt" in self.stages:
            # A trick can be worth nothing, so even all the Augen do not prove Schwarz.
            return False if self.augen < ALL_AUGEN else None
        if "schneider_angesagt" in self.stages:
            return self.augen >= ALL_AUGEN - SCHNEIDER_AUGEN
        return self.augen >= AUGEN_TO_WIN

    @property
    def won(self) -> bool | None:
        """Whether the game was won; None if that is not known yet."""
        if self.overbid:
            return False
        if self.outcome:
            return self.outcome == "won"
        if self.schwarz and self.augen == ALL_AUGEN:
            return True
        return self.made


def is_schneider(augen: int) -> bool:
    return min(augen, ALL_AUGEN - augen) <= SCHNEIDER_AUGEN


# The messages have keys because the browser's calculator shows them too.
IMPOSSIBLE = {
    "bid": gettext_noop("%(bid)s cannot be bid: no game is worth that."),
    "augen": gettext_noop("The Augen go from 0 to 120."),
    "spitzen": gettext_noop("This game has 1 to %(most)s Spitzen. With or without how many?"),
    "null_stages": gettext_noop("A Null has no Spitzen, no Schneider and no Schwarz."),
    "null_bid": gettext_noop(
        "This game is worth %(value)s and cannot be played at a bid of %(bid)s. "
        "Choose the suit game or Grand that is lost instead."
    ),
    "schneider": gettext_noop("With %(augen)s Augen nobody is Schneider."),
    "schwarz": gettext_noop("With %(augen)s Augen both sides took a trick: that is not Schwarz."),
    "not_won": gettext_noop("With %(augen)s Augen this game is lost, not won."),
    "not_schneider": gettext_noop(
        "With %(augen)s Augen this game is lost: Schneider was announced, and that takes 90."
    ),
    "not_schwarz": gettext_noop(
        "With %(augen)s Augen this game is lost: Schwarz was announced, and that takes every trick."
    ),
    "not_lost": gettext_noop("With %(augen)s Augen this game is won, not lost."),
    "outcome": gettext_noop("Won or lost?"),
}


def check(play: DeclaredGame) -> None:
    """Refuse a game that cannot have happened. It may still be undecided."""
    if play.bid is not None and play.bid not in BIDS:
        raise Refusal(IMPOSSIBLE["bid"], bid=play.bid)
    if play.augen is not None and not 0 <= play.augen <= ALL_AUGEN:
        raise Refusal(IMPOSSIBLE["augen"])
    if play.is_null:
        _check_null(play)
    else:
        _check_trump_game(play)
    if play.overbid:
        return
    if play.outcome == "won" and play.made is False:
        raise Refusal(IMPOSSIBLE[_why_not_won(play)], augen=play.augen)
    if play.outcome == "lost" and play.made:
        raise Refusal(IMPOSSIBLE["not_lost"], augen=play.augen)


def _why_not_won(play: DeclaredGame) -> str:
    if "schwarz_angesagt" in play.stages:
        return "not_schwarz"
    return "not_schneider" if "schneider_angesagt" in play.stages else "not_won"


def _check_null(play: DeclaredGame) -> None:
    if play.spitzen is not None or play.stages not in NULL_VALUES:
        raise Refusal(IMPOSSIBLE["null_stages"])
    if play.overbid:
        raise Refusal(IMPOSSIBLE["null_bid"], value=play.value, bid=play.bid)


def _check_trump_game(play: DeclaredGame) -> None:
    most = MOST_SPITZEN[play.game]
    if play.spitzen is None or not 1 <= play.spitzen <= most:
        raise Refusal(IMPOSSIBLE["spitzen"], most=most)
    if play.augen is None:
        return
    # An announced stage counts even when it was missed, so it may be ticked with any Augen.
    if play.schwarz and "schwarz_angesagt" not in play.stages and 0 < play.augen < ALL_AUGEN:
        raise Refusal(IMPOSSIBLE["schwarz"], augen=play.augen)
    if play.schneider and "schneider_angesagt" not in play.stages and not is_schneider(play.augen):
        raise Refusal(IMPOSSIBLE["schneider"], augen=play.augen)
