"""Fractions and ranges that a spreadsheet has made into dates, as it does with `1/4` and `2-8`."""

import re
from datetime import date, timedelta

from rulewright.notation.numbers import PLAIN_DASHES
from rulewright.problems import UsageError
from rulewright.problems.wording import quoted

_MONTH = (
    r"(?:jan(?:v|uary)?|ene|gen|feb(?:ruary)?|f[eé]vr?|mar(?:s|ch)?|märz?|mrz|mrt|a[bpv]r|april|ma[yigj]|jui?ne?|giu"
    r"|july?|juil|lug|aug(?:ust)?|ago|août|sep(?:t|tember)?|set|o[cktu]t|october|nov(?:ember)?|d[eéi][cz]|december)\.?"
)
_DATE = re.compile(
    rf"\d\d?[-./ ]+{_MONTH}(?:[-./ ]+\d+)?|{_MONTH}[-./ ]+\d+(?:,? \d+)?|\d\d?月\d\d?日"
    r"|(?:\d\d?([-./])\d\d?\1(?:\d\d){1,2}|\d{4}([-./])\d\d?\2\d\d?)(?:[ T][\d:.]+(?:Z| [AP]M)?)?",
    re.IGNORECASE,
)
_FIGURE = re.compile(r"[-+]?\d[\d.,]*(?: ?[-/] ?\d+)?|\d*d\d.*", re.IGNORECASE)
_DAY_NUMBER = re.compile(r"(4\d{4})(?:\.0+)?")
_DAY_ZERO = date(1899, 12, 30)
_SMALL = re.compile(r"\d\d?(?:[.,/]\d+)?")


def is_date(cell: str) -> bool:
    return bool(_DATE.fullmatch(cell))


def refuse_dates_among_figures(cells: list[str]) -> None:
    """Takes the cells of one column that are not blank. A column of nothing but dates is taken to mean them."""
    others = [cell for cell in cells if not (is_date(cell) or _is_day_number(cell))]
    figures = [cell for cell in others if _FIGURE.fullmatch(cell.translate(PLAIN_DASHES))]
    if 2 * len(figures) <= len(others):
        return
    are_small = all(map(_SMALL.fullmatch, others))
    for cell in cells:
        if is_date(cell) or (are_small and _is_day_number(cell)):
            hint = "Format the column as text and type it again: day and month cannot be told apart."
            if not is_date(cell):
                hint += f" If the number is meant, write it `{cell[:2]},{cell[2:]}`."
            cause = "looks like a fraction or a range that a spreadsheet turned into a date"
            raise UsageError(f"{quoted(cell)} {cause}.", hint)


def _is_day_number(cell: str) -> bool:
    """What is left of `1/4` once its date is shown as a number again."""
    match = _DAY_NUMBER.fullmatch(cell)
    day = match and _DAY_ZERO + timedelta(int(match[1]))
    return bool(day and sorted((day.day, day.month)) in ([1, 2], [1, 3], [1, 4], [1, 6], [1, 8]))
