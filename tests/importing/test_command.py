import io
import re
from pathlib import Path
from textwrap import dedent

import pytest

from rulewright import limits
from rulewright.cli import main
from support import ROOT


def test_standard_input_gives_only_yaml_on_standard_output(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"d4 Sky\n1-3 Rain\n4 Sun\n")))
    assert main(["import", "-"]) == 0
    out, err = capsys.readouterr()
    assert out == "tables:\n  sky:\n    die: d4\n    cells: text\n    rows:\n      1-3: Rain\n      4: Sun\n"
    assert "sky: 2 rows on d4" in err


@pytest.mark.parametrize("keys", [("1-3", "3-6"), ("1-6", "1-6")])
def test_an_overlap_is_written_and_reported(run, write, keys):
    finished = run("import", write("d6,Sky\n{},Rain\n{},Sun\n".format(*keys), "a.csv"), "-o", "a.yaml")
    assert finished.status == 1
    assert "a.yaml:7" in finished.err
    assert Path("a.yaml").read_text().endswith("{}: Rain\n      {}: Sun\n".format(*keys))


def test_a_file_past_the_limit_is_refused(run, write):
    finished = run("import", write(b"a" * (limits.FILE_BYTES + 1), "a.txt"), "-o", "a.yaml")
    assert (finished.status, Path("a.yaml").exists()) == (2, False)
    assert "limit of 10 MB" in finished.err


def test_its_own_output_is_not_overwritten(run, write):
    assert run("import", write("Ash\nElm\n", "a.txt"), "-o", "a.yaml").status == 0
    assert run("import", write("Oak\nYew\n", "a.txt"), "-o", "a.yaml").status == 2
    assert "Ash" in Path("a.yaml").read_text()


def test_a_bad_name_is_refused_with_a_good_one(run, write):
    finished = run("import", write("Ash\nElm\n", "a.txt"), "--name", "old trees")
    assert (finished.status, finished.out) == (2, "")
    assert "old_trees" in finished.err


def test_the_manual_shows_what_it_writes(run, write):
    page = (ROOT / "docs" / "importing.md").read_text(encoding="utf-8")
    pasted, rules = re.findall(r"(?:^    .*\n)+", page, re.MULTILINE)
    assert run("import", write(pasted, "noises.txt")).out == dedent(rules)


def test_the_manual_shows_what_it_makes_of_a_stat_block(run, write):
    page = (ROOT / "docs" / "bestiaries.md").read_text(encoding="utf-8")
    pasted, rules = map(dedent, re.findall(r"(?:^    .*\n)+", page, re.MULTILINE))
    assert run("import", write(pasted, "troll.txt"), "--into", "d20-skirmish").out == rules
