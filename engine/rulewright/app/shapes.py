"""What the page can draw. Each figure is given as text, and as a share of the room that there is for it."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from math import ceil, floor
from typing import Literal, NamedTuple

from rulewright.app.asking import Data

Figures = Sequence[Fraction | None]
MOST_BARS = 40
_MOST_MARKS = 5
# A mark with more digits than this is written like `2e-9`.
_MOST_DIGITS = 7


class Series(NamedTuple):
    label: str
    figures: Figures
    texts: Sequence[str]
    # If not, it is only read out.
    is_drawn: bool = True
    colour: str = ""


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


def bars(title: str, labels: Sequence[str], series: Sequence[Series], full: int | None = None) -> Data:
    scale = _Scale.of([Fraction(full)] if full else _drawn(series))
    return {"kind": "bars", "title": title, "labels": labels} | _placed(series, scale)


def curve(
    kind: Literal["columns", "lines", "stack"],
    title: str,
    axis: str,
    labels: Sequence[str],
    series: Sequence[Series],
    is_chance: bool,
) -> Data:
    marks = _Scale.of([Fraction(1)] if kind == "stack" else _drawn(series)).marks()
    scale = _Scale(marks[0], marks[-1])
    texts = [f"{_show_mark(100 * mark)}%" if is_chance else _show_mark(mark) for mark in marks]
    return {"kind": kind, "title": title, "axis": axis, "labels": labels, "marks": texts} | _placed(series, scale)


def _show_mark(mark: Fraction) -> str:
    exact = (Decimal(mark.numerator) / mark.denominator).normalize()
    return f"{exact:f}" if abs(exact.adjusted()) < _MOST_DIGITS else f"{exact:e}".replace("+", "")


def table(title: str, labels: Sequence[str], series: Sequence[Series]) -> Data:
    return {
        "kind": "grid",
        "title": title,
        "down": labels,
        "across": [one.label for one in series] if len(series) > 1 else [],
        "texts": [text for row in zip(*(one.texts for one in series), strict=True) for text in row],
        "shades": None,
    }


def grid(title: str, labels: Sequence[Sequence[str]], series: Series, scale: Figures) -> Data:
    """Each cell is shaded by its size, beside the largest in `scale`."""
    largest = max((abs(figure) for figure in scale if figure), default=Fraction(1))
    shades = [round(float(abs(figure or Fraction(0)) / largest), 2) for figure in series.figures]
    return {
        "kind": "grid",
        "title": title,
        "down": labels[0],
        "across": labels[1],
        "texts": series.texts,
        "shades": shades,
    }
