"""Makes, joins and parts lists, and reads their entries."""

import ast
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

from rulewright.evaluation.characters import roll_kept
from rulewright.evaluation.frames import Frame
from rulewright.evaluation.hands import Hand
from rulewright.evaluation.lookups import TableRow, as_dice, worked_out
from rulewright.model.characters import Group, Who
from rulewright.model.lists import Entries, ListEntry, Stack, entry_for, identity_of
from rulewright.model.pools import WordPool, pool_of
from rulewright.model.values import Kind, Table, Thing, Value
from rulewright.notation.kept_dice import KeptDice
from rulewright.notation.numbers import tidy
from rulewright.notation.syntax import Arithmetic, Constant
from rulewright.problems import Code, Mistake
from rulewright.problems.wording import quoted

_ENTRIES_TO_AN_EVALUATION = 4


def go_through(frame: Frame, entries: Entries) -> Entries:
    frame.run.spend(entries.size // _ENTRIES_TO_AN_EVALUATION)
    return entries


def converted(kind: Kind, frame: Frame, value: Value) -> Value:
    """As `Inferred.conversions` say. In a list that it makes, each entry is as it is now."""
    if value is None:
        return None
    if kind is Kind.ENTRY:
        if not (word := frame.run.settle(value).strip()):
            raise Mistake(Code.EMPTY_VALUE, "This text is empty, so it cannot be an entry.", "Give it a word.")
        return ListEntry(word)
    if kind is Kind.HAND:
        return go_through(frame, Entries([ListEntry(tidy(face)) for face in value.faces]))
    if kind is Kind.LIST:
        stacks = _stacks_in(frame, value)
        frame.run.spend(len(stacks) // _ENTRIES_TO_AN_EVALUATION)
        if type(value) is Entries and not any(entry.values for entry, _ in stacks):
            return value
        frame.run.spend(len(stacks))
        return Entries(stacks=[(frame.run.as_it_is(frame, entry), copies) for entry, copies in stacks])
    words = [entry.word for entry in go_through(frame, value)]
    return WordPool.of(words) if kind is Kind.WORDS else pool_of(words)


def _stacks_in(frame: Frame, value: Value) -> Sequence[Stack]:
    if isinstance(value, Entries):
        return value.stacks
    if type(value) is tuple:
        return [stack for item in value for stack in _stacks_in(frame, item)]
    if isinstance(value, Hand | WordPool):
        cards = list(value.cards_to_list() if isinstance(value, Hand) else value)
        frame.run.spend(len(cards))
        return [(entry_of(frame, card), 1) for card in cards]
    return [(entry, 1)] if (entry := entry_of(frame, value)) else []


def entry_of(frame: Frame, value: Value) -> Any:
    """Of a word, a number, a row or an entry. False for nothing."""
    if isinstance(value, TableRow):
        return entry_for(value.table, value.position, _word(frame.run.settle(value.shown())))
    value = value if isinstance(value, ListEntry) else frame.run.settle(value)
    return value if isinstance(value, ListEntry | bool) else value != "" and ListEntry(_word(value))


def _word(value: Value) -> Value:
    return value if isinstance(value, str) else tidy(+value)


def made_entry(names: Sequence[Thing], frame: Frame, word: Value, *values: Value) -> Value:
    entry, settled = entry_of(frame, word), [frame.run.settle(value) for value in values]
    own = [value if isinstance(value, bool) else _word(value) for value in settled]
    return entry and ListEntry(entry.word, tuple(zip(names, own, strict=True)), entry.row)


def joined_lists(node: Arithmetic, frame: Frame, *operands: Value) -> Entries:
    stacks: list[Stack] = []
    for sign, operand in zip(node.signs, operands, strict=True):
        part = _stacks_in(frame, operand)
        if sign is ast.Add:
            stacks += part
        else:
            frame.run.spend(len(part))
            _take_out(stacks, part, node.first.span.written)
        frame.run.spend(len(stacks) // _ENTRIES_TO_AN_EVALUATION)
    return Entries(stacks=stacks)


def _take_out(stacks: list[Stack], gone: Sequence[Stack], written: str) -> None:
    """The very entries go first; and then for each that is left over, or is a bare word, the first of its word."""
    very: dict[object, int] = defaultdict(int)
    by_word: dict[Value, int] = defaultdict(int)
    for entry, copies in gone:
        very[identity_of(entry)] += copies * bool(entry.tag or entry.values or entry.row)
        by_word[entry.key] += copies
    candidates = [at for at, (entry, copies) in enumerate(stacks) if entry.key in by_word and copies]
    for is_by_word in (False, True) if len(candidates) > 1 else (True,):
        for at in candidates:
            entry, copies = stacks[at]
            if taken := min(copies, by_word[entry.key] if is_by_word else very[identity_of(entry)]):
                stacks[at] = entry, copies - taken
                by_word[entry.key] -= taken
                very[identity_of(entry)] -= taken
    for lacking in (entry for entry, _ in gone if by_word[entry.key]):
        enough = "too few of" if any(stacks[at][0].key == lacking.key for at in candidates) else "no"
        hint = f"Test `... in {written}` first. To take it out only if it is there, use `where it != ...`."
        raise Mistake(Code.NOT_APPLICABLE, f"{quoted(written)} has {enough} {quoted(lacking.name)} to take out.", hint)


def joined_groups(node: Arithmetic, frame: Frame, *operands: Value) -> Group:
    """Nobody is in it twice."""
    members: dict[Who, None] = {}
    for sign, operand in zip(node.signs, operands, strict=True):
        part = dict.fromkeys(operand if isinstance(operand, Group) else filter(None, [operand]))
        members = members | part if sign is ast.Add else {who: None for who in members if who not in part}
        frame.run.spend(len(members) // _ENTRIES_TO_AN_EVALUATION)
    return Group(members)


def own_value(key: str, frame: Frame, entry: ListEntry) -> Value:
    """As it is kept: dice are not rolled."""
    return _own(key, frame, entry)[1]


def _own(key: str, frame: Frame, entry: ListEntry) -> tuple[Any, Value]:
    for thing, value in frame.run.as_it_is(frame, entry).values:
        if thing.key == key:
            return thing, value
    hint = f"It gets its values as it is put on a sheet. To give it one sooner, write `entry(..., {key}=...)`."
    raise Mistake(Code.MISSING_INPUT, f"{quoted(entry.name)} has no `{key}` yet.", hint)


def read_own(key: str, frame: Frame, entry: ListEntry) -> Value:
    thing, value = _own(key, frame, entry)
    return roll_kept(thing, frame, value) if type(value) is KeptDice else value


def row_of(table: Table, entry: ListEntry) -> int:
    position = entry.row[1] if entry.row and entry.row[0] is table else table.rows_by_entry.get(entry.key)
    if position is None:
        raise Mistake(Code.GAP, f"`{table.name}` has no row for {quoted(entry.name)}.", "Add one.")
    return position


def read_column(table: Table, column: int, frame: Frame, entry: ListEntry) -> Value:
    """Dice in a cell are rolled each time that it is read. Like an input, a fixed cell has no line in the working."""
    row = row_of(table, entry)
    if type(cell := table.rows[row].cells[column]) is Constant:
        return cell.value
    return worked_out(table, frame.run.lowered, frame, row, column, None)


def dice_in_column(table: Table, column: int, frame: Frame, entry: ListEntry) -> Value:
    return as_dice(table.rows[row_of(table, entry)].cells[column])


def trait_reader(read: Callable[[Frame, ListEntry], Value], blank: Value) -> Callable[[Frame, Value], Value]:
    """It reads that of an entry, or makes the pool of it for a list."""

    def read_of(frame: Frame, holder: Value) -> Value:
        if type(holder) is not Entries:
            return read(frame, holder) if holder else blank
        frame.run.spend(holder.size)
        each = [frame.run.settle(read(frame, entry)) for entry in holder]
        return WordPool.of(each) if isinstance(blank, WordPool) else pool_of([+value for value in each])

    return read_of
