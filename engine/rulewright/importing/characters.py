"""Turns a table with a row for each character into entries of `characters`."""

from collections.abc import Sequence
from typing import NamedTuple

from rulewright.importing.cells import NOT_APPLICABLE, is_blank, read_column
from rulewright.importing.formats import read_grids
from rulewright.importing.grids import Notes, filled, shown
from rulewright.importing.layout import Block, find_plain_blocks
from rulewright.importing.names import distinct, name_as_spelt
from rulewright.importing.options import File, Options
from rulewright.importing.writing import Entries, Value
from rulewright.model.rules import Rules
from rulewright.model.showing import show_value
from rulewright.notation.numbers import parse_number
from rulewright.notation.words import fold_name, fold_word, label_of, parse_flag
from rulewright.problems import UsageError
from rulewright.problems.wording import counted, quoted

# Beside `name`, the one key of a sheet that is no input.
_NOTES = "notes"


class Roster(NamedTuple):
    entries: Entries
    # The type of each input that they give.
    inputs: dict[str, str]


def read_roster(files: Sequence[File], options: Options, into: Rules | None, notes: Notes) -> Roster:
    return roster_of(find_plain_blocks([grid for file in files for grid in read_grids(file, notes)], notes), notes)


def roster_of(blocks: list[Block], notes: Notes) -> Roster:
    rows = [row for block in blocks for row in _rows(block, notes)]
    if not rows:
        raise _no_table()
    names = [row.pop("name") for row in rows]
    sheets: list[list[tuple[str, Value]]] = [[] for _ in rows]
    inputs, has_decimal_commas = {}, any(block.has_decimal_commas for block in blocks)
    spellings = {fold_name(label): label for row in rows for label in row}
    folded = [{fold_name(label): cell for label, cell in row.items()} for row in rows]
    for key, label in spellings.items():
        cells = [row.get(key, "") for row in folded]
        if key != _NOTES and not all(map(is_blank, cells)):
            inputs[label], cells = _typed(label, cells, has_decimal_commas, notes)
        for sheet, cell in zip(sheets, cells, strict=True):
            if not is_blank(cell):
                sheet.append((label, cell))
    keys = distinct(" ".join(name.replace(",", " ").split()) for name in names)
    entries: list[tuple[str, Value]] = []
    for key, name, sheet in zip(keys, names, sheets, strict=True):
        if key != name:
            notes.append(f"{quoted(name)} is called {quoted(key)} in commands.")
        entries.append((key, Entries(sheet if sheet and label_of(key) == name else [("name", name), *sheet])))
    return Roster(Entries(entries), inputs)


def _no_table() -> UsageError:
    hint = "It needs a header such as `Name,size,speed`, and below it a row for each character."
    return UsageError("No table of characters was found.", hint)


def _rows(block: Block, notes: Notes) -> list[dict[str, str]]:
    """By the names of their columns. The characters' names are under `name`, or else in the first column."""
    if len(block.header) < 2:
        raise _no_table()
    at = next((at for at, label in enumerate(block.header) if fold_name(label) == "name"), 0)
    labels = distinct("name" if one == at else name_as_spelt(label, "column") for one, label in enumerate(block.header))
    rows = []
    for row in block.rows:
        if len(filled(row)) == 1:
            notes.append(f"Left out {shown(row)}, which has nothing beside it.")
        elif not fold_word(row[at].replace(",", " ")).strip():
            raise UsageError(f"The row {shown(row)} has no name.", "Give it one, or take it out.")
        else:
            rows.append(dict(zip(labels, row, strict=True)))
    return rows


def _typed(label: str, cells: list[str], has_decimal_commas: bool, notes: Notes) -> tuple[str, list[str]]:
    """The type of input that the column fits, and its cells as a sheet spells them."""
    if all(is_blank(cell) or parse_flag(cell) is not None for cell in cells):
        return "flag", [cell if is_blank(cell) else show_value(parse_flag(cell)) for cell in cells]
    if blanks := sum(map(is_blank, cells)):
        notes.append(f"`{label}` is left out for {counted(blanks, 'character')}, so its input may need a `default`.")
    column = read_column(cells, has_decimal_commas)
    if column.odd_one:
        notes.append(f"`{label}` is text, as {quoted(column.odd_one)} is no number and no dice.")
    if column.is_text:
        return "text", cells
    numbers = [parse_number(cell) for cell in column.cells if cell != NOT_APPLICABLE]
    kind = "dice" if None in numbers else "integer" if all(type(one) is int for one in numbers) else "number"
    return kind, column.cells
