"""Every screen: accessible, large enough to tap, and within the phone."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.evenings import LONG_NAMES, evening

TOO_SMALL = """() => [...document.querySelectorAll("a, button, summary, select, input")]
  .filter((each) => each.checkVisibility({ visibilityProperty: true }))
  .filter((each) => !each.matches(".unseen, p a:not(.key, .link)"))
  .filter((each) => {
    const { width, height } = (each.closest("label") ?? each).getBoundingClientRect();
    return Math.min(width, height) < 43.9;
  }).map((each) => each.outerHTML)"""
BEYOND = "() => [document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
HOUSE = {"scoring": "tournament", "with_bock": 1, "with_ramsch": 1, "with_kontra": 1}


def busy_table(server, players=5):
    path = server.new(LONG_NAMES[:players], **HOUSE)
    server.enter(path, *evening(14, players))
    server.request(f"{path}bock", {"rounds": 1})
    return path


def screens(hands, server):
    """Goes through them all, and names each while it shows."""
    path = busy_table(server)
    first, second, *_ = (f"{path}games/{game['uid']}" for game in server.export(path)["games"][-2:])
    server.request(first, {"game": "eingepasst"})
    server.request(f"{second}/delete", {})
    server.request(f"{path}stakes", {"stakes": "points", "per_point": "1/4"})
    hands.page.goto(path)
    for control in (
        ".unfold",
        ".seat.out >> nth=0",
        "[data-face=ramsch]",
        "[data-face=pad]",
        "summary",
    ):
        hands.tap(control)
        yield control
    pages = ["players", "rules", "share", "replace-link", "standings", "close", "delete"]
    pages = [path + page for page in pages] + [first, f"{first}/insert", second, server.watch(path)]
    for page in [*pages, "/", "/import", "/calculator", "/help", "/nowhere", path]:
        if page == path:
            server.request(f"{path}close", {})
        hands.page.goto(page)
        hands.page.evaluate("document.querySelectorAll('main details').forEach(d => d.open = true)")
        yield page


@pytest.mark.parametrize(("theme", "width", "locale"), [("light", 320, "de"), ("dark", 390, "en")])
def test_every_screen(phone, server, theme, width, locale):
    hands = phone("/", width=width, color_scheme=theme, locale=locale)
    tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
    findings = []
    for screen in screens(hands, server):
        violations = Axe().run(hands.page, options={"runOnly": tags}).response["violations"]
        findings += [(screen, each["id"], each["nodes"][0]["html"]) for each in violations]
        findings += [(screen, "too small", each) for each in hands.page.evaluate(TOO_SMALL)]
        findings += [(screen, "too wide")] * (hands.page.evaluate(BEYOND)[0] > width)
    assert findings == []


def test_at_double_text_size_nothing_needs_scrolling_sideways(phone, server):
    hands = phone("/")
    sizes = {"fontSizes": {"standard": 32}}
    hands.page.context.new_cdp_session(hands.page).send("Page.setFontSizes", sizes)
    assert [
        screen for screen in screens(hands, server) if hands.page.evaluate(BEYOND)[0] > 390
    ] == []
    assert hands.page.evaluate("getComputedStyle(document.body).fontSize") == "32px"


@pytest.mark.parametrize("players", [3, 4, 5])
@pytest.mark.parametrize(("width", "height"), [(390, 664), (740, 360)])
def test_the_whole_tafel_is_in_view_without_scrolling(phone, server, players, width, height):
    hands = phone(busy_table(server, players), width=width, height=height)
    if height > width:
        hands.tap(".unfold")
        assert hands.page.evaluate(BEYOND) == [width, height]
        hands.tap(".unfold")
    for _ in ("calculator", "pad"):
        assert hands.page.evaluate(BEYOND) == [width, height]
        for part in ("h1", "thead", "tr[id] >> nth=-1", "text=Vorhand", "[value=eingepasst]"):
            box = hands.page.locator(f"{part} >> visible=true").bounding_box()
            assert 0 <= box["y"] <= height - box["height"] + 1, part
        hands.to_pad()
