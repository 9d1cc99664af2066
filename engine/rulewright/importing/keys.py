"""The column that a die is read against: its header, its ranges, and the die that they imply."""

import re
from math import inf

from rulewright.importing.cells import DICE_SUM, as_formula
from rulewright.importing.dates import is_date
from rulewright.importing.names import name_as_spelt
from rulewright.notation.dice import spell_plain_dice
from rulewright.notation.numbers import PLAIN_DASHES
from rulewright.notation.ranges import parse_ranges
from rulewright.problems import Mistake, UsageError
from rulewright.problems.wording import quoted

# A header that says that numbers are keys, and leaves the die open.
NUMBERED = "roll"
_SAYS_KEYS = re.compile(r"(?:(?:die|dice) )?(?:roll|result)|die|dice|d|#|no\.?|number|key|range|w\d+", re.IGNORECASE)
# `d6 - depth` is a die, and `d6 - Weather` a die and a title.
_SIGN = r" ?(?:\+|-(?! ?(?-i:[A-Z][a-z]))) ?"
_TERM = r"[^\W\d]\w*(?:(?: \w+)? (?:modifier|mod|bonus)\b|(?-i: [a-z]+){1,2}(?= ?(?:$|[-+)\]])))?"
_MODIFIER = rf"{_SIGN}(?:{_TERM}|\d{{1,4}})"
_DIE = re.compile(rf"(?<![\w.])(?:{DICE_SUM})(?:{_MODIFIER})*(?![\w!%])", re.IGNORECASE)
# What a spreadsheet leaves of a date that it shows without a year, or as a number.
_SHORT_DATE = re.compile(r"\d\d?/\d\d?|4\d{4}")
_WRAPPED = re.compile(r"""(?:="|['(])?(.*?)(?:\.0+|[.):"])?""")
_PLAIN = re.compile(r"(0*[1-9][0-9]*)(?:[-–](0*[1-9][0-9]*))?")
_LONGEST = 100
_USUAL_SIDES = (6, 4, 8, 10, 12, 20)


def tidy_key(cell: str) -> str:
    """Without what a list or a spreadsheet puts around it."""
    inner = _WRAPPED.fullmatch(cell.translate(PLAIN_DASHES))
    return re.sub(r"(?<=\d) ?-{1,2} ?(?=\d)", "-", inner.group(1)) if inner else cell


def bounds(cell: str) -> tuple[float, float] | None:
    """The lowest and the highest number of a key; None for any other cell."""
    if len(cell) > _LONGEST or not any(map(str.isnumeric, cell)):
        return None
    # Each key is looked at several times, and a long table's do not all fit in the parser's cache.
    if (plain := _PLAIN.fullmatch(cell)) and (low := float(plain[1])) <= (high := float(plain[2] or low)):
        return low, high
    key = tidy_key(cell)
    try:
        ranges = parse_ranges(re.sub("^00-", "0-", key))
    except Mistake:
        # `9-0`, or one that is reported once it is written.
        first = re.match(r"\d+", key)
        return (float(first.group()),) * 2 if first else None
    return (float(min(ranges).low[0]), float(max(one.high for one in ranges)[0])) if ranges else None


def starts_as_key(cell: str) -> bool:
    return bounds(cell) is not None or _is_date(cell)


def _is_date(cell: str) -> bool:
    return is_date(cell) or bool(_SHORT_DATE.fullmatch(cell))


def low_of(cell: str) -> float:
    return (bounds(cell) or (-0.5,))[0]


def says_keys(label: str) -> bool:
    return bool(_SAYS_KEYS.fullmatch(label))


def follows(high: float, low: float) -> bool:
    """On dice that are read as digits, 21 follows 16."""
    return low == high + 1 or (high > 10 and high % 10 == 6 and low - high in (5, 45))


def die_in(text: str) -> tuple[str, str]:
    """The die that a header or a title names, if any, and its other words."""
    match = _DIE.search(text.translate(PLAIN_DASHES)) if len(text) <= _LONGEST else None
    if not match:
        return "", text
    rest = f"{text[: match.start()]} {text[match.end() :]}"
    rest = re.sub(r"[(\[] *[)\]]|^\W*roll\b(?: an?\b)?", "", rest, flags=re.IGNORECASE)
    die = as_formula(match.group()) or match.group()
    return re.sub("^1d", "d", die.replace("%", "100")), " ".join(rest.split()).strip(" :,-–—")


def is_die_header(cell: str) -> bool:
    """Unlike `2d6 bottles, all empty`, `d6` and `d6 Trade` could head a table."""
    die, rest = die_in(cell)
    return bool(die) and not rest[:1].islower() and (not rest.endswith(".") or rest.endswith("..."))


def highest_roll(die: str) -> float:
    match = re.fullmatch(r"(\d*)d(\d+)", die)
    return int(match.group(1) or 1) * int(match.group(2)) if match else inf


def rolls_of(die: str) -> range:
    """Empty for anything but plain dice."""
    match = re.fullmatch(r"(\d{0,4})d(\d{1,7})", die)
    return range(int(match[1] or 1), int(highest_roll(die)) + 1) if match else range(0)


def with_inputs(die: str) -> tuple[str, list[str]]:
    """The die with a name for each modifier that it has in words, and those names."""
    if not _DIE.fullmatch(die):
        return die, []
    terms = [term.strip() for term in re.split(r"([-+])", die)]
    names = {term: name_as_spelt(term, "modifier") for term in terms if term[0].isalpha() and not as_formula(term)}
    return (" ".join(names.get(term, term) for term in terms), list(names.values())) if names else (die, [])


def refuse_dates(cells: list[str]) -> None:
    dates = [cell for cell in cells if _is_date(cell)]
    # A spreadsheet counts its days from 1900, so five digits are a date unless the keys really run that high.
    if dates and not (dates[0].isdecimal() and len(cells) > 1000):
        hint = "Format the column as text and type the ranges again: day and month cannot be told apart."
        raise UsageError(f"{quoted(dates[0])} looks like a range that a spreadsheet turned into a date.", hint)


def keys_and_die(cells: list[str], header: str, title: str) -> tuple[list[str], str, str]:
    """The keys as rules spell them, the die, and where the die was found."""
    die, origin = (die_in(header)[0], "header") if die_in(header)[0] else (die_in(title)[0], "title")
    keys = spelt_keys(cells)
    ends = [found for key in keys if (found := bounds(key))]
    low, high = min(low for low, _ in ends), max(high for _, high in ends)
    if die and low == 0 and die in ("d10", "d100") and high == highest_roll(die) - 1:
        return keys, f"{die} - 1", "keys, which start at 0"
    if die:
        return keys, die, origin
    return keys, _die_for(low, high, {number for pair in ends for number in pair}), "keys"


def spelt_keys(cells: list[str]) -> list[str]:
    keys = [tidy_key(cell) for cell in cells]
    if len(keys) > 1 and re.fullmatch(r"(?:\d{1,6}-)?0", keys[-1]) and low_of(keys[0]) == 1:
        # A d10 shows its 10 as `0`, and a spreadsheet makes `0` of a d100's `00`.
        before = keys[-1][:-2] or f"{(bounds(keys[-2]) or (0, 0))[1]:.0f}"
        if keys[-1] != "0" or set(before) == {"9"}:
            keys[-1] = keys[-1][:-1] + str(10 ** len(before))
    elif len(keys) > 1 and re.match(r"00(?:-|$)", keys[0]) and not any(key.endswith("00") for key in keys[1:]):
        keys[0] = keys[0][1:]
    return keys


def could_be_weights(cells: list[str]) -> bool:
    """Whether they are single numbers that leave gaps."""
    ends = [found for key in spelt_keys(cells) if (found := bounds(key))]
    numbers = {number for pair in ends for number in pair}
    is_run = len(numbers) == len(cells) == max(numbers) - min(numbers) + 1 or _are_digits(numbers)
    return all(one == other for one, other in ends) and not is_run


def _are_digits(numbers: set[float]) -> bool:
    return (min(numbers), max(numbers)) in ((11, 66), (111, 666)) and all(
        set(f"{number:g}") <= set("123456") for number in numbers
    )


def _die_for(low: float, high: float, numbers: set[float]) -> str:
    if _are_digits(numbers):
        return f"d{high:g}"
    if low in (0, 1) and high.is_integer():
        return spell_plain_dice(1, int(high - low + 1)) + ("" if low else " - 1")
    if 2 <= low <= 4 and low.is_integer() and high / low in _USUAL_SIDES:
        return spell_plain_dice(int(low), int(high / low))
    reach = "are open at one end" if high - low == inf else f"run from {low:g} to {high:g}"
    raise UsageError(f"The keys {reach}, which does not tell the die.", "Head their column with it, such as `2d6`.")
