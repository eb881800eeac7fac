from tafel.models.game import Game
from tafel.models.partie import Conflict, Partie, Seat
from tafel.models.quota import Quota
from tafel.models.series import Series

__all__ = ["Conflict", "Game", "Partie", "Quota", "Seat", "Series"]
