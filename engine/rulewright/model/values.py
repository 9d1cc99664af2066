"""Named values and tables, and the forms of value that are more than a formula."""

from collections.abc import Iterable
from functools import cached_property
from typing import Literal, NamedTuple

from rulewright.model.index import Index
from rulewright.notation.syntax import Node, record
from rulewright.notation.words import label_of
from rulewright.problems import Span


class Notes(NamedTuple):
    title: str | None = None
    about: str | None = None
    source: str | None = None
    assumption: str | None = None


@record
class Thing:
    """Anything with a name. `span` is where the name is written."""

    name: str
    span: Span
    notes: Notes

    @cached_property
    def title(self) -> str:
        return self.notes.title or label_of(self.name)

    def formulas(self) -> Iterable[Node]:
        """The values that are written in it."""
        return ()


@record
class Definition(Thing):
    """A named value, an effect, a roll or a term. A function has `parameters`: each one's name, by slot."""

    slot: str
    value: Node
    parameters: dict[str, str] | None = None

    @property
    def is_effect(self) -> bool:
        """An effect's slot is its outcome's position, a colon and its name."""
        return ":" in self.slot

    def formulas(self) -> Iterable[Node]:
        return (self.value,)


@record
class Row(Thing):
    """Its name is its key."""

    cells: tuple[Node, ...]


@record
class Table(Thing):
    """Rows, with one cell each unless there are `columns`."""

    rows: tuple[Row, ...]
    index: Index
    columns: Index | None
    # For each column, whether its cells are written as text.
    holds_text: tuple[bool, ...]
    # False once a part was left out as broken, so that its gaps mean nothing.
    whole: bool

    def formulas(self) -> Iterable[Node]:
        return (cell for row in self.rows for cell in row.cells)


class NotApplicable(Node):
    """The cell `n/a`."""


@record
class When(Node):
    """`{if: test, value: value}`."""

    test: Node
    value: Node

    def children(self) -> Iterable[Node]:
        return (self.test, self.value)


@record
class By(Node):
    """`{by: key, rows: ...}`."""

    key: Node
    table: Table

    def children(self) -> Iterable[Node]:
        return (self.key, *self.table.formulas())


@record
class Terms(Node):
    """Named modifiers, and how they become one value."""

    how: Literal["sum", "highest", "lowest", "first"]
    terms: tuple[Definition, ...]

    def children(self) -> Iterable[Node]:
        return [term.value for term in self.terms]


@record
class Changed(Node):
    """A house rule's `value`, which reads the one that it replaces."""

    value: Node
    old: Definition

    def children(self) -> Iterable[Node]:
        return (self.value, self.old.value)


@record
class Old(Node):
    """The word `old`."""

    old: Definition
