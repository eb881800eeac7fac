"""The words that sheets use, in German and English. They are hints; the numbers decide."""

import re
from collections.abc import Collection, Mapping
from functools import cache
from typing import Any

from django.conf import settings
from django.utils.translation import gettext, gettext_noop, override

from tafel.files import summary
from tafel.files import table_format as table
from tafel.rules.house import Rules, check_rules
from tafel.rules.refusal import Refusal
from tafel.web import words
from tafel.web.fields import quoted, whole_number
from tafel.web.setup import RULE_NUMBERS, check_length


def _set(text: str) -> frozenset[str]:
    return frozenset(text.split())


# All words are normalised by `key`. Column headings:
NUMBER = _set("nr no nummer number lfdnr spielnr gameno")
DECLARER = _set("spieler alleinspieler name wer player declarer")
DEALER = _set("geber gibt dealer")
NO_PLAYER = _set("""
    wert spielwert grundwert reizwert value punkte pkt points score plus minus gewonnen verloren
    won lost runde round datum date bemerkung bemerkungen anmerkung kommentar notiz sonstiges note
    notes comment remarks spielart farbe kontrolle unterschrift ramsch kasse
""")
TICKS = _set("hand schneider schwarz ouvert kontra re bock jungfrau")  # some are surnames too
# Row labels. The stems may stand anywhere in a word.
SUM = _set("sum σ stand ergebnis")
SUM_STEMS = re.compile(
    r"summe|gesamt|total|spielpunkte|gamepoints|endstand|endergebnis|zwischenstand|finalresult"
    r"|^sum[a-z]\d"  # a formula
)
CARRIED = _set("übertrag vortrag carriedover")
FOOTER = _set("""
    gewonnen gewonnene verloren verlorene won lost platz rang rank betrag euro kasse gegner bonus
    einsatz zahlen sieger
""")
LOST = _set("verloren verl lost")
RAMSCH = _set("ramsch durchmarsch")
# What stands in place of a number.
PASSED = _set("eingepasst eing passe pass gepasst allpassed passed")
NOTHING = _set("x g gibt geber aus setztaus")
UNKNOWN = _set("na nv")


def key(text: str) -> str:
    """Normalises text for look-up: no letter case, spaces or punctuation."""
    return "".join(letter for letter in text.casefold() if letter.isalnum())


def meanings(labels: Collection[tuple[Any, str]]) -> dict[str, Any]:
    """Maps the key of each label, in every language, to what the label stands for."""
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
        "result": words.RESULTS.items(),
        "side": table.SIDES.items(),
        "game": [*words.KINDS.items(), *words.GERMAN_DECK.items(), ("ramsch", "Ramsch")],
        "scoring": words.SCORINGS.items(),
        "rule": [*words.RULES.items(), ("length", table.SERIES_OF)],
    }
    return meanings(groups[group])


def says_sum(key: str) -> bool:
    return key in SUM or bool(SUM_STEMS.search(key))


def is_heading(key: str) -> bool:
    """Whether a key is a usual column heading, and so probably not a player's name."""
    is_listed = any(key in group for group in (NUMBER, DECLARER, DEALER, NO_PLAYER, SUM, PASSED))
    return is_listed or key in known("column") or bool(SUM_STEMS.match(key))


def words_in(text: str) -> set[str]:
    return set(re.findall(r"[^\W\d]+", text.casefold()))


def names_a_game(text: str) -> bool:
    """Whether the text names a game, as "Herz mit 2" does."""
    return any(word in known("game") or word in RAMSCH for word in words_in(text))


def seats(cell: str, names: Mapping[int, str]) -> tuple[int, ...]:
    """The seats of the names that a cell lists, in its order. A name may itself hold a comma."""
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
    """Parses the rules and the length of a series from the sentence that the export wrote."""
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
