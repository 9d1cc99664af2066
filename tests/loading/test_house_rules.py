import pytest

import rulewright

BASE = """
    inputs:
      size: integer
    values:
      bonus: {title: Bonus, value: 1}
      modifiers:
        title: Modifiers
        value:
          sum: {luck: 2}
      half(x): x / 2
    tables:
      cost: {rows: {0.5: 1, 1-3: 2, 4+: d4}}
      arms: {columns: [harm, kind], text_columns: [kind], rows: {axe: [6, edge]}}
    actions:
      go:
        roll: d6
        effects: {total: "bonus + modifiers + half(4) + cost[0.5] + cost[2] + arms['axe']['harm']"}
        outcomes: &shared
          miss: {at: 1-3, text: "No {arms['axe']['kind']}."}
          4-6: Yes.
      twin:
        roll: d6
        outcomes: *shared
"""
USUAL_TOTAL = 14


@pytest.fixture
def house(write):
    write(BASE, "base.yaml")
    return lambda text, name="house.yaml": write(f"extends: ./base.yaml\n{text}\n", name)


@pytest.mark.parametrize(
    ("text", "gain"),
    [
        ("change: {values.bonus: 3}", 2),
        ("change: {VALUES.Bonus.value: old + 5}", 5),
        ("change: {values.modifiers.sum.luck: old * 2}", 2),
        ("change: {values.modifiers.value.sum.Luck.value: 3}", 1),
        ("add: {values.modifiers.sum.charm: 4}", 4),
        ("add: {values.modifiers.sum.luck.if: no}", -2),
        ("change: {values.half: old + x}", 4),
        ("change: {values.half(y): y}", 2),
        ("change: {'values.half(x, y)': x / 2, actions.go.effects.total: 'half(4, 0)'}", 2 - USUAL_TOTAL),
        (
            "add: {tables.arms.rows.bow: {before: axe, value: [1, point]}}\n"
            "change: {values.bonus: \"arms['bow']['harm'] + 1\"}",
            1,
        ),
        ("change: {'tables.cost.rows.\"0.5\"': 2}", 1),
        ("change: {tables.cost.rows.1 to 3: 5}", 3),
        ("change: {tables.arms.rows.axe.harm: old + 1}", 1),
        ("remove: tables.cost.rows.1-3\nadd: {tables.cost.rows.2: 9}", 7),
        ("values: {extra: 8}\nchange: {values.bonus: old + extra}", 8),
        ("add: {actions.go.values.own: 3}\nchange: {actions.go.effects.total: old + own}", 3),
        ("add: {actions.go.outcomes.miss.effects.total: 0}", -USUAL_TOTAL),
    ],
)
def test_each_way_to_reach_a_rule(house, text, gain):
    assert rulewright.load(house(text)).roll("go", dice=[1]).effects["total"] == USUAL_TOTAL + gain


def test_text_short_forms_and_aliases(house):
    rules = rulewright.load(
        house("change:\n  actions.go.outcomes.4 to 6.text: '{old} Really.'\n  tables.arms.rows.axe.kind: Edge")
    )
    assert [rules.roll(action, dice=[face]).text for action, face in [("go", 6), ("twin", 6), ("go", 1)]] == [
        "Yes. Really.",
        "Yes.",
        "No Edge.",
    ]


def test_a_changed_value_keeps_its_title(house):
    working = rulewright.load(house("change: {values.bonus: 3}")).roll("go", dice=[1]).working
    assert [(line.label, line.value) for line in working if line.house_rule] == [("Bonus", "3")]


def test_old_is_worked_out_once_at_each_lookup(house):
    path = house("change:\n  tables.cost.rows.4+: old * old\n  actions.go.effects.total: cost[4] + cost[4]")
    assert rulewright.load(path).roll("go", dice=[1, 2, 3]).effects["total"] == 4 + 9


@pytest.mark.parametrize(
    ("text", "code", "mention"),
    [
        ("change: {value.bonus: 2}", "bad-path", "`values`"),
        ("change: {values.bonsu: 2}", "bad-path", "`bonus`"),
        ("change: {tables.cost.rows.0.5: 2}", "bad-path", '"0.5"'),
        ("change: {tables.cost.rows.2: 2}", "bad-path", "`1-3`"),
        ("change: {inputs.size.max: 2}", "bad-path", "`add`"),
        ("remove: [actions.og]", "bad-path", "`go`"),
        ("remove: [tables.arms.rows.axe.harm]", "bad-path", "n/a"),
        ("add: {actions.go.outcomes.odd: {before: mis, if: yes}}", "bad-path", "`miss`"),
        ("add: {actions.go.outcomes.odd: {before: miss, iff: yes}}", "unknown-key", "`if`"),
        ("add: {actions.go.titel: Go}", "unknown-key", "`title`"),
        ("add: {tables.cost.rows.3: 1}", "overlap", "base.yaml"),
        ("add: {values.extra: old}", "unknown-name", "`change`"),
        ("values: {Bonus: 2}", "already-there", "base.yaml:4"),
        ("change: {values.bonus: bonus + 1}", "circle", "`old`"),
        ("change: {values.bonus: 2, values.BONUS: 3}", "repeated-key", "line 2"),
        ("change: {values.half(y): old + y}", "bad-path", "`half(x)`"),
        ("change: {tables: {cost: {rows: {0.5: 2}}}}", "bad-path", "whole of `tables`"),
        ("change: {cost.rows.4+: 2}", "bad-path", "`tables.cost`"),
        ("change: {values.bonus: }", "empty-value", "nothing"),
        ("change: {values.bonus: {valeu: 2}}", "unknown-key", "`value`"),
        ("change: {values.bonus: 1}", "no-change", "already"),
        ("change: {values.half: (X/2)}", "no-change", "already"),
        ("change: {values.bonus: old}", "no-change", "already"),
    ],
)
def test_nothing_fails_silently(house, text, code, mention):
    (problem,) = rulewright.check(house(text))
    assert (problem.file, problem.line, problem.code) == ("house.yaml", 2, code)
    assert mention in str(problem)


def test_old_in_an_outcome_that_is_only_text(house):
    assert (
        rulewright.load(house("change: {actions.go.outcomes.4-6: '{old} More.'}")).roll("go", dice=[6]).text
        == "Yes. More."
    )


def test_the_bases_examples_do_not_hold_back_a_house_rule(write):
    house_rule = write("extends: d20-athletics\nremove: tables.surface_dc.rows.uneven")
    assert rulewright.check("d20-athletics", [house_rule]) == []


def test_the_base_is_left_as_it_was(house, tmp_path):
    path = house("change: {values.bonus: old + 10, actions.go.outcomes.miss.text: Oh.}")
    data, before = (tmp_path / "base.yaml").read_bytes(), rulewright.load("base.yaml")
    assert rulewright.load("base.yaml", [path]).roll("go", dice=[1]).effects["total"] == USUAL_TOTAL + 10
    for base in (before, rulewright.load("base.yaml")):
        result = base.roll("go", dice=[1])
        assert (result.effects["total"], result.text) == (USUAL_TOTAL, "No edge.")
    assert (tmp_path / "base.yaml").read_bytes() == data


def test_a_rename_in_the_base_fails_at_the_house_rules_line(house, write, tmp_path):
    path = house("change:\n  values.bonus: 2")
    write(BASE.replace("bonus", "boost"), "base.yaml")
    with pytest.raises(rulewright.RuleError, match=r"^house.yaml:3:10: error: There is no `bonus`"):
        rulewright.load(path)
    (tmp_path / "base.yaml").rename(tmp_path / "base2.yaml")
    with pytest.raises(rulewright.RuleError, match=r"^house.yaml:1:10: error: .*Did you mean `./base2.yaml`"):
        rulewright.load(path)


def test_a_chain_of_fifty(house, write):
    house("", "0.yaml")
    for number in range(1, 51):
        write(f"extends: ./{number - 1}.yaml\nchange: {{values.bonus: old + old - old + 1}}", f"{number}.yaml")
    rules = rulewright.load("50.yaml")
    assert not rules.warnings
    assert rules.roll("go", dice=[1]).effects["total"] == USUAL_TOTAL + 50


def test_the_order_given_is_the_order_applied(house):
    plus, times = (
        house("change: {values.bonus: old + 1}", "z.yaml"),
        house("change: {values.bonus: old * 10}", "a.yaml"),
    )
    totals = [
        rulewright.load("base.yaml", stack).roll("go", dice=[1]).effects["total"]
        for stack in ([plus, times], [times, plus, times])
    ]
    assert totals == [USUAL_TOTAL + 19, USUAL_TOTAL + 10]


def test_overwriting_is_fine_for_what_a_file_extends(house, write):
    first, other = house("change: {values.bonus: 2}"), house("change: {values.bonus: 3}", "other.yaml")
    assert [problem.code for problem in rulewright.check(first, [other])] == ["overwrites"]
    assert not rulewright.check(write("extends: ./house.yaml\nchange: {values.bonus: 3}"))


def test_house_rules_need_one_root_and_no_circle(write):
    assert [problem.code for problem in rulewright.check(write("extends: [flat-d100, strict-degrees]"))] == [
        "different-roots"
    ]
    with pytest.raises(rulewright.UsageError, match="cannot go on top of"):
        rulewright.load("d20-athletics", ["flat-d100"])
    write("extends: ./rules.yaml", "other.yaml")
    assert [problem.code for problem in rulewright.check(write("extends: ./other.yaml"))] == ["circle"]
