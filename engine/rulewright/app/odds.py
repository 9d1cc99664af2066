"""The odds of a form, as charts to choose from, tables and CSV."""

from contextlib import suppress

from rulewright.app.asking import Data, Request
from rulewright.app.charts import Charts
from rulewright.app.forms import Form, usual_values
from rulewright.app.shelf import shelf_for
from rulewright.notation.words import fold_name
from rulewright.problems import Error, UsageError
from rulewright.problems.wording import joined, quoted
from rulewright.reports.blocks import Block, Grid, Paragraph
from rulewright.reports.differences import Comparison, comparison_as_blocks
from rulewright.reports.figures import Bar
from rulewright.reports.links import capitalised
from rulewright.reports.odds import Sweep, caveats, odds_as_blocks
from rulewright.reports.pages import blocks_as_html
from rulewright.reports.spreadsheets import comparison_as_rows, odds_as_rows, to_csv
from rulewright.sweeps import Inquiry

_MOST_CELLS = 1_000
_NOT_COMPARED = (
    "These are the odds with the house rules. Without them, the game does not allow this action or these inputs."
)


def odds(request: Request) -> Data:
    form = Form(request, compares=request.compare)
    varied = [one["name"] for one in request.vary[:2]]
    inquiry = Inquiry(form.action_name, form.inputs(varied), _vary(form), _Progress(request, 2 if form.base else 1))
    sides = None
    if form.base:
        # If the fault is not the base's, it comes again below.
        with suppress(Error):
            sides = inquiry.sides(form.base, form.ruleset)
    if sides:
        comparison = Comparison(*sides)
        blocks, rows = list(comparison_as_blocks(comparison)), comparison_as_rows(comparison)
        notes = [*caveats(sides[1], sides[0]), *_left_out(form, inquiry, sides[1])]
        notes[:0] = blocks[1:2] if not comparison.changed else ()
        charts = Charts(sides[1], comparison)
    else:
        sweep = inquiry._replace(watch=_Progress(request, 1)).sweep(form.ruleset)
        blocks, rows, charts = list(odds_as_blocks(sweep)), odds_as_rows(sweep), Charts(sweep, None)
        is_meant_to_compare = request.compare and shelf_for(request).chosen(request.ticked)
        notes = [*caveats(sweep), *([Paragraph(_NOT_COMPARED)] if is_meant_to_compare else ())]
    return {
        "title": capitalised(charts.sweep.title),
        "notes": [note.text for note in notes if isinstance(note, Paragraph)],
        "charts": charts.as_data(),
        "html": blocks_as_html([_without_bars(block) for block in blocks[1:] if block not in notes]),
        "csv": to_csv(rows),
    }


class _Progress:
    """Counts the sides of a comparison as one piece of work."""

    def __init__(self, request: Request, sides: int) -> None:
        self.watch, self.sides, self.finished = request.watch, sides, 0

    def __call__(self, done: float, total: int) -> None:
        if total > _MOST_CELLS:
            raise UsageError(
                f"That is {total:,} combinations, and the page varies up to {_MOST_CELLS:,}.", "Vary less."
            )
        self.watch(min(self.finished + done / total, self.sides), self.sides)
        self.finished += done == total


def _vary(form: Form) -> list[str]:
    known = {fold_name(name): wanted for name, _, wanted in form.variables()}
    texts = []
    for one in form.request.vary[:2]:
        if not (wanted := known.get(fold_name(one["name"]))):
            raise UsageError(f"{quoted(one['name'])} makes no difference here, so it cannot be varied.")
        texts.append(f"{one['name']}={one['over'].strip() or usual_values(wanted)}")
    return texts


def _left_out(form: Form, inquiry: Inquiry, compared: Sweep) -> list[Paragraph]:
    asked = inquiry.axes([form.ruleset, *filter(None, [form.base])])
    new = [quoted(value) for name, values in asked.items() for value in values if value not in compared.axes[name]]
    return (
        [Paragraph(f"Only the house rules allow {joined(new)}. Switch off the comparison to see that too.")]
        if new
        else []
    )


def _without_bars(block: Block) -> Block:
    if isinstance(block, Grid) and block.rows and isinstance(block.rows[0][-1], Bar):
        return block._replace(header=block.header[:-1], rows=[row[:-1] for row in block.rows])
    return block
