"""Tells the rows that are no entries: titles, headers and totals."""

import re
from collections.abc import Sequence

from rulewright.importing.cells import is_blank
from rulewright.importing.grids import Notes, Row, filled, in_place_of, shown
from rulewright.problems import UsageError

CHANCES = re.compile(r"chances?|frequency|probability|odds|copies", re.IGNORECASE)
WEIGHTS = re.compile(r"weights?", re.IGNORECASE)
_LABEL = re.compile(r"(?:name|item|result|title|type|description|outcome|effect|option|value)s?|entr(?:y|ies)", re.I)
_FIGURE = re.compile(r"[-+−$£€]?\d[\d.,/]*(?!\d|st|nd|rd|th)(?: ?\S{1,12}){0,2}|d\d+\b.*", re.IGNORECASE)
_UNITS = re.compile(r"units?|[(\[].*[)\]]", re.IGNORECASE)
_TOTAL = re.compile(r"(?:(?:grand |sub-?)?totals?|sum):?", re.IGNORECASE)
# Enough rows to tell what a column holds.
_SAMPLE = 50


def says_weights(label: str) -> bool:
    return bool(CHANCES.fullmatch(label) or WEIGHTS.fullmatch(label))


def is_label(cell: str) -> bool:
    """Whether it is a word that heads columns, and names no thing."""
    return bool(_LABEL.fullmatch(cell))


def is_figure(cell: str) -> bool:
    """A number or dice, perhaps with a unit."""
    return len(cell) < 40 and bool(_FIGURE.fullmatch(cell))


def is_total(row: Row) -> bool:
    return bool(_TOTAL.fullmatch("".join(filled(row)[:1])))


def over_figures(row: Row, below: Sequence[Row]) -> list[str]:
    """Its cells that stand over a column of figures."""
    columns = ([one[at] for one in below[:_SAMPLE] if not is_blank(one[at])] for at in range(len(row)))
    return [
        cell
        for cell, column in zip(row, columns, strict=True)
        if not is_blank(cell) and 2 * sum(map(is_figure, column)) > len(column)
    ]


def reads_as_header(row: Row, below: Sequence[Row]) -> bool | None:
    """None if nothing tells. A header has words over figures, and an entry has cells like those below it."""
    if any(map(is_label, row)):
        return True
    figures = [is_figure(cell) for cell in over_figures(row, below)]
    if figures:
        return None if len(set(figures)) > 1 else not figures[0]
    others = [one for one in below[:_SAMPLE] if one[1:] != row[1:] or len(row) == 2]
    recurs = any(cell and cell == one[at] and one != row for one in others for at, cell in enumerate(row))
    return False if recurs or (not below and any(map(is_figure, row))) else None


def with_second_row(header: Row, rows: list[Row], notes: Notes) -> tuple[Row, list[Row]]:
    """The header and the rows, where the header goes on in a row of units or of more names."""
    second, *others = rows
    opening = second[0]
    is_unnamed = is_blank(opening) or opening == header[0] or _UNITS.fullmatch(opening)
    words = over_figures(second[1:], [row[1:] for row in others[:_SAMPLE]])
    has_names = bool(is_label(opening) and words) or not all(header) or len(set(header)) < len(header)
    if not others or any(map(is_figure, second)) or not any(second[1:]):
        return header, rows
    if not ((is_unnamed and (words or opening == header[0])) or (has_names and (words or is_label(opening)))):
        return header, rows
    if not has_names:
        notes.append(f"Left out {shown(second)}, as a second row of the header.")
        return header, others
    notes.append(f"Took {shown(second)} for the header, with {shown(header)} above it.")
    return in_place_of(second, [lower or upper for upper, lower in zip(header, second, strict=True)]), others


def title_among(above: list[Row], notes: Notes) -> str:
    """Of the lines above a table, the last that is no sentence."""
    lone = [cells[0] for row in above if len(cells := filled(row)) == 1]
    title = next(
        (line for line in reversed(lone) if not line.endswith(".") and ": " not in line), lone[0] if lone else ""
    )
    notes += [f"Left out {shown(row)}, above a table." for row in above if filled(row) != [title]]
    return title


def refuse_stray_cells(header: Row, rows: list[Row], least_width: int) -> None:
    """A last column that has no header, and only some cells, is what a stray comma or `|` makes."""
    longer = [row for row in rows if row[-1]]
    if not (header and header[-1]) and 0 < len(longer) < len(rows) and len(rows[0]) > least_width:
        hint = (
            "Put quotes around a cell that holds the sign between cells, write `\\|` in Markdown, or head the column."
        )
        raise UsageError(f"The row {shown(longer[0])} has more cells than the others.", hint)
