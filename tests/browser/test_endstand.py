"""Werten, and the Endstand after it."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.test_looks import UNSHIELDED
from tests.evenings import LONG_NAMES, evening

# A share sheet that notes what it is given. Like Safari's, it may find the tap too long ago.
SHEET = """(tooLate) => {
  window.shared = [];
  navigator.canShare = () => true;
  navigator.share = async ({ files }) => {
    if (tooLate-- > 0) throw new DOMException("", "NotAllowedError");
    shared.push(files[0].type);
  };
}"""
SMALL_OR_CLIPPED = """() => [...document.querySelectorAll("main *, h1 *")]
  .filter((each) => each.checkVisibility() && !each.closest(".unseen"))
  .filter((each) => parseFloat(getComputedStyle(each).fontSize) < 14
    || each.getBoundingClientRect().right > document.documentElement.clientWidth - 11)
  .map((each) => each.outerHTML)"""


@pytest.fixture
def path(server):
    path = server.new()
    server.enter(path, {"points_2": 48})
    return path


def test_werten_waits_for_the_games_on_this_phone(phone, server, path):
    hands = phone(f"{path}close")
    key = hands.page.get_by_role("button", name="Jetzt werten")
    outbox = f"outbox:{server.watch(path).split('/')[2]}"
    fill = "(name) => localStorage.setItem(name, JSON.stringify({ format: 1, lines: [{}] }))"

    # A page gets no event for what it stores itself, so only the refusal's swap can notice.
    hands.page.evaluate(fill, outbox)
    server.enter(path, {"points_1": 18})
    key.tap()
    hands.expect_text("main [role=alert]", "geändert")
    expect(key).to_be_disabled()
    expect(hands.page.locator("[data-outbox]")).to_be_visible()

    other_tab = hands.page.context.new_page()
    other_tab.goto("/healthz")
    other_tab.evaluate("localStorage.clear()")
    expect(key).to_be_enabled()
    expect(hands.page.locator("[data-outbox]")).to_be_hidden()


@pytest.mark.parametrize("script", [True, False])
def test_without_a_share_sheet_the_picture_is_downloaded(phone, path, script):
    page = phone(f"{path}standings", java_script_enabled=script).page
    page.wait_for_timeout(700)  # the shield
    with page.expect_download() as download:
        page.get_by_text("Ergebnis teilen").tap()
    assert download.value.suggested_filename.endswith("-anna-bernd-cem.png")
    assert download.value.path().read_bytes().startswith(b"\x89PNG")
    assert page.url.endswith("standings")


@pytest.mark.parametrize("too_late", [0, 1])
def test_the_picture_goes_to_the_share_sheet(phone, path, too_late):
    hands = phone(f"{path}standings", secure=True)
    hands.page.evaluate(SHEET, too_late)
    hands.tap("text=Ergebnis teilen")
    if too_late:
        hands.tap("a:not([aria-busy]):text('Jetzt teilen')")
    expect(hands.page.locator("a:not([aria-busy]):text('Ergebnis teilen')")).to_be_visible()
    assert hands.page.evaluate("shared") == ["image/png"]


def test_a_download_without_a_connection_leaves_the_page_standing(phone, path):
    hands = phone(f"{path}standings")
    hands.go_offline()
    hands.tap("text=PDF")
    hands.expect_text("#trouble", "keine Verbindung")
    hands.reconnect()
    with hands.page.expect_download():
        hands.tap("a:not([aria-busy]):text('PDF')")
    expect(hands.page.locator("#trouble")).to_be_hidden()


def test_the_page_is_live_and_leaves_half_typed_stakes_alone(phone, server, path):
    hands = phone(f"{path}standings")
    hands.tap("summary")
    hands.key("stakes", "points")
    hands.page.fill("[name=per_point]", "1/")
    server.enter(path, {"points_3": 96})
    server.request(f"{path}close", {})
    hands.expect_text(".verdict", "Cem gewinnt")
    hands.expect_text("h1", "Endstand")
    assert "1. Cem 96" in hands.page.input_value("#text")
    expect(hands.page.locator("[name=per_point]")).to_have_value("1/")
    expect(hands.page.locator("[name=per_point]")).to_be_focused()

    server.request(f"{path}delete", {})
    hands.expect_text("h1", "Steht nicht auf der Tafel")


def test_the_stakes_are_settled_on_the_page_of_a_series(phone, server):
    path = server.new(length=1)
    server.enter(path, {"points_2": 48}, {"points_3": 96})
    hands = phone(f"{path}standings?series=1")
    hands.page.evaluate("window.stayed = true")
    hands.tap("summary")
    hands.key("stakes", "points")
    hands.page.fill("[name=per_point]", "viel")
    hands.tap("text=Abrechnen")
    hands.expect_text("#stakes [role=alert]", "kein Betrag")
    hands.page.fill("[name=per_point]", "1")
    hands.tap("text=Abrechnen")
    hands.expect_text(".dues", "Anna zahlt 0,48 € an Bernd")
    expect(hands.page.locator(".balances")).to_be_in_viewport()
    assert hands.page.evaluate("window.stayed")


def test_a_refresh_and_a_form_do_not_drop_each_other(phone, server, path):
    server.request(f"{path}close", {})
    hands = phone(f"{path}standings")
    forms, refreshes = [], []
    hands.page.route("**/revanche", lambda route: forms.append(route))
    hands.tap("text=Revanche")
    server.request(f"{path}stakes", {"stakes": "points", "per_point": "1"})
    hands.expect_text(".dues", "Anna zahlt")
    forms.pop().abort()
    hands.expect_text("#trouble", "keine Verbindung")

    hands.page.route("**/standings?since=*", lambda route: refreshes.append(route))
    with hands.page.expect_request("**/standings?since=*"):
        server.request(f"{path}stakes", {"stakes": "none"})
    hands.tap("text=Wieder öffnen")
    hands.page.wait_for_url(f"**{path}")


@pytest.mark.parametrize(("theme", "width"), [("light", 320), ("dark", 360)])
def test_five_long_names_are_readable_and_unclipped(phone, server, theme, width):
    path = server.new(LONG_NAMES, scoring="tournament", length=20)
    server.enter(path, *evening(30, 5))
    server.request(f"{path}stakes", {"stakes": "points", "per_point": "1/4"})
    page = phone(path + "close", width=width, height=568, color_scheme=theme).page
    for route in ("close", "standings"):
        page.goto(path + route)
        page.evaluate("document.querySelector('details')?.toggleAttribute('open')")
        page.evaluate(UNSHIELDED)  # the shield would hide the colours from axe
        assert page.evaluate(SMALL_OR_CLIPPED) == []
        assert Axe().run(page).response["violations"] == []
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    assert page.evaluate("document.documentElement.scrollWidth") == width
