"""Whose die it is, the sheets in mid-roll, labels and notes."""

from base64 import b64decode

import pytest
import yaml

DUEL = """
inputs:
  HP: {type: integer, default: 3, min: 0, stops: yes}
  guard: {type: dice, default: d4}
values:
  up: {value: HP > 0, label_if_no: down}
characters:
  ann: {}
  bo: {}
actions:
  peek: {roll: d8}
  blow:
    inputs: {target: character}
    set: {target.HP: target.HP - 3}
    text: "{me} strikes."
  duel:
    inputs: {foe: character}
    do:
      first: blow(target=foe)
      second: foe.guard
      third: foe.peek().roll + 1
      fourth: {value: blow(target=me), if: third > 5}
    roll: second + dF
"""


def standing(found):
    return {one["name"]: ([score["value"] for score in one["scores"]], one["labels"]) for one in found["sheets"]}


@pytest.mark.parametrize(
    ("dice", "prompt"),
    [("", "Bo: Roll a d4"), ("1", "Bo: Roll a d8 for Duel (peek)"), ("1 1", "Ann: Roll a dF for Duel")],
)
def test_a_die_says_whose_it_is_beside_the_story_and_the_sheets(page, dice, prompt):
    found = page(DUEL).ask("roll", action="duel", me="ann", inputs={"foe": "bo"}, dice=dice)
    assert found["next_die"]["prompt"].startswith(prompt)
    assert [line["text"] for line in found["so_far"]["told"]] == ["ann strikes."]
    assert standing(found) == {"Ann": (["3"], []), "Bo": (["0"], ["Down"])}


def test_each_member_rolls_for_order_and_a_question_sees_the_wounds(page):
    table = [{"id": "a", "name": "Ash", "scores": {"max_HP": "5", "salves": "1"}}]
    table += [{"id": "b", "name": "Rat", "scores": {"max_HP": "2"}}]
    game = page("barrowlight", action="fight_it_out", characters=table, inputs={"party": "@a", "foes": "@b"})
    assert game.ask("roll", dice="")["next_die"]["prompt"].startswith("Ash: Roll a d6")
    assert game.ask("roll", dice="1")["next_die"]["prompt"].startswith("Rat: Roll a d6")
    found = game.ask("roll", dice="1 6  6 6 2")
    assert "next_question" in found
    assert standing(found) == {"Ash": (["3", "1"], []), "Rat": (["2"], [])}
    assert list(standing(game.ask("roll", dice="", me="pell"))) == ["Ash", "Rat"]
    assert list(standing(game.ask("roll", dice="", me="@a"))) == ["Ash", "Rat"]


def test_a_card_has_its_labels_and_the_notes_of_its_file(page):
    table = [
        {"id": "a", "name": "A", "scores": {"HP": "0"}, "source": "notes:\n  - Owes Bo\n"},
        {"id": "b", "name": "B", "scores": {}},
    ]
    cards = page(DUEL).ask("table", characters=table)["characters"]
    assert [(one["labels"], one["notes"]) for one in cards.values()] == [(["Down"], "- Owes Bo"), ([], "")]


@pytest.mark.parametrize("source", ["", "{HP: 1}\n", "notes:\n  - old\nHP: 1\n"])
@pytest.mark.parametrize("notes", ["Owes: 'Bo'\n\n# é", ""])
def test_edited_notes_are_saved(page, source, notes):
    character = {"id": "a", "name": "A", "scores": {"HP": "2"}, "source": source, "notes": notes}
    saved = yaml.safe_load(b64decode(page(DUEL).ask("write_sheet", characters=[character])["data"]))
    assert saved == {"name": "A", "HP": 2} | ({"notes": notes} if notes else {})


def test_a_die_names_the_move_and_says_how_many_there_are(page):
    def prompt(dice, **request):
        return page("oathbound", me="ylva").ask("roll", dice=dice, **request)["next_die"]["prompt"]

    assert prompt("", action="investigate") == "Ylva: Roll a d6 for Investigate (Action die)"
    assert prompt("1", action="investigate") == "Ylva: Roll a d10 for Investigate (Challenge dice), 1 of 2"
    assert prompt("1 9", action="investigate") == "Ylva: Roll a d10 for Investigate (Challenge dice), 2 of 2"
    game = page("actions: {first: {roll: 2d4, then: second()}, second: {roll: d6}}")
    assert game.ask("roll", dice="1 1")["next_die"]["prompt"] == "Roll a d6 for Second"


@pytest.mark.parametrize(
    ("ask", "who", "said"),
    [("{me} is hit. Duck?", "", "Ann is hit. Duck? → Yes"), ("annoyed?", "Ann", "Ann: Annoyed? → Yes")],
)
def test_a_question_names_who_answers_once(page, ask, who, said):
    game = page(f"{DUEL}  dodge: {{do: {{ducks: {{ask: '{ask}'}}}}, set: {{HP: 1 if ducks else 0}}}}", me="ann")
    assert game.ask("roll", action="dodge")["next_question"]["who"] == who
    assert game.ask("roll", action="dodge", answers=["yes"])["asked"] == [said]


def test_in_a_skirmish_the_dead_are_told_from_those_who_are_down(page):
    hero = {"max_HP": "5", "level": "1", "HP": "0"}
    sheets = [hero | {"HP": "1"}, hero, hero | {"failures": "3"}, {"max_HP": "5", "HP": "0"}]
    table = [{"id": str(at), "name": "", "scores": scores} for at, scores in enumerate(sheets)]
    cards = page("d20-skirmish").ask("table", characters=table)["characters"]
    assert [one["labels"] for one in cards.values()] == [[], ["Down"], ["Dead"], ["Dead"]]


def test_a_character_from_the_rules_brings_its_notes(page):
    game = page(DUEL.replace("bo: {}", 'bo: {notes: "Owes: Ann"}') + "  call: {do: {help: new('bo')}, text: Hi}")
    assert [one["notes"] for one in game.ask("game")["rules"]["characters"]] == ["", "Owes: Ann"]
    assert game.ask("roll", action="blow", inputs={"target": "bo"})["passers_by"][0]["notes"] == "Owes: Ann"
    assert game.ask("roll", action="call")["newcomers"][0]["notes"] == "Owes: Ann"


def test_actions_come_by_chapter(page):
    game = page(DUEL + "  secret: {hidden: yes, roll: d6}\nchapters: {Sheets: [up], Fights: [duel, secret, blow]}")
    chapters = game.ask("game")["rules"]["chapters"]
    found = [(one["title"], [action["name"] for action in one["actions"]]) for one in chapters]
    assert found == [("Fights", ["duel", "blow"]), ("", ["peek"])]


def test_the_die_of_a_table_comes_with_its_rule(page):
    game = page(
        "{tables: {finds: {rule: Use two coins., weights: {gem: 1, ash: 3}}}, actions: {dig: {text: '{finds}{d6}'}}}"
    )
    assert "Use two coins." in game.ask("roll", dice="")["rule_of_table"]
    assert game.ask("roll", dice="1")["rule_of_table"] == ""
