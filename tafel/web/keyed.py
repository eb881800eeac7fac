"""Which paths hold a key: a Partie's, a Skatrunde's and a tournament's."""

import re

KEY_IN_PATH = re.compile(r"/(?P<kind>[tge])/(?P<key>[-_0-9A-Za-z]+)")


def holds_a_key(path: str) -> bool:
    return bool(KEY_IN_PATH.match(path))
