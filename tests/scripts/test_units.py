"""What `npm test` runs, so that one command tests everything."""

import re
from pathlib import Path

import pytest

FILES = sorted(Path(__file__).parent.glob("*.test.js"))


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.name)
def test_the_unit_tests_of_the_scripts_pass(node, file):
    assert re.search(r"^# pass [1-9]", node("--test", "--test-reporter=tap", file), re.MULTILINE)
