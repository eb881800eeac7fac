"""A group's money."""

from decimal import Decimal
from uuid import uuid4

from django.http import HttpResponse

from tafel.files.outcome import stakes_sentence
from tafel.group.forms.payments import DeletePaymentForm, PaymentForm
from tafel.group.kasse import kasse_of
from tafel.group.models import Group
from tafel.group.views.tabs import season_asked, show_season
from tafel.models import Right
from tafel.rules.money import payments
from tafel.web.door import submit
from tafel.web.fields import Fields
from tafel.web.visit import ACTION, FORM, Visit, opens


@opens(Group, FORM, Right.WATCH)
def kasse(visit: Visit[Group]) -> HttpResponse:
    return visit.redirect("kasse") if submit(PaymentForm(visit)) else _page(visit)


@opens(Group, ACTION)
def delete_payment(visit: Visit[Group]) -> HttpResponse:
    return visit.redirect("kasse") if submit(DeletePaymentForm(visit)) else _page(visit)


def _page(visit: Visit[Group]) -> HttpResponse:
    group, season = visit.subject, season_asked(visit)
    now = kasse_of(group)
    members = {member.pk: member for member in group.members.all()}
    to_kitty = [(pk, None, cents) for pk, cents in now.owed_to_kitty.most_common() if cents > 0]
    debts = [
        {
            "payer": members[payer],
            "payee": members[payee] if payee else None,
            "cents": cents,
            "amount": f"{Decimal(cents) / 100:.2f}",
            "paid_before": str(now.paid[payer, payee]),
            "uid": uuid4(),
        }
        for payer, payee, cents in [*payments(now.from_others), *to_kitty]
    ]
    return show_season(
        visit,
        "kasse",
        season,
        values=Fields() if "paid_before" in visit.sent else visit.sent,
        tariff=stakes_sentence(group.stakes),
        in_kitty=now.in_kitty,
        still_owed=sum(cents for *_, cents in to_kitty),
        debts=debts,
        in_advance=[(members[pk], -cents) for pk, cents in now.owed_to_kitty.items() if cents < 0],
        payments=group.payments.select_related("payer", "payee").order_by("-date", "-pk"),
    )
