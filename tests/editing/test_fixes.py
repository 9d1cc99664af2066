import json
import pickle
import random
import re

import pytest

from rulewright import api
from rulewright.editing import Assistant
from support import CASES, RULESETS, seeds

INPUTS = """\
inputs:
  speed: {type: integer, default: 1}
  ground: {choices: [gravel, "giant's stair", deep mud], default: gravel}
tables:
  part: {cells: text, rows: {1-3: arm, 4-6: leg}}
  cost: {rows: {"0.5": 1, "7": 2}}
"""


def applied(text, fix):
    lines = re.split("(?<=\n)", text)
    for start, end, new in sorted(fix.edits, reverse=True):
        lines[start.line : end.line + 1] = [lines[start.line][: start.column] + new + lines[end.line][end.column :]]
    return "".join(lines)


def fixes(files, main="main.yaml"):
    loaded = api.read(main, files=files)
    assistant = Assistant(loaded)
    return [(problem, assistant.fix_for(problem)) for problem in loaded.problems]


def value(written):
    return f"values:\n  x: {written}\n"


def text(written):
    return f"actions:\n  go:\n    roll: d6\n    text: {written}\n"


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("place", "wrong", "right"),
    [
        (value, "1 + sped", "1 + speed"),
        (value, ">-\n    1 +\n    sped  * 2", ">-\n    1 +\n    speed  * 2"),
        (value, "1 +\n    sped", "1 +\n    speed"),
        (value, '"1 +\\tsp\\x65d"', '"1 +\\tspeed"'),
        (value, "{about: 😀é, value: sped}", "{about: 😀é, value: speed}"),
        (value, "{abuot: Far, value: 1}", "{about: Far, value: 1}"),
        (value, "{about\xa0: Far, value: 1}", "{about: Far, value: 1}"),
        (value, "{description: Far, value: 1}", "{about: Far, value: 1}"),
        (value, "ground == 'gravle'", "ground == 'gravel'"),
        (value, "ground == 'deep_mdu'", "ground == 'deep mud'"),
        (value, "'ground == ''gravle'''", "'ground == ''gravel'''"),
        (value, "ground == 'giants stair'", 'ground == "giant\'s stair"'),
        (value, "\"ground == 'giants stair'\"", '"ground == \\"giant\'s stair\\""'),
        (value, "flor(speed / 2)", "floor(speed / 2)"),
        (value, "4d6k3 + 1", "4d6kh3 + 1"),
        (value, "2d6ro1", "dice(2, 6, reroll=1)"),
        (value, "{value: 2d6ro1, title: A}", '{value: "dice(2, 6, reroll=1)", title: A}'),
        (value, "/r 2d6 + 1", "2d6 + 1"),
        (value, "d20 + 2 adv", "2d20kh1 + 2"),
        (value, "1d8[fire] + 1", "1d8 + 1"),
        (value, "speed = 2", "speed == 2"),
        (value, "speed>1&&speed<4", "speed>1 and speed<4"),
        (value, "2d00 + 1", "2d100 + 1"),
        (value, "{by: d6, rows: {1~3: 1, 4+: 2}}", "{by: d6, rows: {1 to 3: 1, 4+: 2}}"),
        (value, "{by: d6, rows: {1 thru 3: 1, 4+: 2}}", "{by: d6, rows: {1 to 3: 1, 4+: 2}}"),
        (value, "{if: speed > 1, text: fast}", "{if: speed > 1, value: {text: fast}}"),
        (value, "{text: 'So, go', if: speed > 1}", '{value: {text: "So, go"}, if: speed > 1}'),
        (value, "\n    if: speed > 1\n    text: Go {d6}.", '\n    if: speed > 1\n    value: {text: "Go {d6}."}'),
        (value, "{if: speed > 1, then: 2}", "{if: speed > 1, value: 2}"),
        (text, "A\n    inputs: {a: {type: whole number}}", "A\n    inputs: {a: {type: integer}}"),
        (text, "A\n    inputs: {a: yes/no}", "A\n    inputs: {a: flag}"),
        (text, "A\n    inputs: {a: String}", "A\n    inputs: {a: text}"),
        (str, "effects: {harm: {combine: max}}", "effects: {harm: {combine: highest}}"),
        (text, "You rolled {d6}.", "You rolled {roll}."),
        (text, "A\n    effects: {speed: speed - 1}", "A\n    set: {speed: speed - 1}"),
        (text, "A\n    effects:\n      speed: speed - 1", "A\n    set:\n      speed: speed - 1"),
        (value, "2(speed + 1)", "2 * (speed + 1)"),
        (value, "'gravel' == ground  # a note", "\"'gravel' == ground\"  # a note"),
        (value, "{if: speed > 1, value: max(d4, 2)}", '{if: speed > 1, value: "max(d4, 2)"}'),
        (value, "{value: cost[7], title: A}", '{value: "cost[7]", title: A}'),
        (value, "{text: Well, now, title: A}", '{text: "Well, now", title: A}'),
        (value, "{by: d6, rows: {3-1: 1, 4+: 2}}", "{by: d6, rows: {1 to 3: 1, 4+: 2}}"),
        (text, "You hit the part[d6].", "You hit the {part[d6]}."),
        (text, "part[d6] is hit.", '"{part[d6]} is hit."'),
        (text, "{2d6} rats come.", '"{2d6} rats come."'),
        (str, "  wall:\n    rows:\n      >= 10: 5\n", '  wall:\n    rows:\n      ">= 10": 5\n'),
        (value, "key_at_laest(cost, 1)", "key_at_least(cost, 1)"),
        (text, "{2d6}", '"{2d6}"'),
        (text, "Bad luck: it snaps.", '"Bad luck: it snaps."'),
        (text, '"Run!" she says.', '"\\"Run!\\" she says."'),
        (text, "'It's dark.'", '"It\'s dark."'),
        (value, "'deep mud' in [ground]", "\"'deep mud' in [ground]\""),
        (value, "{if: 'deep mud' == ground, value: 1}", "{if: \"'deep mud' == ground\", value: 1}"),
        (text, "Go {sped} paces.", "Go {speed} paces."),
        (
            text,
            "A\n    outcomes:\n      a:\n        at: >5\n      b: {at: otherwise}",
            'A\n    outcomes:\n      a:\n        at: ">5"\n      b: {at: otherwise}',
        ),
        (str, "values:\n  my pace: 1\n", "values:\n  my_pace: 1\n"),
        (str, "values:\n  a: 1\n  b:2\n  c: 3\n", "values:\n  a: 1\n  b: 2\n  c: 3\n"),
        (str, "values:\n  a: 1\n  b:\xa02\n  c: 3\n", "values:\n  a: 1\n  b: 2\n  c: 3\n"),
    ],
)
def test_a_fix_gives_what_was_meant(place, wrong, right, line_end):
    wrong, right = ((INPUTS + place(one)).replace("\n", line_end) for one in (wrong, right))
    [(_, fix)] = fixes({"main.yaml": wrong})
    assert applied(wrong, fix) == right
    assert not api.check("main.yaml", files={"main.yaml": right})


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("extends: d20-athletcs\n", "extends: d20-athletics\n"),
        ("extends: bsae.yaml\n", "extends: base.yaml\n"),
        ("include: [bsae.yaml]\n", "include: [base.yaml]\n"),
        ("include: bsae\n", "include: base.yaml\n"),
        ("use:\n  base.yaml: [prat]\n", "use:\n  base.yaml: [part]\n"),
        (
            "extends: base.yaml\nchange:\n  inputs.sped.default: 2\n",
            "extends: base.yaml\nchange:\n  inputs.speed.default: 2\n",
        ),
        (
            "extends: base.yaml\nchange:\n  speed.default: 2\n",
            "extends: base.yaml\nchange:\n  inputs.speed.default: 2\n",
        ),
        ("extends: base.yaml\nremove: [tabels.cost]\n", "extends: base.yaml\nremove: [tables.cost]\n"),
    ],
)
def test_files_and_paths_are_fixed(wrong, right):
    [(_, fix)] = fixes({"main.yaml": wrong, "base.yaml": INPUTS})
    assert applied(wrong, fix) == right


@pytest.mark.parametrize(
    "rules",
    [
        "values: {cart: 1, card: 2, x: carx}\n",
        "values:\n  bonus: bonu + 1\n",
        "values:\n  surface_harm: 1\n  x: harm\n",
        value("2d6ro<2"),
        value("5d10>=7"),
        value("1d10!>=9"),
        value("d066"),
        text("A\n    effects: {speed: speed - 1, noise: 2}"),
        text("A\n    effects: {speed: speed - 1}\n    set: {ground: {text: gravel}}"),
        "values:\n  lev=l: 1\n",
        text("A") + "examples:\n  a:\n    action: go\n    inputs: {speed: 2, ground gravel}\n    odds: {done: 1}\n",
        value("speed - 25%"),
        value("{2d6} + 1"),
        value("{name: A, title: B, value: 1}"),
        value("{text: A, hidden}"),
        "actions:\n  go:\n    roll: d6\n    outcomes:\n      hit: at: 5\n",
    ],
)
def test_there_is_no_fix_where_it_may_not_be_what_was_meant(rules):
    [(_, fix)] = fixes({"main.yaml": INPUTS + rules})
    assert fix is None


def test_a_hint_is_still_text():
    [(problem, fix)] = fixes({"main.yaml": INPUTS + value("sped")})
    assert fix.title == "Change to speed"
    assert json.dumps(problem.hint) == '"Did you mean `speed`?"'
    assert pickle.loads(pickle.dumps(problem)) == problem


def files_in(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*.yaml")}


def assert_it_mends(files, main, problem, fix, before):
    mended = files | {problem.file: applied(files[problem.file].decode(), fix)}
    on_its_line = [one for one in api.check(main, files=mended) if one[:2] == problem[:2]]
    assert problem.message not in [one.message for one in on_its_line]
    assert not [one for one in on_its_line if one.severity == "error" and one.message not in before]
    return mended[problem.file]


def test_each_fix_in_the_cases_mends_its_line():
    files, count = files_in(CASES), 0
    for main in (name for name in files if name.startswith(("files/bad", "faults/"))):
        found = fixes(files, main)
        for problem, fix in found:
            if fix:
                assert_it_mends(files, main, problem, fix, [one.message for one, _ in found])
                count += 1
    assert count > 15


@pytest.mark.parametrize("ruleset", ["barrowlight", "d20-athletics", "d100-acrobatics"])
def test_the_fix_of_a_slip_restores_the_text(ruleset):
    files, count = files_in(RULESETS / ruleset), 0
    for seed in seeds(25):
        chance = random.Random(seed)
        name = chance.choice(sorted(files))
        original = files[name].decode()
        without_prose = re.sub(r"(?:about|assumption|title|source|text):.*", lambda line: " " * len(line[0]), original)
        word = chance.choice(list(re.finditer(r"[a-z_]{5,}", without_prose)))
        at = chance.randrange(word.start() + 1, word.end() - 1)
        one, two = original[at : at + 2]
        slipped = original[:at] + chance.choice([two, two + one, one + one + two, "q" + two]) + original[at + 2 :]
        changed = files | {name: slipped.encode()}
        line, column = original.count("\n", 0, at) + 1, at - original.rfind("\n", 0, at)
        for problem, fix in fixes(changed, "ruleset.yaml"):
            if fix and problem[:2] == (name, line) and 0 <= column - problem.column <= problem.width:
                assert applied(slipped, fix) == original, problem
                count += 1
    assert count >= 5


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "place",
    [
        "actions:\n  go:\n    rule: ",
        "chapters:\n  Start:\n  - rule: ",
        "actions: {go: {roll: d6}}\nvalues:\n  x:\n    value: 1\n    rule: ",
    ],
)
@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("Add {sped}.", "Add {speed}."),
        ("|\n      One.\n\n      - Add {sped}.", "|\n      One.\n\n      - Add {speed}."),
        (">- # note\n      One\n      and {1 + sped}.", ">- # note\n      One\n      and {1 + speed}."),
        ("{speed} is added.", '"{speed} is added."'),
        ("{speed}", '"{speed}"'),
        ("**Roll** a die.", '"**Roll** a die."'),
        ('"Go" means go.', '"\\"Go\\" means go."'),
        ("Roll: a d6, text: none", '"Roll: a d6, text: none"'),
        ("Use table #2.", '"Use table #2."'),
        ("Add the # of dice.", '"Add the # of dice."'),
        ("Roll.\n      Then: stop.", "|\n      Roll.\n      Then: stop."),
        ("{speed} is\n      added.", "|\n      {speed} is\n      added."),
        ("Use\n      table #A.", "|\n      Use\n      table #A."),
    ],
)
def test_a_rule_is_mended(place, wrong, right, line_end):
    before, after = (f"{INPUTS}{place}{words}\n".replace("\n", line_end) for words in (wrong, right))
    ((_, fix),) = fixes({"main.yaml": before})
    assert applied(before, fix).splitlines() == after.splitlines()
    assert fixes({"main.yaml": after}) == []


@pytest.mark.parametrize("words", ["Roll a die. # to do", "Roll a die  #2"])
def test_a_comment_may_follow_a_rule(words):
    assert fixes({"main.yaml": f"actions:\n  go:\n    rule: {words}\n"}) == []
