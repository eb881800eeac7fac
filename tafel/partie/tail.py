"""Storing the end of the list anew: the one way in which lines reach a running Partie."""

from collections.abc import Sequence

from django.db.models import F

from tafel.models import Partie, StoredLine
from tafel.partie.progress import Progress
from tafel.rules import limits
from tafel.rules.recount import ListedLine
from tafel.rules.refusal import Refusal
from tafel.rules.step import Step

Tail = Sequence[tuple[StoredLine, ListedLine]]


def save_tail(partie: Partie, now: Progress, tail: Tail, step: Step | None = None) -> None:
    """As one new version. `tail` has every stored game from some place on, and new ones among
    them, each with what is to stand there."""
    _check_room(now, tail)
    _assign_series(partie, now, tail)
    free = now.rows[-1].position + 1 if now.rows else 1
    position = next((game.position for game, _ in tail if game.pk), free)
    changed, moves = [], False
    for game, listed in tail:
        position = max(position, game.position or 0)
        moves |= bool(game.pk) and game.position != position
        if game.take(listed) or game.position != position:
            changed.append(game)
        game.position, position = position, position + 1

    only_appended = not any(game.pk or game.bock_called for game in changed)
    partie.save_version(only_appended=only_appended, step=step)
    if moves:  # out of the way first, as the databases check for a clash row by row
        moving = partie.games.filter(pk__in=[game.pk for game in changed if game.pk])
        moving.update(position=F("position") + free + len(tail))
    for game in changed:
        game.partie, game.version = partie, partie.version
        game.save()


def _check_room(now: Progress, tail: Tail) -> None:
    """Struck lines take room too, or writing and undoing would never end."""
    stored = [game for game, _ in tail if game.pk]
    standing = len(now.standing) - sum(not game.struck for game in stored)
    standing += sum(not listed.struck for _, listed in tail)
    if standing > limits.GAMES or len(now.rows) - len(stored) + len(tail) > 2 * limits.GAMES:
        raise Refusal(limits.TOO_MANY_GAMES)


def _assign_series(partie: Partie, now: Progress, tail: Tail) -> None:
    """A new line before a stored one joins its series. At the end, the series fill up in turn."""
    following = None
    for game, listed in reversed(tail):
        if game.pk and not listed.struck:
            following = game.series
        elif not game.pk and following:
            game.series, game.inserted = game.series or following, not listed.struck

    series = now.series
    for game, listed in tail:
        if game.series:
            continue
        game.series = series.number
        if not series.played:
            terms = {"rules": partie.rules, "stakes": partie.stakes}
            terms |= {"length": series.length, "ended": False}
            partie.series.update_or_create(number=series.number, defaults=terms)
        if not listed.struck:
            series = series.one_game_on(partie.later_length)
