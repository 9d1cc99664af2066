"""What differs between two rulesets, and what that does to the odds, as blocks."""

import textwrap
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import groupby

from rulewright.comparing.changes import Difference
from rulewright.problems.wording import counted, joined
from rulewright.reports.advice import compared_advice_as_blocks
from rulewright.reports.blocks import Block, Grid, Heading, Paragraph, Verbatim
from rulewright.reports.contrasts import Change, Contrast
from rulewright.reports.estimates import show_points
from rulewright.reports.figures import bar
from rulewright.reports.goals import assumed
from rulewright.reports.measures import PLACES, UNKNOWN, Measure, about_minor, measures_of
from rulewright.reports.odds import Sweep, caveats

_MOST_TEXTS = 12
_ABOUT_MARGINS = (
    "Each change has a margin of its own, which holds 19 times in 20. "
    "A dot is no difference that the rolls can tell, and any that there is lies within the margin beside it."
)


def changes_as_blocks(difference: Difference) -> Iterator[Block]:
    if not difference.changes:
        yield Paragraph("The rules mean the same.")
        return
    yield Heading(counted(len(difference.changes), "rule differs", "rules differ"))
    lines = []
    for change in difference.changes:
        lines.append(f"  {change.path}" + ("" if change.kind == "changed" else f" ({change.kind})"))
        for sign, text in (("-", change.old), ("+", change.new)):
            lines += [f"{sign}   {line}" for line in textwrap.wrap(text or "", 92, break_on_hyphens=False)]
    yield Verbatim(lines, "diff")
    yield Paragraph(f"Actions reached: {', '.join(difference.actions) or 'none'}")


class Comparison:
    """The same sweep under the old rules and the new."""

    def __init__(self, old: Sweep, new: Sweep, only: Sequence[str] = ()) -> None:
        self.old = old
        self.new = new
        self.cells = list(zip(old.cells, new.cells, strict=True))
        # Differences within the error of cut chains are not real.
        self.noise = 1000 * max(odds.error_bound for odds in old.cells + new.cells)
        self.is_estimated = any(odds.samples for odds in old.cells + new.cells)
        both = new.cells + old.cells
        measures = [
            one
            for measure in measures_of(new.analysis, both, only)
            for one in (*measure.with_its_chance(both), *measure.texts_in(both))
        ]
        # One cell at a time, as a contrast holds its paired rolls.
        by_cell = [self._claims(Contrast(*sides), measures) for sides in self.cells]
        self.changes: dict[Measure, list[Fraction]] = {}
        self.margins: dict[Measure, list[float | None]] = {}
        for measure, claims in zip(measures, zip(*by_cell, strict=True), strict=True):
            if measure.kind != "value" or any(claim.size for claim in claims):
                self.changes[measure] = [claim.size for claim in claims]
                self.margins[measure] = [claim.margin for claim in claims]
        self.measures = list(self.changes)
        self.changed = [measure for measure in self.measures if any(self.changes[measure])]
        texts = [measure for measure in self.measures if measure.kind == "value"]
        # The texts whose chances change least, where there are too many to read.
        self.minor = set(sorted(texts, key=lambda text: -max(map(abs, self.changes[text])))[_MOST_TEXTS:])
        self.unshown = self.minor | {measure for measure in self.measures if measure.is_minor}

    def _claims(self, contrast: Contrast, measures: Sequence[Measure]) -> list[Change]:
        changes = (
            contrast.change(one).claimed()
            if one.is_known(contrast.old) and one.is_known(contrast.new)
            else Change(Fraction(0))
            for one in measures
        )
        return [one if abs(one.size) > self.noise else one._replace(size=Fraction(0)) for one in changes]

    def change(self, measure: Measure, cell: int) -> Change:
        """Of any figure, whatever its title."""
        if measure in self.changes:
            return Change(self.changes[measure][cell], self.margins[measure][cell])
        return self._claims(Contrast(*self.cells[cell]), [measure])[0]

    def is_known(self, measure: Measure, cell: int) -> bool:
        return all(map(measure.is_known, self.cells[cell]))

    def show_change(self, measure: Measure, cell: int) -> str:
        if not self.is_known(measure, cell):
            return UNKNOWN
        size, margin = self.change(measure, cell)
        return measure.show_change(size) + ("" if margin == 0 else f" {measure.show_margin(margin)}")

    @property
    def notes(self) -> Iterator[Block]:
        if self.is_estimated and self.changed:
            yield Paragraph(_ABOUT_MARGINS, "aside")
        yield from caveats(self.new, self.old)

    @property
    def reshaped(self) -> list[str]:
        """The effects whose values differ in their chances, whatever their means do."""
        effects = [measure for measure in self.measures if measure.is_effect and measure.kind != "any"]
        return [
            one.title for one in effects if any(Contrast(*sides).is_reshaped(one, self.noise) for sides in self.cells)
        ]

    @property
    def most_changed(self) -> Measure | None:
        """A mean if any has changed, as that says most; a place only if nothing else has."""
        return max(
            self.changed,
            key=lambda one: (not one.is_place, not one.is_minor, one.kind == "mean", sum(map(abs, self.changes[one]))),
            default=None,
        )


def comparison_as_blocks(comparison: Comparison) -> Iterator[Block]:
    sweep = comparison.new
    yield Heading(sweep.title)
    lead = comparison.most_changed
    means = (measure for measure in comparison.measures if measure.kind == "mean")
    unknown = next((mean for mean in means if not all(map(mean.is_known, sweep.cells + comparison.old.cells))), None)
    reshaped = [] if lead else comparison.reshaped
    if reshaped and not unknown:
        same = "show no difference" if comparison.is_estimated else "are the same"
        yield Paragraph(
            f"The chances and the means {same}, but the values of {joined(reshaped)} are spread differently."
        )
    elif reshaped:
        yield Paragraph(f"The values of {joined(reshaped)} are spread differently.")
    elif lead is None:
        yield Paragraph(_no_difference(comparison))
    elif not sweep.axes:
        # A fight has many places that end alike in every roll.
        alike = {
            one
            for one in comparison.measures
            if one.is_place and comparison.change(one, 0) == Change(Fraction(0), None)
        }
        shown = [measure for measure in comparison.measures if measure not in (comparison.unshown - {lead}) | alike]
        rows = [[measure.label, *_before_and_after(comparison, measure, 0)] for measure in shown]
        yield Grid(["", "before", "after", "change"], rows)
        yield Paragraph("A chance changes by percentage points.", "aside")
    else:
        yield from _over_sweep(comparison, lead)
    if comparison.minor:
        more = counted(len(comparison.minor), "more text changes", "more texts change")
        yield Paragraph(f"{more}; the CSV has them all.", "aside")
    yield from (Paragraph(note, "aside") for note in about_minor([one for one in comparison.changed if one != lead]))
    if assumptions := assumed(sweep, comparison.old):
        yield Paragraph(assumptions)
    yield from comparison.notes
    yield from compared_advice_as_blocks(comparison.old, sweep)


def _no_difference(comparison: Comparison) -> str:
    if all(odds.is_complete for sides in comparison.cells for odds in sides):
        return "These odds are the same."
    margins = (margin or 0 for one, each in comparison.margins.items() if one.kind != "mean" for margin in each)
    widest = max(margins, default=0)
    bound = f" If a chance changes at all, it is by at most {show_points(widest)} points." if widest else ""
    return f"These odds show no difference.{bound}"


def _before_and_after(comparison: Comparison, measure: Measure, cell: int) -> list[str]:
    return [*map(measure.show, comparison.cells[cell]), comparison.show_change(measure, cell)]


def _over_sweep(comparison: Comparison, lead: Measure) -> Iterator[Block]:
    sweep, changes = comparison.new, comparison.changes
    largest = max(map(abs, changes[lead]))
    rows = [
        [*labels, *_before_and_after(comparison, lead, cell), bar(abs(changes[lead][cell]) / largest, 20)]
        for cell, labels in enumerate(sweep.labels)
    ]
    yield Paragraph(f"The largest change is in {lead.label}.")
    yield Grid([*sweep.axis_titles, "before", "after", "change", ""], rows, "r" * (len(sweep.axes) + 3) + "l")

    def column(measure: Measure) -> Callable[[int], str]:
        return lambda cell: comparison.show_change(measure, cell)

    others = [measure for measure in comparison.changed if measure != lead and measure not in comparison.unshown]
    for group, measures in groupby(others, lambda measure: measure.group):
        yield Heading(f"Change {'' if group == PLACES else 'in '}{group.lower()} (chances in points)")
        yield sweep.grid({measure.label: column(measure) for measure in measures})
