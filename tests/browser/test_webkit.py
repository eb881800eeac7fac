"""What an iPhone's engine does differently."""

import pytest
from selenium.common.exceptions import JavascriptException, StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests import webkit
from tests.evenings import NAMES
from tests.relay import Relay

SHIELDED = """return Boolean(document.querySelector(".shield"))
  || [...document.querySelectorAll("main, .sheet[open] > section:not([hidden])")]
    .some((each) => getComputedStyle(each, "::after").visibility === "visible");"""


class IPhone:
    """WebKit behind a relay, which a test closes to go offline."""

    def __init__(self, browser, relay):
        self.browser, self.relay = browser, relay

    def open(self, path, secure=False):
        """Over plain http, or with `secure` as under https."""
        host = "localhost" if secure else webkit.LAN_HOST
        self.browser.get(f"http://{host}:{self.relay.port}{path}")

    def all(self, selector):
        return self.browser.find_elements(By.CSS_SELECTOR, selector)

    def until(self, condition):
        between_pages = [JavascriptException, StaleElementReferenceException]
        return WebDriverWait(self.browser, 15, 0.1, between_pages).until(lambda _: condition())

    def tap(self, selector):
        """Selenium does not wait for the shield against second taps by itself."""
        self.until(lambda: self.all(selector) and not self.browser.execute_script(SHIELDED))
        self.all(selector)[0].click()

    def play(self, seat, cell, outcome):
        self.tap(f".seat[data-seat='{seat}']")
        self.tap(f"[value={cell}]")
        self.tap(f"[value={outcome}]")

    def expect_totals(self, *totals):
        shown = [str(total).replace("-", "−") for total in totals]
        self.until(lambda: [each.text for each in self.all("[data-total]")] == shown)

    def expect_text(self, selector, text):
        self.until(lambda: any(text in " ".join(each.text.split()) for each in self.all(selector)))


@pytest.fixture
def iphone(server):
    if not webkit.find():
        pytest.skip(f"WebKit needs {webkit.PACKAGES}")
    with Relay(server.port) as relay, webkit.launched() as browser:
        yield IPhone(browser, relay)


def test_an_evening(iphone, server):
    path = server.new()
    iphone.open(path)
    iphone.play(1, "herz-2", "won")
    iphone.play(2, "grand-1", "lost")
    iphone.expect_totals(30, -96, 0)
    iphone.expect_text("#status", "gespeichert")

    # It was Herz Hand. The correction is begun and left, so after Back it has to be made anew.
    iphone.tap("#lines a")
    iphone.tap("#mending a")
    iphone.expect_text(".told", "+30")
    iphone.tap(".mending [name=hand]")
    iphone.tap(".back")
    iphone.expect_totals(30, -96, 0)
    iphone.browser.back()
    iphone.expect_text(".mending .said", "Spiel 3, mal Herz 10 = 30")
    iphone.tap(".mending [name=hand]")
    iphone.expect_text(".mending .said", "Hand 4, mal Herz 10 = 40")
    iphone.tap(".mending [value=won]")
    iphone.expect_totals(40, -96, 0)
    iphone.browser.back()
    iphone.expect_text(".told s", "+30")
    iphone.browser.back()
    iphone.expect_totals(40, -96, 0)

    iphone.relay.close()
    iphone.play(3, "null", "won")
    iphone.tap(".seat[data-seat='1']")
    iphone.tap("[data-face=pad]")
    for key in "36±":
        iphone.tap(f".pad [value='{key}']")
    iphone.tap(".actions .go")
    iphone.expect_totals(4, -96, 23)
    iphone.expect_text("#status", "bleibt auf diesem Handy")
    iphone.relay.open()
    iphone.expect_text("#status", "gespeichert")
    assert server.points(path) == [[40, 0, 0], [0, -96, 0], [0, 0, 23], [-36, 0, 0]]

    iphone.tap(".bar [href$=close]")
    iphone.tap("#sheet-close .go")
    iphone.until(lambda: iphone.browser.current_url.endswith("standings"))
    iphone.expect_text("h1", "Endstand")
    iphone.expect_text(".places .first", "Cem")


def test_an_evening_in_the_cellar(iphone, server):
    iphone.open("/", secure=True)
    iphone.until(lambda: iphone.browser.execute_script("return navigator.serviceWorker.controller"))
    server.stop()
    try:
        iphone.open("/", secure=True)
        for field, name in zip(iphone.all("[name=player]"), NAMES[:3], strict=False):
            field.send_keys(name)
        iphone.tap(".setup .go")
        iphone.expect_totals(0, 0, 0)
        iphone.play(1, "herz-2", "won")
        iphone.play(2, "grand-1", "lost")
        iphone.tap("#lines a")
        iphone.tap(".mending [name=hand]")
        iphone.tap(".mending [value=won]")
        iphone.expect_totals(40, -96, 0)

        iphone.tap(".menu summary")
        iphone.tap(".menu [href$=players]")
        iphone.all("[name=join]")[0].send_keys("Dora")
        iphone.tap("#joining [type=submit]")
        iphone.browser.refresh()
        iphone.expect_totals(40, -96, 0, 0)
        iphone.play(4, "grand-2", "won")
        iphone.expect_text("#status", "bleibt auf diesem Handy")

        iphone.tap(".bar [href$=close]")
        iphone.tap("#sheet-close .go")
        iphone.tap("#stakes summary")
        iphone.tap("#stakes [value=points]")
        iphone.all("[name=per_point]")[0].clear()
        iphone.all("[name=per_point]")[0].send_keys("1")
        iphone.tap("#stakes [type=submit]")
        iphone.expect_text(".verdict", "Dora gewinnt")
        iphone.expect_text(".dues", "Bernd zahlt")
        dues = iphone.all(".dues")[0].text
        path = iphone.browser.execute_script("return location.pathname")
        iphone.open("/", secure=True)
        iphone.expect_text("#earlier", "3 Spiele")
    finally:
        server.start()

    iphone.expect_text("#waiting", "ist jetzt gespeichert")
    assert server.points(path) == [[40, 0, 0, 0], [0, -96, 0, 0], [0, 0, 0, 72]]
    iphone.open(f"{path}standings", secure=True)
    iphone.expect_text("h1", "Endstand")
    assert iphone.all(".dues")[0].text == dues


def test_after_back_the_start_page_is_current(iphone, server):
    iphone.open("/")
    assert iphone.browser.execute_script("return [isSecureContext, innerWidth]") == [False, 390]
    for field, name in zip(iphone.all("[name=player]"), NAMES[:3], strict=False):
        field.send_keys(name)
    iphone.tap(".setup .go")
    iphone.until(lambda: "/t/" in iphone.browser.current_url)
    path = iphone.browser.execute_script("return location.pathname")
    server.enter(path, {"points_2": 48})
    iphone.browser.back()
    iphone.expect_text("#play-on", "Bernd 48")

    # Left by a link, the page comes back from the cache, with a name half typed.
    iphone.all("[name=player]")[3].send_keys("Dör")
    iphone.browser.execute_script("window.cached = true")
    iphone.tap("#play-on a")
    iphone.until(lambda: "/t/" in iphone.browser.current_url)
    server.enter(path, {"points_3": 72})
    iphone.browser.back()
    iphone.expect_text("#play-on", "Cem 72")
    assert iphone.browser.execute_script("return window.cached")
    assert iphone.all("[name=player]")[3].get_property("value") == "Dör"
