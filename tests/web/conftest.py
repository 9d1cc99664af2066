"""Headless Chromium, a static host, and one build of the site for the whole run.

Tests that need Chromium or the build run only when asked for: by `-m browser`, or by naming their file or folder.
Chromium is found on PATH or through CHROMIUM. Without it or Node.js, tests are skipped, unless REQUIRE_BROWSER=1.
"""

import os
import shutil
from contextlib import ExitStack
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from unittest.mock import patch

import pytest
from playwright.sync_api import expect, sync_playwright

from rulewright.cli import main
from rulewright.problems import UsageError
from rulewright.web.site import build
from rulewright.web.site.tools import require_tools
from support import ROOT, require
from web.visits import DESKTOP, Served, Stored, Visit


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        if {"browser", "the_build"} & set(item.fixturenames):
            item.add_marker("browser")
            # The usual signal cannot get a test out of Playwright's event loop.
            item.add_marker(pytest.mark.timeout(method="thread"))
    if config.args_source is not pytest.Config.ArgsSource.ARGS and not config.option.markexpr:
        config.option.markexpr = "not browser"


@pytest.fixture(scope="session")
def browser():
    path = require("Chromium", os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        expect.set_options(timeout=20_000)
        yield playwright.chromium.launch(executable_path=path, args=["--disable-quic"])


@pytest.fixture(scope="session")
def the_build():
    try:
        require_tools()
    except UsageError:
        require("Node.js 20")
    return build()


@pytest.fixture(scope="session")
def make_site(the_build):
    """`make_site(output, *words)` runs `rulewright site WORDS -o OUTPUT` in a moment. OUTPUT may end in `.html`."""

    def make_site(output, *words):
        with patch("rulewright.cli.site.build", lambda: the_build):
            assert main(["site", *map(str, words), "-o", str(output)]) == 0
        return Path(output).absolute()

    return make_site


@pytest.fixture(scope="session")
def built_site(make_site, tmp_path_factory):
    """A folder with no game baked in."""
    return make_site(tmp_path_factory.mktemp("site"))


class _QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def static_host():
    """`static_host(folder)` serves it, and gives the server, whose `address` ends in a slash."""

    def static_host(folder):
        server = stack.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), partial(_QuietHandler, directory=folder)))
        server.address = f"http://127.0.0.1:{server.server_port}/"
        Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        stack.callback(server.shutdown)
        return server

    with ExitStack() as stack:
        yield static_host


@pytest.fixture(scope="session")
def open_back_end(built_site, static_host, tmp_path_factory):
    """`open_back_end(page)` gives the page `window.backEnd`, which has the site's `ask` and `askAtLength`."""
    folder = shutil.copytree(built_site, tmp_path_factory.mktemp("probe"), dirs_exist_ok=True)
    for modules in ("site/host", "page"):
        shutil.copytree(ROOT / "engine/rulewright/web" / modules, folder / modules)
    shutil.copy(Path(__file__).with_name("probe.html"), folder)
    address = static_host(folder).address

    def open_back_end(page):
        page.goto(f"{address}probe.html")
        page.wait_for_function("window.backEnd")
        return page

    return open_back_end


@pytest.fixture(scope="session")
def site_address(built_site, static_host):
    return static_host(built_site.parent).address + f"{built_site.name}/"


@pytest.fixture
def new_visit(browser):
    """`new_visit(address)` is a tab in a fresh browser, or in `context`. It must not raise or leave its origin."""
    faults = []

    def new_context(**options):
        context = stack.enter_context(browser.new_context(**{"viewport": DESKTOP, **options}))
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
        context.on("dialog", lambda dialog: dialog.accept(dialog.default_value))
        return context

    def new_visit(address, context=None, **options):
        page = (context or new_context(**options)).new_page()
        own = (
            "/".join(address.split("/")[:3]) + "/" if address.startswith("http") else address.partition("#")[0],
            "data:",
            "blob:",
        )
        page.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
        page.goto(address)
        return Visit(page)

    new_visit.new_context = new_context
    with ExitStack() as stack:
        yield new_visit
    assert faults == []


@pytest.fixture
def visit_on(request, new_visit, write):
    """`visit_on(back_end, files, *words, at=ADDRESS)`. The first word, or else the first file, is the ruleset."""

    def visit_on(back_end, files, *words, at="", **options):
        context = new_visit.new_context(**options)
        if back_end == "serve":
            home = Served(stack, context, files, *words)
        else:
            home = Stored(request.getfixturevalue("site_address"), context, files, *words)
        visit = new_visit(home.origin + at if at.startswith("?") else home.address + at, context)
        visit.home, visit.save = home, home.save
        return visit

    with ExitStack() as stack:
        yield visit_on


@pytest.fixture(params=["serve", "site"])
def visit(request, visit_on):
    return partial(visit_on, request.param)
