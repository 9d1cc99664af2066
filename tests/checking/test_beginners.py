"""What a beginner writes for characters, and means otherwise."""

import pytest

RULES = """
    inputs:
      HP: {{type: integer, min: 0, stops: yes}}
      mood: {{type: integer, default: 0}}
    characters: {{rat: {{HP: 8}}}}
    actions:
      hit:
        inputs: {{target: character}}
        effects: {{damage: d6}}
        {}
"""


@pytest.mark.parametrize(("typed", "left"), [("-damage", 5), ("-2", 6), ("-(damage + 1)", 4)])
def test_a_bare_minus_in_set_is_warned_of_and_its_hint_takes_it_off(check, load, typed, left):
    (problem,) = check(RULES.format(f"set: {{target.HP: {typed}}}"))
    assert (problem.severity, problem.code) == ("warning", "bad-change")
    mended = load(RULES.format(f"set: {{target.HP: {problem.hint.split('`')[1]}}}"))
    assert mended.roll("hit", {"target": "rat"}, dice=[3]).after == {"target.HP": left}


@pytest.mark.parametrize("change", ["target.mood: -damage", "target.HP: -damage + target.HP"])
def test_a_minus_that_may_be_meant_is_not(check, change):
    assert check(RULES.format(f"set: {{{change}}}")) == []


def test_a_name_in_a_text_is_written_as_the_character(check):
    (problem,) = check(RULES.format('text: "{name} hits."'))
    assert "`me` is the one who acts" in problem.hint
