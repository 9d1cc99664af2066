"""Links, the players' file, and what earlier releases stored."""

import base64
import json
import re
import zlib
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from support import cases
from web.games import EASY, LEAP
from web.links import link_from


def test_a_link_holds_the_rules_the_view_and_who_acts_and_replaces_nothing(visit_on, new_visit):
    author = visit_on("site", {"leap.yaml": LEAP, "easy.yaml": EASY})
    author.unfold("Add a character")
    author.press("A blank sheet")
    author.type("Name", "Wren")
    author.type("Bonus", "4", author.card("Wren"))
    author.tick("Easy")
    link = link_from(author, "Odds")
    player = visit_on("site", {"leap.yaml": LEAP.replace("Leaps", "My leaps").replace("target: 11", "target: 2")})
    expect(player.page.get_by_role("heading", name="My leaps")).to_be_visible()
    for _ in range(2):
        player.page.goto(link)
        expect(player.bar("Landed")).to_contain_text(re.compile("70.0%.*80.0%"))
        expect(player.page).not_to_have_url(re.compile("link="))
    player.open("Games")
    expect(player.page.locator("section", has_text="From links").get_by_role("link")).to_have_text(["Leaps"])
    player.press("My leaps", role="link")
    expect(player.roll(2)).to_contain_text("Up by 0.")


def packed(content):
    return base64.urlsafe_b64encode(zlib.compress(json.dumps(content).encode())).decode().rstrip("=")


def test_a_bad_link_is_refused_in_words(new_visit, site_address):
    at = new_visit(site_address)
    whole = {
        "from": "a",
        "project": {"main": "a.yaml", "files": {"a.yaml": LEAP}, "house_rules": []},
        "characters": [],
        "scene": {},
    }
    huge = whole | {"scene": {"a": "x" * 600_000}}
    for link, said in (
        (f"1.{packed(whole)[:-20]}", "cut long links short"),
        (f"2.{packed(whole)}", "a newer Rulewright"),
        (f"1.{packed(whole | {'characters': [7]})}", "damaged"),
        (f"1.{packed(huge)}", "damaged"),
        ("", "damaged"),
    ):
        at.page.goto(f"{site_address}#link={link}")
        expect(at.warnings).to_contain_text(said)
        at.press("Dismiss")
    assert at.page.evaluate("Object.keys(localStorage)") == []


@pytest.mark.parametrize("maker", ["command", "site"])
def test_the_players_file_plays_from_disk_with_no_network(maker, visit_on, make_site, new_visit, write, tmp_path):
    file = tmp_path / "for players.html"
    if maker == "command":
        make_site(file, write(LEAP, "leap.yaml"), "--with", write(EASY, "easy.yaml"))
    else:
        author = visit_on("site", {"leap.yaml": LEAP, "easy.yaml": EASY, "plans.yaml": "notes: The butler did it."})
        author.tick("Easy")
        author.open("Share")
        author.download("Save the players’ file").save_as(file)
    assert "butler" not in file.read_text(encoding="utf-8")
    at = new_visit(file.as_uri(), offline=True)
    expect(at.page.locator(".bar a")).to_have_text(["Play", "Odds", "Rules"])
    at.type("Bonus", "1")
    expect(at.roll(10)).to_contain_text("Up by 2.")
    at.open("Odds")
    expect(at.bar("Landed")).to_contain_text(re.compile("55.0%.*65.0%"))
    at.open("Rules")
    expect(at.page.locator(".handout")).to_contain_text("The target is two lower.")
    at.page.reload()
    at.open("Play")
    expect(at.rolls).to_contain_text("Up by 2.")


def test_saving_a_zip_says_what_its_workflow_lacks(visit_on):
    at = visit_on("site", {"leap.yaml": LEAP})
    at.open("Share")
    with ZipFile(at.download("Save the zip").path()) as archive:
        assert b"/OWNER/" in archive.read(".github/workflows/rules.yml")
    expect(at.warnings).to_contain_text("fill in OWNER")


def test_what_format_1_stored_opens_whole(new_visit, site_address):
    case = cases("browser/format-1.json")
    at = new_visit(f"{site_address}licences.txt")
    at.page.evaluate("stored => Object.assign(localStorage, stored)", case["storage"])
    at.page.goto(site_address)
    expect(at.card("Wren")).to_contain_text("Bonus 4 Vigour 7")
    expect(at.field("Easy")).to_be_checked()
    expect(at.rolls).to_contain_text("Wren: Vigour 9 → 7")
    at.press("Undo")
    expect(at.card("Wren")).to_contain_text("Vigour 9")
    at.page.goto(f"{site_address}#{case['link']}")
    expect(at.bar("Landed")).to_contain_text(re.compile("70.0%.*80.0%"))


def test_what_a_newer_release_stored_is_left_alone(new_visit, site_address):
    key, newer = "rulewright/table/bundled:barrowlight", '{"format": 2, "value": "new"}'
    at = new_visit(f"{site_address}licences.txt")
    at.page.evaluate("stored => Object.assign(localStorage, stored)", {key: newer})
    at.page.goto(f"{site_address}#game=bundled:barrowlight")
    at.seat("Pell")
    expect(at.warnings).to_contain_text("A newer Rulewright")
    assert at.page.evaluate("key => localStorage[key]", key) == newer
