"""House-rule paths such as `tables.cost.rows."0.5"`, and what lies along them."""

import re
from collections.abc import Hashable
from typing import NamedTuple

from rulewright.notation.ranges import meaning_of_key
from rulewright.notation.words import fold_name
from rulewright.problems import Code, Mistake, Span

_SEGMENT = re.compile(r"""\s*(?:"([^"]+)"|'([^']+)'|[“„]([^“”]+)[“”]|([^."“]+?))\s*(?:\.(?!$)|$)""")
NOTES = ("title", "about", "source", "assumption")


class Place(NamedTuple):
    """A kind of place in a rule file."""

    # The kind of place under each of the format's keys, or under `*` where the author chooses the keys.
    under: dict[str, str]
    # The key that a lone scalar stands for.
    short_for: str | None = None
    keyed_by_words: bool = False

    def identity(self, key: str) -> Hashable:
        """Equal for keys that mean the same here. A function is known by its name alone."""
        return meaning_of_key(key) if self.keyed_by_words else fold_name(key.partition("(")[0])


def _words(kind: str) -> Place:
    return Place({"*": kind}, keyed_by_words=True)


SECTIONS = ("inputs", "values", "tables", "ladders", "effects", "actions")

PLACES = {
    "file": Place({section: section for section in SECTIONS}),
    "inputs": Place({"*": "input"}),
    "values": Place({"*": "value"}),
    "tables": Place({"*": "table"}),
    "ladders": Place({"*": "ladder"}),
    "effects": Place({"*": "effect"}),
    "actions": Place({"*": "action"}),
    "rows": _words("value"),
    "terms": _words("value"),
    "steps": _words("step"),
    "outcomes": _words("outcome"),
    "input": Place({"default": "value", "min": "value", "max": "value"}, "type"),
    "value": Place(
        dict.fromkeys(("value", "if", "by"), "value")
        | dict.fromkeys(("sum", "highest", "lowest", "first"), "terms")
        | {"rows": "rows"},
        "value",
    ),
    "table": Place({"rows": "rows"}),
    "ladder": Place({"steps": "steps"}),
    "step": Place({"at": "range"}, "at"),
    "effect": Place({}),
    "action": Place(
        {"inputs": "inputs", "values": "values", "effects": "values", "roll": "value", "outcomes": "outcomes"}
    ),
    "outcome": Place({"at": "range", "if": "value", "effects": "values", "again": "values", "then": "then"}, "text"),
    "then": Place(dict.fromkeys(("value", "if", "times"), "value"), "value"),
    "range": Place({}),
    "text": Place({}),
}


def kind_under(kind: str, key: str) -> str:
    under = PLACES[kind].under
    return under.get("*") or under.get(fold_name(key), "text")


def split_path(path: Span) -> list[Span]:
    segments, position = list[Span](), 0
    while position < len(path.text) or not segments:
        match = _SEGMENT.match(path.text, position)
        if not match or not match.lastindex:
            hint = 'Join keys with dots, and put a key that holds a dot in quotes: `tables.cost.rows."0.5"`.'
            raise Mistake(Code.BAD_PATH, "This is not a path.", hint, path)
        segments.append(path.part(*match.span(match.lastindex)))
        position = match.end()
    return segments


def join_path(*keys: str) -> str:
    return ".".join(f'"{key}"' if "." in key else key for key in keys)
