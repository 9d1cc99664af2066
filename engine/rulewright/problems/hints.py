"""Hints that carry the change that they ask for, so that an editor can make it."""

from collections.abc import Sequence
from typing import NamedTuple

from rulewright.problems.source import Span


class Rewording(NamedTuple):
    """`text` takes the place of the problem's span, or of `part` of it."""

    text: str
    part: str | None = None


class Guess(NamedTuple):
    """Of the spellings that are `known`, the likeliest for what was `typed`."""

    typed: str
    meant: str
    known: Sequence[str]
    rewording: Rewording


class Retyping(NamedTuple):
    """For a fault in the YAML itself: `text` takes the place of these columns of the problem's line."""

    title: str
    start: int
    end: int
    text: str


class Quoting:
    """The value in which the problem lies belongs in quotes."""


class Moving(NamedTuple):
    """The entry whose key is at fault belongs under `key`, beside the key that it is under."""

    key: str


class Unlisting(NamedTuple):
    """The `-` before each of these keys must go."""

    keys: tuple[Span, ...]


class Adding(NamedTuple):
    """This `key: value` belongs under the key that is at fault."""

    entry: str


class Untabbing:
    """The file's indents must be of spaces."""


Remedy = Rewording | Guess | Retyping | Quoting | Moving | Unlisting | Adding | Untabbing


class Hint(str):
    remedy: Remedy
    # The problem's, once it is reported.
    span: Span | None

    @classmethod
    def of(cls, words: str, remedy: Remedy, span: Span | None = None) -> "Hint":
        hint = cls(words)
        hint.remedy, hint.span = remedy, span
        return hint


def write(text: str, words: str = "Write `{}`.", part: str | None = None) -> Hint:
    """For the one right spelling of what is at fault."""
    return Hint.of(words.format(text), Rewording(text, part))


def in_quotes(words: str) -> Hint:
    return Hint.of(words, Quoting())
