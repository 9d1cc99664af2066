"""What several test modules share."""

import json
from pathlib import Path

ROOT = Path(__file__).parent.parent
CASES = ROOT / "tests" / "cases"
RULESETS = ROOT / "rulesets"


def cases(name):
    return json.loads((CASES / name).read_text(encoding="utf-8"))
