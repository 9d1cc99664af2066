"""The figures that are drawn. Those expected are counted from the rules, or over every throw."""

import json
from collections import Counter
from itertools import product

import pytest

import rulewright
from plausible import plausible
from rulewright.loading.locations import bundled
from rulewright.reports.shown import shown_actions

RULES = """
inputs:
  skill: {type: integer, default: 0}
  height: {type: integer, min: 0, default: 2}
  grip: {choices: [bare, gloved], default: bare}
values: {cushion: 0}
actions:
  fall:
    roll: d10 + skill + (1 if grip == 'gloved' else 0)
    outcomes:
      hurt: {at: 4 or less, effects: {harm: "max(0, d4 + height - 3 - cushion)", prone: yes, cry: {text: Ow}}}
      safe: {at: 5+}
  wait: {text: Nothing happens.}
"""
SOFT = "extends: ruleset.yaml\nchange: {values.cushion: 1}"
HEIGHTS = [{"name": "height", "over": "0..3"}]


@pytest.fixture
def game(page):
    return page({"ruleset.yaml": RULES, "soft.yaml": SOFT}, action="fall")


def shapes_of(odds, key=None):
    """By title; of the first chart, unless another is named."""
    assert_is_sane(odds)
    chart = next(chart for chart in odds["charts"] if key in (None, chart["key"]))
    return {shape["title"]: shape for shape in chart["shapes"]}


def texts(shape):
    """A row for each label."""
    rows = zip(shape["labels"], *(one["texts"] for one in shape["series"]), strict=True)
    return {label: " ".join(figures) for label, *figures in rows}


def of_formula(game, formula, **request):
    return game.ask("odds", action="(formula)", formula=formula, **request)


def assert_is_sane(odds):
    keys = [chart["key"] for chart in odds["charts"]]
    assert len(set(keys)) == len(keys) > 0
    for chart in odds["charts"]:
        assert len({(shape["kind"], shape["title"]) for shape in chart["shapes"]}) == len(chart["shapes"]) > 0
        for shape in chart["shapes"]:
            if shape["kind"] == "grid":
                assert len(shape["texts"]) == len(shape["down"]) * max(len(shape["across"]), 1) > 0
                assert all(0 <= shade <= 1 for shade in shape["shades"] or ())
                continue
            marks, drawn = shape.get("marks", "01"), [one["places"] for one in shape["series"] if one["places"]]
            assert 2 <= len(set(marks)) == len(marks) <= 8
            assert {len(one["texts"]) for one in shape["series"]} == set(map(len, drawn)) == {len(shape["labels"])}
            assert all(place is None or 0 <= place <= 1 for places in drawn for place in [shape["zero"], *places])
            if shape["kind"] == "stack" and "likeliest" not in shape["title"]:
                assert list(map(sum, zip(*drawn, strict=True))) == pytest.approx([1] * len(drawn[0]), abs=0.01)


def test_one_cell_in_brief(game):
    shapes = shapes_of(game.ask("odds"))
    assert texts(shapes["Outcomes"]) == {"Hurt": "40.0%", "Safe": "60.0%"}
    assert shapes["Outcomes"]["series"][0]["places"] == [0.4, 0.6]
    assert texts(shapes["Effects"]) == {"Any harm": "30.0%", "Prone": "40.0%", "Cry": "40.0%"}
    assert (shapes[""]["down"], shapes[""]["texts"]) == (["Mean harm"], ["0.60"])


def test_each_value_of_a_sum(game):
    throws = Counter(map(sum, product(range(1, 7), repeat=3)))
    shape = shapes_of(of_formula(game, "3d6"))["The chance of each value"]
    chance, at_least = ([float(text[:-1]) for text in one["texts"]] for one in shape["series"])
    assert (shape["labels"], shape["marks"]) == (list(map(str, range(3, 19))), ["0%", "5%", "10%", "15%"])
    assert chance == pytest.approx([throws[total] / 2.16 for total in range(3, 19)], abs=0.05)
    assert at_least == pytest.approx([sum(map(throws.get, range(low, 19))) / 2.16 for low in range(3, 19)], abs=0.05)
    assert shape["series"][0]["places"] == pytest.approx([throws[one] / 216 / 0.15 for one in range(3, 19)], abs=1e-4)


def test_a_value_that_cannot_come_up_has_a_column(game):
    shape = shapes_of(of_formula(game, "d2 * 2 - 3"))["The chance of each value"]
    assert texts(shape) == {"-1": "50.0% 100%", "0": "0% 50.0%", "1": "50.0% 50.0%"}


def test_many_values_are_gathered(game):
    rows = list(texts(shapes_of(of_formula(game, "d600"))["The chance of each value"]).items())
    assert (len(rows), rows[0], rows[-1]) == (60, ("1 to 10", "1.7% 100%"), ("591 to 600", "1.7% 1.7%"))


def test_what_is_certain_on_one_side_says_so(game):
    shape = shapes_of(of_formula(game, "3d7 + 5 * cushion", ticked=["soft"]))["The chance of each value"]
    assert shape["series"][3]["texts"][:7] == ["100%"] * 6 + ["99.7%"]


def test_the_chance_of_any_over_a_range(game):
    shapes = shapes_of(game.ask("odds", vary=HEIGHTS))
    assert texts(shapes["Outcomes"]) == dict.fromkeys("0123", "40.0% 60.0%")
    assert texts(shapes["Mean harm"]) == {"0": "0.10", "1": "0.30", "2": "0.60", "3": "1.00"}
    assert texts(shapes["Chance of any harm"]) == {"0": "10.0%", "1": "20.0%", "2": "30.0%", "3": "40.0%"}


def test_the_chance_of_any_in_a_comparison(game):
    assert texts(shapes_of(game.ask("odds", ticked=["soft"]))["Effects"])["Any harm"] == "30.0% 20.0% -10.0"
    shapes = shapes_of(game.ask("odds", ticked=["soft"], vary=HEIGHTS))
    assert texts(shapes["Chance of any harm"])["0"] == "10.0% 0% -10.0"
    assert texts(shapes["Mean harm"])["3"] == "1.00 0.60 -0.40"


def test_odds_that_a_house_rule_leaves_alone(game):
    assert game.ask("odds", ticked=["soft"], inputs={"skill": "4"})["notes"] == ["These odds are the same."]


def test_flags_and_texts(game):
    odds = game.ask("odds", vary=[{"name": "grip", "over": ""}])
    assert texts(shapes_of(odds, "effects:prone")["Chance of prone"]) == {"bare": "40.0%", "gloved": "30.0%"}
    assert texts(shapes_of(odds, "effects:cry")["Chance of cry: Ow"]) == {"bare": "40.0%", "gloved": "30.0%"}
    assert texts(shapes_of(of_formula(game, "d4 > 1"))["Value"]) == {"no": "25.0%", "yes": "75.0%"}


def test_two_axes(game):
    odds = game.ask("odds", vary=[{"name": "skill", "over": "0..2"}, {"name": "grip", "over": ""}])
    shape = shapes_of(odds)["Chance of hurt: skill down, grip across"]
    assert (shape["down"], shape["across"]) == (["0", "1", "2"], ["bare", "gloved"])
    assert shape["texts"] == ["40.0%", "30.0%", "30.0%", "20.0%", "20.0%", "10.0%"]
    assert shape["shades"] == [0.4, 0.3, 0.3, 0.2, 0.2, 0.1]


def test_two_axes_compared(game):
    odds = game.ask("odds", ticked=["soft"], vary=[{"name": "height", "over": "0,3"}, {"name": "skill", "over": "0,2"}])
    shape = shapes_of(odds, "effects:harm")["Mean harm, change: height down, skill across"]
    assert shape["texts"] == ["-0.10", "-0.05", "-0.40", "-0.20"]


def test_negative_means(game):
    shape = shapes_of(of_formula(game, "d3 - 2 * height", vary=HEIGHTS))["Mean value"]
    assert (shape["marks"], shape["zero"]) == (["-4", "-2", "0", "2"], 0.6667)
    assert shape["series"][0]["places"] == [1, 0.6667, 0.3333, 0]


@pytest.mark.parametrize(
    ("formula", "title", "top"),
    [
        ("height * 10 ** 400", "Mean value", "3e400"),
        ("height / 10 ** 400", "Mean value", "3e-400"),
        ("height / 10000", "Mean value", "0.0003"),
        ("30d10 <= 30 + height - height", "Chance of value", "1e-28%"),
    ],
)
def test_huge_and_tiny_figures(game, formula, title, top):
    shape = shapes_of(of_formula(game, formula, vary=HEIGHTS))[title]
    assert (shape["marks"][-1], shape["series"][0]["places"][-1]) == (top, 1)


@pytest.mark.parametrize(
    "formula", ["d100 * 10 ** 400", "d100 / 7", "400d10", "d6!", "d2 - 1", "d100 if 400d10 == 400 else 0"]
)
def test_any_spread_can_be_drawn(game, formula):
    assert len(shapes_of(of_formula(game, formula))["The chance of each value"]["labels"]) <= 63


def test_a_mean_that_is_unknown_is_not_drawn(page):
    game = page("""
        inputs: {stake: {type: integer, default: 1}}
        actions:
          bet:
            roll: d2
            outcomes:
              stop: {at: 1, effects: {prize: stake * 2 ** passes}}
              go_on: {at: 2, again: {}}
    """)
    odds = game.ask("odds", vary=[{"name": "stake", "over": "0..2"}])
    (series,) = shapes_of(odds, "effects:prize")["Mean prize"]["series"]
    assert (series["places"], series["texts"]) == ([0, None, None], ["0", "unknown", "unknown"])
    assert any("may be infinite" in note for note in odds["notes"])


def test_estimates_say_so(game, monkeypatch):
    monkeypatch.setattr("rulewright.limits.ODDS_WORK", 10)
    odds = of_formula(game, "d97 * d89 > 0", seed=1)
    assert texts(shapes_of(odds)["Value"]) == {"yes": ">99.9%"}
    assert "estimated from 10,000 rolls" in odds["notes"][0]


@pytest.mark.parametrize("vary", [[], HEIGHTS])
def test_an_action_with_nothing_to_count(page, vary):
    odds = page(RULES.replace("Nothing happens.", "'{height} up'")).ask("odds", action="wait", vary=vary)
    assert_is_sane(odds)
    assert "this action has neither" in odds["notes"][0]


def test_what_is_left_out_is_the_least_likely_and_is_said(page):
    outcomes = {f"room {face}": {"at": face, "effects": {"sign": {"text": f"No. {face}"}}} for face in range(1, 51)}
    action = {"inputs": {"n": {"type": "integer", "default": 0}}, "roll": "max(d50, d50) + n - n", "outcomes": outcomes}
    game = page(json.dumps({"actions": {"go": action}}))
    odds = game.ask("odds")
    assert shapes_of(odds)["Outcomes (the 40 likeliest of 50)"]["labels"] == [f"Room {one}" for one in range(11, 51)]
    assert texts(shapes_of(odds, "effects:sign")["Sign (the 40 likeliest of 50)"])["No. 50"] == "4.0%"
    odds = game.ask("odds", vary=[{"name": "n", "over": "1..3"}])
    assert "Outcomes (the 40 likeliest of 50)" in shapes_of(odds)
    assert "Chance of sign: No. 50 (the 12 likeliest of 50)" in shapes_of(odds, "effects:sign")


def test_a_place_goes_by_whose_it_is(page, skirmish):
    odds = page(skirmish).ask("odds", action="attack", me="squire", inputs={"target": "goblin"})
    assert odds["charts"][-1]["label"] == "Final HP of goblin"
    shape = shapes_of(odds, "at the end:target.hp")["The chance of each value"]
    assert (texts(shape)["1"], texts(shape)["7"]) == ("8.3% 100%", "50.0% 50.0%")


def test_characters_are_ranked_with_their_own_figures(page, skirmish):
    odds = page(skirmish).ask("odds", action="attack", me="squire", vary=[{"name": "target", "over": ""}])
    hits = {name: text.split()[0] for name, text in texts(shapes_of(odds)["Outcomes"]).items()}
    assert list(hits.items()) == [("ogre", "60.0%"), ("goblin", "50.0%"), ("Sir Odo", "45.0%")]


def test_progress_runs_once_through_both_sides(game):
    game.ask("odds", ticked=["soft"], vary=HEIGHTS)
    assert game.progress == sorted(game.progress)
    assert {step / 8 for step in range(9)} <= set(game.progress)


def test_the_largest_sweep_stays_a_sensible_size(game):
    vary = [{"name": "height", "over": "1..40"}, {"name": "skill", "over": "-20..4"}]
    assert len(json.dumps(game.ask("odds", ticked=["soft"], vary=vary))) < 1_500_000


@pytest.mark.parametrize("name", bundled())
def test_every_bundled_action(page, name, monkeypatch):
    # Whole fights would take minutes, and a rough estimate has the same shape.
    monkeypatch.setattr(rulewright.limits, "ODDS_WORK", 100_000)
    monkeypatch.setattr(rulewright.limits, "ESTIMATE_WORK", 30_000)
    analysis = rulewright.load(name).analysis
    for action in shown_actions(analysis):
        me, inputs = plausible(analysis, action)
        game = page(name, action=action.name, me=me, inputs=inputs)
        ends = [(one["name"], one["usual"].partition("..")[0]) for one in game.ask("form")["variables"]]
        axes = [
            {"name": name, "over": f"{low}..{int(low) + 1}"}
            for name, low in ends
            if low.lstrip("-").isdigit() and name != "HP"
        ]
        for count in range(min(len(axes), 2) + 1):
            odds = game.ask("odds", vary=axes[:count])
            assert_is_sane(odds)
            assert len(json.dumps(odds)) < 200_000
