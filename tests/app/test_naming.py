"""Finding a name's places, and giving it another."""

import pytest

from app.offsets import at, in_units, offset_of

GAME = """\
title: 🎲🎲 Dice
inputs:
  nerve: {type: integer, default: 0}
  pack: {list: [torch], default: [], each: {uses: {type: integer, default: 2}}}
actions:
  dare: {about: 🎲 takes nerve, inputs: {risk: integer}, effects: {total: nerve + risk + pack.uses}}
"""
BOLD = "extends: game.yaml\nchange: {inputs.nerve.default: 2}\n"
AS_SAVED = {
    "plain": lambda text: text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "BOM": lambda text: "\ufeff" + text,
}


def editor_at(page, part, saved=AS_SAVED["plain"], file="game.yaml"):
    files = {"game.yaml": saved(GAME), "bold.yaml": saved(BOLD)}
    return page({"main": "game.yaml", "files": files}, file=file, offset=offset_of(files[file], part) + 1)


def changed(text, changes):
    units = in_units(text)
    for one in sorted(changes, key=lambda one: -one["from"]):
        units = units[: 2 * one["from"]] + in_units(one["insert"]) + units[2 * one["to"] :]
    return units.decode("utf-16-le")


@pytest.mark.parametrize("saved", AS_SAVED.values(), ids=AS_SAVED)
def test_places_and_changes_in_every_file(page, saved):
    editor = editor_at(page, "nerve + risk", saved)
    files, found = editor.project["files"], editor.ask("mentions")
    assert (found["name"], found["refusal"]) == ("nerve", "")
    assert [(one["file"], one["line"], one["is_definition"]) for one in found["places"]] == [
        ("game.yaml", 3, True),
        ("bold.yaml", 2, False),
        ("game.yaml", 6, False),
    ]
    assert {at(files[one["file"]], one) for one in found["places"]} == {"nerve"}
    assert found["places"][1]["words"] == ["change: {inputs.", "nerve", ".default: 2}"]

    changes = editor.ask("rename", name=" sang_froid ")["changes"]
    expected = {
        name: text.replace("nerve", "sang_froid").replace("takes sang_froid", "takes nerve")
        for name, text in files.items()
    }
    assert {name: changed(files[name], changes[name]) for name in changes} == {
        name: text.replace("\r", "") for name, text in expected.items()
    }


@pytest.mark.parametrize(
    ("old", "within"), [("nerve", []), ("pack", []), ("dare", []), ("uses", ["pack"]), ("risk", ["dare"])]
)
def test_what_the_page_keeps_by_name_is_told_of(page, old, within):
    editor = editor_at(page, old)
    assert editor.ask("rename", name="Élan")["renames"] == [{"within": within, "from": old, "to": "Élan"}]
    assert ".".join([*within, old]) in editor.ask("game")["rules"]["names"]


def test_another_case_is_the_same_name_at_the_table(page):
    found = editor_at(page, "nerve").ask("rename", name="Nerve")
    assert (set(found["changes"]), found["renames"]) == ({"game.yaml", "bold.yaml"}, [])


@pytest.mark.parametrize("name", ["pack", "two words", ""])
def test_a_name_that_will_not_do_is_refused_without_a_command(page, name):
    refusal = editor_at(page, "nerve").error("rename", name=name)
    assert name in refusal
    assert "rulewright " not in refusal


def test_where_there_is_no_name(page):
    found = editor_at(page, "Dice").ask("mentions")
    assert (found["name"], found["places"]) == ("", [])
    assert found["refusal"]


def test_a_bundled_name_is_found_but_not_renamed(page):
    text = "extends: barrowlight\nadd:\n  values.twice: 2 * might\n"
    editor = page(text, file="ruleset.yaml", offset=offset_of(text, "might"))
    found = editor.ask("mentions")
    definition = found["places"][0]
    assert definition["is_definition"]
    assert at(editor.ask("check", file=definition["file"])["bundled_text"], definition) == "might"
    assert editor.ask("mentions", file=definition["file"], offset=definition["from"])["name"] == "might"
    assert found["refusal"] == editor.error("rename", name="brawn") != ""
