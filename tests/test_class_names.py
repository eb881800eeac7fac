import ast
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).parent.parent
NAMED_BY_DJANGO = {"Meta", "Migration", "Command"}


def test_no_class_name_is_defined_twice():
    defined_in = defaultdict(list)
    for file in [*ROOT.glob("tafel/**/*.py"), *ROOT.glob("config/**/*.py")]:
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.ClassDef) and node.name not in NAMED_BY_DJANGO:
                defined_in[node.name].append(str(file.relative_to(ROOT)))
    assert "Partie" in defined_in
    assert {name: files for name, files in defined_in.items() if len(files) > 1} == {}
