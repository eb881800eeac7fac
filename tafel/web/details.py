"""A Partie's title, date and note."""

import unicodedata
from collections.abc import Mapping
from datetime import date, datetime
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext, gettext_lazy

from tafel.models import Partie
from tafel.rules import limits
from tafel.rules.refusal import Refusal
from tafel.web.fields import Fields, text, tidy

YEARS = range(1901, 3000)
NO_DATE = gettext_lazy("“Date” holds no day. Write it like 14.03.2025.")


class OneLine(forms.CharField):
    """Text that every export can carry."""

    def to_python(self, value: Any) -> str:
        line = tidy(value or "")
        facts = {"field": self.label, "most": self.max_length}
        if any(unicodedata.category(each) == "Cc" or each in "\ufffe\uffff" for each in line):
            raise forms.ValidationError(
                gettext("“%(field)s” cannot hold control characters.") % facts
            )
        if self.max_length and len(line) > self.max_length:
            raise forms.ValidationError(
                gettext("“%(field)s” is too long: it has at most %(most)s characters.") % facts
            )
        return line


class DetailsForm(forms.Form):
    title = OneLine(
        label=gettext_lazy("Title"),
        required=False,
        max_length=limits.TITLE_LENGTH,
        widget=forms.TextInput({"placeholder": gettext_lazy("such as Friday at the Linde")}),
    )
    date = forms.DateField(
        label=gettext_lazy("Date"),
        required=False,
        input_formats=["%d.%m.%Y", "%d.%m.%y", "%Y-%m-%d"],
        error_messages={"invalid": NO_DATE},
        widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
    )
    note = OneLine(
        label=gettext_lazy("Note"),
        required=False,
        max_length=limits.NOTE_LENGTH,
        widget=forms.TextInput({"placeholder": gettext_lazy("such as club and table number")}),
    )

    @classmethod
    def showing(cls, partie: Partie) -> "DetailsForm":
        day = timezone.localdate(partie.started)
        return cls(initial={"title": partie.title, "date": day, "note": partie.note})

    def clean_date(self) -> object:
        day = self.cleaned_data["date"]
        if day and day.year not in YEARS:
            raise forms.ValidationError(NO_DATE)
        return day

    def changes(self, started: datetime) -> dict[str, Any]:
        """By the names that a Partie and a `Sheet` have for them. What was not sent stays."""
        if not self.is_valid():
            reasons = (str(reason) for field in self for reason in field.errors)
            raise Refusal("%(reasons)s", reasons=" ".join(reasons))
        sent: Mapping[str, Any] = self.cleaned_data
        changes = {name: sent[name] for name in ("title", "note") if name in self.data}
        if sent["date"]:
            changes["started"] = _on_day(started, sent["date"])
        return changes

    def save(self, partie: Partie) -> None:
        """Also after Werten: it changes no line."""
        with partie.changing(even_if_closed=True):
            for name, value in self.changes(partie.started).items():
                setattr(partie, name, value)


def read_date(sent: Fields) -> date | None:
    form = DetailsForm({"date": text(sent, "date")})
    form.changes(timezone.now())  # which refuses an impossible one
    day: date | None = form.cleaned_data["date"]
    return day


def one_line(field: str, typed: str) -> str:
    """As a title or a note may be."""
    return str(DetailsForm({field: typed}).changes(timezone.now())[field])


def read_name(sent: Fields) -> str:
    """Of a Skatrunde or a tournament. It becomes the title of their Partien."""
    form = DetailsForm({"title": text(sent, "name")})
    form.fields["title"].label = gettext("Name")
    return str(form.changes(timezone.now())["title"])


def _on_day(moment: datetime, day: date) -> datetime:
    return datetime.combine(day, timezone.localtime(moment).timetz())
