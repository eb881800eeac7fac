"""What the share page says of each link: who it is for, and what replacing it does."""

from typing import NamedTuple

from django.utils.translation import gettext_noop

from tafel.group.models import Group
from tafel.models import Linked, Partie, Right
from tafel.tournament.models import Tournament


class LinkWording(NamedTuple):
    title: str
    allows: str
    when_replaced: str


PAGES: dict[type[Linked], str] = {Partie: "tafel", Group: "group", Tournament: "tournament"}

WORDING: dict[type[Linked], dict[Right, LinkWording]] = {
    Partie: {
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
    },
    Group: {
        Right.PUBLIC: LinkWording(
            gettext_noop("For anybody"),
            gettext_noop(
                "Shows the table, the results and the records, and no money. "
                "Every Partie of the Skatrunde leads here."
            ),
            gettext_noop(
                "The Skatrunde’s Partien and tournaments lead to the new link, "
                "as they did to the old."
            ),
        ),
        Right.WATCH: LinkWording(
            gettext_noop("For members"),
            gettext_noop(
                "Also shows the Kasse with all payments, every Partie and the tournaments. "
                "It can change nothing."
            ),
            gettext_noop(
                "The members need the new link. The links of the Partien stay, "
                "and each can be replaced on its own Tafel."
            ),
        ),
        Right.WRITE: LinkWording(
            gettext_noop("For whoever keeps the Skatrunde"),
            gettext_noop(
                "Whoever has this link can change and delete the Skatrunde and all its Partien, "
                "and take its backup. Keep it: it is your own way back, too."
            ),
            gettext_noop(
                "This phone gets the new link. The Skatrunde’s other links and those of its "
                "Partien stay, and each can be replaced by itself."
            ),
        ),
    },
    Tournament: {
        Right.WATCH: LinkWording(
            gettext_noop("For the hall"),
            gettext_noop(
                "Shows who sits where, the lists, the ranking and the prizes, "
                "but not who has paid. It can change nothing."
            ),
            gettext_noop(
                "The projector and the hall need the new link. The tables’ cards go on working, "
                "and lead to it."
            ),
        ),
        Right.WRITE: LinkWording(
            gettext_noop("For the organiser"),
            gettext_noop(
                "Whoever has this link sees who has paid, takes the backup, and can change "
                "and delete the tournament and all its lists. "
                "Keep it: it is your own way back, too."
            ),
            gettext_noop(
                "This device gets the new link. The hall’s link and the tables’ cards stay, "
                "and each can be replaced by itself."
            ),
        ),
    },
}
