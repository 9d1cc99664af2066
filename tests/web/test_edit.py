"""Edit, and the games that the site keeps."""

import re
from functools import partial
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from web.games import EASY, LEAP

SMALL = "values:\n  speed: {title: Speed, about: In feet a round., value: 30}\n  dash: 2\n"


@pytest.fixture
def visit(visit_on):
    return partial(visit_on, "site", at="view=edit")


def editor(at):
    return at.page.locator(".cm-content")


def to_the_end(at):
    expect(at.page.locator(".findings h2", has_text="problem")).to_be_visible()
    editor(at).press("Control+End")


def test_a_problem_is_underlined_as_it_is_typed_and_mended_in_one_step(visit):
    at = visit({"small.yaml": SMALL})
    to_the_end(at)
    at.keys.type("  sprint: 3 + sped * 2 # 🎲")
    expect(at.page.locator(".cm-lintRange-error")).to_have_text("sped")
    at.press("Change to speed")
    expect(editor(at)).to_contain_text("sprint: 3 + speed * 2")
    expect(at.page.get_by_role("heading", name="No problems")).to_be_visible()
    expect(editor(at)).to_be_focused()
    at.keys.press("Escape")
    at.keys.press("Tab")
    expect(editor(at)).not_to_be_focused()
    for key in ("Shift+Tab", "Tab", "Shift+Tab"):
        at.keys.press(key)
    expect(editor(at)).to_be_focused()
    line = editor(at).locator(".cm-line").last
    assert line.text_content().startswith("  sprint")
    at.keys.press("End")
    at.keys.press("Tab")
    assert line.text_content().startswith("    sprint")


def test_completion_of_keys_names_words_and_paths(visit):
    at = visit({"leap.yaml": LEAP.replace("\n    ", "\n"), "easy.yaml": "extends: leap.yaml\n"})

    def complete(typed, offered):
        at.keys.type(typed)
        expect(at.page.get_by_role("option").first).to_contain_text(offered)
        # The list ignores keys just as it opens.
        at.page.wait_for_timeout(150)
        at.keys.press("Tab")

    to_the_end(at)
    at.keys.type("  hop:\n")
    complete("rol", "roll")
    complete("d6 + targ", "target")
    complete(" + ground['mu", "mud")
    at.keys.type("']")
    expect(editor(at)).to_contain_text("    roll: d6 + target + ground['mud']")
    at.press("easy.yaml", role="link")
    to_the_end(at)
    at.keys.type("change:\n")
    complete("values.tar", "target")
    at.keys.type("9")
    expect(editor(at)).to_contain_text("  values.target: 9")
    expect(at.page.get_by_role("heading", name="No problems")).to_be_visible()


def test_hover_and_going_to_a_definition_in_a_bundled_file(visit):
    at = visit({"mine.yaml": "extends: d100-acrobatics\nvalues:\n  twice: 2 * skill"})
    to_the_end(at)
    box = editor(at).locator(".cm-line").last.bounding_box()
    end = at.page.evaluate("getSelection().getRangeAt(0).getBoundingClientRect().x")
    at.page.mouse.move(end - 12, box["y"] + box["height"] / 2)
    expect(at.page.locator(".cm-tooltip")).to_contain_text("Acrobatics skill")
    at.press("Explain")
    expect(at.page.locator(".findings")).to_contain_text("(DEX - 15) * 3")
    editor(at).press("F12")
    expect(at.page.get_by_text("This file can only be read.")).to_be_visible()
    expect(at.page.locator(".files")).to_contain_text("Bundled in d100-acrobatics/, to read:ruleset.yaml")
    expect(editor(at)).to_contain_text("title: Acrobatics skill")
    assert at.page.evaluate("String(getSelection())") == "skill"
    at.page.go_back()
    expect(editor(at)).to_contain_text("twice: 2 * skill")


def test_from_a_new_game_to_a_zip_that_passes_in_ci_and_back(new_visit, site_address, run, tmp_path):
    at = new_visit(site_address)
    at.press("Start a new game")
    at.press("Paste a table")
    at.keys.insert_text("d6\tWeather\n1-3\tRain: light\n4-6\tSun")
    at.press("Put it in")
    at.press("Run the examples")
    expect(at.page.locator(".findings")).to_contain_text("There are no examples to run.")
    at.press("Add a house rule")
    expect(editor(at)).to_contain_text("extends: ruleset.yaml")
    expect(editor(at).get_by_text("# House rules")).to_be_in_viewport()
    at.open("Play")
    expect(at.field("My house rule")).to_be_checked()
    at.choose("Action", "Weather")
    expect(at.roll(2)).to_contain_text("Rain: light")
    at.open("Share")
    at.download("Save the zip").save_as(packed := tmp_path / "game.zip")
    with ZipFile(packed) as archive:
        archive.extractall(folder := tmp_path / "game")
    assert "rulewright check" in (folder / ".github/workflows/rules.yml").read_text()
    assert run("check", "--strict", folder).out == "No problems in 2 rulesets.\n"
    assert run("test", folder).status == 0
    at.open("Games")
    at.press("Delete My game")
    expect(at.page.get_by_role("link", name="My game")).to_have_count(0)
    at.upload("Open a zip or YAML files…", packed)
    expect(at.page.locator(".files a")).to_have_text(["ruleset.yaml", "my-house-rule.yaml"])


def test_a_game_of_the_gallery_is_copied_to_edit_and_a_failed_example_is_shown_on_its_line(new_visit, site_address):
    at = new_visit(site_address)
    at.press("Barrowlight", role="link")
    at.seat("Pell")
    at.open("Edit")
    at.press("Edit a copy")
    expect(at.page.get_by_role("button", name="Paste a table")).to_be_visible()
    at.press("delvers.yaml", role="link")
    expect(editor(at)).to_contain_text("title: Might")
    editor(at).press("Control+f")
    at.keys.type("silver: 2d6\n")
    at.keys.press("Escape")
    at.keys.type("silver: 2d6 + 1")
    at.press("Run the examples")
    expect(at.page.locator(".findings")).to_contain_text("expects silver to end as 9, but it is 10")
    at.open("Play")
    expect(at.card("Pell")).to_be_visible()


def test_work_outlasts_the_tab_and_two_tabs_keep_each_others_edits(visit, new_visit):
    one = visit({"leap.yaml": LEAP, "easy.yaml": EASY})
    other = new_visit(one.page.url, one.page.context)
    for tab, file, words in (
        (one, "leap.yaml", "# first"),
        (other, "easy.yaml", "# second"),
        (other, "leap.yaml", " and third"),
    ):
        tab.press(file, role="link")
        to_the_end(tab)
        tab.keys.type(words)
    expect(editor(one)).to_contain_text("# first and third")
    context = one.page.context
    one.page.close()
    other.page.close()
    at = new_visit(one.home.origin, context)
    expect(editor(at)).to_contain_text("# first and third")
    at.press("easy.yaml", role="link")
    expect(editor(at)).to_contain_text("# second")


def test_a_change_that_a_sleeping_tab_missed_is_kept(visit):
    at = visit({"small.yaml": SMALL})
    to_the_end(at)
    at.page.wait_for_timeout(1000)
    # A tab is not told of its own writes, so this one is missed.
    at.page.evaluate("key => localStorage[key] = localStorage[key].replace('30', '45')", "rulewright/game/mine")
    at.keys.type("#")
    expect(at.warnings).to_contain_text("Another tab had changed this file")
    stored = at.page.evaluate(
        "Object.entries(localStorage).filter(([key]) => key.includes('/game/')).map(one => one[1])"
    )
    assert sorted(("value: 45" in text, "\\n#" in text) for text in stored) == [(False, True), (True, False)]


def test_a_full_store_is_pointed_out_and_the_work_goes_on(visit):
    at = visit({"small.yaml": SMALL})
    to_the_end(at)
    at.page.evaluate("""() => {
        for (let size = 2 ** 22, number = 0; size >= 1; ) {
            try { localStorage[number++] = "x".repeat(size) } catch { size >>= 1 }
        }
    }""")
    at.keys.type("  sprint: sped")
    expect(at.warnings).to_contain_text(re.compile("no more room.*Save them as files"))
    expect(at.page.locator(".cm-lintRange-error")).to_have_text("sped")
    # Once there is room, another tab's edit is not replaced by what this one could not save.
    at.save("small.yaml", "# theirs")
    at.page.wait_for_function("() => localStorage['rulewright/game/mine'].includes('theirs')")
    at.page.evaluate("for (let number = 0; number < 99; number++) localStorage.removeItem(number)")
    editor(at).press("y")
    expect(at.warnings).to_contain_text("Another tab has changed this game")
    assert "# theirs" in at.home.tab.evaluate("localStorage['rulewright/game/mine']")


def test_a_new_file_is_included_and_a_deleted_one_no_longer(visit):
    at = visit({"small.yaml": SMALL})
    at.press("Add a file")
    expect(editor(at)).to_contain_text("part of the game")
    expect(editor(at)).to_be_focused()
    at.keys.press("Control+End")
    at.keys.insert_text("  sprint: sped")
    expect(at.page.locator(".cm-lintRange-error")).to_have_text("sped")
    at.press("Delete file")
    expect(at.page.locator(".files a")).to_have_text(["small.yaml"])
    expect(editor(at)).to_contain_text("dash: 2")
    expect(editor(at)).not_to_contain_text("include")
