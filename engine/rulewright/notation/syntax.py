"""The nodes of a parsed formula. Operators are those of `ast`, to which formulas are lowered."""

import ast
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TypeVar, dataclass_transform

from rulewright.notation.dice import Die, Keep
from rulewright.notation.numbers import Number
from rulewright.problems import Span

_Class = TypeVar("_Class", bound=type)


@dataclass_transform(frozen_default=True, eq_default=False)
def record(cls: _Class) -> _Class:
    """A dataclass that is equal only to itself, so that facts about it can be kept in a dict.

    It is mypy that keeps it frozen: `frozen=True` would double the time that it takes to define one, and to make one.
    """
    # Without a docstring, `dataclass` makes one up, which takes half its time.
    cls.__doc__ = cls.__doc__ or cls.__name__
    dataclass(eq=False, repr=False)(cls)
    return cls


@record
class Node:
    """A formula, a part of one, or another form of value."""

    span: Span

    def children(self) -> Iterable["Node"]:
        return ()

    def walk(self) -> Iterator["Node"]:
        waiting: list[Node] = [self]
        while waiting:
            node = waiting.pop()
            yield node
            waiting.extend(node.children())


class Broken(Node):
    """Stands in for what could not be read, and has been reported."""


@record
class Constant(Node):
    """A number, a flag, a word in quotes, or text without placeholders."""

    value: Number | str


@record
class Name(Node):
    """`key` is the folded name. What it stands for is in the analysis."""

    key: str


@record
class Dice(Node):
    """Dice in the short notation."""

    count: int
    die: Die
    keep: Keep | None


@record
class Unary(Node):
    """A sign, or `not`."""

    op: ast.unaryop
    operand: Node

    def children(self) -> Iterable[Node]:
        return (self.operand,)


@record
class Arithmetic(Node):
    """Operators of one precedence, left to right. It is flat so that a long sum is not deep."""

    first: Node
    rest: tuple[tuple[type[ast.operator], Node], ...]

    @property
    def signs(self) -> list[type[ast.operator]]:
        """Of each operand of a sum."""
        return [ast.Add, *(sign for sign, _ in self.rest)]

    def children(self) -> Iterable[Node]:
        return (self.first, *(operand for _, operand in self.rest))


@record
class Compare(Node):
    """One comparison, or a chain."""

    left: Node
    ops: tuple[ast.cmpop, ...]
    comparators: tuple[Node, ...]

    def children(self) -> Iterable[Node]:
        return (self.left, *self.comparators)


@record
class Logic(Node):
    """`and` or `or`."""

    op: ast.boolop
    values: tuple[Node, ...]

    def children(self) -> Iterable[Node]:
        return self.values


@record
class IfElse(Node):
    """`body if test else orelse`."""

    test: Node
    body: Node
    orelse: Node

    def children(self) -> Iterable[Node]:
        return (self.body, self.test, self.orelse)


@record
class Where(Node):
    """`group where test`."""

    group: Node
    test: Node

    def children(self) -> Iterable[Node]:
        return (self.group, self.test)


@record
class Listing(Node):
    """`[a, b]`, after `in` or as a die's faces."""

    items: tuple[Node, ...]

    def children(self) -> Iterable[Node]:
        return self.items


@record
class Call(Node):
    """A call of an action or a function. One of an action may name who acts."""

    name: Name
    arguments: tuple[Node, ...]
    keywords: tuple[tuple[Name, Node], ...]
    actor: Node | None = None

    def children(self) -> Iterable[Node]:
        return (*filter(None, [self.actor]), *self.arguments, *(value for _, value in self.keywords))


@record
class Lookup(Node):
    """`table[key]`, `table[key][column]` or `ladder[key]`; or `who[word]`, until checking has told it apart."""

    table: Node
    key: Node
    column: Node | None

    @property
    def keys(self) -> tuple[Node, ...]:
        return (self.key, self.column) if self.column else (self.key,)

    def children(self) -> Iterable[Node]:
        return (self.table, *self.keys)


@record
class ScoreByName(Node):
    """`who[word]`, once it has been told from a Lookup."""

    who: Node
    word: Node


@record
class Field(Node):
    """`result.name`."""

    result: Node
    name: Name

    def children(self) -> Iterable[Node]:
        return (self.result,)


@record
class Text(Node):
    """Text with placeholders."""

    parts: tuple[str | Node, ...]

    def children(self) -> Iterable[Node]:
        return [part for part in self.parts if isinstance(part, Node)]


def head_of(node: Node) -> Node:
    """The name that says what a call, a lookup or a field does. Any other node is its own head."""
    return node.name if isinstance(node, Call | Field) else node.table if isinstance(node, Lookup) else node
