"""Makes the README's picture anew: uv run python -m docs.screenshots"""

import io
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from tests import chromium
from tests.browser.hands import Hands
from tests.evenings import NAMES, evening
from tests.server import Server

WIDTH, HEIGHT, GAP = 780, 1328, 40  # two pixels for each of the phone's


def main() -> None:
    with (
        TemporaryDirectory() as folder,
        Server(Path(folder) / "data") as server,
        chromium.launched() as browser,
    ):

        def phone(path: str, theme: str) -> Hands:
            page = chromium.phone(browser, color_scheme=theme, device_scale_factor=2).new_page()
            page.goto(server.url + path)
            return Hands(page)

        playing, over = server.new(NAMES[:4]), server.new(NAMES[:4])
        server.enter(playing, *evening(13))
        server.enter(over, *evening(48))
        server.request(f"{over}stakes", {"stakes": "points", "per_point": "1/4"})
        server.request(f"{over}close", {})
        at_rest, entering = phone(playing, "dark"), phone(playing, "light")
        entering.seat(3)
        entering.key("cell", "herz-2")
        entering.key("side", "mit")
        endstand = phone(f"{server.watch(over)}standings", "dark")

        picture = Image.new("RGBA", (3 * WIDTH + 2 * GAP, HEIGHT))
        for index, hands in enumerate([at_rest, entering, endstand]):
            shot = hands.page.screenshot(animations="disabled")
            picture.paste(Image.open(io.BytesIO(shot)), (index * (WIDTH + GAP), 0))
    picture.quantize(256).save(Path(__file__).with_name("screenshot.png"), optimize=True)


if __name__ == "__main__":
    main()
