"""Which paths hold a key: a Partie's and a Skatrunde's."""

import re

KEY_IN_PATH = re.compile(r"/(?P<kind>[tg])/(?P<key>[-_0-9A-Za-z]+)")


def holds_a_key(path: str) -> bool:
    return bool(KEY_IN_PATH.match(path))
