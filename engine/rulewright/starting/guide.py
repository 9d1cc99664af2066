"""Leads a first author from the starter to an action that rolls, has outcomes and changes a sheet."""

from collections.abc import Collection
from functools import cache
from importlib.resources import files
from string import Template
from typing import NamedTuple

import yaml

from rulewright.checking.analysis import Analysis
from rulewright.model.rules import Action, Rules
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


def in_own_names(step: Step, rules: Rules) -> Step:
    """The starter's scores may have been renamed. What a move costs is the one that `stops`, or else the last."""
    scores = [one for one in rules.inputs.values() if one.type.is_number and not one.shared]
    reserve = next((one.name for one in (*(one for one in scores if one.stops), *scores[-1:])), "reserve")
    bonus = next((one.name for one in scores if one.name != reserve), "1")
    return step._replace(yaml=Template(step.yaml).substitute(bonus=bonus, reserve=reserve))


def progress_in(analysis: Analysis, with_gaps: Collection[Action]) -> Progress:
    """By what the rules do, so the author's own names and numbers count."""
    rolling = (action for action in analysis.rules.actions.values() if action.roll)
    return max((_progress_of(one, one in with_gaps) for one in rolling), key=lambda one: one.done, default=Progress(0))


def _progress_of(action: Action, has_a_gap: bool) -> Progress:
    if has_a_gap or len(action.outcomes) < 2:
        return Progress(1, action, action)
    if not any(outcome.changes for outcome in action.outcomes):
        return Progress(2, action, action.outcomes[-1])
    return Progress(3, action)
