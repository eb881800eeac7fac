"""What a line's form says beside the line itself: how its writer saw the Tafel."""

from tafel.partie.appending import WritersView
from tafel.partie.mending import Later, Mender
from tafel.web.fields import Fields, choice, number, required_number, text, uuid


def read_writers_view(data: Fields) -> WritersView:
    after = text(data, "after") and str(uuid(data, "after"))
    return WritersView(required_number(data, "no"), after if "after" in data else None)


def read_mender(data: Fields, phone: str) -> Mender:
    later = Later(choice(data, "later", list(Later)) or Later.KEEP)
    return Mender(phone, number(data, "version"), later, number(data, "asked_at"))
