"""Runs the commands in a folder's `cases.json`, each case in a copy of the folder."""

import json
import re
import shutil
from pathlib import Path

import pytest

from support import CASES, cases

TOPICS = [
    ("games", "loops"),
    ("games", "tables"),
    ("games", "characters"),
    ("games", "borrowing"),
    ("imports", "import"),
    *(("collections", topic) for topic in ("rows", "values", "foundry", "bestiaries")),
    *(("faults", topic) for topic in ("misread", "hint", "check", "diff", "sheet", "odds", "words", "handout")),
    *(("slips", topic) for topic in ("loss", "diff", "misread", "hint")),
    ("play", "machine"),
    ("play", "decisions"),
    ("play", "belongings"),
    ("play", "handout"),
]
# A message must name the cause itself, and not only quote the line or the file's name.
QUOTED = re.compile(r"^ *\d+ \| .*$|^\S+\.yaml(?=:\d)", re.MULTILINE)


def each_case():
    for folder, topic in TOPICS:
        found = [case for case in cases(f"{folder}/cases.json") if case["topic"] == topic]
        assert found, f"{folder} has no case about {topic}"
        for case in found:
            yield pytest.param(folder, case["steps"], id=f"{folder}, {topic}: {case['about']}")


def dig(data, path):
    for key in path.split("/"):
        data = data[int(key) if isinstance(data, list) else key]
    return data


def assert_step_holds(run, step):
    finished = run(*step["run"], *(["--format", "json"] if "json" in step else []))
    said = finished.out + finished.err
    allowed = step.get("exit", 0)
    assert finished.status in (allowed if isinstance(allowed, list) else [allowed]), said
    assert "Traceback" not in said
    for path, wanted in step.get("json", {}).items():
        expected = pytest.approx(wanted, rel=1e-7, abs=1e-7) if isinstance(wanted, float) else wanted
        assert dig(json.loads(finished.out), path) == expected, path
    text = Path(step["read"]).read_text(encoding="utf-8") if "read" in step else QUOTED.sub("", said)
    for pattern in step.get("says", []):
        assert re.search(pattern, text, re.IGNORECASE)
    for pattern in step.get("never", []):
        assert not re.search(pattern, text, re.IGNORECASE)


@pytest.mark.parametrize(("folder", "steps"), list(each_case()))
def test_case(run, tmp_path, monkeypatch, folder, steps):
    monkeypatch.chdir(shutil.copytree(CASES / folder, tmp_path / folder))
    for step in steps:
        assert_step_holds(run, step)
