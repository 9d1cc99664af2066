"""Lists on sheets and in forms, entries that are picked, and newcomers."""

import json
from base64 import b64decode

import pytest

from web.games import PEDLARS

AWKWARD = ['find "Bo", alive', "<b>pay</b>*3", "a: b # c", "[1]", "yes"]


def typed(*runs):
    """Each is a word, or a word with how many and their values."""
    return json.dumps([[run, 1, {}] if isinstance(run, str) else run for run in runs])


def seated(**sheets):
    return [{"id": name, "name": name.title(), "scores": scores} for name, scores in sheets.items()]


def offered(field):
    return {one["value"]: one["label"] for one in field["choices"]}


def words_in(text):
    return [word for word, times, _ in json.loads(text) for _ in range(times)]


@pytest.fixture
def game(page):
    ida = {"pack": typed(["torch", 2, {}], ["torch", 1, {"uses": "1"}], "wand"), "vows": typed(*AWKWARD)}
    return page(PEDLARS, characters=seated(ida=ida, bo={"pack": typed("sword", "wand")}), me="@ida")


def test_a_card_has_what_an_editor_needs(game):
    found = game.ask("table")
    pack = next(one for one in found["characters"]["ida"]["fields"] if one["name"] == "pack")["list"]
    assert (pack["most"], pack["usual"], pack["brief"]) == (4, [], "torch ×2, torch, wand")
    assert [one["value"] for one in pack["words"]] == ["sword", "torch", "wand"]
    assert [one["otherwise"]["uses"] for one in pack["remarks"]] == ["2", "1", "5"]
    deck = found["scene"]["fields"][0]["list"]
    assert (deck["brief"], deck["usual"][-1]) == ("52 entries", ["13", 4, {}])


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("pack", typed("swrod"), "Pack cannot hold `swrod`. Did you mean `sword`?"),
        ("pack", typed(["torch", 5, {}]), "Pack cannot hold 5 entries"),
        ("pack", typed(["torch", 10**12, {}]), "limited to 10,000 entries"),
        ("pack", typed(["torch", 1, {"uses": "many"}]), "cannot be `many`"),
        ("pack", typed(["torch", 1, {"colour": "red"}]), "no `colour` of their own"),
        ("pack", '[["torch"]]', "Pack cannot hold"),
        ("conditions", typed("blessed"), "Fill in rounds for blessed."),
    ],
)
def test_a_wrong_list_is_refused_at_its_field_and_is_neither_rolled_nor_saved(page, name, text, said):
    game = page(PEDLARS, characters=seated(ida={name: text}), me="@ida")
    assert (
        said in next(one for one in game.ask("table")["characters"]["ida"]["fields"] if one["name"] == name)["problem"]
    )
    assert said in game.error("roll", action="weigh")
    assert said in game.error("write_sheet")


def test_an_entry_is_picked_from_what_is_there_and_only_that_one_changes(game):
    item = game.fields(action="use")["item"]
    assert offered(item) == {"torch": "torch (uses 2)", "torch#3": "torch (uses 1)", "wand": "wand"}
    rolled = game.ask("roll", action="use", inputs={"item": "torch#3"})
    assert words_in(rolled["seated"]["ida"]["pack"]) == ["torch", "torch", "wand"]
    assert rolled["told"][-1]["text"] == "Ida: pack lost torch"
    assert game.fields(action="use", inputs={"item": "torch#2"})["item"]["value"] == "torch"
    assert game.error("roll", action="use", inputs={"item": "sword"}) == "There is no sword to choose now."


def test_the_only_entry_need_not_be_picked(game):
    assert game.error("roll", action="use") == "Fill in Item."
    alone = {"action": "use", "characters": seated(ida={"pack": typed("torch")})}
    assert game.fields(**alone)["item"]["otherwise"] == "torch"
    assert game.told(**alone) == game.told(**alone, inputs={"item": "torch"})


def test_the_entries_on_offer_follow_the_rest_of_the_form(game):
    assert game.fields(action="steal")["loot"]["about"] == "Fill in Mark first."
    for mark, loot in (("@bo", ["sword"]), ("@ida", ["torch", "torch#3"]), ("rat", [])):
        assert list(offered(game.fields(action="steal", inputs={"mark": mark})["loot"])) == loot
    assert list(offered(game.fields(action="use", inputs={"pack": "wand,sword*2"})["item"])) == ["wand", "sword"]
    stall = {"stall": typed("wand", "sword")}
    assert list(offered(game.fields(action="haggle", inputs=stall)["ware"])) == ["wand", "sword"]
    assert game.told(action="haggle", inputs=stall | {"ware": "sword"}) == ["weight 3"]


def test_rules_without_characters_have_lists_too(page):
    game = page("{inputs: {bag: {list: [a, b]}}, actions: {go: {inputs: {one: {from: bag}}, roll: count(bag - one)}}}")
    inputs = {"bag": typed("b", "a", "b")}
    assert list(offered(game.fields(inputs=inputs)["one"])) == ["b", "a"]
    assert game.told(inputs=inputs | {"one": "a"}) == ["2"]


@pytest.mark.parametrize("vow", AWKWARD)
def test_free_text_is_one_entry_whatever_it_holds(game, vow):
    assert vow in offered(game.fields(action="keep")["vow"])
    after = game.ask("roll", action="keep", inputs={"vow": vow})["seated"]["ida"]["vows"]
    assert words_in(after) == [one for one in AWKWARD if one != vow]


def test_a_question_tells_entries_apart(game):
    request = {"action": "give", "inputs": {"friend": "@bo"}}
    choices = offered(game.ask("roll", **request)["next_question"])
    assert choices == {"torch": "Torch (uses 2)", "torch#3": "Torch (uses 1)", "wand": "Wand"}
    rolled = game.ask("roll", **request, answers=["torch#3"])
    assert rolled["asked"] == ["Ida: Give what? → Torch (uses 1)"]
    assert json.loads(rolled["seated"]["bo"]["pack"])[-1] == ["torch", 1, {"uses": "1"}]


def test_odds_take_lists_and_vary_them(game):
    def csv(**request):
        return game.ask("odds", **request)["csv"].splitlines()

    assert "outcome,court,,0.25," in csv(action="cut", scene={"deck": typed(["1", 3, {}], "13")})
    _, *items = csv(action="use", vary=[{"name": "item", "over": ""}])
    assert items == ["torch,0,1,4", "torch#3,1,0,3", "wand,0,1,4"]
    _, *packs = csv(action="weigh", vary=[{"name": "pack", "over": ""}])
    assert [row.split(",")[1] for row in packs] == ["3", "1", "0"]


def test_a_roll_changes_the_scenes_list_and_does_not_spell_it_out(game):
    rolled = game.ask("roll", action="cut", scene={"deck": typed(["1", 3, {}], "13")}, dice="4")
    assert (rolled["headline"], words_in(rolled["scene"]["deck"])) == ("Cut, by Ida", ["1", "1", "1"])


def test_a_sheet_keeps_its_comments_and_gets_no_value_that_is_only_the_default(page):
    sheet = "name: Ida\npack:  # in the sack\n  - sword  # her mother's\n  - torch*2\n  - wand  # cracked\n"
    game = page(PEDLARS)

    def opened(text):
        return game.ask("read_sheets", uploads={"ida.yaml": text.encode()})["sheets"][0] | {"id": "ida"}

    def saved(character):
        return b64decode(game.ask("write_sheet", characters=[character])["data"]).decode()

    ida = opened(sheet)
    assert saved(ida) == sheet
    rolled = game.ask("roll", action="use", me="@ida", characters=[ida], inputs={"item": "torch"})
    ida["scores"] |= rolled["seated"]["ida"] | {"vows": typed(*AWKWARD)}
    text = saved(ida)
    assert "  # in the sack\n  - sword  # her mother's\n" in text
    assert "  - wand  # cracked\n" in text
    again = opened(text)["scores"]
    assert json.loads(again["pack"]) == json.loads(typed("sword", ["torch", 1, {"uses": "1"}], "torch", "wand"))
    assert words_in(again["vows"]) == AWKWARD
    assert "pack" not in opened(saved(ida | {"scores": {}}))["scores"]
    assert words_in(opened(saved(ida | {"scores": {"pack": "[]"}}))["scores"]["pack"]) == []


def test_newcomers_come_as_they_end_up(game):
    rolled = game.ask("roll", action="smoke_out", dice="2 4 1")
    assert rolled["passers_by"] == []
    pack = '[["wand",1,{}]]'
    assert rolled["newcomers"] == [
        {"name": "Rat 1", "scores": {"max_HP": "4", "HP": "3", "pack": pack}},
        {"name": "Rat 2", "scores": {"max_HP": "1", "HP": "0", "pack": pack}},
    ]
