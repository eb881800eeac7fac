"""A whole evening with the server out of reach."""

import os

import pytest
from playwright.sync_api import expect

from tests.evenings import evening
from tests.server import Server

NAMES = ["Anna", "Bernd", "Cem"]
BEFORE_DORA, WITH_DORA = list(evening(12, 3, seed=1)), list(evening(12, 4, seed=2))


@pytest.fixture
def server(new_data_folder, database_url):
    """One of its own for each test, which stops it."""
    with Server(new_data_folder(), DATABASE_URL=database_url) as server:
        yield server


def shot(hands, name):
    if os.environ.get("SHOTS"):
        hands.page.wait_for_timeout(700)
        hands.page.screenshot(path=f"/tmp/shots/{name}.png")


def after_one_visit(phone):
    hands = phone("/", secure=True)
    hands.page.wait_for_function("() => navigator.serviceWorker.controller")
    return hands


def begin(hands):
    hands.page.goto("/")
    for field, name in zip(hands.page.locator("[name=player]").all(), NAMES, strict=False):
        field.fill(name)
    hands.tap("summary:has-text('Hausregeln')")
    hands.key("with_bock")
    hands.tap("text=Partie beginnen")
    hands.expect_totals(0, 0, 0)


def from_the_menu(hands, text):
    hands.tap(".menu summary")
    hands.tap(f".menu .link:has-text('{text}')")


def play_the_evening(hands):
    begin(hands)
    first, forgotten, third, *rest = BEFORE_DORA
    hands.type(1, 99)  # a slip, taken back
    hands.tap("#undo button")
    for line in (first, third):
        hands.play(line)
    hands.open_line(2)
    shot(hands, "mend")
    hands.tap("#mending [value=before]")
    hands.play(forgotten)
    shot(hands, "later")
    hands.key("later", "follow")
    from_the_menu(hands, "Bockrunde")
    for line in rest:
        hands.play(line)
    hands.page.reload()

    from_the_menu(hands, "Spieler und Geber")
    hands.find("[name=join]").fill("Dora")
    shot(hands, "players")
    hands.tap("#joining [type=submit]")
    for line in WITH_DORA:
        hands.play(line)
    hands.type(2, 18)  # which was never played
    hands.open_line(25)
    hands.tap("#mending [value=strike]")
    hands.open_line(1)
    hands.key("cell", "grand-2")
    hands.key("outcome", "lost")
    shot(hands, "tafel")

    from_the_menu(hands, "Statistik")
    hands.tap("#stakes summary")
    hands.key("stakes", "points")
    hands.find("[name=per_point]").fill("1/4")
    hands.tap("#stakes [type=submit]")
    expect(hands.find(".dues")).to_contain_text("zahlt")
    hands.tap(".back")
    hands.tap(".bar >> text=Werten")
    shot(hands, "close")
    hands.tap("button:has-text('Jetzt werten')")
    expect(hands.find("h1:has-text('Endstand')")).to_be_visible()


def without_ids(export):
    games = [{k: v for k, v in game.items() if k != "uid"} for game in export["games"]]
    own = ("watch_url", "started", "struck")
    return {name: value for name, value in export.items() if name not in own} | {"games": games}


def endstand(hands):
    parts = (hands.find(each).inner_text() for each in (".verdict", ".places tbody", ".dues"))
    return [" ".join(part.split()) for part in parts], hands.find("#text").input_value()


def test_an_evening_in_the_cellar_ends_as_the_same_partie(phone, server):
    upstairs, cellar = after_one_visit(phone), after_one_visit(phone)
    play_the_evening(upstairs)
    upstairs.page.wait_for_url("**/standings")
    online = "/" + upstairs.page.url.split("/", 3)[3].removesuffix("standings")
    shown = endstand(upstairs)

    server.stop()
    play_the_evening(cellar)
    shot(cellar, "result")
    assert endstand(cellar) == shown
    offline = "/" + cellar.page.url.split("/", 3)[3]
    cellar.page.goto("/")
    expect(cellar.find("#earlier")).to_contain_text("24 Spiele")
    shot(cellar, "start")

    server.start()
    cellar.expect_text("#waiting", "ist jetzt gespeichert")
    assert len(server.export(offline)["games"]) == 24
    assert without_ids(server.export(offline)) == without_ids(server.export(online))
