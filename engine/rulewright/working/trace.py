"""What happened in a roll, step by step. A run without a Trace records nothing."""

from collections.abc import Mapping, Sequence
from math import inf
from typing import Any, NamedTuple

from rulewright.model.characters import Place, Who
from rulewright.model.core import Term
from rulewright.model.ladders import Ladder, Step
from rulewright.model.lists import ListEntry
from rulewright.model.pools import Faces
from rulewright.model.rules import Action, Input, Outcome
from rulewright.model.values import Definition, Row, Table, Thing, Value
from rulewright.notation.dice import Die
from rulewright.notation.syntax import Call, Node
from rulewright.problems import Span

# The values of the names in a formula, and whether each `if` in it held.
Known = Mapping[Any, Value]


class Worked(NamedTuple):
    """A named value, a call of a function, or a default."""

    subject: Definition | Input
    value: Value
    known: Known
    below: Sequence["Note"]


class Counted(NamedTuple):
    term: Term
    value: Value
    known: Known
    below: Sequence["Note"]


class Throw(NamedTuple):
    """One die: the face that a reroll set aside, if any, and those that add up to its value."""

    rerolled: int | None
    faces: list[int]


class Thrown(NamedTuple):
    node: Node
    pool: Faces
    die: Die
    throws: list[Throw]


class Summed(NamedTuple):
    """What a function made of a pool, or of a group."""

    node: Call
    value: Value
    is_head_count: bool = False


class Found(NamedTuple):
    table: Table
    row: Row
    column: int
    key: Value
    value: Value
    known: Known
    below: Sequence["Note"]


class Picked(NamedTuple):
    """A whole row. It has no key if it was drawn."""

    table: Table
    row: Row
    key: Value


class Stepped(NamedTuple):
    ladder: Ladder
    key: Value
    step: Step


class Chosen(NamedTuple):
    outcome: Outcome
    name: str
    roll: Value


class Rolled(NamedTuple):
    """A `dice` input."""

    wanted: Input
    dice: str
    value: Value
    below: Sequence["Note"]


class About(NamedTuple):
    """What was worked out for another character."""

    who: Who | ListEntry
    below: Sequence["Note"]
    # What it came to, if it was a measure of a member.
    measure: Value = None


class Altered(NamedTuple):
    place: Place
    wanted: Input
    before: Value
    after: Value
    # Another than `after`, if it stopped at a bound.
    aimed_at: Value
    span: Span
    # Others are named by the explainer.
    newcomer: str | None


class Arrived(NamedTuple):
    who: Who
    given: Mapping[Input, Value]
    span: Span
    below: Sequence["Note"]


class Called(NamedTuple):
    action: Action
    node: Call
    given: Mapping[Input, Value]
    outcome: str
    follows: bool
    # None if it is the caller's own.
    actor: Who | None
    below: Sequence["Note"]


class Answered(NamedTuple):
    step: Definition
    text: str
    # None if it is the actor.
    who: Who | None
    answer: str
    is_usual: bool
    # How the default came about.
    below: Sequence["Note"]


class Passed(NamedTuple):
    number: int
    outcome: str
    below: Sequence["Note"]


Note = (
    Answered
    | Worked
    | Counted
    | Thrown
    | Summed
    | Found
    | Picked
    | Stepped
    | Chosen
    | Rolled
    | About
    | Altered
    | Arrived
    | Called
    | Passed
)


class Enough(Exception):
    """The trace has as many notes as were asked for."""


class Trace:
    """Between `open` and `close`, notes gather to go below the one that comes next."""

    def __init__(self, most: float = inf) -> None:
        self.notes: list[Note] = []
        self._outer: list[tuple[list[Note], Thing | None, Who | None]] = []
        self._room = most

    def add(self, note: Note) -> None:
        self.notes.append(note)
        self._room -= 1
        if self._room <= 0:
            raise Enough

    def open(self, subject: Thing | None = None, who: Who | None = None) -> None:
        """Dice are said to be rolled for the innermost `subject`, by the innermost `who`."""
        self._outer.append((self.notes, subject, who))
        self.notes = []

    def close(self) -> list[Note]:
        below, (self.notes, _, _) = self.notes, self._outer.pop()
        return below

    def close_in_place(self) -> None:
        below = self.close()
        self.notes += below

    def subjects(self) -> list[Thing]:
        """Innermost first."""
        return [subject for _, subject, _ in reversed(self._outer) if subject]

    def whose(self) -> Who | None:
        return next((who for _, _, who in reversed(self._outer) if who), None)

    def so_far(self) -> list[Note]:
        return [*(note for notes, _, _ in self._outer for note in notes), *self.notes]
