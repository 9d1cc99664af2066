"""A house rule changes each constant of the bundled games in turn, and the paper must show that or mark it."""

import json
import random
import re
from collections import Counter
from functools import cache

import pytest
import yaml

import rulewright
from rulewright.api import read
from rulewright.reports.handout import Handout, as_markdown_page, marks
from support import RULESETS, seeds

GAMES = {main.parent.name: sorted(main.parent.glob("*.yaml")) for main in sorted(RULESETS.glob("*/ruleset.yaml"))}
SMALL_GAMES = {file.stem: [file] for file in sorted(RULESETS.glob("gallery/*.yaml"))}
SECTIONS = ("inputs", "values", "tables", "ladders", "actions", "characters")
WORDS = ("title", "about", "rule", "source", "assumption", "notes", "printed_as", "name")
# Also the count and the sides of dice, but no digit of a name such as `d20_with`.
NUMBER = re.compile(r"(?:(?<![\w.])|(?<=\bd)|(?<=\dd))\d+(?:\.\d+)?(?!\d*_|\.?\d)")
FIGURE = re.compile(r"\d+(?:\.\d+)?")


def rewritten(node):
    """For each number in it: the number, and a function that gives the node with another in its place."""
    if isinstance(node, str):
        for found in NUMBER.finditer(node):
            yield found[0], lambda new, found=found: node[: found.start()] + new + node[found.end() :]
    elif isinstance(node, list):
        for at, item in enumerate(node):
            for old, put in rewritten(item):
                yield old, lambda new, at=at, put=put: [*node[:at], put(new), *node[at + 1 :]]
    else:
        for key in (key for key in node if key not in WORDS):
            for old, put in rewritten(node[key]):
                yield old, lambda new, key=key, put=put: node | {key: put(new)}


def path_of(*keys):
    return ".".join(f'"{key}"' if "." in key else key.partition("(")[0] if keys[-2] == "values" else key for key in keys)


def constants_in(node, keys):
    """For each: its path, its figure, and a function that gives the house rule that changes it."""
    if not isinstance(node, dict):
        for old, put in rewritten(node):
            yield path_of(*keys), old, lambda new, put=put: {"change": {path_of(*keys): put(new)}}
        return
    for key in (key for key in node if key not in WORDS):
        yield from constants_in(node[key], (*keys, key))
        for old, put in rewritten(key) if keys[-1] in ("rows", "outcomes") else ():

            def rekeyed(new, key=key, put=put):
                return {"change": {path_of(*keys): {put(new) if one == key else one: node[one] for one in node}}}

            yield path_of(*keys, key), old, rekeyed


@cache
def constants_of(game):
    files = [yaml.load(file.read_text(encoding="utf-8"), yaml.CBaseLoader) for file in (GAMES | SMALL_GAMES)[game]]
    found = [one for file in files for key in SECTIONS for one in constants_in(file.get(key, {}), (key,))]
    random.Random(game).shuffle(found)
    return found


@cache
def usual(game):
    analysis = rulewright.load(game).analysis
    return analysis, lines_on_paper(analysis, analysis)


def lines_on_paper(analysis, without_house_rules):
    page = as_markdown_page(Handout(analysis, without_house_rules, {}))
    return Counter(re.sub(r"\]\(#[^)]*\)|<a id=[^>]*>", "", page).splitlines())


def figures_in(lines):
    return Counter(FIGURE.findall(" ".join(lines.elements())))


def fate_of(game, old, house_rule):
    """A figure that stands out is tried first. Ranges and bounds may allow only the next one, or none."""
    analysis, before = usual(game)
    for new in (f"{float(old) + step:g}" for step in (37, 1, -1) if float(old) + step >= 0):
        text = json.dumps({"title": "Ours", "extends": game, **house_rule(new)})
        loaded = read("ours.yaml", files={"ours.yaml": text})
        if loaded.ruleset and not any(problem.code in ("left-out", "unreachable") for problem in loaded.problems):
            after = lines_on_paper(loaded.analysis, analysis)
            fresh = figures_in(after) - figures_in(before)
            marked = [line for line in after - before if "★" in line]
            if any(re.search(r"★ House rule.* is now: ", line) and fresh.keys() & FIGURE.findall(line) for line in marked):
                return "marked"
            # It may be worked into another figure, as a half of it is.
            return "shown" if new in fresh or (fresh and marked) else "hidden"
    return "fixed"


def fates(game, count):
    return [(path, old, fate_of(game, old, house_rule)) for path, old, house_rule in constants_of(game)[:count]]


@pytest.mark.parametrize("game", GAMES | SMALL_GAMES)
def test_the_paper_shows_or_marks_each_constant(game):
    found = fates(game, len(seeds(2)))
    assert [(path, old) for path, old, fate in found if fate == "hidden"] == []
    assert any(fate != "fixed" for _, _, fate in found)


def test_without_the_marks_a_change_would_be_hidden(monkeypatch):
    game = "d20-skirmish"
    _, old, house_rule = next(one for one in constants_of(game) if one[0].endswith("attack_roll.outcomes.critical.if"))
    assert fate_of(game, old, house_rule) == "marked"
    monkeypatch.setattr(marks, "find_unsaid", lambda analysis: [])
    assert fate_of(game, old, house_rule) == "hidden"
