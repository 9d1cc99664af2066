"""Barrowlight as it is played. Every figure is worked out from the dice given."""

from fractions import Fraction
from pathlib import Path

import pytest
import yaml

import rulewright


@pytest.fixture(scope="module")
def barrow():
    return rulewright.load("barrowlight")


def sheet(name, *scores):
    written = yaml.safe_load(Path(f"{name}.yaml").read_text("utf-8"))
    return [written.get(score) for score in scores]


def test_an_evening_needs_no_paper(run, write):
    def play(command):
        finished = run("roll", "barrowlight", *command.split(), "--quiet")
        assert finished.status == 0, finished.err
        return finished.out

    write("candle: 6\n", "scene.yaml")
    together = "party=tam.yaml,wren.yaml --sheet scene.yaml --save"

    # A big woodcutter and a small herbalist go shopping.
    play("make_delver --dice 2,3,6,6 --save-as tam.yaml")
    play("make_delver --dice 4,1,5,4 --save-as wren.yaml")
    play("buy_gear wares=smoke_pot --sheet tam.yaml --save")
    play("buy_gear wares=crowbar --sheet tam.yaml --save")
    play("buy_gear wares=spare_candle --sheet wren.yaml --save")
    play("buy_salve --sheet wren.yaml --save")
    assert sheet("tam", "silver", "knapsack") == [2, ["smoke pot", "crowbar"]]
    assert sheet("wren", "silver", "salves", "knapsack") == [1, 4, ["spare candle"]]

    # Two rats. Wren kills the second, the first bites Tam, and Tam kills it. His crowbar gets two things out.
    dice = "1,1,1,2,1,6,3,1,4,4,1,4,4,3,3,2,3,4,4"
    assert "tam packs silver cup and gilt helm" in play(
        f"press_on {together} --dice {dice} --answers attack,rat_2,attack,tam"
    )
    assert sheet("tam", "HP", "knapsack") == [5, ["smoke pot", "crowbar", "silver cup", "gilt helm"]]

    # A troll hits Tam for 4. Wren tends him for 2, and he breaks his pot. The troll misses Wren, who saves.
    story = play(f"press_on {together} --dice 2,1,34,1,1,6,3,3,4,2,1,6,1,1,3,3,1 --answers tend,flee,flee")
    assert "The barrow lets them go" in story
    assert sheet("tam", "HP", "knapsack") == [3, ["crowbar", "silver cup", "gilt helm"]]
    assert sheet("wren", "HP", "salves") == [4, 3]
    assert not any(sheet("tam", "has_fled") + sheet("wren", "has_fled"))
    assert sheet("scene", "candle") == [3]

    # A grave with a string of amber, a rest, a new candle, and home.
    play("search --sheet wren.yaml --sheet scene.yaml --dice 3,3,3,2 --save")
    play(f"rest {together} --dice 5")
    assert sheet("scene", "candle") == [1]
    play("light_spare --sheet wren.yaml --sheet scene.yaml --save")
    play("leave_behind unwanted=crowbar --sheet tam.yaml --save")
    play("sell_treasure --sheet tam.yaml --save")
    assert sheet("scene", "candle") == [6]
    assert sheet("tam", "HP", "silver") + sheet("wren", "silver") == [4, 20, 6]
    assert not any(sheet("tam", "knapsack") + sheet("wren", "knapsack"))


@pytest.mark.parametrize(
    "delver, offered",
    [
        ({"max_HP": 4, "salves": 1}, ["attack", "flee"]),
        ({"max_HP": 4, "HP": 1}, ["attack", "flee"]),
        ({"max_HP": 4, "HP": 1, "salves": 6}, ["attack", "tend", "flee"]),
        ({"max_HP": 4, "HP": 1, "salves": 6, "knapsack": ["crowbar"]}, ["attack", "tend"]),
    ],
)
def test_a_delver_is_offered_only_what_can_be_done(barrow, delver, offered):
    asked = []
    barrow.roll("fight_it_out", {"party": [delver], "foes": ["rat"]}, dice=[6, 1, 6, 6, 1], choose=asked.append)
    assert [question.choices for question in asked] == [offered]


def test_best_play_runs_from_a_troll(barrow):
    """Any hit fells her, and no blow of hers fells it. So she tries a save in each round, before or after its blow."""
    first, saved, missed = Fraction(30, 36), Fraction(26, 36), Fraction(3, 36)
    escapes = (first + (1 - first) * missed) * saved / (1 - (1 - saved) * missed)
    sides = {"party": [{"max_HP": 1, "wits": 2, "weapon": "1"}], "foes": ["troll"]}
    odds = barrow.odds("fight_it_out", sides, least="lost", for_=["party"], only=["lost", "fled"])
    assert odds.outcomes["fled"] == pytest.approx(escapes)
