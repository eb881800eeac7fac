"""All scripts as one file, and all styles as another.

With poor reception each round of requests costs half a second, and plain http carries only six at
a time. Joining the files here, once a process, spares everybody a build step.
"""

import re
from collections.abc import Callable
from functools import cache
from pathlib import Path

from django.conf import settings
from rcssmin import cssmin
from rjsmin import jsmin

STATIC = Path(__file__).resolve().parent.parent / "static" / "tafel"
# The only two forms that the modules use. Biome keeps them at the start of a line.
IMPORT = re.compile(r'^import (?P<names>\{[^}]*\}) from "(?P<path>[^"]+)";', re.MULTILINE)
EXPORT = re.compile(r"^export ((?:async )?(?:function|const|class) (?P<name>\w+))", re.MULTILINE)


def _kept(join: Callable[[], str]) -> Callable[[], str]:
    """While developing, a reload shows each change."""
    return join if settings.DEBUG else cache(join)


@_kept
def script() -> str:
    """`main.js` and all that it imports, each module in a scope of its own."""
    scopes: dict[Path, str] = {}

    def include(module: Path) -> str:
        """Add a module after those that it needs, and give the name of its exports."""
        name = "$" + "_".join(module.relative_to(STATIC / "js").with_suffix("").parts)
        if module not in scopes:
            source = module.read_text(encoding="utf-8")
            exports = ", ".join(match["name"] for match in EXPORT.finditer(source))
            body = IMPORT.sub(lambda match: taken(match, module), EXPORT.sub(r"\1", source))
            scopes[module] = f"const {name} = (() => {{\n{body}\nreturn {{ {exports} }};\n}})();"
        return name

    def taken(match: re.Match[str], module: Path) -> str:
        return f"const {match['names']} = {include((module.parent / match['path']).resolve())};"

    include(STATIC / "js" / "main.js")
    return str(jsmin("\n".join(scopes.values())))


@_kept
def styles() -> str:
    """The foundation, and then the components, none of which relies on another's place."""
    files = [STATIC / "css" / "base.css", STATIC / "css" / "keys.css"]
    files += sorted(STATIC.glob("css/components/*.css"))
    return str(cssmin("\n".join(file.read_text(encoding="utf-8") for file in files)))
