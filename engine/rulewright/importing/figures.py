"""Numbers as tables print them: with either sign before decimals, with their thousands marked, or as fractions."""

import re
import unicodedata
from collections.abc import Iterable

from rulewright.importing.grids import Notes
from rulewright.importing.options import Reading, TwoReadings
from rulewright.problems.wording import quoted

_POINT, _COMMA = ".", ","
_SMALL_FRACTIONS = re.compile("[¼-¾⅐-⅞]")
_FRACTION = re.compile(r"(?:([1-9]\d{0,8})[ +])?(0|[1-9]\d{0,17})[/⁄]([1-9]\d{0,8})", re.ASCII)
# By the sign before decimals. `1,00,000` is as India groups it.
_DECIMALS = {
    sign: re.compile(
        rf"(0|[1-9]\d{{0,17}}|[1-9]\d{{0,2}}([{other} '’])\d{{3}}(?:\2\d{{3}}){{0,4}}"
        rf"|[1-9]\d?(?:[{other}]\d\d){{1,6}}[{other}]\d{{3}}|(?=\.\d))(?:[{sign}](\d{{1,18}}))?",
        re.ASCII,
    )
    for sign, other in ((_POINT, _COMMA), (_COMMA, _POINT))
}


def readings(cell: str) -> dict[str, str]:
    """The number as rules spell it, for each sign before decimals that makes one of the cell."""
    minus, digits = "-" * cell.startswith("-"), cell[cell.startswith(("-", "+")) :]
    digits = _SMALL_FRACTIONS.sub(lambda one: f" {unicodedata.normalize('NFKC', one[0])}", digits, count=1)
    if fraction := _FRACTION.fullmatch(" ".join(digits.split())):
        whole, top, bottom = (int(part or 0) for part in fraction.groups())
        if whole and top >= bottom:
            return {}
        return dict.fromkeys(_DECIMALS, f"{minus}{whole * bottom + top}/{bottom}")
    return {
        sign: minus + ("".join(filter(str.isdecimal, match[1])) or "0") + (f".{match[3]}" if match[3] else "")
        for sign, pattern in _DECIMALS.items()
        if (match := pattern.fullmatch(digits)) and (match[1] or match[3])
    }


def sign_before_decimals(columns: Iterable[list[str]], expects_commas: bool, notes: Notes) -> str:
    """`10.000` is read as the table's other numbers show. Takes its columns of numbers."""
    read = {cell: readings(cell) for column in columns for cell in column}
    unclear = [cell for cell, ways in read.items() if len(set(ways.values())) > 1]
    shown = {sign: cell for cell, ways in read.items() if len(ways) == 1 for sign in ways}
    pointed = [cell for cell in unclear if _POINT in cell]
    if not unclear or list(shown) == [_POINT]:
        return _POINT
    # `1,2` may be a list of two, so it does not make 1.2 of `1,200`.
    if list(shown) == [_COMMA] and pointed == unclear:
        notes.append(f"Read {quoted(pointed[0])} as thousands, since there is also {quoted(shown[_COMMA])}.")
        return _COMMA
    # Decimals end in 0 only to line up with others.
    padded = [cell for cell in pointed if cell.endswith("0")]
    is_round = bool(padded) and (padded == pointed or any(cell.isdecimal() for cell in read))
    if shown or expects_commas or is_round or (pointed and pointed != unclear):
        cell = (padded or unclear)[0]
        point, comma = (Reading(f"it is {float(read[cell][sign]):g}", {"decimal": sign}) for sign in (_POINT, _COMMA))
        raise TwoReadings(f"{quoted(cell)} could have decimals, or be thousands.", point, comma)
    if pointed:
        notes.append(f"Read {quoted(pointed[0])} as having decimals, and not as thousands.")
    return _POINT


def on_one_line(lines: Iterable[str]) -> str:
    """The lines of a cell. `5` above `100` must not become `5 100`, which is one number."""
    filled = [line.strip() for line in lines if line.strip()]
    text = " ".join(filled)
    return "; ".join(filled) if len(filled) > 1 and readings(text) else text
