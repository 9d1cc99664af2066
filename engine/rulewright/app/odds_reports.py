"""Odds that have been worked out, as charts to choose from, tables and CSV."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import takewhile

from rulewright.app.asking import Data
from rulewright.app.shapes import shapes_of
from rulewright.app.titled_questions import with_titled_questions
from rulewright.app.titles import TitledSweep, Titles
from rulewright.reports.advice import advice_as_blocks, compared_advice_as_blocks
from rulewright.reports.blocks import Block, Grid, Paragraph
from rulewright.reports.charts.choosing import Charts, View
from rulewright.reports.differences import Comparison, comparison_as_blocks
from rulewright.reports.figures import Bar
from rulewright.reports.goals import assumed
from rulewright.reports.links import capitalised
from rulewright.reports.odds import Sweep, about_the_cut, caveats, odds_as_blocks
from rulewright.reports.pages import blocks_as_html
from rulewright.reports.spreadsheets import Rows, comparison_as_rows, odds_as_rows, to_csv

# One sweep; or the same one without house rules and with them.
Sides = tuple[Sweep, ...]
_SIDES = "Without house rules", "With house rules"
# A cut that leaves out no more than this changes no figure on a chart.
_UNSEEN = Fraction(1, 10**7)


class Report:
    """`remarks` come after its own notes. The `house_rules` that are on are named, unless they are compared."""

    def __init__(
        self, sides: Sides, remarks: Sequence[Block], house_rules: Sequence[str] = (), is_whole: bool = True
    ) -> None:
        """Unless it `is_whole`, the sides have only their first cells so far."""
        *old, self._sweep = (TitledSweep(*side) for side in sides)
        self._comparison = Comparison(old[0], self._sweep) if old else None
        self._charts = Charts(self._comparison or self._sweep, _SIDES)
        self._remarks, self._titled = remarks, Titles(self._sweep)
        self._house_rules, self._is_whole = house_rules, is_whole
        self._left_out = max(odds.left_out for side in sides for odds in side.cells)

    def shown(self, key: str) -> tuple[str, list[str]]:
        """The key of the chart that the page shows for this one, and the names of its figures unless it has all."""
        views = self._charts.views()
        view = next((one for one in views if _key_of(one) == key), views[0])
        measures = [view.measure] if view.measure else self._charts.leading()
        is_all = len(measures) == len(self._charts.measures)
        return _key_of(view), [] if is_all else [one.name for one in measures]

    def as_data(self) -> Data:
        return self._compared(self._comparison) if self._comparison else self._alone(self._sweep)

    def _alone(self, sweep: Sweep) -> Data:
        advice = list(advice_as_blocks(with_titled_questions(sweep)))
        notes = [Paragraph(assumed(sweep)), *caveats(sweep)]
        title, (header, *rows) = sweep.title, odds_as_rows(sweep)
        if house_rules := ", ".join(self._house_rules):
            title = f"{title} (with {house_rules})"
            header, rows = [*header, "house rules"], [[*row, house_rules] for row in rows]
        return self._as_data(title, _before(advice, odds_as_blocks(sweep)), notes, advice, iter([header, *rows]))

    def _compared(self, comparison: Comparison) -> Data:
        advice = list(compared_advice_as_blocks(*map(with_titled_questions, (comparison.old, comparison.new))))
        blocks = _before(advice, comparison_as_blocks(comparison))
        assumptions = Paragraph(assumed(comparison.new, comparison.old))
        # If nothing has changed, the block after the heading says so.
        sameness = [] if comparison.changed else [blocks.pop(1)]
        notes = [*sameness * self._is_whole, assumptions, *comparison.notes]
        return self._as_data(comparison.new.title, blocks, notes, advice, comparison_as_rows(comparison))

    def _as_data(
        self, title: str, blocks: Iterable[Block], notes: Sequence[Block], advice: Sequence[Block], rows: Rows
    ) -> Data:
        (_heading, *rest), titled = blocks, self._titled
        if 0 < self._left_out <= _UNSEEN:
            notes = [note for note in notes if note != about_the_cut(self._left_out)]
        return {
            "title": capitalised(titled(title)),
            "notes": [titled(one.text) for one in (*notes, *self._remarks) if isinstance(one, Paragraph) and one.text],
            "advice": blocks_as_html(titled(list(map(_without_bars, advice)))),
            "charts": list(map(self._view, self._charts.views())),
            "html": blocks_as_html(titled([_without_bars(block) for block in rest if block not in notes])),
            "csv": to_csv(rows),
        }

    def _view(self, view: View) -> Data:
        one = view.measure
        return {
            "key": _key_of(view),
            "group": one.group if one else "",
            "label": capitalised(self._titled(one.title)) if one else "Everything, in brief",
            "shapes": shapes_of(self._titled(view.charts)),
        }


def _key_of(view: View) -> str:
    return f"{view.measure.group}:{view.measure.name}".casefold() if view.measure else ""


def _before(advice: Sequence[Block], report: Iterable[Block]) -> list[Block]:
    """A report ends with its advice, which the page shows apart."""
    return list(takewhile(lambda block: block not in advice[:1], report))


def _without_bars(block: Block) -> Block:
    if isinstance(block, Grid) and block.rows and isinstance(block.rows[0][-1], Bar):
        return block._replace(header=block.header[:-1], rows=[row[:-1] for row in block.rows])
    return block
