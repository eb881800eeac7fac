"""A Partie on the pages that all products share: its links, and what deleting it means."""

from django.utils.formats import date_format
from django.utils.timezone import localdate
from django.utils.translation import gettext, gettext_noop

from tafel.models import Partie, Right
from tafel.partie import ending
from tafel.web import words
from tafel.web.share import LinkWording, Product

LINKS = {
    Right.WATCH: LinkWording(
        gettext_noop("To watch"),
        gettext_noop(
            "Shows the Tafel live, and the Endstand with who pays whom at this table. "
            "It can change nothing."
        ),
        gettext_noop("Whoever should go on watching needs the new link."),
    ),
    Right.WRITE: LinkWording(
        gettext_noop("To write as well"),
        gettext_noop(
            "Whoever has this link can enter, correct and strike games, and score the list. "
            "It is also your own way back to this Partie."
        ),
        gettext_noop(
            "This phone gets the new link; whoever should go on writing needs it too. "
            "The link to watch stays, and can be replaced by itself."
        ),
    ),
}


def _goes_with_it(partie: Partie) -> str:
    games = words.games(partie.games.filter(struck=False).count())
    said = f"{date_format(localdate(partie.started))} · {games}."
    if partie.group_id and partie.was_scored:
        said += " " + gettext("The Skatrunde’s journal keeps the names and their totals.")
    return said


PARTIE = Product(
    Partie,
    LINKS,
    delete_title=gettext_noop("Delete the Partie"),
    deleted=gettext_noop("The Partie is deleted."),
    goes_with_it=_goes_with_it,
    delete=ending.delete,
)
