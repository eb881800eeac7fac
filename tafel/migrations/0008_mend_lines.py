"""Mend the lines that kept details of a correction after it was taken back.

Their points and their result were put back, and count. A game, a Bock factor or the start of a Bock
round that contradicts them is dropped.
"""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from typing import Any

from django.db import migrations

from tafel.rules.bock import starts_bock
from tafel.rules.counting import Result
from tafel.rules.lines import Entry, Line, score
from tafel.rules.plain import from_plain, to_plain, values_of
from tafel.rules.refusal import Refusal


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
    totals: Counter[int] | None = Counter()
    for game in partie.games.order_by("position"):
        stored = from_plain({**vars(game), "deal": vars(game)}, Line)
        if totals is not None:
            totals.update(stored.points)
        line, earlier = _sound(stored, totals), [_sound_plain(each) for each in game.earlier]
        if game.struck or game.inserted or game.earlier:
            totals = None  # the later lines may have been written under other totals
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
    line = _sound(stored, None)
    return plain if line == stored else to_plain(line)


def _sound(stored: Line, totals: Counter[int] | None) -> Line:
    """Without `totals`, a Schnapszahl may have started the Bock round that the line names."""
    line = _rescored(stored)
    if totals is None and line.deal.rules.bock_on_schnapszahl and line.points:
        return replace(line, starts_bock=stored.starts_bock)
    can_start = starts_bock(line, totals or Counter())
    return replace(line, starts_bock=stored.starts_bock and can_start)


def _rescored(line: Line) -> Line:
    """With as many of its details as give its points."""
    typed = Entry(typed=line.points, typed_ramsch=line.result is Result.RAMSCH)
    for entry in (line.entry, typed):
        for deal in (line.deal, replace(line.deal, bock=1), replace(line.deal, out=())):
            with suppress(Refusal):
                scored = score(entry, deal)
                if (scored.points, scored.result) == (line.points, line.result):
                    return scored
    return line


class Migration(migrations.Migration):
    dependencies = [("tafel", "0007_tournaments")]

    operations = [migrations.RunPython(mend, migrations.RunPython.noop)]
