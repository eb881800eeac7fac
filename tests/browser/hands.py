"""A player's hands on the Tafel: only visible controls, and every tap is counted."""

from playwright.sync_api import expect

# The highest first, as it brings the lower ones along.
STAGES = ["ouvert", "schwarz_angesagt", "schneider_angesagt", "schwarz", "hand", "schneider"]
BEHIND_MORE = {"ouvert", "schwarz_angesagt", "schneider_angesagt", "schwarz", "re"}
GRID_ROWS = 4
DOUBLE_TAP = 400  # ms between the two taps of a slip
# A test is quicker than any table, and could cut the line before the Tafel has its sheets.
LOAD_WHAT_IS_BEHIND = """async () => {
  const script = document.querySelector("script[src$='/tafel.js']")?.src;
  if (!script) return;
  const styles = fetch(new URL("pages.css", script)).then((answer) => answer.text());
  await Promise.allSettled([import(new URL("behind.js", script)), styles]);
}"""
AGE_ANIMATIONS = "(ms) => document.getAnimations().map((each) => { each.currentTime += ms; })"


def ticked(line, name):
    return str(line.get(name, "0")) in ("1", "on")


def control(name, value="1"):
    return f'[name={name}][value="{value}"]'


class Hands:
    def __init__(self, page):
        self.page, self.taps = page, 0

    def find(self, selector):
        return self.page.locator(f"{selector} >> visible=true")

    def tap(self, selector):
        self.find(selector).tap()
        self.taps += 1

    def tap_twice(self, selector):
        """A slip: the second tap lands on the same spot, whatever is there by then."""
        key = self.find(selector)
        key.tap(trial=True)
        box = key.bounding_box()
        spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        # The animations' clock is set by hand, or a busy machine would make the second tap late.
        devtools = self.page.context.new_cdp_session(self.page)
        devtools.send("Animation.setPlaybackRate", {"playbackRate": 0})
        self.page.touchscreen.tap(*spot)
        self.page.wait_for_timeout(DOUBLE_TAP)
        self.page.wait_for_function(AGE_ANIMATIONS, arg=DOUBLE_TAP)
        self.page.touchscreen.tap(*spot)
        devtools.send("Animation.setPlaybackRate", {"playbackRate": 1})
        self.page.wait_for_timeout(DOUBLE_TAP)  # for whatever the second tap has set off

    def key(self, name, value="1"):
        self.tap(control(name, value))

    def pick(self, selector, value):
        self.find(selector).select_option(str(value))
        self.taps += 2  # one opens the list, one picks

    def choose(self, name, value):
        self.pick(f"select[name={name}]", value)

    def seat(self, seat):
        """The name in the entry's row, in whichever face."""
        self.tap(f".seat:has({control('declarer', seat)}, [name=points_{seat}])")

    def to_face(self, face):
        """The entry must be open."""
        if self.find(f".said [data-face={face}]").count():
            self.tap(f".said [data-face={face}]")

    def to_pad(self):
        self.to_face("pad")

    def more(self):
        if not self.page.is_checked("[data-more]"):
            self.tap(".unfold")

    def digits(self, number):
        for key in str(number).lstrip("-") + "±" * str(number).startswith("-"):
            self.tap(f'.pad [value="{key}"]')

    def enter(self):
        self.tap(".actions .go")

    def type(self, seat, number, enter=True):
        self.seat(seat)
        self.to_pad()
        self.digits(number)
        if enter:
            self.enter()

    def passed(self):
        self.key("game", "eingepasst")

    def play(self, line):
        """A game given by its form fields. Mit or ohne stays unsaid, and so does a bid it meets."""
        if line["game"] == "eingepasst":
            self.passed()
            return
        self.seat(line["declarer"])
        self.to_face("calculator")
        stages = [stage for stage in STAGES if ticked(line, stage)]
        spitzen = int(line.get("spitzen") or 0)
        if line["game"] == "null":
            variant = [stage for stage in ("hand", "ouvert") if stage in stages]
            self.key("cell", "-".join(["null", *variant]))
            stages = []
        else:
            self.key("cell", f"{line['game']}-{min(spitzen, GRID_ROWS)}")
        doubled = [word for word in ("re", "kontra") if ticked(line, word)]
        for stage in stages + doubled[:1]:
            self._tick(stage)
        if spitzen > GRID_ROWS:
            self.more()
            self.choose("spitzen", spitzen)
        if line.get("bid") and self.page.locator(f'[data-overbid] [value="{line["bid"]}"]').count():
            self.pick("[data-overbid]", line["bid"])
        self.key("outcome", line["outcome"])

    def _tick(self, stage):
        if self.page.locator(f".implied {control(stage)}").count():
            return
        if stage in BEHIND_MORE:
            self.more()
        self.key(stage)

    def open_line(self, no):
        self.tap(f"#lines tr:not(.struck) >> nth={no - 1}")
        expect(self.page.locator(".entry.mending")).to_be_visible()

    def open_page_of_line(self, no):
        self.open_line(no)
        self.tap("#mending >> text=Details")
        expect(self.page.locator(".told")).to_be_visible()

    def from_the_menu(self, route):
        self.tap(".menu summary")
        self.tap(f".menu [href$='{route}'] >> visible=true >> nth=0")

    def go_offline(self):
        self.page.evaluate(LOAD_WHAT_IS_BEHIND)
        self.page.context.set_offline(True)

    def reconnect(self):
        self.page.context.set_offline(False)

    def saved(self):
        expect(self.page.locator("#status")).to_have_text("gespeichert", timeout=15_000)

    def expect_totals(self, *totals):
        shown = [str(total).replace("-", "−") for total in totals]
        expect(self.page.locator("[data-total]")).to_have_text(shown, timeout=15_000)

    def expect_text(self, selector, text):
        expect(self.find(selector)).to_contain_text(text)
