"""The rolls that a row or an outcome is for."""

from rulewright.checking.analysis import Analysis
from rulewright.comparing.printed import index_of, row_of_outcome
from rulewright.model.core import NotApplicable
from rulewright.model.forms import By
from rulewright.model.index import Index
from rulewright.model.rules import Action, Outcome
from rulewright.model.values import Thing
from rulewright.notation.numbers import show_exactly
from rulewright.notation.ranges import ABOVE, BELOW, Range, is_otherwise, parse_ranges, whole_numbers_in
from rulewright.notation.syntax import Node
from rulewright.notation.words import label_of


def is_whole(analysis: Analysis, thing: Thing) -> bool:
    found = analysis.types.get(thing)
    return bool(found and found.extent and found.extent.whole)


def settled(index: Index | None, position: int, written: str, is_whole: bool = False, in_words: bool = False) -> str:
    """A key as it is written, unless a threshold beside it cuts it short."""
    if index and index.reading != "words" and position != index.otherwise:
        covered = index.ranges_by_row.get(position)
        as_written = parse_ranges(written)
        if covered and as_written and (in_words or covered != sorted(as_written)):
            return ", ".join(_stretch_in_words((is_whole and whole_numbers_in(one)) or one) for one in covered)
    return label_of(written)


def _stretch_in_words(stretch: Range) -> str:
    (low, low_side), (high, high_side) = stretch
    if isinstance(low, float) or isinstance(high, float) or (low_side, high_side) == (BELOW, ABOVE):
        return str(stretch)
    start, end = "over " * (low_side == ABOVE), "under " * (high_side == BELOW)
    return f"{start}{show_exactly(low)} to {end}{show_exactly(high)}"


def range_of(analysis: Analysis, action: Action, outcome: Outcome, in_words: bool = False) -> str | None:
    if not (outcome.at and action.roll):
        return None
    if is_otherwise(outcome.at.text):
        return "any other roll" if any(one.at for one in action.outcomes if one is not outcome) else None
    (index, position), ladder = index_of(analysis, action, outcome), analysis.types[action.roll].ladder
    if ladder and index:
        steps, words = ladder.by_word, index.words_by_row.get(position, ())
        ranks = sorted(steps[word].rank for word in words if word in steps)
        titles = [ladder.rungs[rank].title for rank in ranks]
        if len(ranks) > 2 and len(ranks) == len(steps) - ranks[0]:
            return f"{titles[0]} or better"
        return " or ".join(titles)
    return settled(index, position, outcome.at.text, is_whole(analysis, action.roll), in_words)


def cell_for(analysis: Analysis, action: Action, outcome: Outcome, by: By) -> Node | None:
    """Of a value that goes by the roll, if the outcome leaves it only one row."""
    row = row_of_outcome(analysis, action, outcome, by)
    return row.cells[0] if row and not isinstance(row.cells[0], NotApplicable) else None
