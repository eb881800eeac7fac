"""One table's evening: writing, mending, sync, people, series, the Endstand, the calculator."""
