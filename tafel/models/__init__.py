from tafel.models.group import Group, Member
from tafel.models.partie import Conflict, Partie, Seat
from tafel.models.quota import Quota
from tafel.models.series import Series
from tafel.models.sitting import Payment, Score, Sitting
from tafel.models.stored_line import StoredLine
from tafel.models.tournament import Entrant, Table, Tournament

__all__ = [
    "Conflict",
    "Entrant",
    "Group",
    "Member",
    "Partie",
    "Payment",
    "Quota",
    "Score",
    "Seat",
    "Series",
    "Sitting",
    "StoredLine",
    "Table",
    "Tournament",
]
