"""A house rule's `old + 'word'` and `old - 'word'`, where what it replaces is a list that is written out."""

import ast
from contextlib import suppress

from rulewright.loading.tree import Element, Entry, Mapping, Scalar, Sequence, as_plain
from rulewright.model.showing import show_as_typed
from rulewright.model.written_lists import written_entries, written_entry
from rulewright.notation.formulas import parse_formula
from rulewright.notation.syntax import Arithmetic, Constant, Listing, Name, Node
from rulewright.notation.words import fold_word
from rulewright.problems import Code, Mistake, Span
from rulewright.problems.hints import write
from rulewright.problems.wording import quoted, suggest


def starts_with_old(new: Element) -> bool:
    with suppress(Mistake):
        formula = parse_formula(new.span) if isinstance(new, Scalar) else None
        first = next(iter(formula.children()), formula) if formula else None
        return isinstance(first, Name) and first.key == "old"
    return False


def as_a_sequence(node: Element) -> Element:
    """Of a list on a sheet, which may be text with commas in it."""
    if not isinstance(node, Scalar):
        return node
    each = written_entries(node.text)
    return Sequence(node.span, [Scalar(node.span.saying(f"{word}*{times}")) for word, _, times in each])


def revised(old: Sequence, new: Element) -> Sequence:
    formula, items = parse_formula(new.span), list(old.items)
    if not (isinstance(formula, Arithmetic) and formula.signs[1] in (ast.Add, ast.Sub)):
        raise _no_other_formula(new.span)
    for sign, term in formula.rest:
        for word in map(_word, term.items if isinstance(term, Listing) else [term]):
            items = [*items, Scalar(word)] if sign is ast.Add else _without(items, word)
    return Sequence(new.span, items)


def _word(term: Node) -> Span:
    if isinstance(term, Constant):
        return term.span.saying(str(show_as_typed(term.value)))
    hint = write(f"'{term.span.written}'", "If it is a word, write `{}`.") if isinstance(term, Name) else None
    raise _no_other_formula(term.span, hint)


def _no_other_formula(span: Span, hint: str | None = None) -> Mistake:
    message = "`old` is a list that is written out, so only words in quotes can be added to it or taken from it."
    return Mistake(Code.BAD_FORMULA, message, hint or "Write it like `old + 'word'`, or write the whole list.", span)


def _without(items: list[Element], word: Span) -> list[Element]:
    """One entry fewer: the first of that word."""
    entries = [written_entry(as_plain(item)) for item in items]
    for at, (item, (other, _, times)) in enumerate(zip(items, entries, strict=True)):
        if fold_word(str(other)) == fold_word(word.text) and times:
            left = [_renamed(item, f"{other}*{times - 1}")] if times > 1 else []
            return [*items[:at], *left, *items[at + 1 :]]
    hint = suggest(word.text, [str(entry.word) for entry in entries])
    raise Mistake(Code.UNKNOWN_WORD, f"The list has no {quoted(word.text)} to take out.", hint, word)


def _renamed(item: Element, word: str) -> Element:
    if not isinstance(item, Mapping):
        return Scalar(item.span.saying(word))
    (_, (key, values)), *beside = item.entries.items()
    return item.but(entries={word: Entry(Scalar(key.span.saying(word)), values), **dict(beside)})
