"""Things with names: values, functions and tables."""

from collections.abc import Iterable
from enum import StrEnum
from functools import cached_property
from itertools import chain
from typing import Any, Literal, NamedTuple

from rulewright.model.index import Index
from rulewright.model.passages import Passage
from rulewright.notation.dice import spell_plain_dice
from rulewright.notation.ranges import is_otherwise, split_words
from rulewright.notation.syntax import Constant, Node, record
from rulewright.notation.words import fold_name, fold_word, label_of
from rulewright.problems import Source, Span

# A number, flag, word, step, pool or result; for odds, also one that chance has yet to settle. None is "nothing".
# The checker, not Python's types, keeps them apart.
Value = Any


class Kind(StrEnum):
    NUMBER = "a number"
    FLAG = "a yes or no"
    TEXT = "a word or text"
    STEP = "a step of a ladder"
    RESULT = "the whole result of an action"
    ROW = "a whole row of a table"
    HAND = "a hand of rows"
    WORDS = "a pool of words"
    CHARACTER = "a character"
    GROUP = "a group"
    ENTRY = "an entry of a list"
    LIST = "a list"
    # Something broken, which has been reported, or a parameter of a function that nothing calls.
    UNKNOWN = "unknown"


class Notes(NamedTuple):
    title: str | None = None
    about: str | None = None
    source: str | None = None
    assumption: str | None = None
    hidden: bool = False
    rule: Passage | None = None
    # The file in which its `about` is written.
    about_from: Source | None = None
    # What a character is called, for whom this value does not hold.
    label_if_no: str | None = None


class Unit(str):
    """As text, it is the plural."""

    singular: str

    @classmethod
    def of(cls, singular: str, plural: str) -> "Unit":
        unit = cls(plural)
        unit.singular = singular
        return unit

    def after(self, number: Value) -> str:
        return self.singular if number in (1, -1) else self


@record
class Thing:
    """Anything with a name. `span` is where the name is written."""

    name: str
    span: Span
    notes: Notes

    @cached_property
    def key(self) -> str:
        return fold_name(self.name)

    @cached_property
    def title(self) -> str:
        return self.notes.title or label_of(self.name)

    @property
    def hidden(self) -> bool:
        return self.notes.hidden

    def formulas(self) -> Iterable[Node]:
        """The values that are written in it."""
        return ()


class Parameter(Thing):
    """One of an author's function."""


# How many passes of a loop came before this one.
PASSES = Thing("passes", Span(Source("", b""), 0, 0), Notes("the times you have gone again"))


@record
class Definition(Thing):
    """A formula with a name. A function has `parameters`."""

    role: Literal["value", "effect", "roll", "term", "old", "step"]
    value: Node
    parameters: tuple[Parameter, ...] | None = None

    def formulas(self) -> Iterable[Node]:
        return (self.value,)


@record
class Row(Thing):
    """Its name is its key."""

    cells: tuple[Node, ...]


# The field of a row that lists it whole. It is no name, so it hides no column.
EVERY_CELL = "(every cell)"
# By a formula; or by one die, for rows that are words, for `rows` that are a list, for a bare list, or for weights.
HowRolled = Literal["die", "any", "list", "entries", "weights"]


class Rolling(NamedTuple):
    die: Node
    how: HowRolled
    # How many sides of the die each row has, unless the author wrote the die.
    copies: tuple[int, ...] | None


@record
class Table(Thing):
    """Rows, with one cell each unless there are `columns`. One that is written inside a value has no name."""

    rows: tuple[Row, ...]
    index: Index
    columns: Index | None
    # For each column, whether its cells are written as text.
    holds_text: tuple[bool, ...]
    # False once a part was left out as broken, so that its gaps mean nothing.
    whole: bool
    rolling: Rolling | None = None

    @cached_property
    def is_constant(self) -> bool:
        """Whether it is one column of plain numbers or words."""
        return not self.columns and all(type(cell) is Constant for cell in self.cells())

    def cells(self) -> Iterable[Node]:
        return (cell for row in self.rows for cell in row.cells)

    def formulas(self) -> Iterable[Node]:
        return chain([self.rolling.die] if self.rolling else (), self.cells())

    @cached_property
    def entry_words(self) -> list[list[Value] | None]:
        """What each row is called on a list: what a roll on it reads as, or else its keys. None for a formula."""
        if self.index.words and (self.columns or not self.rolling):
            return [[] if is_otherwise(row.name) else list(split_words(row.name)) for row in self.rows]
        cells = (row.cells[0] for row in self.rows)
        return [[cell.value] if type(cell) is Constant and type(cell.value) is not bool else None for cell in cells]

    @cached_property
    def rows_by_entry(self) -> dict[Value, int]:
        """The first that each folded word, or number, stands for."""
        numbered = reversed(list(enumerate(self.entry_words)))
        return {key_of_word(word): position for position, words in numbered for word in words or ()}

    def word_of(self, position: int, key: str | None = None) -> str:
        """A row's first word; or `key`, spelt as the row has it."""
        words = split_words(self.rows[position].name)
        return words[0] if key is None else next((word for word in words if fold_word(word) == fold_word(key)), key)


def key_of_word(word: Value) -> Value:
    """The word of an entry may be a number."""
    return fold_word(word) if isinstance(word, str) else word


def fitting_die(index: Index) -> str | None:
    """The dice that its rows seem to be written for."""
    ranges = [covered for covered, _ in index.ranges()]
    low, high = (ranges[0].low[0], ranges[-1].high[0]) if ranges else (None, None)
    if not (isinstance(low, int) and isinstance(high, int) and 0 < low < high):
        return None
    if (low, high) in ((11, 66), (111, 666)):
        return f"d{high}"
    return spell_plain_dice(low, high // low) if high % low == 0 else None


def sample_lookup(table: Any) -> str:
    """How a table or a ladder is looked up, for a hint."""
    index, columns = table.index, getattr(table, "columns", None)
    word = next((repr(split_words(index.keys[row].text)[0]) for row in index.words.values()), None)
    column = f"[{columns.keys[0].text!r}]" if columns and columns.words else "[...]" * bool(columns)
    return f"{table.name}[{fitting_die(index) or word or '...'}]{column}"


def how_to_roll(table: Table) -> str:
    """For a hint about a table that does not roll. It is empty if no die fits."""
    die = "any" if table.index.words and table.index.otherwise is None else fitting_die(table.index)
    return f"For it to roll by its name alone, give it `die: {die}`." if die and not table.rolling else ""
