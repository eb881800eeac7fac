"""Undo says what it took back, and redo puts that back."""

from uuid import uuid4

import pytest

from tafel.models import Partie
from tests.cast import PASSED, Phone

MENDS = {
    "": (
        {"points_1": -60},
        "Die Korrektur von Spiel 1 ist zurückgenommen: Anna +30 statt Anna −60.",
    ),
    "/insert": (
        {"uid": uuid4(), "where": "after", "points_3": 18},
        "Das eingefügte Spiel 2 ist zurückgenommen: Cem +18. 1 späteres Spiel",
    ),
    "/delete": ({}, "Spiel 1 ist wieder da: Anna +30."),
}


def state(writer):
    return writer.export()["games"], writer.now.deal.dealer, writer.now.series


@pytest.fixture
def first(writer):
    route = writer.enter({"points_1": 30})
    writer.enter({"points_2": 48})
    writer.get()  # gives the phone its secret
    return route


@pytest.mark.parametrize("mend", MENDS)
def test_undo_and_redo_take_turns_and_a_repeat_of_either_is_refused(writer, first, mend):
    fields, told = MENDS[mend]
    before = state(writer)
    writer.do(first + mend, later="follow", **fields)
    after = state(writer)
    assert writer.post("redo").status_code == 409
    for _ in range(2):
        writer.do("undo")
        assert told in writer.text()
        assert (writer.post("undo").status_code, state(writer)) == (409, before)
        writer.do("redo")
        assert (writer.post("redo").status_code, state(writer)) == (409, after)


def test_only_the_phone_that_undid_is_offered_the_redo(writer, first):
    writer.do(first, points_1=-60)
    other = Phone(writer.path)
    other.get()
    other.do("undo")
    assert f'action="{writer.path}redo"' in other.get().text
    assert "zurückgenommen" not in writer.text()


def test_redo_ends_with_the_next_change(writer, first):
    writer.do(first, points_1=-60)
    writer.do("undo")
    assert writer.post("redo", version=writer.partie.version - 1).status_code == 409
    writer.enter(PASSED)
    assert (writer.post("redo").status_code, writer.players()) == (409, [30, 48, 0])


def test_redo_opens_an_ended_series_again_with_its_last_game(writer):
    writer.enter(PASSED)
    last = writer.enter(PASSED)
    writer.do("series", number=1)
    ended = state(writer)
    writer.do(f"{last}/delete")
    opened = state(writer)
    writer.do("undo")
    assert state(writer) == ended
    writer.do("redo")
    assert state(writer) == opened


def test_a_step_as_the_first_release_stored_it_is_undone(writer):
    route = writer.enter({"points_1": -60})
    line = {"deal": {"lineup": [1, 2, 3], "dealer": 1}, "result": "won", "points": {"1": 30}}
    before = {"uid": route.removeprefix("games/"), "struck": False, "earlier": []}
    step = {"mend": "corrected", "no": 1, "phone": "", "next_dealer": None, "ended": []}
    Partie.objects.update(
        last_mend=step | {"lines": [before | {"line": line | {"declarers": [1]}}]}
    )
    writer.do("undo")
    assert writer.players() == [30, 0, 0]
