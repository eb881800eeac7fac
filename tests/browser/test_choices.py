"""Waiting lines that no longer fit the Tafel, and what the table can choose."""

import pytest
from playwright.sync_api import expect

from tests.evenings import NAMES

HERZ = {"declarer": 1, "game": "herz", "spitzen": 2, "outcome": "won"}
GRAND_HAND = {"declarer": 1, "game": "grand", "spitzen": 1, "hand": 1, "outcome": "won"}


def choose(hands, entry, choice):
    hands.expect_text("#refused", f"Deine Eingabe: {entry}")
    hands.tap(f"#refused [value={choice}]")


def dealers(server, path):
    return [game["dealer"] for game in server.export(path)["games"]]


def test_games_that_both_phones_entered_are_asked_about_one_by_one(phone, server):
    path = server.new()
    hands = phone(path)
    hands.go_offline()
    for number in (18, 20, 22):
        hands.type(1, number)
    server.enter(path, {"points_1": 18}, {"points_1": 20})
    hands.reconnect()
    hands.expect_text("#refused", "Dort steht: Anna +18. Deine Eingabe: Anna +18.")
    hands.page.dblclick("#refused [value=drop]")
    hands.expect_text("#refused", "Deine Eingabe: Anna +20.")
    hands.tap("#refused [value=drop]")
    hands.saved()
    assert server.points(path) == [[18, 0, 0], [20, 0, 0], [22, 0, 0]]


@pytest.mark.parametrize(("choice", "written"), [("next", 60), ("counted", 30)])
def test_a_bock_that_the_phone_could_not_know_is_never_scored_silently(
    phone, server, choice, written
):
    path = server.new(with_bock=1, bock_on_grand_hand=1)
    hands = phone(path)
    hands.go_offline()
    for line in (GRAND_HAND, HERZ, HERZ):
        hands.play(line)
    hands.expect_text("#triggers:visible", "Ohne Netz beginnt keine Bockrunde")
    hands.reconnect()
    hands.expect_text(f"#refused [value={choice}]", f"Anna +{written}")
    hands.tap(f"#refused [value={choice}]")
    hands.saved()
    assert server.points(path) == [[72, 0, 0], [written, 0, 0], [written, 0, 0]]
    expect(hands.page.locator("#triggers")).to_be_hidden()


def test_a_game_that_the_other_phone_missed_does_not_double_those_after_it(phone, server):
    path = server.new()
    hands = phone(path)
    hands.go_offline()
    for seat, number in [(1, 30), (2, 72), (3, 33)]:
        hands.type(seat, number)
    server.enter(path, {"points_2": 72}, {"points_3": 33})
    hands.reconnect()
    for entry, choice in [("Anna +30", "next"), ("Bernd +72", "drop"), ("Cem +33", "drop")]:
        choose(hands, entry, choice)
    hands.saved()
    hands.expect_totals(30, 72, 33)


@pytest.mark.parametrize(
    ("route", "change"),
    [("players", {"join": "Dörte"}), ("rules", {"scoring": "tournament", "hand_lost_single": 1})],
)
def test_waiting_games_can_be_entered_as_they_were_played(phone, server, route, change):
    path = server.new(scoring="tournament")
    hands = phone(path)
    hands.go_offline()
    hands.play(HERZ | {"hand": 1, "outcome": "lost"})
    hands.play(HERZ | {"declarer": 2})
    server.request(path + route, change)
    hands.reconnect()
    hands.tap("#refused [value=counted]")
    hands.saved()
    games = server.export(path)["games"]
    assert [(game["points"][:3], game["out"]) for game in games] == [
        ([-130, 40, 40], []),
        ([0, 80, 0], []),
    ]


@pytest.mark.parametrize(
    ("event", "reason"), [("close", "schon gewertet"), ("replace-link", "ersetzt")]
)
def test_a_refused_line_stays_in_view_until_there_is_a_way(phone, server, event, reason):
    path = server.new()
    hands = phone(path)
    hands.go_offline()
    hands.type(1, 30)
    path = server.request(path + event, {}).headers["Location"].rpartition("/")[0] + "/"
    hands.reconnect()
    hands.expect_text("#refused", reason)
    hands.expect_text("#waiting", "+30")
    server.request(f"{path}reopen", {})
    hands.page.goto(path)
    hands.saved()
    assert server.points(path) == [[30, 0, 0]]


def test_games_played_before_a_bock_was_called_leave_the_whole_round(phone, server):
    path = server.new(with_bock=1)
    hands = phone(path)
    hands.go_offline()
    hands.play(HERZ)
    hands.play(HERZ)
    server.request(f"{path}bock", {"rounds": 1})
    hands.reconnect()
    hands.expect_text("#refused [value=next]", "Anna +60 Bock")
    choose(hands, "Anna +30", "counted")
    hands.saved()
    hands.expect_totals(60, 0, 0)
    hands.expect_text(".ahead", "noch 3 Spiele")


def test_after_a_double_and_a_goodbye_the_games_keep_their_dealers(phone, server):
    path = server.new(NAMES[:4])
    hands = phone(path)
    hands.go_offline()
    for seat in (2, 3, 4, 1, 2):
        hands.play(HERZ | {"declarer": seat})
    server.enter(path, HERZ | {"declarer": 2})
    server.request(f"{path}players", {"leave": 4})
    hands.reconnect()
    choose(hands, "Bernd +30", "drop")
    hands.expect_text("#refused [value=counted]", "alter Besetzung")
    choose(hands, "Dörte +30", "counted")
    hands.saved()
    hands.expect_totals(30, 60, 30, 30)
    assert dealers(server, path) == [1, 2, 3, 4, 1]


def test_a_game_that_the_other_phone_missed_leaves_the_later_dealers_alone(phone, server):
    path = server.new(NAMES[:4])
    hands = phone(path)
    hands.go_offline()
    for seat, number in [(2, 30), (3, 40), (4, 22)]:
        hands.type(seat, number)
    server.enter(path, {"points_3": 40})
    hands.reconnect()
    choose(hands, "Bernd +30", "next")
    hands.expect_text("#refused", "als Spiel 1 eingetragen. Dort steht: Cem +40.")
    choose(hands, "Cem +40", "drop")
    hands.saved()
    assert dealers(server, path)[-1] == 3


def test_rules_that_were_switched_off_meanwhile_lose_no_game(phone, server):
    path = server.new(with_kontra=1, with_bock=1, ramsch_rounds=1)
    server.request(f"{path}bock", {"rounds": 1})
    server.enter(path, HERZ, HERZ)
    hands = phone(path)
    hands.go_offline()
    hands.play(HERZ | {"kontra": 1})
    hands.key("declarer", 2)
    hands.key("declarer", 3)
    hands.digits(50)
    hands.tap(".entry .go")
    server.request(f"{path}rules", {"scoring": "classic"})
    hands.reconnect()
    choose(hands, "Anna +120", "counted")
    hands.saved()
    kontra, ramsch = server.export(path)["games"][2:]
    assert (kontra["points"], kontra["play"]["kontra"]) == ([120, 0, 0], True)
    assert (ramsch["points"], ramsch["result"]) == ([0, -50, -50], "ramsch")


@pytest.mark.parametrize(
    ("rule", "keys", "written"),
    [
        ("with_kontra", ['[value="herz-2"]', "[name=kontra]", "[value=won]"], 60),
        ("with_revolution", [".unfold", "[value=revolution]", "[value=won]"], 92),
        ("with_ramsch", ["[data-face=ramsch]", "[name=durchmarsch]", ".entry .go"], 120),
    ],
)
def test_a_game_whose_rule_is_off_by_now_is_only_offered_unchanged(
    phone, server, rule, keys, written
):
    path = server.new(**{rule: 1})
    hands = phone(path)
    hands.go_offline()
    hands.key("declarer", 1)
    for key in keys:
        hands.tap(key)
    server.request(f"{path}rules", {"scoring": "classic"})
    hands.reconnect()
    hands.expect_text("#refused", "ausgeschaltet")
    expect(hands.page.locator("#refused [value=next]")).to_be_hidden()
    choose(hands, f"Anna +{written}", "counted")
    hands.saved()
    assert server.points(path) == [[written, 0, 0]]


def test_a_recounted_game_keeps_its_new_value_behind_one_that_stays_unchanged(phone, server):
    path = server.new(with_bock=1, with_kontra=1)
    hands = phone(path)
    hands.go_offline()
    for line in (HERZ, HERZ | {"kontra": 1}, HERZ | {"spitzen": 1}):
        hands.play(line)
    server.request(f"{path}rules", {"scoring": "classic", "with_bock": 1})
    server.request(f"{path}bock", {"rounds": 1})
    hands.reconnect()
    choose(hands, "Anna +30", "next")
    choose(hands, "Anna +60", "counted")
    hands.saved()
    assert server.points(path) == [[60, 0, 0], [60, 0, 0], [40, 0, 0]]
