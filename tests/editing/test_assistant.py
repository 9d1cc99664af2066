import random
import re
import subprocess
import sys

import pytest

from rulewright import api
from rulewright.editing import Assistant, Position
from support import CASES, RULESETS, seeds

RULES = """\
inputs:
  speed: {type: integer, min: 0, max: 9, default: 1, title: Pace, about: How fast you go.}
  ground: {choices: [gravel, deep mud, elf's path], default: gravel}
values:
  half(n): floor(n / 2)
  reach: speed + 1
tables:
  gear:
    columns: [price, heft]
    rows:
      pole: [1, 2]
      lamp: [3, 4]
  cost: {rows: {"0.5": 1, "7": 2}}
ladders:
  grade:
    steps: {poor: 3 or less, fine: 4+}
characters:
  Ada: {speed: 3}
actions:
  leap:
    inputs:
      gap: {type: integer, default: 2}
    roll: grade[d6 + half(reach)]
    outcomes:
      over: {at: fine, effects: {strain: gap}}
      short: {at: otherwise}
  shove:
    inputs:
      rival: character
    roll: d6 + rival.speed
"""
LAST_GOOD = api.read("main.yaml", files={"main.yaml": RULES}).analysis
HOUSE_RULE = "title: Brisk\nextends: base.yaml\n"


def at_the_mark(text, last_good=None):
    """`‸` marks the cursor."""
    before = text.partition("‸")[0]
    at = Position(before.count("\n"), len(before.rpartition("\n")[2]))
    loaded = api.read("main.yaml", files={"main.yaml": text.replace("‸", ""), "base.yaml": RULES})
    return Assistant(loaded, last_good), "main.yaml", at


def offers(text):
    assistant, *place = at_the_mark(text, LAST_GOOD)
    completion = assistant.complete(*place)
    return {offer.label: offer for offer in completion.offers} if completion else {}


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("typed", "some", "not_these"),
    [
        ("‸", "examples title", "inputs roll"),
        ("    ‸", "outcomes text", "roll inputs speed"),
        ("    outc‸\n    text: A", "outcomes", "text"),
        ("    values:\n      x: {ti‸", "title sum", "roll"),
        ("    values:\n      x: {if: yes, ‸}", "value", "if"),
        ("    values:\n      x: 1 + ‸", "speed rival reach gear grade leap floor roll", "gap n it old"),
        ("    values:\n      x: >-\n        1 +\n        sp‸", "speed", "title"),
        ("    values:\n      x: rival.‸", "speed reach leap", "floor gap half"),
        ("    values:\n      x: leap(gap=(1)).‸", "outcome roll strain", "speed"),
        ("    values:\n      x: gear['pole'].‸", "price heft", "pole"),
        ("    values:\n      x: gear['‸", "pole lamp", "price gravel"),
        ("    values:\n      x: gear['pole']['‸']", "price", "pole"),
        ("    values:\n      x: ground == 'g‸", "gravel", "pole speed"),
        ("    values:\n      x: ground in ['gravel', '‸", "gravel", "pole"),
        ("    values:\n      x: leap().outcome == '‸", "over short", "gravel"),
        ("    values:\n      x: leap(‸", "gap= speed=", "rival="),
        ("    values:\n      x: leap(gap=1, ‸", "speed=", "gap="),
        ("    values:\n      x: leap(ground='‸", "gravel", "pole"),
        ("    values:\n      x: dice(2, 6, ‸", "reroll= explode=", "gap="),
        (
            "    values:\n      x:\n        by: ground\n        rows:\n          gravel: 1\n          ‸",
            "deep·mud",
            "gravel",
        ),
        ('    text: "You go {sp‸', "speed", ""),
        ('    text: "You go {speed} ‸', "", "speed"),
        ("    about: You go {sp‸", "", "speed"),
        ("    # ‸", "", "outcomes"),
        ("    hidden: ‸", "yes no", "speed"),
        ("    set: {‸}", "speed ground rival", "reach"),
        ("    set: {rival.‸}", "speed ground", "floor"),
        ("    values:\n      x: (rival where it.speed > 1).‸", "speed leap", "floor"),
        ("    outcomes:\n      <<: &both\n        a:\n          if: ‸", "speed", "title"),
        ("    outcomes:\n      a:\n        then:\n          - le‸", "leap", ""),
        ("    outcomes:\n      a:\n        then:\n          - value: leap()\n            ‸", "times if", "value"),
        ("  other:\n    inputs:\n      x: {type: ‸}", "integer flag", "speed"),
        ("  other:\n    inputs:\n      x: ‸", "integer flag", "speed"),
        ("  other:\n    inputs:\n      x: {choices: ‸}", "gear grade", "speed"),
        ("effects:\n  strain:\n    combine: ‸", "sum last", "speed"),
        ("examples:\n  a:\n    action: ‸", "leap shove", "speed"),
        ("examples:\n  a:\n    action: leap\n    inputs: {‸", "gap speed", "rival"),
        ("examples:\n  a:\n    action: shove\n    inputs: {rival: ‸", "Ada", "speed"),
        ("examples:\n  a:\n    action: leap\n    expect: {outcome: ‸", "over short", "fine"),
        ("include: [‸", "base.yaml", "main.yaml barrowlight"),
        ("use:\n  ‸", "barrowlight base.yaml", ""),
        ("use:\n  base.yaml: [‸", "leap gear", "Ada"),
    ],
)
def test_what_is_offered(typed, some, not_these, line_end):
    labels = {label.replace(" ", "·") for label in offers((RULES + typed).replace("\n", line_end))}
    assert labels >= set(some.split())
    assert not labels & set(not_these.split())


@pytest.mark.parametrize(
    ("old", "new", "label"),
    [
        ("floor(n / 2)", "floor(‸", "n"),
        ("{at: fine,", "{at: ‸,", "poor"),
        ("{strain: gap}}", '{strain: gap}, text: "{‸}"}', "strain"),
        ("default: gravel", "default: ‸", "deep mud"),
        ("Ada: {speed: 3}", "Ada: {speed: 3, ‸}", "ground"),
    ],
)
def test_what_is_offered_in_the_middle(old, new, label):
    assert label in offers(RULES.replace(old, new))


@pytest.mark.parametrize(
    ("typed", "labels"),
    [
        ("change:\n  ‸", "inputs values tables ladders effects characters actions chapters"),
        ("change:\n  actions.‸", "leap shove"),
        ("change:\n  actions.leap.outcomes.o‸: x", "over short"),
        ("change:\n  tables.gear.rows.pole.‸", "price heft"),
        ("remove: [values.‸", "half reach"),
        ("remove:\n  - values.reach\n  - tables.‸", "gear cost"),
        ("add:\n  ladders.grade.‸", "steps hidden title about rule source assumption"),
        ("change:\n  inputs.ground.default: ‸", "gravel deep mud elf's path"),
    ],
)
def test_the_paths_of_a_house_rule(typed, labels):
    assert " ".join(offers(HOUSE_RULE + typed)) == labels


@pytest.mark.parametrize(
    ("typed", "label", "result"),
    [
        (RULES + "    outc‸", "outcomes", "    outcomes: "),
        (RULES + "    outc‸:", "outcomes", "    outcomes:"),
        (RULES + "    values:\n      x: 1 + sp‸", "speed", "      x: 1 + speed"),
        (RULES + "    values:\n      x: ground == ‸", "deep mud", "      x: ground == 'deep mud'"),
        (RULES + "    values:\n      x: 'ground == ‸'", "gravel", "      x: 'ground == ''gravel'''"),
        (RULES + "    values:\n      x: ground == 'deep m‸'", "deep mud", "      x: ground == 'deep mud'"),
        (RULES + "    values:\n      x: 'ground == ''g‸'''", "gravel", "      x: 'ground == ''gravel'''"),
        (RULES + "    values:\n      x: ground == '‸'", "elf's path", "      x: ground == 'elf’s path'"),
        (HOUSE_RULE + "change:\n  tables.cost.rows.‸", "0.5", '  tables.cost.rows."0.5": '),
        (HOUSE_RULE + "change:\n  values.reach: o‸", "old", "  values.reach: old"),
        ("extends: d20‸", "d20-athletics", "extends: d20-athletics"),
    ],
)
def test_what_is_inserted(typed, label, result):
    assistant, file, at = at_the_mark(typed, LAST_GOOD)
    start, found = assistant.complete(file, at)
    [text] = [offer.text for offer in found if offer.label == label]
    line = typed.replace("‸", "").split("\n")[at.line]
    assert line[: start.column] + text + line[at.column :] == result


def test_keys_need_no_analysis_and_have_descriptions():
    assistant, *place = at_the_mark("actions:\n  go:\n    text: A\n    ro‸")
    assert next(one.about for one in assistant.complete(*place).offers if one.label == "roll").startswith("The number")


def marked(word):
    return RULES.replace(word.replace("‸", ""), word, 1)


@pytest.mark.parametrize("elsewhere", ["", "    text: '{nothing_at_all}'\n", "    text: [\n"])
@pytest.mark.parametrize(
    ("text", "title", "line"),
    [
        (marked("reach: spe‸ed"), "speed: an input", "It is a whole number from 0 to 9."),
        (marked("rival.‸speed"), "speed: an input", "How fast you go."),
        (marked("half(reach‸)"), "reach: a value", "It is from 1 to 10."),
        (marked("half(r‸each)"), "reach: a value", "Formula: speed + 1"),
        (marked("+ ha‸lf"), "half(n): a function", "Formula: floor(n / 2)"),
        (marked("gr‸ade["), "grade: a ladder", "Steps: poor and fine"),
        (marked("fl‸oor"), "floor(x)", "x: a number"),
        (marked("outco‸mes"), "outcomes", "Tried in order"),
    ],
    ids=range(8),
)
def test_hover(text, title, line, elsewhere):
    assistant, *place = at_the_mark(text + elsewhere, LAST_GOOD if "[" in elsewhere else None)
    hover = assistant.hover(*place)
    assert hover.title == title
    assert any(one.startswith(line) for one in hover.lines)
    assert title.startswith(text.replace("‸", "").split("\n")[hover.start.line][hover.start.column : hover.end.column])


@pytest.mark.parametrize(
    ("more", "line"),
    [
        ("", "Add 7 to it."),
        ("change: {values.gift: 8}", "Add 8 ★ to it."),
        ("change: {actions.go.roll: old - 41}", "★ House rule"),
        ("change: {values.gift: nothing_known}", "Add {gift} to it."),
    ],
)
@pytest.mark.parametrize("name", ["go", "roll"])
def test_hover_shows_a_rule_filled_in_and_marked(name, more, line):
    rule = "rule: 'Add {gift} to it.'"
    go = f"{rule}, roll: d6 + gift" if name == "go" else f"roll: {{value: d6 + gift, {rule}}}"
    base = f"values: {{gift: 7}}\nactions:\n  go: {{{go}, effects: {{n: roll}}}}\n"
    loaded = api.read("mine.yaml", files={"base.yaml": base, "mine.yaml": f"extends: base.yaml\n{more}"})
    hover = Assistant(loaded).hover("base.yaml", Position(2, base.splitlines()[2].rindex(name) + 1))
    assert any(line in one for one in hover.lines)


def test_hover_in_a_house_rule():
    assistant, *place = at_the_mark(HOUSE_RULE + "change:\n  values.re‸ach: old + 2\n")
    assert assistant.hover(*place).lines == ["Before this house rule: speed + 1", "Set in base.yaml:6."]
    assert "Changed by the house rule Brisk." in assistant.hover("base.yaml", Position(22, 27)).lines


@pytest.mark.parametrize(
    ("text", "file", "line", "word"),
    [
        (marked("strain: g‸ap"), "main.yaml", 21, "gap"),
        (marked("floor(‸n"), "main.yaml", 4, "n"),
        ("\n\n" + marked("half(re‸ach)") + "  [", "main.yaml", 7, "reach"),
        (HOUSE_RULE + "change:\n  tables.ge‸ar.rows.lamp.heft: 1", "base.yaml", 7, "gear"),
        (HOUSE_RULE + "remove:\n  - tables.gear.rows.la‸mp", "base.yaml", 11, "lamp"),
        (HOUSE_RULE + "change:\n  values.reach: spe‸ed", "base.yaml", 1, "speed"),
        ("use:\n  base.yaml: [le‸ap]", "base.yaml", 19, "leap"),
        ("include:\n  - ba‸se.yaml", "base.yaml", 0, ""),
        ("extends: barrow‸light", "barrowlight/ruleset.yaml", 0, ""),
        ("use: {barrow‸light: [attack]}", "barrowlight/ruleset.yaml", 0, ""),
    ],
    ids=range(10),
)
def test_definition(text, file, line, word):
    assistant, *place = at_the_mark(text, LAST_GOOD)
    source, start, end = assistant.definition(*place)
    assert (source.name, start.line, source.lines[line][start.column : end.column]) == (file, line, word)


def test_what_is_built_in_has_no_definition():
    assistant, *place = at_the_mark(marked("fl‸oor"))
    assert assistant.definition(*place) is None
    assert assistant.hover("no such file.yaml", Position(0, 0)) is None


def test_a_roll_does_not_import_it():
    script = "import sys; from rulewright.cli import main; main(); print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", script, "roll", "--formula", "d6"]).split()
    assert b"rulewright.cli.roll" in imported
    assert b"rulewright.editing" not in imported


SAMPLES = sorted([*RULESETS.glob("gallery/*"), *RULESETS.glob("house-rules/*"), *CASES.glob("[fg]*/**/*.yaml")])


@pytest.mark.parametrize("seed", seeds(40))
def test_any_text_and_any_position_get_an_answer_that_lies_in_the_file(seed):
    chance = random.Random(seed)
    whole = chance.choice(SAMPLES).read_bytes().decode(errors="replace")[:3000]
    last_good = api.read("main.yaml", files={"main.yaml": whole}).analysis or LAST_GOOD
    text = whole[: chance.randrange(len(whole) + 1)] if chance.random() < 0.5 else whole
    for _ in range(chance.randrange(4)):
        at = chance.randrange(len(text) + 1)
        text = (
            text[:at]
            + chance.choice([*"{}[]()'\".,:#-\t\n\\|>&*\0😀", "", ": ", "- "])
            + text[at + chance.randrange(3) :]
        )
    loaded, lines = api.read("main.yaml", files={"main.yaml": text}), re.split("\r\n|\r|\n", text)
    assistant = Assistant(loaded, last_good)
    fixes = [assistant.fix_for(problem) for problem in loaded.problems if problem.file == "main.yaml"]
    places = [place for fix in fixes if fix for edit in fix.edits for place in edit[:2]]
    for _ in range(25):
        line = chance.randrange(-1, len(lines) + 1)
        at = Position(line, chance.randrange(len(lines[line % len(lines)]) + 2))
        completion, hover = assistant.complete("main.yaml", at), assistant.hover("main.yaml", at)
        assert not completion or completion.start <= at
        assert not hover or hover.start <= at <= hover.end
        target = assistant.definition("main.yaml", at)
        assert not target or target.start.line < len(target.source.lines)
        places += hover[:2] if hover else ()
    assert all(0 <= column <= len(lines[line]) for line, column in places)


@pytest.mark.parametrize(
    ("rule", "offered", "withheld"),
    [
        ("Add {‸", {"gap", "strain", "over", "speed", "gear", "shove", "roll"}, {"rival"}),
        ("|\n      One {gap}.\n\n      Then: {ov‸}", {"over"}, set()),
        ("Add {1 + ‸}", {"gap"}, {"over"}),
        ("On {over.‸}", {"at"}, {"gap"}),
        ("Pay {gear['‸", {"pole"}, {"gap"}),
        ("Add {gap} sp‸", set(), {"speed"}),
    ],
)
def test_placeholders_of_a_rule_are_completed(rule, offered, withheld):
    found = offers(RULES.replace("  leap:\n", f"  leap:\n    rule: {rule}\n")).keys()
    assert found >= offered and found.isdisjoint(withheld)


def test_chapters_and_the_path_of_a_new_rule_are_completed():
    assert offers(RULES + "chapters:\n  One:\n    - ‸").keys() >= {"leap", "gear", "inputs", "characters"}
    assert "speed" in offers(RULES + "chapters:\n  One:\n    - rule: Add {‸}")
    assert "rule" in offers(HOUSE_RULE + "change:\n  actions.leap.‸")
    assert "strain" in offers(HOUSE_RULE + "change:\n  actions.leap.rule: Take {‸}")
