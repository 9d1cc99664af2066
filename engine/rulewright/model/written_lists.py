"""Lists as people write them: on a sheet, on the command line, in JSON and in Python."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import Any, NamedTuple

from rulewright import limits
from rulewright.model.lists import NAME, Entries, ListEntry, too_many_entries
from rulewright.model.values import Value
from rulewright.problems import Code, Mistake
from rulewright.problems.wording import quoted

_SEVERAL = re.compile(r"(?P<word>.*?\S)\s*\*\s*(?P<times>[0-9]{1,9})", re.DOTALL)
# As people also write it, for a hint.
SEVERAL_OTHERWISE = re.compile(
    r"(?P<count>[1-9][0-9]?) ?(?:[*×]|x )? ?(?P<name>[^\W\d].*)|(?P<same>.+?) ?[x*×] ?(?P<times>[1-9][0-9]?)"
)


class Word(str):
    """The word of one entry, even if it ends like `*3`."""


class Written(NamedTuple):
    """Some entries that are alike, with their values as they were given."""

    word: object
    values: Mapping[Any, object]
    times: int


def several_in(typed: str) -> tuple[str, int]:
    """`word*3` is three."""
    found = None if isinstance(typed, Word) else _SEVERAL.fullmatch(typed.strip())
    return (found["word"], int(found["times"])) if found else (typed.strip(), 1)


def written_entries(given: object) -> Iterator[Written]:
    """Of a list; or of text with commas between its entries, in which one that has a comma is in double quotes."""
    if isinstance(given, str):
        given = [
            part for line in csv.reader(given.splitlines(), skipinitialspace=True) for part in line if part.strip()
        ]
    if isinstance(given, Mapping):
        hint = "Write it like `[one, another*3]`, or with a `-` before each entry."
        raise Mistake(Code.WRONG_SHAPE, "A list is needed here, and this is a mapping.", hint)
    count = 0
    for item in given if isinstance(given, list | tuple | Entries) else [] if given is None else [given]:
        written = written_entry(item)
        if (count := count + written.times) > limits.ENTRIES:
            raise too_many_entries()
        yield written


def written_entry(item: object) -> Written:
    if isinstance(item, ListEntry):
        return Written(item.word, {thing.name: value for thing, value in item.values}, 1)
    if isinstance(item, Mapping) and item.get(NAME) is not None and not isinstance(item[NAME], Mapping | list):
        return Written(item[NAME], {key: value for key, value in item.items() if key != NAME}, 1)
    values: Any = {}
    if isinstance(item, Mapping) and item:
        (item, values), *beside = item.items()
        # What is not indented far enough stands beside its word.
        values = dict(beside) if values is None else _values_of(item, values, bool(beside))
    if item is None or isinstance(item, Mapping | list | tuple) or not str(item).strip():
        hint = "Write a word; or one with values of its own, like `word: {size: 2}`."
        raise Mistake(Code.WRONG_SHAPE, "This entry has no word.", hint)
    word, times = several_in(item) if isinstance(item, str) else (item, 1)
    return Written(word, values, times)


def _values_of(word: object, values: object, has_more: bool) -> object:
    if has_more:
        raise Mistake(Code.WRONG_SHAPE, f"{quoted(word)} shares its entry with another.", "Put a `-` before each.")
    if not isinstance(values, Mapping):
        hint = "Name the value, as in `word: {size: 2}`. If the `:` is part of the word, put it all in quotes."
        if str(values).isdecimal():
            hint = f"For that many, write `{word}*{values}`. A value of its own needs a name: `{{...: {values}}}`."
        raise Mistake(Code.WRONG_SHAPE, f"It is not clear what {quoted(values)} says of {quoted(word)}.", hint)
    return values


def plain_entry(entry: ListEntry) -> Value:
    """Its word; or, if it has values of its own, a dict."""
    word = Word(entry.word) if isinstance(entry.word, str) else entry.word
    own = {thing.name: str(value) if isinstance(value, str) else value for thing, value in entry.values}
    return {NAME: word, **own} if own else word


def plain_list(entries: Entries | list[Value]) -> list[Value]:
    return entries if isinstance(entries, list) else list(map(plain_entry, entries))


def runs_in(entries: Entries | list[Value]) -> list[Written]:
    """Neighbours that are alike are one."""
    each = (written_entry(one)[:2] for one in plain_list(entries))
    return [Written(word, values, len(list(run))) for (word, values), run in groupby(each)]


def lacking_in(entries: list[Value], others: list[Value]) -> list[Value]:
    """Of two plain lists, the entries of the first that the second has no match for."""

    def key(entry: Value) -> object:
        return tuple(entry.items()) if isinstance(entry, dict) else entry

    left, found = Counter(map(key, others)), []
    for entry in entries:
        left[key(entry)] -= 1
        found += [entry] * (left[key(entry)] < 0)
    return found
