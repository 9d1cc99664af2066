"""A stat's text as a value of the input that it is for."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rulewright.importing.cells import DICE_SUM, as_formula, is_blank, read_column
from rulewright.importing.dates import is_date, refuse_dates_among_figures
from rulewright.importing.stats import Stat
from rulewright.importing.writing import Inline
from rulewright.model.inputs import convert
from rulewright.model.rules import Input
from rulewright.model.showing import show_as_typed, show_value
from rulewright.notation.numbers import PLAIN_DASHES
from rulewright.notation.words import fold_word, parse_flag
from rulewright.problems import Mistake

_FRACTIONS = str.maketrans({"½": "1/2", "⅓": "1/3", "¼": "1/4", "⅛": "1/8", "⁄": "/"})
_NUMBER = r"[-+]?\d+(?:[.,/]\d+)*"
_BEFORE_BRACKETS = re.compile(rf"({_NUMBER}|{DICE_SUM}) ?(?:\(.*\)|\[.*\])", re.IGNORECASE)
# Not the start of dice, a range, a sum or a number in some other notation.
_OPENING_NUMBER = re.compile(rf"(?>{_NUMBER})(?!d[\d%]|e[-+]?\d|k\b|[ '’]\d| ?[-+×x*/] ?\d| to \d|%)", re.IGNORECASE)
_DICE = re.compile(rf"(?<![\w.])(?:\d+ ?\+ ?)?{DICE_SUM}(?!\w)", re.IGNORECASE)
_FRACTION_AS_DATE = re.compile(r"0?[248][-. ]+jan|jan[-. ]+0?[248]|0?1[-. ]+(?:feb|apr|aug)", re.IGNORECASE)
_ENTRY = re.compile(r"(?:\([^()]*\)|[^,;])+")


class Fitted(NamedTuple):
    value: str | Inline
    # It says all that the stat did.
    is_whole: bool
    # Entries that a list cannot hold, and those of which it holds only the start.
    strays: tuple[str, ...] = ()
    shortened: tuple[str, ...] = ()


def dice_in(text: str) -> list[str]:
    return _DICE.findall(plain_figure(text))


def plain_figure(text: str) -> str:
    """`½` is `1/2`; but `1½` stays, and is then no number."""
    return text if re.search(r"\d[½⅓¼⅛]", text) else text.translate(_FRACTIONS).translate(PLAIN_DASHES)


def before_brackets(text: str) -> str:
    """`9 (2d6 + 2)` is `9`."""
    found = _BEFORE_BRACKETS.fullmatch(plain_figure(text))
    return found[1] if found else plain_figure(text)


def refuse_dates(cells: Iterable[str], are_figures: bool) -> None:
    """Even where all of a column is dates, if it has to be figures or they are what a common fraction becomes."""
    cells = [before_brackets(cell) for cell in cells if not is_blank(cell)]
    refuse_dates_among_figures(cells)
    if dates := [cell for cell in cells if is_date(cell) and (are_figures or _FRACTION_AS_DATE.fullmatch(cell))]:
        refuse_dates_among_figures([*dates, "1"])


def fit(stat: Stat, wanted: Input, decimal: str) -> Fitted | None:
    """Of a stat with parts, its main one or else the first that fits."""
    if wanted.contents:
        return _fit_list(stat, wanted.contents.word, decimal)
    for one in filter(None, [stat.main_part, *stat.walk()]):
        if found := _fit_text(one.text, wanted, decimal):
            return Fitted(found[0], found[1] and not stat.parts)
    return None


def _fit_list(stat: Stat, word: Input, decimal: str) -> Fitted:
    entries, strays, shortened = Inline(), [], list[str]()
    for text in map(str.strip, _entries_of(stat, word)):
        if found := _fit_text(text, word, decimal):
            entries.append(found[0])
            shortened += () if found[1] else (text,)
        elif not is_blank(text) and text.lower() != "none":
            strays.append(text)
    return Fitted(entries, not (stat.parts or strays or shortened), tuple(strays), tuple(shortened))


def _entries_of(stat: Stat, word: Input) -> Iterator[str]:
    """A part goes by its label; one with none, or with a list of its own, is looked into."""
    for text in stat.entries if stat.entries and not word.choices else _ENTRY.findall(stat.text):
        is_one = not word.choices or fold_word(text.strip()) in word.choices
        yield from [text] if is_one else re.split(r"\band\b", text)
    for part in stat.parts:
        if not part.label or part.entries or any(inner.entries for inner in part.parts):
            yield from _entries_of(part, word)
        elif parse_flag(part.text) is not False:
            yield part.label


def _fit_text(text: str, wanted: Input, decimal: str) -> tuple[str, bool] | None:
    """The value as a sheet spells it, and whether that is all of the text."""
    if is_blank(text):
        return None
    figure = plain_figure(text)
    if wanted.type.is_rolled and (dice := _DICE.search(figure)):
        value, is_whole = as_formula(dice.group()), dice.group() == figure
    elif wanted.type.is_rolled or wanted.type.is_number:
        if not (number := _OPENING_NUMBER.match(figure)) or figure[number.end() :].startswith(tuple("½⅓¼⅛")):
            return None
        value, is_whole = number.group().removeprefix("+"), number.group() == figure
        if not value.isdecimal():
            value = read_column([value], decimal=decimal).cells[0]
    elif wanted.choices:
        words = fold_word(re.sub(r"[(:.]", " ", text)).split()[:8]
        starts = [fold_word(text), *(" ".join(words[:length]) for length in range(len(words), 0, -1))]
        start = next((start for start in starts if start in wanted.choices), None)
        value, is_whole = start and show_as_typed(wanted.choices[start]), start == starts[0]
    else:
        flag = None if wanted.type.is_text else parse_flag(text)
        value, is_whole = text if flag is None else show_value(flag), True
    try:
        convert(wanted, value or "")
    except Mistake:
        return None
    return (value, is_whole) if value else None
