"""Each key and value of a file, with the keys that lead to it once a house rule's paths are spelt out."""

from collections.abc import Iterator
from contextlib import suppress
from functools import reduce
from typing import NamedTuple

from rulewright.loading.paths import split_path
from rulewright.loading.tree import Element, Mapping, Scalar, Sequence, entries_of, items_of
from rulewright.notation.words import fold_name
from rulewright.problems import Mistake, Span

Route = tuple[str, ...]


class Written(NamedTuple):
    """The route of a key ends in that key. It is folded, and has a function by its name alone."""

    span: Span
    route: Route
    is_key: bool
    is_in_a_list: bool = False
    # It is part of a path to what is defined elsewhere.
    is_on_the_way: bool = False
    has_keys_under_it: bool = False


def scalars_of(file: Element) -> Iterator[Written]:
    for key, node in entries_of(file):
        if key.text == "remove":
            for path in items_of(node):
                yield from _segments(path.span)
        elif key.text in ("change", "add"):
            for path, value in entries_of(node):
                if segments := _segments(path.span):
                    yield from _patch(segments, value, key.text == "add")
        else:
            yield from scalars_under(node, (key.text,))


def scalars_under(node: Element, route: Route, is_in_a_list: bool = False) -> Iterator[Written]:
    if isinstance(node, Scalar) and node.text:
        yield Written(node.span, route, False, is_in_a_list)
    for item in node.items if isinstance(node, Sequence) else ():
        yield from scalars_under(item, route, True)
    for key, value in entries_of(node):
        inner = _onward(route, key.text)
        yield Written(key.span, inner, True, is_in_a_list, has_keys_under_it=isinstance(value, Mapping))
        yield from scalars_under(value, inner, is_in_a_list)


def _patch(segments: list[Written], value: Element, is_added: bool) -> Iterator[Written]:
    *way, last = segments
    yield from (*way, last._replace(is_on_the_way=not is_added))
    if is_added and isinstance(value, Mapping) and isinstance(sibling := value.get("before"), Scalar):
        yield last._replace(span=sibling.span, route=_onward(last.route[:-1], sibling.text))
        value = value.but(entries={key: entry for key, entry in value.entries.items() if key != "before"})
    yield from scalars_under(value, last.route)


def _segments(path: Span) -> list[Written]:
    with suppress(Mistake):
        spans = split_path(path)
        route: Route = reduce(_onward, (span.written for span in spans), ())
        return [Written(span, route[:depth], True, is_on_the_way=True) for depth, span in enumerate(spans, 1)]
    return []


def _onward(route: Route, key: str) -> Route:
    may_be_a_function = route[-1:] == ("values",) or (route[:1] == ("use",) and len(route) == 2)
    return *route, fold_name(key.partition("(")[0] if may_be_a_function else key)
