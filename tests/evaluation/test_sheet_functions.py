"""`if_given` and `dice_of`."""

from fractions import Fraction

import pytest

RULES = """
    inputs: {most: integer, HP: {type: integer, default: most}, blow: {type: dice, default: 2d2 + 4}}
    actions:
      stand:
        inputs: {party: {type: group, default: []}}
        effects: {up: "if_given(HP > 0, yes)", others: "count(party where if_given(it.HP, 1) >= d2)"}
      crush:
        effects: {harm: blow + dice_of(blow)}
"""


@pytest.mark.parametrize(("given", "up"), [({}, True), ({"HP": 0}, False), ({"most": 0}, False), ({"HP": 6}, True)])
def test_a_score_that_a_sheet_lacks_has_a_stand_in(load, given, up):
    game = load(RULES)
    assert game.roll("stand", given).effects["up"] is up
    assert (
        game.odds("stand", given).effects["up"].chance == game.odds("stand", given, sample=5).effects["up"].chance == up
    )


def test_each_member_has_its_own_stand_in(load):
    party = {"party": [{}, {"HP": 0}, {"HP": 2}]}
    assert load(RULES).odds("stand", party).effects["others"].values == {1: Fraction(1, 2), 2: Fraction(1, 2)}
    assert load(RULES).odds("stand", party, sample=50, seed=1).effects["others"].values.keys() == {1, 2}


def test_it_cannot_roll(check):
    assert (
        "cannot roll"
        in check("inputs: {HP: integer}\nactions: {go: {effects: {x: 'if_given(HP + d6, 0)'}}}")[0].message
    )


@pytest.mark.parametrize(
    ("blow", "dice", "harm"), [("2d8 + 4", [1, 2, 3, 4], 14), ("3", [], 3), ("1 - d4 + d6 * 2", [1, 2, 3, 4], 9)]
)
def test_only_the_dice_are_rolled_again(load, blow, dice, harm):
    assert load(RULES).roll("crush", {"blow": blow}, dice=dice).effects == {"harm": harm}


def test_the_odds_of_only_the_dice(load):
    assert load(RULES).odds("crush").effects["harm"].mean == 4 * Fraction(3, 2) + 4
    assert load(RULES).odds("crush", sample=200, seed=1).effects["harm"].values.keys() == {8, 9, 10, 11, 12}
