"""The entries of a source's `characters` that its borrowed rules can bring in with `new`."""

from collections.abc import Iterable, Iterator, Mapping

from rulewright.loading import tree
from rulewright.loading.tree import Entry, Scalar, entries_of, key_of
from rulewright.model.ladders import Ladder
from rulewright.model.questions import Question
from rulewright.model.rules import Action, Input
from rulewright.model.values import Table, Thing
from rulewright.notation.syntax import Constant
from rulewright.notation.words import fold_word

_FOR_READERS = ("name", "notes")


def characters_named_in(things: Iterable[Thing], characters: tree.Element | None) -> list[Entry]:
    """Only checking can tell which words reach `new`, so any word in these rules counts."""
    words = {fold_word(word) for thing in things for word in _words_in(thing) if isinstance(word, str)}
    return [entry for entry in entries_of(characters) if fold_word(entry.key.text) in words]


def _words_in(thing: Thing | None) -> Iterator[object]:
    if isinstance(thing, Table | Ladder):
        yield from thing.index.words if isinstance(thing, Table) else thing.by_word
    elif isinstance(thing, Input):
        yield from thing.choices or ()
    parts = thing.parts() if isinstance(thing, Action) else ()
    if isinstance(thing, Input) and thing.contents:
        parts = iter([thing.contents.word, *thing.each.values()])
    yield from (word for part in parts for word in _words_in(part))
    for node in (node for formula in (thing.formulas() if thing else ()) for node in formula.walk()):
        yield from [node.value] if isinstance(node, Constant) else ()
        yield from _words_in(node.choices) if isinstance(node, Question) else ()


def with_our_inputs(sheet: tree.Element, our_names: Mapping[str, str]) -> tree.Element:
    """It keeps the values of the inputs that have joined ours, which `our_names` has by their names at home."""
    if not isinstance(sheet, tree.Mapping):
        return sheet
    entries = {}
    for key, value in entries_of(sheet):
        if name := our_names.get(key_of(key), key_of(key) in _FOR_READERS and key.text):
            entries[name] = Entry(key if name == key.text else Scalar(key.span.saying(name)), value)
    return sheet.but(entries=entries)
