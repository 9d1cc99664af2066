"""The workbench in headless Chromium, found on PATH or through CHROMIUM. REQUIRE_BROWSER=1 forbids skipping."""

import os
import re
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

MARKUP = "<img src=x> {{ 7*7 }} $a$"
RULES = f"""
    title: "{MARKUP}"
    inputs:
      bonus: {{title: Bonus, type: integer, default: 0}}
    values:
      target: 11
    actions:
      try:
        title: Try
        inputs: {{wet: flag}}
        roll: d20 + bonus - 5 * wet - target
        outcomes:
          miss: {{at: under 0, text: <b>No.</b>}}
          hit: {{at: 0+, text: <b>Yes.</b>}}
      slow:
        title: Slow
        effects: {{product: d150 * d150 * (d2 + bonus)}}
"""


@pytest.fixture(scope="module")
def browser():
    names = os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"
    path = next(filter(None, map(shutil.which, names)), None)
    if not path:
        (pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip)("Chromium is not installed.")
    with sync_playwright() as playwright:
        expect.set_options(timeout=30_000)
        yield playwright.chromium.launch(executable_path=path, args=["--disable-quic"])


@pytest.fixture
def page(browser, write):
    write("title: Easy\nextends: ./rules.yaml\nchange: {values.target: old - 2}", "easy.yaml")
    command = [sys.executable, "-m", "rulewright", "serve", write(RULES), "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server, browser.new_context() as context:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline()).group()
            page, faults = context.new_page(), []
            page.on("pageerror", lambda error: faults.append(error))
            page.on("request", lambda request: request.url.startswith((address, "data:")) or faults.append(request))
            page.goto(address)
            expect(hit_row(page)).to_contain_text("50.0%")
            yield page
            assert faults == []
        finally:
            server.kill()


def hit_row(page):
    return page.locator("#odds tr", has_text="hit")


def test_rolling_by_keyboard_with_markup_as_text(page):
    expect(page.locator("h1")).to_have_text(MARKUP)
    for key in ("Tab", "Tab", "Tab", "3", "0", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#result h2")).to_have_text("hit")
    expect(page.locator("#result .told")).to_have_text("<b>Yes.</b>")
    expect(page.locator("#result .dice")).to_contain_text("d20")


def test_the_odds_follow_the_form_and_the_address_holds_it(page):
    chart = page.locator("#chart").get_attribute("src")
    page.get_by_label("Bonus").fill("4")
    expect(hit_row(page)).to_contain_text("70.0%")
    assert page.locator("#chart").get_attribute("src") != chart
    page.get_by_label("wet").check()
    expect(hit_row(page)).to_contain_text("45.0%")
    page.get_by_role("button", name="Roll").click()
    working = page.locator(".working").inner_text()
    page.reload()
    expect(hit_row(page)).to_contain_text("45.0%")
    assert page.locator(".working").inner_text() == working


def test_house_rules_and_varying(page):
    page.get_by_label("Easy").check()
    expect(hit_row(page)).to_contain_text("+10.0")
    page.get_by_label("Easy").uncheck()
    expect(hit_row(page)).not_to_contain_text("+10.0")
    page.get_by_label("Vary").select_option("bonus")
    page.get_by_label("Over", exact=True).fill("1..3")
    expect(page.locator("#odds tbody tr")).to_have_text(["145.0%55.0%", "240.0%60.0%", "335.0%65.0%"])


def test_editing_breaking_and_mending_a_file(page, write):
    write(RULES.replace("target: 11", "target: 16"))
    expect(hit_row(page)).to_contain_text("25.0%")
    write(RULES.replace("target: 11", "target: bonsu"))
    expect(page.locator("#problems")).to_contain_text("rules.yaml:5:11")
    page.get_by_label("Bonus").fill("1")
    expect(hit_row(page)).to_contain_text("30.0%")
    write(RULES)
    expect(page.locator("#problems")).to_be_empty()
    expect(hit_row(page)).to_contain_text("55.0%")


def test_a_slow_sweep_does_not_freeze_the_page(page):
    page.goto(f"{page.url}?action=slow&vary=bonus&over=1..500")
    page.get_by_role("button", name="Roll").click()
    expect(page.locator(".working")).to_contain_text("d150")
    expect(page.locator("#odds")).to_have_attribute("aria-busy", "true")
    page.get_by_label("Vary").select_option("")
    page.get_by_label("Action").select_option("try")
    expect(hit_row(page)).to_contain_text("50.0%")


def test_it_fits_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(f"{page.url}?action=try&with=easy&vary=bonus&seed=1")
    expect(page.locator("#chart")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
