"""Entering one game: the grid and the pad."""

import pytest
from playwright.sync_api import expect

from tests.evenings import NAMES


def test_a_tap_on_the_name_above_a_column_opens_the_entry(phone, server):
    hands = phone(server.new())
    roles = ["Hinterhand, gibt", "Vorhand", "Mittelhand"]
    expect(hands.page.locator(".seat small")).to_have_text(roles)
    expect(hands.page.locator(".grid")).to_be_hidden()
    hands.tap("thead >> text=Cem")
    hands.key("cell", "herz-2")
    hands.key("outcome", "won")
    hands.expect_totals(0, 0, 30)
    expect(hands.page.locator(".grid")).to_be_hidden()


def test_the_value_appears_without_asking_the_server(phone, server):
    hands = phone(server.new(scoring="tournament"))
    hands.saved()
    asked = []
    hands.page.on("request", lambda sent: sent.resource_type == "fetch" and asked.append(sent))
    for name, value in [("declarer", 2), ("cell", "herz-2"), ("side", "mit"), ("schneider", 1)]:
        hands.key(name, value)
    hands.expect_text(".said", "mit 2, Spiel 3, Schneider 4, mal Herz 10 = 40")
    expect(hands.page.locator("[name=outcome] b")).to_have_text(["−130", "+90"])
    hands.more()
    hands.choose("bid", 44)
    hands.expect_text("[value=lost]", "−150")
    assert asked == []


def test_mit_or_ohne_is_tapped_before_or_after_the_value_and_never_assumed(phone, server):
    hands = phone(server.new())
    herz = ("cell", "herz-2")
    for taps in ([("side", "mit"), herz], [herz, ("side", "ohne")], [herz]):
        hands.seat(1)
        for tap in taps:
            hands.key(*tap)
        hands.key("outcome", "won")
    hands.saved()
    expect(hands.page.locator("#lines th")).to_have_text(
        ["1 Herz mit 2", "2 Herz ohne 2", "3 Herz, 2 Spitzen"]
    )


def test_sixty_all_is_lost(phone, server):
    path = server.new()
    hands = phone(path)
    hands.seat(1)
    hands.key("cell", "herz-2")
    hands.tap("text=60:60")
    hands.saved()
    hands.expect_text("#lines", "60:60")
    assert server.points(path) == [[-60, 0, 0]]


def test_herz_mit_1_bid_to_24_is_overbid(phone, server):
    path = server.new()
    hands = phone(path)
    hands.play({"declarer": 1, "game": "herz", "spitzen": 1, "bid": 24, "outcome": "lost"})
    hands.saved()
    hands.expect_text("#lines", "überreizt")
    assert server.points(path) == [[-60, 0, 0]]
    assert hands.taps == 5


def test_overbid_is_taken_off_with_its_own_key(phone, server):
    hands = phone(server.new())
    hands.seat(1)
    hands.key("cell", "herz-1")
    hands.pick("[data-overbid]", 24)
    expect(hands.page.locator("[data-overbid]")).to_have_value("24")
    hands.expect_text("[value=won]", "−60")
    hands.key("cell", "null")  # which a bid of 24 forbids
    hands.find("[data-overbid]").select_option(label="nicht überreizt")
    hands.key("cell", "herz-1")
    hands.key("outcome", "won")
    hands.expect_totals(20, 0, 0)


def test_tab_passes_the_names_and_leaves_the_number_where_it_is(phone, server):
    hands = phone(server.new())
    hands.type(1, 48, enter=False)
    hands.seat(1)
    for key in ("Tab", "Tab", "Tab", "Enter"):
        hands.page.keyboard.press(key)
    hands.expect_totals(48, 0, 0)


def test_hand_outlives_a_null_tapped_by_mistake(phone, server):
    hands = phone(server.new())
    hands.seat(1)
    hands.key("hand")
    hands.key("cell", "null")
    hands.key("cell", "grand-1")
    hands.key("outcome", "won")
    hands.expect_totals(72, 0, 0)


def test_enter_in_the_augen_field_leaves_time_for_the_bid(phone, server):
    path = server.new()
    hands = phone(path)
    hands.seat(1)
    hands.key("cell", "herz-1")
    hands.more()
    hands.find("input[name=augen]").fill("75")
    hands.page.keyboard.press("Enter")
    hands.choose("bid", 24)
    hands.key("outcome", "lost")
    hands.saved()
    assert server.points(path) == [[-60, 0, 0]]


def test_schneider_announced_needs_90(phone, server):
    hands = phone(server.new())
    hands.seat(1)
    hands.key("cell", "herz-2")
    hands.more()
    hands.key("schneider_angesagt")
    hands.find("input[name=augen]").fill("85")
    hands.key("outcome", "won")
    hands.expect_text(".reason", "Mit 85 Augen ist dieses Spiel verloren")
    hands.expect_text(".reason", "braucht es 90")


@pytest.mark.parametrize("told", ["schwarz", "120 Augen"])
def test_taking_everything_ohne_earns_a_hint(phone, server, told):
    hands = phone(server.new())
    hands.seat(1)
    hands.key("cell", "herz-2")
    hands.key("side", "ohne")
    hands.more()
    expect(hands.page.locator(".hint")).to_be_hidden()
    if told == "schwarz":
        hands.key("schwarz")
    else:
        hands.find("input[name=augen]").fill("120")
    expect(hands.find(".hint")).to_contain_text("haben die Gegner den Alten")


def test_a_number_that_no_game_gives_is_taken_with_a_hint(phone, server):
    path = server.new()
    hands = phone(path)
    hands.type(1, 31, enter=False)
    expect(hands.find(".hint")).to_contain_text("Kein Spiel ergibt +31")
    hands.enter()
    hands.type(1, 30, enter=False)
    expect(hands.page.locator(".hint")).to_be_hidden()
    hands.enter()
    hands.saved()
    assert server.points(path) == [[31, 0, 0], [30, 0, 0]]


def test_a_lone_minus_is_refused_by_name(phone, server):
    hands = phone(server.new())
    hands.type(2, "-")
    hands.expect_text(".reason", "Bei Bernd steht nur ein Vorzeichen")


def test_a_refusal_keeps_what_was_typed_and_offers_the_dealer(phone, server):
    path = server.new(NAMES[:4])
    hands = phone(path)
    hands.type(1, 30)
    hands.expect_text(".reason", "Anna gibt und setzt aus")
    hands.choose("dealer", 3)
    hands.enter()
    hands.saved()
    assert [(game["dealer"], game["points"]) for game in server.export(path)["games"]] == [
        (3, [30, 0, 0, 0])
    ]
    hands.expect_text(".seat.out", "Dörte")


def test_a_tournament_offers_the_bonuses_and_asks_about_an_odd_number(phone, server):
    path = server.new(NAMES[:4], scoring="tournament", no_bonus_when_out=1)
    hands = phone(path)
    hands.type(2, -110)
    hands.type(3, 30, enter=False)
    hands.tap("text=80?")
    hands.enter()
    hands.type(4, 30)  # the hint does not block
    hands.saved()
    assert server.points(path) == [[0, -110, 30, 30], [0, 0, 80, 0], [0, 0, 0, 30]]


def test_after_a_reload_the_typed_number_returns_with_its_name(phone, server):
    hands = phone(server.new())
    hands.type(2, 4, enter=False)
    hands.page.reload()
    hands.expect_text(".seat.chosen", "Bernd")
    hands.digits(8)
    hands.enter()
    hands.expect_totals(0, 48, 0)


def test_an_entry_outlives_a_look_at_the_help(phone, server):
    hands = phone(server.new())
    hands.type(1, 48, enter=False)
    hands.tap(".menu summary")
    hands.tap("[data-help]")
    hands.tap("[data-back]")
    hands.enter()
    hands.expect_totals(48, 0, 0)


def test_the_phone_remembers_the_pad(phone, server):
    hands = phone(server.new())
    hands.type(1, 30)
    hands.saved()
    hands.page.reload()
    hands.seat(2)
    expect(hands.page.locator(".pad")).to_be_visible()
