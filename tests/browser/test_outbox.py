"""Bad reception."""

import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser.hands import Hands
from tests.evenings import NAMES, evening

GAMES = "**/sync?*"
HERZ = {"declarer": 1, "game": "herz", "spitzen": 2, "outcome": "won"}
GRAND_HAND = {"declarer": 1, "game": "grand", "spitzen": 1, "hand": 1, "outcome": "won"}
# What a phone holds after two games with no connection. Every later version has to send it.
FORMAT_1 = """{"format":1,"lines":[
{"dealer":1,"bock":1,"points":{"2":30},"declarers":[2],"label":"Herz 2",
 "uid":"11111111-1111-4111-8111-111111111111","fields":"declarer=2&cell=herz-2&outcome=won",
 "played":{"lineup":[1,2,3],"rules":{},"dealer":1,"bock":1,"ramsch_round":false},"doubtful":0,
 "no":1,"after":"","seen":{"dealer":1,"bock":1},"tried":true},
{"dealer":2,"bock":1,"points":{"3":-48},"declarers":[3],"label":"",
 "uid":"22222222-2222-4222-8222-222222222222","fields":"points_1=&points_3=%E2%88%9248",
 "played":{"lineup":[1,2,3],"rules":{},"dealer":2,"bock":1,"ramsch_round":false},"doubtful":0,
 "no":2,"after":"11111111-1111-4111-8111-111111111111","seen":{"dealer":2,"bock":1}}]}"""


def drop_the_answer(hands, server):
    """The line arrives, and the phone hears nothing of it."""

    def swallow(route):
        sent = {"Content-Type": "application/json", "Cookie": route.request.header_value("cookie")}
        sent["X-CSRFToken"] = route.request.headers["x-csrftoken"]
        server.request(urlsplit(route.request.url).path, route.request.post_data_buffer, sent)
        route.abort()

    hands.page.route("**/events", lambda route: route.abort())
    hands.page.reload()
    hands.page.route(GAMES, swallow)


def wait_until_it_has_arrived(hands, server, path):
    for _ in range(100):
        hands.page.wait_for_timeout(100)  # routes are served only while the page is waited on
        if server.points(path):
            return


def test_twelve_games_offline_outlive_the_tab_and_the_token(phone, server):
    path, unbroken = (server.new(NAMES[:4], scoring="tournament") for _ in range(2))
    games = list(evening(11))
    server.enter(unbroken, *games, {"points_1": 80})
    hands = phone(path)
    hands.go_offline()
    for line in games:
        hands.play(line)
    hands.type(1, 80)
    hands.type(2, 999)
    hands.tap("#undo button")
    hands.expect_totals(*map(sum, zip(*server.points(unbroken), strict=True)))
    hands.expect_text(".where", "Spiel 13")
    hands.expect_text(".where", "Runde 4 bleibt auf diesem Handy")
    hands.tap(".bar >> text=Werten")
    hands.expect_text("#sheet #played", "12 Spiele")

    context = hands.page.context
    hands.page.close()
    context.set_offline(False)
    again = Hands(context.new_page())
    again.page.route(GAMES, lambda route: route.abort())
    again.page.goto(f"{path}close")
    expect(again.page.get_by_text("Jetzt werten", exact=True)).to_be_disabled()
    again.page.goto(path)
    context.clear_cookies()
    again.page.unroute(GAMES)
    again.saved()
    assert server.points(path) == server.points(unbroken)


def test_a_dropped_response_gives_one_line(phone, server):
    path = server.new()
    hands = phone(path)
    drop_the_answer(hands, server)
    hands.type(1, 30)
    wait_until_it_has_arrived(hands, server, path)
    hands.expect_text("#status", "bleibt auf diesem Handy")
    assert server.points(path) == [[30, 0, 0]]
    hands.page.unroute(GAMES)
    hands.saved()
    hands.expect_totals(30, 0, 0)
    assert server.points(path) == [[30, 0, 0]]


def test_a_line_that_arrived_unanswered_can_be_taken_back(phone, server):
    path = server.new()
    hands = phone(path)
    drop_the_answer(hands, server)
    hands.type(1, 30)
    wait_until_it_has_arrived(hands, server, path)
    assert server.points(path) == [[30, 0, 0]]
    hands.go_offline()
    hands.page.unroute(GAMES)
    hands.tap("#undo button")
    hands.type(2, 48)
    hands.reconnect()
    hands.saved()
    assert server.points(path) == [[0, 48, 0]]


def test_a_server_that_cannot_save_says_so_and_the_line_waits(phone, server):
    path = server.new()
    hands = phone(path)
    hands.page.route(GAMES, lambda route: route.fulfill(status=503, json={"reason": "Platte voll"}))
    hands.type(1, 30)
    hands.expect_text("#trouble", "Platte voll")
    hands.page.unroute(GAMES)
    hands.saved()
    expect(hands.page.locator("#trouble")).to_be_hidden()
    assert server.points(path) == [[30, 0, 0]]


def test_taking_back_a_saved_game_waits_like_a_line(phone, server):
    path = server.new()
    hands = phone(path)
    hands.type(1, 30)
    hands.saved()
    hands.go_offline()
    hands.tap("#undo button")
    hands.expect_text("#notice", "Spiel 1 ist zurückgenommen: Anna +30")
    hands.type(1, 36)
    hands.expect_text("#status", "bleibt auf diesem Handy")
    hands.reconnect()
    hands.saved()
    assert server.points(path) == [[36, 0, 0]]
    assert server.export(path)["games"][0]["dealer"] == 1


def test_a_game_that_starts_bock_starts_it_with_no_connection(phone, server):
    path = server.new(with_bock=1, bock_on_grand_hand=1)
    hands = phone(path)
    hands.go_offline()
    for line in (GRAND_HAND, HERZ, HERZ):
        hands.play(line)
    hands.expect_totals(192, 0, 0)
    hands.expect_text("#ahead", "letztes Spiel")
    hands.reconnect()
    hands.saved()
    assert server.points(path) == [[72, 0, 0], [60, 0, 0], [60, 0, 0]]


def test_a_take_back_that_comes_too_late_says_so(phone, server):
    path = server.new()
    hands = phone(path)
    drop_the_answer(hands, server)
    hands.type(1, 30)
    wait_until_it_has_arrived(hands, server, path)
    hands.go_offline()
    hands.tap("#undo button")
    hands.page.unroute(GAMES)
    server.request(f"{path}close", {})
    hands.reconnect()
    hands.expect_text("#notice", "ließ sich nicht zurücknehmen. Diese Partie ist schon gewertet")


def test_a_dead_connection_does_not_lead_away_from_the_tafel(phone, server):
    path = server.new()
    hands = phone(path)
    hands.saved()
    hands.page.route("**/*", lambda route: route.abort())
    hands.from_the_menu("/details")
    hands.expect_text("#notice", "keine Verbindung")
    hands.tap(".bar > a:text('Teilen')")
    expect(hands.find("#sheet #watch")).to_have_value(re.compile(f"{server.watch(path)}$"))


def test_bock_and_ramsch_rounds_count_down_offline(phone, server):
    path = server.new(with_bock=1, ramsch_rounds=1, with_kontra=1)
    hands = phone(path)
    hands.tap(".menu summary")
    hands.tap("text=Bockrunde ansagen")
    hands.expect_text(".ahead", "Bock ×2: noch 3 Spiele")
    hands.go_offline()
    hands.play(HERZ | {"kontra": 1, "schneider": 1})
    hands.expect_text("#lines", "Herz, 2 Spitzen Schneider, Kontra, Bock")
    hands.passed()
    hands.play(HERZ)
    hands.expect_text(".ahead", "letztes Spiel")
    hands.play(HERZ)
    hands.expect_text(".ahead", "Ramschrunde: noch 3 Spiele")
    hands.seat(1)
    hands.tap("text=Kein Ramsch")
    hands.play(GRAND_HAND)
    hands.key("declarer", 2)
    hands.key("declarer", 3)
    hands.digits(60)
    hands.key("jungfrau")
    hands.enter()
    hands.type(1, -87)  # in a Ramsch round this is a Ramsch, not a lost game
    hands.expect_totals(265, -120, -120)
    hands.reconnect()
    hands.saved()
    assert [game["dealer"] for game in server.export(path)["games"]] == [1, 2, 3, 1, 2, 2, 3]
    assert [player["lost"] for player in server.export(path)["players"]] == [0, 0, 0]
    hands.expect_totals(265, -120, -120)


def test_an_outbox_of_format_1_is_sent(phone, server):
    path = server.new()
    hands = phone("/")
    name = f"outbox:{server.watch(path).split('/')[2]}"
    hands.page.evaluate("([name, kept]) => localStorage.setItem(name, kept)", [name, FORMAT_1])
    hands.page.goto(path)
    hands.saved()
    assert server.points(path) == [[0, 30, 0], [0, 0, -48]]


def test_a_line_that_format_1_held_back_as_a_double_is_still_asked_about(phone, server):
    path = server.new()
    twin = "33333333-3333-4333-8333-333333333333"
    server.enter(path, {"uid": twin, "points_2": 30})
    path = server.upload(server.request(f"{path}export.json").body)  # so that it is not recent
    kept = FORMAT_1.replace('0,\n "no":1,"after":""', f'1,\n "no":2,"after":"{twin}"')
    hands = phone("/")
    name = f"outbox:{server.watch(path).split('/')[2]}"
    hands.page.evaluate("([name, kept]) => localStorage.setItem(name, kept)", [name, kept])
    hands.page.goto(path)
    hands.expect_text("#question .twins", "Bernd +30")


def leave_two_games_waiting(hands):
    hands.page.route(GAMES, lambda route: route.abort())
    hands.type(1, 30)
    hands.type(2, -48)
    hands.expect_text("#status", "bleibt auf diesem Handy")


def test_the_start_page_names_waiting_games_and_sends_them(phone, server):
    path = server.new()
    hands = phone(path)
    leave_two_games_waiting(hands)
    hands.page.goto("/")
    hands.expect_text("#waiting", "Noch nicht gespeichert")
    hands.expect_text("#waiting", "Anna +30 · Bernd −48")
    hands.page.unroute(GAMES)
    hands.expect_text("#waiting", "jetzt gespeichert")
    hands.expect_text("#play-on", "Anna 30")
    assert server.points(path) == [[30, 0, 0], [0, -48, 0]]


def test_the_start_page_leaves_a_question_to_the_tafel(phone, server):
    path = server.new()
    hands = phone(path)
    leave_two_games_waiting(hands)
    server.enter(path, {"points_1": 30})
    hands.page.goto("/")
    hands.page.unroute(GAMES)
    hands.expect_text("#waiting", "erst abgleichen")
    hands.tap("#waiting a")
    expect(hands.page.locator("#question")).to_be_visible()
    assert server.points(path) == [[30, 0, 0]]


def test_the_start_page_names_games_whose_link_was_replaced(phone, server):
    path = server.new()
    hands = phone(path)
    leave_two_games_waiting(hands)
    server.request(f"{path}replace-link", {})
    hands.page.unroute(GAMES)
    hands.page.goto("/")
    hands.expect_text("#waiting", "Anna +30 · Bernd −48. Öffne")


def test_in_a_secure_context_the_tafel_and_the_calculator_load_with_no_server(phone, server):
    path = server.new()
    hands = phone(path, secure=True)
    hands.page.evaluate("navigator.serviceWorker.ready")
    hands.type(1, 30)
    hands.saved()
    hands.tap(".menu summary")
    expect(hands.page.get_by_label("Bildschirm anlassen")).to_be_visible()
    server.stop()
    try:
        hands.page.goto("/calculator?game=grand&spitzen=2&hand=1&outcome=won")
        hands.expect_text(".worth", "+96")
        hands.page.goto("/")  # as from the home screen
        hands.tap("#play-on a")
        hands.expect_totals(30, 0, 0)
        hands.type(2, 48)
        hands.page.reload()
        hands.expect_totals(30, 48, 0)
    finally:
        server.start()
    hands.saved()
    hands.page.goto(f"{path}delete")
    hands.tap("text=Endgültig löschen")
    hands.expect_text(".message", "Die Partie ist gelöscht")
    hands.page.wait_for_function("() => !JSON.stringify(localStorage).includes('Bernd')")
