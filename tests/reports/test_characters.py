"""Characters and their changes, in all that people read."""

import csv
import json
import re
from pathlib import Path

import pytest

from rulewright.app import answer
from support import CASES

SKIRMISH = CASES / "games" / "skirmish.yaml"
# A jab hits with a chance of (5 - guard) / 4, and takes 2.
JABS = """
inputs:
  most: integer
  life: {type: integer, min: 0, max: most, stops: yes, default: most}
  guard: {type: integer, default: 1}
  blade: {type: dice, default: d4}
  noise: {type: integer, default: 0, shared: yes}
characters:
  wall: {most: 9, guard: 4}
  bea: {name: Bea, most: 6, guard: 3}
  rat: {most: 1, guard: 2}
actions:
  wait: {hidden: yes, effects: {turns: 1}}
  jab:
    inputs: {foe: character}
    roll: d4
    set: {noise: noise + 1}
    outcomes:
      hit: {if: roll >= foe.guard, set: {foe.life: foe.life - 2}}
      miss: {at: otherwise}
  volley:
    inputs: {foes: group}
    values: {mark: first(foes)}
    set: {mark.life: mark.life - blade}
  arm: {set: {blade: 2d6}}
  toss: {set: {guard: blade, noise: blade}}
"""


@pytest.fixture
def jabs(write):
    return write(JABS)


def lines(finished):
    assert finished.status == 0, finished.err
    return [" ".join(line.split()) for line in finished.out.splitlines()]


def test_odds_show_how_each_place_ends_up(run, jabs):
    shown = lines(run("odds", jabs, "jab", "--sheet", "bea", "foe=wall"))
    assert shown[0] == "jab, by Bea: foe wall"
    assert "foe.life (wall) 9 8.50 7 (25.0%), 9 (75.0%)" in shown
    assert "noise 0 1.00 1 (100%)" in shown
    rows = lines(run("odds", jabs, "jab", "foe=wall", "--only", "foe.life", "--format", "csv"))
    assert rows[1:] == ["place,foe.life,,1,8.5", "place value,foe.life,7,0.25,", "place value,foe.life,9,0.75,"]


@pytest.mark.parametrize("format", ["text", "csv", "json"])
@pytest.mark.parametrize("place", ["foes.3.life", "life"])
def test_a_place_that_the_participants_lack_is_refused(run, jabs, format, place):
    finished = run("odds", jabs, "volley", "foes=rat,rat", "--only", place, "--format", format)
    assert (finished.status, finished.out) == (2, "")
    assert f"place called `{place}`" in finished.err


def test_a_bestiary_is_ranked_in_text_but_not_in_json(run, jabs):
    shown = lines(run("odds", jabs, "jab", "--vary", "foe", "--only", "hit"))
    assert shown[-3:] == ["rat 75.0%", "bea 50.0%", "wall 25.0%"]
    assert lines(run("odds", jabs, "jab", "--sheet", "wall", "--vary", "foe"))[0] == "jab, by wall"
    cells = json.loads(run("odds", jabs, "jab", "--vary", "foe", "--format", "json").out)["cells"]
    assert [cell["outcomes"]["hit"]["chance"] for cell in cells] == [0.25, 0.5, 0.75]
    assert "Only entries" in run("odds", jabs, "jab", "--vary", "foe=rat,bea.yaml").err


def test_an_input_of_another_is_varied_in_tables_and_plots(run, jabs):
    asked = "odds", jabs, "jab", "foe=wall", "--vary", "foe.guard=1..3", "--only", "foe.life"
    rows = list(csv.reader(lines(run(*asked, "--format", "csv", "--plot", "life.svg"))))
    assert rows == [["foe.guard", "mean of final foe.life"], ["1", "7"], ["2", "7.5"], ["3", "8"]]
    assert "Mean final life of wall" in Path("life.svg").read_text(encoding="utf-8")


def test_a_sweep_says_which_text_a_place_ends_with(run, jabs):
    shown = lines(run("odds", SKIRMISH, "rearm", "--vary", "target", "--only", "weapon"))
    assert "target final weapon: 2d10" in shown


@pytest.mark.parametrize("more", [[], ["--quiet"], ["--times", "1"]])
def test_a_roll_lists_its_changes(run, jabs, more):
    finished = run("roll", jabs, "jab", "foe=bea", "--dice", "4", *more)
    assert "Bea: life 6 → 4" in finished.out.rpartition("hit")[2]
    assert "noise 0 → 1" in finished.out.rpartition("hit")[2]


def test_the_headline_has_what_was_typed_and_not_the_sheet(run):
    shown = lines(run("roll", SKIRMISH, "duel", "--sheet", "knight", "foe=goblin", "aim=0", "foe.armour=10"))
    assert shown[0] == "duel, by Sir Odo: aim 0, foe.armour 10, foe goblin"


def test_a_roll_points_out_an_input_that_is_not_shared(run, write):
    write("inputs: {fog: flag}\ncharacters: {elf: {}}\nactions: {peer: {inputs: {at: character}, roll: fog + at.fog}}")
    assert "Note: `fog` is given for the actor alone" in run("roll", "rules.yaml", "peer", "at=elf", "fog=yes").out


@pytest.mark.parametrize(
    ("path", "old", "new", "actions"),
    [
        ("characters.wall.guard", "4", "3", ["jab", "toss"]),
        ('actions.jab.outcomes.hit.set."foe.life"', "foe.life - 2", "0", ["jab"]),
        ("actions.jab.set.noise", "noise + 1", "2", ["jab"]),
        ("inputs.life.max", "most", "20", ["jab", "volley"]),
        ("inputs.life.stops", "yes", "no", ["jab", "volley"]),
        ("inputs.noise.shared", "yes", "no", ["jab", "toss"]),
        ("inputs.blade.default", "d4", "d6", ["volley", "arm", "toss"]),
    ],
)
def test_diff_sees_a_house_rule(run, jabs, write, path, old, new, actions):
    write(f"extends: ./{jabs}\nchange:\n  '{path}': {new}", "house.yaml")
    found = json.loads(run("diff", jabs, "house.yaml", "--format", "json").out)
    assert [(one["path"], one["old"], one["new"] or "no") for one in found["changes"]] == [(path, old, new)]
    assert found["actions"] == actions


def test_the_order_of_changes_matters_only_if_they_roll(run, jabs, write):
    write(JABS.replace("guard: blade, noise: blade", "noise: blade, guard: blade"), "rolled.yaml")
    assert "in the order noise, guard" in run("diff", jabs, "rolled.yaml").out
    write(JABS.replace("guard: blade, noise: blade", "guard: blade, noise: 1"), "one.yaml")
    write(JABS.replace("guard: blade, noise: blade", "noise: 1, guard: blade"), "other.yaml")
    assert "mean the same" in run("diff", "one.yaml", "other.yaml").out


def test_diff_shows_what_happens_to_places_and_to_a_new_character(run, jabs, write):
    write(f"extends: ./{jabs}\nchange: {{characters.wall.guard: 3}}\nadd: {{characters.imp: {{most: 3}}}}", "h.yaml")
    assert "mean final foe.life 8.50 8.00 -0.50" in lines(run("diff", jabs, "h.yaml", "jab", "foe=wall"))
    assert "foe.life (imp) 3 1.00 1 (100%)" in lines(run("diff", jabs, "h.yaml", "jab", "foe=imp"))
    assert "wall 8.50 8.00 -0.50" in " ".join(
        lines(run("diff", jabs, "h.yaml", "jab", "--vary", "foe", "--only", "foe.life"))
    )


def test_show_lists_characters_and_prints_a_stat_block(run, jabs):
    shown = lines(run("show", jabs))
    assert "Characters: wall, Bea (bea), rat" in shown
    assert "wait" not in shown
    assert {"Bea (bea)", "most 6", "life 6 (default)"} <= set(lines(run("show", jabs, "bea")))
    data = json.loads(run("show", jabs, "rat", "--format", "json").out)
    assert data["inputs"] == {"most": 1, "life": 1, "guard": 2, "blade": "d4"}


def test_the_handout_words_characters(run, write):
    lines(run("book", SKIRMISH, "-o", "book.md"))
    linked = " ".join(Path("book.md").read_text(encoding="utf-8").split())
    book = re.sub(r"\[([^]]*)\]\(#[^)]*\)", r"\1", linked)
    for words in (
        "Target's HP becomes target's HP - damage.",
        "those in enemies who are standing",
        "attack (target: the actor) by foe",
        "take turn (enemies: foes) by each of party",
        "At the same time, aim becomes other's aim; other's aim becomes aim.",
        "whoever of party has the lowest HP",
        "| Sir Odo (knight) | 20 | 5 | 14 | d8 + 3 |",
    ):
        assert words in book
    assert "- [Take turn]" not in linked


def test_the_page_offers_characters_and_shows_changes(jabs):
    def ask(**request):
        project = {"main": jabs, "files": {jabs: JABS}}
        return json.loads(answer(json.dumps({"project": project, "me": "bea", **request}), lambda done, total: None))

    jab = {"action": "jab", "inputs": {"foe": "RAT", "guard": "1"}}
    form = ask(ask="form", **jab)
    assert {"value": "bea", "label": "Bea"} in form["actor"]["choices"]
    assert form["fields"][0]["value"] == "rat"
    assert {"text": "noise 0 → 1", "kind": "change"} in ask(ask="roll", seed=5, **jab)["told"]
    assert "wait" not in [action["name"] for action in ask(ask="game")["rules"]["actions"]]
    odds = ask(ask="odds", action="volley", inputs={"foes": "wall, rat"})
    assert odds["title"].startswith("Volley, by Bea")
    assert "6.50" in odds["html"]


def test_characters_and_groups_with_defaults_and_a_place_without_a_value(run, write):
    write("""
        inputs: {mark: integer}
        actions:
          go:
            inputs: {ally: {type: character, default: me}, crowd: {type: group, default: []}}
            roll: d4 + count(crowd)
            outcomes: {low: {at: 1, set: {ally.mark: 4}}, high: {at: otherwise}}
        """)
    shown = lines(run("odds", "rules.yaml", "go"))
    assert (shown[0], shown[-1]) == ("go", "mark 1.00 4 (25.0%), or no value (75.0%)")
    assert "actions.go.inputs.crowd.default: []" in lines(run("show", "rules.yaml", "go"))
    lines(run("book", "rules.yaml", "-o", "book.md"))
    assert "| nobody |" in Path("book.md").read_text(encoding="utf-8")
