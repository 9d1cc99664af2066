"""Small pieces of messages: lists, counts and suggestions."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from itertools import islice

from rulewright.problems.hints import Guess, Hint, Rewording

_MOST_LISTED = 14
_MOST_COMPARED = 2_000
_LONGEST_QUOTED = 60


def quoted(text: object) -> str:
    line = " ".join(str(text).split())
    return f"`{line if len(line) <= _LONGEST_QUOTED else line[:_LONGEST_QUOTED] + '…'}`"


def all_of(items: Sequence[str], last: str = "and") -> str:
    """A list in a sentence, however long it is."""
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if items[1:] else "".join(items)


def joined(items: Iterable[str], last: str = "and") -> str:
    *others, final = list(items) or ["nothing"]
    if len(others) >= _MOST_LISTED:
        others, final = others[: _MOST_LISTED - 1], f"{len(others) - _MOST_LISTED + 2} more"
    return all_of([*others, final], last)


def listed(items: Iterable[object], last: str = "and") -> str:
    return joined(map(quoted, items), last)


def counted(number: int, one: str, many: str | None = None) -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def closest(typed: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    spellings = {name.casefold()[:_LONGEST_QUOTED]: name for name in islice(known, _MOST_COMPARED)}
    words = sorted(typed.casefold().split("_"))
    if reordered := next((name for key, name in spellings.items() if sorted(key.split("_")) == words), None):
        return reordered
    matches = get_close_matches(typed.casefold()[:_LONGEST_QUOTED], spellings, n=1, cutoff=cutoff)
    return spellings[matches[0]] if matches else None


def did_you_mean(typed: str, meant: str, known: Iterable[str], rewording: Rewording | None = None) -> Hint:
    guess = Guess(typed, meant, list(islice(known, _MOST_COMPARED)), rewording or Rewording(meant, typed))
    return Hint.of(f"Did you mean {quoted(meant)}?", guess)


def suggest(typed: str, known: Iterable[str], otherwise: str | None = None) -> str | None:
    """The likeliest spelling; failing that `otherwise`, or what there is to choose from."""
    choices = list(islice(known, _MOST_COMPARED))
    if match := closest(typed, choices):
        return did_you_mean(typed, match, choices)
    if otherwise is not None:
        return otherwise or None
    return f"Choose from {listed(choices, 'or')}." if choices else None
