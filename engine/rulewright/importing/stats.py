"""What every kind of bestiary is read into: stat blocks, which are labelled pieces of text."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from rulewright.notation.words import fold_word

# The two keys of a sheet that are no inputs.
NAME, NOTES = "name", "notes"
_CAMEL_HUMP = re.compile(r"(?<=[a-z]{2})(?=[A-Z])")
_FIGURE_ITSELF = re.compile(r"value|score|total|average|max|flat", re.IGNORECASE)


@dataclass
class Stat:
    """A whole stat block is one too, with its name for a `label`."""

    label: str
    text: str = ""
    parts: list[Stat] = field(default_factory=list)
    # It is told in sentences, as what a creature can do is.
    is_passage: bool = False
    # If the file has it as a list, whose entries may then hold commas.
    entries: tuple[str, ...] = ()

    @property
    def main_part(self) -> Stat | None:
        """Of `{average: 9, formula: 2d8}`, the first."""
        return next((part for part in self.parts if part.text and _FIGURE_ITSELF.fullmatch(part.label)), None)

    def column_under(self, path: str) -> str:
        """What the user calls it, as in `pace.run`. A passage's own name differs from one block to the next."""
        return path if self.is_passage else ".".join(filter(None, [path, self.label]))

    def walk(self) -> Iterator[Stat]:
        yield self
        for part in self.parts:
            yield from part.walk()

    def lines(self) -> Iterator[str]:
        """All that it says, for `notes`."""
        if any(one.is_passage for part in self.parts for one in part.walk()):
            yield from (f"{self.label}: {line}" if self.label else line for line in self._inner_lines())
        elif said := self.said():
            yield f"{self.label}: {said}" if self.label and words_of(self.label) != NOTES else said

    def _inner_lines(self) -> Iterator[str]:
        if self.text:
            yield self.text
        for part in self.parts:
            yield from part.lines()

    def said(self) -> str:
        inner = ", ".join(f"{part.label} {said}".strip() for part in self.parts if (said := part.said()))
        return f"{self.text} ({inner})" if self.text and inner else self.text or inner


def words_of(label: str) -> str:
    """The same for `hitPoints`, `hit_points` and `Hit Points:`."""
    return fold_word(re.sub(r"[.:]", " ", _CAMEL_HUMP.sub(" ", label))).strip()
