"""The choice is a question. Rules built on the released game, where it is only an input, keep their meaning."""

import pytest

import rulewright
from support import CASES

BUNDLED = "d100-acrobatics"
RELEASED = (CASES / "released" / "format-1" / BUNDLED).as_posix()
ACROBAT = {"DEX": 20, "rank": 16, "TMR": 6}
ON_A_LEDGE = ACROBAT | {"height": 10}
ABSOLUTE_SUCCESS = [95]
EFFECTS = "actions.balance.outcomes.absolute_success.effects"

TRIPLE_SPEED = f"""
change:
  {EFFECTS}.feet_per_round: pace * (3 if choice == 'double_speed' else 1)
"""
IN_A_FORMULA = """
actions:
  cross:
    values: {walk: balance(height=10)}
    effects: {feet: walk.feet_per_round, rounds: walk.next_roll_in}
"""
BUILT_ON_IT = {
    "nothing": "",
    "reads it in the outcome": TRIPLE_SPEED,
    "says it": "change: {actions.balance.outcomes.absolute_success.text: 'You take {choice}.'}",
    "builds on old": f"change: {{{EFFECTS}.next_roll_in: old + 1}}",
    "reads it before the roll": """
change:
  actions.balance.values.rope_penalty: old - (10 if choice == 'double_speed' else 0)
""",
    "changes its default": "change: {actions.balance.inputs.choice.default: double_speed}",
    "adds a reward": f"""
change:
  actions.balance.inputs.choice.choices: [skip_roll, double_speed, flourish]
  actions.balance.inputs.choice.default: flourish
add:
  {EFFECTS}.strike_bonus: 5 if choice == 'flourish' else 0
""",
    "moves it to the sheet": """
remove: [actions.balance.inputs.choice]
inputs:
  choice: {choices: [skip_roll, double_speed], default: double_speed}
""",
    "reads it in another input": """
add:
  actions.balance.inputs.care: {type: integer, default: "0 if choice == 'double_speed' else 5"}
change:
  actions.balance.values.rope_penalty: old + care
""",
    "reads it nowhere": f"change: {{{EFFECTS}: {{feet_per_round: 4 * pace}}}}",
    "replaces the outcome": """
change:
  actions.balance.outcomes.absolute_success:
    effects: {feet_per_round: 9 if choice == 'skip_roll' else 12}
""",
}
CALLERS = {
    "follow-up": """
actions:
  cross:
    outcomes:
      across: {then: "balance(height=10, choice='double_speed')"}
""",
    "passes on its own": """
actions:
  cross:
    inputs:
      choice: {choices: [skip_roll, double_speed], default: double_speed}
    outcomes:
      across: {then: "balance(height=10, choice=choice)"}
""",
    "formula": IN_A_FORMULA,
    "formula that declares it": """
actions:
  cross:
    effects: {feet: "balance(height=10, choice='double_speed').feet_per_round"}
""",
    "top-level value": """
values:
  stride: balance(height=10).feet_per_round
actions:
  cross:
    effects: {feet: 2 * stride}
""",
}


def never_asked(question):
    pytest.fail(f"It asked: {question.text}")


def assert_alike(games, action, inputs):
    def figures(game):
        rolls = [game.roll(action, inputs, seed=seed) for seed in range(60)]
        exact, sampled = game.odds(action, inputs), game.odds(action, inputs, sample=200, seed=1)
        return (
            [(one.dice, one.path, one.effects, one.text) for one in rolls],
            [
                {key: round(float(figure), 6) for key, figure in some.items()}
                for odds in (exact, sampled)
                for some in (odds.paths, {name: effect.mean for name, effect in odds.effects.items()})
            ],
        )

    released, bundled = map(figures, games)
    assert bundled == released


@pytest.mark.parametrize("given", [{}, {"choice": "skip_roll"}, {"choice": "double_speed"}], ids=str)
@pytest.mark.parametrize("name", BUILT_ON_IT)
def test_a_house_rule_gives_what_it_gave(load, check, name, given):
    games = [load(f"extends: {base}\n{BUILT_ON_IT[name]}") for base in (RELEASED, BUNDLED)]
    assert_alike(games, "balance", ON_A_LEDGE | given)
    # It is only asked to reword the `rule` that it outdates.
    assert {one.code for one in check(f"extends: {BUNDLED}\n{BUILT_ON_IT[name]}")} <= {"unsaid"}


@pytest.mark.parametrize("opening", ["extends: {}", "use:\n  {}: [balance]"], ids=["extends", "use"])
@pytest.mark.parametrize("name", CALLERS)
def test_a_caller_gets_what_it_got(load, name, opening):
    assert_alike([load(opening.format(base) + CALLERS[name]) for base in (RELEASED, BUNDLED)], "cross", ACROBAT)


@pytest.mark.parametrize(("answer", "feet", "rounds"), [("skip_roll", 3, 32), ("double_speed", 6, 16)])
def test_the_answer_picks_the_reward(answer, feet, rounds):
    result = rulewright.load(BUNDLED).roll("balance", ON_A_LEDGE, dice=ABSOLUTE_SUCCESS, answers=[answer])
    assert result.effects == {"feet_per_round": feet, "next_roll_in": rounds}


@pytest.mark.parametrize(
    ("given", "die", "feet"), [({}, 50, 3), ({"choice": "double_speed"}, 95, 6), ({"choice": "skip_roll"}, 95, 3)]
)
def test_it_is_not_asked_after_a_lesser_result_or_once_declared(given, die, feet):
    result = rulewright.load(BUNDLED).roll("balance", ON_A_LEDGE | given, dice=[die], choose=never_asked)
    assert result.effects["feet_per_round"] == feet


@pytest.mark.parametrize(
    "house_rule",
    [
        "remove: [actions.balance.inputs.choice]\nchange:",
        "change:\n  actions.balance.inputs.choice: {choices: [rest, hurry], default: rest}",
        "change:\n  actions.balance.inputs.choice: flag",
        "change:\n  actions.balance.inputs.choice.choices: [rest]\n  actions.balance.inputs.choice.default: rest",
    ],
    ids=["no choice", "another input", "a flag", "other words"],
)
def test_a_house_rule_can_do_without_its_words(load, house_rule):
    rules = f"{house_rule}\n  {EFFECTS}: {{feet_per_round: 4 * pace}}"
    assert_alike([load(f"extends: {base}\n{rules}") for base in (RELEASED, BUNDLED)], "balance", ON_A_LEDGE)


def test_a_house_rule_can_have_it_always_declared(load):
    game = load(f"extends: {BUNDLED}\nremove: [actions.balance.inputs.choice.default]")
    result = game.roll("balance", ON_A_LEDGE | {"choice": "skip_roll"}, dice=ABSOLUTE_SUCCESS, choose=never_asked)
    assert result.effects == {"feet_per_round": 3, "next_roll_in": 32}


def test_it_is_asked_before_a_roll_that_it_changes(load):
    game = load(f"extends: {BUNDLED}\n{BUILT_ON_IT['reads it before the roll']}")
    # 85 and a skill of 95 are an absolute success, but not with 10 off.
    rolls = [game.roll("balance", ON_A_LEDGE, dice=[85], answers=[one]) for one in ("skip_roll", "double_speed")]
    assert [one.outcome for one in rolls] == ["absolute_success", "success"]


def test_a_call_can_declare_it(load):
    game = load(f"extends: {BUNDLED}\n{CALLERS['follow-up']}")
    assert game.roll("cross", ACROBAT, dice=ABSOLUTE_SUCCESS, choose=never_asked).effects["feet_per_round"] == 6


@pytest.mark.parametrize(
    "rules",
    [
        "inputs:\n  way: {choices: [a, b], default: a, ask: Which}\nactions:\n  go: {text: '{way}'}",
        "actions:\n  go:\n    inputs:\n      way: {type: integer, default: 1, ask: Which}\n    roll: d6 + way",
    ],
    ids=["top-level", "no choices"],
)
def test_other_inputs_cannot_ask(check, rules):
    assert [problem.code for problem in check(rules)] == ["bad-question"]


def test_a_house_rule_reads_the_answer_as_the_choice(load):
    game = load(f"extends: {BUNDLED}\n{TRIPLE_SPEED}")
    result = game.roll("balance", ON_A_LEDGE, dice=ABSOLUTE_SUCCESS, answers=["double_speed"])
    assert result.effects == {"feet_per_round": 9, "next_roll_in": 16}


def test_best_play_for_speed_is_to_double_it():
    game = rulewright.load(BUNDLED)
    declared = game.odds("balance", ON_A_LEDGE | {"choice": "double_speed"}).effects["feet_per_round"].mean
    goal = game.odds("balance", ON_A_LEDGE, best="feet_per_round").goal
    assert goal.usual < goal.value == pytest.approx(declared)


def test_a_formula_takes_the_usual_answer(load, check):
    rules = f"extends: {BUNDLED}\n{IN_A_FORMULA}"
    assert not check(rules)
    result = load(rules).roll("cross", ACROBAT, dice=ABSOLUTE_SUCCESS, choose=never_asked)
    assert (result.effects, list(result.answers)) == ({"feet": 3, "rounds": 32}, [])


@pytest.mark.parametrize("script", [{}, {"answers": ["yes"]}], ids=str)
def test_best_play_leaves_a_question_in_a_formula_alone(load, script):
    game = load("""
        extends: flat-d100
        actions:
          cross:
            do:
              go: {ask: Go?, default: no}
            effects: {feet: balance(height=10).feet_per_round if go else 0}
    """)
    usual = game.odds("balance", ON_A_LEDGE).effects["feet_per_round"].mean
    assert game.odds("cross", ACROBAT, best="feet", **script).goal.value == pytest.approx(usual)


def test_a_house_rule_cannot_leave_its_own_question_unasked(check):
    problems = check(f"""
        extends: {BUNDLED}
        actions:
          dare:
            do:
              bold: {{ask: Dare you?, default: yes}}
            effects: {{feet: 1 + bold}}
          cross:
            effects: {{feet: dare().feet}}
    """)
    assert [(problem.severity, problem.code) for problem in problems] == [("error", "bad-step")]


def test_a_formula_of_the_command_line_can_call_it(run):
    given = [f"{name}={value}" for name, value in ACROBAT.items()]
    result = run("roll", BUNDLED, "--formula", "balance(height=10).next_roll_in", *given, "--dice", "95", "--quiet")
    assert "32" in result.out


def test_another_action_has_no_choice():
    with pytest.raises(rulewright.UsageError, match="no input called `choice`"):
        rulewright.load(BUNDLED).roll("free_move", ACROBAT | {"choice": "double_speed"})
