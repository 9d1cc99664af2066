"""Leads a first author from the starter to an action that rolls, has outcomes and changes a sheet."""

from functools import cache
from importlib.resources import files
from typing import NamedTuple

import yaml

from rulewright.checking.analysis import Analysis
from rulewright.model.rules import Action
from rulewright.model.values import Thing

# The guide is shown for a file that starts with this line.
MARKER = "# Your first game. Follow the steps, or change whatever you like."


class Step(NamedTuple):
    title: str
    words: str
    yaml: str


class Progress(NamedTuple):
    """How many steps are `done`, for which `action`; and what the next one adds to, or None for `actions` itself."""

    done: int
    action: Action | None = None
    under: Thing | None = None


@cache
def steps() -> list[Step]:
    text = (files("rulewright.starting") / "templates" / "guide.yaml").read_text(encoding="utf-8")
    return [Step(**step) for step in yaml.safe_load(text)]


def progress_in(analysis: Analysis) -> Progress:
    """By what the rules do, so the author's own names and numbers count."""
    rolling = (action for action in analysis.rules.actions.values() if action.roll)
    return max(map(_progress_of, rolling), key=lambda one: one.done, default=Progress(0))


def _progress_of(action: Action) -> Progress:
    if not action.has_outcomes:
        return Progress(1, action, action)
    if not any(outcome.changes for outcome in action.outcomes):
        return Progress(2, action, action.outcomes[-1])
    return Progress(3, action)
