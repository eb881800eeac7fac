"""Format 1 may gain fields, and keeps every one that it has had."""

LATER_FIELDS = {"title", "note", "next_length", "length_chosen", "series"}


def without_later_fields(export):
    def kept(fields):
        return {name: value for name, value in fields.items() if name not in LATER_FIELDS}

    return kept(export) | {part: list(map(kept, export[part])) for part in ("games", "deleted")}
