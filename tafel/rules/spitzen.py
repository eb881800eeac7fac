"""Spitzen, read off the declarer's cards."""

from collections.abc import Collection
from itertools import takewhile
from typing import Literal

from tafel.rules.values import Kind

# A card is its suit (C S H D: Kreuz Pik Herz Karo) and its rank (T: ten, Q: Dame, J: Bube).
SUITS = {Kind.KREUZ: "C", Kind.PIK: "S", Kind.HERZ: "H", Kind.KARO: "D"}
BUBEN = tuple(f"{suit}J" for suit in SUITS.values())
RANKS = "ATKQ987"


def trumps(game: Kind) -> tuple[str, ...]:
    """Returns the game's trumps, the highest first."""
    if game is Kind.GRAND:
        return BUBEN
    return BUBEN + tuple(SUITS[game] + rank for rank in RANKS)


def spitzen(game: Kind, cards: Collection[str]) -> tuple[Literal["mit", "ohne"], int]:
    """Counts the unbroken run of top trumps held or lacked. `cards` includes the Skat."""
    held = BUBEN[0] in cards
    run = list(takewhile(lambda card: (card in cards) == held, trumps(game)))
    return "mit" if held else "ohne", len(run)
