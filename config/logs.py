"""A link is the only access there is, so none may reach a log."""

import logging
import re

KEY = re.compile(r"(?<=/t/)[\w-]+")


class Keyless(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return KEY.sub("KEY", super().format(record))
