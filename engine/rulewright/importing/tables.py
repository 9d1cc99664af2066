"""Decides how a block of text rolls, and gives it the shape that an author would."""

import re
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from rulewright.importing.cells import NOT_APPLICABLE, Column, decimal_of, read_column
from rulewright.importing.grids import Notes, Row, shown
from rulewright.importing.keys import bounds, die_in, keys_and_die
from rulewright.importing.layout import Block
from rulewright.importing.names import distinct, name_from
from rulewright.importing.options import Options
from rulewright.importing.writing import Entries, Inline, Value
from rulewright.notation.dice import spell_plain_dice
from rulewright.notation.ranges import is_otherwise
from rulewright.notation.words import fold_word
from rulewright.problems import UsageError
from rulewright.problems.wording import counted, listed, quoted

_CHANCES = re.compile(r"chances?|frequency|probability|odds|copies", re.IGNORECASE)
_WEIGHTS = re.compile(r"weights?", re.IGNORECASE)
_COUNT = re.compile(r"([1-9][0-9]{0,5})(?: ?%)?")


class Taken(NamedTuple):
    """How a table was read, for whoever imports to correct."""

    # Empty if it has none.
    header: Sequence[str] = ()
    die: str = ""
    # The columns of keys and of weights, as `Options` would give them; empty if there is none.
    key: str = ""
    weights: str = ""
    # The first few, as the source has them.
    rows: Sequence[Row] = ()


class ImportedTable(NamedTuple):
    """`title` is empty if the source has none. `found` says what it is, for whoever imports."""

    title: str
    body: Value
    found: str
    taken: Taken = Taken()


def table_of(block: Block, options: Options, notes: Notes) -> ImportedTable:
    labels = block.header or [""] * len(block.rows[0])
    cells = [list(column) for column in zip(*block.rows, strict=True)]
    keys, die = None, None
    if (weighted := _weight_column(labels, block.has_keys)) is not None:
        label, weights = labels[weighted], _weights(cells.pop(weighted))
        labels, how = labels[:weighted] + labels[weighted + 1 :], f"weighted by {quoted(label)}"
        if len(cells) == 1 and _are_words(cells[0]):
            entries = Entries(list(zip(read_column(cells[0]).cells, map(str, weights), strict=True)))
            return _table(block, labels, Entries([("weights", entries)]), how)
        ends = accumulate(weights)
        keys = [f"{end - size + 1}-{end}" if size > 1 else str(end) for size, end in zip(weights, ends, strict=True)]
        die = spell_plain_dice(1, sum(weights))
    elif block.has_keys:
        keys, die, origin = keys_and_die(cells.pop(0), labels[0], block.title)
        labels, how = labels[1:], f"on {die} (from the {origin})"
    else:
        how = "with equal chances"
        if len(cells) > 1 and not block.header:
            hint = "Add a header row, with the die over keys, `weight` over weights, or a name for each column."
            raise UsageError(f"In {shown(block.rows[0])}, a number could be a weight, a key or a cell.", hint)
        if len(cells) > 1 and _are_words(cells[0]):
            keys, die, labels = cells.pop(0), "any", labels[1:]
        elif len(cells) == 1 and not block.header:
            how += f", starting with {quoted(cells[0][0])}"
    decimal = options.decimal or decimal_of(cells, block.has_decimal_commas, notes)
    columns = [read_column(column, decimal=decimal) for column in cells]
    odd_ones = filter(None, (column.odd_one for column in columns))
    notes += [f"The column with {quoted(cell)} is text, as that is no number and no dice." for cell in odd_ones]
    if keys is None and len(columns) == 1 and columns[0].is_text and _are_words(cells[0]):
        return _table(block, labels, list(columns[0].cells), how)
    names = distinct(name_from(label, "column") for label in labels) if len(columns) > 1 or die == "any" else []
    if names:
        how += f", with the {'columns' if len(names) > 1 else 'column'} {listed(names)}"
    if die == "any" and any(map(_WEIGHTS.fullmatch, labels)):
        notes.append("Kept `weight` as a column. If it says how likely a row is, head it `chance`.")
    return _table(block, [] if names else labels, _body(die, keys, names, columns), how)


def _table(block: Block, labels: list[str], body: Value, how: str) -> ImportedTable:
    beside_die = die_in(block.header[0]) if block.has_keys and block.header else ("", "")
    label = die_in(labels[0])[1] if len(labels) == 1 else ""
    title = die_in(block.title)[1] or (beside_die[1] if beside_die[0] else "") or label
    return ImportedTable(
        title, body, f"{counted(len(block.rows), 'row')} {how}", Taken(block.header, rows=block.rows[:5])
    )


def _weight_column(labels: list[str], has_keys: bool) -> int | None:
    """Among several columns, `weight` is more likely what a thing weighs."""
    for column, label in enumerate(labels[:1] if has_keys else labels):
        says_so = _CHANCES.fullmatch(label) or (_WEIGHTS.fullmatch(label) and (has_keys or len(labels) == 2))
        if says_so and len(labels) > 1:
            return column
    return None


def _weights(cells: list[str]) -> list[int]:
    for cell in cells:
        if not _COUNT.fullmatch(cell):
            hint = "If the column does not say how likely each row is, give it another header."
            raise UsageError(f"The weight {quoted(cell or '(empty)')} is not a whole number, 1 or more.", hint)
    return [int(cell.rstrip("% ")) for cell in cells]


def _are_words(cells: list[str]) -> bool:
    """Whether they can be keys, and be offered as choices."""
    return len({fold_word(cell) for cell in cells}) == len(cells) and not any(
        not fold_word(cell).strip()
        or len(cell) > 200
        or re.search(r"[,{}]|\dd\d|^d\d", cell)
        or bounds(cell)
        or is_otherwise(cell)
        or cell.lower() in (NOT_APPLICABLE, "<<")
        for cell in cells
    )


def _body(die: str | None, keys: list[str] | None, names: list[str], columns: list[Column]) -> Entries:
    body: list[tuple[str, Value]] = [("die", die)] if die else []
    if names:
        body.append(("columns", Inline(names)))
    if all(column.is_text for column in columns):
        body.append(("cells", "text"))
    elif any(column.is_text for column in columns):
        body.append(("text_columns", Inline(name for name, one in zip(names, columns, strict=True) if one.is_text)))
    across = zip(*map(_cells, columns), strict=True)
    rows: list[Value] = [Inline(row) if names else row[0] for row in across]
    body.append(("rows", rows if keys is None else Entries(list(zip(keys, rows, strict=True)))))
    return Entries(body)


def _cells(column: Column) -> list[Value]:
    """By itself, the text `n/a` would mean that there is no cell."""
    return [
        Entries([("text", cell)]) if column.is_text and cell.lower() == NOT_APPLICABLE else cell
        for cell in column.cells
    ]
