"""Tables and characters that are pasted into a file."""

import json
import re

import pytest
import yaml

from support import CASES

TABLE = "d6\tWeather\n1-3\tRain\n4-6\tSun"
MODIFIED = "| d6 + Terrain modifier | Event |\n|-|-|\n| 3 or less | Foe |\n| 4+ | Calm |\n"
GAME = """\
inputs:
  guard: {type: integer, title: Armor Class, default: 10}
  vigour: {type: integer, default: 1}
actions:
  size_up: {text: "{guard + vigour}"}
"""


def put_in(found, text):
    """As the editor does it."""
    lines = re.split("\r\n?|\n", text)
    for one in reversed(found["insertions"]):
        lines[one["before"] :] = [one["yaml"] + "\n".join(lines[one["before"] :])]
    return "\n".join(lines)


def pasted_into(page, text, /, **request):
    return put_in(page({"main": "a.yaml", "files": {"a.yaml": text}}).ask("paste", file="a.yaml", **request), text)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "# Nothing yet",
        "\ufeff---\n",
        "title: x",
        "about: |\n  No end of line",
        "---\ntitle: x\n...\n",
        "  title: x\n  values: {a: 1}\n",
        "tables:",
        "tables:  # None yet\ntitle: x\n",
        "title: x\r\ntables:\r\n    loot: {weights: {a: 2}}\r\nvalues: {a: 1}\r\n",
        "\ufefftables:\n\n  # What is found\n  loot:\n    weights: {a: 2}",
        '"tables": &all\n loot: {weights: {a: 2}}\n',
        'about: "One\u2028 two"\ntables:\n  loot:\n    weights: {a: 2}\n',
        "values:\n  tables: 1\n",
    ],
)
def test_a_table_goes_into_a_file_and_changes_nothing_else(page, text):
    after = pasted_into(page, text, text=TABLE)
    before, now = yaml.safe_load(text) or {}, yaml.safe_load(after)
    assert set(now.pop("tables")) == {"weather", *(before.pop("tables", None) or ())}
    assert {key: str(one).strip() for key, one in now.items()} == {key: str(one) for key, one in before.items()}
    assert page({"main": "a.yaml", "files": {"a.yaml": after}}).told(action="weather", dice="4") == ["Sun"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("tables: {}", "a line of its own"),
        ("tables: ~", "a line of its own"),
        ("tables: {loot: {weights: {a: 2}}}", "a line of its own"),
        ("tables: {\n  loot: {weights: {a: 2}}\n}", "a line of its own"),
        ('{\n  "title": "x"\n}', "a line of its own"),
        ("tables:\n  - loot", "a line of its own"),
        ("title: [x", "Mend the mistake"),
        ("tables:\n  Weather: {weights: {a: 2}}", "already has a table called `weather`"),
    ],
)
def test_a_table_that_would_break_the_file_is_refused(page, text, cause):
    assert cause in page({"a.yaml": text}).error("paste", file="a.yaml", text=TABLE)


@pytest.mark.parametrize("name", ["beasts.csv", "foundry.json", "page.html", "pipes.md", "wrapped.txt"])
def test_a_file_gives_the_tables_that_import_does(page, run, name):
    path = CASES / "imports" / name
    after = pasted_into(page, "tables:\n", uploads={name: path.read_bytes()})
    assert yaml.safe_load(after) == yaml.safe_load(run("import", path).out)


@pytest.mark.parametrize(
    "text",
    [
        "title: x",
        "tables:\n  loot: {weights: {a: 2}}\n\n# Scores\ninputs:\n    luck: {type: integer, default: 1}",
        "inputs:\n  luck:\n    type: integer\n    default: 1\n    about: |\n      One\n\n      # Two\n\ntitle: x\n",
        "inputs:\ntables:",
        "title: x\ninputs:",
    ],
)
def test_a_table_goes_in_with_the_input_that_it_needs(page, text):
    after = pasted_into(page, text, text=MODIFIED)
    before, now = yaml.safe_load(text), yaml.safe_load(after)
    *old, (added, _) = now["inputs"].items()
    assert dict(old) == (before.get("inputs") or {})
    game = page({"main": "a.yaml", "files": {"a.yaml": after}})
    assert game.told(action="event", dice="2") == ["Foe"]
    assert game.told(action="event", dice="2", inputs={added: "2"}) == ["Calm"]


def test_an_input_that_another_file_has_is_used_and_its_table_is_not_replaced(page):
    files = {"a.yaml": "include: b.yaml\n", "b.yaml": "inputs: {terrain_modifier: {type: integer, default: 2}}\n"}
    found = page(files).ask("paste", file="a.yaml", text=MODIFIED)
    files["a.yaml"] = put_in(found, files["a.yaml"])
    assert ["has already" in note["text"] for note in found["notes"] if "input" in note["text"]] == [True]
    assert page(files).told(action="event", dice="2") == ["Calm"]
    assert "already has a table called `event`" in page(files).error("paste", file="b.yaml", text=MODIFIED)


def test_the_text_and_several_files_go_in_together(page):
    uploads = {"a.csv": b"d2,Sky\n1,Grey\n2,Blue", "b.md": b"| d2 | Sea |\n|-|-|\n| 1 | Flat |\n| 2 | Wild |"}
    game = page(pasted_into(page, "title: x", text=TABLE, uploads=uploads))
    assert [game.told(action=name, dice="2") for name in ("sky", "sea")] == [["Blue"], ["Wild"]]
    assert game.told(action="weather", dice="4") == ["Sun"]


def test_only_the_problems_that_it_brings_are_told(page):
    found = page("values: {a: nothing}").ask("paste", file="ruleset.yaml", text="d6 Sky\n1-2 Sun\n4-6 Rain")
    (problem,) = found["problems"]
    assert "3" in problem


def test_each_of_two_readings_can_be_sent_back(page):
    game, asked = page("title: x"), {"file": "ruleset.yaml", "text": "5\tRat\n2\tWolf\n1\tBear"}
    error = game.answer("paste", **asked)["error"]
    tables = [game.ask("paste", **asked, options=reading["change"])["yaml"] for reading in error["readings"]]
    assert sorted("weights:" in table for table in tables) == [False, True]
    assert "--" not in str(error)


def test_columns_give_the_inputs_that_they_match_or_are_mapped_to(page):
    asked = {"section": "characters", "text": "Name,Armor Class,Stamina\nBog imp,13,9\nRat,11,2"}
    found = page(GAME).ask("paste", file="ruleset.yaml", **asked)
    assert [tuple(one.values()) for one in found["mapping"]] == [("Armor Class", "guard"), ("Stamina", "notes")]
    for columns, total in (({}, 14), ({"Stamina": "vigour"}, 22), ({"Armor Class": "notes"}, 11)):
        after = pasted_into(page, GAME, **asked, options={"columns": columns})
        assert page(after).told(action="size_up", me="Bog imp") == [str(total)]


def test_tables_in_two_files_keep_their_link(page):
    def exported(name, **result):
        return json.dumps({"name": name, "formula": "1d2", "results": [{"range": [1, 2], **result}]}).encode()

    link = {"type": "document", "documentCollection": "RollTable", "text": "Gems"}
    uploads = {"a.json": exported("Hoard", **link), "b.json": exported("Gems", type="text", text="A ruby")}
    assert page(pasted_into(page, "title: x", uploads=uploads)).told(action="hoard", seed=1) == ["A ruby"]


def test_characters_go_into_a_house_rule_for_a_bundled_game(page):
    files = {"a.yaml": "extends: d20-skirmish\n"}
    block = "## Bog Imp\n\n**Armor Class** 13 (mud)\n\n**Hit Points** 9 (2d6 + 2)\n"
    found = page(files).ask("paste", file="a.yaml", section="characters", text=block)
    assert found["problems"] == []
    assert found["previews"][0]["rows"] == [["Bog Imp", "13", "9"]]
    assert page({"a.yaml": put_in(found, files["a.yaml"])}).ask("check", file="a.yaml")["problems"] == []
