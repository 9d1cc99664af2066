from contextlib import suppress
from random import Random

import pytest

import rulewright
from generated import Generator, TooManyRolls, assert_odds_match_every_roll
from support import seeds


def test_generated_rules(write):
    compared = 0
    for seed in seeds(150):
        text = Generator(Random(seed)).ruleset()
        path = write(text)
        if any(problem.code != "unreachable" for problem in rulewright.check(path)):
            continue
        with suppress(TooManyRolls):
            try:
                assert_odds_match_every_roll(rulewright.load(path), "main", {"f": seed % 2 == 0})
            except (AssertionError, rulewright.Error) as error:
                pytest.fail(f"Seed {seed}: {error}\n{text}")
            compared += 1
    assert compared > len(seeds(150)) / 3


@pytest.mark.parametrize(
    "effects",
    [
        "{one: x - x, other: x * x}",
        "{one: x + y, other: x}",
        "{one: x + y, other: x - y, third: y}",
        "{one: x + y + p >= 9, other: x, third: highest(p)}",
        "{one: (x if x + y > 4 else y), other: p}",
        "{one: count(p >= 2), other: highest(p), third: largest_set(p)}",
        "{one: p - highest(p), other: lowest(p)}",
        '{one: "highest(pool(p, x), 2)", other: x, third: count(p == 3)}',
        '{one: "pool(x, x)", other: "largest_set(pool(x, x, y))"}',
        '{one: "lowest(pool(highest(p, 2), y), 2)", other: p}',
        '{one: "lowest(highest(p, 2))", other: "dice(x, 2)"}',
        "{one: r.total, other: r.half, third: r.outcome}",
        "{one: r.half + r.total, other: r.first, third: r.roll}",
        "{one: r.outcome == 'skipped', other: r.roll}",
    ],
)
def test_a_roll_that_is_read_twice(load, effects):
    rules = load(f"""
        values: {{x: d4, y: d3, p: 3d3, r: inner()}}
        actions:
          inner:
            roll: x + y
            effects: {{first: x, total: x + d2, half: floor(total / 2)}}
            outcomes:
              skipped: {{if: d2 == 1}}
              low: {{at: 4 or less}}
              high: {{at: 5+}}
          main:
            effects: {effects}
    """)
    assert_odds_match_every_roll(rules, "main", most=2000)


def test_effects_that_share_no_dice_need_no_joint_distribution(load):
    scores = ", ".join(f"s{number}: 4d6kh3" for number in range(6))
    rules = load(f"actions: {{main: {{effects: {{{scores}, total: s0 + s1 + s2 + s3 + s4 + s5}}}}}}")
    odds = rules.odds("main")
    # 15869 / 1296 is the mean of the best three of four dice.
    assert odds.effects["s3"].mean * 1296 == 15869
    assert odds.effects["total"].mean * 1296 == 6 * 15869


def test_a_roll_that_fails_only_matters_where_it_is_read(load):
    rules = load("""
        inputs: {careful: flag}
        actions:
          inner:
            values: {die: d2}
            roll: 6 / (die - 1)
            outcomes:
              blocked: {if: die == 1}
              rolled: {at: otherwise}
          main:
            values: {r: inner()}
            effects: {x: 0 if careful and r.outcome == 'blocked' else r.roll}
    """)
    assert rules.odds("main", {"careful": True}).effects["x"].mean == 3
    with pytest.raises(rulewright.RuleError, match="divides by zero"):
        rules.odds("main")
