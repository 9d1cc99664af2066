"""The characters at the table, and what a roll does to them."""

from pathlib import Path
from textwrap import dedent

import pytest
import yaml

SCORES = {
    "ana": {"max_HP": "12", "HP": "9", "aim": "3", "gold": "20", "weapon": "d6 + 1"},
    "bo": {"max_HP": "6", "armour": "8"},
}
CHARACTERS = [{"id": name, "name": name.title(), "scores": scores} for name, scores in SCORES.items()]


@pytest.fixture
def game(page, skirmish):
    return page(skirmish, characters=CHARACTERS, me="@ana")


def in_file(name):
    return yaml.load(Path(name).read_text(encoding="utf-8"), yaml.BaseLoader)


@pytest.mark.parametrize("seed", [1, 2, 3])
@pytest.mark.parametrize(
    ("action", "inputs"),
    [
        ("attack", {"target": "@bo"}),
        ("attack", {"target": "@ana", "aim": "10"}),
        ("duel", {"foe": "@bo"}),
        ("duel", {"foe": "goblin", "HP": "2"}),
        ("fight", {"party": "@ana,@bo", "foes": "goblin,goblin"}),
        ("fight", {"party": "me,@bo", "foes": "ogre"}),
        ("tend", {"party": "@bo,@ana"}),
        ("swap", {"other": "@bo"}),
        ("pay", {"other": "@bo"}),
        ("rearm", {"target": "@bo"}),
        ("sneak", {}),
        ("recruit", {}),
    ],
)
def test_the_table_ends_up_as_saved_sheets_do(game, run, write, skirmish, action, inputs, seed):
    for name, scores in SCORES.items():
        write(yaml.dump({"name": name.title(), **scores}), f"{name}.yaml")
    write("alarm: 1", "scene.yaml")
    words = [f"{name}={text}".replace("@ana", "ana.yaml").replace("@bo", "bo.yaml") for name, text in inputs.items()]
    sheets = "--sheet", "ana.yaml", "--sheet", "scene.yaml"
    finished = run("roll", write(skirmish), action, *words, *sheets, "--seed", seed, "--quiet", "--save")
    rolled = game.ask("roll", action=action, inputs=inputs, scene={"alarm": "1"}, seed=seed)
    assert "\n".join(line["text"] for line in rolled["told"]) in finished.out
    assert {"alarm": "1"} | rolled["scene"] == in_file("scene.yaml")
    for name, scores in SCORES.items():
        assert {"name": name.title()} | scores | rolled["seated"].get(name, {}) == in_file(f"{name}.yaml")


def test_one_character_in_two_roles_is_one(game):
    rolled = game.ask("roll", action="attack", inputs={"target": "@ana"}, dice="20 3")
    assert (rolled["seated"], rolled["passers_by"]) == ({"ana": {"HP": "5"}}, [])


def test_two_of_one_name_are_two(game):
    twins = [{"id": one, "name": "Twin", "scores": {"max_HP": "5", "gold": "5"}} for one in "ab"]
    rolled = game.ask("roll", action="pay", me="@a", inputs={"other": "@b"}, characters=twins)
    assert rolled["seated"] == {"a": {"gold": "0"}, "b": {"gold": "10"}}


def test_the_scene_is_read_and_changed(game):
    assert game.told(action="glare", scene={"dark": "yes"}, dice="10") == ["total 11"]
    assert game.ask("roll", action="sneak", me="", inputs={"max_HP": "1"}, dice="3")["scene"] == {"alarm": "3"}
    assert game.ask("roll", action="sneak", scene={"alarm": "2"}, dice="3")["scene"] == {"alarm": "4"}
    assert "Alarm cannot be `5`" in game.error("roll", action="sneak", scene={"alarm": "5"})


def test_an_entry_that_is_hurt_can_be_seated(game):
    rolled = game.ask("roll", action="attack", inputs={"target": "goblin"}, dice="20 3")
    scores = {"max_HP": "7", "HP": "3", "aim": "4", "armour": "13", "weapon": "d6 + 2"}
    assert rolled["passers_by"] == [
        {"name": "Goblin", "scores": scores, "role": {"input": "target", "at": 0, "entry": "goblin"}}
    ]
    assert game.ask("roll", action="attack", inputs={"target": "goblin"}, dice="1")["passers_by"] == []


def test_a_roll_makes_a_character(game):
    rolled = game.ask("roll", action="recruit", me="", inputs={"max_HP": "1"}, dice="3 4 2")
    assert [(one["name"], one["scores"]) for one in rolled["passers_by"]] == [
        ("", {"max_HP": "7", "HP": "7", "aim": "2"})
    ]


def test_a_change_that_would_break_a_sheet_is_not_applied(game):
    inputs = {"foe": "goblin", "max_HP": "30", "HP": "20"}
    rolled = game.ask("roll", action="duel", me="@bo", inputs=inputs, dice="1 20 1 20 4 1 20 4")
    assert (rolled["seated"], rolled["scene"]) == ({}, {})
    assert "would not load" in rolled["notes"][-1]


def test_nobody_at_the_table_is_on_two_sides(game):
    said = game.error("roll", action="fight", inputs={"party": "me,@bo", "foes": "ogre,@ana"})
    assert said == "Ana is in both Party and Foes. Take them out of one."
    assert game.told(action="fight", inputs={"party": "goblin", "foes": "goblin"})


@pytest.mark.parametrize(
    ("cost", "rounds"), [("mana", ""), ("HP", ""), ("mana", "outcomes: {done: {if: passes > 0}, more: {again: {}}}")]
)
def test_groups_that_are_not_sides_can_share_a_member(page, cost, rounds):
    rules = f"""
    inputs: {{HP: {{type: integer, default: 5}}, mana: {{type: integer, default: 5}}}}
    actions:
      pay: {{set: {{{cost}: {cost} - 1}}}}
      mend: {{set: {{HP: HP + 3}}}}
      heal:
        inputs: {{healers: group, patients: group}}
        then: [healers.pay(), patients.mend()]
        {rounds}
    """
    game = page(rules, characters=[{"id": "a", "name": "Ana", "scores": {}}])
    after = game.ask("roll", action="heal", inputs={"healers": "@a", "patients": "@a"})["seated"]["a"]
    assert after == ({"HP": "11", "mana": "3"} if rounds else {"HP": "7"} if cost == "HP" else {"HP": "8", "mana": "4"})


@pytest.mark.parametrize(
    ("name", "action"), [("barrowlight", "fight"), ("barrowlight", "fight_it_out"), ("d20-skirmish", "fight")]
)
def test_the_bundled_fights_have_sides(page, name, action):
    game = page(name, characters=[{"id": "a", "name": "Ana", "scores": {"max_HP": "5"}}])
    assert "is in both" in game.error("roll", action=action, inputs={"party": "@a", "foes": "@a"})


def test_one_who_has_left_the_table(game):
    assert game.error("roll", action="attack", inputs={"target": "@cy"}) == "This character has left the table."


def test_a_wrong_or_missing_score_says_whose_it_is(game):
    def error(**scores):
        others = [CHARACTERS[0], {"id": "cy", "name": "Cy", "scores": scores}]
        return game.error("roll", action="attack", inputs={"target": "@cy"}, characters=others)

    assert error(max_HP="lots").startswith("On the sheet of Cy: Max HP cannot be `lots`")
    assert error().startswith("`attack` needs `max_HP` of Cy. Add it to the sheet.")


def test_a_card_shows_defaults_and_faults(game):
    characters = [
        {"id": "a", "name": "", "scores": {"max_HP": "12", "aim": "x", "mana": "3"}},
        {"id": "b", "name": "", "scores": {"max_HP": "5", "HP": "6"}},
    ]
    cards = game.ask("table", characters=characters)
    fields = {field["name"]: field for field in cards["characters"]["a"]["fields"]}
    assert (fields["HP"]["otherwise"], fields["HP"]["changes"], fields["armour"]["changes"]) == ("12", True, False)
    assert (fields["HP"]["bounds"], fields["aim"]["bounds"]) == ([0, 12], [None, None])
    assert fields["aim"]["problem"] == "Aim cannot be `x`: it is a whole number."
    assert cards["characters"]["a"]["unused"] == ["mana"]
    assert cards["characters"]["b"]["problem"] == "`HP` cannot be `6`, as `max_HP` is 5."
    assert [field["name"] for field in cards["scene"]["fields"]] == ["dark", "alarm"]


def test_a_text_that_a_roll_empties_stays_empty(page):
    game = page(
        """
        inputs: {curse: {type: text, default: warts}}
        actions:
          bless: {set: {curse: "''"}}
          look: {text: "[{curse}]"}
    """,
        me="@a",
    )
    scores = game.ask("roll", action="bless", characters=[{"id": "a", "name": "", "scores": {}}])["seated"]["a"]
    assert game.told(action="look", characters=[{"id": "a", "name": "", "scores": scores}]) == ["[]"]


@pytest.mark.parametrize(("action", "tried"), [("earn", "gold"), ("shout", "alarm")])
def test_a_change_to_a_score_that_was_only_tried_is_not_kept(page, action, tried):
    rules = """
        inputs: {gold: integer, alarm: {type: integer, default: 0, shared: yes}}
        actions: {earn: {set: {gold: gold + 1}}, shout: {set: {alarm: alarm + 1}}}
    """
    game = page(dedent(rules), characters=[{"id": "ana", "name": "Ana", "scores": {"gold": "100"}}], me="@ana")
    rolled = game.ask("roll", action=action, inputs={tried: "5"}, scene={"alarm": "1"})
    assert (rolled["scene"], rolled["seated"]) == ({}, {})
    assert rolled["is_refused"]
    assert "only tried" in rolled["notes"][0]
