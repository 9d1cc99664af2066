"""Mechanics of other games, against their exact odds."""

from collections import Counter
from fractions import Fraction

import pytest

import rulewright
from support import CASES, cases

OTHERS = CASES / "mechanics" / "others.yaml"
EVERY_CONDITION = dict.fromkeys(
    ["blessed", "inspired", "queasy", "terrified", "aided", "second_attack", "long_range"], True
)

# For each mechanic: its ruleset, its action, and the inputs that a case's parameters come to.
MECHANICS = {
    "dnd5e_advantage": ("advantage", "check", dict),
    "dnd5e_death_saves": ("death-saves", "cling_to_life", dict),
    "pf2e_degrees": ("four-degrees", "check", lambda bonus, dc: {"base": bonus, "dc": dc}),
    "pf2e_stacking": (
        "four-degrees",
        "check",
        lambda base, dc, modifiers: {"base": base, "dc": dc, "item": 1} | EVERY_CONDITION,
    ),
    "pbta": ("two-dice-moves", "move", dict),
    "fate": ("fate-dice", "overcome", dict),
    "savage_worlds": ("exploding-traits", "trait_roll", dict),
    "blades": ("best-of-pool", "act", dict),
    "nested_tables": ("nested-tables", "travel", lambda tables: {}),
    "ironsworn": (OTHERS, "ironsworn", dict),
    "ten_again": (OTHERS, "ten_again", dict),
    "roll_and_keep": (OTHERS, "roll_and_keep", lambda roll, **rest: {"rolled": roll} | rest),
    "genesys": (OTHERS, "genesys", lambda pool, faces: Counter(pool)),
    "d66": (OTHERS, "two_digits", lambda ascending, rows: {"ascending": ascending}),
}


@pytest.mark.parametrize("case", cases("mechanics.json"), ids=lambda case: case["id"])
def test_odds(case):
    mechanic = case["id"].partition(".")[0]
    ruleset, action, inputs = MECHANICS[mechanic]
    odds = rulewright.load(ruleset).odds(action, inputs(**case["params"]))
    found = {name: chance for name, chance in odds.outcomes.items() if chance}
    assert found.keys() == case["outcomes"].keys()
    # Only an endless loop loses any chance; a die that stops exploding leaves the outcomes exact.
    leeway = odds.error_bound if mechanic == "nested_tables" else 0
    assert all(abs(found[name] - Fraction(chance)) <= leeway for name, chance in case["outcomes"].items())
    assert odds.error_bound < 1e-8
