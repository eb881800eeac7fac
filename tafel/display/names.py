"""Names for narrow places, such as a column of the Tafel."""

from collections.abc import Mapping


def short_names(names: Mapping[int, str]) -> dict[int, str]:
    """By seat, the first name where nobody else has it, and otherwise the whole name."""
    firsts = [name.split()[0] if name else "" for name in names.values()]
    return {
        seat: first if firsts.count(first) == 1 else name
        for (seat, name), first in zip(names.items(), firsts, strict=True)
    }
