"""Sheets, opened at the table and saved from it."""

import json
from base64 import b64decode

import pytest
import yaml

BEA = "# Played by Sam\nname: Bea\nmax_HP: 12\nHP: 9   # a bad night\n\naim: +3\nnotes: |\n  Owes the ferryman.\n"


@pytest.fixture
def game(page, skirmish):
    return page(skirmish)


def opened(game, data):
    (sheet,) = game.ask("read_sheets", uploads={"bea.yaml": data})["sheets"]
    return sheet


def saved(game, sheet, **scores):
    character = sheet | {"id": "a", "scores": sheet["scores"] | scores}
    return b64decode(game.ask("write_sheet", characters=[character], scene=sheet["scene"])["data"])


def test_a_sheet_is_parted_into_the_character_and_the_scene(game):
    sheet = opened(game, b"max_HP: 12\nWeapon: d6+1\ndark: true\n")
    assert (sheet["name"], sheet["scene"]) == ("bea", {"dark": "yes"})
    assert sheet["scores"] == {"max_HP": "12", "weapon": "d6 + 1"}


def test_two_files_of_one_name_are_two_characters(game):
    uploads = [{"file": "hero.yaml", "data": data} for data in ("YWltOiAx", "YWltOiAy")]
    assert [one["scores"] for one in game.ask("read_sheets", uploads=uploads)["sheets"]] == [{"aim": "1"}, {"aim": "2"}]


def test_a_mistake_has_its_place(game):
    (problem,) = game.answer("read_sheets", uploads={"bea.yaml": b"max_HP: 12\naimm: 3"})["error"]["problems"]
    assert (problem["file"], problem["line"], problem["hint"]) == ("bea.yaml", 2, "Did you mean `aim`?")


@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("encoding", "mark"), [("utf-8", ""), *((f"utf-{one}", "\ufeff") for one in (8, "16-le", "16-be"))]
)
def test_only_what_changed_is_rewritten(game, encoding, mark, end):
    def as_file(text):
        return (mark + text.replace("Sam", "Zoë 🎲").replace("\n", end)).encode(encoding)

    sheet = opened(game, as_file(BEA))
    assert saved(game, sheet) == as_file(BEA)
    expected = BEA.replace("HP: 9", "HP: 4").replace("aim: +3\n", "") + "gold: 7\n"
    assert saved(game, sheet, HP="4", aim="", gold=" 7") == as_file(expected)


@pytest.mark.parametrize(
    ("old", "scores", "new"),
    [
        ("name: Bea\nHP: 9 # ow\naim: 3\n", {"HP": ""}, "name: Bea\n# ow\naim: 3\n"),
        ("{name: Bea, HP: 9, aim: 3}", {"HP": "", "gold": "1"}, "{name: Bea, aim: 3, gold: 1}"),
        ('{"name": "Bea", "HP": 9}', {"weapon": "d8"}, '{"name": "Bea", "HP": 9, "weapon": "d8"}'),
        ("name: Bea\nmax_HP: &full 9\nHP: *full\n", {"max_HP": "12"}, "name: Bea\nmax_HP: &full 12\nHP: 9\n"),
        ("name: Bea\nmax_HP: &full 9\nHP: *full\n", {"HP": "2"}, "name: Bea\nmax_HP: &full 9\nHP: 2\n"),
        ("name: Bea\nmax_HP: &full 9\nHP: *full\n", {"max_HP": ""}, "name: Bea\nHP: 9\n"),
        ("  name: Bea\n  HP: 9\n", {"HP": "", "aim": "1"}, "  name: Bea\n  aim: 1\n"),
        ("Name: Bea\nMAX_hp: 9\n", {"max_HP": "10"}, "Name: Bea\nMAX_hp: 10\n"),
        ("name: Bea\nweapon: d6+1\ndark: true\n", {}, "name: Bea\nweapon: d6+1\ndark: true\n"),
        ("aim: 1\n", {}, "aim: 1\nname: bea\n"),
    ],
)
def test_layouts(game, old, scores, new):
    assert saved(game, opened(game, old.encode()), **scores).decode() == new


def test_a_character_made_at_the_table(game):
    sheet = {"name": "No: #1", "scores": {"max_HP": "7", "weapon": "2d4+1", "aim": "−2"}, "scene": {"dark": "yes"}}
    again = opened(game, saved(game, sheet))
    assert (again["name"], again["scene"]) == ("No: #1", {})
    assert again["scores"] == {"max_HP": "7", "weapon": "2d4 + 1", "aim": "-2"}


def test_the_scene_on_a_sheet_follows_play(game):
    sheet = opened(game, b"name: Bea\naim: 1\nalarm: 1\n") | {"scene": {"alarm": "3", "dark": "yes"}}
    assert saved(game, sheet) == b"name: Bea\naim: 1\nalarm: 3\n"


def test_a_sheet_outlives_the_renaming_of_an_input(game, page, skirmish):
    sheet, renamed = opened(game, BEA.encode()), page(skirmish.replace("aim", "skill"))
    assert saved(renamed, sheet, HP="4").decode() == BEA.replace("HP: 9", "HP: 4").replace("+3", "3")
    assert saved(renamed, sheet, aim="", skill="3").decode() == BEA.replace("aim: +3\n", "") + "skill: 3\n"


def test_a_sheet_outlives_a_new_bound(game, page, skirmish):
    stricter = page(skirmish.replace("aim: {type: integer,", "aim: {type: integer, min: 0,"))
    assert saved(stricter, opened(game, BEA.replace("+3", "-3").encode()), aim="2").decode() == BEA.replace("+3", "2")


@pytest.mark.parametrize("data", [b"", b"\n", b"# Bea\n", b"{}"])
def test_a_file_with_nothing_in_it_is_no_sheet(game, data):
    assert "bea.yaml" in json.dumps(game.answer("read_sheets", uploads={"bea.yaml": data})["error"])


def test_scores_that_do_not_go_together_are_not_saved(game):
    character = {"id": "a", "name": "Bea", "scores": {"max_HP": "6", "HP": "7"}}
    assert game.error("write_sheet", characters=[character]).endswith("`HP` cannot be `7`, as `max_HP` is 6.")


def test_a_wrong_score_is_not_saved(game):
    character = {"id": "a", "name": "Bea", "scores": {"aim": "high"}}
    assert game.error("write_sheet", characters=[character]) == "Aim cannot be `high`: it is a whole number."


@pytest.mark.parametrize("scores", [{"a\x01": "1"}, {"aim": "1", "motto": "a\x01"}])
def test_what_would_not_read_back_is_not_saved(game, scores):
    character = {"id": "a", "name": "Bea", "scores": scores, "source": BEA}
    assert "would not read back right" in game.error("write_sheet", characters=[character])


def test_a_text_keeps_its_spaces_and_quotes(page):
    game = page("inputs: {a: text, b: text, c: text}")
    sheet = opened(game, b"name: Bea\na: ''\nb: ' x '\nc: '\"y\"'\n")
    assert yaml.safe_load(saved(game, sheet | {"source": ""})) == {"name": "Bea", "a": "", "b": " x ", "c": '"y"'}
    assert saved(game, sheet).decode() == sheet["source"]


def test_an_input_may_be_called_name(page):
    game = page("inputs: {name: text}\nactions: {greet: {text: 'I am {name}'}}")
    assert saved(game, opened(game, b"name: Bea\n") | {"name": "Bea 2"}, name="Cy") == b"name: Cy\n"
