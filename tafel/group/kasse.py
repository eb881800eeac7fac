"""Who owes what, over all time. All amounts are cents."""

from collections import Counter
from typing import NamedTuple

from django.db.models import Sum
from django.utils.translation import gettext_noop

from tafel.group.models import Group, Payment, Score
from tafel.models import Conflict
from tafel.rules import limits
from tafel.rules.refusal import Refusal

PAID_MEANWHILE = gettext_noop(
    "The payments of %(text)s have changed in the meantime, so nothing was booked. "
    "This is how the Kasse stands now."
)


class Kasse(NamedTuple):
    """The balances, by the id of the member."""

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


def paid_so_far(group: Group) -> Counter[tuple[int | None, int | None]]:
    """The sum of the payments, by payer and payee."""
    sums = group.payments.values_list("payer", "payee").annotate(Sum("cents"))
    return Counter({(payer, payee): cents for payer, payee, cents in sums})


def book(group: Group, payment: Payment, paid_before: int | None) -> None:
    """`paid_before` is what the page knew this payer to have paid this payee, if it said so."""
    sides = (payment.payer_id, payment.payee_id)
    if first := group.payments.filter(uid=payment.uid).first():
        if (first.payer_id, first.payee_id, first.cents) != (*sides, payment.cents):
            raise Conflict(gettext_noop("This form has already been sent with another payment."))
        return
    if paid_before not in (None, paid_so_far(group)[sides]):
        raise Conflict(PAID_MEANWHILE, text=payment.payer)
    if group.payments.count() >= limits.PAYMENTS:
        raise Refusal(limits.TOO_MANY_RESULTS)
    payment.group = group
    payment.save()
