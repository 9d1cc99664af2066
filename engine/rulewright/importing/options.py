"""What whoever imports can say about a file, and the error that asks for it."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

from rulewright.notation.words import fold_word
from rulewright.problems import UsageError

# For `key` and `weights`: there is no such column.
NO_COLUMN = "none"


class File(NamedTuple):
    """Pasted text has an empty `name`."""

    name: str
    data: bytes


class Options(NamedTuple):
    """None leaves it to the file. A column is given by its header, or by its position from 1."""

    # Of the one table, or to go before the name of each of several.
    name: str | None = None
    # Whether the first row names the columns.
    header: bool | None = None
    die: str | None = None
    # The column that holds the keys.
    key: str | None = None
    # The column that says how likely each row is.
    weights: str | None = None
    # The sign before decimals: `.` or `,`.
    decimal: str | None = None
    # For characters: the input that a column gives.
    columns: Mapping[str, str] = MappingProxyType({})


class Reading(NamedTuple):
    """`words` finish the sentence "If ...". `change` has the fields of `Options` that pick it."""

    words: str
    change: Mapping[str, Any]


class TwoReadings(UsageError):
    """It names no option: the command line and the page each offer the readings in their own way."""

    def __init__(self, message: str, first: Reading, second: Reading) -> None:
        super().__init__(message, f"Either {first.words}, or {second.words}.")
        self.readings = (first, second)


class Doubt(str):
    """A note on what was decided, with the other readings that there are."""

    readings: tuple[Reading, ...]

    def __new__(cls, note: str, *readings: Reading) -> "Doubt":
        doubt = super().__new__(cls, note)
        doubt.readings = readings
        return doubt


def column_in(labels: Sequence[str], given: str | None) -> int | None:
    """The position, from 0, of the column that an option gives."""
    if not given or given == NO_COLUMN:
        return None
    numbers = [str(number) for number in range(1, len(labels) + 1)]
    # A number is a position first: in a table without a header, the labels are an entry's cells.
    for names in (numbers, [fold_word(label) for label in labels]):
        if fold_word(given) in names:
            return names.index(fold_word(given))
    return None


def column_name(labels: Sequence[str], at: int) -> str:
    """As an option would give it."""
    return labels[at] if column_in(labels, labels[at]) == at else str(at + 1)
