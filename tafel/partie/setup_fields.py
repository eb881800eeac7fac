"""Form fields for what a table agrees on. A Partie and a group both have them."""

from django import forms
from django.utils.translation import gettext, gettext_lazy

from tafel.files.outcome import stakes_sentence
from tafel.web import words
from tafel.web.fields import Fields
from tafel.web.inputs import Input, Several
from tafel.web.setup import read_length, read_rules, read_stakes, rule_inputs, stake_fields


class Length(Input):
    """Blank goes by the size of the table, and 0 is an open series."""

    def read(self, typed: str) -> int | None:
        return read_length(Fields({"length": [typed]}))

    def in_words(self, length: int) -> str:
        return words.games(length) if length else gettext("open")


class RulesFields(forms.Form):
    rules = Several(
        read_rules,
        rule_inputs,
        lambda rules: {gettext("Rules"): words.rules_sentence(rules)},
        is_whole=False,
    )
    length = Length(gettext_lazy("Length of a series"))


class StakesFields(forms.Form):
    stakes = Several(
        read_stakes, stake_fields, lambda stakes: {gettext("Money"): stakes_sentence(stakes)}
    )
