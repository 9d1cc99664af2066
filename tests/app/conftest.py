import json
from base64 import b64encode
from textwrap import dedent

import pytest

from rulewright.app import answer
from support import CASES


class Page:
    """Asks as the page does. `rules` are the text of a main file, a bundled name, files by name, or a project."""

    def __init__(self, rules, **settings):
        if isinstance(rules, str):
            rules = {"ruleset.yaml": rules} if ":" in rules else {"main": rules, "files": {}}
        if "main" not in rules:
            rules = {"main": next(iter(rules)), "files": {name: dedent(text) for name, text in rules.items()}}
        self.project, self.settings, self.progress, self.drafts = rules, settings, [], []

    def answer(self, ask, **request):
        request = {"ask": ask, "project": self.project} | self.settings | request
        request["with"] = request.pop("ticked", None)
        if isinstance(request.get("uploads"), dict):
            files = request["uploads"].items()
            request["uploads"] = [{"file": name, "data": b64encode(data).decode()} for name, data in files]
        return json.loads(answer(json.dumps(request), self._watch, lambda draft: self.drafts.append(json.loads(draft))))

    def _watch(self, done, total):
        self.progress.append(done / total)

    def ask(self, ask, **request):
        found = self.answer(ask, **request)
        assert "error" not in found
        return found

    def error(self, ask, **request):
        """All that it says."""
        error = self.answer(ask, **request)["error"]
        return error["message"] or " ".join(f"{one['message']} {one['hint']}" for one in error["problems"])

    def told(self, **request):
        return [line["text"] for line in self.ask("roll", **request)["told"]]

    def fields(self, **request):
        return {field["name"]: field for field in self.ask("form", **request)["fields"]}


@pytest.fixture
def page(monkeypatch):
    # Whether there are drafts must not depend on the speed of the machine.
    monkeypatch.setattr("rulewright.app.drafts._SECONDS_OF_A_START", float("inf"))
    return Page


@pytest.fixture
def skirmish():
    return (CASES / "games/skirmish.yaml").read_text(encoding="utf-8")
