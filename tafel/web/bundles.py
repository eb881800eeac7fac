"""The scripts and the styles, joined into a few files.

With poor reception each round of requests costs half a second, and plain http carries only six at
a time. Joining the files here, once a process, spares everybody a build step. Modules are simply
put one after another, so a name at the top of one must not stand at the top of another.
"""

import re
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path

from django.conf import settings
from rcssmin import cssmin
from rjsmin import jsmin

STATIC = Path(__file__).resolve().parent.parent / "static" / "tafel"
# The only two forms that the modules use. Biome keeps them at the start of a line.
IMPORT = re.compile(r'^import (?P<names>\{[^}]*\}) from "(?P<path>[^"]+)";', re.MULTILINE)
EXPORT = re.compile(r"^export ((?:async )?(?:function|const|class) (?P<name>\w+))", re.MULTILINE)
TAFEL, BEHIND, PAGES = (STATIC / "js" / name for name in ("tafel.js", "behind.js", "pages.js"))


def bundle(name: str) -> str:
    """While developing, a reload shows each change."""
    return BUNDLES[name]() if settings.DEBUG else _kept(name)


@cache
def _kept(name: str) -> str:
    return BUNDLES[name]()


def modules_of(entry: Path) -> list[Path]:
    """The module and all that it imports, each after those that it needs."""
    modules: list[Path] = []

    def add(module: Path) -> None:
        if module not in modules:
            for imported, _ in _imports(module):
                add(imported)
            modules.append(module)

    add(entry)
    return modules


def _tafel_script() -> str:
    return _joined(modules_of(TAFEL)) + f"\nexport{{{_lent()}}};"


def _script_behind() -> str:
    lent = f'import{{{_lent()}}}from"./tafel.js";'
    return lent + _joined(_modules_behind()) + "\nexport{completeTafel};"


def _modules_behind() -> list[Path]:
    in_front = modules_of(TAFEL)
    return [module for module in modules_of(BEHIND) if module not in in_front]


def _lent() -> str:
    """The names that the script behind takes from the Tafel's."""
    behind = _modules_behind()
    imports = [each for module in behind for each in _imports(module)]
    lent = {name for imported, names in imports if imported not in behind for name in names}
    return ",".join(sorted(lent))


def _imports(module: Path) -> list[tuple[Path, list[str]]]:
    return [
        ((module.parent / match["path"]).resolve(), re.findall(r"\w+", match["names"]))
        for match in IMPORT.finditer(_text([module]))
    ]


def _joined(modules: list[Path]) -> str:
    return str(jsmin(EXPORT.sub(r"\1", IMPORT.sub("", _text(modules)))))


def _styles(*folders: str) -> str:
    """The foundation, and then the files of these folders, none of which relies on its place."""
    files = [STATIC / "css" / "base.css", STATIC / "css" / "keys.css"]
    parts = [file for folder in folders for file in STATIC.glob(f"css/{folder}/*.css")]
    return str(cssmin(_text(files + sorted(parts, key=lambda file: file.name))))


def _text(files: Iterable[Path]) -> str:
    return "\n".join(file.read_text(encoding="utf-8") for file in files)


BUNDLES: dict[str, Callable[[], str]] = {
    "tafel.js": _tafel_script,
    "behind.js": _script_behind,
    "pages.js": lambda: _joined(modules_of(PAGES)),
    "tafel.css": lambda: _styles("components"),
    "pages.css": lambda: _styles("components", "pages"),
}
