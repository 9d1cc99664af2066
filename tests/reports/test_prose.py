import random
from collections import defaultdict

import pytest

from rulewright.notation.syntax import Constant
from rulewright.reports.prose import Prose

RULES = """
inputs:
  a: {type: integer, min: 1, max: 5, default: 1}
  b: {type: integer, min: 1, max: 5, default: 1}
  lit: {type: flag, default: no}
tables:
  steep:
    rows: {2 or less: 1, otherwise: 4}
values:
  twice(x): 2 * x
"""


@pytest.fixture
def worded(load):
    def worded(formulas, prose=Prose):
        actions = "".join(f'  f{n}:\n    effects:\n      result: "{formula}"\n' for n, formula in enumerate(formulas))
        ruleset = load(f"{RULES}actions:\n{actions}")
        say = prose(ruleset.analysis).say
        return ruleset, [
            say(action.outcomes[0].effects["result"].value) for action in ruleset.analysis.rules.actions.values()
        ]

    return worded


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ("dice(a + 1, 6)", "a number of d6 equal to (a + 1)"),
        ("(a + 1) * d6", "(a + 1) × d6"),
        ("dice(1 + 1, 4) + 1", "2d4 + 1"),
        ("dice(1, [6])", "a die with faces 6"),
        ("dice(1, 66)", "a die with 66 sides"),
        ("mod(a + 1, b * 2)", "the remainder when (a + 1) is divided by (b × 2)"),
        ("(1/2)^a", "(1/2)^a"),
        ("floor(a / 2) if lit else 0", "if lit then (a ÷ 2, rounded down), otherwise 0"),
        ("2d20kh1", "the higher of two d20"),
        ("4d6dl1", "4d6, keeping the highest three"),
        ("d6!", "d6, rolling again and adding whenever a die shows 6 or more"),
        ("count(4d6 >= 5)", "the number of dice in 4d6 that show at least 5"),
        ("1 if not a in [1, 2] else 0", "1 if a is neither 1 nor 2, otherwise 0"),
        ("d20 + steep[3]", "d20 + 4"),
        ("d20 + max(2, 3) - 5", "d20 - 2"),
        (f"max({'a, ' * 19}b)", f"the greatest of {'a, ' * 18}a and b"),
    ],
)
def test_a_formula_reads_as_a_rulebook_would_put_it(worded, formula, words):
    assert worded([formula])[1] == [words]


def test_figures_that_are_put_in_are_worked_out(worded):
    class WithFigure(Prose):
        def stands_for(self, name):
            return Constant(name.span, 4) if name.key == "a" else None

    formulas = ["a * 3 + 1", "dice(a, 6) if a > 2 else b", "1 if lit and a == 4 else 0"]
    assert worded(formulas, WithFigure)[1] == ["13", "4d6", "1 if lit, otherwise 0"]


def test_steps_outcomes_groups_and_texts_are_worded_for_a_player(load):
    rules = load("""
        inputs:
          standing: {type: flag, default: yes}
          HP: {type: integer, default: 3}
        ladders:
          grade:
            steps:
              bad: {at: 3 or less, title: a fumble}
              good: 4+
        actions:
          leap:
            roll: d6
            outcomes:
              fell: {at: 1, title: a tumble}
              over: {at: otherwise}
          watch:
            inputs: {foes: {type: group}}
            values:
              step: grade[d6] == 'bad'
              outcome: leap().outcome == 'fell'
              group: count(foes where it.standing) == 0
              members: count(foes.HP <= 2)
            text: "{me} takes {2d4} damage, and waits {min(d4, 3)} rounds."
    """).analysis
    watch, say = rules.rules.actions["watch"], Prose(rules).say
    assert [say(value.value) for value in watch.values.values()] + [say(watch.text)] == [
        "(the step on the grade ladder for d6) is a fumble",
        "leap is a tumble",
        "nobody in foes is standing",
        "the number of those in foes whose HP is at most 2",
        "The actor takes 2d4 damage, and waits (the lesser of d4 and 3) rounds.",
    ]


# Each family holds the same parts in the same order, so that only brackets and wording can tell them apart.
SHAPES = [
    *(f"({{}} {sign} {{}})" for sign in "+-*"),
    *("min({}, {})", "max({}, {})", "mod({}, abs({}) + 1)", "({} if lit else {})", "(1 if {} < {} else 2)"),
    *("(1 if {} in [1, 2] or lit else {})", "(2 if not ({} == 1 and lit) else {})"),
]
WRAPS = ["{}", "{}", "floor({} / 2)", "(-{})", "({}^2)", "twice({})", "steep[{}]", "abs({})"]
LEAVES = ["a", "b", "2", "d2", "2d2kh1", "2d2kl1", "dice(a + 1, 2)", "((a + 1) * d2)", "dice(1, a)"]


def family(chance):
    x, y, z = chance.choices(LEAVES, k=3)
    for wrap in chance.sample(WRAPS, 2):
        outer, inner = (shape.format for shape in chance.choices(SHAPES, k=2))
        for first, second in ((outer, inner), (inner, outer)):
            yield wrap.format(first(second(x, y), z))
            yield first(wrap.format(second(x, y)), z)
            yield first(second(x, wrap.format(y)), z)
            yield first(second(x, y), wrap.format(z))
            yield wrap.format(first(x, second(y, z)))
            yield first(x, wrap.format(second(y, z)))
            yield first(x, second(y, wrap.format(z)))


@pytest.mark.parametrize("seed", range(4))
def test_formulas_that_differ_in_meaning_never_share_a_wording(worded, seed):
    chance = random.Random(seed)
    formulas = sorted({formula for _ in range(10) for formula in family(chance)})
    ruleset, wordings = worded(formulas)
    sharing = defaultdict(list)
    for n, words in enumerate(wordings):
        sharing[words].append(n)
    shared = {words: group for words, group in sharing.items() if len(group) > 1}
    assert shared
    for words, group in shared.items():
        for inputs in ({"a": 1, "b": 3, "lit": True}, {"a": 3, "b": 2, "lit": False}, {"a": 2, "b": 5, "lit": True}):
            first, *others = (ruleset.odds(f"f{n}", inputs).effects["result"].values for n in group)
            assert all(other == first for other in others), (words, [formulas[n] for n in group])
