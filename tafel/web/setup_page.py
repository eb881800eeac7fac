"""The form for a table's rules, which starting a Partie and changing its rules share."""

from typing import Any

from django.utils.translation import gettext, gettext_noop

from tafel.rules.house import BOCK_RULES, Scoring
from tafel.web import words
from tafel.web.fields import Fields
from tafel.web.setup import RULE_FLAGS

USUAL_LENGTHS = ("24", "36", "48", "60")
USUAL_LIMITS = ("501", "401", "301")
IN_SHORT = {
    Scoring.CLASSIC: gettext_noop("A won game counts as plus, a lost one double as minus."),
    Scoring.TOURNAMENT: gettext_noop(
        "Seeger-Fabian: 50 for each game, and a bonus when another loses."
    ),
    Scoring.PLUS: gettext_noop("Nobody writes minus: a lost game scores for the opponents."),
    Scoring.BIERLACHS: gettext_noop("Only minus is written. Who reaches the limit pays the round."),
}


def rules_form(values: Fields) -> dict[str, Any]:
    def labelled(*names: str) -> list[tuple[str, str]]:
        return [(name, gettext(words.RULES[name])) for name in names]

    def offered(usual: tuple[str, ...], name: str) -> list[str]:
        """A script or a file may have set a figure that the page would not offer."""
        return [each for each in dict.fromkeys([*usual, values.get(name)]) if each and each != "0"]

    chosen = [way for way in Scoring if way in values.getlist("scoring")] or [Scoring.CLASSIC]
    flags = labelled("with_kontra", "with_ramsch", "hand_lost_single", "with_revolution")
    return {
        "values": values,
        "lengths": offered(USUAL_LENGTHS, "length"),
        "limits": offered(USUAL_LIMITS, "bierlachs_limit"),
        "scorings": [
            (way, gettext(words.SCORINGS[way]), gettext(IN_SHORT[way])) for way in Scoring
        ],
        "chosen_scoring": chosen[-1],
        "flags": flags,
        "bock_flags": labelled(*(name for name in BOCK_RULES if name in RULE_FLAGS)),
        "unfolded": any(
            values.get(name) for name in ["preset", "length", "with_bock", *dict(flags)]
        ),
    }
