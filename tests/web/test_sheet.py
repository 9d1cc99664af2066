"""Play from the sheet, on a phone."""

import re

from playwright.sync_api import expect

from web.visits import PHONE


def enter(at, prompt, faces):
    die = at.page.locator("#die")
    expect(die).to_have_accessible_name(re.compile(prompt))
    expect(die).to_be_focused()
    at.keys.type(f"{faces}\n")


def add(at, group, *names):
    at.unfold(f"Add to {group}")
    for name in names:
        at.press(name, at.page.locator(f"#in-{group.lower()}"))


def test_a_fight_is_played_from_the_sheet_with_real_dice(visit):
    at = visit({}, "barrowlight", viewport=PHONE)
    at.seat("Hedda", "Pell", "Ghoul")
    at.tick("Real dice")
    pell, sheets = at.card("Pell"), at.page.locator(".midway li")
    at.unfold("Pell", pell)
    at.type("Notes", "Owes Hedda", pell)
    at.press("Fight it out…", pell)
    expect(at.form).to_be_focused()
    expect(at.field("Action")).to_be_in_viewport()
    expect(at.field("Who acts").locator("option:checked")).to_have_text("Pell")
    add(at, "Party", "Pell", "Hedda")
    add(at, "Foes", "Ghoul")
    at.press("Roll")
    enter(at, r"^Pell: Roll a d6 for Fight it out \(Turn order\)", "1")
    enter(at, "^Hedda: Roll a d6", "1")
    enter(at, "^Ghoul: Roll a d6", "6")
    enter(at, "^Ghoul: Roll a d6 for Attack, 1 of 2", "6 6")
    enter(at, r"^Ghoul: Roll a d4 for Attack \(Weapon\)", "4")
    expect(at.page.locator(".under-way")).to_contain_text("Ghoul hits Pell for 4.")
    expect(sheets).to_contain_text([re.compile("Pell Down HP 0"), "Ghoul HP 6"])
    expect(sheets.last).to_be_in_viewport()
    at.press("Attack (usual)")
    enter(at, "^Hedda: Roll a d6 for Attack", "6 6 4")
    expect(sheets.last).to_have_text("Ghoul HP 2")
    expect(at.page.locator("#die")).to_have_accessible_name(re.compile("^Hedda.*Turn order"))
    at.press("Roll it for me")
    expect(at.dock).to_contain_text(re.compile(r"6 6 4 [1-6]"))
    at.press("Cancel")
    expect(pell).not_to_contain_text("Down")

    at.type("HP", "0", pell)
    expect(pell.locator(".badge.out")).to_have_text("Down")
    at.page.reload()
    at.unfold("Pell", pell)
    expect(at.field("Notes", pell)).to_have_value("Owes Hedda")
    at.press("Explore…", pell)
    expect(at.page.locator("#in-party .member")).to_have_text(["Pell ×", "Hedda ×"])
    at.field("Real dice").set_checked(False)
    at.press("Search a grave", pell)
    expect(at.rolls.first).to_contain_text("Search a grave, by Pell")
    at.unfold("Pell", pell)
    at.press("Remove", pell)
    expect(pell).to_have_count(0)


def test_many_actions_are_folded_by_chapter_and_a_quick_reload_keeps_the_form(visit_on):
    house_rule = "extends: oathbound\nadd: {characters.kaia: {name: Kaia, heart: 2, momentum: 5, notes: Owes Ylva}}"
    at = visit_on("serve", {"ours.yaml": house_rule}, viewport=PHONE)
    at.seat("Kaia")
    kaia = at.card("Kaia")
    at.unfold("Kaia", kaia)
    expect(at.field("Notes", kaia)).to_have_value("Owes Ylva")
    expect(at.field("Action").locator("optgroup[label=Journeys] option")).to_have_text(["Set out", "Travel", "Arrive"])
    actions = kaia.get_by_role("group", name="What they can do")
    at.unfold("Vows", actions)
    expect(actions.get_by_role("button")).to_have_count(4)
    at.press("Swear a vow…", actions)
    expect(at.field("Vow")).to_be_visible()
    # With its timer stopped, the address bar never catches up.
    at.page.evaluate("() => { window.setTimeout = () => 0; Date.now = () => 0 }")
    at.type("Vow", "Find Odd")
    assert "Odd" not in at.page.url
    at.page.reload()
    expect(at.field("Vow")).to_have_value("Find Odd")
    at.tick("Real dice")
    at.press("Roll")
    enter(at, r"^Kaia: Roll a d6 for Swear a vow", "1 4 9")
    expect(at.page.locator(".asks")).to_contain_text("Burn Momentum")
    steps = at.page.locator(".under-way > .working")
    expect(steps).to_contain_text("Score: 3")
    expect(steps).not_to_contain_text("count(")


def test_a_phone_comes_back_to_the_sheet_and_its_bar_stays_low(visit_on):
    rules = """
        inputs: {HP: {type: integer, default: 9}}
        characters: {ann: {name: Annabella Featherstonehaugh of the Long Marches}, bo: {name: Bo}, cy: {name: Cy}}
        actions:
          storm: {title: Storm, inputs: {band: {title: Band, type: group}}, set: {band.HP: 1}, text: "{one_of(band)}"}
          rest: {title: Rest, do: {long: {ask: "Long?"}}, text: You rest.}
    """
    at = visit_on("serve", {"camp.yaml": rules}, viewport=PHONE)
    long_name = "Annabella Featherstonehaugh of the Long Marches"
    at.seat("Bo", long_name)
    card = at.card(long_name)
    at.unfold("Annabella", card)
    card.get_by_role("button", name="Rest").focus()
    top = at.page.evaluate("scrollY")
    at.keys.press("Enter")
    expect(at.page.locator(".asks")).to_be_in_viewport()
    assert at.page.evaluate("scrollY") > top
    at.press("Yes")
    expect(at.dock).to_contain_text("You rest.")
    at.page.wait_for_function(f"() => scrollY === {top}")
    roll = at.page.locator("#roll")
    expect(roll).to_contain_text("Roll as Annabella")
    assert roll.bounding_box()["height"] < 50

    at.press("Storm…", card)
    at.unfold("Add to Band")
    for name in ("Annabella", "Cy"):
        at.page.get_by_role("group", name="From the rules").get_by_role("button", name=name).press("Enter")
    at.tick("Real dice")
    at.press("Roll")
    expect(at.dock).to_contain_text("2: Cy")
    enter(at, "Roll a d2", "2")
    expect(at.dock.get_by_role("button", name="to the table")).to_have_count(2)
    assert at.dock.locator(".after").bounding_box()["height"] < 60
