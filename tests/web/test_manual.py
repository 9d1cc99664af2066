"""The manual in the page, the skip link, and links that open in a new tab."""

from playwright.sync_api import expect

from web.visits import PHONE, Visit

GAME = """
    title: Stair Game
    values: {mark: {value: 7, rule: The mark is seven.}}
    inputs: {nerve: {type: integer, default: 1, rule: Add it.}}
    actions: {climb: {roll: 2d6 + nerve >= mark, rule: "Roll 2d6 and add {nerve}."}}
    """


def heading(at, name):
    return at.page.get_by_role("heading", name=name, exact=True)


def in_a_new_tab(at, link):
    with at.page.context.expect_page() as opened:
        link.press("ControlOrMeta+Enter")
    return Visit(opened.value)


def test_it_is_read_and_searched_and_a_link_in_a_new_tab_keeps_the_game(visit):
    at = visit({"game.yaml": GAME}, at="in.nerve=3", viewport=PHONE)
    expect(at.field("Nerve")).to_have_value("3")
    skip = at.page.get_by_role("link", name="Skip to the content")
    at.keys.press("Tab")
    expect(skip).to_be_focused()
    at.keys.press("Enter")
    expect(at.page.locator("main")).to_be_focused()
    expect(at.field("Nerve")).to_have_value("3")

    other = in_a_new_tab(at, at.page.locator(".own-words a", has_text="nerve").first)
    expect(other.page.locator("[aria-current=page]").first).to_have_text("Rules")
    assert "in.nerve=3" in other.page.url
    assert "rule=%23" in other.page.url
    other.page.close()

    at.open("Manual")
    at.press("The page", role="link")
    at.press("sheet", role="link")
    expect(heading(at, "Character sheets")).to_be_focused()
    expect(heading(at, "Character sheets")).to_be_in_viewport()
    assert (at.page.locator(".manual-text button").count() > 0) == ("game=" in at.page.url)
    at.page.go_back()
    expect(heading(at, "The page")).to_be_focused()

    at.type("Search the manual", "xyzzy")
    expect(heading(at, "Nothing has all those words")).to_be_visible()
    at.type("Search the manual", "")
    expect(at.field("Search the manual")).to_be_focused()
    at.keys.type("LADDERS")
    at.keys.press("Enter")
    expect(heading(at, "Ladders")).to_be_focused()
    at.page.go_back()
    expect(at.page.locator(".found li").first).to_contain_text("Ladders in Tables and ladders")
    at.open("Play")
    expect(at.field("Nerve")).to_have_value("3")


def test_offline_a_sample_becomes_a_game_of_its_own_and_its_problem_leads_back(new_visit, site_address):
    at = new_visit(site_address)
    at.page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    at.page.context.set_offline(True)
    at.page.reload()
    at.open("Manual")
    at.press("Tutorial", role="link")
    at.press("Open gentle.yaml in the editor")
    expect(at.page.locator(".files li")).to_have_text(["gentle.yaml", "ruleset.yaml"])
    expect(heading(at, "No problems")).to_be_visible()
    at.page.locator(".cm-content").press("Control+End")
    at.keys.insert_text("\ntitel: x")
    at.press("See the manual", role="link")
    expect(heading(at, "unknown-key")).to_be_focused()

    at.press("Tutorial", role="link")
    at.press("Open gentle.yaml in the editor")
    expect(heading(at, "No problems")).to_be_visible()
    at.open("Games")
    own = at.page.locator("section", has=heading(at, "Your games")).locator("h3 a")
    expect(own).to_have_count(2)
    own.last.press("Enter")
    expect(heading(at, "1 problem")).to_be_visible()
