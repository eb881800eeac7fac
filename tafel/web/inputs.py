"""Django's form fields for what people type. None is required unless it says so."""

from collections.abc import Callable, Mapping
from datetime import date
from decimal import Decimal
from typing import Any
from uuid import UUID

from django import forms
from django.utils.datastructures import MultiValueDict
from django.utils.formats import date_format, number_format
from django.utils.translation import gettext, gettext_lazy, gettext_noop

from tafel.rules import limits
from tafel.rules.refusal import Refusal
from tafel.web import fields, words
from tafel.web.amounts import read_cents
from tafel.web.fields import Fields, tidy
from tafel.web.journal import Facts

YEARS = range(1901, 3000)
NO_DATE = gettext_lazy("“Date” holds no day. Write it like 14.03.2025.")


def check_valid(form: forms.Form) -> None:
    """Turns a form's errors into one refusal."""
    if not form.is_valid():
        reasons = dict.fromkeys(str(each) for errors in form.errors.values() for each in errors)
        raise Refusal("%(reasons)s", reasons=" ".join(reasons))


def check_values(form: type[forms.Form], values: Mapping[str, Any]) -> None:
    """Refuses values from a file that those fields of the form would refuse."""
    for name, value in values.items():
        field = form.base_fields[name]
        try:
            field.clean("" if value is None else str(field.prepare_value(value)))
        except forms.ValidationError as error:
            raise Refusal("%(reasons)s", reasons=" ".join(error.messages)) from error


class Input(forms.Field):
    """Reads its text with `read`, whose refusal becomes the field's error. Blank gives `blank`."""

    def __init__(
        self, label: Any = "", blank: Any = None, missing: Any = None, **options: Any
    ) -> None:
        """With a message for `missing`, the field is required."""
        super().__init__(
            label=label,
            required=missing is not None,
            error_messages={"required": missing},
            **options,
        )
        self.blank = blank

    def read(self, typed: Any) -> Any:
        return typed

    def facts(self, value: Any) -> Facts:
        return {str(self.label): "" if value is None else self.in_words(value)}

    def in_words(self, value: Any) -> str:
        return str(self.prepare_value(value))

    def to_python(self, value: Any) -> Any:
        if not isinstance(value, MultiValueDict) and not (value := tidy(value or "")):
            return self.blank
        try:
            return self.read(value)
        except Refusal as refusal:
            raise forms.ValidationError(words.reason(refusal)) from refusal


class OneLine(Input):
    """Text that every export can carry."""

    def __init__(self, label: Any, max_length: int, **options: Any) -> None:
        super().__init__(label, blank="", **options)
        self.max_length = self.widget.attrs["maxlength"] = max_length

    def read(self, typed: str) -> str:
        if fields.CONTROL.search(typed):
            reason = gettext_noop("“%(field)s” cannot hold control characters.")
            raise Refusal(reason, field=self.label)
        if len(typed) > self.max_length:
            reason = gettext_noop("“%(field)s” is too long: it has at most %(most)s characters.")
            raise Refusal(reason, field=self.label, most=self.max_length)
        return typed


class PlayerName(Input):
    def __init__(self, label: Any = "", required: bool = True) -> None:
        missing = gettext_lazy("A name cannot be empty.") if required else None
        super().__init__(label, "", missing)

    def read(self, typed: str) -> str:
        return fields.player_name(typed)


class Number(Input):
    def __init__(self, label: Any, within: range | None = None, **options: Any) -> None:
        super().__init__(label, **options)
        self.within = within

    def read(self, typed: str) -> int | None:
        number, within = fields.whole_number_in(str(self.label), typed), self.within
        if within and number not in within:
            raise Refusal(limits.OUT_OF_RANGE, field=self.label, least=within[0], most=within[-1])
        return number


class HiddenNumber(Number):
    """A number that the page sends by itself, such as a version. Its label is its name."""

    def validate(self, value: int | None) -> None:
        if value is None:
            raise forms.ValidationError(gettext(fields.MISSING) % {"field": self.label})


class Euros(Input):
    """An amount in cents, typed in euros."""

    def __init__(self, label: Any, most: int, least: int = 0, **options: Any) -> None:
        super().__init__(label, **options)
        self.least, self.most = least, most

    def read(self, typed: str) -> int:
        return read_cents(typed, self.least, self.most)

    def prepare_value(self, cents: int) -> str:
        return number_format(Decimal(cents) / 100, 2)

    def in_words(self, cents: int) -> str:
        return words.euros(cents)


class Choice(Input):
    """`choices` has each value with its name in words."""

    def __init__(self, label: Any, choices: Mapping[Any, Any], **options: Any) -> None:
        super().__init__(label, **options)
        self.choices = choices

    def read(self, typed: str) -> Any:
        chosen = fields.one_of(typed, self.choices, str(self.label))
        return next(each for each in self.choices if str(each) == chosen)

    def in_words(self, value: Any) -> str:
        return str(self.choices[value])


class Flag(Input):
    def __init__(self, label: Any) -> None:
        super().__init__(label, blank=False)

    def read(self, typed: str) -> bool:
        return fields.one_of(typed, ("1", "on", "0"), str(self.label)) != "0"

    def prepare_value(self, is_on: bool) -> str:
        return "1" if is_on else ""

    def in_words(self, is_on: bool) -> str:
        return gettext("yes") if is_on else gettext("no")


class Uid(Input):
    def read(self, typed: str) -> UUID:
        return fields.uuid(Fields({"uid": [typed]}), "uid")


class Day(Input):
    widget = forms.DateInput({"type": "date"}, format="%Y-%m-%d")
    reader = forms.DateField(
        input_formats=["%d.%m.%Y", "%d.%m.%y", "%Y-%m-%d"], error_messages={"invalid": NO_DATE}
    )

    def __init__(self, **options: Any) -> None:
        super().__init__(gettext_lazy("Date"), **options)

    def read(self, typed: str) -> date:
        day: date = self.reader.clean(typed)
        if day.year not in YEARS:
            raise forms.ValidationError(NO_DATE)
        return day

    def in_words(self, day: date) -> str:
        return date_format(day)


class SeatedNames(Input):
    """The names at a table when its page was drawn, by seat."""

    def __init__(self) -> None:
        super().__init__(blank={})

    def read(self, typed: str) -> dict[int, str]:
        return fields.seated_names(typed)


class AllInputs(forms.Widget):
    def value_from_datadict(self, data: Any, files: Any, name: str) -> Any:
        return data


class Several(Input):
    """One value that is typed into several inputs, such as the stakes or a table's totals."""

    widget = AllInputs

    def __init__(
        self,
        read: Callable[[Fields], Any],
        write: Callable[[Any], Mapping[str, Any]] = dict,
        say: Callable[[Any], Facts] = dict,
        is_whole: bool = True,
    ) -> None:
        """Unless it `is_whole`, two people may each change some of its inputs."""
        super().__init__()
        self._read, self._write, self._say, self.is_whole = read, write, say, is_whole

    def read(self, typed: Fields) -> Any:
        return self._read(typed)

    def facts(self, value: Any) -> Facts:
        return self._say(value)

    def typed(self, value: Any) -> dict[str, list[str]]:
        inputs = self._write(value)
        written = inputs.lists() if isinstance(inputs, MultiValueDict) else inputs.items()
        return {name: each if isinstance(each, list) else [each] for name, each in written}
