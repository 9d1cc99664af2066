"""The guide, the action under the caret, and the places where a first author sticks."""

import re

import pytest

import rulewright

MOVE = """\
inputs:
  health: {type: integer, min: 0, stops: yes, default: 6}
actions:
  dare:
    roll: 2d6
    outcomes:
      safe:
        at: 8+
      hurt:
        at: otherwise
        set:
          health: health - 2
"""
EXAMPLE = "examples:\n  low:\n    action: dare\n    dice: [1, 2]\n    after: {health: 4}\n"


def applied(text, fix):
    for change in sorted(fix["changes"], key=lambda one: -one["from"]):
        text = text[: change["from"]] + change["insert"] + text[change["to"] :]
    return text


def problems(page, text):
    return page(text).ask("check")["problems"]


def test_the_guide_leads_to_a_move_that_costs_health(page):
    text = page("").ask("start")["project"]["files"]["ruleset.yaml"]
    for number in (1, 2, 3, 4):
        found = page(text).ask("check")
        assert (found["problems"], found["guide"]["step"]["number"]) == ([], number)
        text = applied(text, found["guide"]["fix"]) if number < 4 else text
    trial = page(text).ask("trial", file="ruleset.yaml", offset=len(text) - 1)
    # 2d6 + 1 is 10 or more in 10 of 36, and 6 or less in as many.
    assert (trial["given"], trial["shapes"][0]["series"][0]["texts"]) == (["Mira"], ["27.8%", "44.4%", "27.8%"])
    assert "5 → 3" in " ".join(page(text).told(action=trial["form"]["action"], me=trial["form"]["me"], dice="1 2"))
    assert page(text).ask("trial", file="ruleset.yaml", offset=text.index("bind"))["title"] == "Rest"
    assert page(text.replace("face_danger", "dare").replace("rest:", "nap:")).ask("check")["problems"] == []
    assert page(applied(text, found["guide"]["close"])).ask("check")["guide"] is None
    worse = text.replace("It costs you.", "You lose {cost} Health.").replace("cost: 2", "cost: 3")
    told = page(worse).told(action="face_danger", me="mira", dice="1 2")
    assert told[1:] == ["You lose 3 Health.", "Mira: health 5 → 2"]


@pytest.mark.parametrize(
    ("roll", "dice", "rolled"),
    [("2d6 + 1", "1 2 6", "Rolled 4 · 2d6: 3 (1, 2)"), ("2d6", "1 2 6", "Rolled 3 (2d6: 1, 2)"), ("3", "6", "")],
)
def test_a_roll_shows_the_dice_that_decided_it_and_no_others(page, roll, dice, rolled):
    rules = MOVE.replace("2d6", roll).replace("health - 2", "health - d6")
    assert page(rules).ask("roll", dice=dice)["rolled"] == rolled


def starter(page):
    return page("").ask("start")["project"]["files"]["ruleset.yaml"]


def test_the_guide_waits_until_every_roll_has_an_outcome(page):
    text = starter(page) + "  dare:\n    roll: 2d6 + nerve\n    outcomes:\n"
    for outcome, number in ("a: {at: 10+}", 2), ("b: {at: 7-9}", 2), ("c:\n        at: 6 or less", 3):
        text += f"      {outcome}\n"
        guide = page(text).ask("check")["guide"]
        assert (guide["step"]["number"], bool(guide["fix"])) == (number, number == 3)


def test_a_renamed_score_is_offered_to_its_characters_and_the_guide_takes_it_up(page):
    right = starter(page).replace("nerve", "grit")
    wrong = right.replace("grit: 1", "nerve: 1")
    (problem,) = problems(page, wrong)
    assert applied(wrong, problem["fix"]) == right
    for unsure in ("nerve: 1}", "nerve: 1, wits: 1, health: 5}", "calling: thief, health: 5}"):
        assert {one["fix"] for one in problems(page, right.replace("grit: 1, health: 5}", unsure))} == {None}
    text = right.replace("health", "hull")
    for _ in range(3):
        text = applied(text, page(text).ask("check")["guide"]["fix"])
    assert ("2d6 + grit" in text, "hull: hull - cost" in text, problems(page, text)) == (True, True, [])


def test_a_trial_says_whose_scores_it_uses_and_charts_nothing_that_is_certain(page):
    seated = [{"id": "a", "name": "Mira", "scores": {"health": "1"}}]
    trial = page(starter(page)).ask("trial", me="@a", characters=seated)
    assert (trial["given"], trial["shapes"]) == (["Mira (as now at the table)"], [])


@pytest.mark.parametrize(
    ("wrong", "title"),
    [
        (re.sub(r"(?s)      hurt.*", lambda rest: re.sub(r"(?m)^ ", "   ", rest[0]), MOVE), "Line it up with safe"),
        (MOVE.replace("        at: otherwise\n", ""), "Add at: otherwise"),
        (re.sub(r"(?m)^ +", lambda spaces: "\t" * (len(spaces[0]) // 2), MOVE), "Indent with spaces"),
        (MOVE.replace("    roll", "\troll"), "Indent with spaces"),
    ],
)
def test_a_slip_of_layout_is_mended(page, wrong, title):
    fix = problems(page, wrong)[0]["fix"]
    assert (fix["title"], applied(wrong, fix)) == (title, MOVE)


def test_an_outcome_typed_inside_a_set_is_moved_out(page):
    right = MOVE.replace("otherwise", "3-7")
    wrong = right + "          worse:\n            at: 2\n"
    problem = problems(page, wrong)[-1]
    assert problem["hint"] == "`worse` is inside `hurt`, as it is indented too far."
    assert applied(wrong, problem["fix"]) == right + "      worse:\n        at: 2\n"


def test_a_bound_that_would_refuse_a_roll_is_told_of_before_play(page):
    text = MOVE.replace("stops: yes, ", "")
    (problem,) = problems(page, text)
    mended = rulewright.load("a.yaml", files={"a.yaml": applied(text, problem["fix"])})
    assert mended.roll("dare", {"health": 1}, dice=[1, 1]).after == {"health": 0}
    assert problems(page, MOVE.replace("stops: yes", "stops: no")) == []
    assert problems(page, text.replace("      safe:", "      spent: {if: health < 2}\n      safe:")) == []


def test_a_stale_example_is_seen_unasked_and_is_updated_or_dropped(page):
    rules = MOVE.replace("health - 2", "health - 3")
    (problem,) = problems(page, rules + EXAMPLE)
    assert (problem["severity"], problem["hint"]) == ("warning", None)
    assert applied(rules + EXAMPLE, problem["fix"]) == rules + EXAMPLE.replace("4", "3")
    assert applied(rules + EXAMPLE, problem["drop"]) == rules + "examples:\n"
    renamed = MOVE.replace("dare", "risk") + EXAMPLE
    assert problems(page, applied(renamed, problems(page, renamed)[0]["drop"])) == []
    odds = MOVE + "examples:\n  chances: {action: dare, odds: {safe: 50%}}\n"
    updated = applied(odds, page(odds).ask("examples")["problems"][0]["fix"])
    assert "safe: 41.6667%" in updated
    assert page(updated).ask("examples")["problems"] == []


@pytest.mark.parametrize(
    ("include", "left"),
    [
        ("include: a.yaml\n", ""),
        ("include:\n- ./a.yaml\n", ""),
        ("include:\n  - a.yaml\n  - b.yaml # mine\n", "include:\n  - b.yaml # mine\n"),
        ("include: ['a.yaml', b.yaml]\n", "include: [b.yaml]\n"),
        ("include: [b.yaml, a.yaml]\n", "include: [b.yaml]\n"),
        ("include: '*.yaml'\n", "include: '*.yaml'\n"),
    ],
)
def test_a_deleted_file_is_no_longer_included(page, include, left):
    files = {"ruleset.yaml": include + "title: T\n", "a.yaml": "", "b.yaml": ""}
    found = page(files).ask("delete_file", file="a.yaml")["project"]["files"]
    assert found == {"ruleset.yaml": left + "title: T\n", "b.yaml": ""}


@pytest.mark.parametrize("name", ["advantage", "card-draw", "death-saves", "fate-dice", "nested-tables", "pig"])
def test_a_house_rule_starts_with_a_change_that_works(page, name):
    text = page(name).ask("start")["project"]["files"]["ruleset.yaml"]
    assert text.startswith("# House rules")
    assert "change:\n  # " in text
    found = rulewright.check("a.yaml", files={"a.yaml": text.replace("change:\n  # ", "change:\n  ")})
    assert [one for one in found if one.severity == "error"] == []


@pytest.mark.parametrize(
    ("at", "hint"),
    [("2-12", "`1 or less`"), ("1-10", "`11 or more`"), ("3-9", "`2 or less` and `10 or more`")],
)
def test_the_hint_for_a_gap_would_cover_it(page, at, hint):
    (problem,) = problems(page, f"actions: {{a: {{roll: d12, outcomes: {{b: {{at: {at}}}}}}}}}")
    assert problem["hint"] == f"Cover the rest with {hint}, or with `otherwise`."


def test_a_trial_fills_in_what_a_roll_needs_and_does_not_wait_for_long_odds(page):
    trial = page("barrowlight").ask("trial", action="fight")
    assert (trial["shapes"], "under Odds" in trial["note"]) == ([], True)
    assert page("barrowlight").told(**trial["form"], takes_usual=True, seed=1)
