"""What there is to draw, with no word of how."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

Figures = Sequence[Fraction | None]
MOST_BARS = 40


class Series(NamedTuple):
    """A figure is None where it is unknown. Estimates have a margin for each."""

    label: str
    figures: Figures
    texts: Sequence[str]
    # If not, it is only read out.
    is_drawn: bool = True
    colour: str = ""
    margins: Sequence[float] = ()


class Chart(NamedTuple):
    """Each series has a figure for each of the `labels`; in a grid, for each of those with each of `across`."""

    kind: Literal["bars", "columns", "lines", "stack", "table", "grid"]
    title: str
    labels: Sequence[str]
    series: Sequence[Series]
    is_chance: bool = True
    axis: str = ""
    across: Sequence[str] = ()
    # Bars and the shades of a grid are measured against the largest of these, if not of their own figures.
    scale: Figures = ()
    # Of each label, where they are outcomes.
    colours: Sequence[str] = ()
    # Those that the labels stand for, where an input is varied.
    values: Sequence[object] = ()
