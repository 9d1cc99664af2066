"""Joins the chapters of several files, and gives their parts keys for a house rule's paths."""

import re
from collections.abc import Hashable, Iterable
from itertools import count

from rulewright.loading.tree import Element, Entry, Mapping, Scalar, Sequence, entries_of, is_empty, items_of
from rulewright.model.chapters import key_of_passage
from rulewright.notation.words import fold_word
from rulewright.problems import Span

CHAPTERS = "chapters"
_KEY_OF_A_PASSAGE = re.compile(r"rule(?: [0-9]+)?", re.IGNORECASE)


def join_chapters(start: Span, sections: Iterable[Element | None]) -> Entry:
    """The same title twice is one chapter. Each is a list."""
    found: dict[Hashable, tuple[Scalar, list[Element]]] = {}
    for title, node in (entry for section in sections for entry in entries_of(section)):
        found.setdefault(fold_word(title.text), (title, []))[1].extend(_parts_of(node))
    entries = {title.text: Entry(title, Sequence(title.span, parts)) for title, parts in found.values()}
    return Entry(Scalar(start._replace(text=CHAPTERS)), Mapping(start, entries))


def long_chapter(node: Element) -> Element:
    """Each name is its own key. The passages have `rule`, `rule 2` and so on."""
    if isinstance(node, Mapping) and node.was_list:
        return node
    entries, numbers = dict[str, Entry](), count(1)
    for position, part in enumerate(items_of(node)):
        if isinstance(part, Mapping) and (passage := part.get("rule")):
            key = key_of_passage(next(numbers))
            entries[key] = Entry(Scalar(passage.span.saying(key)), passage)
        else:
            is_taken = part.span.text in entries or _KEY_OF_A_PASSAGE.fullmatch(part.span.text)
            entries[part.span.text + f" #{position}" * bool(is_taken)] = Entry(Scalar(part.span), part)
    return Mapping(node.span, entries).but(was_list=True)


def _parts_of(node: Element) -> list[Element]:
    if not (isinstance(node, Mapping) and node.was_list):
        return items_of(node) or [node] * is_empty(node)
    parts: list[Element] = []
    for text, (key, value) in node.entries.items():
        if _KEY_OF_A_PASSAGE.fullmatch(text):
            passage = (value.get("value") if isinstance(value, Mapping) else None) or value
            parts.append(Mapping(key.span, {"rule": Entry(key, passage)}))
        else:
            is_only_placed = is_empty(value) or (isinstance(value, Mapping) and not value.entries)
            parts.append(key if is_only_placed else value)
    return parts
