"""What several test modules share."""

import json
import os
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
CASES = ROOT / "tests" / "cases"
RULESETS = ROOT / "rulesets"


def cases(name):
    return json.loads((CASES / name).read_text(encoding="utf-8"))


@contextmanager
def showing(rules):
    """Generated rules are in no file, so a failure has to show them."""
    try:
        yield
    except (Exception, pytest.fail.Exception) as error:
        raise AssertionError(f"{error!r} in these rules:\n{rules}") from error


def require(what, *names):
    """The path of the first of these programs that is installed."""
    if path := next(filter(None, map(shutil.which, names)), None):
        return path
    return (pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip)(f"{what} is not installed.")


def seeds(quick):
    """`SOAK=50 pytest` runs the seeded tests with 50 times as many cases."""
    return range(quick * int(os.environ.get("SOAK", "1")))
