"""Decides what to draw for a sweep: one chart that sums it up, and one for each outcome, effect and place."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from rulewright.odds.result import Odds
from rulewright.reports.charts.chart import MOST_BARS, Chart, Series
from rulewright.reports.charts.colours import colours_of
from rulewright.reports.charts.distributions import among_the_likeliest, distribution
from rulewright.reports.differences import Comparison
from rulewright.reports.goals import BEST, USUAL, goal_of, show_goal, with_best_play, with_the_usual
from rulewright.reports.labels import owner_of
from rulewright.reports.links import capitalised
from rulewright.reports.measures import PLACES, Measure, columns_of, measures_of
from rulewright.reports.odds import Sweep
from rulewright.reports.places import number_of_newcomer

_MOST_SHAPES = 12
_CERTAIN = (Fraction(1),)


class View(NamedTuple):
    """The charts of one measure or, with none, of everything in brief."""

    measure: Measure | None
    charts: list[Chart]


class Charts:
    def __init__(self, shown: Sweep | Comparison, side_names: tuple[str, str], only: Sequence[str] = ()) -> None:
        """`side_names` are for the old rules and the new, in a comparison."""
        self.comparison = shown if isinstance(shown, Comparison) else None
        self.sweep = shown.new if isinstance(shown, Comparison) else shown.ranked()
        self.sides = {"": self.sweep}
        if self.comparison:
            self.sides = dict(zip(side_names, (self.comparison.old, self.sweep), strict=True))
        self.cells = [odds for side in reversed(self.sides.values()) for odds in side.cells]
        measures = measures_of(self.sweep.analysis, self.cells, only)
        self.measures = [self._with_owner(measure) for measure in measures if not measure.is_minor]
        self._every_cell = range(len(self.sweep.cells))

    def _with_owner(self, measure: Measure) -> Measure:
        """A place goes by whose it is, unless that is varied or has yet to come."""
        sweep, participants = self.sweep, self.sweep.participants
        if not (participants and measure.is_place and measure.name in participants.places):
            return measure
        is_varied = measure.name.partition(".")[0] in sweep.axes and "." in measure.name
        if is_varied or number_of_newcomer(sweep.action, measure.name):
            return measure
        wanted = list(sweep.analysis.rules.inputs.values())[participants.places[measure.name].slot]
        owner = owner_of(participants, measure.name)
        title = "length of " * measure.is_length + wanted.title
        return measure._replace(title=f"final {title}{f' of {owner}' if owner else ''}")

    def views(self) -> list[View]:
        """For a reader who can choose among them."""
        views = [View(one, list(self._of(one))) for one in self.measures if self.sweep.axes or one.is_effect]
        return views if len(self.measures) == 1 and views else [View(None, list(self._in_brief())), *views]

    def picture(self) -> Iterator[Chart]:
        """The few for one picture: the outcomes, and one more figure where it changes or where there are none."""
        outcomes = [one for one in self.measures if one.kind == "outcome"]
        changed = self.comparison and self.comparison.most_changed
        others = [one for one in self.measures if one.kind != "outcome"]
        lead = next((one for one in others if changed and _is_of(changed, one)), None)
        lead = lead or (None if outcomes else next(iter(others), None))
        if self.sweep.axes and len(self.measures) == 1:
            # One outcome makes no stack.
            outcomes, lead = [], self.measures[0]
        if self.sweep.axes:
            yield from self._along_the_last_axis(
                outcomes, changed if changed and lead and changed.kind == "value" else lead
            )
        elif outcomes or not (lead and (values := list(self._distribution(lead)))):
            shown, remark = _likeliest(outcomes or [one for one in others if one.kind != "mean"], self.cells, MOST_BARS)
            colours = colours_of(self.sweep.analysis, self.sweep.action, shown) if outcomes else {}
            yield self._bars(remark.strip(), list(colours) or shown)._replace(colours=list(colours.values()))
        else:
            yield from values
        if not self.sweep.axes:
            yield from self._goal(self._every_cell)

    def _goal(self, cells: range) -> Iterator[Chart]:
        """Best play beside the usual answers. A comparison has its two sides to draw instead."""
        if self.comparison or not (goal := goal_of(self.sweep)):
            return
        series = [
            Series(capitalised(label), figures, [show_goal(goal, one) for one in figures])
            for label, figure in ((USUAL, with_the_usual), (BEST, with_best_play))
            for figures in [[figure(goal, self.sweep.cells[cell]) for cell in cells]]
            if set(figures) != {None}
        ]
        if self.sweep.axes:
            yield self._along(goal, cells)._replace(series=series)
        else:
            both = Series("", [one.figures[0] for one in series], [one.texts[0] for one in series])
            yield Chart("bars", _title(goal), [one.label for one in series], [both], goal.kind != "mean")

    def _along_the_last_axis(self, outcomes: list[Measure], lead: Measure | None) -> Iterator[Chart]:
        """Each combination of the other axes has charts of its own."""
        sweep, labels = self.sweep, self.sweep.labels
        for start in range(0, len(sweep.cells), length := len(sweep.axis_labels[-1])):
            cells = range(start, start + length)
            where = list(map(" ".join, zip(sweep.axis_titles[:-1], labels[start], strict=False)))
            charts = [
                *(self._stacks(outcomes, cells) if outcomes else ()),
                *(list(self._goal(cells)) or ([self._along(lead, cells)] if lead else ())),
            ]
            yield from (chart._replace(title=", ".join([chart.title, *where])) for chart in charts)

    def _in_brief(self) -> Iterator[Chart]:
        outcomes = [one for one in self.measures if one.kind == "outcome"]
        if not self.sweep.axes:
            for group, measures in groupby(self.measures, lambda one: one.group):
                yield from self._group_in_one_cell(group, list(measures))
        elif outcomes and len(self.sweep.axes) > 1:
            yield from self._each(*_likeliest(outcomes, self.cells, _MOST_SHAPES))
        elif outcomes:
            yield from self._stacks(outcomes, self._every_cell)
            for effect in self.leading()[len(outcomes) :]:
                yield from self._of(effect)
        else:
            yield from self._of(self.leading()[0])

    def leading(self) -> list[Measure]:
        """Those of the brief view. Beside outcomes, a place leads only a comparison, as it is far more work."""
        outcomes = [one for one in self.measures if one.kind == "outcome"]
        if not self.sweep.axes:
            return self.measures
        if not outcomes:
            return [*self._leading_effects(), *self.measures][:1]
        effects = [one for one in self._leading_effects() if self.comparison or not one.is_place]
        return outcomes + effects[: len(self.sweep.axes) == 1]

    def _leading_effects(self) -> list[Measure]:
        """In a comparison, only the one that changes most."""
        lead = self.comparison and self.comparison.most_changed
        effects = [one for one in self.measures if one.is_effect]
        return sorted([one for one in effects if not lead or _is_of(lead, one)], key=self._dullness)

    def _dullness(self, measure: Measure) -> tuple[bool, bool, bool]:
        """One that the sweep does not move says least, and a mean says more than a chance."""
        return len(set(map(measure.of, self.sweep.cells))) == 1, measure.is_place, measure.kind != "mean"

    def _of(self, measure: Measure) -> Iterator[Chart]:
        if not self.sweep.axes:
            yield from self._table("", measure.with_its_chance(self.cells))
            yield from self._distribution(measure)
            return
        texts = measure.texts_in(self.cells)
        if not (measure.is_place and texts):
            yield from self._each(measure.with_its_chance(self.cells), "")
        yield from self._each(*_likeliest(texts, self.cells, _MOST_SHAPES))

    def _distribution(self, measure: Measure) -> Iterator[Chart]:
        if measure.is_effect:
            yield from distribution(measure, {name: side.cells[0] for name, side in self.sides.items()})

    def _each(self, measures: Sequence[Measure], remark: str) -> Iterator[Chart]:
        for one in measures:
            if len(self.sweep.axes) == 1:
                yield self._along(one, self._every_cell, remark)
            else:
                yield from self._across(one, _title(one) + remark)

    def _series(self, label: str, pairs: Sequence[tuple[Measure, Odds]]) -> Series:
        figures = [measure.of(odds) if measure.is_known(odds) else None for measure, odds in pairs]
        margins = (
            [measure.margin(odds) or 0 for measure, odds in pairs] if any(odds.samples for _, odds in pairs) else ()
        )
        return Series(label, figures, [measure.show(odds) for measure, odds in pairs], margins=margins)

    def _changes(self, pairs: Sequence[tuple[Measure, int]]) -> list[Series]:
        if not (comparison := self.comparison):
            return []
        figures = [comparison.change(*pair).size if comparison.is_known(*pair) else None for pair in pairs]
        label = "Change" if all(measure.kind == "mean" for measure, _ in pairs) else "Change (chances in points)"
        return [Series(label, figures, [comparison.show_change(*pair) for pair in pairs], is_drawn=False)]

    def _of_one_cell(self, measures: Sequence[Measure]) -> list[Series]:
        series = [self._series(name, [(one, side.cells[0]) for one in measures]) for name, side in self.sides.items()]
        return series + self._changes([(one, 0) for one in measures])

    def _of_cells(self, measure: Measure, cells: range) -> list[Series]:
        series = [
            self._series(name, [(measure, side.cells[cell]) for cell in cells]) for name, side in self.sides.items()
        ]
        return series + self._changes([(measure, cell) for cell in cells])

    def _bars(self, title: str, chances: Sequence[Measure]) -> Chart:
        return Chart(
            "bars", title, [capitalised(one.label) for one in chances], self._of_one_cell(chances), scale=_CERTAIN
        )

    def _group_in_one_cell(self, group: str, measures: list[Measure]) -> Iterator[Chart]:
        columns = columns_of(measures, self.cells)
        if group == PLACES:
            yield from self._table(group, columns)
            return
        chances, remark = _likeliest([one for one in columns if one.kind != "mean"], self.cells, MOST_BARS)
        if chances:
            yield self._bars(group + remark, chances)
        yield from self._table("" if chances else group, [one for one in columns if one.kind == "mean"])

    def _table(self, title: str, measures: Sequence[Measure]) -> Iterator[Chart]:
        if measures:
            yield Chart("table", title, [capitalised(one.label) for one in measures], self._of_one_cell(measures))

    def _stacks(self, outcomes: list[Measure], cells: range) -> Iterator[Chart]:
        outcomes, remark = _likeliest(outcomes, self.cells, MOST_BARS)
        colours = colours_of(self.sweep.analysis, self.sweep.action, outcomes)
        axis, labels = capitalised(self.sweep.axis_titles[-1]), self.sweep.axis_labels[-1]
        for name, side in self.sides.items():
            series = [
                self._series(capitalised(one.title), [(one, side.cells[cell]) for cell in cells])._replace(
                    colour=colour
                )
                for one, colour in colours.items()
            ]
            title = f"Outcomes {name.lower()}".strip() + remark
            yield Chart("stack", title, labels, series, axis=axis, values=list(self.sweep.axes.values())[-1])

    def _along(self, measure: Measure, cells: range, remark: str = "") -> Chart:
        sweep, is_chance = self.sweep, measure.kind != "mean"
        values, axis = list(sweep.axes.values())[-1], capitalised(sweep.axis_titles[-1])
        chart = Chart(
            "lines", _title(measure) + remark, sweep.axis_labels[-1], self._of_cells(measure, cells), is_chance, axis
        )
        if len(values) < 3 or any(isinstance(value, str | list) for value in values):
            return chart._replace(kind="bars", scale=_CERTAIN if is_chance else ())
        return chart._replace(values=values)

    def _across(self, measure: Measure, title: str) -> Iterator[Chart]:
        (down, across), (rows, columns) = self.sweep.axis_titles, self.sweep.axis_labels
        series = self._of_cells(measure, self._every_cell)
        sides = [figure for one in series if one.is_drawn for figure in one.figures]
        for one in series:
            whole = ", ".join(filter(None, [title, one.label.lower()]))
            scale = one.figures if not one.is_drawn else sides if measure.kind == "mean" else _CERTAIN
            yield Chart("grid", f"{whole}: {down} down, {across} across", rows, [one], across=columns, scale=scale)


def _title(measure: Measure) -> str:
    return capitalised(measure.label) if measure.kind == "mean" else f"Chance of {measure.label}"


def _is_of(figure: Measure, measure: Measure) -> bool:
    return (figure.group, figure.name) == (measure.group, measure.name)


def _likeliest(chances: Sequence[Measure], cells: Sequence[Odds], most: int) -> tuple[list[Measure], str]:
    """In their own order; and what to add to a title, if some are left out."""
    if len(chances) <= most:
        return list(chances), ""
    kept = set(sorted(chances, key=lambda one: -max(map(one.of, cells)))[:most])
    return [one for one in chances if one in kept], among_the_likeliest(most, len(chances))
