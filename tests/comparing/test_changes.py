import json

import pytest

OLD = """
    inputs: {kind: {choices: cost}}
    values:
      bonus: (d6 + 1) * 2
      spare: 1
    tables:
      cost: {rows: {Big One: 1, small: 2}}
    effects: {gain: {combine: sum}}
    actions:
      first:
        roll: bonus
        outcomes:
          odd: {if: roll == 4}
          low: {at: 7 or less, text: Low.}
          high: {at: 8+, effects: {gain: 1}}
      second:
        outcomes: {only: {then: first()}}
      third:
        text: A {kind}.
"""


@pytest.fixture
def diff(write, run):
    def diff(old, new):
        assert old in OLD
        status, out, err = run(
            "diff", write(OLD, "old.yaml"), write(OLD.replace(old, new), "new.yaml"), "--format", "json"
        )
        assert status == 0, err
        data = json.loads(out)
        return [(change["path"], change["kind"]) for change in data["changes"]], data["actions"]

    return diff


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("(d6 + 1) * 2", "((1D6+01) × 2)  # doubled"),
        ("spare: 1", "SPARE: {title: Spare, value: 1.0}"),
        ("Big One: 1, small: 2", "small: +2, big_one: 1"),
        ("8+", "'>= 8'"),
        ("first()", "{value: FIRST( )}"),
    ],
)
def test_spelling_and_layout_are_no_difference(diff, old, new):
    assert diff(old, new) == ([], [])


@pytest.mark.parametrize(
    ("old", "new", "changes", "actions"),
    [
        ("(d6 + 1) * 2", "d6 + 1 * 2", [("values.bonus", "changed")], ["first", "second"]),
        ("spare: 1", "other: 1", [("values.spare", "removed"), ("values.other", "added")], []),
        ("small: 2", "small: 2, tiny: 3", [("tables.cost.rows.tiny", "added")], ["third"]),
        ("Low.", "low.", [("actions.first.outcomes.low.text", "changed")], ["first", "second"]),
        ("sum", "last", [("effects.gain.combine", "changed")], ["first", "second"]),
        (
            "text: Low.",
            "text: Low., effects: {gain: 2}",
            [("actions.first.outcomes.low.effects.gain", "added")],
            ["first", "second"],
        ),
        (
            "odd: {if: roll == 4}\n          low: {at: 7 or less, text: Low.}",
            "low: {at: 7 or less, text: Low.}\n          odd: {if: roll == 4}",
            [("actions.first.outcomes", "changed")],
            ["first", "second"],
        ),
    ],
)
def test_what_differs_and_what_it_reaches(diff, old, new, changes, actions):
    assert diff(old, new) == (changes, actions)


def test_odds_before_and_after_with_an_input_that_only_the_new_rules_have(write, run):
    new = write("extends: two-dice-moves\ninputs: {lucky: flag}\nchange: {actions.move.roll: old + lucky}")
    data = json.loads(run("diff", "two-dice-moves", new, "move", "--vary", "lucky", "--format", "json").out)
    misses = {side: [cell["outcomes"]["miss"]["exact"] for cell in data[side]["cells"]] for side in ("old", "new")}
    assert misses == {"old": ["5/12", "5/12"], "new": ["5/12", "5/18"]}
    assert (
        "| miss | 41.7% | 27.8% | -13.9 |"
        in run("diff", "two-dice-moves", new, "move", "lucky=yes", "--format", "markdown").out
    )


def test_a_change_in_a_follow_up_shows(write, run):
    new = write("extends: d20-athletics\nchange: {actions.slip.values.catch_dc: climb_dc}")
    out = run("diff", "d20-athletics", new, "hold_on", "surface=rope", "--only", "caught", "--format", "markdown").out
    # It slips 9 times in 20, and then catches hold on a 20, or on 10 or more.
    assert "| then caught | 2.3% | 24.8% | +22.5 |" in out


def test_the_same_mean_is_not_the_same_odds(write, run):
    old, new = (write(f"actions: {{go: {{effects: {{x: {dice}}}}}}}", f"{dice}.yaml") for dice in ("2d6", "d13"))
    assert "the values of x are spread differently" in run("diff", old, new, "go").out


def test_a_new_choice_has_odds_of_its_own_and_is_left_out_of_a_sweep(write, run):
    new = write("extends: d20-athletics\nadd: {tables.water_dc.rows.rapids: 15}")
    data = json.loads(run("diff", "d20-athletics", new, "swim", "water=rapids", "--format", "json").out)
    assert (data["old"], data["new"]["cells"][0]["outcomes"]["swam"]["exact"]) == (None, "1/20")
    data = json.loads(run("diff", "d20-athletics", new, "swim", "--vary", "water", "--format", "json").out)
    assert [cell["inputs"]["water"] for cell in data["new"]["cells"]] == ["calm", "rough", "stormy"]


def test_a_sweep_leads_with_how_much_more_a_fall_hurts(run):
    out = run("diff", "d100-acrobatics", "gritty-falls", "drop_down", "DEX=18", "rank=6", "--vary", "height=15..40").out
    assert "The largest change is in mean Damage." in out
    assert ["25", "4.03", "6.99", "+2.96"] in [line.split()[:4] for line in out.splitlines()]


@pytest.mark.parametrize("ruleset", ["d20-athletics", "d100-acrobatics", "four-degrees", "nested-tables"])
def test_every_path_that_show_prints_can_be_pasted(write, run, ruleset):
    actions = json.loads(run("show", ruleset, "--format", "json").out)["actions"]
    listings = [run("show", ruleset, action["name"]).out.partition("`change`\n")[2] for action in actions]
    lines = dict.fromkeys(line for listing in listings for line in listing.splitlines() if "# ..." not in line)
    path = write(f"extends: {ruleset}\nchange:\n" + "\n".join(lines))
    problems = json.loads(run("check", path, "--format", "json").out)["problems"]
    assert [problem["code"] for problem in problems] == ["no-change"] * len(lines)
