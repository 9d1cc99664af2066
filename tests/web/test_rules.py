"""An author's own words on the page, and the page on paper."""

import subprocess
from pathlib import Path

from playwright.sync_api import expect

from support import require

GAME = """
    title: Stair Game
    about: Up you go.
    inputs:
      nerve: {type: integer, default: 1, rule: "Add it to reach **{mark}**."}
    values:
      mark: 7
      height: {title: Height, value: "max(d4, nerve) * 3", about: In steps.}
    actions:
      climb:
        title: Climb
        rule: |
          Roll 2d6 and add {nerve}. You need **{mark}**. See [the errata](https://example.invalid/errata).

          <img src=x onerror=alert(1)> <script>alert(2)</script> [Click](javascript:alert(3))
        roll: 2d6 + nerve
        outcomes:
          up: {if: roll >= mark, rule: You get up., effects: {steps: height}}
          down: {at: otherwise, rule: You slide back.}
    """
STEEP = "title: Steep\nextends: game.yaml\nchange: {values.mark: 8, actions.climb.roll: old - 41}"


def test_a_rule_is_filled_in_and_marked_and_stays_text_and_links_open_folds(visit_on):
    at = visit_on("serve", {"game.yaml": GAME, "steep.yaml": STEEP})
    rule = at.form.locator("details .own-words")
    expect(rule).to_contain_text("Roll 2d6 and add nerve. You need 7.")
    expect(at.field("Nerve")).to_have_accessible_description("Add it to reach 7.")
    at.tick("Steep")
    expect(rule.locator("strong")).to_have_text("8 ★")
    expect(rule.locator(".house-rule")).to_contain_text("41")
    expect(at.field("Nerve")).to_have_accessible_description("Add it to reach 8 ★.")
    at.tick("Steep")

    def assert_it_is_text(place):
        expect(place).to_contain_text("<img src=x onerror=alert(1)> <script>alert(2)</script>")
        expect(place.locator("img, script")).to_have_count(0)
        expect(place.locator("a:not([href^='#'])")).to_have_attribute("href", "https://example.invalid/errata")

    assert_it_is_text(rule)
    at.roll(6, 6, 2)
    at.unfold("Working")
    at.press("nerve", rule, role="link")
    assert_it_is_text(at.page.locator(".handout article"))
    expect(at.page.locator("#what-you-need-to-know")).to_be_focused()
    expect(at.page.locator("#rule-height")).to_be_hidden()
    at.page.go_back()
    at.press("Height", at.rolls, role="link")
    expect(at.page.locator("#rule-height")).to_be_focused()
    expect(at.page.locator("#rule-height")).to_be_in_viewport()


def test_the_page_prints_as_the_saved_handout_does(visit_on):
    to_text = require("pdftotext", "pdftotext")
    lean = "title: Lean times\nextends: oathbound\nchange: {inputs.supply.default: 3}"
    at = visit_on("serve", {"lean.yaml": lean}, at="view=rules&with=lean", color_scheme="dark")
    at.page.locator(".handout summary").first.click()
    at.download("Save the handout, to print").save_as("saved.html")
    saved = at.page.context.new_page()
    saved.goto(Path("saved.html").absolute().as_uri())

    def on_paper(page):
        """The text, as it lies on the pages."""
        page.emulate_media(media="print")
        colours = page.locator(".book").evaluate("""book => [
            [...new Set([...book.querySelectorAll("*")].map(one => getComputedStyle(one).color))],
            [document.documentElement, document.body].map(one => getComputedStyle(one).backgroundColor),
        ]""")
        assert colours[0] == ["rgb(0, 0, 0)"]
        assert set(colours[1]) <= {"rgb(255, 255, 255)", "rgba(0, 0, 0, 0)"}
        pdf = page.pdf(prefer_css_page_size=True)
        return subprocess.check_output([to_text, "-layout", "-", "-"], input=pdf).decode()

    printed = on_paper(at.page)
    assert printed == on_paper(saved)
    assert printed.lstrip().startswith(saved.title())
    assert "Lean times" in printed
