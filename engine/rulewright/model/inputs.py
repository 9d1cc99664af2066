"""The types of input, one record for each, and whether a value may be given to an input."""

from __future__ import annotations

import re
from collections.abc import Callable, Container, Iterable
from decimal import Decimal
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from rulewright.model.lists import AllRows, Entries, ListEntry, Sought
from rulewright.model.showing import show_as_typed
from rulewright.model.values import Kind, Table, Value
from rulewright.model.written_lists import SEVERAL_OTHERWISE, Written, written_entries
from rulewright.notation.kept_dice import KeptDice, kept_dice
from rulewright.notation.numbers import Number, parse_number, show_exactly, tidy
from rulewright.notation.syntax import Node, record
from rulewright.notation.words import fold_name, fold_word, parse_flag
from rulewright.problems import Code, Mistake
from rulewright.problems.wording import closest, joined, listed, quoted, suggest

if TYPE_CHECKING:
    from rulewright.model.rules import Action, Input, PlainValue, SingleValue

InputValue = int | float | Fraction | Decimal | str | list[Any]

_EMPTY = ("none", "nothing")
_THOUSANDS = re.compile(r"\b[0-9]{1,3},[0-9]{3}\b")
_KEYS_ARE_LOST = (
    "An entry is what a roll on `{}` gives, which is a cell. To keep rows by their keys, give it `columns`."
)


def _as_it_is(wanted: Input, value: Value) -> Value:
    return value


@record
class InputType:
    """`name` is its word in a rule file, in JSON, and for its field on the page. Formulas see it as its `kind`."""

    name: str
    described: str
    kind: Kind
    # Typed text, or a Python value of any type, as a value of this type; None if it is not one.
    parse: Callable[[Input, object], Value] = _as_it_is
    # A value of this type as the input holds it; a Mistake if it is out of bounds.
    admit: Callable[[Input, Value], PlainValue] = _as_it_is
    is_whole: bool = False
    # It is kept as it is written, and rolled wherever it is read.
    is_rolled: bool = False
    # It holds any number of members, which are given with commas between them and are numbered from 1.
    is_plural: bool = False
    # The default of an input that states none.
    default: Value = None
    all_values: tuple[SingleValue, ...] | None = None
    # To suggest for `--vary`, in place of a range.
    samples: str = ""

    @property
    def is_number(self) -> bool:
        """Only these have bounds."""
        return self.kind is Kind.NUMBER and not self.is_rolled

    @property
    def is_text(self) -> bool:
        return self.kind is Kind.TEXT


def describe(wanted: Input, say: Callable[[Node], str] = lambda formula: formula.span.written) -> str:
    """What it may be, in words. `say` words a bound that is a formula."""
    if wanted.source:
        return f"one entry of `{wanted.source.span.written}`"
    if wanted.contents:
        most, word = _bound(wanted.max, wanted.max_from, say), wanted.contents.word
        kind = describe(word) if word.choices else "any text" if word.type.is_text else "numbers"
        return f"a list of {kind}" + f", with at most {most} entries" * bool(most)
    if wanted.choices is not None:
        return joined(map(show_as_typed, wanted.choices.values()), "or")
    kind = wanted.type.described
    low, high = _bound(wanted.min, wanted.min_from, say), _bound(wanted.max, wanted.max_from, say)
    if low and high:
        return f"{kind} from {low} to {high}"
    return f"{kind}, {low} or more" if low else f"{kind}, {high} or less" if high else kind


def _bound(number: Number | None, formula: Node | None, say: Callable[[Node], str]) -> str | None:
    return say(formula) if formula else None if number is None else show_exactly(number)


def _refusal(wanted: Input, shown: str, hint: str | None = None) -> Mistake:
    return Mistake(Code.OUT_OF_BOUNDS, f"`{wanted.name}` cannot be {quoted(shown)}: it is {describe(wanted)}.", hint)


def admit(wanted: Input, value: Value) -> PlainValue:
    return wanted.type.admit(wanted, value)


def convert(wanted: Input, given: object) -> PlainValue:
    """Like `admit`, for a value from outside the rules."""
    if (value := wanted.type.parse(wanted, given)) is None:
        hint = "Write decimals with a point, and no mark between thousands." if "," in str(given) else None
        raise _refusal(wanted, str(given), hint)
    return admit(wanted, value)


def require(action: Action, reached: Iterable[Input], given: Container[Input]) -> None:
    """Refuse unless each of the inputs that the action has `reached` is `given`, or has a default."""
    if missing := [wanted for wanted in reached if not wanted.default and wanted not in given]:
        hint = " ".join(f"`{wanted.name}` is {describe(wanted)}." for wanted in missing)
        message = f"`{action.name}` needs a value for {listed(wanted.name for wanted in missing)}."
        raise Mistake(Code.MISSING_INPUT, message, hint)


def _parse_number(wanted: Input, given: object) -> Value:
    if isinstance(given, str | float | Decimal):
        return parse_number(given if isinstance(given, str) else f"{Decimal(str(given)):f}")
    return given if type(given) in (int, Fraction) else None


def _admit_number(wanted: Input, value: Value) -> Number:
    number = tidy(+value)
    if (
        (wanted.type.is_whole and type(number) is not int)
        or (wanted.min is not None and number < wanted.min)
        or (wanted.max is not None and number > wanted.max)
        or (wanted.choices is not None and number not in wanted.choices)
    ):
        raise _refusal(wanted, show_exactly(number))
    return number


def _parse_flag(wanted: Input, given: object) -> bool | None:
    return given if isinstance(given, bool) else parse_flag(str(given))


def _parse_text(wanted: Input, given: object) -> str | None:
    return show_as_typed(given) if isinstance(given, str | int | Fraction) else None


def _admit_text(wanted: Input, value: Value) -> PlainValue:
    if wanted.choices is None:
        return str(value)
    if (choice := wanted.choices.get(fold_word(value))) is None:
        raise _refusal(wanted, value, suggest(value, map(str, wanted.choices.values()), ""))
    return choice


def _parse_dice(wanted: Input, given: object) -> KeptDice | None:
    try:
        return kept_dice(str(given).strip()) if type(given) is int or isinstance(given, str) else None
    except Mistake as mistake:
        raise _refusal(wanted, str(given), f"{mistake.message} {mistake.hint or ''}".strip()) from None


def _parse_list(wanted: Input, given: object) -> Entries:
    return Entries([entry for one in entries_for(wanted, given) for entry in [entry_from(wanted, one)] * one.times])


def entries_for(wanted: Input, given: object) -> Iterable[Written]:
    """As `written_entries`; but a whole text may also be `none`, or `all(...)` of its table."""
    assert wanted.contents
    word, table = wanted.contents.word, wanted.contents.table
    text = given.strip() if isinstance(given, str) else ""
    if fold_word(text) in _EMPTY and fold_word(text) not in (word.choices or ()):
        return []
    if table and fold_name(text.replace(" ", "")) == f"all({table.key})":
        return written_entries(AllRows(table.name, table.span, table.notes, table).entries)
    if word.type.is_text and not word.choices and (number := _THOUSANDS.search(text)) and '"' not in text:
        hint = "Put an entry that has a comma in double quotes; or, between two entries, put a space after the comma."
        raise Mistake(Code.BAD_INPUT, f"{quoted(number.group())} could be one number, or part two entries.", hint)
    return written_entries(given)


def entry_from(wanted: Input, written: Written) -> ListEntry:
    """With only the values that are stated."""
    assert wanted.contents
    word, values = _word_for(wanted, written.word), dict[Any, Value]()
    for name, value in written.values.items():
        if (own := own_value_called(wanted, str(name))) in values:
            raise Mistake(Code.REPEATED_KEY, f"`{own.name}` is given twice for {quoted(show_as_typed(word))}.")
        values[own] = convert(own, "" if value is None else value)
    return ListEntry(word, tuple([(own, values[own]) for own in wanted.contents.each.values() if own in values]))


def own_value_called(wanted: Input, name: str) -> Input:
    assert wanted.contents
    each, table = wanted.contents.each, wanted.contents.table
    if own := each.get(fold_name(name)):
        return own
    hint = suggest(name, [one.name for one in each.values()]) or "Give the list `each`, with what an entry keeps."
    if table and table.columns and table.columns.find(name) is not None:
        hint = f"That is a column of `{table.name}`, and the same for all of a word. Under `each`, one could differ."
    raise Mistake(Code.UNKNOWN_FIELD, f"The entries of `{wanted.name}` have no {quoted(name)} of their own.", hint)


def _word_for(wanted: Input, word: Value) -> PlainValue:
    assert wanted.contents
    try:
        return convert(wanted.contents.word, word)
    except Mistake:
        choices, typed = wanted.contents.word.choices, word if isinstance(word, str) else str(word)
        hint = suggest(typed, map(show_as_typed, choices.values())) if choices else f"It is {describe(wanted)}."
        if several := SEVERAL_OTHERWISE.fullmatch(typed):
            meant = closest(several["name"] or several["same"], map(show_as_typed, (choices or {}).values()))
            hint = f"For several, write `{meant}*{several['count'] or several['times']}`." if meant else hint
        hint = "Line each `-` up under the one above it." if " - " in typed else hint
        if (table := wanted.contents.word.choices_from) and isinstance(table, Table) and table.index.words:
            hint = _KEYS_ARE_LOST.format(table.name) if fold_word(typed) in table.index.words else hint
        raise Mistake(Code.OUT_OF_BOUNDS, f"`{wanted.name}` cannot hold {quoted(typed)}.", hint) from None


def _admit_list(wanted: Input, entries: Entries) -> Value:
    """Only the words. The values of each may rest on the sheet, and are seen to there."""
    if wanted.max is not None and len(entries) > wanted.max:
        raise too_long(wanted, len(entries), wanted.max)
    return Entries([one if one.tag and one.tag.holder is wanted else with_its_word(wanted, one) for one in entries])


def with_its_word(wanted: Input, entry: ListEntry) -> ListEntry:
    """As that list spells it."""
    return ListEntry(_word_for(wanted, entry.word), entry.values, None, entry.tag)


def too_long(wanted: Input, length: int, most: Number) -> Mistake:
    message = f"`{wanted.name}` cannot hold {length:,} entries: its `max` is {show_exactly(most)}."
    return Mistake(Code.OUT_OF_BOUNDS, message, f"Take something out first. A rule can test `count({wanted.name})`.")


def _admit_entry(wanted: Input, value: Value) -> Value:
    return Sought(value.word, value.values, value.row, value.tag) if isinstance(value, ListEntry) else Sought(value)


INTEGER = InputType("integer", "a whole number", Kind.NUMBER, _parse_number, _admit_number, is_whole=True)
NUMBER = InputType("number", "a number", Kind.NUMBER, _parse_number, _admit_number)
FLAG = InputType(
    "flag", "yes or no", Kind.FLAG, _parse_flag, lambda _, value: bool(value), default=False, all_values=(False, True)
)
TEXT = InputType("text", "text", Kind.TEXT, _parse_text, _admit_text, samples="one,another")
DICE = InputType("dice", "dice, such as `2d6 + 1`", Kind.NUMBER, _parse_dice, is_rolled=True, samples="d4,d6,2d6")
CHARACTER = InputType("character", "a character", Kind.CHARACTER)
GROUP = InputType("group", "a group of characters", Kind.GROUP, is_plural=True)
# These two are written with keys of their own, `list` and `from`.
LIST = InputType("list", "a list", Kind.LIST, _parse_list, _admit_list, default=Entries(), samples="one,one+another")
ENTRY = InputType("entry", "an entry of a list", Kind.ENTRY, _parse_text, _admit_entry, samples="one,another")

INPUT_TYPES = {one.name: one for one in (INTEGER, NUMBER, FLAG, TEXT, DICE, CHARACTER, GROUP)}
