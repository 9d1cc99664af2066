"""Turns the evaluator's notes into the lines that a person at the table wants to see.

The lines read from the top down: a value comes after those that it uses, with its own dice, modifiers and rows
indented under it.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from rulewright.evaluation.formulas import Note
from rulewright.evaluation.functions import NUMBER_FUNCTIONS
from rulewright.evaluation.pools import Pool
from rulewright.evaluation.roller import Finished, Thrown
from rulewright.evaluation.showing import say, show_setting
from rulewright.model.facts import Facts, Value
from rulewright.model.rules import DONE, Action, Input, Ladder, Outcome
from rulewright.model.values import By, Changed, Definition, Old, Row, Terms, When
from rulewright.notation import syntax
from rulewright.notation.dice import Die
from rulewright.notation.printing import print_formula
from rulewright.notation.ranges import is_otherwise
from rulewright.notation.syntax import Node
from rulewright.notation.words import fold_word, label_of
from rulewright.problems import Span

Kind = Literal["dice", "value", "modifier", "row", "step", "outcome", "call", "follow-up", "pass"]

_PARTS_OF_A_VALUE = ("dice", "modifier", "row")
_CONDITIONS = (syntax.IfElse, syntax.Compare, syntax.Logic)


class Line(NamedTuple):
    """One line of the working. The lines below it with a greater `depth` show how it came about."""

    depth: int
    kind: Kind
    label: str
    value: str
    detail: str
    house_rule: str | None
    span: Span | None

    def parts(self) -> tuple[str, str, str, str]:
        """The line as text, in the parts that a terminal colours: label, value, detail and house rule."""
        depth, _, label, value, detail, house_rule, _ = self
        mark = f"  [house rule: {house_rule}]" if house_rule else ""
        return f"{'  ' * depth}{label}{value and ': '}", value, detail and f"  ({detail})", mark

    def __str__(self) -> str:
        return "".join(self.parts())


class _Entry:
    """A line to be, which the entry above it may still take in or reword."""

    def __init__(self, kind: Kind, label: str, value: str, detail: str, span: Span | None, mark: str | None) -> None:
        self.kind = kind
        self.label = label
        self.value = value
        self.detail = detail
        self.span = span
        self.house_rule = mark
        self.below: list[_Entry] = []
        # The same in every roll, so not worth a line where another value shows it filled in.
        self.is_constant = False
        self.shows_dice = kind == "dice"

    @property
    def matters(self) -> bool:
        """Whether it stays even if what it led to is left out."""
        return self.shows_dice or bool(self.house_rule) or any(entry.matters for entry in self.below)

    def holding(self, entries: list["_Entry"]) -> list["_Entry"]:
        """Itself with its own parts under it, after the values and calls that it used."""
        if not entries:
            return [self]
        taken_in: list[_Entry] = []
        last = entries[-1]
        if last.value == self.value and not self.detail and self._can_take_in(last, entries):
            taken_in = self._take_in(entries.pop())
        used = []
        for entry in entries:
            if entry.kind in _PARTS_OF_A_VALUE:
                self.below.append(entry)
            elif not entry.is_constant or entry.matters:
                used.append(entry)
        self.below += taken_in
        used.append(self)
        return used

    def _can_take_in(self, last: "_Entry", entries: list["_Entry"]) -> bool:
        if self.house_rule and last.house_rule not in (None, self.house_rule):
            return False
        if last.kind == "modifier":
            is_bare = last.shows_dice or not (last.detail or last.below)
            return is_bare and sum(entry.kind == "modifier" for entry in entries) == 1
        return last.kind in ("dice", "row", "value")

    def _take_in(self, other: "_Entry") -> list["_Entry"]:
        """One line for two that would say the same. Gives what was under the other."""
        self.detail = other.detail
        if other.kind == "dice" or (other.kind == "modifier" and not other.shows_dice):
            self.detail = f"{other.label}: {other.detail}" if other.detail else other.label
        self.house_rule = self.house_rule or other.house_rule
        self.shows_dice |= other.shows_dice
        return other.below


def explain(notes: Sequence[Note], facts: Facts) -> tuple[Line, ...]:
    """Notes come children first, each with the position where its children begin."""
    entries: list[_Entry] = []
    made_before = []
    for subject, value, start, detail in notes:
        made_before.append(len(entries))
        first = made_before[start]
        entries[first:] = _DESCRIBERS[type(subject)](subject, value, detail, entries[first:], facts)
    lines: list[Line] = []
    _flatten(entries, 0, lines, set())
    return tuple(lines)


def _flatten(entries: list[_Entry], depth: int, lines: list[Line], explained: set[tuple[str, str]]) -> None:
    for entry in entries:
        # A follow-up or a later pass often works out a value again, and once is enough to see how.
        said = entry.label, entry.value
        is_repeat = said in explained and entry.kind == "value" and not entry.matters
        explained.add(said)
        if is_repeat and entry.is_constant:
            continue
        kind = "dice" if entry.shows_dice else entry.kind
        lines.append(Line(depth, kind, entry.label, entry.value, entry.detail, entry.house_rule, entry.span))
        if entry.below and not is_repeat:
            _flatten(entry.below, depth + 1, lines, explained)


def _changed_by(node: Node | None) -> str | None:
    """The house rule that wrote this value, leaving out terms and rows, which have lines of their own."""
    if node is None:
        return None
    if node.span.source.is_house_rule:
        return node.span.source.name
    if type(node) is When:
        return _changed_by(node.test) or _changed_by(node.value)
    return _changed_by(node.key) if type(node) is By else None


@lru_cache(maxsize=1024)
def _with_blanks(formula: Node) -> tuple[str, list[str]]:
    """Arithmetic, with `{}` for each name whose slot is in the list; nothing for any other formula."""
    while isinstance(formula, Changed | When):
        formula = formula.value
    slots: list[str] = []

    def blank(node: Node) -> str | None:
        if isinstance(node, syntax.Call) and node.name.slot in NUMBER_FUNCTIONS:
            return f"{node.name.slot}({', '.join(print_formula(part, blank, '×') for part in node.children())})"
        if isinstance(node, syntax.Name | Old):
            slots.append(node.old.slot if isinstance(node, Old) else node.slot)
            return "{}"
        # These have lines of their own, so their name is enough.
        if isinstance(node, syntax.Lookup):
            is_named = isinstance(node.column, syntax.Constant) and str(node.column.value).isidentifier()
            return label_of(str(getattr(node.column, "value", "")) if is_named else node.table.span.written)
        if isinstance(node, syntax.Field | syntax.Call):
            return label_of(node.name.span.written)
        return None

    is_function = isinstance(formula, syntax.Call) and formula.name.slot in NUMBER_FUNCTIONS
    has_conditions = any(isinstance(node, _CONDITIONS) for node in formula.walk())
    is_worth_showing = (is_function or isinstance(formula, syntax.Arithmetic)) and not has_conditions
    return print_formula(formula, blank, "×") if is_worth_showing else "", slots


def _filled_in(formula: Node, known: dict[str, Value]) -> str:
    template, slots = _with_blanks(formula)
    if not template:
        return ""
    return template.format(*[say(+(known.get(slot) or 0)) for slot in slots]).replace("+ -", "- ")


def _definition(definition: Definition, value: Value, context: Any, below: list[_Entry], facts: Facts) -> list[_Entry]:
    mark, formula = _changed_by(definition.value), definition.value
    if type(context) is Terms:
        return _term(definition, value, context, below, mark)
    if type(value) is Finished or (not mark and _goes_without_saying(definition, value, below)):
        return below
    label = facts.rules.effect_title(definition.name) if definition.is_effect else definition.title
    if definition.parameters:
        arguments = [context[slot] for slot in definition.parameters]
        label += f" ({', '.join([say(argument) for argument in arguments if type(argument) is not Finished])})"
    is_set = value is not None
    detail = _filled_in(formula, context) if is_set and type(value) is not bool else ""
    entry = _Entry("value", label, say(value) if is_set else "none", detail, formula.span, mark)
    entry.is_constant = definition in facts.constants
    return entry.holding([one for one in below if one.matters] if entry.is_constant else below)


def _goes_without_saying(definition: Definition, value: Value, below: list[_Entry]) -> bool:
    if value is None or type(value) is bool:
        return True
    is_copy = type(definition.value) in (syntax.Constant, syntax.Name, syntax.Field)
    if definition.slot == "roll":
        return is_copy or (isinstance(value, str) and type(definition.value) is not syntax.Call)
    # Effects are listed with the result, so one needs a line only for its dice or its arithmetic.
    return is_copy and definition.is_effect


def _term(term: Definition, value: Value, terms: Terms, below: list[_Entry], mark: str | None) -> list[_Entry]:
    is_case = terms.how == "first"
    if type(value) is Finished:
        return below
    if not mark and (value is None or not (value or is_case or any(entry.shows_dice for entry in below))):
        return [entry for entry in below if entry.matters or entry.kind == "call"]
    shown = "does not apply" if value is None else say(value if is_case else +value)
    entry = _Entry("modifier", term.title, shown, "", term.value.span, mark)
    entries = entry.holding(below)
    if value is not None and not is_case:
        entry.value = f"+{shown}" if value > 0 and (term is not terms.terms[0] or terms.how != "sum") else shown
        entry.detail = (
            entry.detail if terms.how == "sum" else f"{entry.detail}; only the {terms.how} counts".lstrip("; ")
        )
    return entries


def _default(wanted: Input, value: Value, known: Any, below: list[_Entry], facts: Facts) -> list[_Entry]:
    assert wanted.default
    detail = _filled_in(wanted.default, known) or "the default"
    return _Entry("value", wanted.title, say(value), detail, wanted.span, _changed_by(wanted.default)).holding(below)


def _dice(node: Node, pool: Value, detail: tuple[Die, list[Thrown]] | None, below: Any, facts: Facts) -> list[_Entry]:
    if detail is None:
        kept = ", ".join(map(str, pool.faces)) if isinstance(pool, Pool) and pool.size > 1 else ""
        return [_Entry("dice", print_formula(node), say(pool), kept, node.span, None)]
    die, thrown = detail
    shown = [_throw(one) for one in thrown]
    if pool.size < len(thrown):
        unclaimed = Counter(pool.faces)
        for position, (_, faces) in enumerate(thrown):
            unclaimed[sum(faces)] -= 1
            shown[position] += " dropped" * (unclaimed[sum(faces)] < 0)
    label = node.span.written if type(node) is syntax.Dice else f"{len(thrown) if len(thrown) != 1 else ''}{die.name}"
    total, faces_shown = say(+pool), ", ".join(shown)
    return [_Entry("dice", label, total, "" if faces_shown == total else faces_shown, node.span, None)]


def _throw(thrown: Thrown) -> str:
    text = "! + ".join(map(str, thrown.faces))
    return text if thrown.rerolled is None else f"{thrown.rerolled} rerolled to {text}"


def _found(key: Value, row: str) -> str:
    shown = say(key)
    if fold_word(shown) == fold_word(row):
        return shown if isinstance(key, str) else f"row {shown}"
    return f"{shown}, on row {label_of(row)}"


def _row(row: Row, value: Value, detail: Any, below: list[_Entry], facts: Facts) -> list[_Entry]:
    table, key, position = detail
    if value is None or type(value) is Finished:
        return below
    found = _found(key, row.name) + (f", {label_of(table.columns.keys[position].text)}" if table.columns else "")
    mark = _changed_by(row.cells[position]) or row.span.house_rule
    return _Entry("row", table.title or "row", say(value), found, row.span, mark).holding(below)


def _step(ladder: Ladder, step: Value, key: Value, below: list[_Entry], facts: Facts) -> list[_Entry]:
    span = ladder.index.keys[step.rank]
    return [_Entry("step", ladder.title, say(step), _found(key, span.text), span, span.house_rule)]


def _outcome(outcome: Outcome, name: str, roll: Value, below: list[_Entry], facts: Facts) -> list[_Entry]:
    at = outcome.at
    mark = _changed_by(outcome.test) or _changed_by(outcome.text) or (at or outcome.span).house_rule
    found = _found(roll, at.text) if at and at.text != name and not isinstance(roll, str) else ""
    if mark or (at and found and not is_otherwise(at.text)):
        return [_Entry("outcome", "Outcome", say(name), found, outcome.span, mark)]
    return []


def _call(action: Action, outcome: str, detail: Any, below: list[_Entry], facts: Facts) -> list[_Entry]:
    node, inputs, follows = detail
    given = [(action.inputs[name.slot], inputs.get(name.slot)) for name, _ in node.keywords]
    shown = ", ".join([show_setting(wanted.title, value) for wanted, value in given if value])
    kind: Kind = "follow-up" if follows else "call"
    entry = _Entry(
        kind, "Then " * follows + action.title, say(outcome) * (outcome != DONE), shown, node.span, node.span.house_rule
    )
    entry.below = [one for one in below if one.kind != "outcome" or one.house_rule or follows]
    return [entry]


def _pass(number: int, outcome: str, detail: None, below: list[_Entry], facts: Facts) -> list[_Entry]:
    entry = _Entry("pass", f"Pass {number}", say(outcome), "", None, None)
    entry.below = below
    return [entry]


_DESCRIBERS: dict[type, Callable[[Any, Any, Any, list[_Entry], Facts], list[_Entry]]] = {
    Definition: _definition,
    Input: _default,
    syntax.Dice: _dice,
    syntax.Call: _dice,
    Row: _row,
    Ladder: _step,
    Outcome: _outcome,
    Action: _call,
    int: _pass,
}
