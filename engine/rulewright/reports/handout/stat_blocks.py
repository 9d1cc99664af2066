"""The entries of `characters`, as they are printed."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from rulewright.checking.analysis import Analysis
from rulewright.model.rules import Character
from rulewright.model.showing import say
from rulewright.model.values import Value
from rulewright.notation.numbers import show_exactly
from rulewright.notation.words import label_of
from rulewright.reports.blocks import Block, Grid
from rulewright.reports.characters import name_of, scores_of
from rulewright.reports.handout.notes import mark
from rulewright.reports.links import MARK, capitalised
from rulewright.reports.rich_text import Rich

_MOST_COLUMNS = 7


def stat_blocks(analysis: Analysis, entries: Sequence[Character]) -> Iterator[Block]:
    """A table; or, where that would be too wide to read, a paragraph for each."""
    given = {name for entry in entries for name in entry.sheet.values}
    columns = [wanted for wanted in analysis.rules.inputs.values() if wanted.name in given]
    rows, paragraphs = [], []
    for entry in entries:
        scores, name = scores_of(analysis, entry), capitalised(name_of(entry)) + mark(entry)
        changed = {name for name, span in entry.spans.items() if span.house_rule}
        cells = {wanted: _score(scores.get(wanted)) + MARK * (wanted.name in changed) for wanted in columns}
        rows.append([f"{name}\n{entry.notes.about or ''}".strip(), *cells.values()])
        own = [f"{capitalised(one.title)}: {cell}" for one, cell in cells.items() if one.name in entry.sheet.values]
        words = " ".join(filter(None, [f"{'; '.join(own)}." * bool(own), entry.notes.about]))
        paragraphs.append(Rich.joined(words).led_by(f"{name}."))
    if len(columns) > _MOST_COLUMNS:
        yield Rich.joined("Any score that is not given is as usual.", *paragraphs)._replace(style="passage listed")
    elif rows:
        yield Grid(["", *(capitalised(wanted.title) for wanted in columns)], rows, "l")


def _score(value: Value) -> str:
    if isinstance(value, Fraction):
        return show_exactly(value)
    return "—" if value is None or value == [] else label_of(say(value)) if isinstance(value, list) else say(value)
