"""The page says what a player would: titles, and only what bears on the roll."""

import re

import pytest
from bs4 import BeautifulSoup

from web.games import RAID

DOORS = """
effects: {loot: {combine: sum}}
actions:
  enter:
    do:
      first_try: {title: Noise, value: d2}
      way_in: {ask: "{'Loud' if first_try == 2 else 'Quiet'}. Which way?", choices: [front_door, back_door]}
    effects: {loot: 1 if (way_in == 'front_door') == (first_try == 1) else 0}
  leave: {do: {up: {ask: "Go up?"}}, effects: {loot: 1 if up else 0}}
  flee: {do: {up: {ask: "Go up?"}}, effects: {loot: 1 if up else 0}}
  both: {then: [leave(), flee()]}
"""


def best(game, goal, friends=(), foes=(), **request):
    found = game.ask("odds", aim={"goal": goal, "is_least": False, "friends": friends, "foes": foes}, **request)
    advice = BeautifulSoup(found["advice"], "html.parser")
    return found, advice, [one.text for one in advice.select("h2")][1:]


def test_best_play_has_the_words_of_play(page):
    game = page(RAID, action="plan", inputs={"crew": "ida,tam", "coins": "1"})
    found, advice, headings = best(game, "score", ["me", "crew"])
    assert found["notes"] == ["With best play by the actor and Crew for the highest mean score."]
    assert headings[:2] == ["Which way <b>in</b>?", "Who scouts?"]
    assert "Front door" in advice.text
    assert not re.search("[`_]", advice.text)
    assert not advice.select("th:empty")
    assert "For Crew: Spend how much luck?" in best(game, "score", ["me"], ["crew"])[2]
    assert [one["label"] for one in game.ask("form")["decisions"]["sides"]] == ["The actor", "Crew"]


def test_a_rule_goes_by_titles_and_the_csv_by_names(page):
    found, advice, _ = best(page(DOORS), "loot", action="enter")
    assert re.search(r"Answer (Front door when Noise is 1|Back door when Noise is 2); otherwise", advice.text)
    assert "way_in" in found["csv"]


def test_questions_that_read_alike_go_by_their_actions(page):
    assert best(page(DOORS), "loot", action="both")[2] == ["Leave: Go up?", "Flee: Go up?"]


@pytest.mark.parametrize(("me", "title"), [("pell", "Fight it out"), ("@a", "Fight it out, by Ash")])
def test_a_roll_is_not_by_one_who_has_no_part_in_it(page, me, title):
    game = page("barrowlight", characters=[{"id": "a", "name": "Ash", "scores": {"max_HP": "5"}}], me=me)
    found = game.ask("roll", action="fight_it_out", inputs={"party": "hedda,@a", "foes": "rat"}, seed=1)
    assert found.get("so_far", found)["headline"].partition(":")[0] == title


def test_one_who_is_only_named_has_a_part(page):
    game = page("characters: {ann: {}, bo: {}}\nactions: {wave: {inputs: {at: group}, text: '{me} waves.'}}")
    assert game.ask("roll", me="ann", inputs={"at": "bo"})["headline"].startswith("Wave, by ann")


def test_a_cut_that_changes_no_figure_is_with_all_the_figures(page):
    found = page("actions: {go: {effects: {far: d6!}}}").ask("odds")
    assert (found["notes"], "cut short" in found["html"]) == ([], True)


def test_a_die_that_picks_says_which_number_is_whom(page):
    game = page("""
        characters: {ann: {name: Ann}, bo: {name: Bo}}
        actions: {lot: {inputs: {band: group}, do: {who: one_of(band), luck: d6}, text: "{who} has {luck}."}}
    """)
    game.settings["inputs"] = {"band": "bo,ann"}
    assert [game.ask("roll", dice=dice)["next_die"]["legend"] for dice in ("", "2")] == [["1: Bo", "2: Ann"], []]
    assert game.told(dice="2 5")[-1] == "Ann has 5."


def test_a_change_that_is_always_out_of_bounds_is_told_of_stops(page):
    rules = "inputs: {health: {type: integer, min: 0, max: 6, default: 6}}\nactions: {hit: {set: {health: health - 9}}}"
    assert "`stops: yes`" in page(rules).error("roll")
    assert "6 → 0" in page(rules.replace("min: 0", "min: 0, stops: yes")).told()[-1]
