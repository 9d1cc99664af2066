from fractions import Fraction

import pytest

import rulewright


def value_of(formula, *dice):
    return rulewright.formula(formula).roll(rulewright.FORMULA, dice=dice).effects["value"]


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("1/3 + 1/6", Fraction(1, 2)),
        ("10 - 2 - 3", 5),
        ("12 / 2 / 3", 2),
        ("-2^2", -4),
        ("2^3^2", 512),
        ("2**-1", Fraction(1, 2)),
        ("08 + .5", Fraction(17, 2)),
        ("2x3 + 2 X (1 + 1)", 10),
        ("6 ÷ 4 − 1", Fraction(1, 2)),
        ("YES + True + no", 2),
        ("max(yes, 0)", 1),
        ("yes if yes else 2", 1),
        ("1 < 2 <= 2 != 3", True),
        ("NOT 1 > 2 AND no OR yes", True),
        ("'Near Success' in ['a', 'near_success']", True),
        ('‘thief’s tools’ == "thief\'s tools"', True),
        ("2 not in [1, 3]", True),
        ("1 if no else 2 if no else 3", 3),
        ("round(-2.5)", -3),
        ("round(1.005, 2)", Fraction(101, 100)),
        ("round(1250, -2)", 1300),
        ("mod(7, -3)", -2),
        ("clamp(high=3, x=7, low=1)", 3),
    ],
)
def test_without_dice(formula, expected):
    found = value_of(formula)
    assert (found, type(found)) == (expected, type(expected))


@pytest.mark.parametrize(
    ("formula", "dice", "expected"),
    [
        ("2D6x10", [1, 2], 30),
        ("d% + 2dF", [100, -1, -1], 98),
        ("2d66", [1, 2, 6, 5], 77),
        ("4d6dl1", [1, 2, 3, 4], 9),
        ("4d6dh", [1, 2, 3, 4], 6),
        ("2d6kh5", [1, 2], 3),
        ("2d6dl5", [1, 2], 0),
        ("2d6!==7", [6, 1, 3], False),
        ("dice(2, 6, reroll=2, explode=6)", [2, 6, 1, 1, 1], 8),
        ("count(dice(2, 10, extra=10) >= 8)", [10, 10, 3, 8], 3),
        ("count(3d6 in [1, 6])", [1, 2, 6], 2),
        ("highest(pool(d12, 2d8), 2)", [1, 7, 5], 12),
        ("largest_set(5d6)", [2, 3, 2, 3, 2], 3),
        ("d4 - d6", [4, 1], 3),
        ("d6 > 1 and d8 > 1", [1], False),
        ("d4 if d2 == 1 else d6", [2, 6], 6),
    ],
)
def test_with_dice(formula, dice, expected):
    assert value_of(formula, *dice) == expected


@pytest.mark.parametrize(
    ("formula", "fix"),
    [
        ("10 - 25%", "0.75"),
        ("1 = 1", "=="),
        ("1,5", "1.5"),
        ("2(1 + 1)", "`*`"),
        ("2 d6", "dice(n, 6)"),
        ("7 // 2", "floor"),
        ("yes && no", "`and`"),
        ("1 => 2", "`>=`"),
        ("1 if yes", "else"),
        ("(1", "Add a `)`"),
        ("1)", "no opening"),
        ("1 +", "stops short"),
        ("'open", "never closed"),
        ("2²", "superscript two"),
    ],
)
def test_what_is_ambiguous_is_refused_with_the_fix(formula, fix):
    with pytest.raises(rulewright.RuleError) as raised:
        rulewright.formula(formula)
    assert fix in str(raised.value)
