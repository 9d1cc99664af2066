"""What differs between two rulesets, and what that does to the odds, as blocks."""

import textwrap
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import groupby

from rulewright.comparing.changes import Difference
from rulewright.problems.wording import counted
from rulewright.reports.blocks import Block, Grid, Heading, Listing, Paragraph
from rulewright.reports.measures import Measure, bar, measures_of
from rulewright.reports.odds import Sweep, caveats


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
    yield Listing(lines, "diff")
    yield Paragraph(f"Actions reached: {', '.join(difference.actions) or 'none'}")


class Comparison:
    """The same sweep under the old rules and the new."""

    def __init__(self, old: Sweep, new: Sweep, only: Sequence[str] = ()) -> None:
        self.old = old
        self.new = new
        self.measures = measures_of(new.facts, new.cells + old.cells, only)
        self.figures = {
            measure: [
                (measure.of(before), measure.of(after)) for before, after in zip(old.cells, new.cells, strict=True)
            ]
            for measure in self.measures
        }
        # Differences within the error of cut chains are not real.
        noise = 1000 * max(odds.error_bound for odds in old.cells + new.cells)
        self.changes = {
            measure: [after - before if abs(after - before) > noise else Fraction(0) for before, after in pairs]
            for measure, pairs in self.figures.items()
        }
        self.changed = [measure for measure in self.measures if any(self.changes[measure])]

    @property
    def most_changed(self) -> Measure | None:
        """A mean if any has changed, as that says most."""
        return max(self.changed, key=lambda one: (one.kind == "mean", sum(map(abs, self.changes[one]))), default=None)


def comparison_as_blocks(comparison: Comparison) -> Iterator[Block]:
    sweep = comparison.new
    yield Heading(sweep.title)
    lead = comparison.most_changed
    if lead is None:
        yield Paragraph("Its odds are the same.")
    elif not sweep.axes:
        rows = [[measure.label, *_before_and_after(comparison, measure, 0)] for measure in comparison.measures]
        yield Grid(["", "before", "after", "change"], rows)
        yield Paragraph("A chance changes by percentage points.", "aside")
    else:
        yield from _over_sweep(comparison, lead)
    yield from caveats(sweep.cells)


def _before_and_after(comparison: Comparison, measure: Measure, cell: int) -> list[str]:
    change = comparison.changes[measure][cell]
    return [*map(measure.show, comparison.figures[measure][cell]), measure.show_change(change)]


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
        return lambda cell: measure.show_change(changes[measure][cell])

    others = [measure for measure in comparison.changed if measure != lead]
    for is_outcome, measures in groupby(others, lambda measure: measure.kind == "outcome"):
        yield Heading("Change in outcomes, in points" if is_outcome else "Change in other effects (chances in points)")
        yield sweep.grid({measure.label: column(measure) for measure in measures})
