"""The parts of a file's formulas, for an editor to colour. They come from its text alone, so a slip loses none."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from typing import Literal, NamedTuple

from rulewright.editing.answers import Position
from rulewright.editing.drafts import Draft, kind_at, route
from rulewright.editing.passages import is_a_passage
from rulewright.editing.scanning import Piece
from rulewright.loading.paths import PLACES
from rulewright.notation.formulas import TEXT_PIECE, parse_formula
from rulewright.notation.tokens import Token, tokenize
from rulewright.notation.words import fold_name, parse_flag
from rulewright.problems import Mistake, Source, Span

Colour = Literal["dice", "number", "range", "name", "function", "keyword", "sign", "placeholder"]
_Part = tuple[int, int, Colour]

_NOWHERE = Source("", b"")
_ESCAPES = {"'": re.compile("'(')"), '"': re.compile(r'\\(?:(")|.)')}
# Whether these hold formulas or plain words may be said in another file, or by a type.
_MAY_BE_WORDS = frozenset({"rows", "default", "choices"})


class Coloured(NamedTuple):
    """It lies on one line."""

    start: Position
    end: Position
    colour: Colour


def colours_in(draft: Draft) -> list[Coloured]:
    """In the order of the file. Keys, text and quoted words are left as YAML has them."""
    parts = (
        Coloured(draft.position(piece.start + start), draft.position(piece.start + end), colour)
        for piece in draft.pieces
        if piece.text and not piece.is_key
        for start, end, colour in _parts_of(draft, piece)
    )
    return [part for part in parts if part.start.line == part.end.line]


def _parts_of(draft: Draft, piece: Piece) -> Iterator[_Part]:
    keys, span = route(piece.above), Span(_NOWHERE, 0, 0, _unescaped(piece))
    place = PLACES[kind_at(keys)]
    if not keys or keys[0] == "examples" or (not piece.style and piece.text.startswith("*")):
        return
    if place.holds == "range":
        yield 0, len(piece.text), "range"
    elif place.holds == "formula":
        is_text = draft.has_text_cells(piece.above) or (not _MAY_BE_WORDS.isdisjoint(keys) and not _parses(span))
        yield from _placeholders(span) if is_text else _formula(span)
    elif is_a_passage(keys) or (place.short_for or keys[-1]) in ("text", "ask"):
        yield from _placeholders(span)


def _unescaped(piece: Piece) -> str:
    """Padded, so that everything stays in its column."""
    escapes = _ESCAPES.get(piece.style)
    return escapes.sub(lambda found: (found[1] or "").ljust(2), piece.text) if escapes else piece.text


def _parses(span: Span) -> bool:
    try:
        parse_formula(span)
    except Mistake:
        return False
    return True


def _placeholders(span: Span) -> Iterator[_Part]:
    for found in TEXT_PIECE.finditer(span.text):
        if found[2]:
            yield found.start(), found.start(1), "placeholder"
            yield from _formula(span.part(*found.span(1)))
            yield found.end(1), found.end(), "placeholder"


def _formula(span: Span) -> Iterator[_Part]:
    with suppress(Mistake):
        for token, following in pairwise(tokenize(span)):
            if colour := _colour_of(token, following):
                yield token.start, token.end, colour


def _colour_of(token: Token, following: Token) -> Colour | None:
    match token.kind:
        case "dice" | "number":
            return token.kind
        case "sign":
            return "keyword" if token.text.isalpha() else "sign"
        case "name" if fold_name(token.text) == "where" or parse_flag(token.text) is not None:
            return "keyword"
        case "name":
            return "function" if following.text == "(" else "name"
    return None
