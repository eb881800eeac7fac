"""What an iPhone's engine does differently, on plain http."""

import os

import pytest
from selenium.common.exceptions import JavascriptException, StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests import webkit
from tests.evenings import NAMES
from tests.relay import Relay

SHIELDED = """return getComputedStyle(document.querySelector("main"), "::after").visibility"""


class IPhone:
    """WebKit behind a relay, which a test closes to go offline."""

    def __init__(self, browser, relay):
        self.browser, self.relay = browser, relay

    def open(self, path):
        self.browser.get(f"http://{webkit.LAN_HOST}:{self.relay.port}{path}")

    def all(self, selector):
        return self.browser.find_elements(By.CSS_SELECTOR, selector)

    def until(self, condition):
        between_pages = [JavascriptException, StaleElementReferenceException]
        return WebDriverWait(self.browser, 15, 0.1, between_pages).until(lambda _: condition())

    def tap(self, selector):
        """Selenium does not wait for the shield against second taps by itself."""
        self.until(lambda: self.browser.execute_script(SHIELDED) == "hidden")
        self.until(lambda: self.all(selector))[0].click()

    def expect_text(self, selector, text):
        self.until(lambda: any(text in " ".join(each.text.split()) for each in self.all(selector)))


@pytest.fixture
def iphone(server):
    if not webkit.find():
        assert not os.environ.get("CI"), f"CI needs {webkit.PACKAGES}"
        pytest.skip(f"WebKit needs {webkit.PACKAGES}")
    with Relay(server.port) as relay, webkit.launched() as browser:
        yield IPhone(browser, relay)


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
