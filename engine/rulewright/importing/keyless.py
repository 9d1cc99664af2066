"""Lists, and tables with no numbers to roll against, where only its cells tell a header from an entry."""

import re
from itertools import groupby
from math import isclose

from rulewright.importing.cells import is_blank
from rulewright.importing.grids import Block, Notes, Row, TextGrid, attempted, filled, in_place_of, shown, squared
from rulewright.importing.headers import (
    is_figure,
    is_label,
    is_total,
    reads_as_header,
    refuse_stray_cells,
    title_among,
    with_second_row,
)
from rulewright.importing.keys import die_in, is_die_header, rolls_of
from rulewright.importing.options import Doubt, Reading, TwoReadings
from rulewright.problems import UsageError

_AS_HEADER = Reading("it is the header", {"header": True})
_AS_ENTRY = Reading("it is an entry", {"header": False})
_REMARK = re.compile(r"[*†‡(].*|Notes?:.*|.* .* .*\.")
_DIE_AT_AN_END = re.compile(r"^(?:roll )?\d*d\d|d\d+\W*$", re.IGNORECASE)
_AMOUNT = re.compile(r"[-+]?\d{1,15}(?:\.\d{1,9})?")


def keyless_blocks(rows: list[Row], grid: TextGrid, has_header: bool | None) -> list[Block]:
    # Markdown must have a header, so a table without one has an empty one.
    is_marked = any(rows[0]) if grid.is_headed else None
    if len(rows[0]) == 1:
        return [attempted(_list, Block(grid.title, [], rows, has_keys=False, notes=[]), has_header, is_marked)]
    return [
        attempted(_table, Block(grid.title, [], part, has_keys=False, notes=[]), has_header, None if at else is_marked)
        for at, part in enumerate(_stacked(rows))
    ]


def _is_wide(row: Row) -> bool:
    return len(filled(row)) > 1


def _stacked(rows: list[Row]) -> list[list[Row]]:
    """A table starts after an empty row, with a header of its own or with a title."""
    tables: list[list[Row]] = []
    part: list[Row] = []
    header: Row = []
    for _, run in groupby(rows, any):
        new = [row for row in run if any(row)]
        part += new
        if not (wide := list(filter(_is_wide, new))):
            continue
        is_headed, is_titled = reads_as_header(wide[0], wide[1:]), not _is_wide(part[0])
        is_other = wide[1:] and (is_headed is not False if is_titled else is_headed and wide[0] != header)
        if not tables or (is_other and sum(map(_is_wide, tables[-1][:20])) > 1):
            tables.append([])
            header = wide[0]
        tables[-1] += part
        part = []
    return [*tables[:-1], tables[-1] + part] if tables else [part]


def _table(block: Block, has_header: bool | None, is_marked: bool | None) -> Block:
    notes = block.notes
    start = next((at for at, row in enumerate(block.rows) if _is_wide(row)), 0)
    above, (first, *rows) = block.rows[:start], squared(block.rows[start:])
    is_named = is_marked or is_die_header(first[0]) or reads_as_header(first, []) is not False
    if is_named and not rows and not above and has_header is not False:
        raise UsageError(f"There are no rows under {shown(first)}.")
    if (rows or above) and not any(map(_is_wide, rows)):
        hint = "If it is an entry of a list, put quotes around it, or save the list as `.txt`."
        raise UsageError(f"There are too few rows under {shown(first)} for it to be a header.", hint)
    title = title_among(above, notes) or block.title
    if rows and (_is_header(first, rows, is_marked, notes) if has_header is None else has_header):
        header, rows = with_second_row(first, rows, notes)
    else:
        is_said = has_header is False or is_marked is False
        header, rows = [""] * len(first) * is_said, [first, *rows]
    rows = _entries(header, rows, notes)
    header, rows = _halves_joined(header, _without_total(rows, notes))
    refuse_stray_cells(header, rows, least_width=1)
    return block._replace(title=title, header=header, rows=rows)


def _is_header(first: Row, rows: list[Row], is_marked: bool | None, notes: Notes) -> bool:
    verdict = reads_as_header(first, rows)
    figures = sum(map(is_figure, first))
    # Such as `Size | 1 | 2 | 3`.
    could_be_a_scale = figures == len(first) - 1 > 1
    if verdict or (is_marked and (verdict is None or not figures)):
        return True
    if (is_marked and could_be_a_scale) or (is_marked is None and verdict is None and not figures):
        notes.append(Doubt(f"Took {shown(first)} for the header.", _AS_ENTRY))
        return True
    if is_marked or verdict is None:
        raise TwoReadings(f"{shown(first)} could be the header or an entry.", _AS_HEADER, _AS_ENTRY)
    notes.append(Doubt(f"Took {shown(first)} for an entry, as it is like the rows below it.", _AS_HEADER))
    return False


def _entries(header: Row, rows: list[Row], notes: Notes) -> list[Row]:
    """Without sub-headings, remarks and the header's repeats."""
    # Beside one other column, a name by itself may only lack its cell, unless the table opens with such a row.
    has_headings = len(rows[0]) > 2 or not _is_wide(rows[0])
    entries: list[Row] = []
    for row, below in zip(rows, [*rows[1:], []], strict=True):
        is_alone = bool(row[0]) and not any(row[1:])
        if row == header and len(rows) > 1:
            continue
        if (is_alone and has_headings and _is_wide(below)) or (len(header) > 2 and row[1:] == header[1:] and below):
            notes.append(f"Left out {shown(row)}, as a heading.")
        elif is_alone and entries and _REMARK.fullmatch(row[0]):
            notes.append(f"Left out {shown(row)}, as a remark.")
        else:
            if is_alone:
                notes.append(f"Kept {shown(row)} as a row, though it has nothing beside it.")
            entries.append(row)
    return entries or rows


def _without_total(rows: list[Row], notes: Notes) -> list[Row]:
    *others, last = rows
    if not others or not (is_total(last) or not last[0]):
        return rows
    sums = (sum(_amount(row[at]) for row in others) for at in range(len(last)))
    if any(total and isclose(total, _amount(cell)) for total, cell in zip(sums, last, strict=True)):
        notes.append(f"Left out {shown(last)}, which is the total of the rows above.")
        return others
    if is_total(last) and any(is_figure(cell) or is_blank(cell) for cell in last):
        raise UsageError(f"{shown(last)} could be a row, or a total.", "Take it out, or give it another name.")
    return rows


def _amount(cell: str) -> float:
    match = _AMOUNT.match(re.sub(r",(?=\d{3}\b)", "", cell).replace(",", "."))
    return float(match.group()) if match else 0


def _halves_joined(header: Row, rows: list[Row]) -> tuple[Row, list[Row]]:
    """Where the header repeats, the rows on the right go on from those on the left."""
    for width in range(2, len(header) // 2 + 1):
        if all(header) and header == header[:width] * (len(header) // width) and header[0] != header[1]:
            parts = (in_place_of(row, row[at : at + width]) for at in range(0, len(header), width) for row in rows)
            return header[:width], [part for part in parts if any(part)]
    return header, rows


def _list(block: Block, has_header: bool | None, is_marked: bool | None) -> Block:
    first, *others = entries = [row for row in block.rows if any(row)]
    if has_header is None and others:
        has_header = is_marked or _is_title(block.rows[block.rows.index(first) :], entries, block.notes)
    return block._replace(header=first, rows=others) if has_header and others else block._replace(rows=entries)


def _is_title(rows: list[Row], entries: list[Row], notes: Notes) -> bool:
    first, *others = (row[0] for row in entries)
    stands_apart = len(others) > 1 and not any(rows[1]) and all(map(any, rows[2:4]))
    die, rest = die_in(first) if is_die_header(first) else ("", "")
    # `2d6 Wolves` is as good an entry, above all among others like it.
    is_only_die = bool(die and _DIE_AT_AN_END.search(first)) and not any(die_in(other)[0] for other in others)
    fits_die = (rest and die == f"d{len(others)}") or (is_only_die and len(rolls_of(die)) == len(others))
    if stands_apart or fits_die or is_label(first):
        notes.append(Doubt(f"Took {shown(entries[0])} for the header of a list.", _AS_ENTRY))
        return True
    if is_only_die and re.match(r"d\d", first, re.IGNORECASE):
        message = f"{shown(entries[0])} could be the header or an entry, as its die does not fit the rows below it."
        raise TwoReadings(message, _AS_HEADER, _AS_ENTRY)
    is_only_plural = first.endswith("s") and not any(other.endswith("s") for other in others)
    if is_only_die or is_only_plural or is_label(first.split()[-1]):
        notes.append(Doubt(f"Took {shown(entries[0])} for an entry.", _AS_HEADER))
    return False
