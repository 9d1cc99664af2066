"""The few nodes, besides those of formulas, that every form of value is rewritten to."""

from collections.abc import Iterable, Iterator
from typing import Literal

from rulewright.model.values import Definition, Table, Thing
from rulewright.notation.syntax import Node, record


class Nothing(Node):
    """No value: an effect is not set, and anything that reads it gets 0, `no` or empty text."""


class NotApplicable(Node):
    """The cell `n/a`."""


@record
class Rows(Node):
    """A table written on the spot, in the place of a lookup's name."""

    table: Table

    def children(self) -> Iterable[Node]:
        return self.table.formulas()


@record
class Term(Node):
    """A part with a line of its own in the working, which says how it counts."""

    definition: Definition
    counts: Literal["sum", "highest", "lowest", "first"]
    is_leading: bool

    def children(self) -> Iterable[Node]:
        return (self.definition.value,)


@record
class FirstOf(Node):
    """The first that is not nothing. Later ones are not worked out."""

    options: tuple[Node, ...]

    def children(self) -> Iterable[Node]:
        return self.options


@record
class BestOf(Node):
    """The highest or lowest of the numbers that are not nothing; 0 if all are."""

    highest: bool
    options: tuple[Node, ...]

    def children(self) -> Iterable[Node]:
        return self.options


@record
class Let(Node):
    """`body`, in which `definition` has a name and is worked out at most once."""

    definition: Definition
    body: Node

    def children(self) -> Iterable[Node]:
        return (self.body, self.definition.value)


def with_inner_things(thing: Thing) -> Iterator[Thing]:
    """Itself, and the named things that are written inside it."""
    yield thing
    yield from getattr(thing, "outcomes", ()) or getattr(thing, "rows", ()) or getattr(thing, "rungs", ())
    for node in (node for formula in thing.formulas() for node in formula.walk()):
        yield from [node.definition] if isinstance(node, Term) else node.table.rows if isinstance(node, Rows) else ()
