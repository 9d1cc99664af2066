"""Does every key find a row, and can every row be found?"""

from collections.abc import Iterable

from rulewright.checking.gaps import report_numbers, report_words
from rulewright.checking.keys import Search, holes_in, rows_found
from rulewright.domains.types import Type, Words
from rulewright.model.core import NotApplicable
from rulewright.model.index import Index
from rulewright.model.ladders import Ladder
from rulewright.model.questions import choices_from
from rulewright.model.rules import Rules
from rulewright.model.values import Kind, Table, Thing
from rulewright.notation.ranges import step_and_beyond
from rulewright.problems import Code, Report, blame
from rulewright.problems.wording import listed, quoted

StepIndexes = dict[tuple[Index, Ladder], Index]

_COMMON_DICE = (4, 6, 8, 10, 12, 20, 100)


def check_coverage(searches: Iterable[Search], rules: Rules, report: Report) -> StepIndexes:
    """Gives the index of each table that is looked up with the steps of a ladder."""
    step_indexes: StepIndexes = {}
    reached: dict[Index, tuple[Thing, set[int | None]]] = {}
    without_fault: set[tuple[Index, Type, Type | None]] = set()
    for search in searches:
        if (search.keys, search.key, search.guarded) not in without_fault:
            rows = _check(search, step_indexes, rules, report)
            reached.setdefault(search.keys, (search.owner, set()))[1].update(rows)
            if None not in rows and (search.key.kind is not Kind.TEXT or search.key.words):
                without_fault.add((search.keys, search.key, search.guarded))
    offered = set(map(choices_from, rules.things()))
    lenders = rules.borrowed.lenders
    lent_files = {name.span.source for name in rules.borrowed.meanings}
    for index, (owner, rows) in reached.items():
        is_columns = isinstance(owner, Table) and index is owner.columns
        # What is borrowed may have rows for rules that were not.
        if not (
            isinstance(owner, Ladder)
            or owner in offered
            or is_columns
            or owner.span.source in lent_files
            or owner in lenders
        ):
            _report_unreached(owner, index, rows, report)
    for table in rules.tables.values():
        if table.whole and table.index not in reached and table not in offered:
            _check_unused(table, report)
    return step_indexes


def check_keys(searches: Iterable[Search], step_indexes: StepIndexes, rules: Rules, report: Report) -> None:
    """For lookups that no roll makes, and that so reach no row."""
    for search in searches:
        _check(search, step_indexes, rules, report)


def _check(search: Search, step_indexes: StepIndexes, rules: Rules, report: Report) -> set[int | None]:
    """Gives the rows that are not to be called unreachable, and None if the key may find none."""
    key, every_row = search.key, set[int | None](search.keys.keys)
    if isinstance(search.owner, Table) and key.kind in (Kind.STEP, Kind.TEXT):
        if not (index := _read_for_steps(search, step_indexes, report)):
            return every_row
        search = search._replace(keys=index)
    found = rows_found(search.keys, key)
    if found is None:
        if key.kind is Kind.TEXT and search.must_find and not key.is_argument:
            message = f"{search.subject} can be any text, and {search.nothing_covers} the rest."
            report.warning(search.span, Code.GAP, message, "Add `otherwise`, or give the input `choices`.")
        return every_row
    left = search.guarded or key
    if left.words:
        found |= report_words(search, left.words, rules.lost_anywhere, report)
    elif None in found and left.extent and search.must_find:
        report_numbers(search, left.extent, report)
    # Picking out one fixed row says nothing against the others.
    return found | every_row if key.only is not None and isinstance(search.owner, Table) else found


def _read_for_steps(search: Search, step_indexes: StepIndexes, report: Report) -> Index | None:
    """The table's index, with keys such as `fair or better` spelt out for the key's ladder; None if they are wrong."""
    index, ladder = search.keys, search.key.ladder
    if not ladder:
        words = search.key.words or Words()
        beyond = [index.keys[row] for word, row in index.words.items() if step_and_beyond(word) and word not in words]
        if beyond and words:
            message = f"{quoted(beyond[0].text)} needs a step of a ladder, and {search.subject} is only a word."
            report.error(search.span, Code.WRONG_TYPE, message, "Read a call's `.roll`, or list the row's words.")
        return None if beyond and words else index
    if (index, ladder) not in step_indexes:
        step_indexes[index, ladder] = Index(index.keys, "words", ladder.steps)
    mistakes = [
        mistake
        for mistake in step_indexes[index, ladder].mistakes
        # A named table may well have rows for other keys than one ladder's steps.
        if mistake.code is Code.OVERLAP
        or not search.owner.name
        or (mistake.span and step_and_beyond(mistake.span.text))
    ]
    for mistake in mistakes:
        report.note(mistake, search.span)
    return None if mistakes else step_indexes[index, ladder]


def _report_unreached(owner: Thing, index: Index, reached: set[int | None], report: Report) -> None:
    rows = [row for row in index.keys if row not in reached and row != index.otherwise]
    if isinstance(owner, Table):
        rows = [row for row in rows if not all(isinstance(cell, NotApplicable) for cell in owner.rows[row].cells)]
    if rows:
        what = "What is looked up here" if isinstance(owner, Table) else "The roll"
        message = f"{what} can never be {listed((index.keys[row].text for row in rows), 'or')}."
        report.warning(
            index.keys[rows[0]], Code.UNREACHABLE, message, "Check the dice and the bounds, or take it away."
        )


def _check_unused(table: Table, report: Report) -> None:
    """No rule reads it, but if its rows run from 1 to a common die's top face, players will roll on it."""
    ranges = list(table.index.ranges())
    if not ranges or table.index.otherwise is not None:
        return
    is_for_a_die = ranges[0][0].low[0] == 1 and ranges[-1][0].high[0] in _COMMON_DICE
    if is_for_a_die and any(covered.low[0] < covered.high[0] for covered, _ in ranges):
        for hole, one, other in holes_in(table.index):
            span = blame(table.index.keys[one], table.index.keys[other])
            report.warning(span, Code.GAP, f"No row of `{table.name}` covers {hole}.", "Widen a range, or add one.")
