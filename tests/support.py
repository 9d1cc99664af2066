"""What several test modules share."""

import json
import os
from pathlib import Path

ROOT = Path(__file__).parent.parent
CASES = ROOT / "tests" / "cases"
RULESETS = ROOT / "rulesets"


def cases(name):
    return json.loads((CASES / name).read_text(encoding="utf-8"))


def seeds(quick):
    """`SOAK=50 pytest` runs the seeded tests with 50 times as many cases."""
    return range(quick * int(os.environ.get("SOAK", "1")))
