"""The form for a table's rules, which starting a Partie and changing its rules share."""

from typing import Any

from django.utils.translation import gettext

from tafel import words
from tafel.forms.fields import Fields
from tafel.forms.setup import PRESET_FIELDS, RULE_FLAGS, rule_fields
from tafel.rules.house import BOCK_RULES, PRESETS, Scoring

USUAL_LENGTHS = ("24", "36", "48", "60")
USUAL_LIMITS = ("501", "401", "301")


def rules_form(values: Fields) -> dict[str, Any]:
    def labelled(*names: str) -> list[tuple[str, str]]:
        return [(name, gettext(words.RULES[name])) for name in names]

    def offered(usual: tuple[str, ...], name: str) -> list[str]:
        """A script or a file may have set a figure that the page would not offer."""
        return [each for each in dict.fromkeys([*usual, values.get(name)]) if each and each != "0"]

    rarer = (Scoring.PLUS, Scoring.BIERLACHS)
    flags = labelled("with_kontra", "with_ramsch", "hand_lost_single", "with_revolution")
    return {
        "values": values,
        "lengths": offered(USUAL_LENGTHS, "length"),
        "limits": offered(USUAL_LIMITS, "bierlachs_limit"),
        "scorings": [(way, gettext(words.SCORINGS[way])) for way in rarer],
        "flags": flags,
        "bock_flags": labelled(*(name for name in BOCK_RULES if name in RULE_FLAGS)),
        "unfolded": any(values.get(name) for name in ["with_bock", *dict(flags)])
        or any(way in values.getlist("scoring") for way in rarer),
        "presets": {
            name: {field: rule_fields(rules).get(field, "") for field in PRESET_FIELDS}
            for name, rules in PRESETS.items()
        },
    }
