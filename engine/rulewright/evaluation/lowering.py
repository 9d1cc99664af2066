"""Lowers formulas to the `ast` nodes that simpleeval evaluates. Dice, lookups, fields and texts become calls."""

import ast
from collections.abc import Callable, Iterable, Sequence
from functools import partial, reduce
from typing import Any

from rulewright import limits
from rulewright.built_ins.making import ENTRY
from rulewright.built_ins.record import BuiltIn, Takes, Test
from rulewright.checking.analysis import Analysis, Inferred
from rulewright.domains.types import BELONGINGS, WORDY
from rulewright.evaluation import lists
from rulewright.evaluation.calls import admitted, built_in_call, call_function, run_of
from rulewright.evaluation.characters import for_member, members_where, roll_kept, score_reader
from rulewright.evaluation.frames import CallFrame, Formula, Frame, check_text
from rulewright.evaluation.holding import completed
from rulewright.evaluation.lookups import as_dice, cell_of, dice_in, not_applicable, roll_on, step_of
from rulewright.model import core
from rulewright.model.characters import somebody
from rulewright.model.forms import Form
from rulewright.model.inputs import admit
from rulewright.model.ladders import Ladder
from rulewright.model.operators import OPERATORS, as_step, highest, lowest
from rulewright.model.rules import Action, Input, is_a_dice_input
from rulewright.model.showing import show_value
from rulewright.model.values import Definition, Kind, Notes, Table, Thing, Value
from rulewright.notation import syntax
from rulewright.notation.kept_dice import kept_dice
from rulewright.notation.syntax import Node
from rulewright.working.sums import is_noted
from rulewright.working.trace import Counted

Operands = Sequence[tuple[type[ast.operator], ast.expr]]

_INVERSES: dict[type, type[ast.operator]] = {ast.Add: ast.Sub, ast.Sub: ast.Add}
_LONGEST_CHAIN = 4


def name_of(symbol: Any) -> ast.Name:
    """The name is the symbol itself, so nothing is looked up by its spelling."""
    return ast.Name(symbol, ast.Load())


def _at(node: Node, tree: Any) -> ast.expr:
    tree.span = node.span
    located: ast.expr = tree
    return located


def call_of(node: Node, function: Callable[..., Value], *arguments: ast.expr) -> ast.expr:
    return _at(node, ast.Call(name_of(function), list(arguments), []))


def _constant(value: Value) -> ast.expr:
    return ast.Constant(value)


class Lowered(dict[Any, Formula]):
    """The Formula of each node, named value and default, lowered when it is first needed."""

    def __init__(self, analysis: Analysis, is_traced: bool = False, inferred: Inferred | None = None) -> None:
        self.analysis = analysis
        self.is_traced = is_traced
        self.inferred = inferred or analysis.inferred
        # The programs for functions' bodies, which all share this dict.
        self.bodies: dict[Inferred, Any] = {self.inferred: self}

    def __missing__(self, subject: Node | Definition | Input) -> Formula:
        if isinstance(subject, Input):
            assert subject.default, "inputs without one are required before the run"
            node = subject.default
            tree = call_of(node, partial(_as_a_default, subject), self.lower(node))
        else:
            node = subject.value if isinstance(subject, Definition) else subject
            tree = self.lower(node)
        return self.setdefault(subject, Formula(tree, node.span, size_of(tree)))

    def for_body(self, inferred: Inferred) -> Any:
        if inferred not in self.bodies:
            lowered = self.sibling(inferred)
            lowered.bodies = self.bodies
            self.bodies.setdefault(inferred, lowered)
        return self.bodies[inferred]

    def sibling(self, inferred: Inferred) -> "Lowered":
        return Lowered(self.analysis, self.is_traced, inferred)

    def lower(self, node: Node) -> ast.expr:
        return self.as_read(node, self.bare(node))

    def as_read(self, node: Node, tree: ast.expr) -> ast.expr:
        """What its place makes of its value."""
        if self.is_traced and is_noted(node, self.analysis):
            tree = call_of(node, partial(_note, node), tree)
        if (target := self.inferred.casts.get(node)) is not None:
            tree = call_of(node, partial(_cast, target), tree)
        if node in self.inferred.shown:
            return call_of(node, partial(as_shown, self.inferred.shown[node]), tree)
        if node in self.inferred.blanks and not isinstance(node, syntax.Field):
            tree = call_of(node, partial(or_blank, self.inferred.blanks[node]), tree)
        if kind := self.inferred.conversions.get(node):
            tree = call_of(node, partial(lists.converted, kind), tree)
        return tree

    def each(self, nodes: Iterable[Node]) -> list[ast.expr]:
        return [self.lower(node) for node in nodes]

    def bare(self, node: Node) -> ast.expr:
        if node in self.inferred.as_dice:
            return self._as_dice(node)
        match node:
            case syntax.Constant(value=str(text)) if len(text) > limits.FORMULA_LENGTH:
                return call_of(node, lambda frame: text)  # simpleeval has a limit of its own on constants.
            case syntax.Constant():
                return _constant(node.value)
            case syntax.Name():
                return self._name(node)
            case syntax.Dice():
                return call_of(node, lambda frame: frame.run.throw(node.count, node.die, node.keep, node))
            case syntax.Unary():
                return ast.UnaryOp(node.op, self.lower(node.operand))
            case syntax.Arithmetic() if kind := self.inferred.kinds.get(node):
                join = lists.joined_groups if kind is Kind.GROUP else lists.joined_lists
                return call_of(node, partial(join, node), *self.each(node.children()))
            case syntax.Arithmetic():
                return self.arithmetic(node)
            case syntax.Compare():
                return ast.Compare(self.lower(node.left), list(node.ops), self.each(node.comparators))
            case syntax.Logic():
                return ast.BoolOp(node.op, self.each(node.values))
            case syntax.IfElse() if self.is_traced:
                test = call_of(node, partial(_note, node), self.lower(node.test))
                return ast.IfExp(test, self.lower(node.body), self.lower(node.orelse))
            case syntax.IfElse():
                return ast.IfExp(*self.each((node.test, node.body, node.orelse)))
            case syntax.Listing() if node in self.inferred.conversions:
                return call_of(node, lambda frame, *items: items, *self.each(node.items))
            case syntax.Listing():
                return call_of(node, lambda frame, *items: tuple(map(frame.run.settle, items)), *self.each(node.items))
            case syntax.Call():
                return self._call(node)
            case syntax.Lookup():
                return call_of(node, self._lookup(node), *self.each(node.keys))
            case syntax.Where():
                where = partial(members_where, self[node.test], self.analysis.can_roll(node.test))
                return call_of(node, where, self.lower(node.group))
            case syntax.Field() if self.inferred.kinds.get(node) in BELONGINGS:
                return call_of(node, self.trait_reader(node), self.lower(node.result))
            case syntax.Field() if node in self.inferred.kinds:
                score: Any = self.analysis.references[node.name]
                are_words = self.analysis.types[score].kind in WORDY
                reader = score_reader(score, self.inferred.blanks.get(node), are_words, node.result.span)
                return call_of(node, reader, self.lower(node.result))
            case syntax.Field():
                field, blank = node.name.key, self.inferred.blanks.get(node)
                read = lambda frame, result: result.read(field, blank) if result else blank  # noqa: E731
                return call_of(node, read, self.lower(node.result))
            case syntax.Text():
                parts = (
                    part.replace("{", "{{").replace("}", "}}") if isinstance(part, str) else "{}" for part in node.parts
                )
                return call_of(node, partial(_text, "".join(parts)), *self.each(node.children()))
        return self._core(node)

    def trait_reader(self, node: syntax.Field) -> Callable[[Frame, Value], Value]:
        column = self.inferred.columns.get(node)
        read = partial(lists.read_column, *column) if column else partial(lists.read_own, node.name.key)
        return lists.trait_reader(read, self.inferred.blanks[node])

    def _as_dice(self, node: Node) -> ast.expr:
        """The formula that it stands for, unrolled."""
        symbol: Any = self.analysis.references.get(syntax.head_of(node))
        if isinstance(node, syntax.Field) and self.inferred.kinds.get(node) is Kind.ENTRY:
            column = self.inferred.columns.get(node)
            kept = partial(lists.dice_in_column, *column) if column else partial(lists.own_value, node.name.key)
            return call_of(node, lists.trait_reader(kept, kept_dice("0")), self.lower(node.result))
        if isinstance(node, syntax.Field) and symbol:
            read = lambda frame, who: frame.run.score_of(frame, somebody(who, node.span), symbol)  # noqa: E731
            return call_of(node, read, self.lower(node.result))
        if isinstance(node, syntax.Field):
            return call_of(node, lambda frame, row: row.dice_under(node.name.key), self.lower(node.result))
        if isinstance(symbol, Table):
            return call_of(node, partial(dice_in, symbol), *self.each(getattr(node, "keys", ())))
        return name_of(symbol) if symbol else call_of(node, lambda frame: as_dice(node))

    def _core(self, node: Node) -> ast.expr:
        match node:
            case Form():
                return self.lower(node.meaning)
            case core.Nothing():
                return _constant(None)
            case core.Term() if self.is_traced:
                return call_of(node, partial(_traced_term, node, self[node.definition]))
            case core.Term():
                return self.lower(node.definition.value)
            case core.FirstOf():
                return call_of(node, partial(_first_of, [self[option] for option in node.options]))
            case core.BestOf():
                return call_of(node, partial(_best_of, highest if node.highest else lowest), *self.each(node.options))
            case core.Let():
                return call_of(node, partial(_let, node.definition, self[node.body]))
        assert isinstance(node, core.NotApplicable)
        return call_of(node, _not_applicable)

    def _name(self, node: syntax.Name) -> ast.expr:
        symbol = self.analysis.references[node]
        if isinstance(symbol, Definition) and symbol.role == "old":
            # It may read a function's parameters, so it is worked out in the frame of its Let.
            return call_of(
                node, lambda frame: frame[symbol] if symbol in frame else frame.work_out(symbol, self[symbol])
            )
        if is_a_dice_input(symbol):
            return call_of(node, partial(roll_kept, symbol), name_of(symbol))
        return call_of(node, partial(roll_on, symbol)) if isinstance(symbol, Table) else name_of(symbol)

    def arithmetic(self, node: syntax.Arithmetic) -> ast.expr:
        rest = [(op, self.lower(operand)) for op, operand in node.rest]
        is_sum_of_terms = isinstance(node.rest[0][1], core.Term) and len(rest) > 1
        return chain(node, rest[0][1], rest[1:]) if is_sum_of_terms else chain(node, self.lower(node.first), rest)

    def _lookup(self, node: syntax.Lookup) -> Callable[..., Value]:
        table: Any = self.analysis.references[node.table]
        if isinstance(table, Ladder):
            return partial(step_of, table)
        return partial(cell_of, table, self.for_body(self.analysis.inferred) if table.name else self)

    def _call(self, node: syntax.Call) -> ast.expr:
        callee: Any = self.analysis.references[node.name]
        if isinstance(callee, Action):
            return self._call_of_action(node, callee)
        if callee is ENTRY:
            # On a list, each takes the name that is declared there.
            names = [Thing(name.span.written, name.span, Notes()) for name, _ in node.keywords]
            return call_of(node, partial(lists.made_entry, names), *self.each(node.children()))
        arguments = self.analysis.arguments[node]
        positions = [position for position, _ in arguments]
        if isinstance(callee, BuiltIn):
            trees = [self._argument(callee.takes(position), argument) for position, argument in arguments]
            return call_of(node, built_in_call(callee, node, positions), *trees)
        parameters = [callee.parameters[position] for position in positions]
        call = self.function(node, callee, self.for_body(self.inferred.calls[node].inferred))
        return call_of(
            node,
            lambda frame, *values: call(CallFrame(frame, zip(parameters, values, strict=True))),
            *self.each(argument for _, argument in arguments),
        )

    def function(self, node: syntax.Call, function: Definition, lowered: "Lowered") -> Callable[[CallFrame], Value]:
        return lambda frame: call_function(function, lowered[function], frame)

    def _argument(self, takes: Takes, node: Any) -> ast.expr:
        if takes in (Takes.TABLE, Takes.DECK):
            return _constant(self.analysis.references[node])
        if takes is Takes.ROWS:
            rows: Any = self.analysis.references[node]
            return call_of(node, lambda frame: lists.go_through(frame, rows.entries))
        if takes is Takes.ATTEMPT:
            return call_of(node, lambda frame: partial(_attempt, self[node], frame))
        if takes is Takes.MEASURE:
            return call_of(node, lambda frame: partial(for_member, self[node], frame))
        if takes is Takes.TEST:
            meets = OPERATORS[type(node.ops[0])]
            return call_of(node, lambda frame, pool, target: Test(pool, meets, target), *self.each(node.children()))
        return self.lower(node)

    def _call_of_action(self, node: syntax.Call, callee: Action) -> ast.expr:
        settings: list[Any] = [(self.analysis.references[name], value.span) for name, value in node.keywords]

        def call(frame: Frame, *values: Value) -> Value:
            run, given = frame.run, {}
            actor = somebody(values[0], node.span) if node.actor else None
            for (wanted, span), value in zip(settings, values[bool(node.actor) :], strict=True):
                given[wanted] = admitted(frame, wanted, run.settle(value), span)
            return run.call(*run_of(frame, callee, actor, given), node, actor)

        return call_of(node, call, *self.each(node.children()))


def chain(node: Node, first: ast.expr, rest: Operands) -> ast.expr:
    """A long one is split in halves, to keep it shallow. Numbers are exact, so its value and its order are kept."""
    if len(rest) <= _LONGEST_CHAIN:
        return reduce(lambda left, right: _at(node, ast.BinOp(left, right[0](), right[1])), rest, first)
    middle = len(rest) // 2
    (op, leading), later = rest[middle], rest[middle + 1 :]
    if op is ast.Sub:
        later = [(_INVERSES[own], operand) for own, operand in later]
    elif op is ast.Div:
        # Turning the later ones over would make a factor of 0 a divisor.
        op, leading, later = ast.Mult, _constant(1), rest[middle:]
    return _at(node, ast.BinOp(chain(node, first, rest[:middle]), op(), chain(node, leading, later)))


def size_of(tree: ast.AST) -> int:
    """Its names, constants and calls, along its longest branch."""
    if isinstance(tree, ast.IfExp):
        return size_of(tree.test) + max(size_of(tree.body), size_of(tree.orelse))
    return max(1, sum(size_of(child) for child in ast.iter_child_nodes(tree) if isinstance(child, ast.expr)))


def _as_a_default(wanted: Input, frame: Frame, value: Value) -> Value:
    if wanted.source:
        return admit(wanted, lists.entry_of(frame, value) or "")
    admitted_value: Any = admit(wanted, value)
    return completed(frame, wanted, admitted_value) if wanted.contents else admitted_value


def _attempt(formula: Formula, frame: Frame) -> Value:
    """It has no lines in the working, which one that fails would leave half written."""
    trace, frame.run.trace = frame.run.trace, None
    try:
        return frame.evaluate(formula)
    finally:
        frame.run.trace = trace


def _cast(target: Ladder | type[int], frame: Frame, value: Value) -> Value:
    if isinstance(target, Ladder):
        return frame.run.apply(lambda word: as_step(word, target) if isinstance(word, str) else word, value)
    return frame.run.apply(lambda flag: int(flag) if isinstance(flag, bool) else flag, value)


def or_blank(blank: Value, frame: Frame, value: Value) -> Value:
    return blank if value is None else value


def as_shown(blank: Value, frame: Frame, value: Value) -> Value:
    return value.shown() if value else blank


def _text(template: str, frame: Frame, *values: Value) -> str:
    run = frame.run
    shown = [show_value(run.settle(value)) for value in values]
    run.text_made += len(template) + sum(map(len, shown))
    check_text(run.text_made)
    return template.format(*shown)


def _note(node: Node, frame: Frame, value: Value) -> Value:
    """For the working. Of an `if`, it is whether that held."""
    frame[node] = value
    return value


def _traced_term(term: core.Term, formula: Formula, frame: Frame) -> Value:
    if not (trace := frame.run.trace):
        return frame.evaluate(formula)
    trace.open(None if term.counts == "first" else term.definition)
    value = frame.evaluate(formula)
    trace.add(Counted(term, value, frame, trace.close()))
    return value


def _first_of(options: Sequence[Formula], frame: Frame) -> Value:
    for option in options:
        if (value := frame.evaluate(option)) is not None:
            return value
    return None


def _best_of(best: Callable[..., Value], frame: Frame, *options: Value) -> Value:
    counted = [option for option in options if option is not None]
    return frame.run.apply(best, *counted) if counted else 0


def _let(definition: Definition, body: Formula, frame: Frame) -> Value:
    frame.pop(definition, None)
    return frame.evaluate(body)


def _not_applicable(frame: Frame) -> Value:
    raise not_applicable()
