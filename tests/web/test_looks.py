"""Every view on a desk and on a phone, light and dark, and by keyboard; and rules that are all markup."""

import json
import re
from functools import partial

import pytest
from playwright.sync_api import expect

from support import ROOT, require
from web.games import PEDLARS, RAID
from web.visits import DESKTOP, PHONE

AXE = ROOT / ".ci/node_modules/axe-core/axe.min.js"
MARKUP = "<img src=x onerror=alert(1)></script><b>&amp; `<i>` \"'"
DROP = "action=drop_down&in.DEX=18&in.rank=6&in.height=25"
_CUT_OFF = """() => [...document.querySelectorAll("main *")]
    .filter(one => !one.closest(".scroll, .cm-editor, .files ul, .ticks, svg") && one.checkVisibility())
    .filter(one => one.getBoundingClientRect().right > innerWidth + 1 || one.getBoundingClientRect().left < -1)
    .map(one => one.outerHTML.slice(0, 80))"""
_FOCUS = """() => {
    const one = document.activeElement;
    if (one === document.body) return null;
    const [box] = (one.closest(".frame") ?? one).getClientRects();
    const middle = (Math.max(box.top, 0) + Math.min(box.bottom, innerHeight)) / 2;
    const shown = (one.closest(".frame") ?? one).contains(document.elementFromPoint(box.x + box.width / 2, middle));
    const isInEditor = one.matches(".cm-content");
    const isMarked = isInEditor || getComputedStyle(one).outlineStyle !== "none";
    return {html: one.outerHTML.slice(0, 80), isInEditor, isSeen: shown && isMarked};
}"""


@pytest.fixture(scope="session")
def axe():
    if not AXE.exists():
        require("axe-core (run `npm --prefix .ci ci`)")
    return AXE.read_text(encoding="utf-8")


def look_at(at, ready):
    expect(at.page.locator(ready).first).to_be_visible()
    found = at.page.evaluate("axe.run()")["violations"]
    serious = [(one["id"], one["nodes"][0]["html"]) for one in found if one["impact"] in ("serious", "critical")]
    assert (ready, serious, at.page.evaluate(_CUT_OFF)) == (ready, [], [])


def tab_through(at):
    """From the skip link to the end, with each stop marked, in sight and under no bar."""
    at.press("Skip to the content", role="link")
    for stops in range(150):
        at.keys.press("Tab")
        if not (focus := at.page.evaluate(_FOCUS)):
            assert stops > 0
            return
        assert focus["isSeen"], focus["html"]
        if focus["isInEditor"]:
            at.keys.press("Escape")
    pytest.fail("The keyboard is trapped.")


def test_an_authors_views_by_keyboard(new_visit, site_address, axe):
    at = new_visit(f"{site_address}#link=1.cut", reduced_motion="reduce")
    at.page.evaluate(axe)
    look_at(at, ".warnings .error-note")
    at.press("Dismiss")
    at.press("Start a new game")
    at.press("Write it for me")
    expect(at.page.locator(".guide")).to_contain_text("Step 2")
    expect(at.page.locator(".trial[aria-busy=false]")).to_contain_text("Face danger")
    at.press("Roll", at.page.locator(".trial"))
    at.unfold("Earlier versions")
    look_at(at, ".trial .verdict")
    tab_through(at)

    at.page.set_viewport_size(PHONE)
    at.page.emulate_media(color_scheme="dark")
    look_at(at, ".trial .verdict")
    tab_through(at)
    at.page.locator(".cm-content").get_by_text("nerve", exact=True).first.click()
    at.keys.press("Shift+F12")
    look_at(at, ".places")
    at.press("Rename")
    look_at(at, "dialog")
    at.keys.press("Escape")
    for view, ready in (("Odds", ".answer figure"), ("Share", "#link"), ("Games", ".shelf .quiet")):
        at.open(view)
        expect(at.page.locator(ready).first).to_be_visible()
        tab_through(at)


def test_a_fight_in_the_players_file_by_keyboard(new_visit, make_site, tmp_path, axe):
    address = make_site(tmp_path / "players.html", "barrowlight").as_uri()
    at = new_visit(f"{address}#action=fight&in.party=hedda&in.foes=ghoul", color_scheme="dark", reduced_motion="reduce")
    at.seat("Pell")
    at.unfold("Pell", at.card("Pell"))
    at.roll()
    tab_through(at)
    at.press("Clear")
    expect(at.page.locator(".log")).to_be_focused()

    at.page.set_viewport_size(PHONE)
    top = at.page.locator(".top").bounding_box()["height"]
    expect(at.page.locator("main")).to_have_css("scroll-margin-top", re.compile(rf"^{int(top) + 16}\b"))
    tab_through(at)
    at.tick("Real dice")
    at.press("Roll")
    at.page.evaluate(axe)
    look_at(at, "#die")

    at.open("Rules")
    expect(at.page.locator(".handout")).to_be_visible()
    at.page.evaluate("scrollTo(0, 2000)")
    at.keys.press("Shift+Tab")
    assert at.page.evaluate("scrollY") == 2000
    at.page.locator(".pages summary").nth(12).focus()
    for _ in range(12):
        at.keys.press("Shift+Tab")
        assert at.page.locator(".pages :focus").last.bounding_box()["y"] >= top


@pytest.mark.parametrize(("viewport", "scheme"), [(DESKTOP, "dark"), (PHONE, "light")])
def test_axe_finds_nothing_serious_in_questions_or_best_play(visit_on, axe, viewport, scheme):
    address = "action=plan&in.crew=ida,tam&in.coins=12&best=score&for=me&for=crew"
    at = visit_on(
        "site", {"raid.yaml": RAID}, at=address, viewport=viewport, color_scheme=scheme, reduced_motion="reduce"
    )
    at.page.evaluate(axe)
    at.press("Roll")
    for answer in ("Front door (usual)", "Tam", "2", "The usual answer: 5"):
        look_at(at, f".question button:has-text('{answer}')")
        at.press(answer, at.page.locator(".question"))
    look_at(at, "[aria-pressed]")
    at.keys.press("Space")
    at.unfold("What is each answer worth?")
    look_at(at, ".question .primary b")
    at.open("Odds")
    look_at(at, ".answer:not(.is-old) .advice")


def test_axe_finds_nothing_serious_in_lists_on_a_phone(visit_on, axe):
    ida = f"conditions: [{{blessed: {{rounds: 2}}}}], vows: [{json.dumps(MARKUP + 'long' * 30)}], name: Ida"
    rules = {"pedlars.yaml": PEDLARS.replace("name: Ida", ida)}
    at = visit_on("site", rules, at="action=haggle&in.stall=torch*2,wnad", viewport=PHONE, reduced_motion="reduce")
    at.seat("Ida")
    at.press("Show Deck")
    at.unfold("Ida", at.card("Ida"))
    expect(at.field("Vows")).to_contain_text(MARKUP)
    at.page.evaluate(axe)
    look_at(at, ".list p.problem")


@pytest.mark.parametrize(
    ("viewport", "scheme"), [(DESKTOP, "light"), (DESKTOP, "dark"), (PHONE, "light"), (PHONE, "dark")]
)
def test_axe_finds_nothing_serious_and_nothing_is_cut_off(new_visit, site_address, axe, viewport, scheme):
    at = new_visit(site_address, viewport=viewport, color_scheme=scheme, reduced_motion="reduce")
    at.page.evaluate(axe)
    look = partial(look_at, at)
    look(".shelf")
    at.page.goto(f"{site_address}#game=bundled:barrowlight&action=fight&in.party=hedda,osk&in.foes=ghoul&seed=1")
    at.seat("Pell")
    for summary in ("Pell", "Add to Foes", "Working", "Add a character"):
        at.unfold(summary)
    at.type("Wits", "many", at.card("Pell"))
    look(".cards .problem")
    for more, ready in (
        ("", ".bars"),
        ("&show=effects:damage", ".columns"),
        ("&vary=rank&over=", ".stack"),
        ("&vary=rank&over=0..3&vary=height&over=20..35", "figure .grid"),
    ):
        at.page.goto(f"{site_address}#game=bundled:d100-acrobatics&view=odds&{DROP}&with=gritty-falls{more}")
        if not more:
            at.unfold("All the figures", at.odds)
        look(f".answer:not(.is-old) {ready}")
    at.open("Rules")
    look(".handout")
    at.open("Share")
    look("#link")
    at.open("Edit")
    at.press("Edit a copy")
    at.press("Paste a table")
    at.keys.insert_text("1-3 Rain\n4-6 Sun")
    look("dialog table")
    at.keys.press("Escape")
    at.page.locator(".cm-content").press("Control+End")
    at.keys.type("\ntitel: x")
    look(".findings .problems li")
    at.press("See the manual", role="link")
    look("[data-topic='checks/unknown-key']")
    at.type("Search the manual", "ladder")
    look(".found li")
    at.press("Ladders", role="link")
    look(".manual-text table")
    at.open("Play")
    at.unfold("The rules have a mistake")
    look(".warnings .problems")


def test_on_a_phone_a_roll_is_seen_beside_its_button_and_a_table_keeps_its_first_column(visit):
    at = visit({}, "d100-acrobatics", at=DROP, viewport=PHONE)
    at.field("DEX").press("Enter")
    expect(at.dock.locator(".verdict")).to_be_in_viewport(ratio=1)
    expect(at.page.locator("#roll")).to_be_in_viewport(ratio=1)
    expect(at.dock.locator(".verdict")).to_have_text(at.rolls.locator(".verdict").text_content())
    at.open("Odds")
    at.choose("Vary", "Acrobatics rank")
    at.unfold("All the figures", at.odds.filter(has=at.page.locator(".stack")))
    table = at.odds.locator(".blocks .scroll").first
    table.evaluate("one => (one.scrollIntoView({block: 'center'}), one.scrollLeft = 9999)")
    assert table.evaluate("one => one.scrollLeft") > 0
    expect(table.locator("tbody tr").nth(8).locator("td").first).to_be_in_viewport(ratio=0.99)
    expect(at.odds).not_to_contain_text("█")
    assert at.page.evaluate(_CUT_OFF) == []


def test_no_colour_says_good_or_bad(visit):
    at = visit({}, "d100-acrobatics", at=f"{DROP}&in.height=60&seed=1")
    effect = at.rolls.locator(".effect", has_text="Damage")
    expect(effect).to_have_css("color", at.page.locator("body").evaluate("body => getComputedStyle(body).color"))
    at.open("Odds")
    at.choose("Vary", "Height")
    colours = []
    for heights in ("16..24", "5..60"):
        at.type("Over", heights)
        expect(at.odds.get_by_role("slider").first).to_have_attribute(
            "aria-valuemax", "8" if heights == "16..24" else "55"
        )
        pairs = (
            at.odds.locator(".readout")
            .first.locator("li:has(.swatch)")
            .evaluate_all(
                "all => all.map(one => [one.childNodes[1].data, getComputedStyle(one.firstChild).backgroundColor])"
            )
        )
        colours.append(dict(pairs))
    assert colours[0].items() <= colours[1].items()
    assert len(set(colours[1].values())) == 8
    for red, green, blue in (map(int, re.findall(r"\d+", colour)) for colour in colours[1].values()):
        assert blue >= green or red - blue < 80


def test_every_text_of_the_rules_stays_text(visit):
    text = json.dumps(MARKUP)
    notes = f"title: {text}, about: {text}"
    game = f"""
        title: {text}
        about: {text}
        source: {text}
        inputs:
          grit: {{{notes}, type: integer, default: 1, unit: {text}}}
          mood: {{{notes}, choices: [{text}, calm], default: calm}}
        effects:
          harm: {{{notes}, unit: {text}}}
        characters:
          imp: {{name: {text}, grit: 2, notes: {text}}}
        tables:
          omens: {{{notes}, rows: [{{text: {text}}}, {{text: quiet}}]}}
        values:
          edge: {{{notes}, assumption: {text}, value: grit + (mood == 'calm')}}
        actions:
          dare:
            title: {text}
            about: {text}
            roll: d6 + edge
            set: {{grit: grit + 1}}
            outcomes:
              low: {{title: {text}, at: 5 or less, text: {text}, effects: {{harm: d4, sign: omens}}}}
              high: {{title: {text}, at: 6+, text: {text}}}
    """
    house_rule = f"title: {text}\nabout: {text}\nextends: game.yaml\nchange: {{values.edge: old + 1}}"
    at = visit({"game.yaml": game, "rule.yaml": house_rule}, at="with=rule")

    def look(ready):
        expect(at.page.locator(ready).first).to_contain_text("<img src=x onerror=alert(1)></script><b>&amp;")
        expect(at.page.locator("body img, body i, body script:not([type]), b:text-matches('^&')")).to_have_count(0)

    at.seat(MARKUP)
    at.roll(1, 2, 1)
    at.unfold("Working")
    for place in ("h1", ".working", ".verdict", ".cards summary", ".house-rules", ".wide .about"):
        look(place)
    assert at.page.title().startswith(MARKUP)
    at.open("Odds")
    at.unfold("All the figures", at.odds)
    look(".bars")
    look(".blocks")
    at.page.locator("#vary-0").press("ArrowDown")
    look(".readout")
    at.open("Rules")
    look(".handout article")
    at.save("game.yaml", f"{game}\n        {text}: 1")
    at.unfold("The rules have a mistake")
    look(".warnings")
