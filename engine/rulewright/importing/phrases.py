"""Finds an input's value in a sentence, by the phrases of its `printed_as`."""

import re

from rulewright.importing.cells import DICE_SUM
from rulewright.model.rules import Input
from rulewright.model.showing import show_as_typed
from rulewright.notation.numbers import PLAIN_DASHES, parse_number, show_exactly

PLACE = "{}"
_COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_NUMBER = rf"[-+]?\d{{1,18}}(?:[.,/]\d{{1,18}}){{0,5}}(?!d?\d)|(?:{'|'.join(_COUNTS)})\b"
_DICE = rf"(?:\d+ ?\( ?)?{DICE_SUM}\)?|\d+(?![\d/])"
_TOKEN = re.compile(r"(\.\.\.|…|\s+|(?:[^\W\d_]+|×)(?:/(?:[^\W\d_]+|×))*)")
# A bound keeps the search quick in a long text.
_GAP = r".{0,300}?"


class Phrases:
    def __init__(self, wanted: Input) -> None:
        self.is_number = wanted.type.is_number
        value = _value_of(wanted.contents.word if wanted.contents else wanted)
        phrases = [phrase.strip() for phrase in wanted.printed_as if PLACE in phrase]
        self.patterns = [_pattern(phrase, value) for phrase in phrases if phrase != PLACE]
        self.whole = re.compile(value, re.IGNORECASE) if PLACE in phrases else None

    def __bool__(self) -> bool:
        return bool(self.patterns or self.whole)

    def find(self, label: str, text: str) -> list[str]:
        """All that the first phrase which fits comes upon."""
        if self.whole and self.whole.fullmatch(name := label or text):
            return [name]
        sentence = f"{label} {text}".translate(PLAIN_DASHES)
        found = next(filter(None, (list(pattern.finditer(sentence)) for pattern in self.patterns)), [])
        return [_added(match.groups()) if self.is_number else match[1] for match in found]


def _added(texts: tuple[str, ...]) -> str:
    figures = [str(_COUNTS.index(text.lower()) + 1) if text.lower() in _COUNTS else text for text in texts]
    if len(figures) == 1:
        return figures[0]
    numbers = [number for number in map(parse_number, figures) if number is not None]
    return show_exactly(sum(numbers)) if len(numbers) == len(figures) else ""


def _value_of(wanted: Input) -> str:
    if wanted.type.is_text and wanted.choices:
        words = sorted(map(show_as_typed, wanted.choices.values()), key=len, reverse=True)
        return rf"(?:{'|'.join(re.escape(word).replace('_', '[ _]') for word in words)})\b"
    return _DICE if wanted.type.is_rolled else _NUMBER if wanted.type.is_number else r"[^\W\d_]+"


def _pattern(phrase: str, value: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w/])({value})".join(map(_words, phrase.split(PLACE))), re.IGNORECASE)


def _words(phrase: str) -> str:
    pieces = []
    for token in filter(None, _TOKEN.split(phrase)):
        if token[0].isalpha() or token[0] == "×":
            pieces.append(rf"(?<![^\W\d_])(?:{token.replace('/', '|')})(?![^\W\d_])")
        else:
            pieces.append(_GAP if token in ("...", "…") else " ?" if token.isspace() else re.escape(token))
    return "".join(pieces)
