"""Paste, with the browser's own clipboard."""

import pytest
from playwright.sync_api import expect

from web.visits import PHONE

GAME = """\
inputs:
  guard: {type: integer, title: Armor Class, default: 10}
  vigour: {type: integer, default: 1}
  STR: {type: integer, default: 10}
actions:
  size_up: {text: "In all {guard + vigour + STR}"}
"""
OMENS = """<h2>Omens</h2><table><tr><th>d6<th>Omen
<tr><td><p>1-2</p><td><p>A crow lands.</p><p>3 more follow.</p>
<tr><td><p>3-5</p><td><p>A bell <b>tolls</b>.</p><p>Nobody rang it.</p><img src="bell.png" alt="">
<tr><td><p>6</p><td><p>&lt;img src=x&gt; is on the door.</p></table>"""
BOG_IMP = """<h2>Bog Imp</h2><p><b>Armor Class</b> 13 (mud)</p><p><b>Hit Points</b> 9 (2d6 + 2)</p>
<table><tr><th>STR<th>DEX<tr><td>7 (-2)<td>15 (+2)</table>"""


@pytest.fixture
def copy(browser, static_host, tmp_path_factory):
    """Copies all of a page. It has a host of its own, so that a visit fails if it fetches the page's picture."""

    def copy(at, html):
        folder = tmp_path_factory.mktemp("source")
        (folder / "index.html").write_text(f"<!doctype html>{html}", encoding="utf-8")
        with at.page.context.new_page() as source:
            source.goto(static_host(folder).address)
            source.keyboard.press("Control+a")
            source.keyboard.press("Control+c")
        at.page.bring_to_front()

    return copy


def expect_rows(at, *rows):
    expect(at.page.locator(".found :is(th, td)")).to_have_text([cell for row in rows for cell in row])


def test_a_table_from_a_web_page_keeps_its_cells_until_the_text_is_edited(visit_on, copy):
    at = visit_on("site", {"game.yaml": GAME}, at="view=edit")
    copy(at, OMENS)
    at.press("Paste a table")
    at.keys.press("Control+v")
    rows = [
        ("d6", "Omen"),
        ("1-2", "A crow lands. 3 more follow."),
        ("3-5", "A bell tolls. Nobody rang it."),
        ("6", "<img src=x> is on the door."),
    ]
    expect_rows(at, *rows)
    expect(at.page.locator("dialog img")).to_have_count(0)
    at.keys.press("Control+a")
    at.keys.insert_text("d2\tSky\n1\tSun\n2\tFog")
    expect_rows(at, ("d2", "Sky"), ("1", "Sun"), ("2", "Fog"))
    at.keys.press("Control+a")
    at.keys.press("Control+v")
    expect_rows(at, *rows)
    at.press("Put it in")
    expect(at.page.locator(".cm-content")).to_be_focused()
    at.open("Play")
    at.choose("Action", "Omens")
    expect(at.roll(3)).to_contain_text("A bell tolls. Nobody rang it.")


def test_on_a_phone_the_header_the_die_the_key_and_a_reading_are_corrected(visit_on, write):
    at = visit_on("site", {"game.yaml": GAME}, at="view=edit", viewport=PHONE)
    at.press("Paste a table")
    at.keys.insert_text("Ash\t2-6\tGrey\nElm\t7-9\tGreen\nYew\t10-12\tRed")
    at.type("Name", "trees")
    at.choose("First row", "The header")
    expect(at.page.locator(".found th")).to_have_text(["Ash", "2-6", "Grey"])
    at.choose("First row", "An entry")
    expect(at.page.locator(".found th")).to_have_count(0)
    at.choose("Key column", "Column 2")
    at.type("Die", "d12")
    expect(at.page.locator(".found .problem")).to_contain_text("d12 can be 1")
    at.type("Die", "d11 + 1")
    expect(at.page.locator(".found")).to_contain_text("3 rows on d11 + 1")
    assert at.page.locator("dialog").evaluate("one => one.scrollWidth <= one.clientWidth")
    at.press("Put it in")

    at.press("Paste a table")
    at.keys.insert_text("5\tRat\n2\tWolf\n1\tBear")
    readings = at.page.locator(".readings button")
    expect(readings).to_have_count(2)
    readings.first.press("Enter")
    expect(at.page.locator(".found")).to_contain_text("3 rows weighted")
    at.press("Cancel")

    at.press("Paste a table")
    events = write("| d6 + Terrain | Event |\n|-|-|\n| 3 or less | Foe |\n| 4+ | Calm |", "events.md")
    at.upload("Add files…", write("d2,Sky\n1,Sun\n2,Fog\n", "sky.csv"), events)
    expect(at.page.get_by_role("heading", name="Found 2 tables")).to_be_visible()
    at.press("Put it in")
    at.open("Play")
    at.choose("Action", "Trees")
    expect(at.roll(1)).to_contain_text("Ash")
    at.choose("Action", "Event")
    at.type("Terrain", "2")
    expect(at.roll(2)).to_contain_text("Calm")


def test_a_stat_block_from_a_web_page_joins_the_game(visit_on, copy):
    at = visit_on("site", {"game.yaml": GAME}, at="view=edit")
    copy(at, BOG_IMP)
    at.press("Paste characters")
    at.keys.press("Control+v")
    expect(at.field("Armor Class")).to_have_value("guard")
    at.choose("Hit Points", "Vigour")
    expect_rows(at, ("name", "guard", "vigour", "STR"), ("Bog Imp", "13", "9", "7"))
    at.press("Put it in")
    at.open("Play")
    at.seat("Bog Imp")
    at.choose("Who acts", "Bog Imp")
    at.press("Roll")
    expect(at.rolls).to_contain_text("In all 29")
