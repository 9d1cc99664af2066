"""Lists and their entries, as formulas have them."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from rulewright import limits
from rulewright.model.pools import Compound, in_a_row
from rulewright.model.values import Table, Thing, Value, key_of_word
from rulewright.notation.numbers import show_exactly
from rulewright.notation.syntax import Node, record
from rulewright.problems import Code, Mistake

# In JSON and in Python, the key of an entry's word.
NAME = "name"


class Tag(NamedTuple):
    """Tells an entry on a sheet from others of its word. It names the list where it was given.

    Entries without values of their own share one for as long as they stand side by side, so a deck is only its counts.
    """

    sheet: int
    holder: Thing
    serial: int


@dataclass(frozen=True)
class ListEntry(Compound):
    """Its `values` are those it had when it was picked. One with a `tag` may since have changed on its sheet."""

    word: Value
    values: tuple[tuple[Thing, Value], ...] = ()
    # Only where its word does not tell which row it is.
    row: tuple[Table, int] | None = None
    tag: Tag | None = None

    @cached_property
    def key(self) -> Value:
        return key_of_word(self.word)

    @cached_property
    def _hash(self) -> int:
        return hash((self.word, self.values, self.tag))

    def __hash__(self) -> int:
        return self._hash

    @property
    def name(self) -> str:
        return self.word if isinstance(self.word, str) else show_exactly(self.word)

    def shown(self) -> Value:
        return self.word

    def own(self, key: str) -> Value:
        """None if it has no such value."""
        for thing, value in self.values:
            if thing.key == key:
                return value
        return None

    def with_values(self, values: Mapping[Any, Value]) -> "ListEntry":
        by_key = {thing.key: (thing, value) for thing, value in (*self.values, *values.items())}
        return replace(self, values=tuple(by_key.values()))

    def with_tag(self, tag: Tag | None) -> "ListEntry":
        return self if tag == self.tag else ListEntry(self.word, self.values, self.row, tag)


class Sought(ListEntry):
    """What is given to an input `from` a list, until it has been found there."""


class Entries(Compound):
    """It is no tuple, as simpleeval would go through all of that each time that it is read."""

    def __init__(self, entries: Iterable[ListEntry] = ()) -> None:
        self.entries = tuple(entries)
        self.size = len(self.entries)
        if self.size > limits.ENTRIES:
            raise too_many_entries()

    def __len__(self) -> int:
        return self.size

    def __iter__(self) -> Iterator[ListEntry]:
        return iter(self.entries)

    def __getitem__(self, position: int) -> ListEntry:
        return self.entries[position]

    def __bool__(self) -> bool:
        """Even an empty one is not nothing."""
        return True

    def __contains__(self, word: Value) -> bool:
        return key_of_word(word) in self.keys

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Entries) and self.entries == other.entries

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash(self.entries)

    @cached_property
    def keys(self) -> frozenset[Value]:
        return frozenset([entry.key for entry in self.entries])

    @cached_property
    def known(self) -> dict[object, Value]:
        """For compiled code to keep what depends on this list alone."""
        return {}

    @cached_property
    def by_tag(self) -> dict[Tag | None, ListEntry]:
        """Only those with values of their own."""
        return {entry.tag: entry for entry in self.entries if entry.values and entry.tag}

    @cached_property
    def labels(self) -> tuple[str, ...]:
        """What a player calls each. Of one word, those that differ from the first are numbered: `word#2`."""
        alike: dict[object, str] = {}
        counts: dict[Value, int] = {}
        for entry in self.entries:
            number = counts[entry.key] = counts.get(entry.key, 0) + 1
            alike.setdefault((entry.key, entry.values, entry.row), entry.name + f"#{number}" * (number > 1))
        return tuple([alike[entry.key, entry.values, entry.row] for entry in self.entries])

    def find(self, sought: ListEntry) -> int | None:
        """The position of that very entry, or else of the first of its word."""
        found = [position for position, entry in enumerate(self.entries) if entry.key == sought.key]
        return next((one for one in found if _is_same(self.entries[one], sought)), found[0] if found else None)

    def shown(self) -> str:
        return in_a_row([entry.name for entry in self.entries])


def _is_same(entry: ListEntry, sought: ListEntry) -> bool:
    return identity_of(entry) == identity_of(sought)


def identity_of(entry: ListEntry) -> object:
    """Off the sheets, entries that are alike in everything are the same."""
    return entry.key, entry.tag or (entry.values, entry.row)


def too_many_entries() -> Mistake:
    return Mistake(Code.LIMIT, f"A list is limited to {limits.ENTRIES:,} entries.")


def entry_for(table: Table, position: int, word: Value) -> ListEntry:
    is_told_by_its_word = not table.columns or table.rows_by_entry.get(key_of_word(word)) == position
    return ListEntry(word, (), None if is_told_by_its_word else (table, position))


def words_of_rows(table: Table) -> list[list[Value]]:
    """A Mistake unless its rows can be entries."""
    for row, words in zip(table.rows, table.entry_words, strict=True):
        if words is None:
            message = f"The rows of `{table.name}` cannot be entries, as the one at {row.span.where} has no fixed word."
            raise Mistake(Code.WRONG_TYPE, message, "Give it `columns`, and a word as the key of each row.")
    return [words or [] for words in table.entry_words]


@record
class AllRows(Thing):
    """What the name of a table stands for in `all(...)`. Unlike the table, it rolls no die and reads no cell."""

    table: Table

    @cached_property
    def entries(self) -> Entries:
        table = self.table
        copies = (table.rolling and table.rolling.copies) or [1] * len(table.rows)
        if sum(copies) > limits.ENTRIES:
            raise too_many_entries()
        rows = [(at, words[0]) for at, words in enumerate(words_of_rows(table)) if words]
        return Entries([entry for at, word in rows for entry in [entry_for(table, at, word)] * copies[at]])


@record
class Trait(Thing):
    """What the name after the dot stands for in `item.size`: a value of each entry, or a column of its table."""

    own: tuple[Thing, ...]
    columns: tuple[tuple[Table, int], ...]

    def formulas(self) -> Iterable[Node]:
        return [row.cells[column] for table, column in self.columns for row in table.rows]
