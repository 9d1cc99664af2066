"""Lists and their entries, as formulas have them."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, count, islice, repeat, starmap
from typing import Any, NamedTuple

from rulewright import limits
from rulewright.model.pools import Compound, in_a_row
from rulewright.model.values import Table, Thing, Value, key_of_word
from rulewright.notation.numbers import show_exactly
from rulewright.notation.syntax import Node, record
from rulewright.problems import Code, Mistake

# In JSON and in Python, the key of an entry's word.
NAME = "name"

# Below 0, as all other tags count from 0.
_UNUSED_SERIALS = count(-1, -1)


class Tag(NamedTuple):
    """Tells an entry on a sheet from others of its word. It names the list where it was given.

    Entries without values of their own share one for as long as they stand side by side, so a deck is only its counts.
    """

    sheet: int
    holder: Thing
    serial: int

    @classmethod
    def unused(cls, sheet: int, holder: Thing) -> "Tag":
        return cls(sheet, holder, next(_UNUSED_SERIALS))


@dataclass(slots=True)
class ListEntry(Compound):
    """It is never altered, so its `values` are those it had when it was picked. Its `tag` finds it as it is now."""

    word: Value
    values: tuple[tuple[Thing, Value], ...] = ()
    # Only where its word does not tell which row it is.
    row: tuple[Table, int] | None = None
    tag: Tag | None = None
    key: Value = field(init=False, compare=False, repr=False)
    _hash: int = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        self.key, self._hash = key_of_word(self.word), hash((self.word, self.values, self.tag))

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
        return ListEntry(self.word, tuple(by_key.values()), self.row, self.tag)

    def with_tag(self, tag: Tag | None) -> "ListEntry":
        return self if tag == self.tag else ListEntry(self.word, self.values, self.row, tag)


class Sought(ListEntry):
    """What is given to an input `from` a list, until it has been found there."""


# An entry, and how many times in a row it stands.
Stack = tuple[ListEntry, int]


class Entries(Compound):
    """It is kept as `stacks`, so a deck costs only its counts. As a tuple, simpleeval would go through all of it."""

    def __init__(self, entries: Iterable[ListEntry] = (), stacks: Iterable[Stack] | None = None) -> None:
        merged: list[Stack] = []
        latest, size = None, 0
        for stack in zip(entries, repeat(1)) if stacks is None else stacks:
            entry, copies = stack
            size += copies
            if entry is latest or (latest is not None and entry._hash == latest._hash and entry == latest):
                merged[-1] = latest, merged[-1][1] + copies
            elif copies:
                merged.append(stack)
                latest = entry
        if size > limits.ENTRIES:
            raise too_many_entries()
        self.stacks, self.size, self._hash = tuple(merged), size, 0

    def __len__(self) -> int:
        return self.size

    def __iter__(self) -> Iterator[ListEntry]:
        return chain.from_iterable(starmap(repeat, self.stacks))

    def __getitem__(self, position: int) -> ListEntry:
        return next(islice(self, range(self.size)[position], None))

    def map(self, change: Callable[[ListEntry], ListEntry]) -> "Entries":
        """Once for each stack."""
        return Entries(stacks=[(change(entry), copies) for entry, copies in self.stacks])

    def __bool__(self) -> bool:
        """Even an empty one is not nothing."""
        return True

    def __contains__(self, word: Value) -> bool:
        return key_of_word(word) in self.keys

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Entries) and self.stacks == other.stacks

    def __hash__(self) -> int:
        self._hash = self._hash or hash(self.stacks)
        return self._hash

    @cached_property
    def keys(self) -> frozenset[Value]:
        return frozenset([entry.key for entry, _ in self.stacks])

    @cached_property
    def known(self) -> dict[object, Value]:
        """For compiled code to keep what depends on this list alone."""
        return {}

    @cached_property
    def by_tag(self) -> dict[Tag | None, ListEntry]:
        """Only those with values of their own."""
        return {entry.tag: entry for entry, _ in self.stacks if entry.values and entry.tag}

    @cached_property
    def labels(self) -> tuple[str, ...]:
        """What a player calls each. Of one word, those that differ from the first are numbered: `word#2`."""
        alike: dict[object, str] = {}
        counts: dict[Value, int] = {}
        for entry in self:
            number = counts[entry.key] = counts.get(entry.key, 0) + 1
            alike.setdefault((entry.key, entry.values, entry.row), entry.name + f"#{number}" * (number > 1))
        return tuple([alike[entry.key, entry.values, entry.row] for entry in self])

    def positions_of(self, sought: Sequence[ListEntry]) -> list[int | None]:
        """Of each very entry; or else of the first that is like it, or of the first of its word."""
        keys, found = {entry.key for entry in sought}, dict[object, int]()
        for position, entry in enumerate(self):
            for mark in _marks_of(entry) if entry.key in keys else ():
                found.setdefault(mark, position)
        return [next((found[mark] for mark in _marks_of(entry) if mark in found), None) for entry in sought]

    def shown(self) -> str:
        return in_a_row([entry.name for entry in self])


def _marks_of(entry: ListEntry) -> tuple[object, ...]:
    return identity_of(entry), (entry.key, (entry.values, entry.row)), entry.key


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
        rows = [(at, words[0]) for at, words in enumerate(words_of_rows(table)) if words]
        return Entries(stacks=[(entry_for(table, at, word), copies[at]) for at, word in rows])


@record
class Trait(Thing):
    """What the name after the dot stands for in `item.size`: a value of each entry, or a column of its table."""

    own: tuple[Thing, ...]
    columns: tuple[tuple[Table, int], ...]

    def formulas(self) -> Iterable[Node]:
        return [row.cells[column] for table, column in self.columns for row in table.rows]
