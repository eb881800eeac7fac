"""The value of a Ramsch, which is lost by whoever takes the most Augen."""

from dataclasses import dataclass

from tafel.rules.refusal import Refusal, gettext_noop
from tafel.rules.values import ALL_AUGEN

DURCHMARSCH_VALUE = 120
MOST_SCHIEBEN = 3


@dataclass(frozen=True)
class Ramsch:
    augen: int | None = None
    geschoben: int = 0
    jungfrau: bool = False
    durchmarsch: bool = False

    @property
    def value(self) -> int:
        if self.durchmarsch:
            return DURCHMARSCH_VALUE << self.geschoben
        return (self.augen or 0) << (self.geschoben + self.jungfrau)


IMPOSSIBLE = {
    "ramsch_who": gettext_noop("Who took the most Augen, or made the Durchmarsch?"),
    "durchmarsch": gettext_noop("Only one player can make a Durchmarsch."),
    "ramsch_augen": gettext_noop("How many Augen? Here it must be %(least)s to %(most)s."),
    "ramsch_tie": gettext_noop("In this tie each has exactly %(most)s Augen."),
    "jungfrau": gettext_noop("Whoever loses the Ramsch is no Jungfrau."),
}


def check(ramsch: Ramsch, losers: int, players: int) -> None:
    if not 0 <= ramsch.geschoben <= MOST_SCHIEBEN:
        raise Refusal(gettext_noop("The Skat can be passed on three times at most."))
    if not losers:
        raise Refusal(IMPOSSIBLE["ramsch_who"])
    if ramsch.durchmarsch:
        if losers > 1:
            raise Refusal(IMPOSSIBLE["durchmarsch"])
        return
    with_tricks = players - ramsch.jungfrau
    if losers > with_tricks:
        raise Refusal(IMPOSSIBLE["jungfrau"])
    least, most = ALL_AUGEN // with_tricks, ALL_AUGEN // losers
    if not least <= (ramsch.augen or 0) <= most:
        reason = IMPOSSIBLE["ramsch_tie" if least == most else "ramsch_augen"]
        raise Refusal(reason, least=least, most=most)
