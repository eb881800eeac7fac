"""A list as a file: one module a format, all fed by the neutral `Sheet`. See docs/formats.md."""
