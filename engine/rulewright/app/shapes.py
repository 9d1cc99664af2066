"""Charts as the page draws them. Each figure is given as text, and as a share of the room that there is for it."""

from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise
from math import ceil, floor
from typing import NamedTuple

from rulewright.app.asking import Data
from rulewright.reports.charts.chart import Chart, Series

_MOST_MARKS = 5
_MOST_STEPS = 100
# A mark with more digits than this is written like `2e-9`.
_MOST_DIGITS = 7


class _Scale(NamedTuple):
    low: Fraction
    high: Fraction

    @classmethod
    def of(cls, figures: Iterable[Fraction | None]) -> "_Scale":
        known = [Fraction(0), *filter(None, figures)]
        return cls(min(known), max(known) if any(known) else Fraction(1))

    def place(self, figure: Fraction) -> float:
        return round(float((figure - self.low) / (self.high - self.low)), 4)

    def marks(self) -> list[Fraction]:
        """Round numbers, from at or below the lowest to at or above the highest."""
        rough = (self.high - self.low) / _MOST_MARKS
        power = Fraction(10) ** floor((rough.numerator.bit_length() - rough.denominator.bit_length() - 1) * 0.30103 - 1)
        step = next(step for tens in range(4) for one in (1, 2, 5) if (step := one * power * 10**tens) >= rough)
        return [step * count for count in range(floor(self.low / step), ceil(self.high / step) + 1)]


def _drawn(series: Iterable[Series]) -> list[Fraction | None]:
    return [figure for one in series if one.is_drawn for figure in one.figures]


def _placed(series: Iterable[Series], scale: _Scale) -> Data:
    return {
        "zero": scale.place(Fraction(0)),
        "series": [
            {
                "label": one.label,
                "texts": one.texts,
                "colour": one.colour,
                "places": [None if figure is None else scale.place(figure) for figure in one.figures]
                if one.is_drawn
                else None,
            }
            for one in series
        ],
    }


def shapes_of(charts: Iterable[Chart]) -> list[Data]:
    """A lone column says nothing that the figures before it do not."""
    return [_shape(one) for at, one in enumerate(charts) if not (at and one.kind == "columns" and len(one.labels) == 1)]


def _shape(chart: Chart) -> Data:
    return {"title": chart.title} | {"bars": _bars, "table": _table, "grid": _grid}.get(chart.kind, _curve)(chart)


def _bars(chart: Chart) -> Data:
    scale = _Scale.of(chart.scale or _drawn(chart.series))
    return {"kind": "bars", "labels": chart.labels} | _placed(chart.series, scale)


def _curve(chart: Chart) -> Data:
    marks = _Scale.of([Fraction(1)] if chart.kind == "stack" else _drawn(chart.series)).marks()
    scale = _Scale(marks[0], marks[-1])
    texts = [f"{_show_mark(100 * mark)}%" if chart.is_chance else _show_mark(mark) for mark in marks]
    shape = {"kind": chart.kind, "axis": chart.axis, "labels": chart.labels, "marks": texts, "steps": _steps(chart)}
    return shape | _placed(chart.series, scale)


def _steps(chart: Chart) -> list[float]:
    """How far along each label is. Numbers that come in order are to scale, with the closest two a step apart."""
    numbers = [Fraction(one) for one in chart.values if isinstance(one, int | Fraction)]
    gaps = [later - earlier for earlier, later in pairwise(numbers)]
    if len(numbers) == len(chart.labels) and gaps and (min(gaps) > 0 or max(gaps) < 0):
        span = numbers[-1] - numbers[0]
        step = min(gaps, key=abs)
        is_fine = span / step > max(_MOST_STEPS, len(gaps))
        # Columns would be too thin to see, but a line has no width.
        if not (is_fine and chart.kind == "stack"):
            return [float((one - numbers[0]) / (span / _MOST_STEPS if is_fine else step)) for one in numbers]
    return list(range(len(chart.labels)))


def _show_mark(mark: Fraction) -> str:
    exact = (Decimal(mark.numerator) / mark.denominator).normalize()
    return f"{exact:f}" if abs(exact.adjusted()) < _MOST_DIGITS else f"{exact:e}".replace("+", "")


def _table(chart: Chart) -> Data:
    return {
        "kind": "grid",
        "down": chart.labels,
        "across": [one.label for one in chart.series] if len(chart.series) > 1 else [],
        "texts": [text for row in zip(*(one.texts for one in chart.series), strict=True) for text in row],
        "shades": None,
    }


def _grid(chart: Chart) -> Data:
    (series,) = chart.series
    largest = max((abs(figure) for figure in chart.scale if figure), default=Fraction(1))
    shades = [round(float(abs(figure or Fraction(0)) / largest), 2) for figure in series.figures]
    return {"kind": "grid", "down": chart.labels, "across": chart.across, "texts": series.texts, "shades": shades}
