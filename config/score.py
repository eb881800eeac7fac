"""`skat-tafel score`: the Endstand of a file, in the language of the terminal."""

import io
import os
import sys
from pathlib import Path

from django.utils import translation

from tafel import words
from tafel.rules.refusal import Refusal
from tafel.sheets import formats, summary
from tafel.sheets.table_reader import MAYBE_RUNNING


def print_endstand(path: Path, running: bool) -> None:
    locale = os.environ.get("LC_ALL") or os.environ.get("LANG", "")
    translation.activate("en" if locale.startswith("en") else "de")
    try:
        with path.open("rb") as file:
            reading = formats.read(file, running)
    except Refusal as refusal:
        hint = f" {words.running_option()}" if refusal.reason == MAYBE_RUNNING else ""
        sys.exit(f"{path.name}: {words.reason(refusal)}{hint}")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    print(summary.as_text(reading.sheet, dated=False), *reading.notices, sep="\n")
    if reading.unconfirmed:
        print(reading.unconfirmed, words.running_option())
