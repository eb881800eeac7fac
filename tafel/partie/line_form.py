"""Reads the forms of a line, with the hidden fields that detect changes by other phones."""

from tafel.models import Partie, StoredLine
from tafel.partie import mending
from tafel.partie.appending import WritersView
from tafel.partie.mending import Later, Mender
from tafel.web.fields import Fields, choice, flag, number, required_number, seated_names, text, uuid
from tafel.web.line_fields import read_submission

MENDS = ("correct", "insert", "strike", "restore", "revert")


def read_writers_view(data: Fields) -> WritersView:
    after = text(data, "after") and str(uuid(data, "after"))
    names = seated_names(text(data, "seated"))
    return WritersView(required_number(data, "no"), after if "after" in data else None, names)


def read_mender(data: Fields, phone: str) -> Mender:
    later = Later(choice(data, "later", list(Later)) or Later.KEEP)
    return Mender(phone, number(data, "version"), later, number(data, "asked_at"))


def mend(partie: Partie, kind: str, game: StoredLine, sent: Fields, mender: Mender) -> None:
    """Applies the form of one of the `MENDS` to that line."""
    match kind:
        case "correct":
            mending.correct(
                partie, game, read_submission(sent), mender, flag(sent, "present_rules")
            )
        case "insert":
            side = choice(sent, "where", ("before", "after"))
            mending.insert(partie, game, uuid(sent, "uid"), read_submission(sent), mender, side)
        case "revert":
            mending.revert(partie, game, mender)
        case _:
            mending.set_struck(partie, game, kind == "strike", mender)
