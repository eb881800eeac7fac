"""Who owes what, over all time. All amounts are cents."""

from collections import Counter
from typing import NamedTuple

from django.db.models import Sum
from django.utils.translation import gettext_noop

from tafel.group.models import Group, Payment, Score
from tafel.models import Conflict
from tafel.rules import limits
from tafel.rules.refusal import Refusal


class Kasse(NamedTuple):
    """By member."""

    from_others: Counter[int]  # still to get, or with a minus to pay; it adds up to zero
    owed_to_kitty: Counter[int]  # with a minus, paid in advance
    in_kitty: int


def kasse_of(group: Group) -> Kasse:
    from_others: Counter[int] = Counter()
    owed: Counter[int] = Counter()
    scores = Score.objects.filter(sitting__group=group).values_list("member")
    for member, gets, pays in scores.annotate(Sum("from_others"), Sum("into_kitty")):
        from_others[member], owed[member] = int(gets), int(pays)
    in_kitty = 0
    for payer, payee, cents in group.payments.values_list("payer", "payee", "cents"):
        if payee:
            from_others[payer] += cents
            from_others[payee] -= cents
        elif payer:
            owed[payer] -= cents
            in_kitty += cents
        else:
            in_kitty -= cents
    return Kasse(from_others, owed, in_kitty)


def book(group: Group, payment: Payment) -> None:
    with group.changing():
        if group.payments.count() >= limits.PAYMENTS:
            raise Refusal(limits.TOO_MANY_RESULTS)
        first = group.payments.filter(uid=payment.uid).first()
        if first is None:
            payment.group = group
            payment.save()
        elif (first.payer, first.payee, first.cents) != (
            payment.payer,
            payment.payee,
            payment.cents,
        ):
            raise Conflict(gettext_noop("This form has already been sent with another payment."))
