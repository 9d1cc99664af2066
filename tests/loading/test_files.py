"""Includes, and files as people save them."""

import unicodedata

import pytest

import rulewright

RULES = """\
inputs:
  Força: integer
  terrain: {choices: pace}
  pressé: flag
tables:
  pace:
    rows:
      forêt dense: -2
      route: 1
actions:
  marche:
    roll: d6 + Força * 2 + pace[terrain] - pressé
    outcomes:
      4 or less: Lent.
      5-8: Bien {roll}.
      9+: Vite.
"""
SHEET = "name: Zoé\nnotes: [tall, kind]\nForça: -1\nterrain: forêt dense\npressé: no\n"


def pasted(text):
    return text.replace("-", "–").replace(" * ", "\xa0×\xa0")


def in_capitals(text):
    for word in ("Força", "forêt dense", "pressé", "d6", "or less", "terrain", ": no"):
        text = text.replace(word, word.upper(), 1)
    return text


WAYS = {
    "clean": str.encode,
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "a BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16, big end first": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "separate accents": lambda text: unicodedata.normalize("NFD", text).encode(),
    "capitals": lambda text: in_capitals(text).encode(),
    "pasted signs": lambda text: pasted(text).encode(),
    "document marks and trailing spaces": lambda text: f"---\n{text.replace(chr(10), '  ' + chr(10))}---".encode(),
}


@pytest.mark.parametrize("sheet_way", WAYS)
@pytest.mark.parametrize("rules_way", WAYS)
def test_any_way_of_saving_gives_the_same_result(write, rules_way, sheet_way):
    rules = rulewright.load(write(WAYS[rules_way](RULES)))
    sheet = rules.sheet(write(WAYS[sheet_way](SHEET), "sheet.yaml"))
    assert not rules.warnings
    assert rules.roll("marche", sheet, dice=[6]).working[0].value == "2"
    assert list(sheet.values())[::2] == [-1, False]


@pytest.mark.parametrize("way", WAYS)
def test_and_the_same_place_for_a_mistake(write, way):
    (problem,) = rulewright.check(write(WAYS[way](RULES.replace("{roll}", "{rol}"))))
    assert problem.source_line[problem.column - 1 :].strip() == "rol}."


@pytest.mark.parametrize(
    ("sheet", "mention"),
    [
        ("Forca: 1", "sheet.yaml:1:1.*Did you mean `Força`"),
        ("name: Zoé\nForça: 1,5", "sheet.yaml:2:8.*decimals with a point"),
        ("Força: 1\nFORÇA: 2", "sheet.yaml:2:1"),
        ("Força:", "nothing after it"),
        ("Força: [1]", "single value"),
        ("- 1", "one `input: value`"),
        ("terrain: forêt".encode("latin-1"), "UTF-8"),
    ],
)
def test_a_wrong_sheet(write, sheet, mention):
    with pytest.raises(rulewright.UsageError, match=mention):
        rulewright.load(write(RULES)).sheet(write(sheet, "sheet.yaml"))


def codes(path):
    return [(problem.file, problem.code) for problem in rulewright.check(path)]


def test_a_glob_skips_the_main_file_and_hidden_twins(write):
    write("values: {a: 1}", "game/a.yaml")
    write(b"\x00\x05\x16", "game/._a.yaml")
    write("include: ['*.yaml', a.yaml]\nactions: {go: {effects: {x: a}}}", "game/ruleset.yaml")
    assert rulewright.load("game").roll("go").effects == {"x": 1}


@pytest.mark.parametrize(
    "include", ["../secret.yaml", "/etc/hosts", "notes.txt", "none/*.yaml", "link.yaml", "folder.yaml", "'**x'", "."]
)
def test_include_reads_only_yaml_files_below_its_folder(write, tmp_path, include):
    write("values: {a: 1}", "secret.yaml")
    write("values: {a: 1}", "game/notes.txt")
    (tmp_path / "game/link.yaml").symlink_to(tmp_path / "secret.yaml")
    (tmp_path / "game/folder.yaml").mkdir()
    assert codes(write(f"include: {include}\nvalues: {{b: a}}", "game/ruleset.yaml")) == [
        ("game/ruleset.yaml", "bad-file")
    ]


def test_a_name_in_two_files_shows_both_places(write):
    write("values: {a: 1}", "part.yaml")
    (problem,) = rulewright.check(write("include: part.yaml\nvalues:\n  a: 2"))
    assert (problem.file, problem.code) == ("part.yaml", "defined-twice")
    assert "rules.yaml:3" in problem.message


def test_a_syntax_error_ends_only_its_own_file(write):
    write("values:\n  a: 1\n\tb: 2", "part.yaml")
    path = write("include: part.yaml\nvalues: {c: a + b + nope}")
    assert codes(path) == [("part.yaml", "yaml-syntax"), ("rules.yaml", "unknown-name")]


@pytest.mark.parametrize(
    "text", ["- a", "just words", "a: 1\n---\nb: 2", "format: x", "change: {values.a: 1}", "extends:"]
)
def test_what_is_no_rule_file(check, text):
    assert [problem.severity for problem in check(text)] == ["error"]


@pytest.mark.parametrize("text", ["values:\ntables:\n", "format: 1\nabout: Nothing yet.\n"])
def test_a_rule_file_with_no_rules_yet_is_not_taken_for_a_sheet(load, text):
    assert load(text).actions == ()
