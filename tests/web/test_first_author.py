"""From a new game to a move that costs Health, by keys."""

import re

from playwright.sync_api import expect


def test_the_guide_the_trial_and_the_fixes(new_visit, site_address):
    at = new_visit(site_address)
    at.press("Start a new game")
    editor, guide, trial = (at.page.locator(one) for one in (".cm-content", ".guide", ".trial"))
    expect(guide).to_contain_text("Step 1 of 4")
    editor.press("Control+End")
    at.keys.type("  dare:\nroll: 2d6 + nerve\n")
    expect(guide).to_contain_text("Step 2 of 4")
    at.keys.type("outcomes:\nsafe:\nat: 8+\nhurt:\ntext: Ouch.")
    at.press("Line it up with safe")
    at.press("Add at: otherwise")
    expect(guide).to_contain_text("Step 3 of 4")
    # 2d6 + 1 is 8 or more in 21 of 36.
    expect(trial).to_contain_text("58.3%")
    at.press("Write it for me")
    expect(guide).to_contain_text("Step 4 of 4")
    editor.press("Control+f")
    at.keys.type("8+\n")
    at.keys.press("Escape")
    at.keys.type("13+")
    expect(trial).to_contain_text("97.2%")
    at.press("Roll", trial)
    expect(trial).to_contain_text("no sheet has changed")

    editor.press("Control+End")
    at.keys.type("\n" * 6)
    at.keys.type("examples:\nlow: {action: dare, dice: [1, 1], after: {health: 1}}")
    at.press("Update the example")
    expect(editor).to_contain_text("after: {health: 4}")
    expect(at.page.get_by_role("heading", name="No problems")).to_be_visible()

    at.press("Play it")
    expect(at.roll(1, 2)).to_contain_text("5 → 3")
    expect(at.roll(1, 2)).to_contain_text("3 → 1")
    expect(at.dock).to_contain_text("Rolled 4 · 2d6: 3 (1, 2)")
    expect(at.dock).to_contain_text("Take back the last die")
    at.open("Edit")
    at.press("Put the guide away")
    expect(guide).to_have_count(0)


def test_where_an_author_sticks_there_is_a_way_on(new_visit, site_address):
    at = new_visit(site_address)
    at.press("Start a new game")
    editor, trial, findings = (at.page.locator(one) for one in (".cm-content", ".trial", ".findings"))
    sound = at.page.get_by_role("heading", name="No problems")

    def retype(old, new):
        editor.press("Control+f")
        at.keys.press("Control+a")
        at.keys.type(f"{old}\n")
        at.keys.press("Escape")
        at.keys.type(new) if new else at.keys.press("Delete")

    expect(trial).to_contain_text("With Mira")
    expect(editor).not_to_contain_text(re.compile("schema|name=value|effects"))
    retype("rest:", "nap:")
    expect(trial.get_by_role("heading")).to_have_text("Nap")
    expect(sound).to_be_visible()

    editor.press("Control+End")
    at.keys.press("Shift+Home")
    at.keys.insert_text("\tbleed:\n\t\tset: {health: health - 6}\n")
    expect(trial).to_contain_text("once the rules have no mistake")
    expect(trial).not_to_contain_text("Nap")
    at.press("Indent with spaces")
    expect(sound).to_be_visible()
    expect(trial.get_by_role("heading")).to_have_text("Bleed")

    retype("stops: yes", "")
    expect(findings).to_contain_text(re.compile("takes health past its m.. is refused"))
    at.press("Add stops: yes")
    expect(sound).to_be_visible()
    editor.press("Control+End")
    expect(trial.get_by_role("heading")).to_have_text("Bleed")
    at.press("Roll", trial)
    expect(trial).to_contain_text("5 → 0")

    editor.press("Control+End")
    at.keys.insert_text("examples:\n  hurt: {action: bleed, after: {health: 0}}")
    retype("bleed:", "suffer:")
    at.press("Drop the example")
    expect(editor).not_to_contain_text("hurt")
    expect(sound).to_be_visible()

    # This game has no value or table to change.
    at.page.goto(f"{site_address}#game=bundled:advantage&view=edit&in.dc=10")
    at.press("Write a house rule for it")
    expect(editor).to_contain_text(re.compile(r"change:\s+# \w+\."))
    retype("# actions.", "actions.")
    expect(editor).to_contain_text(re.compile(r"change:\s+\w+\."))
    at.open("Odds")
    expect(at.odds).to_contain_text("With house rules")
    expect(at.warnings).to_be_empty()
