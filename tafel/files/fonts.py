"""The typeface of the PDFs and the pictures. Those built into PDF know no Ł, Ş or Д."""

import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import cache

import fontpkg

REGULAR, BOLD = (str(fontpkg.path("Fira Sans", weight=weight)) for weight in (400, 600))
EMOJI_JOINER = "\u200d"  # the font has it, but it would be left over
FLAG_LETTER = "REGIONAL INDICATOR SYMBOL LETTER "


def printable(text: str) -> str:
    """The text without what the font lacks, such as emoji, which would be drawn as boxes."""
    if all(map(_has, text)):
        return text
    return " ".join("".join(map(_nearest, text)).split())


def printable_names(names: Iterable[str]) -> dict[str, str]:
    """Maps each name to its printed form. Signs that the font lacks are dropped, or spelled out if
    that would leave no name or somebody else's: "🦊" is "Fox Face"."""
    kept = {name: printable(name) for name in names}
    bearers = Counter(kept.values())
    printed = {name: name for name in kept if kept[name] == name}
    for name, rest in kept.items():
        if name in printed:
            continue
        if not any(map(str.isalnum, rest)):
            wanted = _spelled(name) or rest or "?"
        else:
            wanted = f"{rest} ({_spelled(name) or '?'})" if bearers[rest] > 1 else rest
        printed[name], number = wanted, 1
        while list(printed.values()).count(printed[name]) > 1:
            number += 1
            printed[name] = f"{wanted} {number}"
    return printed


def _spelled(name: str) -> str:
    """Unicode's names for the symbols and letters that the font lacks."""
    said = []
    for sign in name:
        kind, called = unicodedata.category(sign), unicodedata.name(sign, "")
        if _nearest(sign) or not called:
            continue
        if called.startswith(FLAG_LETTER):
            said.append(called.removeprefix(FLAG_LETTER))
        elif kind == "So":
            said.append(called.title())
        elif kind.startswith("L"):  # such as HANGUL SYLLABLE GIM
            said.append(called.replace("-", " ").split()[-1].title())
    return " ".join(said)


def _nearest(sign: str) -> str:
    """The sign, or its plain form where only that is in the font: A for 𝓐."""
    return sign if _has(sign) else "".join(filter(_has, unicodedata.normalize("NFKD", sign)))


def _has(sign: str) -> bool:
    return ord(sign) in _signs() and sign != EMOJI_JOINER


@cache
def _signs() -> frozenset[int]:
    from reportlab.pdfbase.ttfonts import TTFontFile  # slow to load, and most pages need none

    return frozenset(code for code, glyph in TTFontFile(REGULAR).charToGlyph.items() if glyph)
