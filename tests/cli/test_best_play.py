import csv
import json

import pytest

from support import ROOT

PLAY = ROOT / "tests" / "cases" / "play"
PLAIN = """
    inputs: {bar: {type: integer, default: 4}}
    actions:
      test:
        roll: d6
        effects: {pips: roll}
        outcomes:
          pass: {if: roll >= bar}
          fail: {at: otherwise}
"""
PUSHED = PLAIN.replace(
    "roll: d6", 'do: {die: d6, push: {ask: "{die}. Push?", default: no}}\n        roll: d6 if push else die'
)


@pytest.fixture
def said(run, write):
    write(PLAIN, "plain.yaml"), write(PUSHED, "pushed.yaml")

    def said(*arguments, status=0):
        finished = run(*arguments)
        assert finished.status == status, finished.err
        return finished.out if "csv" in arguments else " ".join((finished.out + finished.err).split())

    return said


def test_the_goal_stands_beside_the_usual_with_the_rule_and_how_often_each_answer_is_given(said):
    text = said("odds", "pushed.yaml", "test", "--best", "pips")
    assert "With best play for the highest mean pips." in text
    assert "mean pips 4.25 3.50 +0.75" in text
    assert "Answer yes when die is 3 or less; otherwise no." in text
    assert "yes 50.0% 0.50" in text


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([], "With the usual answer to push."),
        (["push=yes"], "The answer to push is always yes"),
        (["--vary", "push"], "The answer to push is always the one shown"),
        (["--least", "pass"], "With best play for the lowest chance of pass."),
        (["--dice", "2", "--answers", "yes"], "start after the die 2 and the answer yes."),
        (["--best", "pass", "--dice", "2"], "Now: 2. Push? Answer pass yes 50.0% best no 0%"),
        (["--best", "pass", "bar=1"], "The choice makes no difference."),
        (["--best", "pips", "--format", "markdown"], "### push: \\_\\_\\_. Push?"),
    ],
)
def test_it_says_what_it_assumes(said, arguments, words):
    assert words in said("odds", "pushed.yaml", "test", *arguments)


def test_the_heading_of_a_question_has_bare_blanks(said, write):
    write(
        PUSHED.replace("die: d6", "die: 2d6").replace("{die}. Push?", "{die}, {count(die == 1)} ones. {{Push}}?"),
        "blanks.yaml",
    )
    text = said("odds", "blanks.yaml", "test", "--best", "pips")
    assert "push: ___, ___ ones. {Push}?" in text


@pytest.mark.parametrize("command", ["odds", "show"])
def test_blanks_read_the_same_in_show_and_where_a_default_is_missing(run, write, command):
    write(
        "actions: {test: {do: {die: d6, push: {ask: 'Got {die}. {{Push}}?'}}, roll: d6 if push else die}}", "bare.yaml"
    )
    finished = run(command, "bare.yaml", "test")
    report = (finished.out + finished.err).partition("Paths, to copy")[0]
    assert "Got (die). {Push}?" in report
    assert "{die}" not in report


@pytest.mark.parametrize("aim", ["--best", "--least"])
def test_the_question_at_hand_says_when_it_is_an_opponents(said, write, aim):
    rules = """
        inputs: {pot: {type: integer, default: 0, shared: yes}}
        characters: {bo: {}}
        actions:
          bid: {do: {die: d2, more: {ask: "More?"}}, set: {pot: {if: more, value: pot + die}}}
          game: {inputs: {rival: character}, then: [bid(), rival.bid()]}
    """
    write(rules, "bids.yaml")
    command = "odds", "bids.yaml", "game", "rival=bo", aim, "pot", "--against", "rival"
    assert "Now: More?" in said(*command, "--dice", "1")
    assert "Now, for rival: More?" in said(*command, "--dice", "1,2", "--answers", "yes")


def test_odds_without_questions_say_nothing_of_them(said):
    assert "answer" not in said("odds", "plain.yaml", "test")
    assert "goal" not in said("odds", "pushed.yaml", "test", "--format", "json")


def test_an_answer_that_is_never_the_best_is_named(said):
    text = said("odds", PLAY / "brawl.yaml", "fight", "party=hero", "foes=toad,imp", "--best", "won", "--for", "party")
    assert "It is never best to answer wait." in text
    assert "Everyone else gives the usual answers." in text


def test_an_answer_that_is_only_ever_as_good_is_named_apart(said):
    text = said("odds", PLAY / "luck.yaml", "dawdle", "--best", "won")
    assert "There is never a need to answer yes" in text
    assert "never best" not in text


def test_of_dice_to_keep_it_names_faces_and_not_their_combinations(said, write):
    rules = """
        actions:
          throw:
            do: {opening: 3d6, kept: {ask: "Keep?", from: opening, take: any}}
            effects: {pips: "pool(kept, dice(3 - count(kept > 0), 6))"}
    """
    text = said("odds", write(rules), "throw", "--best", "pips")
    assert "Always take each that is 4 or more. It is never best to take 1 to 3." in text
    # Up to three of 4, 5 and 6 are 20 answers.
    assert "13 others" in text


def test_a_sweep_shows_where_the_advice_changes(said):
    text = said("odds", PLAY / "pig.yaml", "turn", "--best", "points", "--vary", "target=15..30")
    # The question is asked only below the target, and at 20, where both answers are as good, the default is to stop.
    assert "Target 15 to 20: Always answer no. Target 21 to 30: Answer yes when total is 20 or more;" in text
    assert "30 8.14 7.37 +0.77" in text


def test_a_sweep_says_how_often_the_choice_makes_no_difference(said, write):
    write(PUSHED.replace("d6 if push else die", "max(d6, die) if push else die"), "free.yaml")
    text = said("odds", "free.yaml", "test", "--best", "pass", "--vary", "bar=4..6")
    assert "Bar 6: Answer yes when die is 5 or less; otherwise no." in text
    assert "The choice makes no difference up to 50% of the time." in text


def test_json_has_the_goal_the_questions_and_the_next_one(said):
    (cell,) = json.loads(said("odds", "pushed.yaml", "test", "--best", "pips", "--dice", "2", "--format", "json"))[
        "cells"
    ]
    assert cell["goal"] == {"name": "pips", "value": 3.5, "usual": 2}
    assert cell["questions"] == {"test.push": {"answers": {"yes": 1, "no": 0}}}
    worth = pytest.approx({"yes": 3.5, "no": 2})
    assert cell["next"] == {"question": "test.push", "text": "2. Push?", "worth": worth, "best": ["yes"]}


def test_csv_has_the_goal_and_the_advice(said):
    rows = list(csv.reader(said("odds", "pushed.yaml", "test", "--best", "pass", "--format", "csv").splitlines()))
    assert ["goal", "pass", "best play", "0.75", ""] in rows
    assert ["goal", "pass", "usual answers", "0.5", ""] in rows
    assert ["answer", "test.push", "yes", "", "0.5"] in rows
    text = said("odds", "pushed.yaml", "test", "--best", "pass", "--vary", "bar=4,6", "--format", "csv")
    _, row = csv.DictReader(text.splitlines())
    assert float(row["chance of pass with best play"]) == pytest.approx(11 / 36)
    assert float(row["chance of pass with usual answers"]) == pytest.approx(1 / 6)
    assert row["best answer to test.push"] == "Answer yes when die is 5 or less; otherwise no."


@pytest.mark.parametrize("vary", [[], ["--vary", "bar=2..6"], ["--vary", "bar=2,3", "--only", "fail"]])
def test_a_plot_has_best_play_beside_the_usual(said, tmp_path, vary):
    said("odds", "pushed.yaml", "test", "--best", "pass", "--plot", "odds.svg", *vary)
    picture = (tmp_path / "odds.svg").read_text(encoding="utf-8")
    assert all(words in picture for words in ("With best play", ">Best play<", ">Usual answers<"))


def test_a_diff_plays_the_side_that_has_the_question(said):
    text = said("diff", "plain.yaml", "pushed.yaml", "test", "--best", "pips", "--only", "pass")
    assert "best play 3.50 4.25 +0.75 usual answers 3.50 3.50" in text
    assert "Before: It is not asked. After: Answer yes when die is 3 or less; otherwise no." in text
    rows = said("diff", "pushed.yaml", "plain.yaml", "test", "--best", "pass", "--format", "csv")
    assert "chance of pass with best play,0.75,0.5,-0.25" in rows


def test_a_diff_gives_advice_once_where_it_is_the_same(said, write):
    write(PUSHED.replace("pips: roll", "pips: 2 * roll"), "double.yaml")
    text = said("diff", "pushed.yaml", "double.yaml", "test", "--best", "pips")
    assert "Before and after: Answer yes when die is 3 or less" in text


@pytest.mark.parametrize("given", [["push=yes"], ["--vary", "push=yes"], ["--answers", "yes"]])
def test_a_diff_gives_an_answer_to_the_side_that_asks(said, given):
    text = said("diff", "plain.yaml", "pushed.yaml", "test", "--dice", "1", "--only", "pass", *given)
    assert "0% 50.0% +50.0" in text


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("odds pushed.yaml test --best pass --least fail", "only one of `--best` and `--least`"),
        ("odds pushed.yaml test --for me", "Add `--best GOAL`"),
        ("odds pushed.yaml test --best pass --sample 10", "Leave out `--sample`"),
        ("odds pushed.yaml test --best pass --within 2", "Leave out `--within`"),
        ("odds pushed.yaml test --best pas", "Did you mean `pass`?"),
        ("odds pushed.yaml test --best pass push=no", "No question is left to play"),
        ("odds pushed.yaml test --dice 1 --answers maybe", "not on offer"),
        ("odds plain.yaml test --best pass", "Leave `--best` or `--least` out"),
        ("diff plain.yaml plain.yaml test --best pass", "error: This asks no question"),
        ("diff plain.yaml pushed.yaml test --best pass push=no", "error: No question is left to play"),
        ("diff plain.yaml pushed.yaml --best pass", "`--best` is for an action's odds"),
    ],
)
def test_a_wrong_call_says_what_to_do(said, arguments, words):
    assert words in said(*arguments.split(), status=2)
