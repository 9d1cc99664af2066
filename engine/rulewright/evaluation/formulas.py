"""What each node of a formula, and each form of value, works out to."""

import ast
from collections import ChainMap
from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Any, ClassVar

from simpleeval import SimpleEval

from rulewright import limits
from rulewright.evaluation.functions import FUNCTIONS, SIGNATURES
from rulewright.evaluation.inputs import admit
from rulewright.evaluation.operators import OPERATORS, as_step
from rulewright.evaluation.pools import Pool
from rulewright.evaluation.showing import show_as_typed, show_value
from rulewright.model import values as forms
from rulewright.model.facts import Facts, Value
from rulewright.model.index import Index
from rulewright.model.rules import Action, Input, Ladder, PlainValue, Step
from rulewright.model.values import Definition, Table, Thing
from rulewright.notation import syntax
from rulewright.notation.dice import Die, Keep
from rulewright.notation.syntax import Node
from rulewright.notation.words import fold_name
from rulewright.problems import Code, Mistake
from rulewright.problems.wording import quoted

# One entry of the working: its subject, its value, where the notes that led to it begin, and a detail that depends
# on the subject (see `working`). It is a plain tuple because a roll makes dozens.
Note = tuple[Any, Value, int, Any]

_BITS_TO_AN_EVALUATION = 64


def no_row(subject: str, key: Value) -> Mistake:
    shown = quoted(show_as_typed(key))
    return Mistake(Code.GAP, f"{subject} has nothing for {shown}.", "Add a row that covers it, or `otherwise`.")


def check_text(length: int) -> None:
    if length > limits.TEXT_LENGTH:
        raise Mistake(Code.LIMIT, f"One run went past the limit of {limits.TEXT_LENGTH // 10**6} MB of text.")


class FormulaEvaluator(SimpleEval):  # type: ignore[misc]
    """simpleeval, with the format's nodes and operators in place of Python's.

    A handler returns None for "nothing" (an `if` that does not hold); `read` turns that into 0, false or empty.
    Subclasses supply chance, through the methods of the first group below.
    """

    operators = OPERATORS
    functions = FUNCTIONS

    def __init__(self, facts: Facts, action: Action) -> None:
        # SimpleEval.__init__ is skipped: it sets up the Python that is left out here, and is not thread-safe.
        self.facts = facts
        self.inferred = facts.inferred
        self.action = action
        self.known: dict[str, Value] = {}
        self.subject: Thing = action
        self.notes: list[Note] = []
        self.evaluations_left = limits.EVALUATIONS
        self.text_made = 0

    # Chance

    def throw(self, count: int, die: Die, node: Node, keep: Keep | None = None) -> Value:
        raise NotImplementedError

    def call(self, action: Action, inputs: dict[str, PlainValue], node: syntax.Call) -> Value:
        raise NotImplementedError

    def settle(self, value: Value) -> Value:
        """The one value that this is, in this run."""
        return value

    def apply(self, function: Callable[..., Value], *arguments: Value) -> Value:
        """A pure function of values that need not be settled."""
        return function(*arguments)

    def find(self, index: Index, key: Value) -> int | None:
        return index.find(key)

    def join(self, pools: Iterable[Value]) -> Value:
        return Pool.of(face for pool in pools for face in pool.faces)

    # Dispatch

    def _eval(self, node: Node) -> Value:
        try:
            self.evaluations_left -= 1
            if self.evaluations_left < 0:
                self.spend_evaluations(0)
            return self.nodes[type(node)](self, node)
        except Mistake as mistake:
            mistake.span = mistake.span or node.span
            raise

    def spend_evaluations(self, number: int) -> None:
        self.evaluations_left -= number
        if self.evaluations_left < 0:
            raise Mistake(Code.LIMIT, f"One run went past the limit of {limits.EVALUATIONS:,} evaluations.")

    def read(self, node: Node) -> Value:
        value = self._eval(node)
        return self.inferred.blanks[node] if value is None else value

    def _cast(self, node: Node, value: Value) -> Value:
        target = self.inferred.casts.get(node)
        if target is None or value is None:
            return value
        if isinstance(target, Ladder):
            return self.apply(lambda word: as_step(word, target) if isinstance(word, str) else word, value)
        return self.apply(lambda flag: int(flag) if isinstance(flag, bool) else flag, value)

    # Names

    def _name(self, node: syntax.Name) -> Value:
        value = self.known.get(node.slot)
        return self.value_of(node.slot) if value is None else value

    def value_of(self, slot: str) -> Value:
        value = self.known.get(slot)
        if value is not None:
            return value
        thing: Any = self.action.names.get(slot) or self.facts.rules.names[slot]
        if type(thing) is Input:
            return self.default_of(thing)
        value = self.work_out(thing)
        return self.inferred.blanks[thing.value] if value is None else value

    def work_out(self, definition: Definition) -> Value:
        """At most once in a run, also when it comes to nothing."""
        known = self.known
        if definition.slot in known:
            return known[definition.slot]
        outer, self.subject, start = self.subject, definition, len(self.notes)
        value = known[definition.slot] = self._eval(definition.value)
        self.subject = outer
        self.notes.append((definition, value, start, known))
        return value

    def default_of(self, wanted: Input) -> PlainValue:
        assert wanted.default, "inputs without one are required before the run"
        start = len(self.notes)
        value = self.known[wanted.slot] = self.admitted(wanted, wanted.default)
        self.notes.append((wanted, value, start, self.known))
        return value

    def admitted(self, wanted: Input, node: Node) -> PlainValue:
        value = self.settle(self.read(node))
        try:
            return admit(wanted, value)
        except Mistake as mistake:
            mistake.span = node.span
            raise

    def _changed(self, node: forms.Changed) -> Value:
        self.known.pop(node.old.slot, None)
        return self._eval(node.value)

    def _old(self, node: forms.Old) -> Value:
        value = self.work_out(node.old)
        return self.inferred.blanks[node.old.value] if value is None else value

    # Formulas

    def _constant(self, node: syntax.Constant) -> Value:
        return node.value

    def _arithmetic(self, node: syntax.Arithmetic) -> Value:
        value = self._eval(node.first)
        for op, operand in node.rest:
            value = self.operators[op](value, self._eval(operand))
            if type(value) is Fraction:
                # Keeping a long fraction in lowest terms takes as long as many evaluations.
                self.evaluations_left -= value.denominator.bit_length() // _BITS_TO_AN_EVALUATION
        return value

    def _if_else(self, node: syntax.IfElse) -> Value:
        return self._cast(node, self._eval_ifexp(node))

    def _listing(self, node: syntax.Listing) -> Value:
        return tuple([self.settle(self._eval(item)) for item in node.items])

    def _field(self, node: syntax.Field) -> Value:
        result, blank = self._eval(node.result), self.inferred.blanks[node]
        return result.read(node.name.slot, blank) if result else blank

    def _text(self, node: syntax.Text) -> Value:
        parts = [part if isinstance(part, str) else show_value(self.settle(self._eval(part))) for part in node.parts]
        self.text_made += sum(map(len, parts))
        check_text(self.text_made)
        return "".join(parts)

    # Forms of value

    def _when(self, node: forms.When) -> Value:
        return self._eval(node.value) if self.read(node.test) else None

    def _terms(self, node: forms.Terms) -> Value:
        counted, outer = [], self.subject
        for term in node.terms:
            self.subject, start = outer if node.how == "first" else term, len(self.notes)
            value = self._eval(term.value)
            self.notes.append((term, value, start, node))
            if value is not None:
                counted.append(value)
                if node.how == "first":
                    break
        self.subject = outer
        if node.how == "first":
            return self._cast(node, counted[0]) if counted else None
        if node.how != "sum":
            # A lone term is taken twice, as `max` needs two.
            return self.functions["max" if node.how == "highest" else "min"](*counted, counted[0]) if counted else 0
        total = 0
        for value in counted:
            total = self.operators[ast.Add](total, value)
        return total

    def _not_applicable(self, node: Node) -> Value:
        hint = "Rule this case out before the lookup, with an `if` or an earlier outcome."
        raise Mistake(Code.NOT_APPLICABLE, "This cell is `n/a`, but the roll needed it.", hint)

    # Lookups

    def _by(self, node: forms.By) -> Value:
        return self._cast(node, self.cell(node.table, self.read(node.key), None, self._eval))

    def _lookup(self, node: syntax.Lookup) -> Value:
        table: Any = self.facts.rules.names[node.table.slot]
        key = self._eval(node.key)
        if type(table) is Table:
            return self._cast(node, self.cell(table, key, node.column and self._eval(node.column), self.read))
        step = table.steps[self.row(table, table.index, key)]
        self.notes.append((table, step, len(self.notes), key))
        return step

    def row(self, table: Thing, index: Index, key: Value) -> int:
        position = self.find(self.index_for(index, key), key)
        if position is None:
            raise no_row(f"`{table.name}`" if table.name else "This table", self.settle(key))
        return position

    def index_for(self, index: Index, key: Value) -> Index:
        return self.facts.step_indexes.get((index, key.ladder), index) if type(key) is Step else index

    def cell(self, table: Table, key: Value, column: Value, evaluate: Callable[[Node], Value]) -> Value:
        row = table.rows[self.row(table, table.index, key)]
        position = self.row(table, table.columns, column) if table.columns else 0
        start = len(self.notes)
        value = evaluate(row.cells[position])
        self.notes.append((row, value, start, (table, key, position)))
        return value

    # Calls

    def _call(self, node: syntax.Call) -> Value:
        name = node.name.slot
        if name in self.functions and not node.keywords:
            return self.functions[name](*[self._eval(argument) for argument in node.arguments])
        if name in SIGNATURES:
            return self.built_in(node)
        callee: Any = self.action.names.get(name) or self.facts.rules.names[name]
        if type(callee) is Action:
            return self.call(callee, self.inputs_for(callee, node), node)
        slots = {fold_name(parameter): slot for slot, parameter in callee.parameters.items()}
        arguments: dict[str, Value] = dict(zip(callee.parameters, map(self._eval, node.arguments), strict=False))
        arguments.update({slots[keyword.slot]: self._eval(value) for keyword, value in node.keywords})
        # No function can reach itself, so its parameters' slots are free.
        self.known.update(arguments)
        start, outer, self.inferred = len(self.notes), self.inferred, self.inferred.calls[node]
        value = self.read(callee.value)
        self.inferred = outer
        self.notes.append((callee, value, start, ChainMap(arguments, self.known)))
        return value

    def inputs_for(self, callee: Action, node: syntax.Call) -> dict[str, PlainValue]:
        """Those that the callee reaches, in its order: its own as the call sets them, and ours passed on."""
        given = {name.slot: self.admitted(callee.inputs[name.slot], value) for name, value in node.keywords}
        return {
            slot: self.value_of(slot) if wanted.top_level else given[slot]
            for slot, wanted in self.facts.inputs[callee].items()
            if wanted.top_level or slot in given
        }

    def built_in(self, node: syntax.Call) -> Value:
        raise NotImplementedError

    def _dice(self, node: syntax.Dice) -> Value:
        return self.throw(node.count, node.die, node, node.keep)

    nodes: ClassVar[dict[type, Callable[[Any, Any], Value]]] = {
        syntax.Constant: _constant,
        syntax.Name: _name,
        syntax.Dice: _dice,
        syntax.Unary: SimpleEval._eval_unaryop,
        syntax.Arithmetic: _arithmetic,
        syntax.Compare: SimpleEval._eval_compare,
        syntax.Logic: SimpleEval._eval_boolop,
        syntax.IfElse: _if_else,
        syntax.Listing: _listing,
        syntax.Call: _call,
        syntax.Lookup: _lookup,
        syntax.Field: _field,
        syntax.Text: _text,
        forms.When: _when,
        forms.By: _by,
        forms.Terms: _terms,
        forms.Changed: _changed,
        forms.Old: _old,
        forms.NotApplicable: _not_applicable,
    }
