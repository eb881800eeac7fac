"""Phones that still hold a link after it was replaced."""

from playwright.sync_api import expect

SETTLE = 1000  # ms, for requests that are under way


def replace(server, path, link):
    """Replaces one of the Partie's links, and returns the path of its link to write."""
    answer = server.request(f"{path}replace-link", {"link": link})
    assert answer.status == 302
    return answer.headers["Location"].partition("share")[0]


def test_waiting_games_arrive_after_both_links_were_replaced(phone, server):
    old = server.new()
    old_watch = server.watch(old)
    hands = phone(old)
    hands.type(3, 18)
    hands.saved()
    hands.go_offline()
    hands.type(1, 30)
    hands.type(2, -48)
    hands.expect_text("#status", "bleibt auf diesem Handy")

    replace(server, old, "watch")
    new = replace(server, old, "write")
    assert [server.request(path).status for path in (old, old_watch)] == [404, 404]
    hands.reconnect()
    hands.expect_text("#replaced", "Wartende Spiele bleiben")
    expect(hands.page.locator("#deleted")).to_be_hidden()
    assert server.points(new) == [[0, 0, 18]]

    hands.page.goto(new)
    hands.saved()
    hands.expect_totals(30, -48, 18)
    assert server.points(new) == [[0, 0, 18], [30, 0, 0], [0, -48, 0]]


def test_a_watcher_whose_link_is_replaced_is_told_so_and_gets_no_more_lines(phone, server):
    path = server.new()
    old_watch = server.watch(path)
    tafel, endstand = phone(old_watch), phone(f"{old_watch}standings")
    server.enter(path, {"points_2": 48})
    tafel.expect_totals(0, 48, 0)
    endstand.expect_text(".places tbody tr >> nth=0", "48")

    replace(server, path, "watch")
    server.enter(path, {"points_3": 264})
    phone(server.watch(path)).expect_totals(0, 48, 264)
    for each in (tafel, endstand):
        each.expect_text("main", "ersetzt")
        expect(each.page.locator("body")).not_to_contain_text("264")
        assert old_watch in each.page.url


def test_a_phone_that_is_shut_out_stops_asking_and_takes_the_new_link(phone, server):
    old = server.new()
    hands = phone("/")
    hands.page.clock.install()
    hands.page.goto(old)
    replace(server, old, "watch")
    new = replace(server, old, "write")
    hands.expect_text("#replaced", "wurde ersetzt")
    hands.page.clock.run_for("00:05")  # the help and the calculator are fetched once
    hands.page.wait_for_timeout(SETTLE)

    asked = []
    hands.page.on("request", lambda request: asked.append(request.url))
    hands.page.clock.run_for("01:00")
    hands.page.wait_for_timeout(SETTLE)
    assert asked == []

    hands.type(1, 30)
    hands.page.fill("#replaced input", new)
    hands.tap("#replaced button")
    hands.saved()
    assert server.points(new) == [[30, 0, 0]]
