"""Mend the lines that kept details of a correction after it was taken back.

Their points and their result were put back, and count. A game, a Bock factor or the start of a Bock
round that contradicts them is dropped.
"""

from typing import Any

from django.db import migrations

from tafel.rules.counting import Result
from tafel.rules.lines import Entry, Line
from tafel.rules.plain import from_plain, to_plain, values_of
from tafel.rules.refusal import Refusal
from tafel.rules.repair import repaired


def mend(apps: Any, schema_editor: Any) -> None:
    for partie in apps.get_model("tafel", "Partie").objects.iterator():
        _mend_step(partie)
        if mended := _mended_games(partie):
            partie.version = partie.redrawn = partie.version + 1
            partie.save(update_fields=["version", "redrawn"])
            for game in mended:
                game.version = partie.version
                game.save()


def _mended_games(partie: Any) -> list[Any]:
    mended = []
    for game in partie.games.order_by("position"):
        stored = from_plain({**vars(game), "deal": vars(game)}, Line)
        line, earlier = _sound(stored), [_sound_plain(each) for each in game.earlier]
        if (line, earlier) != (stored, game.earlier):
            columns = values_of(line.deal) | values_of(line)
            del columns["deal"]
            for name, value in columns.items():
                setattr(game, name, to_plain(value))
            game.earlier = earlier
            mended.append(game)
    return mended


def _mend_step(partie: Any) -> None:
    """The way back from the last change may hold such lines too."""
    if partie.step_data:
        for before in partie.step_data["lines"]:
            before["line"] = _sound_plain(before["line"])
            before["earlier"] = [_sound_plain(each) for each in before["earlier"]]
        partie.save(update_fields=["step_data"])


def _sound_plain(plain: Any) -> Any:
    stored = from_plain(plain, Line)
    line = _sound(stored)
    return plain if line == stored else to_plain(line)


def _sound(line: Line) -> Line:
    entry = Entry(line.declarers, line.play, line.ramsch, line.points, line.result is Result.RAMSCH)
    try:
        return repaired(entry, line.deal, line.starts_bock)
    except Refusal:  # one odd line must not stop the upgrade
        return line


class Migration(migrations.Migration):
    dependencies = [("tafel", "0007_tournaments")]

    operations = [migrations.RunPython(mend, migrations.RunPython.noop)]
