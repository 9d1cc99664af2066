"""A table on two dice becomes one on their faces read as digits, as `d66` is."""

import re
from math import inf

from rulewright.importing.grids import Block, Row, in_place_of, require_room, shown
from rulewright.importing.headers import is_total
from rulewright.importing.keys import bounds, die_in, highest_roll, is_die_header, tidy_key
from rulewright.problems import UsageError
from rulewright.problems.wording import quoted

_CORNER = re.compile(r"(1?d\d+) ?(?:[/\\,&×x]|and|by) ?(1?d\d+)", re.IGNORECASE)
_KEY = re.compile(r"(\d{1,4})(?:-(\d{1,4}))?")


def on_one_die(block: Block) -> Block:
    """Takes a column for each die, or a grid with both dice in its corner. Any other table stays as it is."""
    header, rows = block.header, block.rows
    if len(header) < 3 or not is_die_header(header[0]):
        return block
    remarks, rows = list(filter(_is_remark, rows)), [row for row in rows if not _is_remark(row)]
    if (corner := _CORNER.fullmatch(header[0])) and all(map(bounds, header[1:])):
        rows = [
            in_place_of(row, [row[0], key, cell]) for row in rows for key, cell in zip(header[1:], row[1:], strict=True)
        ]
        header = [*corner.groups(), ""]
    elif not (all(map(is_die_header, header[:2])) and all(bounds(row[1]) for row in rows)):
        return block
    if not rows:
        return block
    first, second = (die_in(label)[0] for label in header[:2])
    if inf in (highest_roll(first), highest_roll(second)):
        raise UsageError(f"The header {shown(header)} has two dice, so each must be plain, such as `d6`.")
    block.notes.extend(f"Left out {shown(row)}, which has no key." for row in remarks)
    place = 10 ** len(f"{highest_roll(second):.0f}")
    die = "d66" if first == second == "d6" else f"{place} * {first} + {second}"
    return block._replace(header=["", *header[2:]], rows=_rekeyed(rows, first, second, place), die=die)


def _is_remark(row: Row) -> bool:
    return bool(row[0]) and (is_total(row) or not (any(row[1:]) or bounds(row[0])))


def _rekeyed(rows: list[Row], first: str, second: str, place: int) -> list[Row]:
    keyed, leading, count = [], "", 0
    for row in rows:
        # The first die's key is often written once for the rows that share it.
        leading = row[0] or leading
        tens, units = _faces(leading, first, row), _faces(row[1], second, row)
        require_room(count := count + len(tens))
        ends = (dict.fromkeys(str(ten * place + unit) for unit in (units[0], units[-1])) for ten in tens)
        keyed.append(in_place_of(row, [", ".join(map("-".join, ends)), *row[2:]]))
    return keyed


def _faces(cell: str, die: str, row: Row) -> range:
    match = _KEY.fullmatch(tidy_key(cell))
    if match and 1 <= int(match[1]) <= int(match[2] or match[1]) <= highest_roll(die):
        return range(int(match[1]), int(match[2] or match[1]) + 1)
    hint = "In a table on two dice, each row has a number or a range for both."
    raise UsageError(f"The row {shown(row)} has no number or range that its {quoted(die)} can roll.", hint)
