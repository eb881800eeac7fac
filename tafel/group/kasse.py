"""Who owes what, over all time. All amounts are cents."""

from collections import Counter
from typing import NamedTuple

from django.db.models import Sum

from tafel.group.models import Group, Score


class Kasse(NamedTuple):
    """The balances, by the id of the member."""

    from_others: Counter[int]  # still to get, or with a minus to pay; it adds up to zero
    owed_to_kitty: Counter[int]  # with a minus, paid in advance
    in_kitty: int
    paid: Counter[tuple[int | None, int | None]]  # so far, by payer and payee


def kasse_of(group: Group) -> Kasse:
    from_others: Counter[int] = Counter()
    owed: Counter[int] = Counter()
    scores = Score.objects.filter(sitting__group=group).values_list("member")
    for member, gets, pays in scores.annotate(Sum("from_others"), Sum("into_kitty")):
        from_others[member], owed[member] = int(gets), int(pays)
    sums = group.payments.values_list("payer", "payee").annotate(Sum("cents"))
    paid, in_kitty = Counter({(payer, payee): cents for payer, payee, cents in sums}), 0
    for (payer, payee), cents in paid.items():
        if payee:
            from_others[payer] += cents
            from_others[payee] -= cents
        elif payer:
            owed[payer] -= cents
            in_kitty += cents
        else:
            in_kitty -= cents
    return Kasse(from_others, owed, in_kitty, paid)
