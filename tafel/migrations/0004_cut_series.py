"""Store the series as they were cut until now: by the line numbers and the Partie's length."""

from itertools import groupby
from typing import Any

from django.db import migrations

GAMES_PER_PLAYER = 12


def cut(apps: Any, schema_editor: Any) -> None:
    for partie in apps.get_model("tafel", "Partie").objects.iterator():
        games = list(partie.games.order_by("position"))
        played = 0
        for game in games:
            game.series = played // partie.length + 1 if partie.length else 1
            played += not game.struck
        for number, group in groupby(games, lambda game: game.series):
            _store(partie, number, list(group))
        # Whether somebody chose it was not kept. Only a length that fits the table follows it.
        partie.length_chosen = partie.length != GAMES_PER_PLAYER * len(partie.lineup)
        partie.save(update_fields=["length_chosen"])


def _store(partie: Any, number: int, games: list[Any]) -> None:
    """A full series has the rules of its last game, and a running one those of the Partie."""
    standing = [game for game in games if not game.struck]
    is_full = 0 < partie.length <= len(standing)
    partie.series.create(
        number=number,
        length=partie.length,
        rules_data=standing[-1].rules if is_full else partie.rules_data,
        stakes_data=partie.stakes_data,
    )
    if number > 1:
        places = (games[0].position, games[-1].position)
        partie.games.filter(position__range=places).update(series=number)


class Migration(migrations.Migration):
    dependencies = [("tafel", "0003_series")]

    operations = [migrations.RunPython(cut, migrations.RunPython.noop)]
