"""What a built-in function has to say of itself, and what it may ask for."""

from collections.abc import Callable, Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple, Protocol

from rulewright.domains.types import Type
from rulewright.model.values import Row, Table, Value
from rulewright.notation.dice import Die
from rulewright.notation.kept_dice import KeptDice
from rulewright.notation.numbers import Number
from rulewright.notation.syntax import record


class Takes(StrEnum):
    NUMBER = "a number"
    STEP = "a step of a ladder"
    TEXT = "a word or text"
    # As a type, the faces come as a list.
    SIDES = "a number of sides, or a list of faces"
    POOL = "dice"
    POOL_OR_WORDS = "dice, or a hand of words"
    # It comes as a Test.
    TEST = "a comparison of dice"
    # As a type, it comes as a TableType.
    TABLE = "the name of a table"
    GROUP = "a group or a list"
    GROUP_OR_FLAGS = "a group, a list, or a pool of flags"
    # It is given by name, and comes as a function from a member to a number that need not be settled.
    MEASURE = "a number for each member"
    # As a type, it comes as a DeckType.
    DECK = "the name of a table that rolls"
    # It comes as the list of its rows.
    ROWS = "the name of a table of words or numbers"
    WORD = "a word"
    # It comes as a function that works it out, and the inputs that it reads need not be given.
    ATTEMPT = "a formula that may read what a sheet lacks"
    # It comes as it is written, and not rolled.
    KEPT_DICE = "a `dice` input, or a cell of plain dice"


_PLAIN = (Takes.NUMBER, Takes.STEP, Takes.TEXT)


class Test(NamedTuple):
    """Values in play, and types in checking."""

    pool: Value
    meets: Callable[[Value, Value], bool]
    target: Value


class TableType(NamedTuple):
    table: Table
    cells: Type
    # Has it checked that this key always finds a row.
    look_up: Callable[[Type], object]


class DeckType(NamedTuple):
    table: Table
    # What one roll on it gives, and how many rows can be drawn.
    card: Type
    size: int


class Play(Protocol):
    """The run that a function is called in. Chance that comes from here has right odds, with no more work."""

    def throw(self, count: int, die: Die) -> Value:
        """A pool. Its `faces` are always plain; `keep`, `tally` and `largest_set` are quicker for odds."""

    def roll(self, dice: KeptDice) -> Value: ...

    def settle(self, value: Value) -> Value:
        """A pool, or what was asked of one, as a plain number."""

    def join(self, pools: Iterable[Value]) -> Value: ...

    def highest_first(self, keys: Sequence[Value]) -> Sequence[int]:
        """The positions of numbers that need not be settled. Ties keep their order."""

    def draw_from(self, members: Value, count: int) -> list[Value]:
        """Of a group or a list, at random and with none put back."""

    def deal(self, table: Table, size: Number) -> Value: ...

    def score(self, pool: Value, table: Table) -> Value: ...

    def cell(self, row: Row) -> Value:
        """A plain value."""

    def show_row(self, table: Table, row: Row, key: Value, cell: Value) -> None: ...


@record
class BuiltIn:
    name: str
    parameters: dict[str, Takes]
    # What it gives, to follow "It gives".
    help: str
    # Each of these three takes the arguments in order, with None for a gap: as values, as types, and in words.
    meaning: Callable[..., Value]
    gives: Callable[..., Type]
    wording: Callable[..., str]
    # How many of the last parameters may be left out, and whether the last may be given any number of times.
    optional: int = 0
    repeats: bool = False
    # Whether it throws dice of its own.
    rolls: bool = False
    # If it keeps some dice of a pool: the function that its name suggests, which picks one of two numbers.
    mistaken_for: str | None = None
    # Whether an author's function or action may take its name. Any that format 1 began without must give way.
    gives_way: bool = False
    # Whether it takes values under names that the rules give, besides its parameters. It is then typed and run apart.
    takes_named_values: bool = False
    # Whether what it gives depends on the order of a list.
    minds_order: bool = False

    def takes(self, position: int) -> Takes:
        kinds = list(self.parameters.values())
        return kinds[min(position, len(kinds) - 1)]

    @property
    def is_pure(self) -> bool:
        """If not, `meaning` takes a Play first."""
        return not self.rolls and all(takes in _PLAIN for takes in self.parameters.values())


def in_order(arguments: Iterable[tuple[int, Value]]) -> list[Value]:
    """Arguments, each with the position of its parameter, as a function takes them."""
    placed = dict(arguments)
    return list(map(placed.get, range(max(placed, default=-1) + 1)))
