"""A player's hands on the Tafel: only visible controls, and every tap is counted."""

from playwright.sync_api import expect

STAGES = ["hand", "schneider", "kontra"]
RARE_STAGES = ["schwarz", "schneider_angesagt", "schwarz_angesagt", "ouvert", "re"]
DOUBLE_TAP = 550  # ms; a second tap within this is taken for a slip


def ticked(line, name):
    return str(line.get(name, "0")) in ("1", "on")


class Hands:
    def __init__(self, page):
        self.page, self.taps = page, 0

    def tap(self, selector):
        self.page.locator(f"{selector} >> visible=true").tap()
        self.taps += 1

    def key(self, name, value="1"):
        self.tap(f'[name={name}][value="{value}"]')

    def choose(self, name, value):
        self.page.locator(f"select[name={name}]:visible").select_option(str(value))
        self.taps += 2  # one opens the list, one picks

    def to_pad(self):
        if not self.page.is_visible("[name^=points_] >> nth=0"):
            self.tap("[data-face=pad]")

    def digits(self, number):
        for key in str(number).lstrip("-") + "-" * str(number).startswith("-"):
            self.tap(f'.pad [value="{key}"]')

    def type(self, seat, number, enter=True):
        self.to_pad()
        self.tap(f"[name=points_{seat}]")
        self.digits(number)
        if enter:
            self.tap(".entry .go")

    def passed(self):
        self.page.wait_for_timeout(DOUBLE_TAP)
        self.key("game", "eingepasst")

    def play(self, line):
        """A game given by its form fields. Mit or ohne stays unsaid."""
        if line["game"] == "eingepasst":
            self.passed()
            return
        self.key("declarer", line["declarer"])
        stages = [stage for stage in [*STAGES, *RARE_STAGES] if ticked(line, stage)]
        spitzen = int(line.get("spitzen") or 0)
        if line["game"] == "null":
            variant = [stage for stage in ("hand", "ouvert") if stage in stages]
            self.key("cell", "-".join(["null", *variant]))
            stages = [stage for stage in stages if stage in ("kontra", "re")]
        else:
            self.key("cell", f"{line['game']}-{min(spitzen, 4)}")
        if spitzen > 4 or line.get("bid") or set(stages) & set(RARE_STAGES):
            self.tap(".unfold")
        for stage in stages:
            self.key(stage)
        if spitzen > 4:
            self.choose("spitzen", spitzen)
        if line.get("bid"):
            self.choose("bid", line["bid"])
        self.key("outcome", line["outcome"])

    def go_offline(self):
        self.page.context.set_offline(True)

    def reconnect(self):
        self.page.context.set_offline(False)

    def saved(self):
        expect(self.page.locator("#status")).to_have_text("gespeichert", timeout=15_000)

    def expect_totals(self, *totals):
        shown = [str(total).replace("-", "−") for total in totals]
        expect(self.page.locator("[data-total]")).to_have_text(shown, timeout=15_000)

    def expect_text(self, selector, text):
        expect(self.page.locator(selector)).to_contain_text(text)
