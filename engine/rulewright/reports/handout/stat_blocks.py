"""The entries of `characters`, as they are printed."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from rulewright.checking.analysis import Analysis
from rulewright.model.rules import Character, Input
from rulewright.model.showing import say
from rulewright.model.values import Value
from rulewright.notation.numbers import show_exactly
from rulewright.notation.syntax import Name
from rulewright.notation.words import fold_word, label_of
from rulewright.reports.blocks import Block
from rulewright.reports.characters import name_of, scores_of
from rulewright.reports.handout.entries import without_empty_columns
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
        scores = scores_of(analysis, entry)
        cells = {wanted: _score(entry, wanted, scores.get(wanted)) for wanted in columns}
        rows.append([name := _name(entry), *cells.values(), entry.notes.about or ""])
        told = (one for one in columns if one.name in entry.sheet.values or _is_worked_out(one, scores))
        own = [f"{capitalised(one.title)}: {cells[one]}" for one in told]
        words = " ".join(filter(None, [f"{'; '.join(own)}." * bool(own), entry.notes.about]))
        paragraphs.append(Rich.joined(words).led_by(f"{name}."))
    if len(columns) > _MOST_COLUMNS:
        yield Rich.joined("Any score that is not given is as usual.", *paragraphs)._replace(style="passage listed")
    elif rows:
        yield without_empty_columns(["", *(capitalised(wanted.title) for wanted in columns), "Notes"], rows)


def _name(entry: Character) -> str:
    """With its key, if that says more."""
    name, label = name_of(entry), entry.sheet.label
    return capitalised(name) + f" ({label})" * (fold_word(label) not in fold_word(name)) + mark(entry)


def _is_worked_out(wanted: Input, scores: Mapping[Input, Value]) -> bool:
    is_a_formula = wanted.default and any(isinstance(node, Name) for node in wanted.default.walk())
    return bool(is_a_formula and scores.get(wanted))


def _score(entry: Character, wanted: Input, value: Value) -> str:
    span = entry.spans.get(wanted.name)
    if isinstance(value, Fraction):
        words = span.written if span else show_exactly(value)
    else:
        words = "—" if value is None or value == [] else label_of(say(value)) if isinstance(value, list) else say(value)
    return words + MARK * bool(span and span.house_rule)
