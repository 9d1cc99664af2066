"""A house rule changes each constant of the bundled games in turn, and the paper must show that or mark it."""

import json
import random
import re
from collections import Counter
from functools import cache
from itertools import islice

import pytest
import yaml

import rulewright
from rulewright.api import read
from rulewright.problems import Mistake
from rulewright.reports.handout import marks
from rulewright.reports.handout.book import Handout
from rulewright.reports.handout.formats import as_markdown_page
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
    return ".".join(
        f'"{key}"' if "." in key else key.partition("(")[0] if keys[-2] == "values" else key for key in keys
    )


def constants_in(node, keys):
    """For each: its path, its figure, and a function that gives a house rule's `change` for a new one."""
    if not isinstance(node, dict):
        for old, put in rewritten(node):
            yield path_of(*keys), old, lambda new, put=put: {path_of(*keys): put(new)}
        return
    has_ranges = keys[-1] in ("rows", "outcomes", "steps")
    for key in (key for key in node if key not in WORDS):
        is_a_range = keys[-1] == "steps" or (key == "at" and keys[-2] == "outcomes")
        yield from () if is_a_range else constants_in(node[key], (*keys, key))
    ranges = [found[0] for key in node if has_ranges for found in NUMBER.finditer(range_of(key, node[key], keys))]
    for old in dict.fromkeys(ranges):
        yield f"{path_of(*keys)} at {old}", old, lambda new, old=old: with_an_edge_moved(node, keys, old, new)


def range_of(key, node, keys):
    if keys[-1] == "steps" and isinstance(node, str):
        return node
    return node.get("at", key) if isinstance(node, dict) else key


def with_an_edge_moved(node, keys, old, new):
    """The range beside it moves too, so that they still meet. None if it lands on another."""
    ends = {key: [float(one) for one in NUMBER.findall(range_of(key, node[key], keys))] for key in node}
    edge, step = float(old), float(new) - float(old)
    is_a_start = any(one[:1] == [edge] for one in ends.values()) and any(edge - 1 in one[-1:] for one in ends.values())
    moving = (edge, edge - 1 if is_a_start else edge + 1)

    def moved(text):
        return NUMBER.sub(lambda one: f"{float(one[0]) + step:g}" if float(one[0]) in moving else one[0], text)

    def with_its_range_moved(key, one):
        if keys[-1] == "steps" and isinstance(one, str):
            return key, moved(one)
        return (key, one | {"at": moved(one["at"])}) if isinstance(one, dict) and "at" in one else (moved(key), one)

    ranges = dict(with_its_range_moved(*entry) for entry in node.items())
    return {path_of(*keys): ranges} if len(ranges) == len(node) else None


@cache
def constants_of(game):
    files = [yaml.load(file.read_text(encoding="utf-8"), yaml.CBaseLoader) for file in (GAMES | SMALL_GAMES)[game]]
    return [one for file in files for key in SECTIONS for one in constants_in(file.get(key, {}), (key,))]


@cache
def usual(game):
    analysis = rulewright.load(game).analysis
    return analysis, lines_on_paper(analysis, analysis)


def lines_on_paper(analysis, without_house_rules):
    page = as_markdown_page(Handout(analysis, without_house_rules, {}))
    return Counter(re.sub(r"\]\(#[^)]*\)|<a id=[^>]*>", "", page).splitlines())


def figures_in(lines):
    return Counter(FIGURE.findall(" ".join(lines.elements())))


def fate_of(game, old, change):
    """A figure that stands out is tried first. Ranges and bounds may allow only the next one, or none."""
    analysis, before = usual(game)
    for new in (f"{float(old) + step:g}" for step in (37, 1, -1)):
        if not change(new):
            continue
        text = json.dumps({"title": "Ours", "extends": game, "change": change(new)})
        loaded = read("ours.yaml", files={"ours.yaml": text})
        if loaded.ruleset and not any(problem.code in ("left-out", "unreachable") for problem in loaded.problems):
            try:
                after = lines_on_paper(loaded.analysis, analysis)
            except Mistake:
                continue  # It puts a character out of bounds, so `book` refuses it.
            fresh = figures_in(after) - figures_in(before)
            marked = [line for line in after - before if "★" in line]
            if any(
                re.search(r"★ House rule.* is now: ", line) and fresh.keys() & FIGURE.findall(line) for line in marked
            ):
                return "marked"
            # It may be worked into another figure, as a half of it is.
            return "shown" if new in fresh or (fresh and marked) else "hidden"
    return "fixed"


@pytest.mark.parametrize("games", [*([game] for game in GAMES), SMALL_GAMES], ids=[*GAMES, "gallery"])
def test_the_paper_shows_or_marks_each_constant(games):
    """`SOAK=1000` takes them all."""
    constants = [(game, *constant) for game in games for constant in constants_of(game)]
    random.Random(0).shuffle(constants)
    fates = ((game, path, old, fate_of(game, old, change)) for game, path, old, change in constants)
    found = list(islice((one for one in fates if one[-1] != "fixed"), len(seeds(1))))
    assert found
    assert [one for one in found if one[-1] == "hidden"] == []


def test_without_the_marks_a_change_would_be_hidden(monkeypatch):
    game = "d100-acrobatics"
    _, old, change = next(one for one in constants_of(game) if one[0] == "values.safe_drop_by_rank.rows.12+")
    assert fate_of(game, old, change) == "marked"
    monkeypatch.setattr(marks, "find_unsaid", lambda analysis: [])
    assert fate_of(game, old, change) == "hidden"
