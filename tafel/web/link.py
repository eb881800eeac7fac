"""A link to a Partie, pasted by itself or with the whole message that it came in."""

import re

from django.utils.translation import gettext_noop

from tafel.models import Linked
from tafel.rules.refusal import Refusal
from tafel.web.fields import Fields, quoted, text

KEY_LENGTH = 22
MOST_LINKS = 10
# A field of one line may glue the message's next line to the key, so the key ends by its length.
LINK = re.compile(rf"(?://(?P<host>[^/\s]+))?/[tge]/(?P<key>[-_0-9A-Za-z]{{1,{KEY_LENGTH}}})")


def read_link(data: Fields, own_host: str) -> tuple[Linked, str]:
    """Returns what the first working link opens, and its key.

    The link's host may differ from `own_host`, since a laptop's address changes.
    """
    links = list(LINK.finditer(text(data, "link")))[:MOST_LINKS]
    if not links:
        raise Refusal(
            gettext_noop("There is no link to a Partie in this. Copy the whole link and paste it.")
        )
    for link in links:
        for kind in Linked.kinds():
            if opened := kind.find(link["key"]):
                return opened, link["key"]
    host, key = links[0].group("host", "key")
    if len(key) < KEY_LENGTH:
        raise Refusal(gettext_noop("The end of this link is missing. Please copy it again."))
    if host and host.lower() != own_host.lower():
        raise Refusal(
            gettext_noop("This link belongs to %(host)s, not to this Tafel. Open it in a browser."),
            host=quoted(host),
        )
    raise Refusal(gettext_noop("This Partie was deleted, or its link was replaced by a new one."))
