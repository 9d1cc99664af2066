"""The site in headless Chromium against the command line. Times are by the clock, as a browser is several processes.

It needs Node.js, the `test` extra, and Chromium on PATH or at CHROMIUM.
"""

import gzip
import json
import os
import shutil
import subprocess
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from threading import Thread
from time import perf_counter

from measuring import HERE, RULEWRIGHT, in_turn, milliseconds, ratio, table

GAME = "d100-acrobatics"
ROLL = [*RULEWRIGHT, "roll", GAME, "pole_vault", "DEX=18", "rank=6", "--seed", "1"]
ROLL_ADDRESS = "#action=pole_vault&in.DEX=18&in.rank=6&seed=1"
MOST_MEGABYTES = 10
FIGHT_GAME = "d20-skirmish"
FIGHT_ADDRESS = "#view=odds&action=fight&in.party=fighter,rogue,cleric,wizard&in.foes={}"
SECONDS_TO_AN_ESTIMATE = 2
ASK = """async (request) => {
  const start = performance.now(), answer = await backEnd.ask(request);
  return {seconds: (performance.now() - start) / 1000, answer};
}"""


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def hosting(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=folder)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def timed(work):
    start = perf_counter()
    answer = work()
    return {"seconds": perf_counter() - start, "answer": answer}


def first_rolls(launch, address):
    def in_a_new_browser():
        with launch() as browser:
            page = browser.new_page()
            # Playwright's own waiting looks only every half second.
            wait = partial(page.wait_for_function, "() => document.querySelector('.log article')", timeout=120_000)
            return timed(lambda: (page.goto(address + ROLL_ADDRESS, wait_until="commit"), wait()))

    return in_turn(in_a_new_browser, lambda: timed(lambda: subprocess.check_output(ROLL)))


def first_estimate(launch):
    """From a change of foes to the first figures of the new fight, on a page that has had time to start."""

    def in_a_new_browser():
        with launch() as browser:
            page = browser.new_page()
            heading = "document.querySelector('.answer:not(.is-old) h2')?.textContent"

            def fight(foes, name):
                page.goto(address + FIGHT_ADDRESS.format(foes), wait_until="commit")
                page.wait_for_function(f"() => /{name}/i.test({heading})", timeout=120_000)

            fight("goblin", "goblin")
            page.wait_for_function("() => !document.querySelector('progress')", timeout=600_000)
            return timed(lambda: fight("ogre,goblin*4", "ogre"))["seconds"]

    with TemporaryDirectory() as folder, hosting(folder) as address:
        subprocess.check_output([*RULEWRIGHT, "site", FIGHT_GAME, "-o", folder])
        return median(in_a_new_browser() for _ in range(3))


def checks(launch, address):
    from rulewright.app import answer

    files = {path.name: path.read_text(encoding="utf-8") for path in (HERE.parent / "rulesets" / GAME).glob("*.yaml")}

    def edits():
        for number in count():
            edited = files | {"ruleset.yaml": f"{files['ruleset.yaml']}# {number}\n"}
            yield {"ask": "check", "project": {"main": "ruleset.yaml", "files": edited}, "file": "ruleset.yaml"}

    with launch() as browser:
        page, theirs, ours = browser.new_page(), edits(), edits()
        page.goto(f"{address}probe.html")
        page.wait_for_function("window.backEnd")
        in_the_page, native = in_turn(
            lambda: page.evaluate(ASK, next(theirs)),
            lambda: timed(lambda: json.loads(answer(json.dumps(next(ours)), lambda done, total: None))),
            samples=31,
        )
    assert in_the_page["answer"] == native["answer"]
    assert native["answer"]["problems"] == []
    return in_the_page, native


def compare():
    from playwright.sync_api import sync_playwright

    def row(name, results, target):
        ours, native = (result["seconds"] for result in results)
        return [name, milliseconds(ours), milliseconds(native), ratio(ours, native, target)]

    with TemporaryDirectory() as folder, hosting(folder) as address, sync_playwright() as playwright:
        subprocess.check_output([*RULEWRIGHT, "site", GAME, "-o", folder])
        megabytes = sum(len(gzip.compress(path.read_bytes())) for path in Path(folder).iterdir()) / 1e6
        size = ["all its files", f"{megabytes:.1f} MB", ratio(megabytes, MOST_MEGABYTES, 1)]
        table(["The site", "Gzipped", f"to {MOST_MEGABYTES} MB"], [size])
        for modules in ("site/host", "page"):
            shutil.copytree(HERE.parent / "engine/rulewright/web" / modules, Path(folder, modules))
        shutil.copy(HERE.parent / "tests/web/probe.html", folder)
        chromium = shutil.which(os.environ.get("CHROMIUM", "chromium"))
        launch = partial(playwright.chromium.launch, executable_path=chromium)
        rows = [
            row("a first roll, with nothing cached", first_rolls(launch, address), 20),
            row("checking after an edit", checks(launch, address), 5),
        ]
        table([f"Time for {GAME}", "Browser", "Native", "ratio"], rows)
        seconds = first_estimate(launch)
        fight = ["a party fight's first estimate", milliseconds(seconds), ratio(seconds, SECONDS_TO_AN_ESTIMATE, 1)]
        table([f"Time for {FIGHT_GAME}", "Browser", f"to {SECONDS_TO_AN_ESTIMATE} s"], [fight])
