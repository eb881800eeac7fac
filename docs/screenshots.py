"""Makes the manual's pictures anew: uv run python -m docs.screenshots"""

import io
from itertools import product
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import Browser, Page

from tests import chromium
from tests.browser.hands import Hands
from tests.evenings import NAMES, evening
from tests.server import Server

GAP = 40
LAPTOP = {"width": 1024, "height": 700, "is_mobile": False, "device_scale_factor": 1}
FIRST_NAMES = ["Anna", "Bernd", "Clara", "Dirk", "Erika", "Fritz", "Gisela", "Horst"]


def main() -> None:
    with TemporaryDirectory() as folder:
        server = Server(Path(folder) / "data")
        # Or the organiser's page warns that no phone could open its links.
        server.environment["SKAT_TAFEL_URL"] = f"http://{chromium.LAN_HOST}:{server.port}"
        with server, chromium.launched() as browser:
            save("screenshot.png", a_partie(server, browser))
            save("group.png", a_group(server, browser))
            save("tournament.png", a_tournament(server, browser))


def a_partie(server: Server, browser: Browser) -> list[Page]:
    playing, over = server.new(NAMES[:4]), server.new(NAMES[:4])
    server.enter(playing, *evening(13))
    server.enter(over, *evening(48))
    server.request(f"{over}stakes", {"stakes": "points", "per_point": "1/4"})
    server.request(f"{over}close", {})
    entering = Hands(screen(browser, server.url + playing, color_scheme="light"))
    entering.seat(3)
    entering.key("cell", "herz-2")
    entering.key("side", "mit")
    endstand = f"{server.url}{server.watch(over)}standings"
    return [screen(browser, server.url + playing), entering.page, screen(browser, endstand)]


def a_group(server: Server, browser: Browser) -> list[Page]:
    members, random = FIRST_NAMES[:6], Random(1)
    group = server.group(members)
    server.request(f"{group}settings", {"stakes": "gap", "per_gap": 1})
    for month, day in product(range(1, 7), (7, 21)):
        totals = [random.randrange(200, 1400) for _ in range(4)]
        result = {"date": f"{day}.{month}.2026", "player": random.sample(members, 4)}
        server.request(f"{group}results", result | {"total": totals})
    url = server.url + group
    table, kasse = server.url + server.watch(group), f"{url}kasse"
    return [
        screen(browser, url),
        screen(browser, table, color_scheme="light"),
        screen(browser, kasse),
    ]


def a_tournament(server: Server, browser: Browser) -> list[Page]:
    names = [f"{name} {initial}." for initial in "KM" for name in FIRST_NAMES]
    tournament, tafeln = server.tournament(names, rounds=6)
    for tafel, games in zip(tafeln, (24, 17, 21, 13), strict=True):
        server.enter(tafel, *evening(games, seed=games))
    server.request(f"{tafeln[0]}close", {})
    server.request(f"{tournament}clock", {})
    desk, hall = server.url + tournament, server.url + server.watch(tournament)
    return [screen(browser, desk, **LAPTOP), screen(browser, hall, **LAPTOP)]


def screen(browser: Browser, url: str, **options: object) -> Page:
    defaults = {"color_scheme": "dark", "device_scale_factor": 2}
    page = chromium.phone(browser, **defaults | options).new_page()
    page.goto(url)
    return page


def save(name: str, pages: list[Page]) -> None:
    """Side by side."""
    shots = [Image.open(io.BytesIO(page.screenshot(animations="disabled"))) for page in pages]
    width, height = shots[0].size
    picture = Image.new("RGBA", (len(shots) * (width + GAP) - GAP, height))
    for index, shot in enumerate(shots):
        picture.paste(shot, (index * (width + GAP), 0))
    picture.quantize(256).save(Path(__file__).with_name(name), optimize=True)


if __name__ == "__main__":
    main()
