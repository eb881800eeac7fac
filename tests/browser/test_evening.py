"""An evening on one phone."""

import pytest
from playwright.sync_api import expect

from tests import reference
from tests.evenings import NAMES, evening


@pytest.mark.parametrize(
    ("tournament", "totals"), [(False, [421, 9, 275, 595]), (True, [1071, 239, 755, 1175])]
)
def test_the_paper_list_typed_on_the_pad(phone, server, tournament, totals):
    rows = reference.rows("paper_list_40.csv")
    hands = phone("/")
    for seat, name in enumerate(NAMES[:4], 1):
        hands.page.get_by_label(f"Platz {seat}", exact=True).fill(name)
    if tournament:
        hands.tap("text=Turnierwertung")
    hands.tap("text=Partie beginnen")
    hands.saved()
    for row in rows:
        if row["game"] == "eingepasst":
            hands.passed()
        else:
            value = int(row["value"])
            hands.type(row["declarer"], value + tournament * (50 if value > 0 else -50))
    hands.saved()
    server.stop()
    server.start()
    hands.page.reload()
    hands.expect_totals(*totals)
    hands.tap(".bar >> text=Werten")
    hands.tap("button >> text=Jetzt werten")
    hands.expect_text(".places .first", str(totals[3]))
    hands.expect_text("h1", "Endstand")


def test_the_start_page_offers_names_reorders_and_presets(phone, server):
    hands = phone(server.new())
    hands.page.goto("/")
    for name in ("Cem", "Anna", "Bernd"):
        hands.tap(f"[data-name]:text('{name}')")
    hands.key("up", 2)
    hands.tap("text=Länge und Hausregeln")
    hands.key("preset", "stammtisch")
    hands.tap("text=Partie beginnen")
    expect(hands.page.locator("thead .name")).to_have_text(["Cem", "Bernd", "Anna"])
    hands.expect_text(".agreed", "Kontra und Re, Ramsch, Bock")


def test_a_refusal_keeps_what_was_typed_and_offers_the_dealer(phone, server):
    path = server.new(NAMES[:4])
    hands = phone(path)
    hands.type(1, 30, enter=False)
    hands.type(2, 20)
    hands.expect_text(".reason", "Es schreibt nur der Alleinspieler")
    hands.tap(".pad [value=Backspace]")
    hands.tap(".pad [value=Backspace]")
    hands.tap(".entry .go")
    hands.expect_text(".reason", "Anna gibt und setzt aus")
    hands.choose("dealer", 3)
    hands.tap(".entry .go")
    hands.saved()
    assert [(game["dealer"], game["points"]) for game in server.export(path)["games"]] == [
        (3, [30, 0, 0, 0])
    ]
    hands.expect_text(".seat.out:visible", "Dörte")


def test_a_tournament_offers_the_bonuses_and_asks_about_an_odd_number(phone, server):
    path = server.new(NAMES[:4], scoring="tournament", no_bonus_when_out=1)
    hands = phone(path)
    hands.type(2, -110)
    hands.type(3, 30, enter=False)
    hands.tap("text=80?")
    hands.tap(".entry .go")
    hands.type(4, 30)  # the hint does not block
    hands.saved()
    assert server.points(path) == [[0, -110, 30, 30], [0, 0, 80, 0], [0, 0, 0, 30]]


def test_a_double_tap_is_one_line_and_one_undo(phone, server):
    path = server.new()
    hands = phone(path)
    hands.key("declarer", 1)
    hands.key("cell", "herz-2")
    hands.page.dblclick("[value=won]")
    hands.page.wait_for_timeout(600)
    hands.page.dblclick("[value=eingepasst]")
    hands.saved()
    assert server.points(path) == [[30, 0, 0], [0, 0, 0]]
    hands.page.dblclick("#undo button")
    hands.expect_text("h1", "Spiel 2")
    assert server.points(path) == [[30, 0, 0]]


def test_a_line_reopens_for_correction_and_history_shows_the_same_partie(phone, server):
    path = server.new()
    hands = phone(path)
    hands.play({"declarer": 2, "game": "pik", "spitzen": 6, "hand": 1, "outcome": "won"})
    hands.tap("tr[id] td >> nth=1")
    hands.expect_text(".said", "6 Spitzen, Spiel 7, Hand 8, mal Pik 11 = 88")
    hands.key("outcome", "lost")
    hands.expect_text("tr[id] s", "+88")
    hands.page.go_back()
    hands.page.go_back()
    hands.expect_totals(0, -176, 0)


def test_a_correction_keeps_a_loss_a_loss_and_replaces_a_typed_number(phone, server):
    path = server.new(scoring="tournament")
    lost = {"declarer": 2, "game": "herz", "spitzen": 2, "outcome": "lost"}
    server.enter(path, lost, *[{"points_1": -110, "points_2": 40, "points_3": 40}] * 2)
    hands = phone(path)
    hands.tap("tr[id] a >> nth=0")
    hands.key("hand")
    hands.expect_text(".seat:visible >> nth=1", "−130")
    hands.page.keyboard.press("Enter")
    for row, keys in [(1, "-130"), (2, "80")]:
        hands.tap(f"tr[id] a >> nth={row}")
        for key in keys:
            hands.tap(f'.pad [value="{key}"]')
        hands.tap(".entry .go")
    hands.saved()
    assert server.points(path) == [[40, -130, 40], [-130, 40, 40], [80, 0, 0]]


def test_an_entry_outlives_a_look_at_the_help(phone, server):
    hands = phone(server.new())
    hands.type(1, 48, enter=False)
    hands.tap("[data-help]")
    hands.tap("[data-back]")
    hands.tap(".entry .go")
    hands.expect_totals(48, 0, 0)


def test_the_phone_remembers_its_face_and_its_view(phone, server):
    path = server.new()
    server.enter(path, {"points_1": 30}, {"points_1": 18})
    hands = phone(path)
    hands.to_pad()
    hands.tap("thead [data-view]")
    hands.page.reload()
    expect(hands.page.locator(".pad")).to_be_visible()
    expect(hands.page.locator("tr[id] :is(b, i):visible")).to_have_text(["30", "48"])


def test_by_keyboard(phone, server):
    path = server.new()
    hands = phone(path, width=1280, height=720, is_mobile=False, has_touch=False)
    right, down = "ArrowRight", "ArrowDown"
    for key in [
        *(right, "3", "0", "Enter"),
        *(right, right, "9", "Escape"),
        *(right, right, "-", "6", "0", "Enter"),
        *("ArrowLeft", down, down, right, "Shift+Enter"),
    ]:
        hands.page.keyboard.press(key)
    hands.saved()
    assert server.points(path) == [[30, 0, 0], [0, -60, 0], [0, 0, -60]]
    hands.page.keyboard.press("?")
    hands.expect_text("h1", "Hilfe")


def test_without_javascript(phone, server):
    path = server.new(with_ramsch=1)
    hands = phone(path, java_script_enabled=False)
    hands.play({"declarer": 1, "game": "karo", "spitzen": 5, "outcome": "won"})
    hands.tap("[data-face=ramsch]")
    hands.key("declarer", 3)
    hands.page.fill("[name=augen]:visible", "70")
    hands.tap(".entry .go")
    hands.tap("[data-face=pad]")
    hands.page.fill("[name=points_2]", "60")
    hands.key("minus")
    hands.page.press("[name=points_2]", "Enter")
    hands.expect_totals(54, -60, -70)
    hands.key("game", "eingepasst")
    hands.expect_text("h1", "Spiel 5")
    hands.tap("#undo button")
    hands.expect_text("h1", "Spiel 4")


def test_the_full_series_is_announced(phone, server):
    path = server.new(length=24)
    server.enter(path, *evening(23, 3))
    hands = phone(path)
    expect(hands.page.get_by_text("Die Serie ist voll")).to_be_hidden()
    hands.type(1, 18)
    expect(hands.page.get_by_text("Die Serie ist voll")).to_be_visible()


def test_the_result_is_copied_on_plain_http(phone, server):
    path = server.new()
    server.enter(path, {"points_2": 48})
    hands = phone(f"{path}standings")
    hands.tap("text=Kopieren")
    hands.page.goto("/")
    hands.page.press("[name=player] >> nth=0", "ControlOrMeta+v")
    assert "1. Bernd 48" in hands.page.input_value("[name=player] >> nth=0")
