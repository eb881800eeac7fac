"""Taking a correction back leaves nothing of it on the line."""

import json
from importlib import import_module

import pytest
from django.db.migrations.loader import MigrationLoader

from tafel.files.imports import json_export
from tafel.models import StoredLine
from tests.cast import PASSED, Phone

LOST = {"declarer": 1, "game": "herz", "spitzen": 1, "outcome": "lost"}
KREUZ = {"declarer": 2, "game": "kreuz", "spitzen": 1, "outcome": "won"}
GRAND = {"declarer": 1, "game": "grand", "spitzen": 1, "outcome": "won"}
RAMSCH = {"declarer": 3, "game": "ramsch", "augen": 70}
TYPED = {"points_2": 30}
# What stood there, and what it was corrected to.
CORRECTIONS = {
    "60:60": (LOST, LOST | {"augen": 60}),
    "Bock": (KREUZ, KREUZ | {"bock": 2}),
    "eingepasst to a game": (PASSED, GRAND),
    "eingepasst to a Ramsch": (PASSED, RAMSCH),
    "typed to a game": (TYPED, LOST | {"augen": 60}),
    "typed to a Ramsch": (TYPED, RAMSCH),
    "typed Ramsch to a game": ({"points_3": -70, "ramsch": 1}, GRAND),
    "Ramsch to a game": (RAMSCH, GRAND),
    "game to a Ramsch": (GRAND, RAMSCH),
}
NEVER_STORED = {"Ramsch to a game", "game to a Ramsch"}  # a constraint refused these
DAMAGED = [name for name in CORRECTIONS if name not in NEVER_STORED]


@pytest.fixture
def table(db):
    return Phone.start(with_bock=1, bock_on_60=1, with_ramsch=1)


def columns():
    return StoredLine.objects.get().line


@pytest.mark.parametrize("way", ["undo", "revert"])
@pytest.mark.parametrize(("first", "correction"), CORRECTIONS.values(), ids=CORRECTIONS)
def test_the_line_and_the_next_game_are_as_before(table, first, correction, way):
    route = table.enter(first)
    before = columns()
    table.do(route, **correction)
    table.do("undo" if way == "undo" else f"{route}/revert")
    assert columns() == before
    table.enter(KREUZ)
    assert table.games()[1] == [0, 24, 0]


def mend_stored_lines():
    format_2 = MigrationLoader(None).project_state(("tafel", "0007_tournaments"))
    format_2.remove_field("tafel", "partie", "counted")  # these are today's tables
    import_module("tafel.migrations.0008_mend_lines").mend(format_2.apps, None)


def damage(table, name):
    """Takes a correction back as format 2 did, and returns the line as it should be."""
    first, correction = CORRECTIONS[name]
    route = table.enter(first)
    before, row = columns(), StoredLine.objects.values().get()
    table.do(route, **correction)
    at_default = {"declarers": [], "play": None, "ramsch": None, "starts_bock": False, "bock": 1}
    put_back = {
        column: value for column, value in row.items() if (column, value) not in at_default.items()
    }
    StoredLine.objects.update(**put_back)
    assert columns() != before
    return before


@pytest.mark.parametrize("name", DAMAGED)
def test_a_line_that_kept_details_of_its_correction_is_mended(table, name):
    before = damage(table, name)
    version = table.partie.version
    mend_stored_lines()
    assert (columns(), table.partie.version) == (before, version + 1)


@pytest.mark.parametrize("file", ["export.json", "export.csv"])
@pytest.mark.parametrize("name", DAMAGED)
def test_the_export_of_such_a_line_is_mended_by_the_import(table, name, file):
    before = damage(table, name)
    copy = Phone.importing(table.get(file).content)
    assert copy.partie.games.get().line == before
    copy.enter(KREUZ)
    assert copy.games()[1] == [0, 24, 0]


@pytest.mark.parametrize("leftover", [{"bock": 2}, {"out": [2]}])
def test_the_import_keeps_the_game_and_says_that_a_detail_gave_way(db, leftover):
    table = Phone.start(4, with_bock=1)
    table.enter(KREUZ)
    export = table.export()
    export["games"][0] |= leftover
    sheet, (notice,) = json_export.read(json.dumps(export))
    assert (sheet.lines[0].play, sheet.lines[0].points) == (columns().play, {2: 24})
    assert notice.endswith("Spiel 1.")


def test_sound_lines_stay_as_they_are(db):
    table = Phone.start(with_bock=1, bock_on_60=1, bock_on_schnapszahl=1)
    first = table.enter({"points_2": 87})
    table.enter(KREUZ, LOST | {"augen": 60}, PASSED, TYPED)
    table.do(first, points_2=88)  # the 111 that began a Bock round is a 112 now

    restored = Phone.start(with_bock=1, bock_on_schnapszahl=1)
    struck = restored.enter({"points_1": 24})
    restored.do(f"{struck}/delete")
    restored.enter({"points_1": 111})
    restored.do(f"{struck}/restore")  # the 111 is a 135 now

    before = [table.export(), restored.export()]
    mend_stored_lines()
    assert [table.export(), restored.export()] == before
    assert table.games("starts_bock")[1:3] == [True, True]
    assert restored.games("starts_bock", False) == [False, True]
