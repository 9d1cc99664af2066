"""What is said when a tool that makes the site fails."""

import pytest

from rulewright.problems import UsageError
from rulewright.web.site.tools import node
from support import require

FAILS = """
const cause = new Error("The " + "disk is full");
for (let number = 0; number < 30; number++) cause["detail" + number] = number;
throw cause; // LONG
""".replace("LONG", "x" * 900)


def test_the_cause_is_shown_whatever_follows_it(tmp_path):
    require("Node.js", "node")
    with pytest.raises(UsageError) as raised:
        node(tmp_path, "-e", FAILS)
    assert "Error: The disk is full" in raised.value.hint
    assert "    at " not in raised.value.hint
    assert "x" * 400 not in raised.value.hint
    with pytest.raises(UsageError) as raised:
        node(tmp_path, "-e", "process.exit(7)")
    assert "status 7" in raised.value.hint
