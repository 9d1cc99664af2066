"""Lists and newcomers, by keys."""

from pathlib import Path

from playwright.sync_api import expect

from web.games import PEDLARS
from web.visits import PHONE


def add(at, title, *words, within=None):
    for word in words:
        at.type(f"Add to {title}", word, within)
        at.keys.press("Enter")


def test_a_sheets_lists_are_edited_rolled_with_undone_and_saved(visit, write):
    sheet = "name: Ida\npack:\n  - sword  # her mother's\n  - torch*2\n"
    vow = '<b>find</b> "Bo", alive*3'
    at = visit({"pedlars.yaml": PEDLARS}, viewport=PHONE)
    at.unfold("Add a character")
    at.upload("Open a sheet…", write(sheet, "ida.yaml"))
    ida = at.card("Ida")
    expect(ida).to_contain_text("Pack sword, torch ×2")
    at.unfold("Ida")
    pack, torches = at.field("Pack", ida), ida.get_by_role("group", name="torch")
    add(at, "Pack", "wnad", within=ida)
    expect(pack).to_contain_text("Pack cannot hold wnad.")
    at.press("Remove wnad")
    expect(ida.get_by_role("button", name="Remove one torch of 2")).to_be_focused()
    add(at, "Pack", "WAND", "sword", within=ida)
    expect(pack).to_contain_text("4 of 4")
    expect(at.field("Uses", pack).last).to_have_attribute("placeholder", "5")
    at.type("Uses", "12", torches)
    expect(torches).to_have_count(2)
    add(at, "Vows", vow, within=ida)
    add(at, "Conditions", "blessed", within=ida)
    expect(at.field("Rounds", ida)).to_be_focused()
    at.keys.type("3")

    expect(at.field("Item").locator("option")).to_contain_text(["torch (uses 12)", "torch (uses 2)"])
    at.choose("Item", "torch (uses 2")
    expect(at.roll()).to_contain_text("pack changed torch (uses 2 → 1)")
    expect(at.field("Uses", torches.last)).to_have_value("1")
    at.press("Undo", at.rolls.first)
    expect(at.field("Uses", torches.last)).to_have_value("")
    expect(at.field("Vows", ida)).to_contain_text(vow)
    assert at.page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]

    saved = Path(at.download("Save sheet").path()).read_text()
    assert "  - sword  # her mother's\n" in saved
    at.upload("Open a sheet…", write(saved, "again.yaml"))
    expect(at.card("Ida 2")).to_contain_text(f"Pack sword, torch, torch, wand Conditions blessed Vows {vow}")
    at.choose("Action", "Give")
    at.choose("Friend", "Rat")
    at.press("Roll")
    at.press("Torch (uses 12)")
    expect(at.rolls.first).to_contain_text("pack gained torch (uses 12)")


def test_a_long_list_stays_folded_and_enter_in_a_forms_list_adds_without_rolling(visit_on):
    rules = PEDLARS.replace("13: 4}", "13: 4, " + ", ".join(f"{card}: 1" for card in range(14, 962)) + "}")
    at = visit_on("serve", {"pedlars.yaml": rules}, at="action=haggle")
    add(at, "Stall", "torch*2", "sword")
    at.choose("Ware", "sword")
    expect(at.rolls).to_have_count(0)
    expect(at.roll()).to_contain_text("weight 3")

    deck = at.field("Deck", at.card("The scene"))
    expect(deck).to_contain_text("1,000")
    assert deck.bounding_box()["height"] < 60
    at.press("Show Deck")
    at.type("Find in Deck", "777")
    at.keys.press("Enter")
    at.keys.press("Enter")
    expect(deck).to_contain_text("999")
    at.choose("Action", "Cut")
    expect(at.roll(777)).to_contain_text("deck lost a 738")
    at.press("Reset Deck")
    expect(deck).to_contain_text("1,000")


def test_newcomers_take_seats_under_names_of_their_own_until_that_is_undone(visit):
    at = visit({"pedlars.yaml": PEDLARS}, at="action=smoke_out")
    expect(at.roll(2, 4, 3)).to_contain_text("Joining the table: Rat 1, Rat 2")
    expect(at.roll(2, 2, 4)).to_contain_text("Rat 1 (as Rat 3), Rat 2 (as Rat 4)")
    at.page.reload()
    at.choose("Action", "Hit")
    at.choose("Target", "Rat 4")
    expect(at.roll()).to_contain_text("Rat 4: HP 3 → 2")
    expect(at.rolls.nth(1).get_by_role("button", name="Undo")).to_have_count(0)
    at.press("Undo", at.rolls.first)
    at.press("Undo", at.rolls.nth(1))
    expect(at.page.locator(".cards summary > b")).to_have_text(["Rat 1", "Rat 2"])
    at.press("Apply", at.rolls.nth(1))
    at.press("Apply", at.rolls.first)
    expect(at.card("Rat 4")).to_contain_text("Max HP 4 HP 2")


def test_one_whom_an_earlier_log_left_unseated_can_still_be_added(visit_on):
    at = visit_on("serve", {"pedlars.yaml": PEDLARS}, at="action=hit&in.target=rat")
    at.roll()
    at.page.evaluate("""() => {
        const key = Object.keys(localStorage).find((one) => one.startsWith("rulewright/log/"));
        localStorage[key] = localStorage[key].replace(',"newcomers":[]', "").replace("passers_by", "newcomers");
    }""")
    at.page.reload()
    at.press("Add Rat to the table", at.rolls.first)
    expect(at.card("Rat")).to_contain_text("HP 5")
