"""`rulewright show`."""

from argparse import Namespace
from collections.abc import Iterable, Iterator
from itertools import groupby

import yaml

from rulewright.cli.arguments import words_of
from rulewright.cli.output import print_blocks
from rulewright.cli.request import load
from rulewright.loading.locations import bundled
from rulewright.model.facts import Facts
from rulewright.model.values import Thing
from rulewright.notation.words import fold_name
from rulewright.problems import UsageError
from rulewright.problems.wording import quoted, suggest
from rulewright.reports import overview
from rulewright.reports.blocks import Block, Grid, Heading, Paragraph
from rulewright.reports.data import Data, to_json

_SHELVES = {"system": "Game systems", "house-rules": "House rules", "gallery": "Gallery: small games to learn from"}


def run(arguments: Namespace) -> int:
    words = words_of(arguments, bool(arguments.house_rules), 2)
    blocks: Iterable[Block]
    if not words:
        data: Data = {"rulesets": _bundled()}
        blocks = _shelves(data["rulesets"])
    elif len(words) == 1:
        facts = load(words[0], arguments.house_rules).facts
        data = overview.ruleset_as_data(facts)
        more = Paragraph(f"For the inputs and paths of any of them: rulewright show {words[0]} NAME", "aside")
        blocks = [*overview.ruleset_as_blocks(facts), more]
    else:
        facts = load(words[0], arguments.house_rules).facts
        thing = _named(facts, words[1])
        data, blocks = overview.thing_as_data(facts, thing), overview.thing_as_blocks(facts, thing)
    if arguments.format == "json":
        print(to_json(data))
    else:
        print_blocks(blocks)
    return 0


def _named(facts: Facts, name: str) -> Thing:
    if thing := facts.rules.names.get(fold_name(name)):
        return thing
    hint = suggest(name, [thing.name for thing in reversed(facts.rules.names.values())])
    raise UsageError(f"The ruleset has nothing called {quoted(name)}.", hint)


def _bundled() -> list[Data]:
    found = []
    for name, path in bundled().items():
        head = yaml.load(path.read_bytes(), yaml.CBaseLoader)
        shelf = path.parent.name if path.parent.name in _SHELVES else "system"
        found.append(
            {"name": name, "shelf": shelf, "path": str(path)}
            | {key: head.get(key) for key in ("title", "about", "extends")}
        )
    return sorted(found, key=lambda one: list(_SHELVES).index(one["shelf"]))


def _shelves(rulesets: list[Data]) -> Iterator[Block]:
    for shelf, listed in groupby(rulesets, lambda one: one["shelf"]):
        yield Heading(_SHELVES[shelf])
        yield Grid(
            (),
            [[one["name"], one["title"] + (f", for {one['extends']}" if one["extends"] else "")] for one in listed],
            "l",
        )
    yield Paragraph("For the actions of any of them: rulewright show NAME", "aside")
