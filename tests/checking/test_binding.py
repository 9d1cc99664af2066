"""Names are bound once, by scope, and the analysis is there in spite of errors."""

import pytest

from rulewright.api import read
from rulewright.notation.syntax import Name


@pytest.mark.parametrize(
    "broken",
    [
        "inputs: {bonus: integer}\n    values: {bonus: 1}",
        "inputs: {bonus: int}",
        "inputs: {bonus: {type: integer, min: 3, max: 1}}",
        "inputs: [bonus]",
        "imputs_of_mine: {bonus: integer}",
        "values: {bonus: 1, bonus: 2}",
    ],
)
def test_a_name_that_is_broken_in_one_action_is_still_unknown_in_another(check, broken):
    problems = check(f"actions:\n  two:\n    effects: {{x: bonus}}\n  one:\n    effects: {{x: bonus}}\n    {broken}\n")
    assert [problem.line for problem in problems if problem.code == "unknown-name"] == [3]
    assert len(problems) == 2


def test_a_name_that_is_broken_at_the_top_is_no_mistake_in_any_action(check):
    problems = check("inputs: {bonus: int}\nactions:\n  one: {effects: {x: bonus}}\n  two: {effects: {x: bonus}}")
    assert [problem.line for problem in problems] == [1]


def test_the_analysis_of_broken_rules_has_references_and_types(write):
    loaded = read(
        write("""
        values:
          total: 2d6
          broken: nothing +
        actions:
          go:
            values:
              half(total): total / 2
            effects:
              total: total + unknown
            text: "{total} {half(3)}"
        """)
    )
    assert loaded.ruleset is None
    analysis = loaded.analysis
    lines = {
        name.span.line + 1: symbol.span.line + 1
        for name, symbol in analysis.references.items()
        if isinstance(name, Name) and name.key == "total"
    }
    assert lines == {7: 7, 9: 2, 10: 9}
    extent = analysis.types[analysis.rules.values["total"]].extent
    assert (extent.low, extent.high) == (2, 12)
    with pytest.raises(TypeError):
        analysis.types[None] = None
