"""Reads the hidden fields of a line's form, which detect changes made by other phones."""

from tafel.partie.appending import WritersView
from tafel.partie.mending import Later, Mender
from tafel.web.fields import Fields, choice, number, required_number, seated_names, text, uuid


def read_writers_view(data: Fields) -> WritersView:
    after = text(data, "after") and str(uuid(data, "after"))
    names = seated_names(text(data, "seated"))
    return WritersView(required_number(data, "no"), after if "after" in data else None, names)


def read_mender(data: Fields, phone: str) -> Mender:
    later = Later(choice(data, "later", list(Later)) or Later.KEEP)
    return Mender(phone, number(data, "version"), later, number(data, "asked_at"))
