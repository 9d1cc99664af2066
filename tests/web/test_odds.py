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
    at.tick("Easy")
    expect(at.warnings).to_contain_text("The rules have a mistake")
    at.save("easy.yaml", EASY)
    expect(at.bar("Landed")).to_contain_text(compared("50.0%", "60.0%"))
    at.save("parts/b.yaml", "actions: {hop: {title: Hop, roll: d6 +}}")
    expect(at.warnings).to_contain_text("parts/b.yaml, line 1")
    at.save("parts/b.yaml", "actions: {hop: {title: Hop, roll: d6}}")
    expect(at.field("Action")).to_contain_text("Hop")
    expect(at.warnings).to_be_empty()


def test_a_new_house_rule_is_offered_even_with_a_slip_in_extends(visit_on, run):
    at = visit_on("serve", {"ruleset.yaml": LEAP}, at=ODDS)
    expect(at.bar("Landed")).to_contain_text("50.0%")
    assert run("new", "hard", "--extends", ".").status == 0
    expect(at.field("hard")).to_be_visible()
    at.save("easy.yaml", EASY.replace("leap.yaml", "rulset.yaml"))
    at.tick("Easy")
    at.unfold("The rules have a mistake")
    expect(at.warnings).to_contain_text(re.compile(r"easy\.yaml, line 4.*rulset\.yaml"))
    expect(at.warnings).not_to_contain_text("no house rule")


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


def test_an_estimate_comes_first_outlasts_other_views_and_is_saved_after_stop(visit):
    address = f"{ODDS}&action=slow&vary=bonus&over=1..200&in.luck=0&with=easy&compare=no"
    at = visit({"leap.yaml": LEAP, "easy.yaml": EASY}, at=address, viewport=PHONE)
    draft = at.page.locator(".answer.is-draft")
    expect(draft).to_contain_text("are estimates from")
    at.press("To the odds")
    expect(at.field("Vary")).to_be_in_viewport(ratio=1)
    expect(draft.get_by_role("heading", name="(with Easy)")).to_be_in_viewport(ratio=1)
    expect(draft).to_contain_text("Some of these are estimates", timeout=90_000)
    expect(draft).not_to_contain_text("--")
    for view in ("Rules", "Play"):
        at.open(view)
        expect(draft).to_have_count(0)
    expect(at.page.locator("#roll")).to_be_enabled()
    at.open("Odds")
    expect(draft).to_be_visible()
    assert at.page.get_by_role("progressbar").evaluate("bar => bar.value") > 0
    at.press("Stop")
    expect(draft).to_contain_text("Some of these are estimates")
    rows = list(csv.DictReader(Path(at.download("Save as CSV").path()).read_text(encoding="utf-8-sig").splitlines()))
    # 150.5 * 150.5 * (1.5 + 1)
    assert (rows[0]["mean of product"], rows[0]["house rules"]) == ("56625.625", "Easy")
    assert (rows[0]["estimated from rolls"], bool(rows[-1]["estimated from rolls"])) == ("", True)


def test_a_bestiary_has_a_label_for_each_foe_and_all_goes_by_its_title(visit):
    at = visit({}, "barrowlight", at=f"{ODDS}&action=fight&in.party=hedda,osk&in.foes=king", viewport=PHONE)
    answer = at.page.locator(".answer:not(.is-old)")
    at.choose("Vary", "Foes")
    foes = ["rat", "bat", "beetle", "adder", "robber", "skeleton", "hound", "spider", "ghoul", "wight", "troll"]
    labels = answer.locator(".ticks").first.locator("span")
    expect(labels).to_have_count(12)
    assert set(labels.all_text_contents()) == {*foes, "the Barrow King"}
    at.choose("Vary", "Party 2: Armour")
    expect(answer.locator(".readout").first).to_contain_text("Armour of Osk")
    at.unfold("All the figures")
    expect(answer.locator(".blocks table").first).to_be_visible()
    expect(answer).not_to_contain_text(re.compile(r"(?i:party|foes)\.\d|\bking|_|--"))
    at.choose("Vary", "(nothing)")
    at.choose("Action", "Grave goods")
    expect(at.odds.get_by_role("heading").first).to_have_text("Grave goods")


def test_a_drop_charts_its_damage_and_uneven_heights_are_to_scale(visit):
    at = visit({}, "d100-acrobatics", at=f"{ODDS}&action=drop_down&in.DEX=18&in.rank=6")
    at.choose("Vary", "Height")
    at.type("Over", "0,10,20,50,100")
    ticks = at.odds.locator("figure", has_text="Mean damage").locator(".ticks span")
    expect(ticks).to_have_text(["0", "20", "50", "100"])
    expect(at.odds.locator("figcaption", has_text=re.compile("safe height", re.IGNORECASE))).to_have_count(0)
    middles = [box["x"] + box["width"] / 2 for box in (one.bounding_box() for one in ticks.all())]
    assert [round(100 * (one - middles[0]) / (middles[-1] - middles[0])) for one in middles] == [0, 20, 50, 100]


def test_what_is_shown_is_exact_first_and_outlasts_other_long_work(visit):
    rules = """
        actions:
          slow:
            inputs: {bonus: {type: integer, default: 0}}
            effects: {small: d4 + bonus, product: d300 * d300 * (d2 + bonus)}
          dare:
            do: {push: {ask: Push?, default: no}}
            effects: {gain: 3 if push else 1}
    """
    address = f"{ODDS}&action=slow&vary=bonus&over=1..41&show=effects:small"
    at = visit({"slow.yaml": rules}, at=address)
    status, readout = at.page.locator(".progress"), at.page.locator(".is-draft .readout").first
    expect(status).to_contain_text("Working out the other charts", timeout=60_000)
    expect(readout).to_contain_text(re.compile(r"21.*23\.50"))

    at.open("Play")
    at.choose("Action", "Dare")
    at.press("Roll")
    at.unfold("What is each answer worth?")
    at.choose("Goal", "Gain")
    expect(at.page.locator(".question button").first).to_contain_text("Yes: 3")
    at.page.goto(at.home.address + address)
    expect(at.page.get_by_role("progressbar")).not_to_have_js_property("value", 0)
    at.press("Stop")
    expect(readout).to_contain_text(re.compile(r"21.*23\.50"))
    expect(at.page.locator(".is-draft")).not_to_contain_text("estimate")
