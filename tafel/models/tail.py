"""Storing the end of the list anew: the one way in which lines reach the database."""

from collections.abc import Sequence

from django.db.models import F

from tafel import limits
from tafel.models.game import Game
from tafel.models.partie import Partie
from tafel.models.progress import Progress
from tafel.rules.recount import Listed
from tafel.rules.refusal import Refusal


def save_tail(partie: Partie, now: Progress, tail: Sequence[tuple[Game, Listed]]) -> None:
    """As one new version. `tail` has every stored game from some place on, and new ones among
    them, each with what is to stand there."""
    stored = [game for game, _ in tail if game.pk]
    standing = len(now.standing) - sum(not game.struck for game in stored)
    standing += sum(not listed.struck for _, listed in tail)
    # Struck lines take room too, or writing and undoing would never end.
    if standing > limits.GAMES or len(now.rows) - len(stored) + len(tail) > 2 * limits.GAMES:
        raise Refusal(limits.TOO_MANY_GAMES)

    free = now.rows[-1].position + 1 if now.rows else 1
    position = stored[0].position if stored else free
    changed, moves = [], False
    for index, (game, listed) in enumerate(tail):
        if not game.pk:
            game.inserted |= any(later.pk and not each.struck for later, each in tail[index:])
            game.inserted &= not listed.struck
        position = max(position, game.position or 0)
        moves |= bool(game.pk) and game.position != position
        if game.take(listed) or game.position != position:
            changed.append(game)
        game.position, position = position, position + 1

    only_appended = not any(game.pk or game.bock_called for game in changed)
    partie.save_version(only_appended=only_appended)
    if moves:  # out of the way first, as the databases check for a clash row by row
        moving = partie.games.filter(pk__in=[game.pk for game in changed if game.pk])
        moving.update(position=F("position") + free + len(tail))
    for game in changed:
        game.partie, game.version = partie, partie.version
        game.save()
