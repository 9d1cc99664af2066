"""A rename changes no rule of a bundled game, or of the house rules on it."""

import random
from collections import defaultdict
from functools import cache
from pathlib import Path

import pytest

from plausible import plausible
from rulewright.api import read
from rulewright.editing import Edit, Position
from rulewright.editing.drafts import Draft
from rulewright.editing.names import Names
from rulewright.examples import run_examples
from rulewright.loading.locations import bundled
from rulewright.loading.storage import Memory
from rulewright.problems import Error
from rulewright.sheets.gathering import ACTOR, Actor
from support import seeds

GAMES = ["barrowlight", "d100-acrobatics", "d20-athletics", "d20-skirmish", "oathbound", "gallery"]
SUFFIX = "_ü"


@cache
def copy_of(game):
    """Its files, beside the house rules on it, which find it by its folder's name; and the main ones among them."""
    files, mains = {}, []
    for name, main in bundled().items():
        if name == game:
            files |= {Path(game, path.name): path.read_text("utf-8") for path in main.parent.glob("*.yaml")}
            mains.append(Path(game, main.name))
        elif main.parent.name == game or f"\nextends: {game}\n" in main.read_text("utf-8"):
            files[Path(main.name)] = main.read_text("utf-8")
            mains.append(Path(main.name))
    return files, mains


def games_in(files, mains):
    storage = Memory(files)
    return [read(main, files=storage) for main in mains]


@cache
def as_it_comes(game):
    games = games_in(*copy_of(game))
    return games, Names(games)


def definitions_in(games):
    for rules in (game.analysis.rules for game in games):
        things = [*rules.things(), *rules.effects.values(), *(own for one in rules.lists for own in one.each.values())]
        things += [parameter for thing in things for parameter in getattr(thing, "parameters", None) or ()]
        for thing in (thing for thing in things if thing.key != "roll"):
            yield Path(thing.span.source.name), Position(*thing.span.locate()[:2]), thing.name


def edited(files, edits):
    return {path: Draft(text.split("\n")).with_edits(edits.get(path, ())) for path, text in files.items()}


def failures_of(games):
    assert [str(problem) for game in games for problem in game.problems] == []
    return [str(problem) for game in games for tested in run_examples(game.ruleset) for problem in tested.problems]


def rolls_of(game):
    """All that does not go by a name: the dice, and the figures that come of them."""
    for action in game.analysis.rules.actions.values():
        me, inputs = plausible(game.analysis, action)
        for seed in range(3):
            try:
                result = game.ruleset.roll(action.name, inputs | ({ACTOR: Actor([me])} if me else {}), seed=seed)
            except Error as error:
                yield type(error)
            else:
                values = (*result.effects.values(), *result.after.values())
                yield result.dice, [value for value in values if not isinstance(value, str | list)]


@pytest.mark.parametrize("game", GAMES)
def test_with_every_name_renamed_the_examples_pass_and_the_rolls_are_the_same(game):
    files, mains = copy_of(game)
    (before, names), edits = as_it_comes(game), defaultdict(dict)
    for path, at, name in set(definitions_in(before)):
        if at not in edits[path]:
            for one in names.mentions(path, at):
                edits[one.path][one.start] = Edit(one.start, one.end, name + SUFFIX)
    after = games_in(edited(files, {path: some.values() for path, some in edits.items()}), mains)
    assert [name for _, _, name in definitions_in(after) if not name.endswith(SUFFIX)] == []
    assert failures_of(after) == []
    for old, new in zip(before, after, strict=True):
        rolls = list(rolls_of(old))
        assert sum(isinstance(roll, tuple) for roll in rolls) > len(rolls) / 2
        assert list(rolls_of(new)) == rolls


@pytest.mark.parametrize("game", GAMES if len(seeds(1)) > 1 else ["d100-acrobatics", "oathbound"])
def test_after_one_rename_the_examples_pass(game):
    """`SOAK=1000` renames each name of each game in turn. The scores that words name come first."""
    files, mains = copy_of(game)
    before, names = as_it_comes(game)
    definitions = sorted(set(definitions_in(before)))
    random.Random(1).shuffle(definitions)
    words = {word for some in before[0].analysis.findings.score_words.values() for word in some}
    definitions.sort(key=lambda one: one[2] not in words)
    for path, at, name in definitions[: len(seeds(1))]:
        edits = names.rename(path, at, name + SUFFIX)
        touched = [main for main, one in zip(mains, before, strict=True) if not edits.keys().isdisjoint(one.files)]
        assert failures_of(games_in(edited(files, edits), touched)) == [], name
