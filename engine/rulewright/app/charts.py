"""Decides what to draw for a sweep: one chart that sums it up, and one for each outcome, effect and place."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import accumulate, groupby
from typing import Any

from rulewright.app import shapes
from rulewright.app.asking import Data
from rulewright.app.shapes import Series
from rulewright.model.showing import show_value
from rulewright.odds.result import Odds
from rulewright.reports.colours import colours_of
from rulewright.reports.differences import Comparison
from rulewright.reports.figures import show_chance
from rulewright.reports.labels import owner_of
from rulewright.reports.links import capitalised
from rulewright.reports.measures import PLACES, Measure, columns_of, measures_of
from rulewright.reports.odds import Sweep, runs_of

_MOST_BARS, _MOST_COLUMNS, _MOST_TEXTS = 40, 60, 12


class Charts:
    def __init__(self, sweep: Sweep, comparison: Comparison | None) -> None:
        self.comparison = comparison
        self.sweep = sweep if comparison else sweep.ranked()
        self.sides = (
            {"Without house rules": comparison.old, "With house rules": sweep} if comparison else {"": self.sweep}
        )
        self.cells = [odds for side in reversed(self.sides.values()) for odds in side.cells]
        self.measures = list(map(self._with_owner, measures_of(sweep.analysis, self.cells)))

    def _with_owner(self, measure: Measure) -> Measure:
        """A place goes by whose it is, unless that is varied."""
        sweep, cast = self.sweep, self.sweep.cast
        if not (cast and measure.is_place and measure.name in cast.places):
            return measure
        is_varied = measure.name.partition(".")[0] in sweep.axes and "." in measure.name
        wanted = list(sweep.analysis.rules.inputs.values())[cast.places[measure.name].slot]
        owner = owner_of(cast, measure.name)
        return (
            measure if is_varied else measure._replace(title=f"final {wanted.title}{f' of {owner}' if owner else ''}")
        )

    def as_data(self) -> list[Data]:
        charts = [
            {"key": f"{one.group}:{one.name}".casefold(), "group": one.group, "label": capitalised(one.title)}
            | {"shapes": list(self._of(one))}
            for one in self.measures
            if self.sweep.axes or one.is_effect
        ]
        if len(self.measures) == 1 and charts:
            return charts
        return [{"key": "", "group": "", "label": "Everything, in brief", "shapes": list(self._in_brief())}, *charts]

    def _in_brief(self) -> Iterator[Data]:
        outcomes = [one for one in self.measures if one.kind == "outcome"]
        if not self.sweep.axes:
            for group, measures in groupby(self.measures, lambda one: one.group):
                yield from self._group_in_one_cell(group, list(measures))
            return
        if outcomes and len(self.sweep.axes) == 1:
            yield from self._stacks(outcomes)
        lead = self.comparison and self.comparison.most_changed
        effects = [one for one in self.measures if one.is_effect and (not lead or one.name == lead.name)]
        shown = outcomes if outcomes and len(self.sweep.axes) > 1 else effects[:1] or self.measures[: not outcomes]
        for measure in shown[:_MOST_TEXTS]:
            yield from self._of(measure)

    def _of(self, measure: Measure) -> Iterator[Data]:
        if not self.sweep.axes:
            yield from self._table("", measure.with_its_chance(self.cells))
            yield from self._values(measure)
            return
        texts = [] if measure.is_place else measure.texts_in(self.cells)
        for one in [*columns_of([measure], self.cells), *texts][:_MOST_TEXTS]:
            yield from self._along(one) if len(self.sweep.axes) == 1 else self._across(one)

    def _series(self, label: str, pairs: Sequence[tuple[Measure, Odds]]) -> Series:
        figures = [measure.of(odds) if measure.is_known(odds) else None for measure, odds in pairs]
        return Series(label, figures, [measure.show(odds) for measure, odds in pairs])

    def _changes(self, pairs: Sequence[tuple[Measure, int]]) -> list[Series]:
        if not (comparison := self.comparison):
            return []
        figures = [comparison.change(*pair) for pair in pairs]
        label = "Change" if all(measure.kind == "mean" for measure, _ in pairs) else "Change (chances in points)"
        return [Series(label, figures, [comparison.show_change(*pair) for pair in pairs], is_drawn=False)]

    def _of_one_cell(self, measures: Sequence[Measure]) -> list[Series]:
        series = [self._series(name, [(one, side.cells[0]) for one in measures]) for name, side in self.sides.items()]
        return series + self._changes([(one, 0) for one in measures])

    def _of_every_cell(self, measure: Measure) -> list[Series]:
        series = [self._series(name, [(measure, odds) for odds in side.cells]) for name, side in self.sides.items()]
        return series + self._changes([(measure, cell) for cell in range(len(self.sweep.cells))])

    def _group_in_one_cell(self, group: str, measures: list[Measure]) -> Iterator[Data]:
        columns = columns_of(measures, self.cells)
        if group == PLACES:
            yield from self._table(group, columns)
            return
        if chances := [one for one in columns if one.kind != "mean"][:_MOST_BARS]:
            yield shapes.bars(group, [capitalised(one.label) for one in chances], self._of_one_cell(chances), 1)
        yield from self._table("" if chances else group, [one for one in columns if one.kind == "mean"])

    def _table(self, title: str, measures: Sequence[Measure]) -> Iterator[Data]:
        if measures:
            yield shapes.table(title, [capitalised(one.label) for one in measures], self._of_one_cell(measures))

    def _values(self, measure: Measure) -> Iterator[Data]:
        """The chance of each value of an effect or a place."""
        sides = {name: (side.cells[0], measure.values_in(side.cells[0])) for name, side in self.sides.items()}
        both: dict[Any, float] = {}
        for _, chances in sides.values():
            both |= {value: both.get(value, 0) + float(chance) for value, chance in chances.items()}
        if not both:
            return
        is_worded = any(isinstance(value, str | bool) for value in both)
        runs = [[value] for value in _likeliest(both)] if is_worded else _runs(both)
        series = []
        for name, (odds, chances) in sides.items():
            shares = [_sum([chances.get(value, Fraction(0)) for value in run]) for run in runs]
            series.append(
                Series(name if name or is_worded else "Chance", shares, [show_chance(odds, one) for one in shares])
            )
            if not is_worded:
                at_least = [min(_sum(shares[start:]), Fraction(1)) for start in range(len(runs))]
                at_least[0] = _whole(measure, odds)
                label = f"At least, {name.lower()}" if name else "At least"
                series.append(Series(label, at_least, [show_chance(odds, one) for one in at_least], is_drawn=False))
        if is_worded:
            rest = f" (the {_MOST_BARS} likeliest of {len(both):,})" * (len(both) > _MOST_BARS)
            labels = [measure.say(value) if measure.ladder else show_value(value) for (value,) in runs]
            yield shapes.bars(capitalised(measure.title) + rest, labels, series)
        else:
            labels = [" to ".join(dict.fromkeys(map(show_value, (run[0], run[-1])))) for run in runs]
            yield shapes.curve("columns", "The chance of each value", capitalised(measure.title), labels, series, True)

    def _stacks(self, outcomes: list[Measure]) -> Iterator[Data]:
        colours = colours_of(self.sweep.analysis, self.sweep.action, outcomes[:_MOST_BARS])
        (axis,), (labels,) = self.sweep.axis_titles, self.sweep.axis_labels
        for name, side in self.sides.items():
            series = [
                self._series(capitalised(one.title), [(one, odds) for odds in side.cells])._replace(colour=colour)
                for one, colour in colours.items()
            ]
            yield shapes.curve("stack", f"Outcomes {name.lower()}".strip(), capitalised(axis), labels, series, True)

    def _along(self, measure: Measure) -> Iterator[Data]:
        (axis,), (labels,), (values,) = self.sweep.axis_titles, self.sweep.axis_labels, self.sweep.axes.values()
        series, is_chance = self._of_every_cell(measure), measure.kind != "mean"
        if len(values) < 3 or any(isinstance(value, str) for value in values):
            yield shapes.bars(_title(measure), labels, series, 1 if is_chance else None)
        else:
            yield shapes.curve("lines", _title(measure), capitalised(axis), labels, series, is_chance)

    def _across(self, measure: Measure) -> Iterator[Data]:
        (down, across), labels = self.sweep.axis_titles, self.sweep.axis_labels
        series = self._of_every_cell(measure)
        sides = [figure for one in series if one.is_drawn for figure in one.figures]
        for one in series:
            title = ", ".join(filter(None, [_title(measure), one.label.lower()]))
            scale = one.figures if not one.is_drawn else sides if measure.kind == "mean" else [Fraction(1)]
            yield shapes.grid(f"{title}: {down} down, {across} across", labels, one, scale)


def _title(measure: Measure) -> str:
    return capitalised(measure.label) if measure.kind == "mean" else f"Chance of {measure.label}"


def _whole(measure: Measure, odds: Odds) -> Fraction:
    return effect.chance if (effect := measure.effect_in(odds)) else Fraction(0)


def _sum(chances: Sequence[Fraction]) -> Fraction:
    """Exact sums of many unlike fractions are slow, and only three digits are shown."""
    return chances[0] if len(chances) == 1 else Fraction(sum(map(float, chances))) or max(chances)


def _likeliest(chances: dict[Any, float]) -> list[Any]:
    kept = set(sorted(chances, key=chances.__getitem__, reverse=True)[:_MOST_BARS])
    return [value for value in chances if value in kept]


def _runs(chances: dict[Any, float]) -> list[list[Any]]:
    """Whole numbers that cannot come up have columns too, where there is room."""
    values = sorted(chances)
    if all(isinstance(value, int) for value in values) and values[-1] - values[0] < _MOST_COLUMNS:
        return [[value] for value in range(values[0], values[-1] + 1)]
    at_least = list(map(Fraction, accumulate(chances[value] for value in reversed(values))))[::-1]
    return [[values[position] for position in run] for run in runs_of(values, at_least, _MOST_COLUMNS)]
