"""The way of counting and the house rules of a table."""

from dataclasses import asdict, dataclass, fields, replace
from enum import StrEnum

from tafel.rules.refusal import Refusal, gettext_noop


class Scoring(StrEnum):
    CLASSIC = "classic"
    TOURNAMENT = "tournament"
    PLUS = "plus"
    BIERLACHS = "bierlachs"


@dataclass(frozen=True)
class Rules:
    """The defaults are the official rules. Never change a default: stored lines omit defaults."""

    scoring: Scoring = Scoring.CLASSIC
    second_out: int = 3  # at five: who also sits out, in seats left of the dealer
    no_bonus_when_out: bool = False
    bierlachs_limit: int = 501
    hand_lost_single: bool = False
    with_revolution: bool = False
    with_kontra: bool = False
    with_ramsch: bool = False
    with_bock: bool = False
    bock_stacks: bool = False
    bock_on_60: bool = False
    bock_on_kontra: bool = False
    bock_on_re: bool = False
    bock_on_grand_hand: bool = False
    bock_on_schnapszahl: bool = False
    bock_from_value: int = 0  # 0: no value starts a Bock round
    ramsch_rounds: bool = False


# The rules that apply only together with `with_bock`.
BOCK_RULES = (*(f.name for f in fields(Rules) if f.name.startswith("bock_")), "ramsch_rounds")


def widened(rules: Rules, later: Rules) -> Rules:
    """Returns `rules` plus every house rule that is switched on in `later`."""
    switched_on = {name: True for name, value in asdict(later).items() if value is True}
    from_value = later.bock_from_value or rules.bock_from_value
    return replace(rules, **switched_on, bock_from_value=from_value)  # type: ignore[arg-type]


def check_rules(rules: Rules) -> None:
    if not 1 <= rules.second_out <= 4:
        raise Refusal(gettext_noop("The second who sits out is 1 to 4 seats left of the dealer."))
    if not 1 <= rules.bierlachs_limit <= 9999:
        raise Refusal(gettext_noop("The limit of a Bierlachs is 1 to 9999, usually 501."))
    if not 0 <= rules.bock_from_value <= 264:
        raise Refusal(gettext_noop("The value that starts a Bock round is 264 at most."))


PRESETS = {
    "official": Rules(),
    "tournament": Rules(scoring=Scoring.TOURNAMENT),
    "stammtisch": Rules(
        with_kontra=True,
        with_ramsch=True,
        with_bock=True,
        bock_on_60=True,
        bock_on_kontra=True,
        bock_on_re=True,
        bock_on_grand_hand=True,
    ),
}
