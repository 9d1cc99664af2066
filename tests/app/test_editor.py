"""The editor's places."""

import pytest

from app.offsets import at, offset_of

RULES = """\
title: 🎲🎲 Dice
values: {"depth": 3}
actions:
  dig: {about: 🎲 é, effects: {total: depht + depth}}
"""
AS_SAVED = {
    "plain": RULES,
    "CRLF": RULES.replace("\n", "\r\n"),
    "CR": RULES.replace("\n", "\r"),
    "BOM": "\ufeff" + RULES,
    "BOM, all on the first line": "\ufeff{" + ", ".join(RULES.replace("actions:\n ", "actions: {").splitlines()) + "}}",
    "line separator": RULES.replace("🎲🎲 Dice", '"One\u2028 two"'),
}


@pytest.mark.parametrize("text", AS_SAVED.values(), ids=AS_SAVED)
def test_places(page, text):
    editor = page({"main": "a.yaml", "files": {"a.yaml": text}}, file="a.yaml")
    (problem,) = editor.ask("check")["problems"]
    (change,) = problem["fix"]["changes"]
    assert (at(text, problem), at(text, change), change["insert"]) == ("depht", "depht", "depth")
    use = offset_of(text, "depth}}")
    hover, definition = editor.ask("hover", offset=use + 1), editor.ask("definition", offset=use + 1)
    assert (hover["from"], hover["to"]) == (use, use + 5)
    assert (definition["file"], definition["from"]) == ("a.yaml", offset_of(text, 'depth"'))
    offers = editor.ask("complete", offset=use + 3)
    assert offers["from"] == use
    assert "depth" in [offer["label"] for offer in offers["offers"]]


def test_a_definition_in_bundled_rules(page):
    text = "extends: d100-acrobatics\nchange: {values.penalty_per_foot: -5}\n"
    editor = page({"mine.yaml": text})
    found = editor.ask("definition", offset=offset_of(text, "per_foot"))
    assert found["file"] in editor.ask("check")["bundled"]
    assert at(editor.ask("check", file=found["file"])["bundled_text"], found) == "penalty_per_foot"


def test_each_file_is_checked_as_part_of_what_reads_it(page):
    editor = page(
        {
            "ruleset.yaml": "include: part.yaml",
            "part.yaml": "values: {depth: 3}",
            "house.yaml": "extends: ruleset.yaml\nchange: {values.dpeth: 4}",
            "stray.yaml": "values: {width: 3}",
        }
    )
    checks = [editor.ask("check", file=name) for name in ("part.yaml", "house.yaml", "stray.yaml")]
    assert [one["is_stray"] for one in checks] == [False, False, True]
    # The broken house rule is pointed out from every file.
    assert [[problem["file"] for problem in one["problems"]] for one in checks] == [["house.yaml"]] * 3


def test_a_failed_example_has_its_place(page):
    text = "actions: {go: {effects: {total: 1}}}\nexamples:\n  a: {action: go, expect: {total: 1}}\n"
    text += "  b: {action: go, expect: {total: 22}}\n"
    found = page(text).ask("examples")
    assert found["summary"] == "1 example passed and 1 failed."
    assert [problem["line"] for problem in found["problems"]] == [4]
