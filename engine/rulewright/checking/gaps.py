"""Says what a key can be that no row covers."""

from collections.abc import Container, Iterable

from rulewright.checking.keys import Search, landings
from rulewright.domains.extents import Extent
from rulewright.domains.types import Words
from rulewright.model.ladders import Ladder
from rulewright.model.rules import Action
from rulewright.model.values import Kind, Table
from rulewright.notation.ranges import BOTTOM, TOP, Range, step_and_beyond, whole_numbers_in
from rulewright.problems import Code, Report, blame
from rulewright.problems.wording import closest, did_you_mean, joined, listed, quoted

_FLAG_TWINS = {"true": "yes", "false": "no"}


def report_numbers(search: Search, extent: Extent, report: Report) -> None:
    index = search.keys
    misses = [(number, values) for number, values in landings(index, extent) if index.regions[number] is None]
    holes = {number: values for number, values in misses if 0 < number < len(index.edges)}
    if isinstance(search.owner, Ladder):
        # The pass on ladders reports whole-number holes, whatever is looked up.
        holes = {number: values for number, values in holes.items() if not whole_numbers_in(index.region(number))}
    if holes:
        _report_holes(search, extent, holes, report)
    if ends := [values for number, values in misses if number in (0, len(index.edges))]:
        _report_ends(search, extent, ends if len(ends) < 4 else [Range(ends[0].low, ends[-1].high)], report)


def _report_holes(search: Search, extent: Extent, holes: dict[int, Range], report: Report) -> None:
    index, first = search.keys, min(holes)
    beside = [index.keys[row] for row in (index.regions[first - 1], index.regions[first + 1]) if row is not None]
    hint = "Widen a range, or add one."
    if not any(map(whole_numbers_in, holes.values())):
        hint = "Give its inputs `type: integer`, round it with `floor(...)`, or write the rows like `0+` and `4+`."
    subject = f"{search.subject} ({search.span.where})"
    message = f"{subject} {_can_be(extent.exact, holes.values())}, which {search.nothing_covers}."
    report.add("error" if extent.exact and extent.plain else "warning", blame(*beside), Code.GAP, message, hint)


def _report_ends(search: Search, extent: Extent, ends: list[Range], report: Report) -> None:
    is_sure = (extent.tight and not extent.has_inputs) or not search.keys.keys
    hint = f"Cover the rest with {_open_ranges(search, ends)}`otherwise`."
    if isinstance(search.owner, Action) and any(outcome.test for outcome in search.owner.outcomes):
        hint = f"{hint} Outcomes with an `if` do not count towards this."
    if not is_sure:
        hint = f"{hint} Or keep it in range, with an input's `min` and `max`, or with `clamp(...)`."
    message = f"{search.subject} {_can_be(extent.tight, ends)}, which {search.nothing_covers}."
    report.add("error" if is_sure else "warning", search.span, Code.GAP, message, hint)


def _open_ranges(search: Search, ends: list[Range]) -> str:
    """Those that would cover what lies below the first row and above the last."""
    if not (edges := search.keys.edges):
        return ""
    below = [Range(BOTTOM, end.high) for end in ends if end.high <= edges[0]][-1:]
    above = [Range(end.low, TOP) for end in ends if end.low >= edges[-1]][:1]
    ranges = [quoted(str(one)) for one in (*below, *above)]
    return f"{joined(ranges)}, or with " if ranges else ""


def _can_be(is_sure: bool, values: Iterable[Range]) -> str:
    return f"{'can' if is_sure else 'may'} be {joined(map(str, values), 'or')}"


def report_words(search: Search, possible: Words, lost: Container[str], report: Report) -> set[int]:
    """Gives the rows that turn out to be misspelt, which is why their word had none."""
    key = search.key
    covered = {_FLAG_TWINS.get(word, word) if key.kind is Kind.FLAG else word for word in search.keys.words}
    without_row = {word: spelling for word, spelling in possible.items() if word not in covered}
    misspelt = _report_misspelt(search, key.words or possible, without_row, report) if without_row else set()
    missing = [spelling for word, spelling in without_row.items() if word not in lost]
    if missing and search.must_find:
        message = f"{search.subject} can be {listed(missing, 'or')}, which {search.nothing_covers}."
        origins = [rung.span for rung in key.ladder.rungs if rung.name in missing] if key.ladder else []
        hint = "Add what is missing, or `otherwise` for all the rest."
        report.error(blame(*origins, search.span), Code.GAP, message, hint)
    elif key.may_be_empty and search.must_find:
        message = f"{search.subject} may come to nothing, which {search.nothing_covers}."
        report.warning(search.span, Code.GAP, message, "Add `otherwise`.")
    return misspelt


def _report_misspelt(search: Search, possible: Words, without_row: dict[str, str], report: Report) -> set[int]:
    """Takes the words that were meant out of `without_row`."""
    owner, index = search.owner, search.keys
    if isinstance(owner, Table) and owner.name and index.otherwise is not None:
        return set()  # Its other rows may be for other lookups.
    as_written = owner.index if isinstance(owner, Table) and index.keys is owner.index.keys else index
    misspelt = set()
    for word, position in as_written.words.items():
        is_stranger = word not in possible and word not in _FLAG_TWINS and not step_and_beyond(word)
        if is_stranger and position not in misspelt and (meant := closest(word, without_row, 0.75)):
            hint = did_you_mean(word, without_row[meant], without_row.values())
            del without_row[meant]
            report.error(
                index.keys[position], Code.UNKNOWN_WORD, f"{search.subject} can never be {quoted(word)}.", hint
            )
            misspelt.add(position)
    return misspelt
