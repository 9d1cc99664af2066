"""The bundled rulesets, listed by kind."""

from collections.abc import Iterator
from itertools import groupby

from rulewright.loading.locations import bundled
from rulewright.loading.parsing import plain_yaml
from rulewright.reports.blocks import Block, Grid, Heading
from rulewright.reports.data import Data

SHELVES = {"system": "Game systems", "house-rules": "House rules", "gallery": "Gallery: small games to learn from"}


def shelves_as_data() -> Data:
    found = []
    for name, path in bundled().items():
        head = plain_yaml(path.read_bytes())
        shelf = path.parent.name if path.parent.name in SHELVES else "system"
        found.append(
            {"name": name, "shelf": shelf, "path": str(path)}
            | {key: head.get(key) for key in ("title", "about", "extends")}
        )
    return {"rulesets": sorted(found, key=lambda one: list(SHELVES).index(one["shelf"]))}


def shelves_as_blocks(shelves: Data) -> Iterator[Block]:
    for shelf, listed in groupby(shelves["rulesets"], lambda one: one["shelf"]):
        yield Heading(SHELVES[shelf])
        yield Grid(
            (),
            [[one["name"], one["title"] + (f", for {one['extends']}" if one["extends"] else "")] for one in listed],
            "l",
        )
