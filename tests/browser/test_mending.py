"""A scorer's slips, put right on the phone: dealers, bonuses, people and series."""

from playwright.sync_api import expect

from tests.evenings import NAMES

HERZ = {"game": "herz", "spitzen": 2, "outcome": "won"}


def dealers(server, path):
    return [game["dealer"] for game in server.export(path)["games"]]


def test_a_forgotten_game_moves_the_deal_on_and_one_undo_takes_it_all_back(phone, server):
    path = server.new(NAMES[:4])
    server.enter(path, *({"declarer": seat, **HERZ} for seat in (2, 3, 4, 3, 4)))
    hands = phone(path)
    hands.open_line(4)
    hands.tap("text=Spiel davor einfügen")
    hands.expect_text("h1", "Vor Spiel 4 einfügen")
    hands.play({"declarer": 1, **HERZ})
    hands.expect_text(".both-ways tfoot", "Cem")
    assert len(dealers(server, path)) == 5
    hands.key("later", "follow")
    hands.expect_text("#step", "Spiel 4 ist eingefügt")
    assert dealers(server, path) == [1, 2, 3, 4, 1, 2]
    hands.expect_text(".seat.out", "Cem")
    hands.tap("#step button")
    hands.expect_totals(0, 30, 60, 60)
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


def erase(hands, seat):
    hands.seat(seat)
    for _ in "−110":
        hands.tap('.pad [value="Backspace"]')


def test_bonuses_follow_the_line_in_whatever_order_it_was_typed(phone, server):
    path = server.new(NAMES[:4], scoring="tournament")
    hands = phone(path)
    hands.type(3, -110, enter=False)
    hands.type(2, -110, enter=False)
    erase(hands, 3)
    hands.enter()
    hands.saved()
    assert server.points(path) == [[30, -110, 30, 30]]

    hands.open_line(1)
    erase(hands, 2)
    hands.type(4, -110)
    hands.expect_totals(30, 30, 30, -110)


def test_36_at_three_then_48_with_a_fourth(phone, server):
    path = server.new()
    server.enter(path, *[{"points_1": 20}] * 36)
    hands = phone(path)
    hands.tap("#full a[href$=series]")
    hands.tap("text=Serie 2 beginnen")
    hands.find("[name=join]").fill("Dörte")
    hands.tap("text=An den Tisch setzen")
    expect(hands.find(".sitting li")).to_have_count(4)
    hands.tap("a.go")
    hands.type(4, 48)
    hands.saved()
    hands.expect_totals(720, 0, 0, 48)
    assert [series["length"] for series in server.export(path)["series"]] == [36, 48]
