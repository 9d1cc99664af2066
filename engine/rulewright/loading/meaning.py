"""What YAML means before it is built: enough to tell a change that changes nothing, and one that reads `old`."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress

from rulewright.loading.paths import PLACES, VALUES, kind_under
from rulewright.loading.schema import NOTES
from rulewright.loading.tree import Element, Mapping, Scalar, Sequence, entries_of
from rulewright.model.operators import add, multiply, subtract
from rulewright.notation.formulas import parse_formula, parse_text
from rulewright.notation.numbers import parse_number, show_exactly
from rulewright.notation.printing import meaning_of_formula
from rulewright.notation.ranges import meaning_of_key
from rulewright.notation.syntax import Name, Node
from rulewright.notation.words import fold_name
from rulewright.problems import Code, Mistake, Span

_SIGNS = {"+": add, "-": subtract, "*": multiply}


def reads_old(node: Element, in_text: bool) -> bool:
    scalars = [part for part in node.walk() if isinstance(part, Scalar) and "old" in part.text.casefold()]
    parsers: list[Callable[[Span], Node]] = (
        [parse_text] if in_text and isinstance(node, Scalar) else [parse_text, parse_formula]
    )
    for scalar in scalars:
        for parse in parsers:
            with suppress(Mistake):
                if any(isinstance(part, Name) and part.key == "old" for part in parse(scalar.span).walk()):
                    return True
    return False


def with_old(node: Element, are_dice: bool = False) -> str:
    """The text of a plain figure, which a house rule may have written as `old + 2`."""
    text = node.span.text
    if not (node.old and reads_old(node, False) and text.lower().startswith("old")):
        return text
    before, sign, rest = with_old(node.old, are_dice), text[3:].lstrip()[:1], text[3:].lstrip()[1:]
    if are_dice:
        return f"({before}){text[3:]}"
    one, other = parse_number(before), parse_number(rest.strip())
    if one is None or other is None or sign not in _SIGNS:
        hint = "Write the new value itself, or `old` with one `+`, `-` or `*` and a number."
        raise Mistake(Code.BAD_FORMULA, "This is a plain figure, and takes no other formula.", hint, node.span)
    return show_exactly(_SIGNS[sign](one, other))


def is_a_note(kind: str, key: str) -> bool:
    """Whether `key`, at that kind of place, is the format's own key for a note, and no name of the author's."""
    return fold_name(key) in NOTES and fold_name(key) in PLACES[kind].under


def scalars_in(node: Element, kind: str) -> Iterator[str]:
    """With its keys, and without its notes."""
    if isinstance(node, Scalar):
        yield node.text
    for item in node.items if isinstance(node, Sequence) else ():
        yield from scalars_in(item, kind)
    for key, value in entries_of(node):
        if not is_a_note(kind, key.text):
            yield key.text
            yield from scalars_in(value, kind_under(kind, key.text))


def meaning_of_node(node: Element, kind: str, in_text: bool) -> Hashable:
    """Equal for two nodes that differ only in spelling or layout. A value's notes stay, so they do not count."""
    place = PLACES[kind]
    if isinstance(node, Sequence):
        return tuple(meaning_of_node(item, kind, in_text) for item in node.items)
    if isinstance(node, Mapping):
        # An entry of a list stands where a value may, and has keys of the author's.
        has_notes = kind in VALUES and node.entries.keys() <= place.under.keys() and node.entries.keys() - set(NOTES)
        kept = {text: value for text, (_, value) in node.entries.items() if not (has_notes and text in NOTES)}
        if place.short_for and list(kept) == [place.short_for]:
            return meaning_of_node(kept[place.short_for], kind, in_text)
        in_text |= "cells" in kept or "text_columns" in kept
        parts = [
            (place.identity(text), meaning_of_node(value, kind_under(kind, text), in_text))
            for text, value in kept.items()
        ]
        return tuple(parts) if place.is_ordered else frozenset(parts)
    if not isinstance(node, Scalar):
        return node
    if place.holds == "range":
        return meaning_of_key(node.text)
    if place.holds == "formula" and not in_text:
        try:
            return meaning_of_formula(parse_formula(node.span))
        except Mistake:
            return node
    return (node.text.strip(),)
