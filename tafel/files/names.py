"""Names for narrow places, shortened so that no two look the same.

Widths are in em of the pictures' bold font. A phone's own font is about as wide, or narrower.
"""

import re
from collections.abc import Mapping
from functools import cache, lru_cache

from PIL import ImageFont

from tafel.files import fonts

PHONE_EM = 25  # the names of a table share this much of a phone's width
BESIDE_WORDS_EM = {2: 6, 3: 5, 4: 4, 5: 0}  # a column in board.css; five leave the words no room
EMOJI_EM, FIRST_EMOJI = 1.25, "\u2600"  # from there on: emoji, Chinese and Japanese signs
PIECES = re.compile(r"[^ -]+[ -]*|[ -]+")  # a line can break after each


def short_names(names: Mapping[int, str], table_size: int) -> dict[int, str]:
    """The names by seat, shortened for a phone's columns and buttons."""
    return shortened(names, PHONE_EM / table_size, lines=2)


def needs_whole_width(short: list[str]) -> bool:
    """Whether these names are too wide for a phone's columns with the games' words beside them."""
    room = BESIDE_WORDS_EM[len(short)]
    return not all(_fits(name, room, lines=2) for name in short)


def shortened(names: Mapping[int, str], room: float, lines: int = 1) -> dict[int, str]:
    """Shortens each name to the longest form that fits `room` and is not anybody else's."""
    result = dict(names)
    for seat, name in names.items():
        if _fits(name, room, lines):
            continue
        others = (other for at, other in names.items() if at != seat)
        taken = {form.casefold() for other in others for form in _forms(other)}
        own = (form for form in _forms(name) if form.casefold() not in taken)
        numbered = (f"{start} {seat}" for start in _starts(name))
        fitting = (form for form in (*own, *numbered) if _fits(form, room, lines))
        result[seat] = next(fitting, str(seat))
    return result


def _forms(name: str) -> list[str]:
    """What a name may be shortened to, the best first."""
    forms = [name]
    words = name.split()
    if len(words) > 1:
        *given, last = words
        first = next((word for word in given if not word.endswith(".")), last)  # not "Dr."
        initials = "-".join(f"{part[0]}." for part in first.split("-") if part)
        forms.append(first)
        if first != last:
            forms += [f"{first} {last[0]}.", f"{first} {last}", f"{initials} {last}", last]
            forms += [f"{initials} {start}" for start in _starts(last) if len(start) > 3]
    ends = [f"{name[:3]}…{name[at:].lstrip()}" for at in range(4, len(name))]
    return [*forms, *_starts(name), *ends]


def _starts(text: str) -> list[str]:
    """The text's prefixes with an ellipsis, the longest first."""
    return [text[:length].rstrip(" -") + "…" for length in range(len(text) - 1, 0, -1)]


def _fits(text: str, room: float, lines: int) -> bool:
    rows = [""]
    for piece in PIECES.findall(text):
        if rows[-1] and width(rows[-1] + piece) > room:
            rows.append("")
        rows[-1] += piece
    return len(rows) <= lines and all(width(row) <= room for row in rows)


def width(text: str) -> float:
    return sum(map(_sign_width, text.rstrip()))


@lru_cache(maxsize=1024)
def _sign_width(sign: str) -> float:
    return EMOJI_EM if sign >= FIRST_EMOJI else _font().getlength(sign) / _font().size


@cache
def _font() -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(fonts.BOLD, 1000)
