"""The roll that picked an outcome, in a few words."""

from itertools import takewhile

from rulewright.checking.analysis import Analysis
from rulewright.model.rules import Action
from rulewright.running.result import Result

# More are left to the working.
_MOST_THROWS = 3
_LONGEST_THROW = 40


def deciding_roll(analysis: Analysis, action: Action, result: Result) -> str:
    """Its total and its dice, without those that the outcome went on to roll. It is empty if there is none."""
    if not (action.roll and action.has_outcomes and result.dice) or result.roll is None or action.loops:
        return ""
    lines = result.working
    at = next((at for at, line in enumerate(lines) if not line.depth and line.label == action.roll.title), None)
    if at is None:
        return ""
    behind = [*lines[: at + 1], *takewhile(lambda line: line.depth, lines[at + 1 :])]
    throws = [" ".join(str(line).split()) for line in behind if line.kind == "dice"]
    if not throws:
        return ""
    total = f"Rolled {analysis.title_of_value(action.roll, result.roll)}"
    if len(throws) > _MOST_THROWS or any(len(throw) > _LONGEST_THROW for throw in throws):
        return total
    if lines[at].kind == "dice" and lines[at].detail:
        return " · ".join([f"{total} ({lines[at].detail})", *throws[:-1]])
    return " · ".join([total, *throws])
