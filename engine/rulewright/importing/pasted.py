"""Text copied from a PDF or a page, and lists: where its rows start, and which lines are only wrapped."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import inf
from typing import NamedTuple

from rulewright.importing.figures import on_one_line
from rulewright.importing.grids import Notes, Row, TextGrid, plain
from rulewright.importing.keys import NUMBERED, bounds, die_in, follows, highest_roll, is_die_header
from rulewright.notation.words import DASHES
from rulewright.problems import UsageError
from rulewright.problems.wording import counted, quoted

_RANGE = rf"\d{{1,6}}(?: ?(?:[-{DASHES}]|to) ?\d{{1,6}})?"
_KEY = rf"[<>≤≥]?{_RANGE}(?:, ?{_RANGE}){{0,9}}(?:\+| or (?:less|lower|more|higher))?"
_KEYED = re.compile(rf"\(?({_KEY})(?:([.):])(?!\d) ?| [-{DASHES}] | |$)(.*)")
_INNER_KEY = re.compile(rf"(?:^| )({_RANGE})[.):]? ")
_BULLET = re.compile(rf"(?:[-*+{DASHES}] |[•◦▪‣●·\uf0b7] ?)")
_GAP = re.compile(r"\t|\s{2,}")
_DIE_AT_AN_END = re.compile(r"^(?:roll )?\d*d[\d%]|d(?:\d+|%)\W*$", re.IGNORECASE)
_LOOK_AHEAD = 3

# Each with the position of the line that it starts on.
_Rows = list[tuple[int, Row]]


class _Line(NamedTuple):
    """One that starts with a number."""

    key: str
    mark: str
    text: str
    low: float
    high: float


def is_entry(line: str) -> bool:
    return bool(_KEYED.match(line) or _BULLET.match(line))


def read_pasted(
    written: list[str], notes: Notes, title: str = "", places: Sequence[int] | None = None
) -> list[TextGrid]:
    """`places` are the lines' numbers in their file, if they are only a part of it."""
    lines = [plain(line) for line in written]
    numbered = {at: line for at, text in enumerate(lines) if (line := _numbered(text))}
    if _has_keys(lines, numbered):
        parts = [(title, _aligned(written, numbered) or _halves(lines, numbered) or _unwrapped(lines, numbered, notes))]
    else:
        parts = _lists(lines, title, notes)
    places = range(1, len(lines) + 1) if places is None else places
    return [
        TextGrid([row for _, row in rows], heading, lines=[places[at] for at, _ in rows] if places else ())
        for heading, rows in parts
    ]


def _numbered(text: str) -> _Line | None:
    match = _KEYED.fullmatch(text)
    ends = match and bounds(match.group(1))
    return _Line(match.group(1), match.group(2) or "", match.group(3), *ends) if match and ends else None


def _has_keys(lines: list[str], numbered: dict[int, _Line]) -> bool:
    """In a plain list, some entries may open with a number too."""
    entries, keyed = sum(map(bool, lines)), list(numbered.values())
    if not keyed or (len(keyed) == entries and not any(line.text for line in keyed)):
        return False
    return (
        len(keyed) == entries
        or any(map(is_die_header, lines[: min(numbered)]))
        or all(line.mark or line.low < line.high for line in keyed[:2])
        or 2 * sum(follows(one.high, other.low) for one, other in pairwise(keyed)) >= len(keyed)
    )


def _lists(lines: list[str], title: str, notes: Notes) -> list[tuple[str, _Rows]]:
    has_bullets = sum(bool(_BULLET.match(line)) for line in lines) > 1
    titles = set() if has_bullets else set(_titles_with_dice(lines, notes))
    parts: list[tuple[str, _Rows]] = [(title, [])]
    for at, (above, line) in enumerate(pairwise(["", *lines])):
        rows, bullet = parts[-1][1], _BULLET.match(line)
        if has_bullets and bullet:
            rows.append((at, [line[bullet.end() :]]))
        elif at in titles or line.endswith(":") or (has_bullets and line and not (above and rows and rows[-1][1][0])):
            parts.append((line.removesuffix(":"), []))
            if at in titles:
                notes.append(f"Took {quoted(line)} for a title, and not for an entry.")
        elif has_bullets and line:
            rows[-1][1][0] += f" {line}"
        else:
            rows.append((at, [line]))
    empty = [heading for heading, rows in parts[1:] if not any(any(row) for _, row in rows)]
    notes += [f"Left out {quoted(line)}, which has no entries under it." for line in empty]
    return [(heading, _on_its_die(heading, rows, notes)) for heading, rows in parts]


def _rolls_of(title: str) -> range:
    """What the die in a title can roll; nothing if it has no plain one."""
    match = re.fullmatch(r"(\d*)d(\d+)", die_in(title)[0])
    return range(int(match[1] or 1), int(highest_roll(match[0])) + 1) if match else range(0)


def _titles_with_dice(lines: list[str], notes: Notes) -> Iterator[int]:
    """`d3 Built by...` above three entries. In a list of `d6 wolves` and `d4 bats`, neither is a title."""
    places = [at for at, line in enumerate(lines) if line]
    with_dice = {at for at in places if die_in(lines[at])[0]}
    start = 0
    while start < len(places) - 1 and 2 * len(with_dice) <= len(places):
        line = lines[places[start]]
        rolls = _rolls_of(line)
        if not rolls or not _DIE_AT_AN_END.search(line):
            return
        end = start + 1 + len(rolls)
        if end != len(places) and not (end < len(places) - 1 and places[end] in with_dice):
            if is_die_header(line) and max(with_dice) == places[start]:
                below = counted(len(places) - start - 1, "line")
                notes.append(f"{quoted(line)} could be a title, but its die does not fit the {below} under it.")
            return
        yield places[start]
        start = end


def _on_its_die(title: str, rows: _Rows, notes: Notes) -> _Rows:
    """Equal chances are what one die gives, but not what `2d6` does."""
    rolls, entries = _rolls_of(title), [(at, row) for at, row in rows if any(row)]
    if rolls and entries and len(rolls) != len(entries):
        found = counted(len(entries), "entry", "entries")
        notes.append(f"The die in {quoted(title)} has {len(rolls):,} results, and there are {found} under it.")
    elif entries and rolls.start > 1:
        return [(at, [str(roll), *row]) for roll, (at, row) in zip(rolls, entries, strict=True)]
    return rows


def _aligned(written: list[str], numbered: dict[int, _Line]) -> _Rows | None:
    """Columns that are lined up with spaces, if every row has as many as the header."""
    rows = [[plain(cell) for cell in _GAP.split(line.strip())] for line in written]
    widths = {len(row) for row in rows[max(min(numbered) - 1, 0) :] if any(row)}
    return list(enumerate(rows)) if len(widths) == 1 and min(widths) > 2 else None


def _halves(lines: list[str], numbered: dict[int, _Line]) -> _Rows | None:
    """`1 Cooper 4 Tanner`, where the keys on the right go on from those on the left."""
    first, last = min(numbered), max(numbered)
    body = [_INNER_KEY.split(line)[1:] for line in lines[first : last + 1] if line]
    right = bounds(body[0][2]) if len(body[0]) > 2 else None
    header = _heading(lines[first - 1]) if first else []
    is_split = right and follows(numbered[last].high, right[0]) and len(body) > 1
    if is_split and len(body) == len(numbered) and {len(row) for row in body[:-1]} == {len(body[0])}:
        above, below = enumerate(map(_heading, lines[:first])), range(last + 1, len(lines))
        return [*above, *zip(numbered, body, strict=True), *((at, [lines[at]]) for at in below)]
    if len(header) > 2:
        hint = "Put the right half under the left one."
        raise UsageError(f"Under {quoted(lines[first - 1])}, it is not clear where each half of a line starts.", hint)
    return None


def _heading(line: str) -> Row:
    """`d6 Trade` is a header of two cells, and anything else is a title."""
    die, _, rest = line.partition(" ")
    if not rest or die_in(line)[0] != die_in(die)[0] or not is_die_header(die):
        return [line]
    return [cell for label in rest.split(f" {die} ") for cell in (die, label)]


def _unwrapped(lines: list[str], numbered: dict[int, _Line], notes: Notes) -> _Rows:
    order = list(numbered)
    ahead = {at: [numbered[one] for one in order[n + 1 : n + 1 + _LOOK_AHEAD]] for n, at in enumerate(order)}
    rows: _Rows = []
    last, top, joined = None, inf, 0
    for at, text in enumerate(lines):
        line = numbered.get(at)
        if not text:
            continue
        if line and (last is None or _starts_row(line, last, ahead[at], top)):
            if line.mark and not rows:
                rows.append((at, [NUMBERED, ""]))
            rows.append((at, [line.key, line.text]))
            last = line
        elif last is None or (not line and _ends_table(lines, at, numbered, last)):
            rows.append((at, _heading(text)))
            last, top = None, highest_roll(die_in(text)[0])
        else:
            if line:
                notes.append(f"Took {quoted(text)} for the rest of row {last.key}, and not for a row.")
            row = rows[-1][1]
            before = row[1]
            joined += bool(before and not line)
            row[1] = f"{before}{text}" if re.search(r"\w-$", before[-2:]) else on_one_line([before, text])
    if joined:
        notes.append(f"Joined {counted(joined, 'line')} without a number to the row above.")
    return rows


def _starts_row(line: _Line, last: _Line, ahead: list[_Line], top: float) -> bool:
    if line.mark != last.mark and last.mark:
        return follows(last.high, line.low) and not any(one.low == line.low for one in ahead)
    reads_on = line.text[:1].islower() and not last.text[:1].islower()
    is_awaited = any(follows(last.high, one.low) for one in ahead[: 1 if line.low <= 1 else None])
    if follows(last.high, line.low):
        return not (reads_on and is_awaited)
    if line.low < line.high or line.mark:
        return not (reads_on and is_awaited)
    return not (is_awaited or line.low > top or reads_on)


def _ends_table(lines: list[str], at: int, numbered: dict[int, _Line], last: _Line) -> bool:
    """Whether a line without a number is a header, a title or a remark, and no part of the row above."""
    text, below = lines[at], next(iter(lines[at + 1 : at + 2]), "")
    starts_again = at + 1 in numbered and numbered[at + 1].low <= min(last.low, 1)
    if is_die_header(text) and at + 1 in numbered and (starts_again or not text.endswith(".")):
        return starts_again or not follows(last.high, numbered[at + 1].low) or text in lines[: min(at, 10)]
    if text[0].islower() or not (last.text or at - 1 not in numbered):
        return False
    return not lines[at - 1] or (not text.endswith(".") and (starts_again or is_die_header(below)))
