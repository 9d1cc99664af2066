"""Odds that come in drafts, and the words that they are in. The figures are counted from the rules."""

import csv
import json

import pytest

RULES = """
inputs:
  max_grit: {title: Nerve, type: integer, default: 3}
  height: {type: integer, default: 2}
values: {cushion: 0}
characters:
  ann: {name: Ann}
  king: {name: the Old King, max_grit: 9}
  cave_rat: {max_grit: 1}
actions:
  fall:
    roll: d10 + cushion - height
    effects: {limit: 5}
    outcomes:
      hurt: {at: 0 or less, effects: {harm: d4}}
      safe: {at: 1+}
  stare:
    inputs: {band: {type: group}, rival: {type: character}}
    roll: d10 + band.max_grit - rival.max_grit
    outcomes:
      won: {at: 6+, set: {rival.max_grit: 0}}
      lost: {at: 5 or less}
"""
SOFT = "title: Soft\nextends: ruleset.yaml\nchange: {values.cushion: 1}"
HEIGHTS = [{"name": "height", "over": "1..3"}]


@pytest.fixture
def game(page):
    return page({"ruleset.yaml": RULES, "soft.yaml": SOFT}, action="fall", seed=1)


@pytest.fixture
def slow(game, monkeypatch):
    """All work counts as long, and every draft is sent."""
    for name in ("_SECONDS_OF_A_START", "_SECONDS_AT_ONCE", "_SECONDS_BETWEEN_DRAFTS", "_WORK_TO_DRAFTING"):
        monkeypatch.setattr(f"rulewright.app.drafts.{name}", 0)
    monkeypatch.setattr("rulewright.app.drafts._MORE_ROLLS", (400,))
    monkeypatch.setattr("rulewright.app.drafts._SECONDS_OF_AN_ESTIMATE", float("inf"))
    return game


def shown(odds, key=""):
    chart = next(one for one in odds["charts"] if one["key"] == key)
    return odds | chart.get("own", {}) | {"shapes": chart["shapes"]}


def column(odds, name):
    return [row.get(name, "") for row in csv.DictReader(odds["csv"].splitlines())]


def test_quick_odds_have_no_drafts(game):
    game.ask("odds", vary=HEIGHTS)
    assert game.drafts == []


def test_an_estimate_sharpens_and_turns_exact_a_cell_at_a_time_for_what_is_shown(slow):
    answer = slow.ask("odds", vary=HEIGHTS, show="outcomes:hurt")
    drafts = [shown(one, "outcomes:hurt") for one in slow.drafts]
    stages = list(dict.fromkeys(",".join(column(one, "estimated from rolls")) for one in drafts))
    assert stages == ["100", "100,100", "100,100,100", "400,400,400", ",400,400", ",,400", ",,"]
    assert all(("estimates" in "".join(one["notes"])) == ("estimated" in one["csv"]) for one in drafts)
    last = drafts[-1]
    assert (last["is_settled"], last["shapes"][0]["series"][0]["texts"]) == (True, ["10.0%", "20.0%", "30.0%"])
    assert "harm" not in last["csv"]
    assert "estimates from 100 rolls" in shown(slow.drafts[-1], "effects:harm")["notes"][0]
    assert shown(answer, "effects:harm")["shapes"][0]["series"][0]["texts"] == ["0.25", "0.50", "0.75"]
    assert answer["notes"] == []


def test_every_draft_of_a_comparison_has_both_sides(slow):
    slow.ask("odds", vary=HEIGHTS, ticked=["soft"], show="outcomes:hurt")
    series = [shown(one, "outcomes:hurt")["shapes"][0]["series"] for one in slow.drafts]
    assert {(one[0]["label"], one[1]["label"]) for one in series} == {("Without house rules", "With house rules")}
    # One side is exact while the other is not yet.
    assert any(one[1]["texts"] == ["0%", "10.0%", "20.0%"] and one[0] != series[-1][0] for one in series)
    assert series[-1][0]["texts"] == ["10.0%", "20.0%", "30.0%"]


def test_what_is_shown_stays_exact_where_the_whole_is_estimated_and_no_option_is_named(slow, monkeypatch):
    monkeypatch.setattr("rulewright.limits.ODDS_WORK", 3_000)
    monkeypatch.setattr("rulewright.limits.ESTIMATE_WORK", 2_000)
    slow.project["files"]["ruleset.yaml"] = RULES.replace("harm: d4", "harm: d997 * d991 * d89")
    answer = slow.ask("odds", vary=HEIGHTS, show="outcomes:hurt")
    assert shown(answer, "outcomes:hurt")["shapes"][0]["series"][0]["texts"] == ["10.0%", "20.0%", "30.0%"]
    assert "in the CSV, are estimates" in shown(answer, "outcomes:hurt")["notes"][0]
    assert answer["notes"][-1].endswith("that its margin needs.")


def test_the_brief_view_charts_what_moves_and_to_scale(game):
    shapes = shown(game.ask("odds", vary=[{"name": "height", "over": "0,1,2,10,20"}]))["shapes"]
    assert [(one["title"], one["steps"]) for one in shapes[:2]] == [
        ("Outcomes", [0, 1, 2, 10, 20]),
        ("Mean harm", [0, 1, 2, 10, 20]),
    ]


def test_a_figure_that_is_certain_has_no_chart_of_its_values(game):
    odds = game.ask("odds")
    assert [one["kind"] for one in shown(odds, "effects:limit")["shapes"]] == ["grid"]
    assert [one["kind"] for one in shown(odds, "effects:harm")["shapes"]] == ["grid", "columns"]


def test_house_rules_are_named_where_they_are_not_compared(game):
    odds = game.ask("odds", ticked=["soft"], compare=False)
    assert (odds["title"], set(column(odds, "house rules"))) == ("Fall (with Soft)", {"Soft"})


def test_characters_and_their_scores_go_by_their_titles(game):
    rivals = game.ask("odds", action="stare", inputs={"band": "ann"}, vary=[{"name": "rival", "over": ""}])
    assert shown(rivals)["shapes"][0]["labels"] == ["cave rat", "the Old King"]
    vary = [{"name": "band.1.max_grit", "over": "1..3"}]
    scores = game.ask("odds", action="stare", inputs={"band": "ann", "rival": "king"}, vary=vary)
    assert shown(scores)["shapes"][0]["axis"] == "Nerve of Ann"
    for odds in (rivals, scores):
        words = json.dumps([odds["title"], odds["html"], [(one["label"], one["shapes"]) for one in odds["charts"]]])
        assert "grit" not in words


def test_a_table_goes_by_its_title(page):
    assert page("barrowlight").ask("odds", action="grave_goods")["title"] == "Grave goods"


@pytest.mark.parametrize(
    ("varied", "inputs", "tried"),
    [
        ("them", {"us": "ann"}, ["rat", "bat", "cat"]),
        ("them", {"us": "@1"}, ["rat", "bat", "cat"]),
        ("us", {"them": "rat"}, ["bat", "cat", "Ann", "Bo"]),
        ("patient", {"us": "ann", "them": "rat"}, ["bat", "cat", "Bo"]),
    ],
)
def test_a_group_is_varied_without_the_few_who_are_written_beside_another(page, varied, inputs, tried):
    rules = """
include: friends.yaml
inputs: {grit: {type: integer, default: 1}}
characters: {rat: {grit: 1}, bat: {grit: 2}, cat: {grit: 3}}
actions:
  meet:
    inputs: {us: group, them: group, patient: {type: character, default: me}}
    effects: {lead: us.grit - them.grit + patient.grit}
"""
    game = page({"ruleset.yaml": rules, "friends.yaml": "characters: {first: {name: Ann}, bo: {name: Bo}}"})
    inputs = {name: text.replace("ann", "first") for name, text in inputs.items()}
    seated = [{"id": "1", "name": "Ann", "scores": {}}]
    odds = game.ask("odds", inputs=inputs, characters=seated, vary=[{"name": varied, "over": ""}])
    assert sorted(shown(odds, odds["charts"][0]["key"])["shapes"][0]["labels"]) == sorted(tried)


def test_a_draft_claims_nothing_of_the_cells_that_are_still_to_come(slow):
    """At a height of -1 or 0 nobody is hurt, so the cushion first matters at 1."""
    answer = slow.ask("odds", vary=[{"name": "height", "over": "-1..1"}], ticked=["soft"])
    first = next(draft for draft in slow.drafts if set(column(draft, "height")) == {"-1"})
    assert [note for note in (*first["notes"], *answer["notes"]) if "allow" in note or "difference" in note] == []
    assert "difference" not in first["html"]
