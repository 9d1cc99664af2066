import pytest

import rulewright


@pytest.mark.parametrize(
    ("rules", "warnings"),
    [
        ("values: {up: {value: HP > 0, label_if_no: Down}}", 0),
        ("values: {up: {value: HP, label_if_no: Down}}", 1),
        ("values: {up: {value: HP > d6, label_if_no: Down}}", 1),
        ("values: {'up(n)': {value: HP > n, label_if_no: Down}}", 1),
        ("actions: {go: {values: {up: {value: HP > 0, label_if_no: Down}}, effects: {able: up}}}", 1),
    ],
)
def test_a_label_that_could_never_be_shown_is_warned_of(rules, warnings):
    problems = rulewright.check("a.yaml", files={"a.yaml": f"inputs: {{HP: integer}}\n{rules}\n"})
    assert [("label_if_no" in one.message, one.severity) for one in problems] == [(True, "warning")] * warnings
