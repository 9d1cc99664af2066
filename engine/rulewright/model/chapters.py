"""The order in which the author wants the rules read."""

from typing import Literal, get_args

from rulewright.model.passages import Passage
from rulewright.model.values import Thing
from rulewright.notation.syntax import record
from rulewright.problems import Span

# All of that section that is placed nowhere else.
Rest = Literal["inputs", "characters"]
RESTS: tuple[Rest, ...] = get_args(Rest)


@record
class Chapter:
    """Nothing is in two chapters, or twice in one."""

    title: str
    span: Span
    contents: tuple[Passage | Thing | Rest, ...]


def key_of_passage(number: int) -> str:
    """In a path. A chapter's passages count from 1."""
    return "rule" if number == 1 else f"rule {number}"
