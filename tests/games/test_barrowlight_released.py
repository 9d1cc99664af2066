"""Commands, sheets and house rules made for the released Barrowlight mean the same in the bundled one."""

import json
from fractions import Fraction

import pytest
import yaml

import rulewright
from support import CASES, seeds

RELEASED = CASES / "released" / "format-1" / "barrowlight"
HURT = {"max_HP": 5, "HP": 2}
COMMANDS = [
    ("make_delver", {}),
    ("save", {"me": "pell", "score": "wits"}),
    ("hazard", {"me": "hedda", "score": "might"}),
    ("attack", {"me": "osk", "target": "skeleton"}),
    ("attack", {"might": 2, "target": "rat"}),
    ("attack", {"HP": 6, "target": "rat"}),
    ("take_turn", {"me": "ghoul", "party": ["hedda"], "foes": ["rat"]}),
    ("fight", {"party": ["pell", HURT], "foes": ["rat", "adder"]}),
    ("tend", {"me": "pell", "patient": HURT}),
    ("catch_breath", {"me": HURT}),
    ("rest", {"party": [HURT, "hedda"], "candle": 3}),
    ("burn", {}),
    ("explore", {"party": ["hedda", "pell"]}),
    ("search", {"me": "pell"}),
    ("buy_salve", {"silver": 7, "salves": 20}),
]
HOUSE_RULES = {
    "none": "title: As it is",
    "figures": """
change:
  values.standing: HP > 1
  inputs.candle.max: 8
  tables.wanderers.weights.king: 9
  characters.rat.max_HP: 2
  actions.attack.roll: old + 1
  actions.attack.outcomes.hit.if: old or roll == 5
  actions.fight.values.order: in_order(foes, party, by=it.wits)
  actions.take_turn.outcomes.attacks.then: attack(target=one_of(enemies))
  actions.tend.outcomes.tended.effects.healing: old + wits
remove: [tables.wanderers.weights.rat, actions.explore.outcomes.trap.then, actions.rest.outcomes.too dark]
""",
    "its own questions, flight and pack": """
inputs:
  pack: {type: integer, default: 0}
  fled: flag
add:
  actions.attack.do.wild: {ask: "Swing wildly?", default: no}
  actions.attack.outcomes.feeble: {before: hit, if: roll == 9}
  actions.fight.outcomes.fled: {before: round, if: count(party.standing) < count(party)}
actions:
  flee: {set: {fled: yes}}
""",
    "a wanderer with no sheet": "add: {tables.wanderers.weights.dragon: 1}",
    "a monster less": "remove: [characters.king]",
    "names of the later chapters": "inputs: {knapsack: {type: integer, default: 0}, wares: flag}",
    "a default of its own": "add: {inputs.max_HP.default: 6}",
    "every outcome covered": """
actions:
  feint:
    inputs: {target: character}
    do: {blow: attack(target=target)}
    roll: blow.outcome
    outcomes: {hit: It lands., miss: It does not.}
  ambush:
    inputs: {party: group, foes: group}
    do: {brawl: "fight(party=party, foes=foes)"}
    roll: brawl.outcome
    outcomes: {won: Good., lost: Bad.}
  dare:
    roll: save(score='might').outcome
""",
}


def both(house_rule):
    return [
        rulewright.load("house.yaml", files={"house.yaml": f"extends: {base}\n{house_rule}", **released_files()})
        for base in ("./old", "barrowlight")
    ]


def released_files():
    return {f"old/{path.name}": path.read_bytes() for path in RELEASED.glob("*.yaml")}


def rolled(rules, action, inputs, seed):
    result = rules.roll(action, inputs, seed=seed)
    return result.dice, result.assumed, result.path, result.effects, result.text, result.changes, result.after


def figures(rules, action, inputs):
    odds = rules.odds(action, inputs)
    return odds.outcomes, *({name: one.values for name, one in part.items()} for part in (odds.effects, odds.after))


def paths_in(node, path):
    if isinstance(node, dict) and node:
        for key, child in node.items():
            yield from paths_in(child, f'{path}."{key}"')
    else:
        yield path, node


@pytest.mark.parametrize("name", HOUSE_RULES)
def test_a_seed_gives_the_same_roll_with_the_same_questions(name):
    old, new = both(HOUSE_RULES[name])
    for action, inputs in COMMANDS:
        for seed in seeds(8):
            assert rolled(new, action, inputs, seed) == rolled(old, action, inputs, seed), (action, seed)


def test_every_released_action_has_the_same_odds():
    old, new = both(HOUSE_RULES["none"])
    assert set(old.actions) <= {action for action, _ in COMMANDS}
    for action, inputs in COMMANDS:
        assert figures(new, action, inputs) == figures(old, action, inputs), action


def test_every_released_path_can_be_changed():
    changes = {}
    for text in released_files().values():
        for section, rules in yaml.load(text, yaml.BaseLoader).items():
            if section in ("inputs", "values", "tables", "characters", "effects", "actions"):
                changes.update(paths_in(rules, section))
    assert len(changes) > 200
    old, new = both(f"change: {json.dumps(changes)}")
    for action, inputs in COMMANDS:
        assert rolled(new, action, inputs, 1) == rolled(old, action, inputs, 1), action


def test_a_game_without_salves_still_fights():
    sides = {"party": ["hedda"], "foes": ["ghoul"]}
    old, new = (rolled(rules, "fight", sides, 1) for rules in both("remove: [actions.tend]"))
    assert new == old


def test_the_released_examples_pass(run, write):
    write("extends: barrowlight\n" + (RELEASED / "examples.yaml").read_text("utf-8"))
    assert "12 examples passed and 0 failed" in run("test", "rules.yaml").out


def test_only_an_attack_by_someone_who_is_down_differs():
    inputs = {"me": {"max_HP": 6, "HP": 0}, "target": "rat"}
    old, new = (rules.odds("attack", inputs).outcomes.get("hit", 0) for rules in both(HOUSE_RULES["none"]))
    assert (old, new) == (Fraction(21, 36), 0)


def test_on_the_usual_answers_fighting_it_out_is_the_released_fight():
    old, new = both(HOUSE_RULES["none"])
    sides = {"party": ["hedda", "osk", "pell"], "foes": ["ghoul", "skeleton", "hound"]}
    for seed in seeds(20):
        plain, chosen = old.roll("fight", sides, seed=seed), new.roll("fight_it_out", sides, seed=seed)
        for part in ("dice", "outcome", "effects", "text", "changes"):
            assert getattr(chosen, part) == getattr(plain, part), (part, seed)
