"""The entry's keys: none moves under the finger, they grow with the text, and no labels meet."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_looks import HOUSE, UNSHIELDED, busy_table, set_text_size
from tests.evenings import NAMES

# A dealer's list and a remark's own keys come and go with their remark.
BOXES = """() => Object.fromEntries([...document.querySelectorAll(".key, .said .link")]
  .filter((key) => !key.closest(".remarks")).map((key, index) => [key, index])
  .filter(([key]) => key.checkVisibility())
  .map(([key, index]) => {
    const { x, y, width, height } = key.getBoundingClientRect();
    const control = key.querySelector("[name]") ?? key;
    return [`${index} ${control.name || control.value}`, [x, y + scrollY, width, height]];
  }))"""
# Words that leave their key, or that meet those of a neighbouring heading.
OVERLAPS = """() => {
  const boxOf = (element) => {
    const range = document.createRange();
    range.selectNodeContents(element);
    return range.getBoundingClientRect();
  };
  const words = [];
  const walker = document.createTreeWalker(document.querySelector(".entry"), NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const { parentElement: parent, data } = walker.currentNode;
    if (!data.trim() || parent.closest(".unseen, select, .name")) continue;
    if (!parent.checkVisibility({ visibilityProperty: true })) continue;
    words.push({ parent, text: data.trim(), box: boxOf(walker.currentNode) });
  }
  const leaving = words.filter(({ parent, box }) => {
    const room = (parent.closest(".key") ?? parent.closest(".entry")).getBoundingClientRect();
    return box.left < room.left - 1 || box.right > room.right + 1;
  });
  const headings = words.filter(({ parent }) => parent.closest(".grid > div > :first-child"));
  const meeting = headings.filter((one) => headings.some((other) => one.parent !== other.parent
    && one.box.left <= other.box.left && one.box.right > other.box.left));
  return [...leaving, ...meeting].map(({ text }) => text);
}"""
SCREENS = [(390, 664), (320, 568), (740, 360), (1280, 720)]
ENTRIES = ["tafel", "line on the tafel", "line", "calculator"]


class Watch:
    """Holds where each key was, and fails on the tap that moves or resizes one."""

    def __init__(self, hands):
        self.hands, self.boxes = hands, hands.page.evaluate(BOXES)
        assert len(self.boxes) > 12

    def tap(self, *selectors):
        for selector in selectors:
            # Not by finger, as Playwright would scroll to a key that a short screen hides.
            self.hands.find(selector).dispatch_event("click")
            self.check(selector)

    def type(self, keys):
        self.tap(*(f'.pad [value="{"Backspace" if key == "<" else key}"]' for key in keys))

    def check(self, step):
        now = self.hands.page.evaluate(BOXES)
        assert now == {key: pytest.approx(box, abs=0.6) for key, box in self.boxes.items()}, step


def entry_on(page, phone, server, **options):
    """An open entry on that page. Seat 2 plays, and seat 1 sits out."""
    path = server.new(["Anna", "Hans-Joachim Müller", "Cem", "Hans-Joachim Meier"], **HOUSE)
    server.enter(path, *[{"game": "eingepasst"}] * 4)
    line = f"{path}games/{server.export(path)['games'][0]['uid']}"
    pages = {"line": line, "insert": f"{line}/insert", "calculator": "/calculator"}
    hands = phone(pages.get(page, path), **options)
    if page.endswith("on the tafel"):
        hands.open_line(1)
    if page == "insert on the tafel":
        hands.tap("#mending [value=before]")
    if page != "calculator":
        hands.seat(2)
    return hands


@pytest.mark.parametrize(
    ("page", "width", "height"),
    [
        *((page, *screen) for page in [*ENTRIES, "insert"] for screen in SCREENS),
        ("insert on the tafel", 320, 568),
    ],
)
def test_no_key_moves_while_remarks_come_and_go(phone, server, page, width, height):
    hands = entry_on(page, phone, server, width=width, height=height)
    hint, reason = hands.page.locator(".hint"), hands.page.locator(".reason")
    hands.more()
    keys = Watch(hands)
    keys.tap("[value=won]")
    expect(reason).to_be_in_viewport()
    keys.tap("[value=grand-4]", "[value=ohne]", "[name=ouvert]", "[name=re]")
    expect(hint).to_be_in_viewport()
    keys.tap("[name=ouvert]", "[value=herz-1]")
    hands.page.select_option("[data-overbid]", "120", force=True)
    keys.check("overbid")
    keys.tap("[value=null]")
    if page == "calculator":
        keys.tap("[value=herz-4]", "[value=lost]", "[value=CJ]", "[value=CJ]", "[value=D7]")
        return
    keys.tap('.seat [value="1"]', '.seat [value="4"]', '.seat [value="2"]')

    hands.to_pad()
    keys = Watch(hands)
    keys.type("24")
    expect(hint).to_be_in_viewport()
    keys.type("2<<<30")
    expect(hands.page.locator("[data-meant]")).to_be_in_viewport()
    keys.type("±")
    keys.tap("[name=points_1]", ".actions .go")
    expect(reason).to_contain_text("setzt aus")
    keys.tap("[name=points_3]", "[name=own_bonuses]", "[name=points_4]")
    keys.type("9")
    keys.tap(".actions .go")
    expect(hands.page.locator("[value=usual]")).to_be_in_viewport()
    keys.type("<")


@pytest.mark.parametrize("height", [664, 1000])
@pytest.mark.parametrize("page", ENTRIES)
def test_more_unfolds_away_from_the_finger(phone, server, page, height):
    hands = entry_on(page, phone, server, height=height)
    key = hands.find(".unfold")
    hands.page.evaluate(UNSHIELDED)  # or Playwright scrolls about to get past the shield
    spot = key.bounding_box()
    for shows in (True, False, True):
        hands.tap(".unfold")
        expect(hands.page.locator(".more")).to_be_visible(visible=shows)
        assert key.bounding_box() == pytest.approx(spot, abs=1)
    hands.page.evaluate("scrollTo(0, 0)")
    spot = key.bounding_box()
    key.locator("input").dispatch_event("click")
    assert key.bounding_box() == pytest.approx(spot, abs=1)


def test_on_a_sheet_no_key_moves_when_a_refusal_comes(phone, server):
    hands = phone(server.new(), height=844)
    hands.from_the_menu("/players")
    hands.find("[name=join]").fill("Anna")
    key = hands.find("#joining [type=submit]")
    key.tap(trial=True)
    spot = key.bounding_box()
    key.tap()
    expect(hands.page.locator("#refused")).to_be_in_viewport()
    assert key.bounding_box() == pytest.approx(spot, abs=1)


@pytest.mark.parametrize("text_size", [16, 24])
@pytest.mark.parametrize(("locale", "deck"), [("de", "german"), ("en", "french")])
def test_no_labels_overlap(phone, server, locale, deck, text_size):
    hands = phone(f"{busy_table(server, 4)}?deck={deck}", locale=locale)
    set_text_size(hands, text_size)
    hands.tap(".seat:not(.out) >> nth=0")
    hands.key("cell", "grand-4")
    hands.more()
    hands.key("ouvert")
    for width, height in [*SCREENS, (360, 740), (375, 667), (412, 915), (568, 320)]:
        hands.page.set_viewport_size({"width": width, "height": height})
        assert hands.page.evaluate(OVERLAPS) == [], width
        toggles, seats = (hands.find(part).bounding_box() for part in (".unfold", ".seats"))
        assert toggles["y"] + toggles["height"] <= seats["y"] + 1, width


def sizes(hands):
    """Of a key on the grid, and of its number."""
    key = hands.find(".key:has([value=herz-2])")
    return key.bounding_box()["height"], key.locator("b").bounding_box()["height"]


@pytest.mark.parametrize("by", ["browser", "menu"])
def test_large_text_enlarges_the_keys(phone, server, by):
    path = server.new(NAMES[:4])
    hands = phone(path, height=844)
    hands.seat(2)
    usual = sizes(hands)
    if by == "browser":
        set_text_size(hands, 24)
    else:
        hands.tap(".menu summary")
        hands.tap("text=Große Schrift und Tasten")
        expect(hands.page.locator("body")).to_have_css("font-size", "22px")
        hands.page.goto(path)
    assert all(now >= 1.2 * before for now, before in zip(sizes(hands), usual, strict=True))
    if by == "menu":
        hands.tap(".menu summary")
        hands.tap("text=Normale Schrift und Tasten")
        expect(hands.page.locator("body")).to_have_css("font-size", "16px")
        assert sizes(hands) == usual
