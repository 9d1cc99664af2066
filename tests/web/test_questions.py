"""Questions in Play, and answers and best play in Odds."""

import re

import pytest
from playwright.sync_api import expect

from web.games import RAID
from web.visits import DESKTOP, PHONE

FILES = {"raid.yaml": RAID}
on_both_widths = pytest.mark.parametrize("viewport", [DESKTOP, PHONE], ids=["desktop", "phone"])


def focus(at):
    return at.page.locator(":focus")


def asks(at, text):
    expect(at.page.locator(".asks")).to_have_text(text)
    expect(at.page.locator(".question :focus")).to_be_in_viewport(ratio=1)
    assert focus(at).evaluate(
        "one => { const box = one.getBoundingClientRect();"
        " return one.contains(document.elementFromPoint(box.x + box.width / 2, box.bottom - 4)) }"
    )


def enter(at, faces):
    expect(at.page.locator("#die")).to_be_focused()
    at.keys.type(faces)
    at.keys.press("Enter")


def press(at, *keys):
    for key in keys:
        at.keys.press(key)


@on_both_widths
def test_every_kind_of_question_is_answered_by_keys_between_real_dice(visit, viewport):
    at = visit(FILES, at="action=plan&in.crew=ida,tam", viewport=viewport)
    at.tick("Real dice")
    at.press("Roll")
    asks(at, "Which way <b>in</b>?")
    expect(focus(at)).to_have_text("Front door (usual)")
    press(at, "Tab", "Enter")
    asks(at, "Who scouts?")
    press(at, "Tab", "Enter")
    asks(at, "Spend how much luck?")
    expect(at.page.locator(".question")).to_contain_text("Tam answers")
    press(at, "Tab", "Enter")
    asks(at, "How big a bribe?")
    at.press("Take back the last answer")
    asks(at, "Spend how much luck?")
    press(at, "Tab", "Tab", "Space")
    asks(at, "How big a bribe?")
    press(at, "4", "1", "Enter")
    expect(at.page.locator(".question .problem")).to_contain_text("a whole number from 0 to 40")
    press(at, "Backspace", "Enter")
    expect(at.dock.get_by_role("button", name="Take back the last answer")).to_be_visible()
    enter(at, "5 2 5")
    asks(at, "Keep which?")
    expect(at.page.get_by_role("button", name="Take back the last answer")).to_have_count(0)
    press(at, "Space", "Tab", "Space", "Tab", "Space", "Tab", "Enter")
    expect(focus(at)).to_have_attribute("aria-disabled", "true")
    at.press("2")
    at.press("Go on")
    expect(at.rolls.locator(".effect")).to_have_text("score 12")
    expect(at.page.locator("#roll")).to_be_focused()
    at.unfold("Questions and answers")
    expect(at.rolls.locator(".answered")).to_have_text(
        [
            "The actor: Which way <b>in</b>? → <img src=x>",
            "The actor: Who scouts? → Tam",
            "Tam: Spend how much luck? → 2",
            "The actor: How big a bribe? → 4",
            "The actor: Keep which? → 5, 5",
        ]
    )
    at.unfold("Working")
    expect(at.rolls.locator(".working")).to_contain_text("How big a bribe? 4")
    expect(at.page.locator("main img")).to_have_count(0)


def test_no_sheet_changes_until_the_roll_ends_and_it_can_be_abandoned(visit):
    at = visit(FILES, at="action=both")
    at.seat("Ida")
    ida = at.card("Ida")
    at.tick("Real dice")
    for ending in ("Cancel", "Usual answers from here on"):
        at.press("Roll")
        enter(at, "1")
        asks(at, "You rolled 1. Push?")
        press(at, "Enter")
        enter(at, "6 4")
        asks(at, "You rolled 4. Push?")
        expect(at.page.locator(".under-way > p")).to_have_text(["Ida: You rolled 1. Push? → Yes", "You are up."])
        expect(ida).to_contain_text("Luck 3")
        expect(at.rolls).to_have_count(0)
        at.press(ending)
        expect(at.page.locator("#roll")).to_be_focused()
    expect(ida).to_contain_text("Luck 2")
    expect(at.rolls).to_have_count(1)


def test_a_random_roll_keeps_what_has_been_seen_whatever_is_touched_meanwhile(visit):
    at = visit(FILES, at="action=climb")
    at.press("Roll")
    first = re.search(r"\d", at.page.locator(".asks").text_content()).group()
    at.field("Luck").press("Enter")
    at.type("Luck", "9")
    at.seat("Tam")
    at.save("raid.yaml", RAID.replace("first: d6", "first: d6 + 10").replace("title: Raid", "title: Heist"))
    expect(at.page).to_have_title(re.compile("Heist"))
    at.open("Rules")
    at.open("Play")
    at.page.get_by_role("button", name=re.compile(r"^No\b")).press("Enter")
    at.unfold("Working", at.rolls)
    expect(at.rolls.get_by_text(re.compile("^Dice: "))).to_have_text(f"Dice: {first}")


def test_the_worth_of_each_answer_is_shown_on_request(visit):
    at = visit(FILES, at="action=climb")
    at.tick("Real dice")
    at.press("Roll")
    enter(at, "5")
    buttons = at.page.locator(".question button")
    expect(buttons).to_have_text(["Yes", "No (usual)"])
    at.unfold("What is each answer worth?")
    at.choose("Goal", "Up")
    expect(buttons).to_have_text(["Yes: 33.3%", "No: 100% (usual)"])
    expect(at.field("Goal")).to_be_focused()


def test_odds_take_the_usual_a_fixed_a_varied_or_the_best_answer_and_the_address_keeps_that(visit):
    at = visit(FILES, at="view=odds&action=climb")
    # Pushing on 1 and 2 gives 1/3 + 2/6 * 1/3; always, 1/3; and on 1 to 4, 1/3 + 4/6 * 1/3.
    expect(at.bar("Up")).to_contain_text("44.4%")
    at.choose("Push", "yes")
    expect(at.bar("Up")).to_contain_text("33.3%")
    at.choose("Vary", "Answer: Push")
    expect(at.field("Push")).to_be_disabled()
    expect(at.odds).to_contain_text("33.3%")
    at.choose("Vary", "(nothing)")
    at.choose("Best play for", "Up")
    expect(at.page.locator(".figures .note")).to_contain_text("No question is left to play.")
    at.choose("Push", "(not fixed)")
    expect(at.bar("Up")).to_contain_text("55.6%")
    expect(at.odds.locator(".advice tbody tr").first).to_contain_text(re.compile(r"55\.6%\s*44\.4%"))
    at.choose("To get", "The least")
    expect(at.page).to_have_url(re.compile("least=up"))
    at.page.reload()
    # Pushing only on 5 and 6.
    expect(at.bar("Up")).to_contain_text("11.1%")
    at.choose("Action", "Look")
    expect(at.odds).to_contain_text("Look")
    expect(at.page.locator(".decisions")).to_have_count(0)
    expect(at.page).not_to_have_url(re.compile("least="))


def test_a_question_with_no_usual_answer_gets_a_way_on(visit):
    at = visit(FILES, at="view=odds&action=plan&in.crew=ida,tam&in.coins=5&in.luck=1")
    expect(at.page.locator(".figures .note")).to_contain_text(re.compile("Who scouts.*Under Questions"))
    expect(at.page.locator(".error-note")).to_have_count(0)
    at.choose("Best play for", "Score")
    at.choose("Crew", "Plays for it")
    expect(at.page).to_have_url(re.compile("best=score&for=me&for=crew"))
    # The best two of 3d6 have a mean of 203/24, and the luck adds 1.
    expect(at.odds).to_contain_text("9.46")


def test_a_log_from_before_there_were_questions_opens(visit):
    at = visit(FILES, at="action=look")
    at.roll(4)
    at.page.evaluate("""() => Object.keys(localStorage).filter(key => key.includes("/log/")).forEach(key => {
        const record = JSON.parse(localStorage[key]);
        delete record.value[0].asked;
        localStorage[key] = JSON.stringify(record);
    })""")
    at.page.reload()
    expect(at.rolls).to_contain_text("seen 4")
