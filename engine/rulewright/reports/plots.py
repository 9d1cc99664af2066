"""Odds as pictures. It needs the `plot` extra."""

import io
import textwrap
import warnings
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from itertools import pairwise
from math import nan
from typing import Any

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import PercentFormatter

from rulewright.odds.result import Odds
from rulewright.problems import UsageError
from rulewright.reports.colours import colours_of
from rulewright.reports.differences import Comparison
from rulewright.reports.figures import show_chance
from rulewright.reports.files import SIGNATURE
from rulewright.reports.measures import Measure, measures_of
from rulewright.reports.odds import Sweep

_STYLE: Any = {
    "text.parse_math": False,
    "svg.fonttype": "none",
    "svg.hashsalt": SIGNATURE,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": 11,
    "legend.frameon": False,
}
_BEFORE, _AFTER = "#9aa5b1", "#d55e00"
_MOST_PANELS, _MOST_BARS, _MOST_TICKS = 24, 40, 13

# Each sweep that is drawn, under its name: one for odds, two for a comparison.
Sides = dict[str, Sweep]


def plot_odds(sweep: Sweep, kind: str, only: Sequence[str] = ()) -> bytes:
    """`kind` is `png` or `svg`."""
    measures = measures_of(sweep.analysis, sweep.cells, only)
    has_outcomes = any(measure.kind == "outcome" for measure in measures)
    return _drawn({"": sweep}, measures, None if has_outcomes or not measures else measures[0], kind, width=8)


def plot_comparison(comparison: Comparison, kind: str) -> bytes:
    effects = [measure for measure in comparison.measures if measure.kind != "outcome"]
    lead = comparison.most_changed if comparison.most_changed in effects else None
    if effects and len(effects) == len(comparison.measures):
        lead = lead or effects[0]
    return _drawn({"Before": comparison.old, "After": comparison.new}, comparison.measures, lead, kind, width=9)


def _drawn(sides: Sides, measures: list[Measure], effect: Measure | None, kind: str, width: float) -> bytes:
    sweep = list(sides.values())[-1]
    colours = colours_of(sweep.analysis, sweep.action, [measure for measure in measures if measure.kind == "outcome"])
    # "default" sets aside the user's matplotlibrc.
    with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        # The bundled font lacks some scripts. An SVG is not affected, as it keeps its text as text.
        warnings.filterwarnings("ignore", "Glyph .* missing|constrained_layout not applied")
        figure = Figure((width, 4), layout="constrained")
        height = _over_axes(figure, sides, colours, effect) if sweep.axes else _one_cell(figure, sides, colours, effect)
        figure.set_size_inches(width, height)
        samples = min((odds.samples for side in sides.values() for odds in side.cells if odds.samples), default=0)
        title = sweep.title + (f" (estimated from {samples:,} rolls)" if samples else "")
        figure.suptitle(textwrap.fill(title, int(width * 9), max_lines=4), fontweight="bold")
        image = io.BytesIO()
        metadata: Any = {"Software": SIGNATURE} if kind == "png" else {"Creator": SIGNATURE, "Date": None}
        figure.savefig(image, format=kind, dpi=150, metadata=metadata)
    return image.getvalue()


def _short(label: str) -> str:
    return label if len(label) <= 28 else label[:27] + "…"


def _side_colours(sides: Sides) -> list[str]:
    return [_BEFORE, _AFTER] if len(sides) > 1 else ["#31688e"]


def _one_cell(figure: Figure, sides: Sides, colours: dict[Measure, str], effect: Measure | None) -> float:
    axes = figure.subplots()
    cells = [sweep.cells[0] for sweep in sides.values()]
    if colours or not (effect and effect.is_effect):
        shown = list(colours) or list(filter(None, [effect]))
        chances = [{measure.title: measure.of(odds) for measure in shown} for odds in cells]
    else:
        values = list(map(effect.values_in, cells))
        if not any(isinstance(value, str | bool) for side in values for value in side):
            return _histogram(axes, sides, values, effect)
        chances = [{effect.say(value): chance for value, chance in side.items()} for side in values]
    labels = list(dict.fromkeys(label for side in chances for label in side))
    likeliest = sorted(labels, key=lambda label: -max(side.get(label, 0) for side in chances))[:_MOST_BARS]
    labels, thickness = [label for label in labels if label in likeliest], 0.8 / len(sides)
    paints = dict(zip((measure.title for measure in colours), colours.values(), strict=True)) if len(sides) == 1 else {}
    for number, (name, side, plain) in enumerate(zip(sides, chances, _side_colours(sides), strict=True)):
        shares = [side.get(label, Fraction(0)) for label in labels]
        places = [row + (number + 0.5) * thickness - 0.4 for row in range(len(labels))]
        colour = [paints.get(label, plain) for label in labels]
        bars = axes.barh(places, list(map(float, shares)), thickness, color=colour, label=name)
        axes.bar_label(bars, [show_chance(cells[number], share) for share in shares], padding=3, fontsize=9)
    axes.set_yticks(range(len(labels)), list(map(_short, labels)))
    axes.invert_yaxis()
    axes.margins(x=0.15)
    axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    if len(sides) > 1:
        figure.legend(loc="outside lower center", ncols=2)
    return 1.3 + len(labels) * (0.15 + 0.22 * len(sides))


def _as_float(number: Any) -> float:
    return float(max(-(10**300), min(number, 10**300)))


def _histogram(axes: Axes, sides: Sides, values: list[Any], effect: Measure) -> float:
    for name, side, colour in zip(sides, values, _side_colours(sides), strict=True):
        likeliest = max(side.values(), default=0)
        shown = {_as_float(value): float(chance) for value, chance in side.items() if chance * 2000 >= likeliest}
        if len(shown) > 200:
            axes.plot(list(shown), list(shown.values()), color=colour, label=name)
        else:
            gap = min((after - before for before, after in pairwise(shown)), default=1)
            axes.bar(
                list(shown), list(shown.values()), 0.85 * gap, color=colour, label=name, alpha=1 / len(sides) ** 0.6
            )
    axes.set(xlabel=effect.title, ylim=(0, None))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    if len(sides) > 1:
        axes.legend()
    return 4


def _over_axes(figure: Figure, sides: Sides, colours: dict[Measure, str], effect: Measure | None) -> float:
    """The last varied input runs along the bottom, and each combination of the others has panels of its own."""
    sweep = list(sides.values())[-1]
    ticks = sweep.axis_labels[-1]
    starts = range(0, len(sweep.cells), len(ticks))
    if len(starts) > _MOST_PANELS:
        raise UsageError(f"A plot has room for {_MOST_PANELS} panels.", "Put the longest `--vary` last, or vary less.")
    panels: list[tuple[str, Callable[[Axes], None]]] = []
    for start in starts:
        cells = slice(start, start + len(ticks))
        where = [f"{title} {label}" for title, label in zip(sweep.axis_titles[:-1], sweep.labels[start], strict=False)]
        for name, side in sides.items() if colours else ():
            panels.append((", ".join(filter(None, [name, *where])), partial(_stack, side.cells[cells], colours)))
        if effect:
            panels.append((", ".join([effect.label, *where]), partial(_lines, sides, cells, effect)))
    mosaic = _mosaic(len(panels), last_is_wide=len(panels) == 3 and len(starts) == 1)
    every = -(-len(ticks) // (_MOST_TICKS // min(2, len(mosaic[0]))))
    for number, axes in figure.subplot_mosaic(mosaic, empty_sentinel=-1).items():
        title, draw = panels[number]
        draw(axes)
        axes.set(title=title, xlabel=sweep.axis_titles[-1], xlim=(-0.5, len(ticks) - 0.5))
        slant = 30 if max(map(len, ticks)) > 6 else 0
        axes.set_xticks(range(0, len(ticks), every), list(map(_short, ticks[::every])), rotation=slant)
    if 0 < len(colours) <= _MOST_BARS:
        handles = [Patch(color=colour, label=_short(measure.title)) for measure, colour in colours.items()]
        figure.legend(
            handles=handles, loc="outside lower center", ncols=min(len(handles), int(figure.get_figwidth() / 1.9))
        )
    return 1.6 + 2.9 * len(mosaic)


def _mosaic(panels: int, last_is_wide: bool) -> Any:
    if last_is_wide:
        return [[0, 1], [2, 2]]
    columns = 1 if panels == 1 else 2 if panels <= 4 else 3
    return [
        [number if number < panels else -1 for number in range(start, start + columns)]
        for start in range(0, panels, columns)
    ]


def _stack(cells: Sequence[Odds], colours: dict[Measure, str], axes: Axes) -> None:
    floor, edges = [0.0] * len(cells), [number - 0.5 for number in range(len(cells) + 1)]
    for measure, colour in colours.items():
        top = [below + float(measure.of(odds)) for below, odds in zip(floor, cells, strict=True)]
        axes.stairs(top, edges, baseline=floor, fill=True, facecolor=colour, edgecolor="white", linewidth=0.6)
        floor = top
    axes.set_ylim(0, 1)
    axes.yaxis.set_major_formatter(PercentFormatter(1))


def _lines(sides: Sides, cells: slice, effect: Measure, axes: Axes) -> None:
    for (name, side), colour, line in zip(sides.items(), _side_colours(sides), ("--", "-")[-len(sides) :], strict=True):
        figures = [_as_float(effect.of(odds)) if effect.is_known(odds) else nan for odds in side.cells[cells]]
        axes.plot(figures, line, marker="o" if len(figures) < 60 else "", markersize=4, color=colour, label=name)
    axes.grid(axis="y", alpha=0.3)
    if effect.kind != "mean":
        axes.yaxis.set_major_formatter(PercentFormatter(1))
    if len(sides) > 1:
        axes.legend()
