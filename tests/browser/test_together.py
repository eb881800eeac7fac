"""Several phones at one table."""

from playwright.sync_api import expect

from tests.evenings import evening


def test_three_pages_show_the_same_tafel_without_disturbing_each_other(phone, server):
    path = server.new()
    server.enter(path, *[{"points_3": 20}] * 30)
    anna, bernd, watcher = phone(path), phone(path), phone(server.watch(path))
    bernd.type(2, 4, enter=False)
    row = watcher.page.locator("tr[id] >> nth=5")
    row.scroll_into_view_if_needed()
    reading_at = row.bounding_box()["y"]

    anna.type(1, 30)
    for each in (bernd, watcher):
        each.expect_totals(30, 0, 600)
    anna.open_line(31)
    anna.digits(40)
    anna.enter()
    for each in (bernd, watcher):
        each.expect_totals(40, 0, 600)
    for annas in (30, 0):  # first the correction, then the game
        anna.tap("#undo button")
        for each in (anna, bernd, watcher):
            each.expect_totals(annas, 0, 600)
    bernd.digits(8)
    expect(bernd.page.locator("[name=points_2]")).to_have_value("48")
    assert abs(row.bounding_box()["y"] - reading_at) < 2

    anna.tap(".bar >> text=Werten")
    anna.tap("button >> text=Jetzt werten")
    for each in (bernd, watcher):
        each.expect_text(".closed", "Endstand")
    anna.page.wait_for_url("**/standings")
    anna.tap("text=Wieder öffnen")
    expect(bernd.page.locator("[name=points_2]")).to_have_value("48")
    assert path.split("/")[2] not in watcher.page.content()


def test_a_latecomer_reaches_a_phone_that_is_typing(phone, server):
    path = server.new()
    hands = phone(path)
    hands.key("declarer", 2)
    hands.key("cell", "grand-1")
    server.request(f"{path}players", {"join": "Dörte"})
    hands.expect_totals(0, 0, 0, 0)
    hands.key("outcome", "won")
    hands.saved()
    assert server.points(path) == [[0, 48, 0, 0]]


def test_the_endstand_is_live_and_a_deleted_partie_vanishes(phone, server):
    path = server.new()
    tafel, endstand = phone(server.watch(path)), phone(f"{server.watch(path)}standings")
    server.enter(path, {"points_2": 48})
    endstand.expect_text(".places tbody tr >> nth=0", "48")
    server.request(f"{path}delete", {})
    for each in (tafel, endstand):
        each.expect_text("h1", "Steht nicht auf der Tafel")


def test_watchers_follow_the_table_to_its_revanche(phone, server):
    path = server.new()
    server.enter(path, {"points_2": 48})
    server.request(f"{path}close", {})
    watchers = phone(server.watch(path)), phone(f"{server.watch(path)}standings")
    revanche = server.request(f"{path}revanche", {}).headers["Location"]
    server.enter(revanche, {"points_1": 18})
    for each in watchers:
        each.tap("text=Die Revanche läuft")
        each.expect_totals(18, 0, 0)
        assert each.page.url.endswith(server.watch(revanche))


def test_a_phone_that_slept_catches_up(phone, server):
    path = server.new()
    hands = phone(path)
    sleep = """(hidden) => {
      Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }"""
    hands.page.evaluate(sleep, True)
    server.enter(path, {"points_2": 48}, {"points_3": 18})
    hands.page.wait_for_timeout(600)
    hands.expect_totals(0, 0, 0)
    hands.page.evaluate(sleep, False)
    hands.expect_totals(0, 48, 18)


def test_without_the_stream_a_page_asks(phone, server):
    path = server.new()
    hands = phone("/")
    hands.page.route("**/events", lambda route: route.fulfill(status=429))
    hands.page.goto(path)
    server.enter(path, {"points_2": 48})
    hands.expect_totals(0, 48, 0)


def test_a_server_restart_in_mid_series(phone, server):
    path = server.new()
    hands, watcher = phone(path), phone(server.watch(path))
    games = list(evening(6, 3))
    for line in games[:3]:
        hands.play(line)
    hands.saved()
    server.kill()
    try:
        for line in games[3:]:
            hands.play(line)
        hands.expect_text("#status", "bleibt auf diesem Handy")
        watcher.expect_text("#status", "kein Netz")
    finally:
        server.start()
    hands.saved()
    unbroken = server.new()
    server.enter(unbroken, *games)
    assert server.points(path) == server.points(unbroken)
    watcher.expect_totals(*map(sum, zip(*server.points(path), strict=True)))
