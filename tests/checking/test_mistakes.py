"""Each kind of mistake in other shapes and places, and right files that look like mistakes."""

import pytest

BASE = """
inputs:
  level: {type: integer, min: 1, max: 5}
  weight: {type: number, min: 0}
  colour: {choices: [red, green]}
  wet: flag
  motto: text
tables:
  small: {rows: {1-3: 1, 4-6: 2}}
  price: {rows: {red: 1, green: 2}}
  holed: {rows: {1-2: 1, 4+: 2}}
  arms: {columns: [harm, kind], text_columns: [kind], rows: {red: [d4, blunt], green: [d6, sharp]}}
  tens: {rows: {11-16: 1, 21-36: 2, 41-66: 3}}
  bursts: {rows: {1-5: 1, 7-11: 2, 13+: 3}}
ladders:
  grade: {steps: {poor: 4 or less, fair: 5-9, fine: 10+}}
values:
  die: d6
  twice(x): 2 * x
  is_red(what): what == 'red'
actions:
  other:
    inputs: {size: {type: integer, min: 1, max: 3}, tint: {choices: [red, green], default: red}}
    roll: grade[d12 + size + (tint == 'red')]
    effects: {gain: size}
  main:
"""


def found(check, body):
    problems = check(BASE + "".join(f"    {line}\n" for line in body.splitlines()))
    return [
        (problem.severity, problem.code) for problem in problems if problem.code != "unreachable" or problem.line > 25
    ]


def effect(formula):
    return f'effects:\n  x: "{formula}"'


@pytest.mark.parametrize(
    ("formula", "code"),
    [
        ("1 if wet else levl", "unknown-name"),
        ("smal[d6]", "unknown-name"),
        ("flor(level)", "unknown-name"),
        ("colour == red", "unknown-name"),
        ("roll + 1", "unknown-name"),
        ("old + 1", "unknown-name"),
        ("size", "unknown-name"),
        ("colour in ['red', 'gren']", "unknown-word"),
        ("'gren' != colour", "unknown-word"),
        ("grade[d12] >= 'fiar'", "unknown-word"),
        ("price['gren']", "unknown-word"),
        ("arms[colour]['ham']", "unknown-word"),
        ("arms[colour]['kind'] == 'blnt'", "unknown-word"),
        ("other(size=1).outcome == 'god'", "unknown-word"),
        ("other(size=1, tint='red' if wet else 'gren').gain", "unknown-word"),
        ("other(size=1, levl=2).gain", "unknown-input"),
        ("other().gain", "missing-input"),
        ("other(1).gain", "wrong-arguments"),
        ("other(size=4).gain", "out-of-bounds"),
        ("other(size=1/2).gain", "out-of-bounds"),
        ("other(size=1).text", "unknown-field"),
        ("other(size=1)", "wrong-type"),
        ("other(size=1) + 1", "wrong-type"),
        ("other", "wrong-type"),
        ("small + 1", "wrong-type"),
        ("level[1]", "wrong-type"),
        ("level(2)", "wrong-type"),
        ("colour + 1", "wrong-type"),
        ("colour < 'red'", "wrong-type"),
        ("level == 'red'", "wrong-type"),
        ("wet and level", "wrong-type"),
        ("1 if wet else 'red'", "wrong-type"),
        ("small[colour]", "wrong-type"),
        ("price[level]", "wrong-type"),
        ("highest(d6 + d6)", "wrong-type"),
        ("count(1 < 3d6 < 5)", "wrong-type"),
        ("count(3d6)", "wrong-type"),
        ("shift(colour, 1)", "wrong-type"),
        ("twice(colour)", "wrong-type"),
        ("key_at_least(small, 1)", "wrong-type"),
        ("[1, 2]", "wrong-type"),
        ("max(1)", "wrong-arguments"),
        ("twice(1, 2)", "wrong-arguments"),
        ("dice(1, 6, explodes=6)", "wrong-arguments"),
        ("arms[colour] + 1", "wrong-type"),
        ("d0", "bad-dice"),
        ("dice(-1, 6)", "bad-dice"),
        ("dice(3/2, 6)", "bad-dice"),
        ("dice(2, 6, explode=1)", "bad-dice"),
        ("dice(2, [3, 4], extra=3)", "bad-dice"),
        ("highest(3d6, -1)", "bad-dice"),
        ("main().x", "circle"),
        ("small[d6 + 1]", "gap"),
        ("small[2 * die]", "gap"),
        ("small[d6!]", "gap"),
        ("small[count(4d6 >= 5)]", "gap"),
        ("small[2d8kl1]", "gap"),
        ("holed[level]", "gap"),
        ("holed[die + level - 1]", "gap"),
        ("score(2d8, small)", "gap"),
        ("grade[weight]", "gap"),
        ("price[grade[d12]]", "gap"),
        ("small[max(d20, d20)]", "gap"),
        ("small[1 + floor(3d100 / 10)]", "gap"),
        ("arms[colour][harm]", "unknown-name"),
    ],
)
def test_a_formula_with_one_mistake_gets_one_error(check, formula, code):
    assert found(check, effect(formula)) == [("error", code)]


@pytest.mark.parametrize(
    "formula",
    [
        "small[level + 2]",
        "small[die - die + 1]",
        "grade[d20 / 2]",
        "price[motto]",
        "holed[max(level, die)]",
        "small[passes]",
    ],
)
def test_a_miss_that_is_not_sure_is_a_warning(check, formula):
    assert found(check, effect(formula)) == [("warning", "gap")]


@pytest.mark.parametrize(
    "formula",
    [
        "small[clamp(floor(weight), 1, 6)]",
        "small[min(6, level + d20)]",
        "small[max(1, d6 - level)]",
        "small[mod(round(weight), 6) + 1]",
        "small[abs(d4 - 2) + 1]",
        "small[ceil(d12 / 2)]",
        "small[4d6kh1]",
        "small[twice(d3)]",
        "small[other(size=1).gain]",
        "small[price[colour]]",
        "small[level + wet]",
        "holed[4 * level]",
        "tens[d66]",
        "holed[arms['red']['harm'] + 3] + small[arms['red']['harm'] + 2]",
        "bursts[d6!]",
        "is_red('green')",
        "(grade[d12] if wet else 'poor') >= 'fair'",
        "motto == 'anything'",
        "highest(arms[colour]['harm'])",
        "round(x=weight, places=1)",
        "other(size=level).roll > grade[d12]",
    ],
)
def test_a_right_formula_gets_nothing(check, formula):
    assert found(check, effect(formula)) == []


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("roll: d6\noutcomes: {1-3: a, 5-6: b}", "gap"),
        ("roll: d6\noutcomes: {1-3: a, high: b}", "bad-range"),
        ("roll: d6\noutcomes: {3 or less: a, 3+: b}", "overlap"),
        ("roll: d6\noutcomes: {a: {if: roll > 3}, b: {if: roll <= 3}}", "gap"),
        ("roll: wet\noutcomes: {yes: a}", "gap"),
        ("roll: colour\noutcomes: {red: a, gren: b}", "unknown-word"),
        ("roll: colour\noutcomes: {red: a, gren: b, otherwise: c}", "unknown-word"),
        ("roll: grade[d12]\noutcomes: {poor: a, b: {at: fiar or better}}", "unknown-word"),
        ("roll: grade[d12]\noutcomes: {a: {at: fair or worse}, b: {at: fair or better}}", "overlap"),
        ("outcomes: {a: {if: wet}}", "bad-outcome"),
        ("outcomes: {a: {at: 1}}", "bad-outcome"),
        ("outcomes: {a: {then: other}}", "bad-outcome"),
        ("outcomes: {a: {then: twice(2)}}", "bad-outcome"),
        ("outcomes: {a: {then: {value: other(size=1), times: 2}}}", "missing-combine"),
        ("outcomes: {a: {then: [other(size=1), other(size=2)]}}", "missing-combine"),
        ("effects: {n: 1}\noutcomes: {a: {if: d2 == 1, again: {}}, b: x}", "missing-combine"),
        ("outcomes: {a: {if: d2 == 1, again: {levl: 1}}, b: x}", "unknown-input"),
        ("outcomes: {a: {if: wet, effects: {n: 1}}, b: {effects: {n: yes}}}", "wrong-type"),
        ("outcomes: {Near Miss: {if: wet}, near_miss: b}", "repeated-key"),
        ("effects: {a: b, b: a}", "circle"),
        ("effects: {x: nope}\noutcomes: {a: {effects: {x: 1}}}", "unknown-name"),
        ("effects: {x: {luck: 1, skill: 2, gear: 3}}", "unknown-key"),
        ("effects: {x: {by: colour, rows: {fair or better: 1, otherwise: 0}}}", "wrong-type"),
        ("inputs: {n: {type: integer, min: 0.2, max: 0.8}}", "bad-input"),
        ("effects: {text: 1}", "bad-name"),
        ("values: {my bonus: 1}\neffects: {x: 1}", "bad-name"),
        ("values: {Level: 1}", "defined-twice"),
        ("inputs: {n: {type: integer, default: d6}}", "bad-input"),
        ("inputs: {n: {type: integer, min: 3, max: 1}}\neffects: {x: n}", "bad-input"),
        ("inputs: {n: {choices: [1, two]}}", "bad-input"),
        ("inputs: {n: {choices: [a, b], default: c}}", "out-of-bounds"),
        ("inputs: {n: int}\neffects: {x: n}", "wrong-shape"),
        ("inputs: {n: {min: 1}}", "missing-key"),
        ("effects: {x: {if: wet}}", "missing-key"),
        ("effects: {x: {value: 1, text: a}}", "wrong-shape"),
        ("effects: {x: {first: {a: {if: wet, value: 1}}}}", "gap"),
        ("effects: {x: {by: colour, rows: {red: 1}}}", "gap"),
        ("effects:\n  x:\n    by: d2\n    rows:\n      1: a lost dog\n      2: an old map", "wrong-type"),
        ("effects:\n  x:\n    by: d2\n    rows:\n      1,000: 1", "bad-range"),
        ("effects:\n  x:\n    by: d100\n    rows:\n      00-09: 1\n      10+: 2", "bad-range"),
        ("effects:\n  - x: 1", "wrong-shape"),
        ("text: {2d6}", "yaml-misread"),
        ("text: Roll on table #2", "yaml-misread"),
        ("text: You take {harm", "bad-formula"),
        ('text: "a\\e[31mb"', "encoding"),
        ("text: a\x07b", "encoding"),
        ("text: *Crash* it goes", "yaml-syntax"),
        ("outcomes: {a: {text: Hello, there}}", "yaml-misread"),
        ("outcomes:\n  a:\n    then: [other(size=1, tint='red')]", "yaml-misread"),
        ("effects: {x: small[d6]}", "yaml-syntax"),
        ("effects:\n  x: != 3", "yaml-misread"),
        ("effects:\n  x: *nowhere", "yaml-misread"),
        ("effects: &loop\n  x: *loop", "circle"),
        ("effects:\n\xa0\xa0x: 1", "yaml-misread"),
    ],
)
def test_an_action_with_one_mistake_gets_one_error(check, body, expected):
    assert found(check, body) == [("error", expected)]


@pytest.mark.parametrize(
    "body",
    [
        "roll: d6\noutcomes: {1-6: a, b: {if: wet}}",
        "roll: d6\noutcomes: {a: {at: 7, if: wet}, 1-6: b}",
        "outcomes: {a: x, b: y}",
        "effects: {x: {by: level, rows: {1-5: 1, 6+: 2}}}",
    ],
)
def test_what_can_never_be_reached_is_a_warning(check, body):
    assert found(check, body) == [("warning", "unreachable")]


def test_a_hole_in_a_table_that_only_players_roll_on(check):
    problems = check("tables: {loot: {rows: {01-40: 1, 45-00: 2}}, prices: {rows: {1: 1, 5: 4, 10: 7}}}")
    assert [(problem.severity, problem.message) for problem in problems] == [
        ("warning", "No row of `loot` covers 41 to 44.")
    ]


def test_a_function_may_be_called_any_number_of_times(check):
    calls = "".join(f"  v{number}: meets(grade[d6], 'fair', {number})\n" for number in range(100))
    assert (
        check("ladders: {grade: {steps: {poor: 3-, fair: 4+}}}\nvalues:\n  meets(a, b, n): a >= b and n > 0\n" + calls)
        == []
    )


def test_a_word_that_may_be_nothing_needs_a_row_for_that(check):
    assert found(check, "roll: {if: wet, value: colour}\noutcomes: {red: a, green: b}") == [("warning", "gap")]


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ("{a: 1-3, b: 5-9}", ["gap"]),
        ("{a: 1-3, b: 7-9, c: 4-6}", ["ladder-order"]),
        ("{a: 1-4, b: 4-9}", ["overlap"]),
        ("{a: 10+, b: 5-9, c: 4 or less}", []),
        ("{a: 0+, b: 5+, c: over 9}", []),
    ],
)
def test_ladders(check, steps, expected):
    assert [problem.code for problem in check(f"ladders: {{grade: {{steps: {steps}}}}}")] == expected


@pytest.mark.parametrize(
    ("line", "token"),
    [
        ("  x: 1 + nope", "nope"),
        ('  x: "1 + nope"', "nope"),
        ("  x: 'yes and ''a'' == nope'", "nope"),
        ("  x: 2 × força − nope", "nope"),
        ("  x: >-\n    1 +\n    força + nope", "nope"),
        ("  x: 1 +\n    força + nope", "nope"),
        ("  x: &note 1 + nope", "nope"),
        ("  x: {text: 'no {força} or {nope}'}", "nope"),
        ("  x: força - 25%", "%"),
    ],
)
def test_the_caret_is_on_the_very_token(check, line, token):
    (problem,) = check(f"values:\n  força: 1\n{line}\n")
    assert problem.source_line[problem.column - 1 :][: problem.width] == token


@pytest.mark.parametrize(("sheet", "is_warned"), [("{most: 4}", True), ("{most: 10}", False), ("{luck: 1}", False)])
def test_a_default_that_a_characters_own_bound_rules_out(check, sheet, is_warned):
    problems = check(f"""
        inputs:
          luck: integer
          most: integer
          vim: {{type: integer, max: most, default: 10}}
        characters:
          rat: {sheet}
        actions:
          tire: {{set: {{vim: vim - luck}}}}
    """)
    expected = [("warning", "`vim` cannot be `10`, as `most` is 4.")] * is_warned
    assert [(problem.severity, problem.message) for problem in problems] == expected


@pytest.mark.parametrize(("word", "hint"), [("yes", "`again: {}`"), ("no", "take it away")])
def test_again_is_no_yes_or_no(check, word, hint):
    (problem,) = check(f"actions: {{go: {{roll: d6, outcomes: {{a: {{at: 1, again: {word}}}, b: {{at: 2-6}}}}}}}}")
    assert hint in problem.hint
