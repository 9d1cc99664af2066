"""A table belongs to a game, whatever becomes of its files."""

import json
import re
from base64 import b64decode

import pytest
from playwright.sync_api import expect

from support import cases
from web.links import link_from

BRAWL = """title: Brawl
inputs:
  health: {title: Health, type: integer, default: 6}
actions:
  bleed:
    title: Bleed
    set: {health: health - 1}
"""
HARDER = BRAWL.replace("health - 1", "health - 2")
OPEN_FILES = "Open a zip or YAML files…"


def seat(at, name):
    at.unfold("Add a character")
    at.press("A blank sheet")
    at.type("Name", name)


def editor(at):
    return at.page.locator(".cm-content")


def overwrite(at, text):
    at.open("Edit")
    expect(editor(at)).to_contain_text("title")
    editor(at).press("Control+a")
    at.keys.insert_text(text)


def shelf(at, title):
    at.open("Games")
    return at.page.locator("section", has=at.page.get_by_role("heading", name=title, exact=True)).get_by_role("link")


def follow(at, link):
    at.page.goto(link)
    expect(at.page).not_to_have_url(re.compile("link="))


def bleeds(at, change):
    expect(at.page.locator("#roll")).to_be_enabled()
    expect(at.roll()).to_contain_text(change)


def file(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


def test_a_friend_carries_on_through_links_zips_and_his_own_copy(visit_on, new_visit, tmp_path):
    her = visit_on("site", {"brawl.yaml": BRAWL})
    seat(her, "Mira")
    first = link_from(her)
    him = new_visit(first)
    seat(him, "Tam")
    expect(him.page.locator("#roll")).to_have_text("Roll as Tam")
    him.unfold("Add a character")
    him.press("A blank sheet")
    bleeds(him, "Tam: Health 6 → 5")
    her.download("Save the zip").save_as(zipped := tmp_path / "brawl.zip")

    overwrite(her, HARDER)
    her.open("Play")
    her.type("Health", "4", her.card("Mira"))
    follow(him, link_from(her))
    expect(him.card("Mira")).to_contain_text("Health 4")
    expect(him.warnings).to_contain_text("This link changed the rules.")
    follow(him, first)
    expect(him.warnings).to_contain_text("back to a version that you had before")
    him.press("Keep the rules as they were")
    expect(him.warnings).to_be_empty()
    follow(him, link_from(her))
    expect(her.page.locator("main")).to_contain_text("keep their characters")
    bleeds(him, "Tam: Health 5 → 3")
    expect(him.warnings).to_be_empty()
    expect(him.rolls).to_have_count(2)
    expect(him.card("Mira 2")).to_have_count(0)

    her.open("Games")
    her.upload(OPEN_FILES, zipped)
    expect(editor(her)).to_contain_text("health - 1")
    follow(him, link_from(her))
    bleeds(him, "Tam: Health 3 → 2")
    expect(shelf(her, "Your games")).to_have_text(["Brawl"])

    him.open("Edit")
    him.press("Edit a copy")
    expect(him.page.get_by_role("button", name="Undo")).to_be_visible()
    overwrite(him, BRAWL.replace("health - 1", "health + 9"))
    follow(him, first)
    bleeds(him, "Tam: Health 2 → 1")
    expect(shelf(him, "From links")).to_have_text(["Brawl"])
    him.press("Delete Brawl", him.page.locator("section", has_text="From links"))
    shelf(him, "Your games").press("Enter")
    him.open("Play")
    bleeds(him, "Tam: Health 1 → 10")


def test_a_house_rule_keeps_the_table_and_stays_on_through_a_new_name_and_a_zip(new_visit, site_address, tmp_path):
    at = new_visit(f"{site_address}#game=bundled:barrowlight")
    at.seat("Pell")
    link = link_from(at)
    at.open("Edit")
    at.press("Write a house rule for it")
    expect(editor(at)).to_contain_text("My house rule")
    at.open("Play")
    expect(at.card("Pell")).to_be_visible()
    for _ in range(2):
        at.tick("My house rule")
    at.open("Edit")
    at.page.evaluate("window.prompt = () => 'grim'")
    at.press("Rename file")
    expect(at.page).to_have_url(re.compile("with=grim"))
    later = link_from(at)
    at.download("Save the players’ file").save_as(for_players := tmp_path / "grim.html")
    at.download("Save the zip").save_as(zipped := tmp_path / "grim.zip")
    at.open("Games")
    at.page.get_by_role("button", name=re.compile("^Delete")).press("Enter")
    at.upload(OPEN_FILES, zipped)
    expect(editor(at)).to_contain_text("My house rule")
    at.open("Play")
    expect(at.field("My house rule")).to_be_checked()
    expect(at.card("Pell")).to_be_visible()

    friend = new_visit(link)
    friend.seat("Pell")
    follow(friend, later)
    expect(friend.field("My house rule")).to_be_checked()
    expect(friend.card("Pell")).to_be_visible()
    friend.tick("My house rule")
    follow(friend, later)
    expect(friend.warnings).to_contain_text("which house rules are on")
    friend.press("Keep the rules as they were")
    expect(friend.field("My house rule")).not_to_be_checked()
    expect(shelf(friend, "From links")).to_have_count(1)
    expect(new_visit(for_players.as_uri()).field("My house rule")).to_be_checked()


def test_the_party_outlasts_a_link_from_a_copy_and_a_separate_game_has_its_own_table(new_visit, site_address):
    def party(at):
        return at.page.locator("#in-party .member")

    her = new_visit(f"{site_address}#game=bundled:barrowlight&action=explore")
    her.seat("Hedda", "Osk")
    her.unfold("Add to Party")
    for name in ("Hedda", "Osk"):
        her.press(name, her.page.locator("#in-party"))
    him = new_visit(link_from(her))
    expect(party(him)).to_have_text(["Hedda ×", "Osk ×"])
    him.seat("Pell")
    him.unfold("Add to Party")
    him.press("Pell", him.page.locator("#in-party"))

    her.open("Edit")
    her.press("Edit a copy")
    expect(her.page.get_by_role("button", name="Undo")).to_be_visible()
    her.open("Play")
    her.choose("Action", "Fight it out")
    expect(party(her)).to_have_text(["Hedda ×", "Osk ×"])
    follow(him, link_from(her))
    expect(him.field("Action").locator("option:checked")).to_have_text("Fight it out")
    expect(party(him)).to_have_text(["Hedda ×", "Osk ×", "Pell ×"])
    expect(shelf(him, "From links")).to_have_count(1)

    her.press("Make a separate game")
    her.seat("Ghoul")
    expect(her.card("Ghoul")).to_be_visible()
    expect(her.card("Hedda")).to_have_count(0)
    follow(him, link_from(her))
    expect(him.field("Action")).to_be_visible()
    expect(him.card("Pell")).to_have_count(0)
    expect(shelf(him, "From links")).to_have_count(2)
    shelf(her, "Your games").last.press("Enter")
    her.open("Play")
    expect(her.card("Hedda")).to_be_visible()
    expect(her.card("Ghoul")).to_have_count(0)


def test_undo_outlasts_another_game_and_versions_a_reload_but_not_a_full_store(visit_on):
    at = visit_on("site", {"brawl.yaml": BRAWL})
    overwrite(at, "title: [")
    at.open("Games")
    at.press("Barrowlight", role="link")
    shelf(at, "Your games").press("Enter")
    at.press("Undo")
    expect(editor(at)).to_contain_text("health - 1")
    overwrite(at, "title: Gone")
    at.page.reload()
    at.unfold("Earlier versions")
    restore = at.page.get_by_role("button", name="Restore")
    for text in ("health - 1", "Gone"):
        restore.press("Enter")
        expect(editor(at)).to_contain_text(text)
    at.page.evaluate("""() => {
        for (let size = 2 ** 22, number = 0; size >= 1; ) {
            try { localStorage[number++] = "x".repeat(size) } catch { size >>= 1 }
        }
    }""")
    editor(at).press("Control+End")
    at.keys.type(" # on")
    expect(restore).to_have_count(1)
    assert "health - 1" not in at.page.evaluate("localStorage['rulewright/versions/mine']")
    assert "Gone # on" in at.page.evaluate("localStorage['rulewright/game/mine']")
    expect(at.warnings).not_to_contain_text("room")


def test_the_oldest_versions_go_past_twenty_of_a_game_or_the_room_of_all(visit_on):
    at = visit_on("site", {"brawl.yaml": BRAWL}, at="view=edit")

    def store(game, times, text):
        versions = [{"saved": one, "project": {"main": "a.yaml", "files": {"a.yaml": f"{text}{one}"}}} for one in times]
        record = json.dumps({"format": 1, "value": versions})
        at.home.tab.evaluate("([key, text]) => { localStorage[key] = text }", [f"rulewright/versions/{game}", record])

    def times(game):
        record = at.page.evaluate("key => localStorage[key]", f"rulewright/versions/{game}")
        return [one["saved"] for one in json.loads(record)["value"]]

    store("other", [3, 2, 1], "#" * 600_000)
    store("mine", range(30, 10, -1), "#")
    expect(at.page.locator(".versions button")).to_have_count(20)
    overwrite(at, HARDER)
    expect(at.page.locator(".versions p").nth(1)).to_contain_text("(differs in brawl.yaml)")
    assert (times("mine")[1:], times("other")) == (list(range(30, 11, -1)), [3, 2])


def test_a_table_goes_from_serve_to_a_players_file_and_to_a_site(
    visit_on, new_visit, make_site, site_address, tmp_path
):
    at = visit_on("serve", {"brawl.yaml": BRAWL})
    seat(at, "Mira")
    bleeds(at, "Mira: Health 6 → 5")
    at.download("Save the table").save_as(saved := tmp_path / "brawl.table.json")
    assert str(tmp_path) not in saved.read_text(encoding="utf-8")

    bleeds(at, "Mira: Health 5 → 4")
    at.upload("Open a table…", saved)
    expect(at.rolls).to_have_count(1)
    bleeds(at, "Mira: Health 5 → 4")

    player = new_visit(make_site(tmp_path / "new.html", "brawl.yaml").as_uri())
    expect(player.page.locator(".cards")).to_contain_text("Played before, in another file?")
    content = json.loads(saved.read_bytes())
    for changes, said in ({"log": [7]}, "is damaged"), ({"format": 2}, "a newer Rulewright"):
        player.upload("Open a table…", file("bad.json", json.dumps(content | changes).encode()))
        expect(player.warnings).to_contain_text(said)
    player.upload("Open a table…", saved)
    expect(player.page.locator(".cards")).to_contain_text("Save the table before you move this file")
    bleeds(player, "Mira: Health 5 → 4")
    expect(player.rolls).to_have_count(2)

    visitor = new_visit(site_address)
    visitor.upload("Open a table…", saved)
    expect(visitor.rolls).to_have_count(1)
    visitor.press("Undo")
    expect(visitor.card("Mira")).to_contain_text("Health 6")


@pytest.mark.parametrize("release", ["a2249d6", "a8f036e"])
def test_each_table_that_a_release_stored_is_kept_and_its_links_and_zip_open(release, new_visit, site_address):
    """That release's page wrote the case: Mira fell to 5 under the first link, and to 3 in a copy under the second."""
    case = cases(f"browser/two-links-{release}.json")
    at = new_visit(f"{site_address}licences.txt")
    at.page.evaluate("stored => Object.assign(localStorage, stored)", case["player"])
    follow(at, f"{site_address}#{case['links'][0]}")
    expect(at.rolls).to_have_count(1)
    bleeds(at, "Mira: Health 3 → 2")
    expect(shelf(at, "From links")).to_have_count(2)
    at.press("Brawl", at.page.locator("li", has_text="An older copy"), role="link")
    expect(at.card("Mira")).to_contain_text("Health 5")
    expect(at.rolls).to_contain_text("6 → 5")
    follow(at, f"{site_address}#{case['links'][1]}")
    expect(at.rolls).to_have_count(2)
    bleeds(at, "Mira: Health 2 → 0")

    at.page.evaluate("stored => (localStorage.clear(), Object.assign(localStorage, stored))", case["author"])
    at.open("Games")
    at.upload(OPEN_FILES, file("brawl.zip", b64decode(case["zip"])))
    expect(editor(at)).to_contain_text("health - 2")
    at.open("Play")
    bleeds(at, "Mira: Health 6 → 4")
