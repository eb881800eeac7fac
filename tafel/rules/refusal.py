"""How the Tafel says no."""


class Refusal(Exception):
    """Input that cannot be taken, with a reason that a player can act on.

    The reason is an English template that the pages translate. A fact called `seat` is also
    offered to the template as `name`.
    """

    def __init__(self, reason: str, **facts: object) -> None:
        super().__init__(reason, facts)
        self.reason = reason
        self.facts = facts


class SitsOut(Refusal):
    """A game for someone who sits out. Often it is the dealer who is wrong, not the game."""

    def __init__(self, reason: str, seat: int) -> None:
        super().__init__(reason, seat=seat)
        self.seat = seat


def gettext_noop(text: str) -> str:
    """Mark a reason for the translators."""
    return text
