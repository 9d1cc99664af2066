"""Does every key find a row, and can every row be found?"""

import math
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from typing import Literal

from rulewright.checking.extents import ENDLESS, Extent
from rulewright.checking.types import Kind, Type, Words
from rulewright.checking.typing_formulas import Lookup
from rulewright.model.facts import Facts
from rulewright.model.index import Index
from rulewright.model.rules import Action, Input, Ladder, Outcome
from rulewright.model.values import NotApplicable, Table, Thing
from rulewright.notation.ranges import ABOVE, BELOW, BOTTOM, TOP, Range, step_and_beyond
from rulewright.problems import Code, Mistake, Report, blame
from rulewright.problems.wording import closest, joined, listed, quoted


def whole_numbers_in(stretch: Range) -> Range | None:
    (low, low_side), (high, high_side) = stretch
    first = BOTTOM if stretch.low == BOTTOM else (math.ceil(low) if low_side == BELOW else math.floor(low) + 1, BELOW)
    last = TOP if stretch.high == TOP else (math.floor(high) if high_side == ABOVE else math.ceil(high) - 1, ABOVE)
    return Range(first, last) if first < last else None


def _landings(index: Index, extent: Extent) -> Iterator[tuple[int, Range]]:
    """Each region that a key can land in, with the values that land there."""
    for low, high in extent.parts:
        part = Range(BOTTOM if low == -ENDLESS else (low, BELOW), TOP if high == ENDLESS else (high, ABOVE))
        for number in range(bisect_left(index.edges, (low, 0)), bisect_left(index.edges, (high, 0)) + 1):
            region = index.region(number)
            shared = Range(max(region.low, part.low), min(region.high, part.high))
            if values := whole_numbers_in(shared) if extent.stepped and low != high else shared:
                yield number, values


def rows_reached(index: Index, key: Type) -> set[int] | None:
    """The positions of the rows that `key` can find; None if it may also find none, or is not known."""
    found = _found(index, key)
    return None if found is None or None in found else {position for position in found if position is not None}


def _found(index: Index, key: Type) -> set[int | None] | None:
    if key.kind is Kind.NUMBER and key.extent:
        rows = [index.regions[number] for number, _ in _landings(index, key.extent)]
        return {index.otherwise if row is None else row for row in rows}
    if key.kind is Kind.FLAG:
        return {index.find(True), index.find(False)}
    return {index.find(word) for word in key.words} if key.words else None


def check_coverage(lookups: Iterable[Lookup], facts: Facts, report: Report) -> None:
    reached: dict[Index, tuple[Thing, set[int | None]]] = {}
    known: dict[tuple[Index, Type], set[int | None] | None] = {}
    for lookup in lookups:
        owner, index, key, _ = lookup
        rows = reached.setdefault(index, (owner, set()))[1]
        if key.ladder and isinstance(owner, Table):
            lookup = lookup._replace(keys=_index_of_steps(lookup, key.ladder, facts, report))
            if any(_is_sure(mistake, owner) for mistake in lookup.keys.mistakes):
                rows.update(index.keys)
                continue
        if (lookup.keys, key) not in known:
            known[lookup.keys, key] = _found(lookup.keys, key)
        found = known[lookup.keys, key]
        is_fixed = len(key.words or ()) == 1 or (key.extent and key.extent.only is not None)
        rows.update(index.keys if found is None or (is_fixed and isinstance(owner, Table)) else found)
        if key.kind is Kind.NUMBER:
            if found and None in found and key.extent and not isinstance(owner, Outcome):
                _report_numbers(lookup, key.extent, report)
        elif key.words:
            rows.update(_check_words(lookup, report))
            if key.may_be_empty and index.otherwise is None and not isinstance(owner, Outcome):
                message = f"{_subject(lookup)} may come to nothing, which {_nothing(lookup)} covers."
                report.warning(lookup.span, Code.GAP, message, "Add `otherwise`.")
        elif (
            key.kind is Kind.TEXT and index.otherwise is None and not key.is_argument and not isinstance(owner, Outcome)
        ):
            message = f"{_subject(lookup)} can be any text, and {_nothing(lookup)} covers the rest."
            report.warning(lookup.span, Code.GAP, message, "Add `otherwise`, or give the input `choices`.")
    offered = {thing.choices_from for thing in facts.needs if isinstance(thing, Input)}
    for index, (owner, rows) in reached.items():
        if (
            not isinstance(owner, Ladder)
            and owner not in offered
            and not (isinstance(owner, Table) and index is owner.columns)
        ):
            _report_unreached(owner, index, rows, report)


def _index_of_steps(lookup: Lookup, ladder: Ladder, facts: Facts, report: Report) -> Index:
    if (lookup.keys, ladder) not in facts.step_indexes:
        index = facts.step_indexes[lookup.keys, ladder] = Index(lookup.keys.keys, "words", ladder.steps)
        for mistake in index.mistakes:
            if _is_sure(mistake, lookup.owner):
                report.note(mistake, lookup.span)
    return facts.step_indexes[lookup.keys, ladder]


def _is_sure(mistake: Mistake, table: Thing) -> bool:
    """A named table may well have rows for other keys than one ladder's steps."""
    return mistake.code is Code.OVERLAP or not table.name or bool(mistake.span and step_and_beyond(mistake.span.text))


def _subject(lookup: Lookup) -> str:
    return quoted(lookup.span.written) if lookup.span.written else "The key"


def _nothing(lookup: Lookup) -> str:
    owner = lookup.owner
    if isinstance(owner, Table):
        return f"no {'column' if lookup.keys is owner.columns else 'row'}" + (f" of `{owner.name}`" * bool(owner.name))
    return f"no step of `{owner.name}`" if isinstance(owner, Ladder) else "no outcome"


def _report_numbers(lookup: Lookup, extent: Extent, report: Report) -> None:
    owner, index = lookup.owner, lookup.keys
    misses = [(number, values) for number, values in _landings(index, extent) if index.regions[number] is None]
    holes = {number: values for number, values in misses if 0 < number < len(index.edges)}
    if isinstance(owner, Ladder):
        # The pass on ladders reports whole-number holes, whatever is looked up.
        holes = {number: values for number, values in holes.items() if not whole_numbers_in(index.region(number))}
    ends = [values for number, values in misses if number in (0, len(index.edges))]
    if holes:
        first = min(holes)
        beside = [index.keys[row] for row in (index.regions[first - 1], index.regions[first + 1]) if row is not None]
        fractions = not any(map(whole_numbers_in, holes.values()))
        hint = (
            "Round it with `floor(...)`, or write the rows like `0+` and `4+`."
            if fractions
            else "Widen a range, or add one."
        )
        subject = f"{_subject(lookup)} ({lookup.span.where})"
        message = f"{subject} {_can_be(extent.exact, holes.values())}, which {_nothing(lookup)} covers."
        report.add(_severity(extent.exact and extent.plain), blame(*beside), Code.GAP, message, hint)
    if ends:
        is_sure = (extent.exact and not extent.has_inputs) or not index.keys
        ends = ends if len(ends) < 4 else [Range(ends[0].low, ends[-1].high)]
        hint = "Cover the rest with an open range such as `10+`, or with `otherwise`."
        if isinstance(owner, Action) and any(outcome.test for outcome in owner.outcomes):
            hint = "Outcomes with an `if` do not count towards this. Give the last one `at: otherwise`."
        elif not is_sure:
            hint = f"{hint} Or keep it in range, with an input's `min` and `max`, or with `clamp(...)`."
        message = f"{_subject(lookup)} {_can_be(extent.exact, ends)}, which {_nothing(lookup)} covers."
        report.add(_severity(is_sure), lookup.span, Code.GAP, message, hint)


def _can_be(is_sure: bool, values: Iterable[Range]) -> str:
    return f"{'can' if is_sure else 'may'} be {joined(map(str, values), 'or')}"


def _severity(is_sure: bool) -> Literal["error", "warning"]:
    return "error" if is_sure else "warning"


def _check_words(lookup: Lookup, report: Report) -> set[int]:
    """Gives the rows that were reported as misspelt."""
    index, possible = lookup.keys, lookup.key.words or Words()
    twins = {"true": "yes", "false": "no"} if lookup.key.kind is Kind.FLAG else {}
    written = (
        lookup.owner.index.words
        if isinstance(lookup.owner, Table) and index is not lookup.owner.columns
        else index.words
    )
    covered = {twins.get(word, word) for word in index.words}
    without_row = {word: spelling for word, spelling in possible.items() if word not in covered}
    misspelt = set()
    for word, position in written.items() if without_row else ():
        is_stranger = (
            word not in possible and word not in twins and not step_and_beyond(word) and position not in misspelt
        )
        is_suspect = index.otherwise is None or not isinstance(lookup.owner, Table) or not lookup.owner.name
        if is_stranger and is_suspect and position in index.keys and (meant := closest(word, without_row, 0.75)):
            message = f"{_subject(lookup)} can never be {quoted(word)}."
            report.error(
                index.keys[position], Code.UNKNOWN_WORD, message, f"Did you mean {quoted(without_row.pop(meant))}?"
            )
            misspelt.add(position)
    missing = [spelling for word, spelling in without_row.items() if word not in report.excused]
    if missing and index.otherwise is None and not isinstance(lookup.owner, Outcome):
        message = f"{_subject(lookup)} can be {listed(missing, 'or')}, which {_nothing(lookup)} covers."
        hint = "Add what is missing, or `otherwise` for all the rest."
        origins = [
            thing.span for thing in (lookup.key.ladder.rungs if lookup.key.ladder else ()) if thing.name in missing
        ]
        report.error(blame(*origins, lookup.span), Code.GAP, message, hint)
    return misspelt


def _report_unreached(owner: Thing, index: Index, reached: set[int | None], report: Report) -> None:
    unreached = [position for position in index.keys if position not in reached and position != index.otherwise]
    if isinstance(owner, Table):
        unreached = [
            row for row in unreached if not all(isinstance(cell, NotApplicable) for cell in owner.rows[row].cells)
        ]
    if unreached:
        keys = [index.keys[position] for position in unreached]
        what = "What is looked up here" if isinstance(owner, Table) else "The roll"
        message = f"{what} can never be {listed((key.text for key in keys), 'or')}."
        report.warning(keys[0], Code.UNREACHABLE, message, "Check the dice and the bounds, or take it away.")
