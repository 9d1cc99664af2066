"""Builds a list that is written out: on a sheet, as a default or under `set`."""

from typing import Any

from rulewright import limits
from rulewright.loading import tree
from rulewright.loading.build_values import ValueBuilder
from rulewright.loading.tree import Scalar, as_plain, entries_of, is_whole
from rulewright.model.inputs import admit, entries_for, entry_from, own_value_called
from rulewright.model.lists import Entries, ListEntry, too_many_entries
from rulewright.model.rules import Input
from rulewright.model.written_lists import Written, written_entries
from rulewright.notation.numbers import parse_number
from rulewright.notation.syntax import Constant, Listing, Node
from rulewright.problems import Code, Mistake
from rulewright.problems.wording import quoted


def entries_in(node: tree.Element, wanted: Input, values: ValueBuilder) -> Entries | None:
    """Each mistake is reported on its own entry. None if there was one."""
    if not all(map(is_whole, node.walk())):
        return None
    items, good = node.items if isinstance(node, tree.Sequence) else [node], 0
    found: list[ListEntry] = []
    for item in items:
        with values.report.catching(item.span):
            if all(values.typed(part, is_text=True) for part in item.walk() if getattr(part, "cut_short", False)):
                for written in entries_for(wanted, as_plain(item) if item is node else [as_plain(item)]):
                    _check_names(item, written, wanted)
                    found += [_whole(wanted, entry_from(wanted, written))] * written.times
                good += 1
        if len(found) > limits.ENTRIES:
            values.report.note(too_many_entries(), item.span)
            return None
    with values.report.catching(node.span):
        admit(wanted, entries := Entries(found))
        return entries if good == len(items) else None
    return None


def _check_names(item: tree.Element, written: Written, wanted: Input) -> None:
    """A value that no entry keeps is reported where its name stands."""
    for key in (key for part in item.walk() for key, _ in entries_of(part) if key.text in written.values):
        try:
            own_value_called(wanted, key.text)
        except Mistake as mistake:
            mistake.span = key.span
            raise


def _whole(wanted: Input, entry: ListEntry) -> ListEntry:
    if lacking := next((own for key, own in wanted.each.items() if not own.default and entry.own(key) is None), None):
        hint = f"Write it like `{entry.name}: {{{lacking.name}: ...}}`."
        raise Mistake(Code.MISSING_INPUT, f"{quoted(entry.name)} needs a value for `{lacking.name}`.", hint)
    return entry


def words_in(node: tree.Sequence) -> Node:
    """A new value under `set`, such as `[]`, whose list is not yet known."""
    if part := next((item for item in node.items if not isinstance(item, Scalar)), None):
        hint = "For entries with values of their own, write a formula: `\"[entry('word', size=2)]\"`."
        raise Mistake(Code.WRONG_SHAPE, "Only words can be listed here.", hint, part.span)
    written = list(zip(node.items, written_entries(as_plain(node)), strict=True))
    are_numbers = all(parse_number(str(one.word)) is not None for _, one in written)
    words: list[Node] = []
    for item, (word, _, times) in written:
        value: Any = parse_number(str(word)) if are_numbers else word
        words += [Constant(item.span, value)] * times
    return Listing(node.span.saying(f"[{', '.join(item.span.text for item in node.items)}]"), tuple(words))
