"""A hint about a pack, if followed, gives the rule that was meant."""

import pytest

from rulewright import api

PACK = "inputs:\n  pack: {list: [lucky charm, old eel pie, rope]}\n"


def problems(rules):
    return api.check("main.yaml", files={"main.yaml": PACK + rules})


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("lucky charm in pack", "\"'lucky charm' in pack\""),
        ('"old eel pie not in pack"', "\"'old eel pie' not in pack\""),
        ("d6 > 3 and lucky charm in pack", "d6 > 3 and 'lucky charm' in pack"),
        ("count(pack - lucky charm) > 1", "count(pack - 'lucky charm') > 1"),
        ("'count(pack + lucky charm) > 1'", "\"count(pack + 'lucky charm') > 1\""),
        ("'lucky charm' in pack  # a note", "\"'lucky charm' in pack\""),
    ],
)
def test_an_entry_is_shown_with_the_quotes_that_it_needs(wrong, right):
    rules = "values:\n  bonus:\n    if: {}\n    value: 2\n"
    [problem] = problems(rules.format(wrong))
    assert f"`{right}`" in problem.hint or f"`if: {right}`" in problem.hint
    assert not problems(rules.format(right))


def test_a_cost_for_every_outcome_is_sent_to_a_step(run, write):
    rules = """
actions:
  spend:
    set: {pack: pack - 'lucky charm'}
  go:
    COST
    roll: d6
    outcomes:
      lose: {at: 1-3}
      win: {at: 4-6, set: {pack: pack + 'rope'}}
"""
    [problem] = problems(rules.replace("COST", "set: {pack: pack - 'lucky charm'}"))
    assert "`paid: spend()`" in problem.hint
    mended = write(PACK + rules.replace("COST", "do: {paid: spend()}"))
    said = run("roll", mended, "go", "pack=lucky charm", "--dice", "5", "--quiet").out
    assert "lost lucky charm" in said
    assert "gained rope" in said
