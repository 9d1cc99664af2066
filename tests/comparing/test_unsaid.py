"""What a house rule changes and a passage does not show: the warning, and the mark in the handout."""

import json
import re

import pytest

import rulewright
from rulewright.reports.handout.book import Handout
from rulewright.reports.handout.formats import as_markdown_page
from support import CASES

GAME = """
inputs:
  might: {title: Might, type: integer, default: 0, min: 0, max: 6}
  grit: {title: Grit, type: integer, rule: It starts as your Might and one more., default: might + spare}
values:
  spare: {title: Spare, value: 1}
  to_hit: 7
  stride(n): n * 4
  harm: 2d4
  edge: {title: Edge, value: 1}
  reach: {title: Reach, rule: Your reach is twice your Might., value: might * 2}
effects: {damage: {combine: sum}}
tables:
  cover: {title: Cover, rows: {none: 0, hedge: 3, wall: 5, fog: 5}}
actions:
  attack:
    title: Attack
    rule: Roll 2d6 and add {might}, less cover. A wall takes off 5. On {to_hit} or more you hit. Hedges count.
    inputs: {behind: {choices: cover}}
    values:
      total:
        title: Total
        sum: {Dice: 2d6, Might: might, Edge: edge - 1, Cover: "-cover[behind]"}
    roll: total
    outcomes:
      hit: {if: roll >= to_hit, rule: "You deal {harm} damage.", effects: {damage: harm}}
      miss: {at: otherwise}
  charge:
    rule: Run up, and {attack} twice.
    then: {value: "attack(behind='none')", times: 2}
  run:
    rule: Run as far as you can, and get tired.
    effects: {feet: stride(might)}
    then: tire()
  tire:
    hidden: yes
    inputs: {hours: {type: integer, default: 1}}
    effects: {rest: hours}
  jump:
    rule: Roll a d20. From 15 you are over.
    values:
      hurt: {title: Hurt, by: roll, rows: {1-5: 3d6, 6-14: 1d6, 15+: 0}}
    roll: d20 + reach
    outcomes:
      fall: {at: 5 or less, rule: You take 3d6., effects: {damage: hurt}}
      slip: {at: 6-14, rule: You take 1d6., effects: {damage: hurt}}
      over: {at: 15+, rule: You are over.}
  duck:
    about: You duck on a 4.
    outcomes:
      ducked: {if: d6 >= 4}
      struck:
chapters:
  Moving:
    - rule: Most rolls take a d20.
    - jump
"""


def files_of(*house_rules):
    """Each extends the one before, unless it says otherwise."""
    files = {"0.yaml": GAME}
    for at, one in enumerate(house_rules, 1):
        files[f"{at}.yaml"] = json.dumps({"title": f"Ours {at}", "extends": f"./{at - 1}.yaml", **one}, indent=1)
    return files


def warnings(*house_rules):
    files = files_of(*house_rules)
    problems = rulewright.check("1.yaml", list(files)[2:], files=files)
    assert [one for one in problems if one.severity == "error"] == []
    return [one for one in problems if one.code == "unsaid"]


def to_reword(*house_rules):
    return [path for one in warnings(*house_rules) for path in re.findall(r"`([^`]*\.rule)`", one.hint)]


def marks(*house_rules):
    files = files_of(*house_rules)
    now, usual = (rulewright.load(name, files=files).analysis for name in (list(files)[-1], "0.yaml"))
    page = re.sub(r"\[([^]]*)\]\(#[^)]*\)", r"\1", as_markdown_page(Handout(now, usual, {})))
    return re.findall(r"★ House rule \(Ours \d.*?\)[.,] (.*)", page)


@pytest.mark.parametrize(
    "house_rule",
    [
        {"change": {"values.to_hit": 8}},
        {"change": {"values.harm": "old + 1"}},
        {"change": {"tables.cover.rows.hedge": 4}},
        {"change": {"inputs.might.max": 9}},
        {"change": {"actions.jump.outcomes.fall.at": "4 or less", "actions.jump.outcomes.slip.at": "5-14"}},
        {"change": {"actions.attack.title": "Strike", "values.edge": {"title": "Knack", "value": 1}}},
        {"remove": ["tables.cover.rows.fog"]},
        {"change": {"tables.cover.rows.fog": 6}},
        {"values": {"luck": 3}},
        {"add": {"actions.attack.values.total.sum.Luck": {"rule": "Add 2 for luck.", "value": 2}}},
    ],
    ids=str,
)
def test_what_the_paper_shows_anyway_gets_no_warning_and_no_mark(house_rule):
    assert (warnings(house_rule), marks(house_rule)) == ([], [])


@pytest.mark.parametrize(("change", "flags"), [({"values.edge": 41}, 1), ({"values.to_hit": 8}, 0)])
def test_a_passage_that_is_out_of_date_opens_by_saying_so(change, flags):
    files = files_of({"change": change})
    now, usual = (rulewright.load(name, files=files).analysis for name in ("1.yaml", "0.yaml"))
    assert as_markdown_page(Handout(now, usual, {})).count("**★ Amended below.** ") == flags


UNSAID = [
    ({"change": {"values.stride": "n * 5"}}, ["actions.run"], ["Stride is now: n × 5. It was: n × 4."]),
    (
        {"change": {"actions.tire.inputs.hours.default": 2}},
        ["actions.run"],
        ["The default for hours in tire is now: 2. It was: 1."],
    ),
    ({"change": {"values.spare": 2}}, ["inputs.grit"], ["Spare is now: 2. It was: 1."]),
    ({"change": {"values.edge": 41}}, ["actions.attack"], ["Edge is now: 41. It was: 1."]),
    ({"change": {"values.reach": "might * 3"}}, ["values.reach"], ["Reach is now: Might × 3. It was: Might × 2."]),
    ({"change": {"tables.cover.rows.wall": 6}}, ["actions.attack"], ["Cover for wall is now: 6. It was: 5."]),
    ({"remove": ["tables.cover.rows.wall"]}, ["actions.attack"], ["Cover for wall no longer applies. It was: 5."]),
    ({"add": {"actions.attack.values.total.sum.Luck": 2}}, ["actions.attack"], ["Luck in Total is new: 2."]),
    (
        {"remove": ["actions.attack.values.total.sum.Might"]},
        ["actions.attack"],
        ["Might in Total no longer applies. It was: Might."],
    ),
    (
        {"change": {"actions.charge.then.times": 3}},
        ["actions.charge"],
        ["The number of times for what follows is now: 3. It was: 2."],
    ),
    (
        {"change": {"actions.jump.values.hurt.rows.1-5": "4d6"}},
        ["actions.jump.outcomes.fall"],
        ["for Fall. Hurt for 1-5 is now: 4d6. It was: 3d6."],
    ),
    (
        {"change": {"actions.jump.outcomes.slip.at": "6-15", "actions.jump.outcomes.over.at": "16+"}},
        ["actions.jump"],
        ["The range for over is now: 16+. It was: 15+."],
    ),
    (
        {"change": {"actions.jump.roll": "d12 + reach"}},
        ["chapters.Moving", "actions.jump"],
        [f"The roll{where} is now: d12 + Reach. It was: d20 + Reach." for where in (" in jump", "")],
    ),
    (
        {"change": {"actions.duck.outcomes.ducked.if": "d6 >= 5"}},
        [],
        ["The condition for ducked is now: d6 is at least 5. It was: d6 is at least 4."],
    ),
]


@pytest.mark.parametrize(("house_rule", "passages", "said"), UNSAID, ids=[str(one[0]) for one in UNSAID])
def test_the_nearest_passages_are_marked_and_following_the_hint_mends_them(house_rule, passages, said):
    paths = [f"{one}.rule" for one in passages]
    assert (to_reword(house_rule), marks(house_rule)) == (paths, said)
    if paths:
        mended = house_rule | {"change": house_rule.get("change", {}) | dict.fromkeys(paths, "{old} But see below.")}
        assert (warnings(mended), marks(mended)) == ([], [])


def test_the_warning_is_on_the_line_of_the_change():
    house_rule = {"change": {"values.to_hit": 8, "values.edge": 2}}
    (warning,) = warnings(house_rule)
    assert warning.file == "1.yaml"
    assert "values.edge" in files_of(house_rule)["1.yaml"].splitlines()[warning.line - 1]


def test_a_reworded_about_is_not_marked():
    assert marks({"change": {"actions.duck.outcomes.ducked.if": "d6 >= 5", "actions.duck.about": "On a 5."}}) == []


def test_a_rewording_answers_only_for_the_changes_that_it_can_know_of():
    change, rewording = {"values.edge": 2}, {"actions.attack.rule": "{old} Add 1."}
    first, later = {"change": change | rewording}, {"change": {"values.edge": 1}}
    assert [one.file for one in warnings(first, later)] == ["2.yaml"]
    assert marks(first, later) == ["Edge is now: 1."]
    assert warnings({"change": change}, {"change": rewording}) == []
    beside = {"extends": "./0.yaml", "change": rewording}
    assert [one.file for one in warnings({"change": change}, beside)] == ["1.yaml"]
    assert warnings(first, beside) == []


def test_a_change_on_top_of_another_is_said_once_and_in_full():
    more = {"change": {"values.reach": "old + 1"}}
    assert marks(more, more) == ["Reach is now: Might × 2 + 1 + 1. It was: Might × 2."]


def test_a_released_house_rule_loads_with_a_warning_and_rolls_as_it_did():
    rules = rulewright.load(CASES / "released" / "format-1" / "house-rules" / "flat-d100.yaml")
    assert [one.code for one in rules.warnings] == ["unsaid"]
    assert rules.roll("skill_roll", {"DEX": 15}, dice=[99]).effects["total"] == 99


def test_words_that_name_what_is_gone_are_marked():
    files = files_of({"remove": ["values.harm"], "change": {"actions.attack.outcomes.hit.effects.damage": "d8"}})
    now, usual = (rulewright.load(name, files=files).analysis for name in ("1.yaml", "0.yaml"))
    page = as_markdown_page(Handout(now, usual, {}))
    assert "What is said of “harm” is out of date." in page
    assert "Damage for hit is now: d8. It was: harm." in page
