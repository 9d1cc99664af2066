"""Drives the page as a person does, by keys, under `serve` or on the site."""

import json
import re
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

from playwright.sync_api import expect

DESKTOP, PHONE = {"width": 1280, "height": 800}, {"width": 390, "height": 780}


class Visit:
    def __init__(self, page):
        self.page, self.keys = page, page.keyboard
        self.form, self.warnings, self.dock = (page.locator(one) for one in ("form", ".warnings", ".dock"))
        self.rolls = page.locator(".log article:not(.under-way)")
        self.odds = page.locator(".answer:not(.is-old, .is-draft)")

    def field(self, label, within=None):
        return (within or self.page).get_by_label(re.compile(rf"^{re.escape(label)}( feet)?$"))

    def type(self, label, text, within=None):
        self.field(label, within).focus()
        self.keys.press("Control+a")
        self.keys.type(text) if text else self.keys.press("Delete")

    def choose(self, label, start):
        """By typing into the list, which takes a fresh start once it has lost the focus."""
        control = self.field(label)
        expect(control).to_contain_text(start)
        control.blur()
        control.focus()
        self.keys.type(start)
        expect(control.locator("option:checked")).to_contain_text(start)

    def tick(self, label):
        self.field(label).press("Space")

    def press(self, name, within=None, role="button"):
        name = re.compile("^Roll( as .+)?$") if name == "Roll" else name
        control = (within or self.page).get_by_role(role, name=name, exact=True).first
        expect(control).to_be_enabled()
        control.press("Enter")

    def open(self, view):
        self.press(view, role="link")

    def unfold(self, text, within=None):
        (within or self.page).locator("summary", has_text=text).first.press("Enter")

    def roll(self, *faces):
        """With real dice, if any are given. It gives the roll's entry in the log."""
        before = self.rolls.count()
        self.field("Real dice").set_checked(bool(faces))
        self.press("Roll")
        if faces:
            expect(self.page.locator("#die")).to_be_focused()
            self.keys.type(" ".join(map(str, faces)))
            self.keys.press("Enter")
        expect(self.rolls).to_have_count(before + 1)
        return self.rolls.first

    def card(self, name):
        return self.page.locator(".cards").get_by_role("group", name=name, exact=True)

    def seat(self, *names):
        self.unfold("Add a character")
        for name in names:
            self.press(name, self.page.locator(".adding"))
        self.unfold("Add a character")

    def bar(self, label):
        return self.odds.locator(".bars tr", has=self.page.get_by_role("rowheader", name=label, exact=True))

    def download(self, name, within=None):
        with self.page.expect_download() as started:
            self.press(name, within)
        return started.value

    def upload(self, name, *files):
        with self.page.expect_file_chooser() as chooser:
            self.press(name)
        chooser.value.set_files(list(files))


class Served:
    """The files are on disk, and are saved as editors do it: by renaming a draft."""

    def __init__(self, stack, context, files, *words):
        for name, text in files.items():
            self.save(name, text)
        command = [sys.executable, "-m", "rulewright", "serve", *(words or list(files)[:1]), "--port", "0"]
        self.process = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        stack.callback(self.process.kill)
        self.origin = re.search(r"http://127\.0\.0\.1:\d+/", self.process.stdout.readline()).group()
        self.address = f"{self.origin}#"

    def save(self, name, text):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(".draft").write_text(dedent(text), encoding="utf-8")
        Path(".draft").replace(name)


class Stored:
    """The files are a game in the browser's storage, and another tab saves them."""

    def __init__(self, origin, context, files, *words):
        self.origin, self.tab = origin, context.new_page()
        self.tab.goto(f"{origin}licences.txt")
        self.project = {"main": words[0] if words else next(iter(files)), "files": {}}
        self.address = f"{origin}#game=mine&"
        self._store(files)

    def save(self, name, text):
        self._store({name: text})

    def _store(self, files):
        self.project["files"] |= {name: dedent(text) for name, text in files.items()}
        game = {"id": "mine", "title": "Mine", "origin": "own", "project": self.project, "saved": 0}
        self.tab.evaluate(
            "text => localStorage['rulewright/game/mine'] = text", json.dumps({"format": 1, "value": game})
        )
