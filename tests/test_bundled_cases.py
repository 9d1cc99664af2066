"""Both systems, against rolls and odds that were worked out without the engine."""

from functools import cache

import pytest

import rulewright
from support import cases

CASES = cases("bundled.json")


@cache
def load(ruleset, *house_rules):
    return rulewright.load(ruleset, house_rules)


def each(key):
    return pytest.mark.parametrize("case", [case for case in CASES if key in case], ids=lambda case: case["name"])


def assert_close(found, expected, within):
    for key in found.keys() | expected.keys():
        assert float(found.get(key, 0)) == pytest.approx(float(expected.get(key, 0)), abs=within), key


@each("dice")
def test_roll(case):
    result = load(case["ruleset"], *case["house_rules"]).roll(case["action"], case["inputs"], dice=case["dice"])
    assert (result.outcome, result.path) == (case["expect"]["outcome"], case["expect"]["path"])
    assert_close(result.effects, case["expect"]["effects"], 1e-9)
    assert result.text


@each("odds")
def test_odds(case):
    odds = load(case["ruleset"], *case["house_rules"]).odds(case["action"], case["inputs"])
    expected = case["odds"]
    assert list(odds.outcomes) == list(expected["outcomes"])
    assert_close(odds.outcomes, expected["outcomes"], 1e-8)
    assert_close(odds.paths, {tuple(path["path"]): path["chance"] for path in expected["paths"]}, 1e-8)
    assert_close({name: effect.mean for name, effect in odds.effects.items()}, expected["means"], 1e-5)
    assert odds.error_bound < 1e-8
