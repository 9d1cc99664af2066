"""Functions that make lists, entries and characters."""

from typing import NoReturn

from rulewright.built_ins.record import BuiltIn, Takes
from rulewright.domains.types import GROUP, UNKNOWN


def _not_in_a_formula(*arguments: object) -> NoReturn:
    raise AssertionError("a function that takes named values is run apart")


ALL = BuiltIn(
    "all",
    {"table": Takes.ROWS},
    "a list with an entry for each row",
    lambda play, rows: rows,
    lambda rows: rows,
    "all of {}".format,
    gives_way=True,
)
ENTRY = BuiltIn(
    "entry",
    {"word": Takes.WORD},
    "a new entry for a list, with any values of its own that you name after the word",
    _not_in_a_formula,
    lambda word: UNKNOWN,
    str,
    gives_way=True,
    takes_named_values=True,
)
NEW = BuiltIn(
    "new",
    {"kind": Takes.WORD, "n": Takes.NUMBER},
    "a group of `n` fresh characters from that entry of `characters`, with any inputs that you name after those",
    _not_in_a_formula,
    lambda kind, n=None: GROUP,
    lambda kind, n="1": f"{n} new {kind}",
    optional=1,
    rolls=True,
    gives_way=True,
    takes_named_values=True,
)
