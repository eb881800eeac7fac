"""Every route, as the URL configuration has it."""

import re
from uuid import UUID

from django.conf import settings
from django.urls import URLResolver, get_resolver

UID = UUID(int=1)
EXAMPLES = {
    "int": [1],
    "uuid": [UID],
    "slug:suffix": ["json", "pdf"],
    "slug:build": [settings.BUILD],
}


def patterns(routes=None, prefix=""):
    for route in get_resolver().url_patterns if routes is None else routes:
        own = re.sub(r"^\^(\w)/\(\?P<key>.*\)/", r"\1/KEY/", str(route.pattern))
        if isinstance(route, URLResolver):
            yield from patterns(route.url_patterns, prefix + own)
        else:
            yield prefix + own


def filled(pattern):
    """With an example for each placeholder. One of a new kind needs an example here."""
    if not (found := re.search(r"<((\w+):\w+)>", pattern)):
        return [pattern]
    examples = EXAMPLES.get(found[1]) or EXAMPLES[found[2]]
    return [path for each in examples for path in filled(pattern.replace(found[0], str(each)))]


def paths():
    return [path for pattern in patterns() for path in filled(pattern)]


def paths_under(letter):
    """What follows the key."""
    return [path.split("/", 2)[2] for path in paths() if path.startswith(f"{letter}/KEY/")]


def all_of(response):
    return f"{response.content}{response.headers}{response.cookies}"
