"""The types of lists: what serves as one, and what comes of joining, parting and filtering them."""

import ast
from collections.abc import Sequence

from rulewright.built_ins.making import ENTRY
from rulewright.checking.typing.comparisons import possible_words
from rulewright.checking.typing.lookups import guarded
from rulewright.checking.typing.typer import Inference, Typer
from rulewright.domains import extents, types
from rulewright.domains.types import EMPTY_LIST, GROUP, NUMERIC, PEOPLE, UNKNOWN, WORDY, EntryType, Type
from rulewright.model.rules import Input
from rulewright.model.values import Kind
from rulewright.notation.numbers import show_exactly
from rulewright.notation.syntax import Arithmetic, Call, Listing, Node, Where
from rulewright.problems import Code
from rulewright.problems.wording import listed, quoted

_SEVERAL = (Kind.LIST, Kind.HAND, Kind.WORDS)


def serves_as_a_list(found: Type) -> bool:
    return found.kind in _SEVERAL or bool(found.dice and found.dice.drawn_from)


def read_as_listed(typer: Typer, node: Node) -> Type:
    """Where a list is wanted, one may be written out."""
    if not isinstance(node, Listing):
        return typer.read(node)
    each = [entry for item in node.items if (entry := entry_of(typer, item, typer.read(item)))]
    typer.inferred.conversions[node] = Kind.LIST
    return Type(Kind.LIST, entry=types.any_entry(each))


def as_members(typer: Typer, node: Node, found: Type | None = None) -> Type:
    """A group or a list."""
    found = found or read_as_listed(typer, node)
    return as_list(typer, node, found) if serves_as_a_list(found) else typer.expect(node, [Kind.GROUP], found)


def as_list(typer: Typer, node: Node, found: Type | None = None) -> Type:
    found = found or read_as_listed(typer, node)
    if found.kind in (Kind.LIST, Kind.UNKNOWN):
        return found
    if serves_as_a_list(found):
        return Type(Kind.LIST, entry=entry_of(typer, node, found), optional=found.optional)
    written = node.span.written
    hint = f'To add it to a list, write `... + {written}`. For a list of only that, write `"[{written}]"`.'
    message = f"{quoted(written)} is {found.kind}, but a list is needed here."
    typer.report.error(node.span, Code.WRONG_TYPE, message, None if found.kind in PEOPLE else hint)
    return UNKNOWN


def entry_of(typer: Typer, node: Node, found: Type) -> EntryType | None:
    """What it puts on a list, be that one entry or several."""
    if found.kind in (Kind.LIST, Kind.ENTRY):
        return found.entry
    is_a_hand = typer.convert_to_a_list(node, found)
    typer.demand_a_word(node, found)
    if found.tables:
        table = next(iter(found.tables)) if len(found.tables) == 1 else None
        return EntryType(typer.as_shown(Type(Kind.ROW, tables=found.tables)), table)
    if found.kind is Kind.WORDS:
        return EntryType(Type(Kind.TEXT, words=found.words))
    word = (
        typer.expect(node, [*WORDY, Kind.NUMBER], found) if found.kind not in PEOPLE else _no_entry(typer, node, found)
    )
    extent = found.dice.faces if is_a_hand and found.dice else word.extent
    return EntryType(word._replace(extent=extent and extent.loosely(), dice=None, optional=False))


def _no_entry(typer: Typer, node: Node, found: Type) -> Type:
    message = f"{quoted(node.span.written)} is {found.kind}, which no list can hold."
    typer.report.error(node.span, Code.WRONG_TYPE, message, 'For only its name, write it in a text: `"{...}"`.')
    return UNKNOWN


def as_pool(typer: Typer, node: Node, found: Type) -> Type:
    """A list, as the pool of its words or numbers."""
    word = found.entry.word if found.entry else types.number(None)
    pool = types.several(word, extents.between(0, extents.ENDLESS))
    typer.inferred.conversions[node] = pool.kind
    return pool


def operands_of(typer: Typer, node: Arithmetic) -> list[Type]:
    found: list[Type] = []
    for operand in node.children():
        may_be_written_out = any(one.kind in _SEVERAL for one in found[:2]) if found else _is_a_list_of_words(operand)
        found.append(read_as_listed(typer, operand) if may_be_written_out else typer.read(operand))
    return found


def _is_a_list_of_words(node: Node) -> bool:
    """`[a + b] * 2` has only the wrong brackets."""
    return isinstance(node, Listing) and not any(isinstance(item, Arithmetic) for item in node.items)


def joins(operands: Sequence[Type]) -> bool:
    """Whether it is about lists or groups, and not numbers. One word may stand before a list."""
    first, second, *_ = operands
    if first.kind is Kind.UNKNOWN:
        return second.kind not in NUMERIC
    if first.kind in PEOPLE:
        return second.kind in (*PEOPLE, Kind.UNKNOWN)
    return first.kind in _SEVERAL or (second.kind is Kind.LIST and first.kind in (*WORDY, Kind.ENTRY, Kind.ROW))


def joined(typer: Typer, node: Arithmetic, operands: Sequence[Type]) -> Type:
    if operands[0].kind is Kind.UNKNOWN:
        return UNKNOWN
    if node.signs[1] not in (ast.Add, ast.Sub):
        several = next((pair for pair in zip(node.children(), operands, strict=True) if pair[1].kind in _SEVERAL), None)
        return typer.expect(
            several[0] if several else node.first, [Kind.NUMBER], several[1] if several else operands[0]
        )
    parts = list(zip(node.signs, node.children(), operands, strict=True))
    if operands[0].kind in PEOPLE:
        for _, operand, found in parts:
            typer.expect(operand, PEOPLE, found)
        typer.inferred.kinds[node] = Kind.GROUP
        return GROUP
    typer.inferred.kinds[node] = Kind.LIST
    main = next((found for found in operands if found.kind in _SEVERAL and found != EMPTY_LIST), EMPTY_LIST)
    entries = [entry_of(typer, operand, found) for _, operand, found in parts]
    whole = entries[operands.index(main)] if main in operands else None
    for (sign, operand, found), entry in zip(parts, entries, strict=True):
        if not entry or found is main:
            continue
        if whole and (sign is ast.Sub or (whole.holder and found.kind is not Kind.LIST)):
            subject = whole.holder.name if whole.holder else node.first.span.written
            check_words(typer, operand, entry, whole.word, subject, is_added=sign is ast.Add)
            if sign is ast.Add and whole.holder:
                check_values(typer, operand, entry, whole.holder)
        elif sign is ast.Add:
            whole = _both(typer, operand, whole, entry)
    has_a_number = any(found.kind is Kind.NUMBER and not serves_as_a_list(found) for found in operands)
    if whole and has_a_number and whole.word.kind is Kind.NUMBER:
        whole = whole._replace(as_if_summed=node.span)
    return Type(Kind.LIST, entry=whole)


def _both(typer: Typer, node: Node, one: EntryType | None, other: EntryType) -> EntryType:
    """Values that only the second has are left for the list that they are put on."""
    if not one:
        return other
    check_words(typer, node, other, one.word._replace(words=None, extent=None), "The list", is_added=False)
    both = types.any_entry([one, other]) or one
    return both._replace(table=one.table, own=one.own) if not other.table else both


def check_words(typer: Typer, node: Node, given: EntryType, allowed: Type, subject: str, is_added: bool) -> None:
    word, subject = given.word, subject if subject == "The list" else quoted(subject)
    if Kind.UNKNOWN in (word.kind, allowed.kind):
        return
    if word.kind not in types.family(allowed.kind):
        message = f"{subject} holds {'words' if allowed.kind in WORDY else 'numbers'}, and this is {word.kind}."
        hint = "A word goes in quotes; numbers do not."
        typer.report.error(node.span, Code.WRONG_TYPE, message, hint)
    elif word.kind is Kind.NUMBER:
        listed_numbers = allowed.extent.values() if allowed.extent else None
        if listed_numbers and word.only is not None and word.only not in listed_numbers:
            message = f"An entry of {subject} can never be {show_exactly(word.only)}."
            typer.report.error(node.span, Code.OUT_OF_BOUNDS, message)
    elif allowed.words and word.words:
        is_made = isinstance(node, Call) and typer.symbol(node.name) is ENTRY and node.arguments
        parts = node.items if isinstance(node, Listing) else node.arguments[:1] if is_made else [node]  # type: ignore[attr-defined]
        for part in parts:
            possible_words(typer, part, word, allowed.words, f"An entry of {subject}")
        narrowed = guarded(typer, parts[0]) if parts else None
        words = narrowed.words if narrowed and narrowed.words else word.words
        strangers = [spelt for key, spelt in words.items() if key and key not in allowed.words]
        # Of the entries of another list, a rule may well have picked only those that fit.
        if is_added and strangers and not (given.holder or given.table or isinstance(node, Listing)):
            message = f"This can be {listed(strangers, 'or')}, which {subject} cannot hold."
            hint = "Mend the spelling, add it to the list's words, or rule it out with an `if`."
            typer.report.warning(parts[0].span, Code.UNKNOWN_WORD, message, hint)


def check_values(typer: Typer, node: Node, given: EntryType, wanted: Input) -> None:
    """Each value that an entry of `wanted` needs is there, and none is dropped unseen."""
    own, written = dict(given.own), node.span.written
    if lacking := [one.name for key, one in wanted.each.items() if not one.default and key not in own]:
        word = "..." if given.own or given.holder or given.table else written
        hint = f"Write `entry({word}, {lacking[0]}=...)`, or give `{lacking[0]}` a `default`."
        typer.report.error(node.span, Code.MISSING_INPUT, f"An entry of `{wanted.name}` needs {listed(lacking)}.", hint)
    elif wanted.top_level and (dropped := [key for key in own if key not in wanted.each]):
        message = f"The entries of `{wanted.name}` keep no {listed(dropped, 'or')}, so that would be lost."
        hint = f"Add it to `each` of `{wanted.name}`. For only the word of an entry, write `entry(...)` around it."
        typer.report.add("warning" if given.holder else "error", node.span, Code.UNKNOWN_FIELD, message, hint)


def given_to_a_list(typer: Typer, wanted: Input, declared: Type, node: Node, may_be_nothing: bool) -> None:
    is_read = isinstance(node, Listing) or not may_be_nothing
    found = as_list(typer, node, None if is_read else typer.infer(node))
    if found.entry and found.entry.own and not (may_be_nothing or node in typer.inferred.conversions):
        # An action that has no sheets must get its entries as they are now.
        typer.inferred.conversions[node] = Kind.LIST
    if found.entry and declared.entry and found.entry.holder is not wanted:
        check_words(typer, node, found.entry, declared.entry.word, wanted.name, is_added=True)
        check_values(typer, node, found.entry, wanted)


def _where(typer: Typer, node: Where) -> Type:
    found = as_members(typer, node.group)
    typer.about(types.member_of(found)).condition(node.test)
    typer.inferred.kinds[node] = found.kind
    return UNKNOWN if found.kind is Kind.UNKNOWN else types.some_of(found)


def _listing(typer: Typer, node: Listing) -> Type:
    if not node.items:
        return read_as_listed(typer, node)
    message = "Square brackets can only stand after `in`, as the faces in `dice(...)`, or where a list is needed."
    typer.report.error(node.span, Code.WRONG_TYPE, message, "Use round brackets to group part of a formula.")
    return UNKNOWN


LISTS: Inference = {Where: _where, Listing: _listing}
