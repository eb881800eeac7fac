from tafel.models.partie import Conflict, Partie, Seat
from tafel.models.quota import Quota
from tafel.models.series import Series
from tafel.models.stored_line import StoredLine

__all__ = ["Conflict", "Partie", "Quota", "Seat", "Series", "StoredLine"]
