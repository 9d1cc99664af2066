"""The column of names that rows are looked up by."""

import re

from rulewright.importing.cells import NOT_APPLICABLE
from rulewright.importing.keys import bounds
from rulewright.importing.names import distinct
from rulewright.notation.ranges import is_otherwise
from rulewright.notation.words import fold_word

_LONGEST = 200
_SIGNS = re.compile(r"[,{}]")
_DICE = re.compile(r"\dd\d|^d\d")
_OPENING_DICE = re.compile(r"\d*d\d|.*\[\[", re.IGNORECASE)


def are_words(cells: list[str]) -> bool:
    """Whether they can be keys as they are, and be offered as choices."""
    return _repeats(cells) == 0 and all(_is_word(cell) and not _DICE.search(cell) for cell in cells)


def are_names(cells: list[str]) -> bool:
    """A few may be odd. Sentences, kinds that repeat and things to roll, such as `2d6 wolves`, are no names."""
    if are_words(cells):
        return True
    odd = _repeats(cells) + sum(not _is_word(_SIGNS.sub("", cell)) for cell in cells)
    sentences = sum(cell.endswith((".", "!", "?")) for cell in cells)
    return 3 * odd <= len(cells) and 2 * sentences <= len(cells) and not any(map(_OPENING_DICE.match, cells))


def keys_for(names: list[str]) -> list[str]:
    """Each as near to its name as a key can be."""
    plain = (" ".join(_SIGNS.sub(" ", name)[:_LONGEST].split()) for name in names)
    return distinct(key if _is_word(key) else f"row {number}" for number, key in enumerate(plain, 1))


def _repeats(cells: list[str]) -> int:
    return len(cells) - len(set(map(fold_word, cells)))


def _is_word(cell: str) -> bool:
    return not (
        not fold_word(cell).strip()
        or len(cell) > _LONGEST
        or _SIGNS.search(cell)
        or bounds(cell)
        or is_otherwise(cell)
        or cell.lower() in (NOT_APPLICABLE, "<<")
    )
