"""Play, on both back ends."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from web.games import LEAP


def test_what_is_typed_is_read_as_on_the_command_line_or_refused_at_its_field(visit):
    at = visit({"leap.yaml": LEAP})
    for typed in ("seven", "5+5", "1d6", "12,5"):
        at.type("Bonus", typed)
        at.keys.press("Enter")
        said = f"Bonus cannot be {typed}: it is a whole number."
        expect(at.field("Bonus")).to_have_accessible_description(re.compile(re.escape(said)))
        expect(at.dock).to_contain_text(said)
    expect(at.rolls).to_have_count(0)
    at.type("Bonus", "−10")
    expect(at.roll(15, 1)).to_contain_text("Down by -6.")
    expect(at.field("Bonus")).not_to_have_attribute("aria-invalid", "true")


def test_typing_into_a_list_chooses_by_all_that_is_typed_and_an_actions_inputs_stay_with_it(visit):
    at = visit({}, "d100-acrobatics")
    at.choose("Action", "Drop")
    expect(at.field("Action")).to_have_value("drop_down")
    expect(at.field("Height")).to_be_visible()
    expect(at.field("Action")).to_be_focused()
    at.type("DEX", "18")
    at.choose("Action", "Pole")
    expect(at.form).to_contain_text("see how high you rise")
    at.type("Barrier", "14")
    at.choose("Action", "High")
    expect(at.form).to_contain_text("To dive over a barrier")
    expect(at.field("Barrier")).to_have_value("")
    expect(at.field("DEX")).to_have_value("18")
    at.choose("Action", "Pole")
    expect(at.field("Barrier")).to_have_value("14")


def test_a_save_leaves_the_caret_and_a_renamed_choice_is_not_swapped_for_another(visit):
    at = visit({"leap.yaml": LEAP})
    at.choose("Footing", "ice")
    at.type("Bonus", "13")
    at.keys.press("ArrowLeft")
    at.save(
        "leap.yaml",
        LEAP.replace("ice:", "sleet:")
        .replace("    values:", "      grit: {title: Grit, type: integer, default: 0}\n    values:")
        .replace("d20 +", "d20 + grit +"),
    )
    expect(at.field("Grit")).to_be_visible()
    at.keys.type("2")
    expect(at.field("Bonus")).to_have_value("123")
    expect(at.field("Footing")).to_have_value("ice")
    expect(at.field("Footing")).to_have_accessible_description(
        re.compile("Footing cannot be ice: it is firm, mud or sleet")
    )
    at.press("Roll")
    expect(at.dock).to_contain_text("Footing cannot be ice")
    expect(at.rolls).to_have_count(0)


def test_a_sheet_goes_in_and_out_and_an_empty_field_shows_what_is_rolled_with(visit, write):
    sheet = "# Level 3\nname: Wren\nbonus: 4  # with boots\nluck: 2\nnotes: Afraid of geese.\n"
    at = visit({"leap.yaml": LEAP})
    at.unfold("Add a character")
    at.upload("Open a sheet…", write(sheet, "wren.yaml"))
    expect(at.field("Who acts").locator("option:checked")).to_have_text("Wren")
    at.unfold("Try other scores")
    at.type("Bonus", "9", at.form)
    expect(at.roll(10)).to_contain_text("Up by 10.")
    at.type("Bonus", "", at.form)
    expect(at.field("Bonus", at.form)).to_have_attribute("placeholder", "4")
    expect(at.roll(10)).to_contain_text("Up by 5.")
    at.unfold("Wren")
    at.type("Bonus", "6", at.card("Wren"))
    expect(at.roll(10)).to_contain_text("Up by 7.")
    saved = at.download("Save sheet")
    assert saved.suggested_filename == "wren.yaml"
    assert Path(saved.path()).read_text() == sheet.replace("bonus: 4", "bonus: 6")


def test_changes_are_applied_and_undone_and_outlast_the_tab(visit, new_visit):
    at = visit({}, "barrowlight")
    at.seat("Hedda", "Ghoul")
    at.choose("Action", "Attack")
    at.choose("Target", "Ghoul")
    # The rules' own ghoul comes after the one at the table.
    expect(at.field("Target")).to_have_value(re.compile("^@"))
    expect(at.roll(3, 3, 2)).to_contain_text("Ghoul: HP 6 → 4")
    expect(at.roll(3, 3, 3)).to_contain_text("Ghoul: HP 4 → 1")
    expect(at.rolls.last.get_by_role("button", name="Undo")).to_have_count(0)
    at.press("Undo")
    expect(at.card("Ghoul")).to_contain_text(re.compile(r"(?<!Max )HP 4"))
    context, address = at.page.context, at.home.origin
    at.page.close()
    at = new_visit(address, context)
    expect(at.card("Ghoul")).to_contain_text(re.compile(r"(?<!Max )HP 4"))
    expect(at.field("Action")).to_have_value("attack")
    at.press("Apply")
    expect(at.card("Ghoul")).to_contain_text("HP 1")


def test_a_character_is_made_from_a_roll_die_by_die(visit):
    at = visit({}, "barrowlight")
    at.choose("Action", "Make a delver")
    at.tick("Real dice")
    at.press("Roll")
    die = at.page.locator("#die")
    for prompt, face in (("d4", "9"), ("d4", "3"), ("d3", "3"), ("d6", "4"), ("d6", "5")):
        expect(die).to_have_accessible_name(re.compile(f"Roll a {prompt}"))
        expect(die).to_be_focused()
        at.keys.type(f"{face}\n")
        expect(at.dock).to_contain_text("cannot show 9" if face == "9" else re.compile(rf"So far: [\d ]*{face}|sexton"))
    expect(at.rolls).to_contain_text("You were a sexton, and have 9 silver")
    expect(at.page.locator("#roll")).to_be_focused()
    at.press("Add this character to the table")
    expect(at.field("Name")).to_be_focused()
    at.keys.type("Tam")
    expect(at.roll(1, 1, 1, 1)).to_contain_text("Not kept")
    expect(at.field("Max HP", at.card("Tam"))).to_have_value("6")
    at.choose("Action", "Attack")
    expect(at.field("Who acts").locator("option:checked")).to_have_text("Tam")


def test_a_save_does_not_take_away_dice_that_are_being_entered(visit):
    at = visit({"leap.yaml": LEAP})
    at.tick("Real dice")
    at.press("Roll")
    at.page.locator("#die").press_sequentially("3\n")
    expect(at.dock).to_contain_text("So far: 3")
    at.save("leap.yaml", LEAP.replace("title: Leaps", "title: Bounds"))
    expect(at.page.get_by_role("heading", name="Bounds")).to_be_visible()
    at.keys.type("2\n")
    expect(at.rolls).to_contain_text("Down by -8.harm 2")


def test_a_group_and_the_scene(visit):
    at = visit({}, "barrowlight")
    at.seat("Hedda", "Pell")
    at.choose("Action", "Explore")
    at.unfold("Add to Party")
    for name in ("Hedda", "Pell", "Hedda"):
        at.form.get_by_role("group", name="At the table").get_by_role("button", name=name).press("Enter")
    expect(at.form.locator(".member")).to_have_count(2)
    expect(at.roll(3, 1, 3, 3, 2, 3, 3, 4)).to_contain_text("the roof gives way")
    expect(at.field("Candle", at.card("The scene"))).to_have_value("5")
    expect(at.card("Hedda")).to_contain_text(re.compile(r"(?<!Max )HP 4"))


def test_tables_and_formulas_roll(visit):
    at = visit({}, "barrowlight")
    at.choose("Action", "Rooms")
    expect(at.roll(2)).to_contain_text("a ring of stone chairs")
    at.choose("Action", "Any dice")
    at.type("Formula", "4d6kh3 + might")
    at.type("Might", "2")
    expect(at.roll(1, 6, 5, 3).locator(".verdict")).to_have_text("16")


def test_a_working_links_to_its_rule_and_back_returns(visit):
    at = visit({}, "d100-acrobatics", at="action=drop_down&in.DEX=18&in.height=25&with=gritty-falls&seed=1")
    at.unfold("Working")
    expect(at.rolls.locator("mark").first).to_have_text("house rule: Gritty falls")
    expect(at.field("Gritty falls")).to_have_accessible_description(re.compile("A long drop is harder to land"))
    at.press("Acrobatics skill", at.rolls, role="link")
    expect(at.page.locator("#rule-skill")).to_be_focused()
    expect(at.page.locator("#rule-skill")).to_be_in_viewport()
    assert "Gritty falls" in Path(at.download("Save the handout, to print").path()).read_text()
    at.page.go_back()
    expect(at.rolls.locator(".working")).to_be_visible()
    at.choose("Action", "Swing")
    at.open("Odds")
    at.page.go_back()
    at.page.go_back()
    expect(at.field("Height")).to_have_value("25")
    expect(at.rolls).to_have_count(1)


def test_two_tabs_share_one_table(visit, new_visit):
    one = visit({}, "barrowlight")
    one.seat("Hedda")
    other = new_visit(one.page.url, one.page.context)
    other.seat("Osk")
    expect(one.card("Osk")).to_be_visible()
    one.unfold("Hedda")
    one.type("Silver", "12", one.card("Hedda"))
    expect(other.card("Hedda")).to_contain_text("Silver 12")
    other.unfold("Hedda")
    for _ in range(3):
        other.card("Hedda").get_by_role("button", name="Salves: one more").click()
    one.page.reload()
    expect(one.card("Hedda")).to_contain_text(re.compile("Salves 3 Silver 12"))
    expect(one.card("Osk")).to_be_visible()


@pytest.mark.parametrize("saved", ["bonus: 7\nluck: 2", "bonus: 7\r\nluck: 2\r\n"])
def test_a_served_sheet_is_followed_and_never_written(visit_on, saved):
    at = visit_on("serve", {"leap.yaml": LEAP, "wren.yaml": "bonus: 4\nluck: 2"}, "leap.yaml", "--sheet", "wren.yaml")
    expect(at.roll(10)).to_contain_text("Up by 5.")
    at.save("wren.yaml", "bonus: seven")
    expect(at.warnings).to_contain_text("The sheet has a mistake")
    expect(at.roll(10)).to_contain_text("Up by 5.")
    at.save("wren.yaml", saved)
    expect(at.card("wren")).to_contain_text("Bonus 7")
    expect(at.roll(10)).to_contain_text("Up by 8.")
    before = Path("wren.yaml").read_bytes()
    at.unfold("wren")
    at.type("Bonus", "1", at.card("wren"))
    expect(at.roll(10)).to_contain_text("Up by 2.")
    assert Path("wren.yaml").read_bytes() == before
    at.press("Reset to the file")
    expect(at.roll(10)).to_contain_text("Up by 8.")


def test_bookmarks_with_a_query(visit_on, run):
    query = "?action=attack&me=osk&in.target=skeleton&in.might=&seed=5"
    at = visit_on("serve", {}, "barrowlight", at=query)
    _, out, _ = run("roll", "barrowlight", "attack", "--sheet", "osk", "target=skeleton", "--seed", 5, "--quiet")
    expect(at.rolls.locator("> p:not(.about)")).to_have_text(out.splitlines())
    at.page.reload()
    expect(at.field("Target")).to_have_value("skeleton")
    expect(at.rolls).to_have_count(1)


def test_a_stopped_server_is_pointed_out(visit_on):
    at = visit_on("serve", {"leap.yaml": LEAP})
    at.roll()
    at.home.process.kill()
    expect(at.warnings).to_contain_text("Rulewright has stopped")


def test_nothing_that_is_typed_while_a_roll_is_on_its_way_is_lost(visit_on):
    at = visit_on("serve", {}, "barrowlight", at="action=tend&in.patient=me")
    at.seat("Pell")
    at.unfold("Pell")
    at.type("HP", "1", at.card("Pell"))
    held = []
    at.page.route(
        "**/answer",
        lambda route: held.append(route) if '"ask":"roll"' in route.request.post_data else route.continue_(),
    )

    def answer():
        while not held:
            at.page.wait_for_timeout(20)
        held.pop().continue_()

    with at.page.expect_request(lambda request: '"ask":"roll"' in (request.post_data or "")):
        at.press("Roll")
    at.type("HP", "0", at.card("Pell"))
    answer()
    expect(at.rolls).to_contain_text("Not applied; the scores have changed since.")
    expect(at.field("HP", at.card("Pell"))).to_have_value("0")
    at.choose("Action", "Any dice")
    at.type("Formula", "3d6")
    at.tick("Real dice")
    at.press("Roll")
    answer()
    expect(at.page.locator("#die")).to_be_focused()
    at.keys.type("1\n2\n4\n")
    for _ in range(3):
        answer()
    expect(at.rolls.first.locator(".verdict")).to_have_text("7")
