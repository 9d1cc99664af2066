"""House-rule paths such as `tables.cost.rows."0.5"`, and what lies along them."""

import re
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from rulewright.loading.schema import SCHEMA, Schema, referred_to
from rulewright.notation.ranges import meaning_of_key
from rulewright.notation.words import fold_name
from rulewright.problems import Code, Mistake, Span

_SEGMENT = re.compile(r"""\s*(?:"([^"]+)"|'([^']+)'|[“„]([^“”]+)[“”]|([^."“]+?))\s*(?:\.(?!$)|$)""")


class SchemaPlace(NamedTuple):
    """A kind of place in a rule file. It is named after its definition in the schema."""

    # The kind of place under each of the format's keys, or under `*` where the author chooses the keys.
    under: dict[str, str]
    # The key that a lone scalar stands for.
    short_for: str | None
    # How a scalar here is read: as a `formula`, a `range` or `text`.
    holds: str
    keyed_by_words: bool
    is_ordered: bool
    schema: Schema

    @property
    def keyed_by_names(self) -> bool:
        return "*" in self.under and not self.keyed_by_words

    def identity(self, key: str) -> Hashable:
        """Equal for keys that mean the same here. A function is known by its name alone."""
        return meaning_of_key(key) if self.keyed_by_words else fold_name(key.partition("(")[0])


def _places(kind: str, part: Schema) -> Iterator[tuple[str, SchemaPlace]]:
    """The place that `part` describes, then those in it that have no definition, named as in `outcome.again`."""
    if "$ref" in part.get("else", {}):
        return  # One or a list of something is that thing's kind of place.
    inner = dict(part.get("properties", {}))
    if isinstance(others := part.get("additionalProperties"), dict):
        inner["*"] = others
    under = {key: _kind_of(inner[key]) or f"{kind}.{key}" for key in inner}
    keyed_by_words, is_ordered = part.get("x-keys") == "words", part.get("x-ordered", False)
    yield (
        kind,
        SchemaPlace(under, part.get("x-short-for"), part.get("x-holds", "text"), keyed_by_words, is_ordered, part),
    )
    for key in inner:
        if not _kind_of(inner[key]):
            yield from _places(under[key], inner[key])


def _kind_of(part: Schema) -> str:
    name = referred_to(part)
    return name and (referred_to(SCHEMA["definitions"][name].get("else", {})) or name)


PLACES = dict(
    place for kind, part in {"file": SCHEMA, **SCHEMA["definitions"]}.items() for place in _places(kind, part)
)


# The kinds of place where a value can stand.
VALUES = ("value", "do_step")


def kind_under(kind: str, key: str) -> str:
    under = PLACES[kind].under
    return under.get(fold_name(key)) or under.get("*", "scalar")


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
