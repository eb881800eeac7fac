"""A second tap never acts on the screen that the first one brought."""

from functools import partial

import pytest
from playwright.sync_api import expect

from tests.evenings import LONG_NAMES, NAMES


@pytest.fixture
def phone(phone):
    return partial(phone, shields=True)


def test_on_werten_and_on_revanche(phone, server):
    path = server.new()
    server.enter(path, {"points_2": 48})
    hands = phone(f"{path}close")
    hands.tap_twice("button >> text=Jetzt werten")
    hands.expect_text("h1", "Endstand")
    hands.tap_twice("text=Revanche")
    hands.saved()
    hands.expect_text("h1", "Spiel 1")
    expect(hands.page.locator("#lines tr, .entry.open")).to_have_count(0)


def test_on_the_sheets_for_werten_and_the_result(phone, server):
    path = server.new()
    server.enter(path, {"points_2": 48})
    hands = phone(path)
    hands.go_offline()
    hands.tap_twice(".bar >> text=Werten")
    hands.tap_twice("text=Weiterspielen")
    expect(hands.page.locator("#sheet[open], .entry.open")).to_have_count(0)
    hands.tap(".bar >> text=Werten")
    hands.tap_twice("button >> text=Jetzt werten")
    hands.expect_text("#sheet h1", "Endstand")
    hands.tap_twice("#revanche")
    hands.expect_text(".bar h1", "Spiel 1")
    expect(hands.page.locator("#lines tr, .entry.open")).to_have_count(0)


def test_on_the_sheet_of_players(phone, server):
    path = server.new(NAMES)
    server.enter(path, {"points_2": 48})
    hands = phone(path)
    hands.tap(".menu summary")
    hands.tap_twice(".menu [href$=series]")
    hands.tap_twice("text=Serie 2 beginnen")
    hands.tap_twice("[name=leave][value='2']")  # the next one's key moves to that spot
    expect(hands.find("#sitting .dot")).to_have_text(["Anna", *NAMES[2:]])
    hands.tap_twice("#sheet .go")
    hands.saved()
    expect(hands.page.locator("#sheet[open], .entry.open")).to_have_count(0)


def test_on_a_line_and_on_its_keys(phone, server):
    path = server.new()
    server.enter(path, *[{"points_1": 18}] * 11, {"points_2": 48}, {"points_3": 20})
    hands = phone(path)
    hands.tap_twice("#lines tr >> nth=11")  # the pad comes to lie there
    hands.expect_text("#mending h2", "Spiel 12")
    expect(hands.page.locator("[name=points_2]")).to_have_value("48")
    hands.tap_twice("#mending [value=cancel]")
    expect(hands.page.locator(".entry.open, .menu[open]")).to_have_count(0)
    hands.open_line(12)
    hands.tap_twice("#mending [value=strike]")
    hands.tap_twice("[name=later][value=follow]")
    hands.saved()
    expect(hands.page.locator(".entry.open")).to_have_count(0)
    assert server.points(path)[10:] == [[18, 0, 0], [0, 0, 20]]


def test_on_gewonnen_eingepasst_and_the_arrow(phone, server):
    path = server.new(with_ramsch=1)
    hands = phone(path)
    hands.seat(1)
    hands.key("cell", "herz-2")
    hands.tap_twice("[value=won]")
    expect(hands.page.locator(".entry.open")).to_have_count(0)
    hands.tap_twice("[value=eingepasst]")
    hands.saved()
    assert server.points(path) == [[30, 0, 0], [0, 0, 0]]
    hands.tap_twice("#undo button")
    hands.saved()
    hands.expect_text("h1", "Spiel 2")
    assert server.points(path) == [[30, 0, 0]]


def test_on_the_keys_that_lie_where_eingepasst_will_be(phone, server):
    path = server.new()
    hands = phone(path)
    hands.seat(1)
    hands.key("cell", "herz-2")
    hands.tap_twice("text=60:60")
    hands.saved()
    assert server.points(path) == [[-60, 0, 0]]


def test_on_zahl_tippen_and_on_the_number_that_was_meant(phone, server):
    hands = phone(server.new(scoring="tournament"))
    hands.seat(1)
    hands.tap_twice("text=Zahl tippen")
    expect(hands.page.locator("[name=points_1]")).to_have_value("")
    hands.digits(30)
    hands.tap_twice("text=80?")
    hands.enter()
    hands.expect_totals(80, 0, 0)


@pytest.mark.parametrize("name", ["thead [data-declarer='3']", ".seat[data-seat='3']"])
def test_on_a_name_where_the_entry_pushes_the_bar_away(phone, server, name):
    path = server.new(LONG_NAMES[:3])
    server.enter(path, *[{"points_1": 18}] * 9)
    hands = phone(path, width=320, height=568)
    hands.tap_twice(name)
    hands.key("cell", "herz-2")
    hands.key("outcome", "won")
    hands.saved()
    assert server.points(path)[9:] == [[0, 0, 30]]


def test_on_the_loser_of_a_ramsch_round(phone, server):
    path = server.new(with_bock=1, ramsch_rounds=1)
    server.request(f"{path}bock", {"rounds": 1})
    server.enter(path, *[{"points_1": 36}] * 3)
    hands = phone(path)
    hands.tap_twice(".seat[data-seat='2']")
    hands.digits(70)
    hands.enter()
    hands.expect_totals(108, -70, 0)
