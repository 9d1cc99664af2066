"""Tables whose rows open with a number or a range: below one another, side by side, or on two dice."""

import re
from collections.abc import Iterator
from itertools import pairwise, takewhile

from rulewright.importing.cells import is_blank
from rulewright.importing.grids import Block, Notes, Row, attempted, filled, in_place_of, shown, squared
from rulewright.importing.headers import is_total, refuse_stray_cells, title_among, with_second_row
from rulewright.importing.keys import (
    NUMBERED,
    bounds,
    die_in,
    follows,
    is_die_header,
    low_of,
    refuse_dates,
    says_keys,
    starts_as_key,
)
from rulewright.importing.two_dice import on_one_die
from rulewright.notation.ranges import RANGE_HINT, is_otherwise
from rulewright.problems import UsageError


def keyed_blocks(rows: list[Row], column: int, title: str, has_header: bool | None) -> list[Block]:
    rows = [in_place_of(row, [row[column], *row[:column], *row[column + 1 :]]) for row in rows if any(row)]
    blocks: list[Block] = []
    for above, body in _stacked(rows):
        whole = Block("" if blocks else title, [], body, has_keys=True, key_at=column, notes=[])
        headed = attempted(_headed, whole, above, has_header)
        blocks += [attempted(_unwrapped, part) for part in _side_by_side(headed)]
    return blocks


def _is_key(cell: str) -> bool:
    return starts_as_key(cell) or is_otherwise(cell)


def _stacked(rows: list[Row]) -> list[tuple[list[Row], list[Row]]]:
    """For each table, the rows above its first key, and the rows from there on."""
    tables: list[tuple[list[Row], list[Row]]] = []
    between: list[Row] = []
    lows: list[float] = []
    for row in rows:
        if not (bounds(row[0]) or (_is_key(row[0]) and (tables or len(filled(row)) > 1))):
            between.append(row)
            continue
        low, own = low_of(row[0]), len(list(takewhile(_ends_a_table, between))) if tables else 0
        if not tables or _starts_anew(between[own:], low, tables[-1][0], lows):
            if tables:
                tables[-1][1].extend(between[:own])
            tables.append((between[own:], [row]))
            lows = []
        else:
            tables[-1][1].extend([*between, row])
        between = []
        lows.append(low)
    if not tables:
        return [([], between)]
    tables[-1][1].extend(between)
    return tables


def _ends_a_table(row: Row) -> bool:
    return is_blank(row[0]) or is_total(row)


def _starts_anew(between: list[Row], low: float, earlier_heading: list[Row], lows: list[float]) -> bool:
    """Whether another table starts with the key `low`, under the rows since the last key."""
    wide = [row for row in between if len(filled(row)) > 1]
    # On two dice, the first one's key comes again and again.
    if not wide and any(all(map(is_die_header, row[:2])) for row in earlier_heading):
        return False
    if not between:
        return 0 <= low == lows[0] <= 1 < lows[-1] and len(lows) > 1
    has_die = any(is_die_header(row[0]) for row in between)
    return any(row in earlier_heading for row in wide) or low <= (max(lows[-10:]) if has_die else lows[0])


def _headed(block: Block, above: list[Row], has_header: bool | None) -> Block:
    """With its title and its header, and its keys in one column."""
    at = _header_among(above, has_header)
    header, rows = above[at] if at < len(above) else [], [*above[at + 1 :], *block.rows]
    if has_header and not header and rows[1:]:
        header, *rows = rows
    if header:
        header, rows = with_second_row(header, rows, block.notes)
    return block._replace(title=title_among(above[:at], block.notes) or block.title, header=header, rows=rows)


def _header_among(above: list[Row], has_header: bool | None) -> int:
    """Its position, or one past the end. A row below the die's is no header, but one whose key is wrong."""
    wide = [at for at, row in enumerate(above) if len(filled(row)) > 1 or row[0] in (NUMBERED, "")]
    with_die = [at for at, row in enumerate(above) if is_die_header(row[0]) and (at in wide or not die_in(row[0])[1])]
    named = [at for at in wide if says_keys(above[at][0])]
    worded = [at for at in wide if not is_blank(above[at][0])]
    unnamed = [] if has_header is False else worded or [at for at in wide if not above[at][0]]
    return (with_die or named or unnamed or [len(above)])[-1]


def _with_ends_joined(block: Block) -> Block:
    """Where a range is in two columns, from and to."""
    header, rows = block.header, [row for row in block.rows if _is_key(row[0])]
    if len(header) < 3 or len(rows) < 2 or header[1].lower() not in ("", "to", "max", "high"):
        return block
    if not all(row[0].isdecimal() and row[1].isdecimal() for row in rows):
        return block
    if not all(follows(low_of(one[1]), low_of(other[0])) for one, other in pairwise(rows)):
        return block
    joined = [in_place_of(row, ["-".join(dict.fromkeys(filled(row[:2]))), *row[2:]]) for row in block.rows]
    return block._replace(header=in_place_of(header, [header[0], *header[2:]]), rows=joined)


def _side_by_side(block: Block) -> Iterator[Block]:
    block = attempted(on_one_die, _with_ends_joined(block))
    width = len(block.rows[0])
    starts = [0]
    for column in range(2, width - 1):
        if column - starts[-1] > 1 and _holds_keys(block, column, starts[-1]):
            starts.append(column)
    for start, end in pairwise([*starts, width]):
        header, *rows = squared([in_place_of(row, row[start:end]) for row in (block.header, *block.rows)])
        label = "".join(header[1:2])
        is_same = len(starts) == 1 or not any(header) or block.header.count(label) > 1
        yield block._replace(
            title=block.title if is_same else " ".join(filled([die_in(block.title)[1], label])),
            header=header if any(header) else [],
            rows=[row for row in rows if any(row)],
            notes=[] if start else block.notes,
        )


def _holds_keys(block: Block, column: int, earlier: int) -> bool:
    cells = [row[column] for row in block.rows if not is_blank(row[column])]
    if not cells or not starts_as_key(cells[0]):
        return False
    if label := block.header[column] if block.header else "":
        return label == block.header[0] or (is_die_header(label) and all(map(starts_as_key, cells)))
    last = next(filter(None, (bounds(row[earlier]) for row in reversed(block.rows))), None)
    return bool(last and follows(last[1], low_of(cells[0])) and all(map(starts_as_key, cells)))


def _unwrapped(block: Block) -> Block:
    """With only the rows that can be rolled."""
    if len(block.rows[0]) < 2:
        raise UsageError(f"The row {shown(block.rows[0])} has a key and nothing else.")
    refuse_dates([row[0] for row in block.rows])
    rows: list[Row] = []
    for above, row in pairwise([[], *block.rows]):
        if _is_key(row[0]):
            rows.append(row)
        elif rows and not row[0] and (not above[0] or _is_key(above[0])):
            block.notes.append(f"Joined {shown(row)}, which has no key, to row {rows[-1][0]}.")
            rows[-1] = in_place_of(rows[-1], [" ".join(filled(list(pair))) for pair in zip(rows[-1], row, strict=True)])
        else:
            _leave_out(row, block.notes)
    if not any(bounds(row[0]) for row in rows):
        raise UsageError(f"No row beside {shown(block.rows[0])} has a number or a range.", RANGE_HINT)
    refuse_stray_cells(block.header, rows, least_width=2)
    return block._replace(rows=rows)


def _leave_out(row: Row, notes: Notes) -> None:
    """A line of one cell is a remark, and a dash is never rolled. Any other row has a key that is wrong."""
    if not (is_blank(row[0]) or is_total(row)) and (len(filled(row)) > 1 or re.match(r"\d", row[0])):
        raise UsageError(f"The row {shown(row)} does not start with a number or a range.", RANGE_HINT)
    notes.append(f"Left out {shown(row)}, which has no key.")
