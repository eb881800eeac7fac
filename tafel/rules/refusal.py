"""The exception for input that is refused."""


class Refusal(Exception):
    """Input that cannot be taken, with a reason that a player can act on.

    The reason is an English template that the pages translate. A fact called `seat` is also
    offered to the template as `name`.
    """

    asks = ""  # names the question that a page shows with the reason

    def __init__(self, reason: str, **facts: object) -> None:
        super().__init__(reason, facts)
        self.reason = reason
        self.facts = facts


class SitsOut(Refusal):
    """A game was entered for someone who sits out. Often the dealer is wrong, not the game."""

    asks = "dealer"

    def __init__(self, reason: str, seat: int) -> None:
        super().__init__(reason, seat=seat)
        self.seat = seat


def gettext_noop(text: str) -> str:
    """Marks a string for translation, without importing Django."""
    return text
