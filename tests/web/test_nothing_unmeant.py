"""Nothing changes, or seems to, that the user did not mean."""

import re

from playwright.sync_api import expect

from web.visits import PHONE

FILES = {
    "brawl.yaml": """
    title: Brawl
    inputs:
      max_HP: {title: Most, type: integer, min: 1, default: 6}
      HP: {type: integer, min: 0, max: max_HP, stops: yes, default: max_HP}
      silver: {title: Silver, type: integer, min: 0, default: 0}
      candle: {title: Candle, type: integer, min: 0, default: 6, shared: yes}
    characters:
      ida: {name: Ida, silver: 27}
      troll: {max_HP: 20}
    actions:
      make: {title: Make, set: {max_HP: d6, HP: 1}, text: "You have {silver}."}
      hit: {title: Hit, inputs: {target: {title: Target, type: character}}, set: {target.HP: target.HP - 2d6}}
      heal: {title: Heal, inputs: {target: {title: Target, type: character}}, set: {target.HP: target.HP + 2}}
      buy: {title: Buy, set: {silver: silver - 5}}
      tell: {title: Tell, text: "{'Far and away, over the hills and under the stones, it goes on. '}LONG"}
      fight:
        title: Fight
        inputs: {party: {title: Party, type: group}, foes: {title: Foes, type: group}}
        set: {party.HP: it.HP - 1, foes.HP: it.HP - 1}
        outcomes: {over: {if: passes > 0}, round: {again: {}}}
    """.replace("LONG", "And on it goes. " * 40)
}


def has(at, name, score):
    expect(at.card(name)).to_contain_text(re.compile(rf"{score}\b"))


def enter(at, faces, so_far=None):
    expect(at.page.locator("#die")).to_be_focused()
    at.keys.type(f"{faces}\n")
    if so_far:
        expect(at.dock).to_contain_text(f"So far: {so_far}")


def test_real_dice_outlast_an_edit_a_reload_and_a_slip(visit, new_visit):
    at = visit(FILES, at="action=hit&in.target=troll", viewport=PHONE)
    at.roll(1, 2)
    at.press("Add Troll to the table")
    at.press("Roll")
    enter(at, 5, so_far=5)
    at.type("Candle", "2", at.card("The scene"))
    expect(at.page).to_have_url(re.compile("target=%40"))
    at.page.reload()
    expect(at.dock).to_contain_text("So far: 5")
    at.press("Take back the last die")
    expect(at.dock).not_to_contain_text("So far")
    enter(at, 4, so_far=4)
    enter(at, 6)
    has(at, "Troll", "HP 7")
    at.press("Take back the last die")
    has(at, "Troll", "HP 17")
    expect(at.dock).to_contain_text("So far: 4")
    other = new_visit(at.page.url, at.page.context)
    enter(other, 1)
    has(at, "Troll", "HP 12")
    expect(at.rolls).to_have_count(2)
    other.page.close()
    at.page.reload()
    expect(at.field("Real dice")).to_be_checked()
    at.press("Roll")
    at.press("Cancel")
    expect(at.dock).not_to_contain_text("→")


def test_undo_goes_by_the_log_and_the_bar_says_what_stands(visit):
    at = visit(FILES, at="action=hit&in.target=me", viewport=PHONE)
    at.seat("Ida")
    at.roll(1, 1)
    at.choose("Action", "Heal")
    at.choose("Target", "Ida")
    at.field("Real dice").uncheck()
    at.page.locator("#roll").dblclick(delay=100)
    expect(at.dock).to_contain_text("HP 4 → 6")
    at.choose("Action", "Hit")
    at.roll(1, 1)
    expect(at.rolls).to_have_count(3)
    expect(at.rolls.get_by_role("button", name="Undo")).to_have_count(1)
    at.dock.get_by_role("button", name="Undo").dblclick()
    expect(at.dock).to_contain_text("Undone")
    expect(at.dock).not_to_contain_text("→")
    has(at, "Ida", "HP 6")
    at.press("Undo", at.rolls.nth(1))
    at.keys.press("Enter")
    expect(at.rolls.nth(1)).to_contain_text("Undone")
    has(at, "Ida", "HP 4")

    at.choose("Action", "Buy")
    at.unfold("Try other scores")
    at.type("Silver", "100", at.form)
    at.roll()
    expect(at.dock).to_contain_text("Nothing was saved")
    expect(at.dock).not_to_contain_text("→")
    has(at, "Ida", "Silver 27")

    at.choose("Action", "Tell")
    at.roll()
    result = at.dock.locator(".latest > div")
    result.press("End")
    at.page.wait_for_function("one => one.scrollTop > 0", arg=result.element_handle())


def test_who_acts_and_what_is_theirs(visit, write):
    at = visit(FILES)
    at.seat("Ida")
    at.page.reload()
    at.type("Silver", "100", at.form)
    at.choose("Action", "Buy")
    expect(at.roll()).to_contain_text("27 → 22")

    at.unfold("Ida")
    expect(at.card("Ida").get_by_role("button", name="HP: one more")).to_be_disabled()
    at.type("HP", "7", at.card("Ida"))
    at.press("Save sheet")
    expect(at.warnings).to_contain_text("The sheet was not saved")
    at.type("HP", "6", at.card("Ida"))

    at.type("Candle", "2", at.card("The scene"))
    at.unfold("Add a character")
    at.upload("Open a sheet…", write("", "empty.yaml"))
    expect(at.warnings).to_contain_text("empty.yaml")
    at.upload("Open a sheet…", write("name: Wren\nsilver: 1\ncandle: 6", "wren.yaml"))
    expect(at.card("Wren")).to_be_visible()
    expect(at.field("Candle", at.card("The scene"))).to_have_value("2")

    at.choose("Action", "Hit")
    at.choose("Target", "Wren")
    for _ in range(4):
        at.roll()
        at.unfold("Working")
    at.rolls.last.locator("summary").focus()
    expect(at.rolls.first).not_to_be_in_viewport(ratio=1)
    expect(at.roll()).to_be_in_viewport(ratio=1)
    at.unfold("Wren", at.card("Wren"))
    at.press("Remove", at.card("Wren"))
    expect(at.field("Target").locator("option:checked")).to_have_text("(has left the table)")

    at.choose("Action", "Fight")
    for side in ("Party", "Foes"):
        at.unfold(f"Add to {side}")
        at.press("Ida", at.form.get_by_role("group", name=side, exact=True))
    at.press("Roll")
    expect(at.dock).to_contain_text("Ida is in both Party and Foes")


def test_a_served_character_is_not_made_anew(visit_on):
    at = visit_on("serve", FILES | {"wren.yaml": "max_HP: 9"}, "brawl.yaml", "--sheet", "wren.yaml")
    expect(at.roll()).to_contain_text("Not kept")
    has(at, "wren", "Most 9")
    at.choose("Action", "Buy")
    expect(at.field("Who acts").locator("option:checked")).to_have_text("wren")
