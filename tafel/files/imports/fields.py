"""Reads the user's choices from the import's form. A blank field leaves the choice to the Tafel."""

import re

from tafel.files.imports.roles import Cells, Choices, ColumnRole, Counting, RowRole
from tafel.rules.refusal import Refusal
from tafel.web.fields import NOT_UNDERSTOOD, Fields, choice, flag, one_of, quoted, text

ROLE = re.compile(r"(?P<column>[A-Za-z]{0,2})(?P<row>\d{1,7})=(?P<role>\w+)")


def read_choices(sent: Fields) -> Choices:
    rows, columns = {}, {}
    for said in filter(None, sent.getlist("role")):
        if not (match := ROLE.fullmatch(said.strip())):
            raise Refusal(NOT_UNDERSTOOD, text=quoted(said), field="role")
        if match["column"]:
            role = one_of(match["role"], list(ColumnRole), "role")
            columns[match["column"].upper() + match["row"]] = ColumnRole(role)
        else:
            rows[int(match["row"])] = RowRole(one_of(match["role"], list(RowRole), "role"))

    cells = (Cells.RUNNING, Cells.RESTARTING) if flag(sent, "running") else tuple(Cells)
    if chosen := choice(sent, "cells", list(Cells)):
        cells = (Cells(chosen),)
    counting = choice(sent, "counting", list(Counting))
    return Choices(
        rows,
        columns,
        cells,
        Counting(counting) if counting else None,
        splits_by_date=choice(sent, "evenings", ("series", "together")) != "together",
        names={
            name.removeprefix("name_"): text(sent, name)
            for name in sent
            if name.startswith("name_")
        },
        about={name: text(sent, name) for name in ("title", "date", "note") if name in sent},
    )
