"""Reads amounts of money as people type them: "12,50", "5,-", "1.000,00 €", "50 Cent", "1/4"."""

import re
from decimal import Decimal

from django.utils.translation import gettext_noop

from tafel.rules import limits
from tafel.rules.money import Stakes
from tafel.rules.refusal import Refusal
from tafel.web import words
from tafel.web.fields import DASHES, quoted, tidy

CENT, EURO = 1, 100
FRACTION_SIGNS = str.maketrans({"½": " 1/2", "¼": " 1/4", "⅒": " 1/10"})
WITH_UNIT = re.compile(
    r"(?P<before>€|euro?)? *(?P<figure>.*?) *(?:(?P<after>€|eur(?:os?)?)|(?P<cent>cents?|ct))?"
)
DECIMAL = re.compile(r"\d{1,9}|\d{0,9}[.,]\d{1,4}")
FRACTION = re.compile(r"(?P<parts>\d{1,2}) ?[/⁄] ?(?P<of>[1-9]\d?)")
# A mark before three digits separates thousands in one language and decimals in the other.
AMBIGUOUS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
THOUSANDS_MARK = re.compile(r"(?<=\d)(?:\.(?=\d{3},)|,(?=\d{3}\.)| (?=\d{3}\b))")

NO_EUROS = gettext_noop("“%(text)s” is no amount from %(least)s to %(most)s. Write it like 12.50.")
NO_TARIFF = gettext_noop("“%(text)s” is no amount up to 100. Write it like 0.50 or 1/4.")
PART_OF_A_CENT = gettext_noop("“%(text)s” is no amount in whole cents.")
TWO_READINGS = gettext_noop(
    "“%(text)s” is ambiguous: the mark may set off thousands or decimals. "
    "Write it like 1000 or 1.00."
)


def read_cents(typed: str, least: int = 1, most: int = limits.PAYMENT_CENTS) -> int:
    """Reads a field for euros, and returns whole cents."""
    cents = _in_cents(typed, EURO)
    if cents and cents != int(cents):
        raise Refusal(PART_OF_A_CENT, text=quoted(typed))
    if cents is None or not least <= cents <= most:
        bounds = {"least": words.euros(least), "most": words.euros(most)}
        raise Refusal(NO_EUROS, text=quoted(typed), **bounds)
    return int(cents)


def read_tariff(typed: str) -> Decimal:
    """Reads a field for cents a point, which may be a fraction of a cent."""
    cents = _in_cents(typed, CENT)
    if cents is None or cents > Stakes.MOST:
        raise Refusal(NO_TARIFF, text=quoted(typed))
    return Decimal(f"{cents.normalize():f}")


def _in_cents(typed: str, field_unit: int) -> Decimal | None:
    """Returns None if it is no amount. A unit that is typed overrides the field's."""
    said = tidy(typed.translate(FRACTION_SIGNS)).translate(DASHES).lower()
    match = WITH_UNIT.fullmatch(said)
    if not match or (match["before"] and match["cent"]):
        return None
    unit = field_unit
    if match["before"] or match["after"]:
        unit = EURO
    elif match["cent"]:
        unit = CENT
    # Only a tariff in cents has three decimals, and it never reaches a thousand.
    if EURO in (unit, field_unit) and AMBIGUOUS.fullmatch(match["figure"]):
        raise Refusal(TWO_READINGS, text=quoted(typed))
    figure = re.sub(r"(?<=\d)[.,]--?$", "", THOUSANDS_MARK.sub("", match["figure"]))
    if DECIMAL.fullmatch(figure):
        return unit * Decimal(figure.replace(",", "."))
    if fraction := FRACTION.fullmatch(figure):
        return round(unit * Decimal(fraction["parts"]) / Decimal(fraction["of"]), 4)
    return None
