"""A scorer's slips, put right on the phone: dealers, bonuses, people and series."""

import pytest
from playwright.sync_api import expect

from tests.browser.hands import Hands
from tests.evenings import NAMES

HERZ = {"game": "herz", "spitzen": 2, "outcome": "won"}


def dealers(server, path):
    return [game["dealer"] for game in server.export(path)["games"]]


@pytest.mark.parametrize("open_line", [Hands.open_line, Hands.open_page_of_line])
def test_a_forgotten_game_moves_the_deal_on_and_one_undo_takes_it_back(phone, server, open_line):
    path = server.new(NAMES[:4])
    server.enter(path, *({"declarer": seat, **HERZ} for seat in (2, 3, 4, 3, 4)))
    hands = phone(path)
    open_line(hands, 4)
    hands.tap("text=Spiel davor einfügen")
    expect(hands.page.get_by_role("heading", name="Vor Spiel 4 einfügen")).to_be_visible()
    hands.play({"declarer": 1, **HERZ})
    hands.expect_text(".both-ways tfoot", "Cem")
    assert len(dealers(server, path)) == 5
    hands.key("later", "follow")
    hands.expect_text("#step", "Spiel 4 ist eingefügt")
    hands.saved()
    assert dealers(server, path) == [1, 2, 3, 4, 1, 2]
    hands.expect_text(".seat.out", "Cem")
    hands.tap("#step button")
    hands.expect_totals(0, 30, 60, 60)
    hands.saved()
    assert dealers(server, path) == [1, 2, 3, 4, 1]


def test_taking_the_hand_off_offers_to_undo_its_bock_round(phone, server):
    path = server.new(with_bock=1, bock_on_grand_hand=1)
    grand_hand = {"declarer": 1, "game": "grand", "spitzen": 1, "hand": 1, "outcome": "won"}
    server.enter(path, grand_hand, {"declarer": 2, **HERZ}, {"declarer": 3, **HERZ})
    hands = phone(path)
    hands.expect_text("#lines tr >> nth=0", "bringt Bock")
    hands.open_line(1)
    hands.key("hand")
    hands.key("outcome", "won")
    expect(hands.find(".both-ways tfoot >> text=kein Bock")).to_have_count(2)
    hands.key("later", "follow")
    hands.expect_totals(48, 30, 30)
    expect(hands.page.locator("#ahead")).to_be_hidden()


def test_a_typed_loss_moves_to_another_name_with_its_bonuses(phone, server):
    path = server.new(NAMES[:4], scoring="tournament")
    hands = phone(path)
    hands.type(2, -98, enter=False)
    hands.tap("thead >> text=Cem")
    hands.enter()
    hands.saved()
    assert server.points(path) == [[30, 30, -98, 30]]

    hands.open_line(1)
    hands.type(4, 98)
    hands.expect_totals(30, 30, 30, -98)


@pytest.mark.parametrize(("answer", "bonus"), [("none", 98), ("usual", 30)])
def test_a_bonus_other_than_the_tables_is_asked_about(phone, server, answer, bonus):
    hands = phone(server.new(NAMES[:4], scoring="tournament"))
    hands.type(3, -98, enter=False)
    hands.key("own_bonuses")
    hands.type(4, 98)
    hands.expect_text(".reason", "Dörte bekäme 98 gutgeschrieben statt der üblichen 30")
    hands.key("bonuses", answer)
    hands.saved()
    hands.expect_totals(30, 30, -98, bonus)


def test_without_a_script_too_such_a_bonus_is_asked_about(phone, server):
    path = server.new(NAMES[:4], scoring="tournament")
    server.enter(path, {"points_3": -98, "bonuses": "all"})
    (game,) = server.export(path)["games"]
    hands = phone(f"{path}games/{game['uid']}", java_script_enabled=False)
    hands.page.fill("[name=points_4]", "98")
    hands.enter()
    hands.expect_text(".reason", "Dörte bekäme 98")
    hands.key("bonuses", "usual")
    hands.expect_totals(30, 30, -98, 30)


def test_36_at_three_then_48_with_a_fourth(phone, server):
    path = server.new()
    server.enter(path, *[{"points_1": 20}] * 36)
    hands = phone(path)
    hands.tap("#full a[href$=series]")
    hands.tap("text=Serie 2 beginnen")
    hands.find("[name=join]").fill("Dörte")
    hands.tap("text=An den Tisch setzen")
    expect(hands.find(".sitting li")).to_have_count(4)
    hands.tap("#sheet >> text=Zur Tafel")
    hands.type(4, 48)
    hands.saved()
    hands.expect_totals(720, 0, 0, 48)
    assert [series["length"] for series in server.export(path)["series"]] == [36, 48]
