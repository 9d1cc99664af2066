"""Odds, and files that change while they are shown, on both back ends."""

import csv
import re
from pathlib import Path

from playwright.sync_api import expect

from web.games import BROKEN, EASY, LEAP, house_rule
from web.visits import PHONE

ODDS = "view=odds"


def compared(before, after):
    return re.compile(f"Without house rules: {re.escape(before)}.*With house rules: {re.escape(after)}")


def test_the_odds_follow_the_form_and_the_address_holds_it(visit):
    at = visit({"leap.yaml": LEAP}, at=ODDS)
    expect(at.bar("Landed")).to_contain_text("50.0%")
    at.type("Bonus", "3")
    at.tick("Wet")
    at.choose("Footing", "mud")
    expect(at.bar("Landed")).to_contain_text("30.0%")
    expect(at.page).to_have_url(re.compile("footing=mud"))
    at.page.reload()
    expect(at.bar("Landed")).to_contain_text("30.0%")
    at.choose("Show", "Harm")
    expect(at.odds.locator(".grid tr")).to_have_text(["Mean harm1.75", "Any harm70.0%"])
    at.page.get_by_role("slider").press("End")
    expect(at.odds.locator(".readout")).to_have_text("Harm 4Chance 17.5%At least 17.5%")


def test_what_is_untouched_takes_each_sides_own_default(visit):
    stormy = house_rule(
        "Stormy", "change: {actions.leap.inputs.footing.default: mud}\nadd: {actions.leap.inputs.wet.default: yes}"
    )
    at = visit({"leap.yaml": LEAP, "stormy.yaml": stormy}, at=ODDS)
    at.tick("Stormy")
    expect(at.bar("Landed")).to_contain_text(compared("50.0%", "15.0%"))
    expect(at.field("Wet")).to_be_checked()
    at.tick("Wet")
    expect(at.bar("Landed")).to_contain_text(compared("50.0%", "40.0%"))
    at.press("Reset Wet")
    expect(at.bar("Landed")).to_contain_text(compared("50.0%", "15.0%"))


def test_a_rule_that_drops_an_input_or_adds_a_choice_still_has_odds(visit):
    dry = house_rule("Dry", "remove: [actions.leap.inputs.wet]\nchange: {actions.leap.roll: d20 + bonus - target}")
    tar = house_rule("Tar", "add: {tables.ground.rows.tar: 8}")
    at = visit({"leap.yaml": LEAP, "dry.yaml": dry, "tar.yaml": tar}, at=ODDS)
    at.tick("Wet")
    at.tick("Dry")
    expect(at.bar("Landed")).to_contain_text(compared("25.0%", "50.0%"))
    at.tick("Dry")
    at.tick("Tar")
    at.tick("Wet")
    at.choose("Footing", "tar")
    expect(at.bar("Landed")).to_have_text("Landed10.0%")
    expect(at.odds).to_contain_text("Without them, the game does not allow")


def test_a_sweep_keeps_the_chance_of_any_and_is_read_by_keys_pointer_and_touch(visit):
    at = visit({"leap.yaml": LEAP, "easy.yaml": EASY}, at=ODDS, has_touch=True)
    at.choose("Vary", "Bonus")
    at.type("Over", "0..9")
    at.tick("Easy")
    chart = at.odds.locator("figure", has_text="Chance of any harm")
    expect(chart).to_contain_text("With house rules")
    slider, readout = chart.get_by_role("slider"), chart.locator(".readout")
    slider.press("Home")
    slider.press("ArrowRight")
    expect(readout).to_contain_text("Bonus 1Without house rules 45.0%With house rules 35.0%")
    width = slider.bounding_box()["width"]
    slider.hover(position={"x": width * 0.35, "y": 20})
    expect(readout).to_contain_text("Bonus 3Without house rules 35.0%")
    slider.tap(position={"x": width * 0.75, "y": 20})
    expect(readout).to_contain_text("Bonus 7Without house rules 15.0%")
    at.tick("Easy")
    at.choose("And vary", "Footing")
    row = at.odds.locator("figure", has_text="Chance of landed").locator("tbody tr").first
    expect(row).to_have_text("050.0%40.0%25.0%")
    rows = list(csv.DictReader(Path(at.download("Save as CSV").path()).read_text(encoding="utf-8-sig").splitlines()))
    assert (len(rows), rows[1]["footing"], rows[1]["chance of any harm"]) == (30, "mud", "0.6")


def test_a_long_sum_shows_progress_holds_nothing_up_and_stops(visit):
    at = visit({"leap.yaml": LEAP}, at=f"{ODDS}&action=slow&vary=bonus&over=1..200&in.luck=0")
    expect(at.page.get_by_role("progressbar")).not_to_have_js_property("value", 0)
    at.type("Luck", "x")
    expect(at.field("Luck")).to_have_accessible_description(re.compile("cannot be"))
    at.type("Luck", "0")
    expect(at.page.get_by_role("progressbar")).not_to_have_js_property("value", 0)
    at.press("Stop")
    expect(at.page.get_by_role("button", name="Start again")).to_be_visible()
    # It would wait for the long one, had that not stopped.
    at.choose("Action", "Leap")
    expect(at.bar("Landed")).to_contain_text("50.0%")


def test_files_that_are_created_and_mended_are_seen(visit):
    at = visit({"leap.yaml": LEAP + "    include: parts/*.yaml\n", "parts/a.yaml": "values: {a: 1}"}, at=ODDS)
    expect(at.bar("Landed")).to_contain_text("50.0%")
    at.save("easy.yaml", EASY.replace("old - 2}", "old - 2"))
    at.tick("easy")
    expect(at.warnings).to_contain_text("The rules have a mistake")
    at.save("easy.yaml", EASY)
    expect(at.bar("Landed")).to_contain_text(compared("50.0%", "60.0%"))
    at.save("parts/b.yaml", "actions: {hop: {title: Hop, roll: d6 +}}")
    expect(at.warnings).to_contain_text("parts/b.yaml, line 1")
    at.save("parts/b.yaml", "actions: {hop: {title: Hop, roll: d6}}")
    expect(at.field("Action")).to_contain_text("Hop")
    expect(at.warnings).to_be_empty()


def test_while_a_file_is_broken_both_sides_come_from_the_last_good_files(visit):
    at = visit({"leap.yaml": LEAP, "easy.yaml": EASY}, at=ODDS, viewport={"width": 390, "height": 500})
    at.type("Bonus", "1")
    expect(at.bar("Landed")).to_contain_text("55.0%")
    at.page.get_by_role("button", name="Save as CSV").focus()
    at.save("leap.yaml", BROKEN.replace("target: 11", "target: 3"))
    expect(at.warnings.get_by_text("you are using the last ones that had none")).to_be_in_viewport()
    expect(at.odds).to_contain_text("from before the mistake")
    at.tick("Easy")
    expect(at.bar("Landed")).to_contain_text(compared("55.0%", "65.0%"))
    expect(at.field("Bonus")).to_have_value("1")
    expect(at.page).to_have_url(re.compile("with=easy"))
    at.page.reload()
    expect(at.bar("Landed")).to_contain_text(compared("55.0%", "65.0%"))
    at.unfold("The rules have a mistake")
    expect(at.warnings).to_contain_text("Did you mean bonus?")


def test_bookmarks_with_a_query(visit_on):
    files = {"leap.yaml": LEAP, "easy.yaml": EASY}
    at = visit_on("serve", files, "leap.yaml", "--with", "easy.yaml")
    expect(at.field("Easy")).to_be_checked()
    at.page.goto(f"{at.home.origin}?action=leap&in.bonus=&in.wet=no&in.wet=yes&in.footing=firm&vary=&over=")
    expect(at.bar("Landed")).to_have_text("Landed25.0%")
    at.page.goto(f"{at.home.origin}?action=leap&with=easy&vary=bonus&over=0..4")
    expect(at.odds.locator(".readout").last).to_contain_text("Bonus 2Without house rules 40.0%With house rules 30.0%")


def test_an_estimate_comes_first_outlasts_a_look_at_the_rules_and_is_saved_after_stop(visit):
    address = f"{ODDS}&action=slow&vary=bonus&over=1..200&in.luck=0&with=easy&compare=no"
    at = visit({"leap.yaml": LEAP, "easy.yaml": EASY}, at=address, viewport=PHONE)
    draft = at.page.locator(".answer.is-draft")
    expect(draft).to_contain_text("are estimates from")
    at.press("To the odds")
    expect(at.field("Vary")).to_be_in_viewport(ratio=1)
    expect(draft.get_by_role("heading", name="(with Easy)")).to_be_in_viewport(ratio=1)
    expect(draft).to_contain_text("Some of these are estimates", timeout=90_000)
    at.open("Rules")
    expect(draft).to_have_count(0)
    at.open("Odds")
    at.press("Stop")
    expect(draft).to_contain_text("Some of these are estimates")
    rows = list(csv.DictReader(Path(at.download("Save as CSV").path()).read_text(encoding="utf-8-sig").splitlines()))
    # 150.5 * 150.5 * (1.5 + 1)
    assert (rows[0]["mean of product"], rows[0]["house rules"]) == ("56625.625", "Easy")
    assert (rows[0]["estimated from rolls"], bool(rows[-1]["estimated from rolls"])) == ("", True)
