"""Builds what stands under `do`."""

import re
from contextlib import suppress
from dataclasses import replace

from rulewright.loading import tree
from rulewright.loading.build_inputs import InputBuilder
from rulewright.loading.build_values import ValueBuilder, checked_name
from rulewright.loading.schema import FORMS
from rulewright.loading.shape_advice import nesting_hint
from rulewright.loading.tree import Mapping, Scalar, entries_of, is_a_question, is_whole, items_of
from rulewright.model.inputs import FLAG, INTEGER, TEXT
from rulewright.model.questions import Question, Several
from rulewright.model.rules import Input, SingleValue
from rulewright.model.values import Definition, Notes, Thing
from rulewright.notation.numbers import parse_number
from rulewright.notation.ranges import Range, parse_ranges, whole_numbers_in
from rulewright.notation.syntax import Broken, Constant, Node
from rulewright.notation.words import KEYWORDS, fold_word
from rulewright.problems import Code, Mistake, Span
from rulewright.problems.hints import write
from rulewright.problems.wording import listed, quoted, suggest

_KINDS = ("choices", "max", "from")
_WHOLE = re.compile(r"\S(?:.*\S)?", re.DOTALL)
_PARTS = re.compile(r"[^+\s](?:[^+]*[^+\s])?")
_WORDS = re.compile(r"[^\W\d]+(?: [^\W\d]+)*")


class StepBuilder:
    def __init__(self, values: ValueBuilder, inputs: InputBuilder) -> None:
        self.values = values
        self.inputs = inputs

    def build(self, key: Scalar, node: tree.Element) -> Definition:
        name, notes = checked_name(key.span), self.values.notes(node)
        value: Node = Broken(node.span)
        with self.values.report.catching(node.span):
            is_question = is_a_question(node) and is_whole(node)
            value = (
                self._question(name, key, node, notes)
                if isinstance(node, Mapping) and is_question
                else self._value(node)
            )
        return Definition(name, key.span, notes, "step", value)

    def _value(self, node: tree.Element) -> Node:
        if isinstance(node, Mapping) and "if" in node.entries and "value" not in node.entries and not node.damaged:
            form = next(key for key in node.entries if key in FORMS)
            message, entry = f"An `if` goes with `value` or `ask`, and not with `{form}`.", node.entries[form]
            raise Mistake(Code.MISSING_KEY, message, nesting_hint(form, entry), entry.key.span)
        return self.values.value(node)

    def _question(self, name: str, key: Scalar, node: Mapping, notes: Notes) -> Node:
        _check_keys(node)
        choices = self.inputs.of_choices(name, key.span, node.get("choices"))
        if not all(is_whole(part) for _, part in entries_of(node)) or ("choices" in node.entries and not choices):
            return Broken(node.span)
        low, high, source, test, who = (self._formula(node, key) for key in ("min", "max", "from", "if", "who"))
        take = self._take(node.get("take"))
        kind = TEXT if source or take else INTEGER if high else FLAG
        answer = choices if choices and not take else Input(name, key.span, notes, kind, False)
        conditions: dict[SingleValue, Node] = {}
        if choices and choices.choices and isinstance(node.get("choices"), Mapping):
            written = [self.values.value(condition) for _, condition in entries_of(node.get("choices"))]
            conditions = dict(zip(choices.choices.values(), written, strict=True))
        text = self.values.value(node.entries["ask"].value, in_text=True)
        usual = node.get("default")
        default = self.values.with_old(usual, lambda one: self._default(one, choices, bool(take))) if usual else None
        answer = replace(answer, notes=notes)
        offered = node.get("choices")
        words = offered.items if isinstance(offered, tree.Sequence) else [word for word, _ in entries_of(offered)]
        each = tuple(Thing(word.span.text.strip(), word.span, Notes()) for word in words)
        spans = {key: entry.value.span for key, entry in node.entries.items()}
        return Question(
            node.span, text, answer, choices, conditions, low, high, source, take, test, default, who, each, spans
        )

    def _formula(self, node: Mapping, key: str) -> Node | None:
        return self.values.value(node.entries[key].value) if key in node.entries else None

    def _take(self, node: tree.Element | None) -> Several | None:
        if not (node and (span := self.values.typed(node))):
            return None
        if fold_word(span.text) == "any":
            return Several(None)
        if fold_word(span.text) == "all":
            hint: str = write("any", "For as many as the player likes, write `{}`.")
            raise Mistake(Code.BAD_QUESTION, "`all` leaves nothing to pick.", hint, span)
        ranges = None
        with suppress(Mistake):
            ranges = None if parse_number(span.text) is not None else parse_ranges(span.text)
        if not ranges:
            return Several(self.values.value(node))
        (low, _), (high, _) = whole_numbers_in(ranges[0]) or Range.closed(1, 0)
        if len(ranges) > 1 or high < max(low, 0):
            hint = "Write a number, one range such as `0-2`, or `any`."
            raise Mistake(Code.BAD_QUESTION, f"{quoted(span.text)} does not say how many to take.", hint, span)
        return Several(None, int(max(low, 0)), high if isinstance(high, int) else None)

    def _default(self, node: tree.Element, choices: Input | None, is_several: bool) -> Node:
        """One that is written as a player would type it is a Constant, and is read as an answer."""
        words = choices.choices if choices and choices.choices and choices.type.is_text else {}
        if isinstance(node, tree.Sequence):
            if not is_several:
                message = "A list is a `default` only for a question with `take`."
                raise Mistake(Code.BAD_QUESTION, message, "Write one answer, or a formula.", node.span)
            spans = [span for item in items_of(node) if (span := self.values.typed(item))]
            _check_words(spans, words)
            typed = "+".join(span.text for span in spans) or "none"
            return Constant(node.span.saying(typed), typed)
        if isinstance(node, Scalar) and not node.empty:
            parts = [node.span.part(*found.span()) for found in (_PARTS if is_several else _WHOLE).finditer(node.text)]
            numbers = choices.choices if choices and choices.choices and is_several else {}
            known = [fold_word(part.written) in words or parse_number(part.written) in numbers for part in parts]
            if (parts and all(known)) or (is_several and fold_word(node.text.strip()) == "none"):
                return Constant(node.span, node.text.strip())
            if all(_WORDS.fullmatch(part.written) for part in parts) and (any(known) or _is_a_phrase(node.text)):
                _check_words(parts, words)
        return self.values.form(node)


def _is_a_phrase(text: str) -> bool:
    """And so is no formula."""
    return " " in text.strip() and "+" not in text and set(text.lower().split()).isdisjoint(KEYWORDS)


def _check_words(spans: list[Span], words: dict[SingleValue, SingleValue]) -> None:
    if words and (span := next((span for span in spans if fold_word(span.written) not in words), None)):
        hint = suggest(span.written, map(str, words.values()))
        raise Mistake(Code.UNKNOWN_WORD, f"{quoted(span.written)} is not one of the choices.", hint, span)


def _check_keys(node: Mapping) -> None:
    kinds = [key for key in node.entries if key in _KINDS]
    if len(kinds) > 1:
        message = f"A question has only one of {listed(_KINDS, 'or')}."
        raise Mistake(Code.BAD_QUESTION, message, "Ask two questions, or keep one.", node.entries[kinds[1]].key.span)
    if "min" in node.entries and kinds != ["max"]:
        hint = "Add `max:`, or take `min` away."
        raise Mistake(Code.BAD_QUESTION, "A question with a `min` needs a `max`.", hint, node.entries["min"].key.span)
    if "take" in node.entries and kinds not in (["choices"], ["from"]):
        message, hint = "`take` has nothing to take from.", "Add `choices:` or `from:`. To ask how many, use `max:`."
        raise Mistake(Code.BAD_QUESTION, message, hint, node.entries["take"].key.span)
