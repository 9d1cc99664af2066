"""Finds the tables in a file's grids."""

from collections.abc import Iterator
from itertools import groupby

from rulewright.importing.grids import Block, Notes, Row, TextGrid, filled, numbered_rows, squared
from rulewright.importing.headers import says_weights
from rulewright.importing.keyed import keyed_blocks
from rulewright.importing.keyless import keyless_blocks
from rulewright.importing.keys import bounds, is_die_header, low_of, starts_as_key
from rulewright.importing.options import NO_COLUMN, Options, column_in

# Fewer rows than these may be no table of their own.
_FEWEST_TO_TELL = 3


def find_blocks(grids: list[TextGrid], options: Options) -> list[Block]:
    blocks: list[Block] = []
    lows: set[float] = set()
    for grid in grids:
        for block in _blocks_in(grid, options):
            own = {low_of(row[0]) for row in block.rows if bounds(row[0])} if block.has_keys else set()
            if blocks and _goes_on(blocks[-1], block) and lows.isdisjoint(own):
                blocks[-1].rows.extend(block.rows)
                blocks[-1].notes.extend(block.notes)
                lows |= own
            else:
                blocks.append(block._replace(has_decimal_commas=grid.has_decimal_commas))
                lows = own
    return blocks


def find_plain_blocks(grids: list[TextGrid], notes: Notes, options: Options) -> list[Block]:
    """For tables that are not rolled on, where no column holds keys."""
    blocks = find_blocks(grids, Options(header=options.header, key=NO_COLUMN))
    for block in blocks:
        if block.fault:
            raise block.fault
        notes += block.notes
    return [block if any(block.header) else block._replace(header=[]) for block in blocks]


def _blocks_in(grid: TextGrid, options: Options) -> Iterator[Block]:
    for at, rows in enumerate(_parts(numbered_rows(grid), options)):
        column = _key_column(rows, options)
        if column is None:
            yield from keyless_blocks(squared(rows), TextGrid([]) if at else grid, options.header)
        else:
            yield from keyed_blocks(rows, column, "" if at else grid.title, options.header)


def _parts(rows: list[Row], options: Options) -> list[list[Row]]:
    """Parted at an empty row where a table with keys meets one without, or with its keys elsewhere."""
    parts: list[list[Row]] = [[]]
    columns: list[int | None] = []
    titles: list[Row] = []
    for _, group in groupby(rows, any):
        run = list(group)
        wide = sum(len(filled(row)) > 1 for row in run)
        if wide >= _FEWEST_TO_TELL:
            columns.append(_key_column(run, options))
            if len(set(columns[-2:])) > 1:
                parts.append([])
        titles += run
        if wide:
            parts[-1] += titles
            titles = []
    parts[-1] += titles
    return [part for part in parts if any(map(any, part))]


def _goes_on(earlier: Block, block: Block) -> bool:
    """As a right half does, or the rest of a table on the next page."""
    return (
        earlier.has_keys
        and block.has_keys
        and not (earlier.fault or block.fault)
        and len(earlier.rows[0]) == len(block.rows[0])
        and (block.header == earlier.header or not any(block.header))
        and (block.title in ("", earlier.title) or "cont" in block.title.lower())
    )


def _key_column(rows: list[Row], options: Options) -> int | None:
    """The column of numbers and ranges that a die is read against."""
    wide = [row for row in rows if len(filled(row)) > 1]
    if not wide or options.key == NO_COLUMN:
        return None
    header, *body = wide
    column = column_in(header, options.key)
    if column is None:
        for at, cell in enumerate(header):
            keys = [starts_as_key(row[at]) for row in body if row[at]]
            if is_die_header(cell) and keys and (all(keys) or (not at and any(keys))):
                return at
        column = next(at for at in range(len(header)) if any(row[at] for row in wide))
        if says_weights(header[column]) or column == column_in(header, options.weights):
            return None
    cells = filled([row[column] for row in wide])
    return column if 2 * sum(map(starts_as_key, cells)) >= len(cells) else None
