"""Words for a part of a formula, which know when they need brackets."""

import ast
from typing import NamedTuple

from rulewright.notation.dice import DICE
from rulewright.notation.formulas import ATOM, OR
from rulewright.problems.wording import all_of

# A phrase that does not show where it ends, such as "the lesser of a and b", binds as loosely as "or".
OPEN = OR
COMPARISONS: dict[type, str] = {
    ast.Eq: "",
    ast.NotEq: "not ",
    ast.Lt: "under ",
    ast.LtE: "at most ",
    ast.Gt: "over ",
    ast.GtE: "at least ",
    ast.In: "one of ",
    ast.NotIn: "not one of ",
}


class Phrase(NamedTuple):
    words: str
    # How tightly it holds together, in the levels of formulas.
    binds: int = ATOM
    # It is an author's text, which inside a formula could be taken for more of the formula.
    needs_quotes: bool = False

    def at(self, level: int) -> str:
        return f"“{self.words}”" if self.needs_quotes else f"({self.words})" if self.binds < level else self.words


def several(items: list[str]) -> Phrase:
    return Phrase(all_of(items) or "nothing", OPEN if items[1:] else ATOM)


def worded(words: str) -> Phrase:
    return Phrase(words, ATOM if DICE.fullmatch(words) else OPEN)
