"""`web/bundles.py` joins the modules by pattern, so they must keep to the forms that it knows."""

import re

import pytest

from tafel.web.bundles import EXPORT, IMPORT, STATIC, script

MODULES = [each for each in sorted(STATIC.glob("js/**/*.js")) if each.parent.name != "worker"]
COMMENT = re.compile(r"/\*.*?\*/|(?<!\S)//[^\n]*", re.DOTALL)


def source(module):
    return module.read_text(encoding="utf-8")


def needed_by(module, path=()):
    """The module and all that it imports."""
    assert module not in path, "modules that import each other cannot be put in order"
    imported = [module.parent / match["path"] for match in IMPORT.finditer(source(module))]
    return {module}.union(*(needed_by(each.resolve(), (*path, module)) for each in imported))


@pytest.mark.parametrize("module", MODULES, ids=lambda each: f"{each.parent.name}/{each.name}")
def test_a_module_imports_and_exports_only_in_the_known_forms(module):
    rest = EXPORT.sub("", IMPORT.sub("", COMMENT.sub("", source(module))))
    assert not re.findall(r"^\s*(?:import|export)\b.*|\bimport\s*[(.].*", rest, re.MULTILINE)
    for match in IMPORT.finditer(source(module)):
        offered = {each["name"] for each in EXPORT.finditer(source(module.parent / match["path"]))}
        assert set(re.findall(r"\w+", match["names"])) <= offered  # so no `as` either


def test_every_module_is_in_the_bundle():
    assert needed_by(STATIC / "js" / "main.js") == set(MODULES)


def test_the_bundle_is_valid_javascript(node):
    assert "startTafel" in script()
    assert node("--input-type=module", "--check", given=script()) == ""


def test_minifying_leaves_every_template_as_it_is():
    """The minifier does not parse, and takes a template inside another for code."""
    sources = (COMMENT.sub("", source(module)) for module in MODULES)
    innermost = re.compile(r"(?<=[\s(?:])(?:html)?`(?:[^`$]|\$\{[^`{}]*\})*`(?=[\s,;)}\]])")
    templates = [each for text in sources for each in innermost.findall(text)]
    assert len(templates) > 50
    assert [each for each in templates if each not in script()] == []
