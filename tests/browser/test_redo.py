"""The arrow names what it took back, and one tap puts that back."""

import pytest
from playwright.sync_api import expect

ARROW = "#undo button"
ENTERING, TAKING_BACK, BRINGING_BACK, NEVER = range(4)


def test_a_correction_that_the_arrow_took_by_mistake(phone, server):
    path = server.new()
    hands = phone(path)
    hands.type(1, 30)
    hands.type(2, 48)
    hands.saved()
    hands.open_line(1)
    hands.digits(36)
    hands.enter()
    hands.expect_text("#step", "Spiel 1 ist korrigiert: Anna +36 statt Anna +30")
    hands.tap(ARROW)
    hands.expect_text("#step", "Die Korrektur von Spiel 1 ist zurückgenommen: Anna +30 statt")
    hands.tap("text=Doch korrigieren")
    hands.expect_totals(36, 48, 0)
    hands.tap(ARROW)
    hands.expect_text("#notice", "Spiel 2 ist zurückgenommen: Bernd +48")
    hands.saved()
    assert server.points(path) == [[36, 0, 0]]


@pytest.mark.parametrize("offline_from", [ENTERING, TAKING_BACK, BRINGING_BACK, NEVER])
def test_two_games_are_taken_back_and_brought_back(phone, server, offline_from):
    path = server.new()
    hands = phone(path, secure=True)
    hands.page.evaluate("navigator.serviceWorker.ready")

    def reach(moment):
        if moment <= offline_from:
            hands.saved()
        if moment == offline_from:
            hands.go_offline()

    reach(ENTERING)
    hands.type(1, 30)
    hands.type(2, 48)
    reach(TAKING_BACK)
    hands.tap(ARROW)
    hands.tap(ARROW)
    hands.expect_totals(0, 0, 0)
    reach(BRINGING_BACK)
    hands.page.reload()
    hands.expect_text("#notice", "Spiel 1 ist zurückgenommen: Anna +30")
    hands.tap("#put-back")
    hands.tap("#put-back")
    hands.expect_text("#notice", "Spiel 2 ist wieder da: Bernd +48")
    expect(hands.page.locator("#put-back")).to_be_hidden()
    hands.type(3, 20)
    hands.reconnect()
    hands.saved()
    assert server.points(path) == [[30, 0, 0], [0, 48, 0], [0, 0, 20]]
    assert [game["dealer"] for game in server.export(path)["games"]] == [1, 2, 3]


def test_without_javascript(phone, server):
    path = server.new()
    server.enter(path, {"points_1": 30})
    hands = phone(path, java_script_enabled=False)
    for key, told, games in [
        (ARROW, "Spiel 1 ist gestrichen: Anna +30", 0),
        ("#step button", "Spiel 1 ist wieder da: Anna +30", 1),
        ("text=Doch streichen", "Spiel 1 ist gestrichen: Anna +30", 0),
    ]:
        hands.page.wait_for_timeout(700)  # a new page is shielded against a second tap
        hands.tap(key)
        hands.expect_text("#step", told)
        assert len(server.points(path)) == games
