"""Takes the pictures in this folder afresh. It needs Node.js, the `test` extra, and Chromium on PATH."""

import shutil
import subprocess
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

from PIL import Image
from playwright.sync_api import sync_playwright

HERE = Path(__file__).parent
DROP = ["drop_down", "DEX=18", "rank=6", "--vary", "height=10..40"]


def rulewright(*words):
    subprocess.run([sys.executable, "-m", "rulewright", *map(str, words)], check=True, stdout=subprocess.DEVNULL)


def play(page, site):
    page.goto(f"{site}#game=bundled:barrowlight")
    page.get_by_text("Add a character").click()
    for name in ("Hedda", "Osk", "Ghoul"):
        page.locator(".adding").get_by_role("button", name=name).click()
    page.get_by_text("Add a character").click()
    hedda, osk, ghoul = (f"@{card.get_attribute('id')[5:]}" for card in page.locator(".card[id]").all())
    page.goto(f"{site}#game=bundled:barrowlight&action=fight&in.party={hedda},{osk}&in.foes={ghoul}&seed=12")
    page.get_by_role("button", name="Apply").click()


def odds(page, site):
    form = "action=drop_down&in.DEX=18&in.rank=6&vary=height&over=10..40&with=gritty-falls"
    page.goto(f"{site}#game=bundled:d100-acrobatics&view=odds&{form}")
    page.locator(".answer[aria-busy=false]:not(.is-draft) .stack").first.wait_for(timeout=120_000)


def edit(page, site):
    page.goto(f"{site}#view=games")
    page.get_by_role("button", name="Start a new game").click()
    for step in ("Step 1", "Step 2", "Step 3"):
        page.get_by_role("heading", name=step).wait_for()
        page.get_by_role("button", name="Write it for me").click()
    page.get_by_role("button", name="Put the guide away").click()
    page.locator(".cm-content").press("Control+f")
    page.keyboard.type("2d6 + nerve\n")
    page.keyboard.press("Escape")
    page.keyboard.insert_text("2d6 + nerv")
    page.get_by_role("button", name="Change to nerve").wait_for()
    page.get_by_role("option").wait_for()
    page.keyboard.press("Escape")


def keep_small(picture):
    """Some go into every site, and a palette is enough for text and bars."""
    with Image.open(picture) as taken:
        taken.convert("RGB").quantize(128, Image.Quantize.FASTOCTREE).save(HERE / picture.name, optimize=True)


def main():
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        rulewright("site", "-o", folder)
        rulewright("book", "d100-acrobatics", "--with", "gritty-falls", "-o", Path(folder, "book.html"))
        rulewright("diff", "d100-acrobatics", "gritty-falls", *DROP, "--plot", Path(folder, "diff.png"))
        server = ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder))
        Thread(target=server.serve_forever, daemon=True).start()
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for view, height in ((play, 620), (odds, 1020), (edit, 560)):
            page.set_viewport_size({"width": 1280, "height": height})
            view(page, f"http://127.0.0.1:{server.server_port}/")
            page.wait_for_timeout(800)
            page.screenshot(path=Path(folder, f"{view.__name__}.png"))
        page.set_viewport_size({"width": 900, "height": 900})
        page.goto(Path(folder, "book.html").as_uri())
        page.screenshot(path=Path(folder, "handout.png"))
        for name in ("diff", "play", "odds", "edit", "handout"):
            keep_small(Path(folder, f"{name}.png"))


if __name__ == "__main__":
    main()
