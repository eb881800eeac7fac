"""Opening a line again, and every form when the server is away."""

import pytest
from playwright.sync_api import expect

from tests.browser.hands import Hands

HERZ = {"declarer": 2, "game": "herz", "spitzen": 2, "outcome": "won"}


@pytest.fixture(params=[Hands.open_line, Hands.open_page_of_line], ids=["Tafel", "own page"])
def open_line(request):
    """Both places where a line is corrected."""
    return request.param


def with_a_line(phone, server, line, **rules):
    path = server.new(**rules)
    server.enter(path, line)
    return phone(path)


def test_a_line_reopens_for_correction_and_history_shows_the_same_partie(phone, server):
    hands = phone(server.new())
    hands.play({"declarer": 2, "game": "pik", "spitzen": 6, "hand": 1, "outcome": "won"})
    hands.saved()
    hands.open_page_of_line(1)
    hands.expect_text(".said", "6 Spitzen, Spiel 7, Hand 8, mal Pik 11 = 88")
    expect(hands.page.locator(".spitzen > span").last).to_have_text("6")
    hands.key("outcome", "lost")
    hands.expect_totals(0, -176, 0)
    hands.page.go_back()
    hands.expect_text(".told s", "+88")
    hands.page.go_back()
    hands.expect_totals(0, -176, 0)


def test_on_the_tafel_a_value_is_corrected_in_three_taps_with_no_page_load(phone, server):
    hands = with_a_line(phone, server, HERZ | {"game": "pik", "spitzen": 6, "hand": 1})
    hands.page.evaluate("window.stayed = true")
    hands.open_line(1)
    hands.expect_text(".said", "6 Spitzen, Spiel 7, Hand 8, mal Pik 11 = 88")
    hands.key("cell", "kreuz-2")
    hands.key("outcome", "won")
    hands.expect_totals(0, 48, 0)
    hands.saved()
    assert hands.page.evaluate("window.stayed")


def test_a_correction_keeps_a_loss_a_loss_and_replaces_a_typed_number(phone, server, open_line):
    path = server.new(scoring="tournament")
    typed = {"points_1": -110, "points_2": 40, "points_3": 40}
    server.enter(path, HERZ | {"outcome": "lost"}, typed, typed)
    hands = phone(path)
    open_line(hands, 1)
    hands.key("hand")
    hands.expect_text("[value=lost]", "−130")
    hands.page.keyboard.press("Enter")
    hands.saved()
    open_line(hands, 2)
    hands.digits(130)
    hands.enter()
    hands.saved()
    open_line(hands, 3)
    hands.tap('.pad [value="±"]')
    hands.digits(80)
    hands.enter()
    hands.saved()
    assert server.points(path) == [[40, -130, 40], [-130, 40, 40], [80, 0, 0]]


def test_60_typed_over_minus_48_stays_a_loss(phone, server, open_line):
    hands = with_a_line(phone, server, {"points_2": -48})
    open_line(hands, 1)
    hands.digits(60)
    hands.enter()
    hands.expect_totals(0, -60, 0)


@pytest.mark.parametrize("way", ["Abbrechen", "Escape", "another line", "a reload"])
def test_leaving_a_line_on_the_tafel_drops_what_was_typed(phone, server, way):
    path = server.new()
    server.enter(path, {"points_2": 18}, {"points_3": 20})
    hands = phone(path, height=844)
    hands.open_line(1)
    hands.digits(99)
    if way == "Abbrechen":
        hands.tap("text=Abbrechen")
    elif way == "Escape":
        hands.page.keyboard.press("Escape")
    elif way == "another line":
        hands.open_line(2)
        expect(hands.page.locator("[name=points_2]")).to_have_value("")
        hands.enter()
    else:
        hands.page.reload()
    hands.saved()
    expect(hands.page.locator(".entry.open")).to_have_count(0)
    hands.open_line(1)
    expect(hands.page.locator("[name=points_2]")).to_have_value("18")
    hands.choose("dealer", 3)
    hands.enter()
    hands.key("later", "keep")
    hands.saved()
    assert server.points(path) == [[0, 18, 0], [0, 0, 20]]


def test_a_half_entered_game_is_still_there_after_a_look_at_a_line(phone, server):
    path = server.new()
    server.enter(path, {"points_2": 18})
    hands = phone(path, height=844)
    hands.type(1, 4, enter=False)
    hands.open_line(1)
    hands.digits(20)
    hands.enter()
    hands.open_line(1)
    hands.tap("text=Abbrechen")
    hands.digits(8)
    hands.enter()
    hands.saved()
    assert server.points(path) == [[0, 20, 0], [48, 0, 0]]


@pytest.mark.parametrize("way", ["the arrow", "back and forward"])
def test_leaving_the_page_of_a_line_drops_what_was_typed(phone, server, way):
    hands = with_a_line(phone, server, {"points_2": 18})
    hands.open_page_of_line(1)
    hands.digits(99)
    if way == "the arrow":
        hands.tap(".back")
        hands.open_page_of_line(1)
    else:
        hands.page.go_back()
        hands.page.go_forward()
    expect(hands.page.locator("[name=points_2]")).to_have_value("18")
    hands.page.reload()
    expect(hands.page.locator("#unsaved")).to_be_hidden()
    hands.choose("dealer", 3)
    hands.enter()
    hands.expect_totals(0, 18, 0)


def test_a_draft_that_outlives_a_reload_is_marked_and_can_be_discarded(phone, server):
    hands = with_a_line(phone, server, {"points_2": 18})
    hands.open_page_of_line(1)
    hands.digits(99)
    hands.page.reload()
    expect(hands.find("#unsaved")).to_contain_text("Noch nicht gespeichert")
    expect(hands.page.locator("[name=points_2]")).to_have_value("99")
    hands.tap("#unsaved button")
    expect(hands.page.locator("[name=points_2]")).to_have_value("18")
    expect(hands.page.locator("#unsaved")).to_be_hidden()


def test_the_augen_of_a_ramsch_do_not_become_the_declarers(phone, server, open_line):
    ramsch = {"game": "ramsch", "declarer": 2, "augen": 95}
    hands = with_a_line(phone, server, ramsch, with_ramsch=1)
    open_line(hands, 1)
    hands.tap("text=Kein Ramsch")
    hands.key("cell", "herz-2")
    hands.key("outcome", "won")
    hands.expect_totals(0, 30, 0)


def test_the_declarers_augen_do_not_become_those_of_a_ramsch(phone, server, open_line):
    hands = with_a_line(phone, server, HERZ | {"augen": 60, "outcome": "lost"}, with_ramsch=1)
    open_line(hands, 1)
    hands.tap("[data-face=ramsch]")
    hands.digits(75)
    hands.enter()
    hands.expect_totals(0, -75, 0)


def test_with_the_server_away_every_form_keeps_its_input_and_says_so(phone, server):
    path, scored = server.new(), server.new()
    server.enter(path, HERZ)
    server.request(f"{scored}close", {})
    line, players, rules, stakes, start = map(
        phone, [path, f"{path}players", f"{path}rules", f"{path}standings", "/"]
    )
    line.open_page_of_line(1)
    line.key("hand")
    players.tap("main summary")
    players.page.fill("[name=name_1]", "Anne")
    rules.page.check("[name=with_kontra]")
    stakes.tap("#stakes summary")
    stakes.key("stakes", "points")
    stakes.page.fill("[name=per_point]", "1/2")
    for seat, name in enumerate(["Uwe", "Vera", "Willi"], 1):
        start.page.get_by_label(f"Platz {seat}", exact=True).fill(name)
    upload = phone("/import")
    sheet = {"name": "list.csv", "mimeType": "text/csv", "buffer": b"Uwe,Vera,Willi\n30,,\n"}
    upload.page.set_input_files("[name=file]", sheet)
    filled = [
        (line, "[value=won]"),
        (players, "text=Namen speichern"),
        (rules, ".setup .go"),
        (stakes, ".stakes button"),
        (start, "text=Partie beginnen"),
        (upload, "main .go"),
    ]
    plain = [
        (line, "main .danger"),
        (phone(f"{path}close"), "main .go"),
        (phone(f"{path}delete"), "main .lose"),
        (phone(f"{path}replace-link"), "main .lose"),
        (phone(f"{scored}standings"), "text=Revanche"),
    ]

    server.stop()
    try:
        for hands, key in filled + plain:
            hands.tap(key)
            expect(hands.find("#trouble")).to_contain_text("keine Verbindung")
    finally:
        server.start()

    for hands, key in filled:
        with hands.page.expect_response(lambda answer: answer.request.method == "POST"):
            hands.tap(key)
    line.expect_totals(0, 40, 0)
    line.expect_text("thead", "Anne")
    line.expect_text(".agreed", "Kontra")
    stakes.expect_text("#settled", "0,40")  # 40 points from each of two, at half a cent
    start.expect_text("thead", "Willi")
    upload.expect_text(".result", "Uwe 30")
