"""Odds and differences as CSV that is safe to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import product

from rulewright.comparing.changes import Difference
from rulewright.model.showing import say, show_list
from rulewright.odds.result import Odds
from rulewright.reports.advice import advice_in_words, for_advice
from rulewright.reports.data import plain_number
from rulewright.reports.differences import Comparison
from rulewright.reports.goals import BEST, USUAL, goal_of, with_best_play, with_the_usual
from rulewright.reports.measures import UNKNOWN, Measure, columns_of, measures_of
from rulewright.reports.odds import Sweep
from rulewright.reports.terminal import printable

_TITLES = {
    "outcome": "chance of",
    "follow-up": "chance of follow-up",
    "chance": "chance of effect",
    "mean": "mean of",
    "any": "chance of any",
}
Rows = Iterator[Sequence[object]]

_MONTH = (
    "(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|(nov|dec)(ember)?)"
)
# What a spreadsheet would run as a formula, or turn into a date, a time or another number.
_NOT_READ_AS_TEXT = re.compile(
    rf"""\s*( [=+\-@] | \d+[-/:]\d | (
        {_MONTH}[-/.\s]*\d+([-/,\s]+\d+)? | \d+[-/.\s]*{_MONTH}([-/.,\s]*\d+)? | \d+\.\d+\.\d+
        | \d+\s*[ap]m | \d+\s+\d+/\d+ | \d+e[-+]?\d+ | 0\d+ | \(\d+\)
    )\s*$ )""",
    re.IGNORECASE | re.VERBOSE,
)


def to_csv(rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([_cell(value) for value in row] for row in rows)
    return text.getvalue().removesuffix("\n")


def _cell(value: object) -> object:
    value = show_list(value) if isinstance(value, list) else value
    if isinstance(value, str):
        return "'" * bool(_NOT_READ_AS_TEXT.match(value)) + printable(value)
    return plain_number(value) if isinstance(value, Fraction) else value


def _title(measure: Measure) -> str:
    if measure.is_place:
        value = f": {say(measure.value)}" if measure.kind == "value" else ""
        return f"{'mean' if measure.kind == 'mean' else 'chance'} of final {measure.subject}{value}"
    if measure.kind == "value":
        return f"chance of effect {measure.name}: {measure.value}"
    return f"{_TITLES[measure.kind]} {measure.name}"


def _figure(measure: Measure, odds: Odds) -> Fraction | str:
    return measure.of(odds) if measure.is_known(odds) else UNKNOWN


def _caveats(cells: Sequence[Sequence[Odds]]) -> tuple[list[str], list[tuple[object, ...]]]:
    """The titles of the columns that say how far to trust the figures, and their values for each cell."""
    columns: dict[str, Sequence[object]] = {
        "estimated from rolls": [min((one.samples for one in sides if one.samples), default=None) for sides in cells],
        "chance cut short": [max(odds.left_out for odds in sides) for sides in cells],
        "rolls that the margin needs": [
            max((one.shortfall.samples for one in sides if one.shortfall), default=None) for sides in cells
        ],
    }
    titles = [title for title, values in columns.items() if any(values)]
    return titles, [tuple(columns[title][cell] for title in titles) for cell in range(len(cells))]


def odds_as_rows(sweep: Sweep, only: Sequence[str] = ()) -> Rows:
    """A sweep has a row for each cell, ready to chart; a single cell has a row for each of its chances."""
    measures = measures_of(sweep.analysis, sweep.cells, only)
    title, notes = _caveats([[odds] for odds in sweep.cells])
    if sweep.axes:
        measures = sorted(columns_of(measures, sweep.cells), key=lambda measure: measure.kind == "any")
        play = _best_play_columns(sweep, goal_of(sweep))
        yield [*sweep.axes, *map(_title, measures), *play, *title]
        for cell, (values, odds) in enumerate(zip(product(*sweep.axes.values()), sweep.cells, strict=True)):
            figures = (_figure(measure, odds) for measure in measures)
            yield [*values, *figures, *(column[cell] for column in play.values()), *notes[cell]]
        return
    odds = sweep.cells[0]
    note = notes[0]
    yield ["kind", "name", "value", "chance", "mean", *title]
    for measure in measures:
        if not (effect := measure.effect_in(odds) if measure.is_effect else None):
            yield [measure.kind, measure.name, None, measure.of(odds), None, *note]
            continue
        place = "place length" if measure.is_length else "place"
        whole, each = (place, f"{place} value") if measure.is_place else ("effect", "value")
        yield [whole, measure.name, None, effect.chance, effect.mean if measure.is_known(odds) else UNKNOWN, *note]
        yield from ([each, measure.name, value, chance, None, *note] for value, chance in effect.listed.items())
    if not only:
        yield from (
            ["path", " > ".join(path), None, chance, None, *note] for path, chance in (odds.paths or {}).items()
        )
    yield from ([*row, *note] for row in _best_play_rows(sweep))


def _best_play_columns(sweep: Sweep, goal: Measure | None) -> dict[str, Sequence[object]]:
    if not goal:
        return {}
    usual = (with_the_usual(goal, odds) for odds in sweep.cells)
    return {
        f"{_title(goal)} with {BEST}": [with_best_play(goal, odds) for odds in sweep.cells],
        f"{_title(goal)} with {USUAL}": [UNKNOWN if figure is None else figure for figure in usual],
        **{f"best answer to {name}": advice for name, advice in advice_in_words(for_advice(sweep).cells).items()},
    }


def _best_play_rows(sweep: Sweep) -> Rows:
    if not (goal := goal_of(sweep)):
        return

    def chance_and_mean(figure: object) -> list[object]:
        return [None, UNKNOWN if figure is None else figure][:: 1 if goal.kind == "mean" else -1]

    odds = sweep.cells[0]
    yield ["goal", goal.name, BEST, *chance_and_mean(with_best_play(goal, odds))]
    yield ["goal", goal.name, USUAL, *chance_and_mean(with_the_usual(goal, odds))]
    for name, question in odds.questions.items():
        yield from (["answer", name, answer, None, times] for answer, times in question.answers.items())
    yield from (
        ["best answer", name, advice, None, None]
        for name, (advice,) in advice_in_words(for_advice(sweep).cells).items()
    )
    if odds.next:
        yield from (
            ["next", odds.next.question, one, *chance_and_mean(worth)] for one, worth in odds.next.worth.items()
        )


def changes_as_rows(difference: Difference) -> Rows:
    yield ["path", "kind", "old", "new"]
    yield from ([change.path, change.kind, change.old, change.new] for change in difference.changes)


def comparison_as_rows(comparison: Comparison) -> Rows:
    axes = comparison.new.axes
    titles, notes = _caveats(comparison.cells)
    yield [*axes, "figure", "before", "after", "change", *titles, *["margin of change"] * comparison.is_estimated]
    goal = goal_of(comparison.new, comparison.old)
    play = [_best_play_columns(side, goal) for side in (comparison.old, comparison.new)]
    for cell, values in enumerate(product(*axes.values())):
        for measure in comparison.measures:
            figures = [_figure(measure, odds) for odds in comparison.cells[cell]]
            change = comparison.changes[measure][cell] if comparison.is_known(measure, cell) else UNKNOWN
            margin = comparison.margins[measure][cell] if comparison.is_known(measure, cell) else None
            margins = [UNKNOWN if margin is None else margin] * comparison.is_estimated
            yield [*values, _title(measure), *figures, change, *notes[cell], *margins]
        for title in play[0] | play[1]:
            old, new = (side[title][cell] if title in side else None for side in play)
            gain = new - old if isinstance(old, Fraction) and isinstance(new, Fraction) else None
            yield [*values, title, old, new, gain, *notes[cell], *[None] * comparison.is_estimated]
