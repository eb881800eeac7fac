from decimal import Decimal

import pytest
from django.test import Client

from tafel.rules.refusal import Refusal
from tafel.web import amounts
from tafel.web.amounts import read_cents, read_tariff
from tests.cast import reason
from tests.group.cast import Keeper


@pytest.mark.parametrize(
    ("cents", "spellings"),
    [
        (50, ["0,50", "0.5", ",50", "0.500", "50 Cent", "50ct", "1/2", "½ €"]),
        (5_00, ["5", " 5 ", "5,-", "5,–", "5.-", "5,-- €", "5€", "€ 5", "EUR 5", "5 Euro", "5,00"]),
        (12_50, ["12,50", "12.50", "12,5", "12,50\u00a0€", "1250 Cent"]),
        (1000_00, ["1000", "1.000,00", "1,000.00", "1.000,-", "1 000", "1 000,00 €"]),
    ],
)
def test_euros_as_people_type_them(cents, spellings):
    assert {typed: read_cents(typed) for typed in spellings} == dict.fromkeys(spellings, cents)


@pytest.mark.parametrize(
    ("cause", "spellings"),
    [
        (amounts.TWO_READINGS, ["1.000", "1,000", "12.500 €", "1.000 Cent"]),
        (amounts.PART_OF_A_CENT, ["0,005", "1/3", "1/2 Cent"]),
        (amounts.NO_EUROS, ["", "€", "0", "-3", "viel", "100001", "1€50", "1½", "1,2,3", "1e3"]),
    ],
)
def test_a_refusal_names_its_cause(cause, spellings):
    for typed in spellings:
        with pytest.raises(Refusal) as refused:
            read_cents(typed)
        assert refused.value.reason == cause, typed


@pytest.mark.parametrize(
    ("typed", "cents"), [("¼", "0.25"), ("1/3", "0.3333"), ("1,125", "1.125"), ("0,01 €", "1")]
)
def test_a_tariff_is_in_cents(typed, cents):
    assert read_tariff(typed) == Decimal(cents)


@pytest.mark.django_db
def test_an_ambiguous_amount_is_refused_in_stakes_kasse_and_tournament():
    keeper = Keeper.found()
    answers = [
        keeper.post("settings", stakes="losses", per_loss="1.000"),
        keeper.post("kasse", uid="0" * 32, payer=1, amount="1.000"),
        Client().post("/tournaments/new", {"name": "Cup", "players": "A\nB\nC", "fee": "1.000"}),
    ]
    for answer in answers:
        assert "„1.000“ ist nicht eindeutig" in reason(answer)
