"""Builds inputs."""

import re
from collections.abc import Callable
from copy import copy
from dataclasses import replace
from functools import partial
from math import ceil
from typing import Any, Self

from rulewright.loading import tree
from rulewright.loading.build_entries import entries_in
from rulewright.loading.build_values import ValueBuilder, checked_name
from rulewright.loading.meaning import reads_old
from rulewright.loading.tree import Mapping, Scalar, Sequence, entries_of, is_whole, items_of, long_form
from rulewright.model.characters import Group
from rulewright.model.inputs import ENTRY, INPUT_TYPES, INTEGER, LIST, NUMBER, TEXT, InputType, convert
from rulewright.model.ladders import Ladder
from rulewright.model.lists import NAME, words_of_rows
from rulewright.model.rules import ME, Contents, Input, SingleValue
from rulewright.model.showing import show_list
from rulewright.model.values import Kind, Notes, Table, Thing, key_of_word
from rulewright.notation.numbers import Number, parse_number
from rulewright.notation.ranges import is_otherwise, split_words
from rulewright.notation.syntax import Broken, Constant, Name, Node
from rulewright.notation.words import fold_name, fold_word
from rulewright.problems import Code, Mistake, Span
from rulewright.problems.wording import quoted, suggest

_MOST_CHOICES = 10_000
_KINDS = ("type", "choices", "list", "from")
_ANY_WORD = {one.name: one for one in (TEXT, INTEGER, NUMBER)}
_ABOUT_THE_ENTRY = re.compile(r"it[.\[]")


class InputBuilder:
    def __init__(self, values: ValueBuilder, lost: set[str]) -> None:
        self.values = values
        self.lost = lost
        # The names of the tables and ladders, whose keys can be choices.
        self.known: list[str] = []
        self._find: Callable[[Span, str], Thing | None] = lambda span, key: None
        self._listed: dict[Thing, dict[SingleValue, SingleValue]] = {}

    def finding(self, find: Callable[[Span, str], Thing | None]) -> Self:
        """For one thing, with its way to tell what a name stands for."""
        other = copy(self)
        other._find = find
        return other

    def build(self, key: tree.Scalar, written: tree.Element, top_level: bool, is_of_each: bool = False) -> Input | None:
        name, node = checked_name(key.span), long_form(written, "type")
        if not all(is_whole(part) for part in (written, *map(node.get, (*_KINDS, "each")))):
            return None
        _check_keys(node)
        source, choices = self._choices(node.get("choices"))
        contents = self._contents(name, key.span, node) if "list" in node.entries else None
        if ("choices" in node.entries and not choices) or ("list" in node.entries and not contents):
            return None
        kind = LIST if contents else ENTRY if "from" in node.entries else self._type(node, choices)
        (low, low_from), (high, high_from) = self._bound(node, "min", kind), self._bound(node, "max", kind)
        if low is not None and high is not None and low > high:
            raise Mistake(Code.BAD_INPUT, f"The `min` of `{name}` is above its `max`.", "Swap them.")
        if choices and (low is not None or high is not None):
            choices = _within(choices, low, high)
        if kind.is_whole and low is not None and high is not None and ceil(low) > high:
            raise Mistake(Code.BAD_INPUT, f"No whole number lies between the `min` and the `max` of `{name}`.")
        notes, unit = self.values.notes(node), self.values.unit(node.get("unit"))
        stops, shared = (self.values.flag(node.get(key)) for key in ("stops", "shared"))
        wanted = Input(name, key.span, notes, kind, top_level, low, high, None, choices, source, unit)
        ask = self.values.value(text, in_text=True) if (text := node.get("ask")) else None
        wanted = replace(wanted, min_from=low_from, max_from=high_from, stops=stops, shared=shared, ask=ask)
        wanted = replace(wanted, contents=contents, source=self.values.value(of) if (of := node.get("from")) else None)
        wanted = replace(wanted, spans={key: entry.value.span for key, entry in node.entries.items()})
        wanted = replace(wanted, printed_as=self._printed_as(node.get("printed_as"), wanted))
        _check_place(wanted, is_of_each)
        return replace(wanted, default=self._default(node.get("default"), wanted, is_of_each))

    def _printed_as(self, node: tree.Element | None, wanted: Input) -> tuple[str, ...]:
        spans = list(filter(None, (self.values.typed(item, is_text=True) for item in items_of(node))))
        for span in spans:
            if not wanted.top_level:
                message = "`printed_as` is only for a top-level input."
                raise Mistake(Code.BAD_INPUT, message, "Move the input to the top level, or take that key away.", span)
            if re.search("[{}]", span.text.replace("{}", "", -1 if wanted.type.is_number else 1)):
                message = "A phrase has one `{}`, where the value stands. Only a number may have several."
                raise Mistake(Code.BAD_INPUT, message, 'Write it like `"runs {} paces"`.', span)
        return tuple(span.text for span in spans)

    def _contents(self, name: str, span: Span, node: Mapping) -> Contents | None:
        written, table, named = node.entries["list"].value, None, None
        key = fold_name(written.text) if isinstance(written, Scalar) else ""
        found = self._find(written.span, key) if key else None
        if isinstance(found, Table):
            word = _word_of_rows(name, found, written.span) if found.whole else None
            table, named = found, Name(written.span, key)
        elif key in _ANY_WORD and not isinstance(found, Ladder):
            word = Input(name, span, Notes(), _ANY_WORD[key], False)
        else:
            word = self.of_choices(name, span, written)
        entries = list(self.values.distinct(node.get("each"), fold_name))
        each = list(self.values.each(entries, partial(self.build, top_level=False, is_of_each=True), set()))
        for own in each:
            if own.key == NAME or (table and table.columns and table.columns.find(own.key) is not None):
                what = "an entry's word" if own.key == NAME else f"a column of `{written.span.text}`"
                hint = f"Call this one something else. It can start from the other, with `default: it.{own.name}`."
                hint = "Call this one something else." if own.key == NAME else hint
                raise Mistake(Code.DEFINED_TWICE, f"`{own.name}` is already {what}.", hint, own.span)
        is_whole_list = word and len(each) == len(entries)
        return Contents(word, {own.key: own for own in each}, table, named) if word and is_whole_list else None

    def of_choices(self, name: str, span: Span, node: tree.Element | None) -> Input | None:
        """For a question. None if it has no choices, or if they are broken."""
        source, choices = self._choices(node) if is_whole(node) else (None, None)
        kind = choices and self._type(Mapping(span, {}), choices)
        return Input(name, span, Notes(), kind, False, choices=choices, choices_from=source) if kind else None

    def _type(self, node: Mapping, choices: dict[SingleValue, SingleValue] | None) -> InputType:
        declared = self.values.typed(node.get("type"))
        if choices is None:
            assert declared, "the schema demands one or the other"
            return INPUT_TYPES[declared.text]
        kinds = {type(choice) for choice in choices}
        fitting = [TEXT] if str in kinds else [INTEGER, NUMBER] if kinds == {int} else [NUMBER]
        if declared and INPUT_TYPES.get(declared.text) not in fitting:
            message = f"The choices do not fit the type `{declared.text}`."
            raise Mistake(Code.BAD_INPUT, message, "Take `type` away: choices need none.", declared)
        return fitting[0]

    def _bound(self, node: Mapping, key: str, kind: InputType) -> tuple[Number | None, Node | None]:
        if not (written := node.get(key)) or not (span := self.values.typed(written)):
            return None, None
        if not (kind.is_number or (kind is LIST and key == "max")):
            what = "a number" if key == "min" else "a number or a list"
            raise Mistake(Code.BAD_INPUT, f"Only {what} can have a `{key}`.", "Take it away.", span)
        number = parse_number(span.text)
        return number, self.values.value(written) if number is None else None

    def _default(self, node: tree.Element | None, wanted: Input, is_of_each: bool) -> Node | None:
        if node is None:
            return None if wanted.type.default is None else Constant(wanted.span, wanted.type.default)
        if wanted.contents and isinstance(node, Sequence):
            entries: Any = entries_in(node, wanted, self.values)
            return Broken(node.span) if entries is None else Constant(node.span.saying(show_list(entries)), entries)
        if wanted.holds_characters or isinstance(node, Sequence):
            return _nobody_or_me(node, wanted)
        text = node.span.text.strip()
        is_formula = bool(wanted.contents or (is_of_each and _ABOUT_THE_ENTRY.match(text)))
        is_formula |= bool(wanted.source and ("(" in text or "'" in text[:1] or self._find(node.span, fold_name(text))))
        is_formula |= wanted.type.is_number or bool(
            wanted.type.kind is Kind.FLAG and node.old and reads_old(node, False)
        )
        if not isinstance(node, tree.Scalar) or is_formula:
            return self.values.value(node)
        with self.values.report.catching(node.span):
            if span := self.values.typed(node, is_text=True):
                value: Any = span.text.strip() if wanted.source else convert(wanted, span.text)
                return Constant(span, value)
        return Broken(node.span)

    def _choices(
        self, node: tree.Element | None
    ) -> tuple[Table | Ladder | None, dict[SingleValue, SingleValue] | None]:
        if isinstance(node, Sequence):
            spans = [self.values.typed(item) for item in items_of(node)]
            return None, _listed_choices(list(filter(None, spans))) if all(spans) else None
        if isinstance(node, Mapping):
            return None, _listed_choices([key.span for key, _ in entries_of(node)])
        if not (span := self.values.typed(node)):
            return None, None
        if not isinstance(source := self._find(span, fold_name(span.text)), Table | Ladder):
            if fold_name(span.text) in self.lost:
                return None, None
            hint = suggest(span.text, self.known, "Write a list as `[a, b, c]`.")
            raise Mistake(Code.UNKNOWN_NAME, f"There is no table or ladder called {quoted(span.text)}.", hint, span)
        if source.whole and source not in self._listed:
            self._listed[source] = _keys_of(source, span)
        return source, self._listed.get(source)


def _check_keys(node: Mapping) -> None:
    kinds = [key for key in node.entries if key in _KINDS]
    if len(kinds) > 1 and set(kinds) != {"type", "choices"}:
        message, span = f"An input with `{kinds[0]}` has no `{kinds[1]}`.", node.entries[kinds[1]].key.span
        raise Mistake(Code.BAD_INPUT, message, "Keep one of the two.", span)
    if "each" in node.entries and "list" not in node.entries:
        raise Mistake(Code.BAD_INPUT, "Only a `list` has `each`.", "Take it away.", node.entries["each"].key.span)


def _word_of_rows(name: str, table: Table, span: Span) -> Input:
    rows = list(zip(table.rows, words_of_rows(table), strict=True))
    choices = {key_of_word(word): word for _, words in reversed(rows) for word in words}
    choices = {key: choices[key] for key in (key_of_word(word) for _, words in rows for word in words)}
    if len({isinstance(word, str) for word in choices}) != 1:
        raise Mistake(Code.BAD_INPUT, f"The rows of `{table.name}` must be all words or all numbers.", span=span)
    for row, words in rows if table.columns else ():
        first = table.rows[table.rows_by_entry[key_of_word(words[0])]] if words else row
        if [cell.span.text for cell in first.cells] != [cell.span.text for cell in row.cells]:
            message = f"Two rows of `{table.name}` are called {quoted(words[0])}, so a sheet could not tell them apart."
            raise Mistake(
                Code.BAD_INPUT, message, "Give each row a word of its own, as its key or its first cell.", span
            )
    kind = TEXT if isinstance(next(iter(choices)), str) else NUMBER
    return Input(name, span, Notes(), kind, False, choices=choices, choices_from=table)


def _check_place(wanted: Input, is_of_each: bool) -> None:
    if is_of_each and (wanted.holds_characters or wanted.contents or wanted.source or wanted.shared or wanted.ask):
        message = "What an entry keeps is a number, a flag, text or dice, and is neither shared nor asked for."
        raise Mistake(Code.BAD_INPUT, message, "Give it a plain `type`, or `choices`.")
    if wanted.source and (wanted.top_level or wanted.ask):
        what, hint = "be a top-level input", "Move it to the `inputs` of an action. On a sheet, give entries a flag."
        if wanted.ask:
            what, hint = "be asked for", "Make it a step under `do`, with the same `ask` and `from`."
        raise Mistake(Code.BAD_INPUT, f"An input `from` a list cannot {what}.", hint)
    if wanted.contents and wanted.stops:
        hint = f"Take `stops` away, and test `count({wanted.name})` before anything is added."
        raise Mistake(Code.BAD_INPUT, "A list cannot stop at its `max`, as something would be lost.", hint)
    if wanted.holds_characters and wanted.top_level:
        message = f"A {wanted.type.name} cannot be a top-level input, as those make up a character's own sheet."
        raise Mistake(Code.BAD_INPUT, message, "Move it to the `inputs` of each action that needs it.")
    if (wanted.shared or wanted.stops) and not (wanted.top_level or is_of_each):
        message = f"`{'shared' if wanted.shared else 'stops'}` is only for a top-level input."
        raise Mistake(Code.BAD_INPUT, message, "Move the input to the top level, or take that key away.")
    if wanted.ask and wanted.top_level:
        message = "A top-level input is on the sheet, and cannot be asked for."
        raise Mistake(
            Code.BAD_QUESTION, message, "Move it to the `inputs` of the action, or make it a step under `do`."
        )
    if wanted.stops and wanted.min is None and wanted.max is None and not wanted.moving_bounds:
        raise Mistake(Code.BAD_INPUT, f"`{wanted.name}` has no `min` or `max` to stop at.", "Add one.")


def _nobody_or_me(node: tree.Element, wanted: Input) -> Node:
    if wanted.type.is_plural and isinstance(node, Sequence) and not node.items:
        return Constant(node.span.saying("[]"), Group())  # type: ignore[arg-type]
    if wanted.type.kind is Kind.CHARACTER and fold_name(node.span.text) == ME.key:
        return Name(node.span, ME.key)
    message = "The only default for a group is `[]`, and for a character `me`. Only a `list` has entries."
    raise Mistake(Code.BAD_INPUT, message, "Others are named when the action is rolled.", node.span)


def _listed_choices(spans: list[Span]) -> dict[SingleValue, SingleValue]:
    choices: dict[SingleValue, SingleValue] = {}
    are_words = parse_number(spans[0].text) is None
    for span in spans:
        number = parse_number(span.text)
        if (number is None) != are_words:
            raise Mistake(Code.BAD_INPUT, "Choices are all words or all numbers, and these are mixed.", span=span)
        if "," in span.text:
            raise Mistake(Code.BAD_INPUT, "A choice cannot hold a comma.", "Leave the comma out.", span)
        key = fold_word(span.text) if number is None else number
        if key in choices:
            raise Mistake(Code.REPEATED_KEY, f"{quoted(span.text)} is already one of the choices.", span=span)
        choices[key] = span.text.strip() if number is None else number
    return choices


def _within(
    choices: dict[SingleValue, SingleValue], low: Number | None, high: Number | None
) -> dict[SingleValue, SingleValue]:
    numbers = [choice for choice in choices if not isinstance(choice, str)]
    left = [number for number in numbers if (low is None or low <= number) and (high is None or number <= high)]
    if not left:
        raise Mistake(Code.BAD_INPUT, "None of the choices lies between the `min` and the `max`.")
    return dict(zip(left, left, strict=True))


def _keys_of(source: Table | Ladder, span: Span) -> dict[SingleValue, SingleValue]:
    if isinstance(source, Ladder):
        return {word: step for word, step in source.by_word.items()}  # noqa: C416
    if source.rolling and source.rolling.how in ("entries", "weights"):
        if any(not isinstance(cell, Constant) for cell in source.cells()):
            raise Mistake(Code.BAD_INPUT, f"Entries of `{source.name}` hold formulas, so cannot be choices.", span=span)
        return _listed_choices(list({fold_word(cell.span.text): cell.span for cell in source.cells()}.values()))
    if source.index.words:
        words = [word for row in source.rows if not is_otherwise(row.name) for word in split_words(row.name)]
        return {fold_word(word): word for word in words}
    numbers: list[SingleValue] = []
    for ((low, _), (high, _)), _ in source.index.ranges():
        if low == high and not isinstance(low, float):
            numbers.append(low)
        elif isinstance(low, int) and isinstance(high, int) and len(numbers) + high - low < _MOST_CHOICES:
            numbers += range(low, high + 1)
        else:
            numbers = []
            break
    if not numbers:
        hint = "Give the input `type: integer`, with a `min` or a `max`."
        raise Mistake(Code.BAD_INPUT, f"The keys of `{source.name}` cannot be listed as choices.", hint, span)
    return dict(zip(numbers, numbers, strict=True))
