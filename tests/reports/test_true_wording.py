"""The wording that a handout makes for rules with no `rule` is true, and English."""

import re
from pathlib import Path

import pytest

SCORES = """
inputs:
  HP: {type: integer, default: 10}
  job: {type: text, default: archer}
  quick: flag
  has_fled: flag
"""
GEAR = "tables: {gear: {columns: [dots, harm], rows: {sword: [3, d6], lamp: [6, d4]}}}\n"
TEST = "  test: {roll: d6, outcomes: {low: {at: 1-3}, high: {at: 4+}}}\n"


@pytest.fixture
def printed(run, write):
    def printed(actions, more=""):
        write(f"{SCORES}{more}actions:\n  {actions}")
        finished = run("book", "rules.yaml", "-o", "book.md")
        assert finished.status == 0, finished.err
        text = Path("book.md").read_text(encoding="utf-8")
        return " ".join(re.sub(r"\[([^]]*)\]\(#[^)]*\)", r"\1", text).replace("<br>", " ").replace("\\_", "_").split())

    return printed


@pytest.mark.parametrize(
    ("action", "words"),
    [
        # A text comes after what it reports, and else first.
        ("{set: {HP: HP - 3}, text: 'Down to {HP}.'}", "HP becomes HP - 3. Down to (HP)."),
        ("{set: {HP: HP - 3}, text: 'Ow, {job}.'}", "Ow, (job). HP becomes HP - 3."),
        # What was worked out before a change is not put as a formula after it.
        ("{values: {was: HP * 2}, set: {HP: 1}, text: 'It was {was}.'}", "Was: HP × 2 HP becomes 1. It was (was)."),
        ("{effects: {was: HP}, set: {HP: 1}, text: 'It was {was}.'}", "Was: HP. HP becomes 1. It was (was)."),
        ("{text: '{capital(an(job))} comes.'}", "A(n) (job) comes."),
        ("{text: 'You have {HP} HP.'}", "You have ___ HP."),
        ("{text: 'You {job} {job}.'}", "You (job) (job)."),
        ("""{text: "Go{' now' if quick else ''}."}""", "Go(if quick: “ now”)."),
        ("{outcomes: {hurt: {text: Ow.}}}", "| Hurt | Ow. |"),
        ("{roll: d6, outcomes: {hit: {if: quick}, miss: {at: otherwise}}}", "Miss (otherwise)"),
        ("{set: {HP: {if: quick, value: 3}, job: \"'cook'\"}}", "job becomes cook; if quick, then HP becomes 3."),
        ("{effects: {gain: {if: quick, value: 3}}}", "If quick, then gain: 3."),
        ("{set: {quick: HP > 3}}", "Quick becomes yes if HP is over 3, otherwise no."),
        ("{do: {fit: HP > 3}, text: '{fit}'}", "Note whether HP is over 3."),
        ("{effects: {n: HP + quick}}", "HP + (1 if quick, otherwise 0)"),
        ("{effects: {same: quick == has_fled}}", "if quick is the same as has fled"),
        ("{inputs: {all: group}, effects: {n: count(all where not it.quick)}}", "those in all who are not quick"),
        ("{inputs: {all: group}, effects: {n: count(all where not it.has_fled)}}", "whom “has fled” does not hold"),
        ("{inputs: {all: group}, effects: {n: all.HP / 2}}", "the total HP of all ÷ 2"),
        ("{inputs: {foe: character}, effects: {n: 1 if not foe.quick else 2}}", "1 if foe is not quick"),
        ("{roll: test().roll}", "Carry out test, and go by its roll."),
        ("{do: {result: test()}, roll: result.outcome}", "Go by the outcome of result."),
        ("{roll: HP + 1, effects: {n: roll * 2}}", "Go by HP + 1. That is “the roll”."),
        ("{inputs: {blow: dice}, roll: blow}", "Dice, such as 2d6 + 1."),
        ("{inputs: {n: {type: integer, min: 0, max: 'min(HP, 4)'}}, roll: d6 + n}", "to the lesser of HP and 4"),
        (f"{{inputs: {{n: {{choices: {list(range(30))}}}}}, roll: d6 + n}}", "27, 28 or 29."),
        (
            "{do: {pick: {ask: Which, choices: [a, b, c], take: HP, default: [c, b, a]}}, text: '{pick}'}",
            "Usually, as many as you may, in this order: c, b and a.",
        ),
    ],
)
def test_an_action_reads_as_it_runs(printed, action, words):
    assert words in printed(f"go: {action}\n{TEST}")


@pytest.mark.parametrize(("column", "has_dice"), [("dots", False), ("harm", True)])
def test_only_a_cell_with_dice_is_rolled(printed, column, has_dice):
    action = f"""go:
    inputs: {{thing: {{choices: gear}}}}
    values: {{most: {{value: "gear[thing].{column}", about: At best.}}}}
    outcomes: {{full: {{if: HP >= most}}, room: Go on.}}"""
    assert ("Roll most" in printed(action, GEAR)) == has_dice


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("You see {an(pests)}.", "You see (a roll on the pests table)."),
        ("{an(pests)}", "Go a roll on the pests table "),
    ],
)
def test_a_roll_on_a_table_has_one_article(printed, text, words):
    assert words in printed(f"go: {{text: '{text}'}}", "tables: {pests: [rat, owl]}\n")


def test_a_value_that_is_passed_on_under_its_own_name_is_printed_and_is_no_choice(printed):
    text = printed("""go:
    values: {keen: {value: HP > 3 and quick and not has_fled and job == 'cook'}}
    then: aim(keen=keen)
  aim: {inputs: {keen: flag}, roll: d6 + keen}""")
    assert "Keen: HP is over 3" in text
    assert "Then: aim (keen)." in text
