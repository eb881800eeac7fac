"""Drawing a PNG in strips, with text that shrinks or is cut to fit."""

from collections.abc import Sequence
from functools import cache
from io import BytesIO
from typing import Literal, NamedTuple

from PIL import Image, ImageDraw, ImageFont, ImageOps

from tafel.files import fonts

FINE = 2  # Pillow smooths no line and no circle, so all is drawn larger and then reduced
SMALLEST = 0.75  # of its size: text shrinks this far, and is cut beyond that

Point = tuple[float, float]


class Corners(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float


class Type(NamedTuple):
    size: int
    colour: str
    bold: bool = False

    @property
    def font(self) -> ImageFont.FreeTypeFont:
        return _font(self.size * FINE, self.bold)

    def width(self, text: str) -> float:
        return self.font.getlength(fonts.printable(text)) / FINE

    def shrunk(self, text: str, room: float) -> "Type":
        scale = min(1, room / max(self.width(text), 1))
        return self._replace(size=int(self.size * max(scale, SMALLEST)))

    def cut(self, text: str, room: float) -> str:
        while len(text) > 1 and self.width(text) > room + 1:
            text = text[:-2].rstrip() + "…"
        return text

    def wrapped(self, text: str, room: float) -> list[str]:
        lines: list[str] = []
        for word in fonts.printable(text).split():
            if lines and self.width(f"{lines[-1]} {word}") <= room:
                lines[-1] += f" {word}"
            else:
                lines.append(word)
        return lines


@cache
def _font(size: int, bold: bool) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(fonts.BOLD if bold else fonts.REGULAR, size)


class Strip:
    """One part of a picture, across its whole width."""

    def __init__(self, width: int, height: int, colour: str) -> None:
        self.width, self.height = width, height
        self.image = Image.new("RGB", (width * FINE, height * FINE), colour)
        self.draw = ImageDraw.Draw(self.image)

    def glow(self, light: str, dark: str) -> None:
        """Fills the strip with a radial gradient from its top right corner."""
        quarter = Image.radial_gradient("L").crop((0, 128, 128, 256))
        lit = ImageOps.colorize(quarter, light, dark)
        self.image.paste(lit.resize(self.image.size, Image.Resampling.BILINEAR))

    def text(
        self,
        at: Point,
        text: str,
        type_: Type,
        align: Literal["left", "middle", "right"] = "left",
        room: float | None = None,
    ) -> None:
        """Draws one line of text, vertically centred on `at`."""
        text = fonts.printable(text)
        if room:
            type_ = type_.shrunk(text, room)
            text = type_.cut(text, room)
        self.draw.text(_fine(at), text, type_.colour, type_.font, anchor=f"{align[0]}m")

    def line(self, points: Sequence[Point], colour: str, width: int) -> None:
        self.draw.line([_fine(point) for point in points], colour, width * FINE, joint="curve")

    def disc(self, centre: Point, radius: float, colour: str) -> None:
        x, y = centre
        corners = [_fine((x - radius, y - radius)), _fine((x + radius, y + radius))]
        self.draw.ellipse(corners, colour)

    def card(self, box: Corners, colour: str, edge: str | None = None) -> None:
        corners = [side * FINE for side in box]
        self.draw.rounded_rectangle(corners, 24 * FINE, colour, edge, 2 * FINE)


def _fine(point: Point) -> Point:
    return point[0] * FINE, point[1] * FINE


def png(strips: Sequence[Strip]) -> bytes:
    """Stacks the strips from top to bottom, and encodes them as PNG."""
    picture = Image.new("RGB", (strips[0].width, sum(strip.height for strip in strips)))
    top = 0
    for strip in strips:
        picture.paste(strip.image.reduce(FINE), (0, top))
        top += strip.height
    file = BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()
