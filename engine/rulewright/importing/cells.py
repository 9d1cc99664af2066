"""A column of cells as rules spell it: formulas if it is all numbers and dice, and otherwise text."""

import re
from typing import NamedTuple

from rulewright.importing.dates import refuse_dates_among_figures
from rulewright.notation.formulas import parse_formula
from rulewright.notation.numbers import PLAIN_DASHES
from rulewright.problems import Mistake, Source, Span, UsageError
from rulewright.problems.wording import quoted

NOT_APPLICABLE = "n/a"
_DICE = r"(?:\d{0,4}d(?:\d{1,7}|%)|\d{1,4}df)!?(?:[kd][hl]\d{0,4})?"
_GROUPED = r"[1-9]\d{0,2}(?:,\d{3}){1,5}"
DICE_SUM = rf"{_DICE}(?: ?[-+*×x] ?(?:{_DICE}|{_GROUPED}|\d{{1,9}})){{0,9}}"
_SUM = re.compile(rf"(?:\d{{1,9}} ?\+ ?)?{DICE_SUM}", re.IGNORECASE)
_OPENING = re.compile(rf"(?>{_SUM.pattern})(?=$| |[,.;:](?!\d))", re.IGNORECASE)
_NUMBER = re.compile(r"[-+]?(?:0|[1-9][0-9]{0,17})(?:[.,][0-9]{1,18}|/[1-9][0-9]{0,8})?")
_THOUSANDS = re.compile(rf"[-+]?{_GROUPED}(?:\.\d{{1,9}})?")
_TWO_READINGS = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")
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
    has_decimal_commas = decimal == "," if decimal else has_decimal_commas
    signed = [cell.translate(PLAIN_DASHES) for cell in cells]
    values = [cell for cell in signed if not is_blank(cell)]
    refuse_dates_among_figures(values)
    words = [one for one in values if not (_NUMBER.fullmatch(one) or _THOUSANDS.fullmatch(one) or as_formula(one))]
    if words or not values:
        odd_one = words[0] if 0 < 2 * len(words) <= len(values) else ""
        return Column([as_text(cell) for cell in cells], True, odd_one)
    has_decimal_commas |= any("," in one and _NUMBER.fullmatch(one) and not _THOUSANDS.fullmatch(one) for one in values)
    if has_decimal_commas and (unclear := next(filter(_TWO_READINGS.fullmatch, values), None)):
        hint = "Write it without a sign for thousands, or with one more `0` after its decimals."
        raise UsageError(f"{quoted(unclear)} could have decimals, or be thousands.", hint)
    return Column([_value(cell) for cell in signed], is_text=False)


def is_blank(cell: str) -> bool:
    return cell.translate(PLAIN_DASHES).lower() in _BLANKS


def _value(cell: str) -> str:
    if is_blank(cell):
        return NOT_APPLICABLE
    return as_formula(cell) or cell.replace(",", "" if _THOUSANDS.fullmatch(cell) else ".").removeprefix("+")


def as_formula(text: str) -> str | None:
    """Dice such as `2D6×10`, as a formula; None for anything else."""
    text = text.translate(PLAIN_DASHES).strip()
    if not _SUM.fullmatch(text):
        return None
    formula = re.sub(r" ?([-+*]) ?", r" \1 ", re.sub("[×x]", "*", text.lower().replace(",", "")))
    try:
        parse_formula(Span(Source("", b""), 0, 0, formula))
    except Mistake:
        return None
    return formula


def as_text(cell: str) -> str:
    """Dice that open it, or are marked to be rolled at once, become placeholders. All else stays as it reads."""
    cell = _LINK.sub(r"\1", cell)
    pieces, position = [], 0
    if (opening := _OPENING.match(cell.translate(PLAIN_DASHES))) and (formula := as_formula(opening.group())):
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


def _escaped(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")
