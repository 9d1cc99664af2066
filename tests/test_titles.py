"""Titles of steps and outcomes, singular units and `hidden`, as a person reads them."""

import json

import pytest

from rulewright.cli import main

RULES = """\
ladders:
  grade:
    steps:
      lo: {at: 3 or less, title: Shoddy}
      hi: {at: 4+, title: Splendid}
values:
  helper: {value: 1, hidden: yes}
effects:
  slid: {unit: [foot, feet]}
actions:
  leap:
    inputs:
      aim: {choices: grade, default: lo}
    roll: d6
    outcomes:
      ok: {at: 4+, title: Across, effects: {slid: helper, style: "grade[roll]", aimed: aim}, then: land()}
      bad: {at: 1-3, title: Short}
  land:
    roll: d2
    outcomes:
      ok: {at: 2, title: Upright}
      bad: {at: 1, title: Sprawled}
"""


@pytest.fixture
def run(tmp_path, capsys):
    (tmp_path / "ruleset.yaml").write_text(RULES, encoding="utf-8")

    def run(command, *arguments):
        assert not main([command, str(tmp_path), *arguments])
        return capsys.readouterr().out

    return run


def test_a_roll_uses_each_actions_own_titles_and_the_singular(run):
    said = run("roll", "leap", "aim=hi", "--dice", "5,1")
    assert "aim Splendid" in said
    assert "Result: Across → Sprawled" in said
    assert "slid 1 foot, style Splendid" in said


def test_json_and_csv_keep_the_names(run):
    assert json.loads(run("roll", "leap", "--dice", "5,1", "--format", "json"))["path"] == ["ok", "bad"]
    assert "path,ok > bad," in run("odds", "leap", "--format", "csv")


def test_odds_use_titles(run):
    said = run("odds", "leap")
    assert all(title in said for title in ("Short", "Across → Upright", "Splendid"))
    said = run("odds", "leap", "--vary", "aim")
    assert all(title in said for title in ("Shoddy", "then Sprawled"))


def test_a_hidden_value_is_unlisted_but_can_be_shown(run):
    assert "helper" not in run("show")
    assert "values.helper" in run("show", "helper")
    assert "Across (ok)" in run("show", "leap")


def test_an_action_that_is_asked_for_by_its_title_is_named(capsys):
    assert main(["roll", "barrowlight", "burn_candle"]) == 2
    assert "`Burn the candle` is called `burn`." in capsys.readouterr().err
