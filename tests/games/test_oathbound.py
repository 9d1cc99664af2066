"""Expected values are worked out from the rules, and the odds by counting every fall of the dice."""

import shlex
from collections import Counter
from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest
import yaml

import rulewright

HITS = ["miss", "weak hit", "strong hit"]
FALLS = list(product(range(1, 7), range(1, 11), range(1, 11)))

VOW = "Bring Asa home, alive"


def track(name, rank, ticks):
    return [{"name": name, "rank": rank, "ticks": ticks}]


# Kai has Iron 3, Heart 2 and Wits 2, and is a fighter. Each move is followed by all that it changes.
EVENING = [
    # 4 + 2 beats the 3 alone.
    (f"swear 'vow={VOW}' rank=troublesome --dice 4,3,9", {"momentum": 3, "vows": track(VOW, "troublesome", 0)}),
    ("set_out journey=Fell rank=troublesome", {"journeys": track("Fell", "troublesome", 0)}),
    (
        "travel journey=Fell --dice 5,1,2,3 --answers yes",
        {"momentum": 4, "supply": 4, "journeys": track("Fell", "troublesome", 12)},
    ),
    ("travel journey=Fell --dice 3,4,8,2", {"supply": 3, "journeys": track("Fell", "troublesome", 24)}),
    ("arrive journey=Fell --dice 2,5 --answers head_start", {"head_start": 1, "journeys": []}),
    (f"milestone 'vow={VOW}'", {"vows": track(VOW, "troublesome", 12)}),
    # Only the head start lifts 2 + 2 over the 4.
    (
        "engage foe=bear rank=formidable --dice 2,4,9 --answers upper_hand",
        {"head_start": 0, "upper_hand": True, "foes": track("bear", "formidable", 0)},
    ),
    # A miss takes 3 Health, and the miss that follows 1 Momentum.
    ("attack foe=bear --dice 1,6,9,1,8,9", {"health": 2, "momentum": 3, "upper_hand": False}),
    # A weak hit, without the upper hand. The third point of harm and another miss come off Momentum.
    (
        "attack foe=bear --dice 3,2,10,1,9,10",
        {"health": 0, "momentum": 1, "debilities": ["wounded"], "foes": track("bear", "formidable", 8)},
    ),
    ("finish foe=bear", {}),
    ("attack foe=bear --dice 6,3,9 --answers no", {"upper_hand": True, "foes": track("bear", "formidable", 20)}),
    ("attack foe=bear --dice 5,2,2", {"foes": track("bear", "formidable", 32)}),
    ("finish foe=bear --dice 7,3", {"upper_hand": False, "foes": []}),
    (f"milestone 'vow={VOW}'", {"vows": track(VOW, "troublesome", 24)}),
    ("investigate --dice 6,1,2", {"momentum": 3}),
    ("prepare stat=shadow --dice 6,1,2 --answers momentum", {"momentum": 5}),
    # Burning 5 beats both dice. Kai is still wounded then, so it resets to 1.
    ("bind_wounds --dice 1,3,4 --answers yes", {"momentum": 1, "health": 2, "debilities": []}),
    ("camp --dice 4,2,6 --answers sleep+meal", {"health": 4, "supply": 2}),
    ("visit --dice 3,4,5 --answers supply", {"supply": 4}),
    (f"milestone 'vow={VOW}'", {"vows": track(VOW, "troublesome", 36)}),
    (f"fulfil 'vow={VOW}' --dice 8,1", {"experience": 1, "vows": []}),
]


@pytest.fixture(scope="module")
def game():
    return rulewright.load("oathbound")


def test_an_evening_with_nothing_on_paper(game, tmp_path, monkeypatch, run):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(rulewright, "load", lambda *_: game)  # Loading it for each move would take most of the time.
    made = run("roll", "oathbound", "make_hero", "--answers", "iron,heart+wits,fighter", "--save-as", "kai.yaml")
    assert made.status == 0, made.err
    expected = {"edge": 1, "heart": 2, "iron": 3, "shadow": 1, "wits": 2, "knacks": ["fighter"]}
    for move, changes in EVENING:
        played = run("roll", "oathbound", *shlex.split(move), "--sheet", "kai.yaml", "--save")
        assert (played.status, played.err) == (0, ""), move
        expected |= changes
        assert on_the_sheet("kai.yaml") == expected, move


def on_the_sheet(path):
    """Read as plain YAML, where an entry leaves out ticks of 0."""
    sheet = yaml.safe_load(Path(path).read_text("utf-8"))
    del sheet["name"]
    for tracks in sheet.keys() & {"vows", "journeys", "foes"}:
        sheet[tracks] = [{"name": name, "ticks": 0, **own} for one in sheet[tracks] for name, own in one.items()]
    return sheet


def beaten(fall, bonus, momentum, burns):
    die, *challenge = fall
    score = min(10, bonus + (0 if die + momentum == 0 else die))
    plain = sum(score > one for one in challenge)
    return sum(score > one or momentum > one for one in challenge) if burns(plain) else plain


def chances(results):
    return {result: Fraction(count, len(results)) for result, count in Counter(results).items()}


@pytest.mark.parametrize(("stat", "adds", "momentum"), [(1, 0, -6), (2, 1, -3), (3, 2, 2), (1, 0, 6), (2, 0, 10)])
def test_the_action_roll(game, stat, adds, momentum):
    inputs = {"stat": stat, "adds": adds, "momentum": momentum}
    usual = chances([HITS[beaten(fall, stat + adds, momentum, lambda plain: plain == 0)] for fall in FALLS])
    always = chances([HITS[beaten(fall, stat + adds, momentum, lambda plain: True)] for fall in FALLS])
    assert dict(game.odds("action_roll", inputs).outcomes) == usual
    assert game.odds("action_roll", inputs, best="strong hit").outcomes["strong hit"] == always["strong hit"]


def test_best_play_burns_only_where_it_leaves_more_momentum(game):
    """From 3, a burn costs 1. That pays only where it saves a miss, which would cost 2."""
    gain = [-2, 1, 2]
    best = [
        max(3 + gain[beaten(fall, 1, 3, lambda _: False)], 2 + gain[beaten(fall, 1, 3, lambda _: True)])
        for fall in FALLS
    ]
    odds = game.odds("swear", {"heart": 1, "momentum": 3, "vow": VOW}, best="momentum")
    assert odds.after["momentum"].mean == Fraction(sum(best), len(best))


@pytest.mark.parametrize("ticks", [0, 7, 8, 23, 40])
def test_the_experience_of_an_extreme_vow(game, ticks):
    earned = [[0, 3, 4][(ticks // 4 > a) + (ticks // 4 > b)] for a, b in product(range(1, 11), repeat=2)]
    odds = game.odds("fulfil", {"heart": 1, "experience": 0, "vows": track("Asa", "extreme", ticks), "vow": "Asa"})
    assert dict(odds.after["experience"].values) == chances(earned)


def test_a_loss_runs_over_until_it_is_paid(game):
    """Of 4 Supply, 1 is paid, 1 more takes Momentum to -6, and the rest comes off Spirit."""
    after = game.roll("lose_supply", {"amount": 4, "supply": 1, "momentum": -5}).after
    assert [after[place] for place in ("supply", "momentum", "spirit")] == [0, -6, 3]


def test_a_debility_lowers_the_most_momentum(game):
    inputs = {"me": "ylva", "momentum": 8, "debilities": ["maimed"]}
    assert game.roll("investigate", inputs, dice=[6, 1, 2]).after["momentum"] == 9
