"""What whoever imports can say about a file, and the error that asks for it."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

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
