"""A column of cells as rules spell it: formulas if it is all numbers and dice, and otherwise text."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from rulewright.importing.dates import refuse_dates_among_figures
from rulewright.importing.figures import readings, sign_before_decimals
from rulewright.importing.grids import Notes
from rulewright.notation.formulas import parse_formula
from rulewright.notation.numbers import PLAIN_DASHES
from rulewright.problems import Mistake, Source, Span

NOT_APPLICABLE = "n/a"
_DICE = r"(?:\d{0,4}d(?:\d{1,7}|%)|\d{1,4}df)!?(?:[kd][hl]\d{0,4})?"
_GROUPED = r"[1-9]\d{0,2}(?:(?:[,'’]\d{3}){1,5}|(?:[. ]000){1,5}(?!\d))"
DICE_SUM = rf"{_DICE}(?: ?[-+*×x] ?(?:{_DICE}|{_GROUPED}|\d{{1,9}})){{0,9}}"
_SUM = re.compile(rf"(?:\d{{1,9}} ?\+ ?)?{DICE_SUM}", re.IGNORECASE)
_OPENING = re.compile(rf"(?>{_SUM.pattern})(?=$| |[,.;:](?!\d))", re.IGNORECASE)
_CUT_NUMBER = re.compile(r"[*×x] ?\d{1,3} \d{3}\b|[-+*×x] ?\d+ (?:\d/\d|[¼-¾])")
_BLANKS = ("", "-", "--", NOT_APPLICABLE)
# Foundry VTT and Roll20 roll `[[1d6]]` at once, and show `[[/r 1d6]]` as a button.
_INLINE_ROLL = re.compile(r"\[\[(/\w+ )?([^\[\]]{1,100})\]\](?:\{([^{}]{0,200})\})?")
_LINK = re.compile(r"@\w+\[[^\[\]]{0,200}\]\{([^{}]{0,200})\}")


class Column(NamedTuple):
    cells: list[str]
    is_text: bool
    # The cell that makes text of a column in which most are numbers.
    odd_one: str = ""


def read_column(cells: list[str], has_decimal_commas: bool = False, decimal: str | None = None) -> Column:
    """`decimal` is the sign before decimals. Without it, the column must tell by itself."""
    values = _values(cells)
    refuse_dates_among_figures(values)
    words = [one for one in values if _is_word(one)]
    if words or not values:
        odd_one = words[0] if 0 < 2 * len(words) <= len(values) else ""
        return Column([as_text(cell) for cell in cells], True, odd_one)
    decimal = decimal or sign_before_decimals([values], has_decimal_commas, [])
    return Column([_value(cell.translate(PLAIN_DASHES), decimal) for cell in cells], is_text=False)


def decimal_of(columns: Iterable[list[str]], has_decimal_commas: bool, notes: Notes) -> str:
    """The sign before decimals, as the columns of one table show it together."""
    figures = (values for values in map(_values, columns) if not any(map(_is_word, values)))
    return sign_before_decimals(figures, has_decimal_commas, notes)


def is_blank(cell: str) -> bool:
    return cell.translate(PLAIN_DASHES).lower() in _BLANKS


def _values(cells: list[str]) -> list[str]:
    return [cell.translate(PLAIN_DASHES) for cell in cells if not is_blank(cell)]


def _is_word(cell: str) -> bool:
    return not (readings(cell) or as_formula(cell))


def _value(cell: str, decimal: str) -> str:
    ways = readings(cell)
    return ways.get(decimal) or next(iter(ways.values()), None) or as_formula(cell) or NOT_APPLICABLE


def as_formula(text: str) -> str | None:
    """Dice such as `2D6×10`, as a formula; None for anything else."""
    text = text.translate(PLAIN_DASHES).strip()
    if not _SUM.fullmatch(text):
        return None
    formula = re.sub(r" ?([-+*]) ?", r" \1 ", re.sub("[×x]", "*", re.sub(r"[,.'’]|(?<=\d) (?=\d)", "", text.lower())))
    try:
        parse_formula(Span(Source("", b""), 0, 0, formula))
    except Mistake:
        return None
    return formula


def as_text(cell: str) -> str:
    """Dice that open it, or are marked to be rolled at once, become placeholders. All else stays as it reads."""
    cell = _LINK.sub(r"\1", cell)
    pieces, position = [], 0
    if (opening := _opening_dice(cell.translate(PLAIN_DASHES))) and (formula := as_formula(opening.group())):
        pieces, position = [f"{{{formula}}}"], opening.end()
    for roll in _INLINE_ROLL.finditer(cell, position):
        command, written, label = roll.groups()
        dice = written.partition("#")[0].strip()
        if command or (formula := as_formula(dice)):
            pieces += [
                _escaped(cell[position : roll.start()]),
                _escaped(label or dice) if command else f"{{{formula}}}",
            ]
            position = roll.start(3) - 1 if label is not None and not command else roll.end()
    return "".join([*pieces, _escaped(cell[position:])])


def _opening_dice(cell: str) -> re.Match[str] | None:
    """Not where their last number may go on, as in `d6 × 2 500` or `d4 + 1 1/2`."""
    opening = _OPENING.match(cell)
    if opening and any(cut.start() < opening.end() < cut.end() for cut in _CUT_NUMBER.finditer(cell)):
        return None
    return opening


def _escaped(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")
