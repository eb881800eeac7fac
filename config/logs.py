"""A log formatter that hides the keys in URLs, because a key grants access."""

import logging

from tafel.web.addresses import KEY_IN_PATH


class Keyless(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return KEY_IN_PATH.sub(r"/\g<kind>/KEY", super().format(record))
