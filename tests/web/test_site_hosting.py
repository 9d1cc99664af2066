"""The built pages, from a host and from a file."""

import json
import os
import re
from http.server import BaseHTTPRequestHandler
from pathlib import Path

import pytest
from playwright.sync_api import expect

ROLL = "#action=go&seed=1"
MARKUP = "</title></script><!--<script>$& é 🎲 {{ 7*7 }} <title>"


def game(text, title="Game"):
    return json.dumps({"title": title, "actions": {"go": {"effects": {"x": "d6"}, "text": text}}}, ensure_ascii=False)


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        page, faults = context.new_page(), []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
        page.faults = faults
        yield page
        assert faults == []


def expect_a_roll(page, address, text):
    page.goto("about:blank")
    page.goto(address + ROLL)
    expect(page.locator(".log article").first).to_contain_text(text)


def wait_until_kept(page, folder, address):
    version = (folder / "offline.js").read_text(encoding="utf-8").split('"')[3]
    page.evaluate(
        """async ([scope, version]) => {
          const names = async () => (await caches.keys()).filter((name) => name.includes(` ${scope} `)).join();
          const isActive = async () => {
            const found = await navigator.serviceWorker.getRegistration(scope);
            return found?.scope === scope && found.active?.state === "activated" && !found.installing && !found.waiting;
          };
          for (let tries = 0; (await names()) !== `rulewright ${scope} ${version}` || !(await isActive()); tries++) {
            if (tries > 600) throw new Error(`The caches are: ${await names()}`);
            await new Promise((resolve) => setTimeout(resolve, 50));
          }
        }""",
        [address, version],
    )


def test_two_sites_on_a_host_are_republished_apart_and_work_offline(page, write, make_site, static_host):
    outer, inner = (make_site(f"www/{path}", write(game(text))) for path, text in [("a b", "Old"), ("a b/in", "Inner")])
    host = static_host(Path("www").absolute())
    at_outer, at_inner = f"{host.address}a%20b/", f"{host.address}a%20b/in/"
    for folder, address, text in [(outer, at_outer, "Old"), (inner, at_inner, "Inner")]:
        expect_a_roll(page, address, text)
        wait_until_kept(page, folder, address)
    # A host knows a file's date only to the second.
    dates = {path: path.stat().st_mtime + 2 for path in outer.iterdir()}
    make_site(outer, write(game("New")))
    for path, date in dates.items():
        os.utime(path, (date, date))
    expect_a_roll(page, at_outer, "New")
    wait_until_kept(page, outer, at_outer)

    host.shutdown()
    host.server_close()
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    expect_a_roll(page, f"{at_outer}index.html?from=chat", "New")
    expect_a_roll(page, at_inner, "Inner")


@pytest.fixture
def kept_site(page, write, make_site, static_host):
    """Its host, after one visit."""
    folder = make_site("out", write(game("Kept")))
    host = static_host(folder)
    expect_a_roll(page, host.address, "Kept")
    wait_until_kept(page, folder, host.address)
    return host


def test_a_cleared_cache_is_filled_again_with_only_the_right_parts(page, kept_site):
    def wait_for_parts(count):
        script = """async (count) => {
          const [name] = await caches.keys();
          return name !== undefined && (await (await caches.open(name)).keys()).length === count;
        }"""
        assert any(page.evaluate(script, count) or page.wait_for_timeout(50) for _ in range(400))

    def clear_http_cache():
        page.context.new_cdp_session(page).send("Network.clearBrowserCache")

    page.evaluate("caches.keys().then(([name]) => caches.delete(name))")
    parts = sorted(Path("out").glob("*.bin"))
    engine = next(Path("out").glob("engine-*.bin"))
    content = engine.read_bytes()
    engine.write_text("The host's page for a missing file")
    clear_http_cache()
    page.reload()
    expect(page.locator("body")).to_contain_text("could not be fetched")
    wait_for_parts(len(parts) - 1)

    engine.write_bytes(content)
    clear_http_cache()
    expect_a_roll(page, kept_site.address, "Kept")
    wait_for_parts(len(parts))
    kept_site.shutdown()
    kept_site.server_close()
    clear_http_cache()
    expect_a_roll(page, kept_site.address, "Kept")


def test_an_error_from_the_host_is_shown_as_it_is(page, kept_site):
    class Failing(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_error(status, "Another program")

    kept_site.RequestHandlerClass = Failing
    for status in (404, 500, 503):
        assert page.goto(kept_site.address).status == status
        expect(page.locator("body")).to_contain_text("Another program")


def test_the_site_saves_the_commands_own_file_with_no_network(page, write, make_site, static_host):
    rules = write(game(MARKUP.replace("{{ 7*7 }}", ""), MARKUP), "game/ruleset.yaml")
    expect_a_roll(page, static_host(make_site("out", rules)).address, "</script><!--<script>$& é 🎲")
    page.context.set_offline(True)
    page.get_by_role("link", name="Share").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Save the players’ file").click()
    download.value.save_as("saved.html")

    pages = []
    for file in (Path("saved.html").absolute(), make_site("made.html", rules)):
        expect_a_roll(page, file.as_uri(), "</script><!--<script>$& é 🎲")
        assert page.title().startswith(MARKUP)
        assert "Mozilla Public License" in page.evaluate("document.getElementById('licences').content.textContent")
        pages.append(re.sub(r'(id="baked-project">).*| \(checksum \w+\)', r"\1", file.read_text(encoding="utf-8")))
    assert len(set(pages)) == 1
    assert "@codemirror/state" not in pages[0].partition("<template")[0]
    assert "@codemirror/state" in Path("out/index.html").read_text(encoding="utf-8").partition("<template")[0]


@pytest.mark.parametrize("output", ["out", "out.html"])
def test_the_policy_allows_no_other_origin_and_no_other_script(page, make_site, static_host, tmp_path, output):
    make_site(tmp_path / output, "advantage")
    other = static_host(tmp_path).address
    page.goto(static_host(tmp_path).address + output)
    broken = page.evaluate(
        """(other) => new Promise((resolve) => {
          const broken = [];
          document.onsecuritypolicyviolation = (one) => broken.push(one.effectiveDirective) === 3 && resolve(broken);
          fetch(other).catch(() => {});
          new Image().src = other;
          document.head.append(Object.assign(document.createElement("script"), { textContent: "window.ran = true" }));
          setTimeout(() => resolve(broken), 20_000);
        })""",
        other,
    )
    assert sorted(broken) == ["connect-src", "img-src", "script-src-elem"]
    page.goto("about:blank")
    page.faults.clear()


def test_the_folder_opened_as_a_file_says_what_to_do(page, built_site):
    page.goto((built_site / "index.html").as_uri())
    expect(page.locator("body")).to_contain_text("works only from a web host")
