"""An evening on one phone."""

import pytest
from playwright.sync_api import expect

from tests import reference
from tests.evenings import NAMES, evening

# As in Safari, the lock is granted only once this page has been tapped.
WAKE_LOCK = """
  window.lock = null;
  window.grants = false;
  addEventListener("click", () => { grants = !window.batteryLow; }, true);
  navigator.wakeLock.request = async () => {
    if (!grants) throw new DOMException("", "NotAllowedError");
    lock = Object.assign(new EventTarget(), { released: false });
    lock.release = async () => {
      lock.released = true;
      lock.dispatchEvent(new Event("release"));
    };
    return lock;
  };
"""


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
    hands.page.wait_for_url("**/standings")
    hands.expect_text(".places .first", str(totals[3]))
    hands.expect_text("h1", "Endstand")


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
    hands.page.locator("#lines a").first.press("Enter")
    hands.page.keyboard.type("36\n")
    hands.expect_totals(36, -60, -60)
    hands.page.keyboard.press("?")
    hands.expect_text("h1", "Hilfe")


def test_without_javascript(phone, server):
    path = server.new(with_ramsch=1)
    hands = phone(path, java_script_enabled=False)
    hands.play({"declarer": 1, "game": "karo", "spitzen": 5, "outcome": "won"})
    hands.tap("[data-face=ramsch]")
    hands.seat(3)
    hands.page.fill("[name=augen]:visible", "70")
    hands.enter()
    hands.tap("[data-face=pad]")
    hands.page.fill("[name=points_2]", "60")
    hands.key("minus")
    hands.page.press("[name=points_2]", "Enter")
    hands.expect_totals(54, -60, -70)
    hands.passed()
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


def test_a_cell_holds_the_value_and_the_running_total(phone, server):
    path = server.new()
    server.enter(path, {"points_1": 30}, {"points_2": 18}, {"points_1": -48})
    hands = phone(path)
    expect(hands.page.locator("#lines td:first-of-type")).to_have_text(["+30 30", "", "−48 −18"])
    expect(hands.page.locator("thead th:has(.leads) .name")).to_have_text("Bernd")


def test_who_has_left_folds_away(phone, server):
    path = server.new(NAMES[:4])
    server.enter(path, {"points_2": 48}, {"points_3": 30})
    server.request(f"{path}players", {"leave": 2})
    hands = phone(path)
    expect(hands.page.locator("thead .name")).to_have_text(["Anna", "Cem", "Dörte"])
    hands.expect_totals(0, 30, 0)
    hands.expect_text("#gone", "Bernd 48")
    hands.expect_text("#lines tr >> nth=0", "Bernd +48")


def test_the_banner_names_the_waiting_rounds_in_the_order_of_play(phone, server):
    hands = phone(server.new(NAMES[:4], with_bock=1, ramsch_rounds=1))
    for banner in ("dann 4× Ramsch", "dann 4× Ramsch, 4× Bock, 4× Ramsch"):
        hands.tap(".menu summary")
        hands.tap("#bock-call")
        expect(hands.page.locator("#ahead")).to_have_text(f"Bock ×2: noch 4 Spiele, {banner}")


def test_a_ramsch_is_offered_just_where_it_is_taken(phone, server):
    path = server.new(with_bock=1, ramsch_rounds=1)
    server.request(f"{path}bock", {"rounds": 1})
    hands = phone(path)
    for declarer in (1, 2, 3):
        expect(hands.find(".entry >> text=Ramsch")).to_have_count(0)
        hands.type(declarer, 36, enter=False)
        expect(hands.find(".entry >> text=Ramsch")).to_have_count(0)
        hands.enter()
    for loser in (1, 2, 3):
        hands.expect_text("#ahead", "Ramsch")
        hands.seat(loser)
        hands.digits(70)
        hands.enter()
    hands.saved()
    assert server.points(path)[3:] == [[-70, 0, 0], [0, -70, 0], [0, 0, -70]]
    expect(hands.find(".entry >> text=Ramsch")).to_have_count(0)


def test_the_screen_is_kept_on_from_the_first_tap_and_the_menu_tells_the_truth(phone, server):
    hands = phone(server.new(), secure=True)
    page, box = hands.page, hands.page.locator("#awake input")
    page.add_init_script(WAKE_LOCK)
    page.reload()
    hands.tap(".menu summary")
    hands.tap("#awake")
    page.wait_for_function("() => lock")

    page.reload()
    hands.saved()
    expect(box).not_to_be_checked()
    hands.seat(1)
    expect(box).to_be_checked()

    page.evaluate("window.batteryLow = true; lock.release()")
    expect(box).not_to_be_checked()
    hands.tap(".menu summary")
    hands.tap("#awake")
    expect(box).not_to_be_checked()

    page.evaluate("window.batteryLow = false")
    hands.tap("#awake")
    expect(box).to_be_checked()
    hands.tap("#awake")
    page.wait_for_function("() => lock.released")
    expect(box).not_to_be_checked()
