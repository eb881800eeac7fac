"""The forms of the Kasse."""

from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext, gettext_lazy, gettext_noop

from tafel.group.kasse import book
from tafel.group.models import Group, Payment
from tafel.rules import limits
from tafel.rules.refusal import Refusal
from tafel.web import words
from tafel.web.door import Change
from tafel.web.inputs import Day, Euros, Number, OneLine, Uid
from tafel.web.journal import Facts


def _payment_facts(group: Group, uid: object) -> Facts:
    if not (payment := group.payments.filter(uid=str(uid)).first()):
        return {}
    if payment.payee:
        sides = gettext("%(payer)s to %(payee)s")
    elif payment.payer:
        sides = gettext("%(payer)s into the kitty")
    else:
        sides = gettext("Spent from the kitty")
    details = filter(None, [words.euros(payment.cents), date_format(payment.date), payment.note])
    return {sides % {"payer": payment.payer, "payee": payment.payee}: " · ".join(details)}


class PaymentForm(Change[Group]):
    TITLE = gettext_noop("Payment")

    uid = Uid(missing=gettext_lazy("The form lacks “uid”. Please load the page again."))
    payer = Number("payer")
    payee = Number("payee")
    amount = Euros(
        gettext_lazy("Amount in €"),
        limits.PAYMENT_CENTS,
        least=1,
        missing=gettext_lazy("The amount is missing."),
    )
    date = Day()
    note = OneLine(gettext_lazy("Note"), limits.NOTE_LENGTH)
    paid_before = Number("paid_before")

    def facts(self) -> Facts:
        return _payment_facts(self.subject, self.cleaned_data["uid"])

    def save(self) -> None:
        group, given = self.subject, self.cleaned_data
        payer, payee = (
            get_object_or_404(group.members, number=given[side]) if given[side] else None
            for side in ("payer", "payee")
        )
        if payee and payer in (None, payee):
            raise Refusal(gettext_noop("Someone else has to pay %(text)s."), text=payee.name)
        payment = Payment(
            uid=given["uid"],
            date=given["date"] or timezone.localdate(),
            payer=payer,
            payee=payee,
            cents=given["amount"],
            note=given["note"],
        )
        book(group, payment, given["paid_before"])


class DeletePaymentForm(Change[Group]):
    TITLE = gettext_noop("Payment deleted")

    def facts(self) -> Facts:
        return _payment_facts(self.subject, self.visit.route["uid"])

    def save(self) -> None:
        self.subject.payments.filter(uid=self.visit.route["uid"]).delete()
