"""What a table agrees on: who plays, by which rules, for how long and for what money."""

import re
from dataclasses import asdict, fields, replace
from decimal import Decimal

from django.utils.formats import number_format
from django.utils.translation import gettext_noop

from tafel import limits
from tafel.forms.fields import Fields, choice, flag, number, one_of, player_name, quoted, text, tidy
from tafel.models.people import check_distinct
from tafel.rules.house import BOCK_RULES, PRESETS, Rules, Scoring, check_rules
from tafel.rules.money import Stakes
from tafel.rules.refusal import Refusal
from tafel.rules.seating import GAMES_PER_PLAYER

RULE_FLAGS = tuple(field.name for field in fields(Rules) if field.type is bool)
RULE_NUMBERS = tuple(field.name for field in fields(Rules) if field.type is int)
PRESET_FIELDS = ("scoring", "bock_from_value", *RULE_FLAGS)
AMOUNT = re.compile(r"(?P<decimal>\d{0,3}[.,]?\d{1,3})|(?P<parts>\d{1,2}) ?[/⁄] ?(?P<of>[1-9]\d?)")
CENT, EURO = 1, 100
FRACTIONS = str.maketrans({"½": "1/2", "¼": "1/4", "⅒": "1/10"})


def read_names(data: Fields) -> list[str]:
    names = [player_name(name) for name in data.getlist("player") if tidy(name)]
    check_distinct(names)
    return names


def read_rules(data: Fields) -> Rules:
    # The tick for Turnierwertung and the list of the rarer ways send the same field.
    ways = {one_of(way, list(Scoring), "scoring") for way in data.getlist("scoring")}
    ways -= {"", Scoring.CLASSIC}
    if len(ways) > 1:
        raise Refusal(gettext_noop("Please choose only one way of counting."))
    values = asdict(Rules(scoring=Scoring(ways.pop() if ways else Scoring.CLASSIC)))
    values |= {name: flag(data, name) for name in RULE_FLAGS}
    values |= {name: n for name in RULE_NUMBERS if (n := number(data, name)) is not None}
    rules = Rules(**values)
    check_rules(rules)
    if not rules.with_bock:  # the form hides these together with Bock
        rules = replace(rules, **{name: getattr(Rules(), name) for name in BOCK_RULES})
    return rules


def rule_fields(rules: Rules) -> dict[str, str]:
    values = asdict(rules).items()
    return {name: "1" if value is True else str(value) for name, value in values if value}


def rearranged(data: Fields) -> Fields | None:
    """The form after a button that only changes it, as pressed without JavaScript."""
    changed, players = data.copy(), data.getlist("player")
    if preset := PRESETS.get(text(data, "preset")):
        for field in PRESET_FIELDS:
            changed[field] = rule_fields(preset).get(field, "")
        return changed
    if text(data, "up") in map(str, range(1, len(players))):
        place = int(text(data, "up"))
        players.insert(place - 1, players.pop(place))
        changed.setlist("player", players)
        return changed
    return None


def read_length(data: Fields, players: int) -> int:
    """0 is an open series."""
    if text(data, "length").lower() in ("open", "offen"):
        return 0
    length = number(data, "length")
    if length is None:
        return GAMES_PER_PLAYER * players
    check_length(length)
    return length


def check_length(length: int) -> None:
    if not 0 <= length <= limits.GAMES:
        raise Refusal(gettext_noop("A series has 1 to 2,000 games, or 0 if it is open."))


def read_stakes(data: Fields) -> Stakes:
    match choice(data, "stakes", ("none", "points", "losses")):
        case "points":
            return Stakes(per_point=_cents(text(data, "per_point"), unit=CENT))
        case "losses":
            first = text(data, "per_loss")
            typed = (first, text(data, "per_later_loss") or first)
            return Stakes(Decimal(0), *(int(_cents(each, unit=EURO)) for each in typed))
    return Stakes()


def stake_fields(stakes: Stakes) -> Fields:
    """With the usual amounts where none is set."""
    losses = bool(stakes and not stakes.per_point)
    first, later = (stakes.per_loss, stakes.per_later_loss) if losses else (50, 100)
    return Fields(
        {
            "stakes": ["losses" if losses else "points" if stakes else "none"],
            "per_point": [number_format(stakes.per_point or Decimal("0.5"))],
            "per_loss": [number_format(Decimal(first) / 100, 2)],
            "per_later_loss": [number_format(Decimal(later) / 100, 2)],
        }
    )


def _cents(typed: str, unit: int) -> Decimal:
    """Such as "0,50", "1/4" or, in another unit than the field's, "50 Cent"."""
    said = typed.translate(FRACTIONS).lower()
    given = EURO if re.search("€|eur", said) else CENT if re.search("cent|ct", said) else unit
    if match := AMOUNT.fullmatch(re.sub("€|euro?|cent|ct", "", said).strip()):
        if match["decimal"]:
            cents = given * Decimal(match["decimal"].replace(",", "."))
        else:
            cents = round(given * Decimal(match["parts"]) / Decimal(match["of"]), 4)
        if cents <= Stakes.MOST * unit and (unit == CENT or cents == int(cents)):
            return Decimal(f"{cents.normalize():f}")
    raise Refusal(
        gettext_noop("“%(text)s” is no amount up to 100. Write it like 0.50 or 1/4."),
        text=quoted(typed),
    )
