"""A YAML document with every scalar as it was typed, and every node's place."""

from collections.abc import Iterable, Iterator
from copy import copy
from typing import NamedTuple, Self

from rulewright.notation.words import fold_name
from rulewright.problems import Span


class Element:
    # What a house rule replaced with this node.
    old: "Element | None" = None
    # What might have been defined here, had it not been reported and left out. Using it is no second mistake.
    lost: frozenset[str] = frozenset()

    def __init__(self, span: Span) -> None:
        self.span = span

    def but(self, **changes: object) -> Self:
        """A copy with some attributes changed. House rules never change a node, which aliases may share."""
        other = copy(self)
        vars(other).update(changes)
        return other

    def walk(self, apart_from: Iterable["Element"] = ()) -> Iterator["Element"]:
        """Itself and all that is in it, keys too; what aliases share comes once."""
        waiting, seen = [self], set(apart_from)
        while waiting:
            node: Element = waiting.pop()
            if node not in seen:
                seen.add(node)
                yield node
                if isinstance(node, Mapping):
                    waiting += [part for entry in node.entries.values() for part in entry]
                elif isinstance(node, Sequence):
                    waiting += node.items


class Dropped(Element):
    """Stands in for what has been reported as wrong."""

    def __init__(self, span: Span, lost: frozenset[str] = frozenset()) -> None:
        super().__init__(span)
        self.lost = lost


class Scalar(Element):
    # Nothing was typed at all. Its span is then its key's.
    empty = False
    # Followed by something like ` #2`, which YAML takes for a comment.
    cut_short = False
    # What stands after it on its last line, where that is a space and then a comment.
    remark: Span | None = None

    @property
    def text(self) -> str:
        return "" if self.empty else self.span.text


class Sequence(Element):
    def __init__(self, span: Span, items: list[Element]) -> None:
        super().__init__(span)
        self.items = items


class Entry(NamedTuple):
    key: Scalar
    value: Element


class Mapping(Element):
    # An entry was reported and left out, so what seems to be missing may not be.
    damaged = False
    # It was written as a list.
    was_list = False

    def __init__(self, span: Span, entries: dict[str, Entry]) -> None:
        super().__init__(span)
        self.entries = entries

    def get(self, key: str) -> Element | None:
        entry = self.entries.get(key)
        return entry.value if entry else None


def key_of(key: Scalar) -> str:
    """The folded name that it defines. A function is known by its name alone."""
    return fold_name(key.text.partition("(")[0])


def entries_of(node: Element | None) -> list[Entry]:
    return list(node.entries.values()) if isinstance(node, Mapping) else []


def items_of(node: Element | None) -> list[Element]:
    """A list's items, or one thing written without a list."""
    if node is None or is_empty(node):
        return []
    return node.items if isinstance(node, Sequence) else [node]


def is_empty(node: Element) -> bool:
    return isinstance(node, Scalar) and node.empty


def is_whole(node: Element | None) -> bool:
    return not isinstance(node, Dropped) and not (isinstance(node, Mapping) and node.damaged)


def is_a_question(node: Element | None) -> bool:
    return isinstance(node, Mapping) and "ask" in node.entries


def long_form(node: Element, key: str) -> Mapping:
    """A scalar as the mapping that it is short for."""
    if isinstance(node, Mapping):
        return node
    name = Scalar(node.span._replace(text=key))
    return Mapping(node.span, {} if is_empty(node) else {key: Entry(name, node)})


def as_plain(node: Element) -> object:
    if isinstance(node, Mapping):
        return {key: as_plain(entry.value) for key, entry in node.entries.items()}
    if isinstance(node, Sequence):
        return [as_plain(item) for item in node.items]
    return node.text if isinstance(node, Scalar) and not node.empty else None


def names_in(*nodes: Element) -> frozenset[str]:
    """All that these nodes might define, for when they are left out."""
    names: set[str] = set()
    for node in nodes:
        keys = [key for part in node.walk() for key, _ in entries_of(part)]
        keys += [item for item in items_of(node) if isinstance(item, Scalar)]
        names.update((fold_name(key.text.partition("(")[0].partition(":")[0]) for key in keys), lost_in(node))
    return frozenset(names)


def lost_in(node: Element, apart_from: Iterable[Element] = ()) -> frozenset[str]:
    return frozenset[str]().union(*(part.lost for part in node.walk(apart_from)))
