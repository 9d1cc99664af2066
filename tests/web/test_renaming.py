"""Finding and renaming a name, by keys, and what becomes of the table."""

import re
from pathlib import Path

from playwright.sync_api import expect

from web.links import link_from
from web.visits import PHONE

GAME = """\
title: 🎲 Moves
inputs:
  nerve: {type: integer, default: 0}
  dark: {type: integer, shared: yes, default: 0}
  pack: {list: [torch], default: [], each: {uses: {type: integer, default: 2}}}
actions:
  rest: {text: Ah.}
  dare:
    inputs: {risk: integer}
    effects: {total: nerve + dark + risk + pack.uses}
    set: {nerve: nerve + 1}
"""
BOLD = "\ufeff# 🎲\r\nextends: game.yaml\r\nchange: {inputs.nerve.default: 2}\r\n"
SHEET = "name: Ida\nnerve: 3000  # steady\npack:\n  - torch: {uses: 5}  # wet\n"


def test_a_name_is_found_and_renamed_and_the_table_goes_along(visit_on, new_visit, write):
    at = visit_on("site", {"game.yaml": GAME, "bold.yaml": BOLD}, at="action=dare&in.risk=40")
    editor, dialog, card = (at.page.locator(one) for one in (".cm-content", "dialog", ".card.description"))

    def find(word):
        editor.press("Control+Home")
        at.keys.press("Control+f")
        at.keys.press("Control+a")
        at.keys.type(f"{word}\n")
        at.keys.press("Escape")

    def rename(old, new):
        find(old)
        at.keys.press("F2")
        at.keys.type(f"{new}\n")
        expect(card).to_contain_text(f"{old} is now {new}")
        expect(editor).to_be_focused()

    def seat(visit, sheet):
        visit.unfold("Add a character")
        visit.upload("Open a sheet…", write(sheet, "sheet.yaml"))

    seat(at, SHEET)
    expect(at.card("Ida")).to_contain_text("Nerve 3000")
    at.type("Dark", "600", at.card("The scene"))
    expect(at.roll()).to_contain_text(re.compile("3,?645"))
    friend = new_visit(link_from(at), viewport=PHONE)
    seat(friend, "name: Bo\nnerve: 7000\npack: [{torch: {uses: 9}}]\n")
    expect(friend.card("Bo")).to_contain_text("Nerve 7000")

    at.open("Edit")
    find("nerve")
    at.keys.press("Shift+F12")
    places = card.get_by_role("list", name="nerve stands in 5 places, in 2 files.").get_by_role("button")
    expect(places.first).to_be_focused()
    at.keys.press("Tab")
    at.keys.press("Enter")
    expect(editor).to_have_accessible_name("bold.yaml")
    assert at.page.evaluate("String(getSelection())") == "nerve"

    at.keys.press("F2")
    at.save("game.yaml", GAME.replace("Ah.", "Aah."))
    expect(card).to_have_count(0)
    at.keys.type("grit\n")
    expect(dialog.get_by_role("alert")).to_contain_text("nothing was renamed")
    at.keys.press("Escape")
    expect(editor).to_be_focused()
    at.keys.press("F2")
    at.keys.type("dark\n")
    expect(dialog.get_by_role("alert")).to_contain_text("dark")
    at.type("New name", "grit\n")
    expect(editor).to_contain_text("inputs.grit.default")
    at.open("game.yaml")
    expect(editor).to_contain_text("{grit: grit + 1}")
    editor.press("Control+z")
    expect(editor).not_to_contain_text("grit")
    at.open("Play")
    expect(at.card("Ida")).to_contain_text("Nerve 3001")
    at.open("Edit")
    at.open("bold.yaml")
    expect(editor).to_contain_text("inputs.nerve.default")
    editor.press("Control+y")
    expect(editor).to_contain_text("inputs.grit.default")

    # A later edit in one of its files is not undone unseen from another.
    at.open("game.yaml")
    editor.press("Control+End")
    at.keys.type("# mine")
    at.open("bold.yaml")
    at.press("Undo")
    expect(at.warnings).to_contain_text("also in game.yaml, which has changed since")
    expect(editor).to_contain_text("inputs.grit.default")
    at.press("Dismiss")

    at.open("game.yaml")
    for old, new in [("uses", "burns"), ("pack", "kit"), ("risk", "stake"), ("dare", "brave")]:
        rename(old, new)
    find("dark")
    at.press("Explain")
    at.press("Rename", card)
    at.keys.type("gloom\n")
    expect(editor).to_contain_text("grit + gloom + stake + kit.burns")

    at.open("Play")
    expect(at.field("Stake")).to_have_value("40")
    expect(at.card("Ida")).to_contain_text("Grit 3001")
    at.press("Undo", at.rolls.first)
    at.unfold("Ida")
    saved = Path(at.download("Save sheet").path()).read_text()
    assert saved == SHEET.replace("nerve", "grit").replace("pack", "kit").replace("uses", "burns")
    expect(at.roll()).to_contain_text(re.compile("3,?645"))

    friend.page.goto(link_from(at))
    expect(friend.card("Bo")).to_contain_text("Grit 7000")
    expect(friend.roll()).to_contain_text(re.compile("7,?649"))
    friend.press("Keep the rules as they were")
    expect(friend.card("Bo")).to_contain_text("Nerve 7001")
    expect(friend.roll()).to_contain_text(re.compile("7,?650"))
