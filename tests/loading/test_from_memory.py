"""Rules given as a mapping of files."""

import gc

import pytest

import rulewright
from rulewright.loading.storage import Memory
from support import RULESETS

PARTS = {
    "game/a.yaml": "values: {a: 1}",
    "game/._a.yaml": b"\x00\x05",
    "game/parts/b.yml": b"values: {b: 10}",
    "game/parts/deep/c.yaml": "values: {c: 100}".encode("utf-16"),
    "game/parts/notes.txt": "Not rules.",
    "other/d.yaml": "values: {d: 1000}",
}


def game(include, total):
    return PARTS | {"game/ruleset.yaml": f"include: {include}\nactions: {{go: {{effects: {{total: {total}}}}}}}"}


@pytest.mark.parametrize(
    ("include", "formula", "total"),
    [
        ("'*.yaml'", "a", 1),
        ("[./a.yaml, 'parts\\b.yml']", "a + b", 11),
        ("parts/*", "b", 10),
        ("'*/*/?.yaml'", "c", 100),
        ("'**/*.y*ml'", "a + b + c", 111),
    ],
)
def test_includes(include, formula, total):
    assert rulewright.load("game", files=game(include, formula)).roll("go").effects == {"total": total}


@pytest.mark.parametrize(
    "include", ["../other/d.yaml", "parts", "parts/notes.txt", "parts/b", "none/*.yaml", "'*.yaml'", "parts/*", "."]
)
def test_a_mistake_reads_as_it_does_on_disk(write, include):
    files = game(include, "c")
    from_memory = rulewright.check("game", files=files)
    for name, content in files.items():
        write(content, name)
    assert from_memory == rulewright.check("game") != []


def test_house_rules_by_relative_path():
    files = game("a.yaml", "a") | {
        "mine/plus.yaml": "extends: ../game\nchange: {values.a: old + 2}",
        "./times.yaml": "extends: mine/../mine/plus.yaml\nchange: {values.a: old * 5}",
    }
    assert rulewright.load("game/ruleset.yaml", ["times.yaml"], files=files).roll("go").effects == {"total": 15}


def test_a_house_rule_on_bundled_rules():
    files = {"mine.yaml": "extends: gritty-falls\nactions: {rest: {text: Ah.}}"}
    rules = rulewright.load("d100-acrobatics", ["mine.yaml"], files=files)
    assert rules.actions == (*rulewright.load("gritty-falls").actions, "rest")


def test_the_disk_is_out_of_reach(write, tmp_path):
    write("values: {a: 1}", "private.yaml")
    absolute = tmp_path / "private.yaml"
    through_bundled = RULESETS.joinpath(*[".."] * len(RULESETS.parts), *absolute.parts[1:])
    for way in ("private.yaml", "privat.yaml", absolute, through_bundled, "'*.yaml'"):
        for key in ("extends", "include"):
            (problem,) = rulewright.check("rules.yaml", files={"rules.yaml": f"{key}: {way}"})
            assert problem.code == "bad-file"
            assert "private" not in (problem.hint or "")
    with pytest.raises(rulewright.UsageError, match="no ruleset or file"):
        rulewright.load("private.yaml", files={})


def test_two_ways_to_one_file_in_a_copy_of_the_disk():
    rules = "values: {a: 1}\nactions: {go: {effects: {total: a}}}"
    files = {
        "game/base.yaml": rules,
        "link/base.yaml": rules,
        "x.yaml": "extends: link/base.yaml\nchange: {values.a: 2}",
    }
    linked = Memory(files, {"link/base.yaml": "game/base.yaml"})
    assert rulewright.load("game/base.yaml", ["x.yaml"], files=linked).roll("go").effects == {"total": 2}
    with pytest.raises(rulewright.UsageError, match="cannot go on top"):
        rulewright.load("game/base.yaml", ["x.yaml"], files=Memory(files))


def test_a_link_in_a_copy_does_not_lead_to_the_disk(write, tmp_path):
    linked = Memory({}, {"a.yaml": str(tmp_path / write("values: {a: 1}"))})
    with pytest.raises(rulewright.UsageError, match="no ruleset or file"):
        rulewright.load("a.yaml", files=linked)


def test_a_sheet():
    rules = rulewright.load("a.yaml", files={"a.yaml": "inputs: {size: integer}"})
    assert rules.sheet("me.yaml", files={"me.yaml": "Size: 3"}) == {"size": 3}


def test_the_limit_of_size_holds():
    (problem,) = rulewright.check("a.yaml", files={"a.yaml": "#" * 10_000_001})
    assert problem.code == "limit"


@pytest.mark.parametrize("files", [["a.yaml"], {"a.yaml": {"title": "A"}}, {1: ""}, {"a.yaml": "", "./a.yaml": ""}])
def test_what_is_no_mapping_of_files(files):
    with pytest.raises(rulewright.UsageError, match="`files`"):
        rulewright.load("a.yaml", files=files)


def test_loading_leaves_the_garbage_collector_on(monkeypatch):
    monkeypatch.setattr(gc, "disable", lambda: pytest.fail("It was paused."))
    assert rulewright.load("d20-athletics").actions
