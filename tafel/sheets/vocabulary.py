"""The words and numbers of a table file, in either language and however they were typed."""

import re
from collections.abc import Collection, Mapping
from functools import cache
from typing import Any

from django.conf import settings
from django.utils.translation import gettext, gettext_noop, override

from tafel import words
from tafel.forms.fields import DASHES, quoted, whole_number
from tafel.forms.setup import RULE_NUMBERS, check_length
from tafel.rules.house import Rules, check_rules
from tafel.rules.refusal import Refusal
from tafel.sheets import summary, table

# As `key` spells them.
NUMBER_COLUMNS = {"nr", "no", "nummer", "number", "lfdnr", "spielnr", "gameno"}
OTHER_COLUMNS = {
    "runde",
    "round",
    "datum",
    "date",
    "wert",
    "spielwert",
    "value",
    "punkte",
    "points",
}
OTHER_COLUMNS |= {"bemerkung", "bemerkungen", "anmerkung", "kommentar", "notiz", "sonstiges"}
OTHER_COLUMNS |= {"spielart", "kontrolle", "note", "notes", "comment", "remarks"}
SUMS = {"summe", "summen", "gesamt", "gesamtsumme", "gesamtpunkte", "total", "totals", "sum", "σ"}
SUMS |= {"spielpunkte", "endstand", "endergebnis", "ergebnis", "stand", "gamepoints", "finalresult"}
SUBTOTALS = {"zwischensumme", "zwischenstand", "subtotal"}
CARRIED = {"übertrag", "vortrag", "carriedover"}
PASSED = {"eingepasst", "eing", "passe", "pass", "gepasst", "allpassed", "passed"}
NOTHING = {"x", "g", "gibt", "geber", "aus", "setztaus", "na"}
STROKES = "-/\\*·•._ "

GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([.,' ]\d{3})+")  # points are whole, so 1.071 is 1071


def key(text: str) -> str:
    """Without letter case, spaces and punctuation."""
    return "".join(letter for letter in text.casefold() if letter.isalnum())


def meanings(labels: Collection[tuple[Any, str]]) -> dict[str, Any]:
    """What each label stands for, in every language."""
    found: dict[str, Any] = {}
    for language, _ in settings.LANGUAGES:
        with override(language):
            found |= {key(gettext(label).replace("%(n)s", "")): name for name, label in labels}
    return found


@cache
def known(group: str) -> dict[str, Any]:
    groups: dict[str, Collection[tuple[Any, str]]] = {
        "column": (table.DETAILS | table.ONLY_IF_USED).items(),
        "about": table.ABOUT.items(),
        "footer": summary.FOOTER.items(),
        "result": table.RESULTS.items(),
        "side": table.SIDES.items(),
        "game": [*words.KINDS.items(), *words.GERMAN_DECK.items(), ("ramsch", "Ramsch")],
        "scoring": words.SCORINGS.items(),
        "rule": [*words.RULES.items(), ("length", table.SERIES_OF)],
    }
    return meanings(groups[group])


def is_blank(cell: str) -> bool:
    """It says that nothing was written, such as a dash for who sat out."""
    return key(cell) in NOTHING | PASSED or not cell.translate(DASHES).strip(STROKES)


def points(cell: str) -> int | None:
    if is_blank(cell):
        return None
    bare = re.sub(r"[.,]0{1,2}$", "", cell.translate(DASHES))
    if bare.startswith("(") and bare.endswith(")"):  # the accountant's minus
        bare = f"-{bare[1:-1]}"
    return whole_number(re.sub("[.,' ]", "", bare) if GROUPED.fullmatch(bare) else bare)


def is_number(cell: str) -> bool:
    try:
        return points(cell) is not None
    except Refusal:
        return False


def seats(cell: str, names: Mapping[int, str]) -> tuple[int, ...]:
    """Of the names in a cell, in its order. A name may itself hold a comma."""
    rest, found = f", {cell.casefold()}, ", {}
    for seat in sorted(names, key=lambda seat: -len(names[seat])):
        name = names[seat].casefold()
        if (at := rest.find(f", {name}, ")) >= 0:
            found[at] = seat
            rest = rest.replace(f", {name}, ", f", {chr(0) * len(name)}, ", 1)
    if rest.strip(", \0"):
        raise Refusal(gettext_noop("“%(text)s” is none of the players."), text=quoted(cell))
    return tuple(found[at] for at in sorted(found))


def agreement(cell: str) -> tuple[Rules, int]:
    """The rules and the length of a series, from the sentence that the export wrote."""
    values: dict[str, Any] = {}
    for phrase in filter(None, map(key, cell.split(","))):
        wordless = re.sub(r"\d", "", phrase)
        if phrase in known("scoring"):
            values["scoring"] = known("scoring")[phrase]
        elif (name := known("rule").get(wordless)) in (*RULE_NUMBERS, "length"):
            values[name] = whole_number(re.sub(r"\D", "", phrase)) or 0
        elif name := known("rule").get(phrase):
            values[name] = True
        else:
            raise Refusal(
                gettext_noop("“%(text)s” names a rule that the Tafel does not know."),
                text=quoted(cell),
            )
    length = values.pop("length", 0)
    rules = Rules(**values)
    check_rules(rules)
    check_length(length)
    return rules, length
