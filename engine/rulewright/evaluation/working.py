"""Turns the evaluator's notes into the lines that a person at the table wants to see."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple

from rulewright.evaluation.formulas import Note
from rulewright.evaluation.operators import show_value
from rulewright.evaluation.pools import Pool
from rulewright.evaluation.roller import Finished, Thrown
from rulewright.model.facts import Value
from rulewright.model.rules import Action, Ladder, Outcome
from rulewright.model.values import By, Changed, Definition, Old, Row, Terms, When
from rulewright.notation import syntax
from rulewright.notation.dice import Die
from rulewright.notation.printing import print_formula
from rulewright.notation.syntax import Node
from rulewright.notation.words import fold_word, label_of
from rulewright.problems import Span

Kind = Literal["dice", "value", "modifier", "row", "step", "outcome", "call", "follow-up", "pass"]


class Line(NamedTuple):
    """One line of the working. The lines below it with a greater `depth` show how it came about."""

    depth: int
    kind: Kind
    label: str
    value: str
    detail: str
    house_rule: str | None
    span: Span | None

    def __str__(self) -> str:
        detail = f"  ({self.detail})" if self.detail else ""
        mark = f"  [house rule: {self.house_rule}]" if self.house_rule else ""
        return f"{'  ' * self.depth}{self.label}: {self.value}{detail}{mark}"


class _Entry(NamedTuple):
    kind: Kind
    label: str
    value: str
    detail: str
    span: Span | None
    below: list["_Entry"]
    house_rule: str | None = None


def explain(notes: Sequence[Note]) -> tuple[Line, ...]:
    """Notes come children first, each with the position where its children begin."""
    stack: list[tuple[int, list[_Entry]]] = []
    for position, (subject, value, start, detail) in enumerate(notes):
        first = len(stack)
        while first and stack[first - 1][0] >= start:
            first -= 1
        below = [entry for _, entries in stack[first:] for entry in entries]
        stack[first:] = [(position, _DESCRIBERS[type(subject)](subject, value, detail, below))]
    return tuple(_lines([entry for _, entries in stack for entry in entries], 0))


def _lines(entries: list[_Entry], depth: int) -> Iterator[Line]:
    for kind, label, value, detail, span, below, house_rule in entries:
        yield Line(depth, kind, label, value, detail, house_rule, span)
        if below:
            yield from _lines(below, depth + 1)


def _said(value: Value) -> str:
    return label_of(value) if isinstance(value, str) else show_value(value)


def _changed_by(node: Node | None) -> str | None:
    """The house rule that wrote this value, leaving out terms and rows, which have lines of their own."""
    if node is None or node.span.source.is_house_rule:
        return node and node.span.source.name
    if isinstance(node, When):
        return _changed_by(node.test) or _changed_by(node.value)
    return _changed_by(node.key) if isinstance(node, By) else None


def _definition(definition: Definition, value: Value, context: Any, below: list[_Entry]) -> list[_Entry]:
    house_rule, label = _changed_by(definition.value), definition.title
    if isinstance(context, Terms):
        return _term(definition, value, context, below, house_rule)
    if isinstance(value, Finished) or (not house_rule and _is_noise(definition, value, below)):
        return below
    if definition.parameters is not None:
        label += f" ({', '.join(_said(given) for given in context.values() if not isinstance(given, Finished))})"
    shown, formula = "none" if value is None else _said(value), definition.value
    while isinstance(formula, Changed | When):
        formula = formula.value
    entry = _Entry("value", label, shown, _with_numbers(formula, context), definition.value.span, below, house_rule)
    return [_merged(entry)]


def _is_noise(definition: Definition, value: Value, below: list[_Entry]) -> bool:
    if value is None or isinstance(value, bool):
        return True
    if definition.slot == "roll":
        return isinstance(value, str) or isinstance(definition.value, syntax.Name | syntax.Field)
    # Effects are listed with the result, so one needs a line only for its dice or its arithmetic.
    return (
        ":" in definition.slot
        and type(definition.value) in (syntax.Constant, syntax.Name, syntax.Field, When)
        and not any(entry.kind == "dice" for entry in below)
    )


def _term(term: Definition, value: Value, terms: Terms, below: list[_Entry], house_rule: str | None) -> list[_Entry]:
    if not house_rule and not value and (value is None or terms.how != "first"):
        return [entry for entry in below if _matters(entry)]
    if isinstance(value, Finished):
        return below
    shown = "does not apply" if value is None else _said(value if terms.how == "first" else value + 0)
    entry = _merged(_Entry("modifier", term.title, shown, "", term.value.span, below, house_rule))
    if terms.how == "first" or value is None:
        return [entry]
    if terms.how != "sum":
        entry = entry._replace(detail="; ".join(filter(None, [entry.detail, f"only the {terms.how} counts"])))
    is_bonus = value > 0 and (term is not terms.terms[0] or terms.how != "sum")
    return [entry._replace(value=f"+{shown}") if is_bonus else entry]


def _matters(entry: _Entry) -> bool:
    """Whether it stays when what it led to came to nothing."""
    return entry.kind == "dice" or bool(entry.house_rule) or any(map(_matters, entry.below))


def _merged(entry: _Entry) -> _Entry:
    """One line where the only line below would say the same."""
    if len(entry.below) != 1:
        return entry
    only = entry.below[0]
    if only.value != entry.value or only.kind in ("call", "step") or (entry.house_rule and only.house_rule):
        return entry
    kind: Kind = entry.kind
    if only.kind == "dice" and isinstance(only.span, Span) and only.label != entry.label:
        kind, detail = (
            "dice",
            only.detail if only.below or ":" in only.detail else f"{only.label}: {only.detail or only.value}",
        )
    elif only.kind == "modifier":
        return (
            entry
            if only.detail or only.below
            else entry._replace(detail=only.label, below=[], house_rule=entry.house_rule or only.house_rule)
        )
    else:
        detail = only.detail
    return _Entry(kind, entry.label, entry.value, detail, entry.span, only.below, entry.house_rule or only.house_rule)


def _with_numbers(formula: Node, known: dict[str, Value]) -> str:
    """Plain arithmetic with its names filled in: `(18 - 15) × 3`."""
    if type(formula) not in (syntax.Arithmetic, syntax.Call):
        return ""

    def filled_in(node: Node) -> str | None:
        if type(node) is syntax.Name or type(node) is Old:
            value = known.get(node.slot if isinstance(node, syntax.Name) else node.old.slot)
            if value is not None and not isinstance(value, Finished):
                return show_value(value if isinstance(value, str) else value + 0)
        return None

    return print_formula(formula, filled_in, times="×")


def _dice(node: Node, pool: Value, detail: tuple[Die, list[Thrown]] | None, below: list[_Entry]) -> list[_Entry]:
    if detail is None:
        kept = " + ".join(map(str, pool.faces)) if isinstance(pool, Pool) and pool.size > 1 else ""
        return [_Entry("value", print_formula(node), show_value(pool), kept, node.span, below)]
    die, thrown = detail
    unclaimed, shown = Counter(pool.faces), []
    for rerolled, faces in thrown:
        text = " + ".join([f"{face}!" for face in faces[:-1]] + [str(faces[-1])])
        text = text if rerolled is None else f"{rerolled} rerolled to {text}"
        unclaimed[sum(faces)] -= 1
        shown.append(text if unclaimed[sum(faces)] >= 0 else f"{text} dropped")
    label = node.span.written if isinstance(node, syntax.Dice) else f"{len(thrown)}{die.name}"
    faces_shown = ", ".join(shown)
    return [
        _Entry("dice", label, show_value(pool), "" if faces_shown == str(int(pool)) else faces_shown, node.span, [])
    ]


def _row(row: Row, value: Value, detail: Any, below: list[_Entry]) -> list[_Entry]:
    table, key, position = detail
    cell = row.cells[position]
    house_rule = _changed_by(cell) or row.span.house_rule
    if value is None or isinstance(value, Finished):
        return below
    found = _found(key, row.name)
    if table.columns:
        found += f", {label_of(table.columns.keys[position].text)}"
    return [_Entry("row", table.title or "row", _said(value), found, row.span, below, house_rule)]


def _found(key: Value, row: str) -> str:
    shown = _said(key)
    return shown if fold_word(shown) == fold_word(row) else f"{shown} is in {label_of(row)}"


def _step(ladder: Ladder, step: Value, key: Value, below: list[_Entry]) -> list[_Entry]:
    span = ladder.index.keys[step.rank]
    return [_Entry("step", ladder.title, label_of(step), _found(key, span.text), span, below, span.house_rule)]


def _outcome(outcome: Outcome, name: str, detail: Any, below: list[_Entry]) -> list[_Entry]:
    at = outcome.at
    house_rule = _changed_by(outcome.test) or _changed_by(outcome.text) or (at or outcome.span).house_rule
    if at and not isinstance(roll := detail[1], str) and at.text != name:
        return [_Entry("outcome", "outcome", label_of(name), _found(roll, at.text), outcome.span, below, house_rule)]
    return [_Entry("outcome", "outcome", label_of(name), "", outcome.span, below, house_rule)] if house_rule else below


def _call(action: Action, outcome: str, detail: Any, below: list[_Entry]) -> list[_Entry]:
    node, inputs, follows = detail
    given = [(action.inputs[name.slot], inputs.get(name.slot)) for name, _ in node.keywords]
    shown = ", ".join(show_setting(wanted.title, value) for wanted, value in given if value)
    label = f"then {action.title}" if follows else action.title
    kind: Kind = "follow-up" if follows else "call"
    return [_Entry(kind, label, label_of(outcome), shown, node.span, below, node.span.house_rule)]


def _pass(number: int, outcome: str, detail: None, below: list[_Entry]) -> list[_Entry]:
    return [_Entry("pass", f"pass {number}", label_of(outcome), "", None, below)]


def show_setting(label: str, value: Value, unit: str | None = None) -> str:
    """An input or an effect as part of a sentence: `height 30 feet`, or just the name of a flag that is set."""
    if isinstance(value, bool):
        return label if value else f"not {label}"
    return f"{label} {_said(value)}" + (f" {unit}" if unit and unit.casefold() != label.casefold() else "")


_DESCRIBERS: dict[type, Any] = {
    Definition: _definition,
    syntax.Dice: _dice,
    syntax.Call: _dice,
    Row: _row,
    Ladder: _step,
    Outcome: _outcome,
    Action: _call,
    int: _pass,
}
