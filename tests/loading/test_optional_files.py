"""An included file that is `optional` gives way to a house rule that does not fit it."""

import pytest

import rulewright

FILES = {
    "game.yaml": "include: more.yaml\nvalues: {luck: 2, spare: 1}\nactions: {old_one: {effects: {x: luck}}}",
    "more.yaml": "optional: yes\nactions: {new_one: {inputs: {wind: flag}, effects: {x: spare}}}",
}


def with_rule(text):
    return {"files": FILES | {"mine.yaml": f"extends: game.yaml\n{text}"}}


@pytest.mark.parametrize("text", ["remove: [values.spare]", "inputs: {wind: integer}", "values: {new_one: 3}"])
def test_it_is_left_out_with_a_warning(text):
    game = rulewright.load("mine.yaml", **with_rule(text))
    assert game.actions == ("old_one",)
    assert [(one.code, "`more.yaml`" in one.message) for one in game.warnings] == [("left-out", True)]


def test_it_stays_where_it_fits():
    game = rulewright.load("mine.yaml", **with_rule("change: {values.spare: 5}"))
    assert (game.roll("new_one").effects, game.warnings) == ({"x": 5}, ())


def test_a_mistake_in_a_change_to_it_is_an_error():
    (problem,) = rulewright.check("mine.yaml", **with_rule("change: {actions.new_one.effects.x: spar}"))
    assert (problem.severity, problem.code) == ("error", "unknown-name")


def test_its_own_mistake_is_an_error():
    files = FILES | {"more.yaml": "optional: yes\nvalues: {x: nope}"}
    assert [one.severity for one in rulewright.check("game.yaml", files=files)] == ["error"]
