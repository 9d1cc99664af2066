"""A frame holds the values of one pass of an action. Its runner supplies chance, and keeps count of the limits."""

import ast
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from rulewright import limits
from rulewright.checking.analysis import Analysis
from rulewright.evaluation.interpreter import Interpreter
from rulewright.model.characters import Place, Who, World, as_it_is_in
from rulewright.model.index import Index
from rulewright.model.ladders import Ladder, Step
from rulewright.model.lists import ListEntry
from rulewright.model.operators import OPERATORS
from rulewright.model.pools import pool_of
from rulewright.model.rules import Action, Input
from rulewright.model.values import Definition, Table, Thing, Value
from rulewright.notation.dice import Die, Keep, plain_die
from rulewright.notation.numbers import Number
from rulewright.notation.syntax import Call, Node
from rulewright.problems import Code, Mistake, Span
from rulewright.working.trace import Trace, Worked


class Formula:
    """A lowered formula, and how many evaluations it counts as."""

    __slots__ = ("size", "span", "text", "tree")

    def __init__(self, tree: ast.expr, span: Span, size: int) -> None:
        self.tree = tree
        self.span = span
        self.text = span.written
        self.size = size


class Run(NamedTuple):
    """An action, with a value for each input of its program; None stands for the default."""

    action: Action
    inputs: tuple[Value, ...]
    # The rest is only for one that involves characters. What was `lent` is put back on the sheets at its end.
    me: Who | None = None
    lent: tuple[tuple[Place, Value], ...] = ()


# In a frame, the keys of the sheets that it reads, and of the frame of its pass as that began.
WORLD, START = object(), object()


class Runner:
    """A subclass says what dice and calls give. Here, every value is plain."""

    interpreter = Interpreter(OPERATORS)
    # The text of a call in a formula is not.
    is_heard = True
    # If not, nothing in the run can tell the order of a list.
    minds_order = True

    def __init__(self, analysis: Analysis, lowered: Mapping[Any, Any], trace: Trace | None = None) -> None:
        self.analysis = analysis
        self.lowered = lowered
        self.trace = trace
        self.evaluator = self.interpreter.evaluator
        self.fuel = limits.EVALUATIONS
        self.text_made = 0
        self.depth = 0
        self.sheets: dict[object, Frame] = {}

    def throw(self, count: int, die: Die, keep: Keep | None, node: Node) -> Value:
        raise NotImplementedError

    def call(self, run: Run, world: World | None, node: Call, actor: Who | None) -> Value:
        """Something with a `read(field, blank)`."""
        raise NotImplementedError

    def deal(self, frame: "Frame", table: Table, size: Number, node: Node) -> Value:
        """A Hand."""
        raise NotImplementedError

    def score_of(self, frame: "Frame", who: Who, symbol: Thing) -> Value:
        """A top-level input or value of any character."""
        raise NotImplementedError

    def as_it_is(self, frame: "Frame", entry: ListEntry) -> ListEntry:
        """On the sheets that the frame sees."""
        world = (frame.outer if isinstance(frame, CallFrame) else frame).get(WORLD) if entry.values else None
        return as_it_is_in(world, self.analysis.rules.slots, entry) if world else entry

    def draw_from(self, members: Value, count: int, node: Node) -> list[Value]:
        """Each by one die, with a side for each that is left."""
        left = list(members)
        return [left.pop(self.pick_among(left, node)) for _ in range(count)]

    def pick_among(self, members: list[Value], node: Node) -> int:
        """The position of one."""
        return int(self.throw(1, plain_die(len(members)), None, node)) - 1

    def throw_for(self, table: Table, throw: Callable[[], Value]) -> Value:
        if not self.trace:
            return throw()
        self.trace.open(table)
        value = throw()
        self.trace.close_in_place()
        return value

    def go_round(self, table: Table, cell: Node, frame: "Frame") -> Value:
        """A cell that leads back to its own table."""
        levels = self.analysis.leading_round[cell]
        self.depth += levels
        try:
            if self.depth > limits.FORMULA_DEPTH:
                message = f"`{table.name}` rolled on itself past the limit of {limits.FORMULA_DEPTH} levels."
                raise Mistake(Code.LIMIT, message, "Make the rows that roll again less likely.", cell.span)
            return frame.read(cell)
        finally:
            self.depth -= levels

    def settle(self, value: Value) -> Value:
        """The one value that this is, in this run."""
        return value

    def apply(self, function: Callable[..., Value], *arguments: Value) -> Value:
        """A pure function of values that need not be settled."""
        return function(*arguments)

    def find(self, index: Index, key: Value) -> int | None:
        if type(key) is Step:
            index = self.analysis.step_indexes.get((index, key.ladder), index)
        return index.find(key)

    def step_on(self, ladder: Ladder, key: Value) -> Value:
        """None if there is none."""
        position = self.find(ladder.index, key)
        return None if position is None else ladder.steps[position]

    def join(self, pools: Iterable[Value]) -> Value:
        return pool_of(face for pool in pools for face in pool.faces)

    def highest_first(self, keys: Sequence[Value]) -> Sequence[int]:
        """Their positions. Ties keep their order."""
        return sorted(range(len(keys)), key=list(map(self.settle, keys)).__getitem__, reverse=True)

    def spend(self, evaluations: int) -> None:
        self.fuel -= evaluations
        if self.fuel < 0:
            raise Mistake(Code.LIMIT, f"One run went past the limit of {limits.EVALUATIONS:,} evaluations.")


class Frame(dict[Any, Value]):
    """Values by their symbols. Each is worked out when it is first needed, and at most once."""

    __slots__ = ("run",)

    def __init__(self, run: Runner, known: Any = ()) -> None:
        self.run = run
        if known:
            self.update(known)

    def __missing__(self, symbol: Any) -> Value:
        run = self.run
        if run.trace:
            return self.work_out(symbol, run.lowered[symbol])
        value = self[symbol] = self.evaluate(run.lowered[symbol])
        return value

    def work_out(self, symbol: Definition | Input, formula: Formula) -> Value:
        trace = self.run.trace
        if trace:
            trace.open(None if isinstance(symbol, Definition) and symbol.role == "old" else symbol)
        value = self[symbol] = self.evaluate(formula)
        if trace:
            trace.add(Worked(symbol, value, self, trace.close()))
        return value

    def read(self, node: Node) -> Value:
        return self.evaluate(self.run.lowered[node])

    def evaluate(self, formula: Formula) -> Value:
        if type(formula.tree) is ast.Constant:
            return formula.tree.value
        run = self.run
        evaluator = run.evaluator
        outer, evaluator.names = evaluator.names, self
        try:
            run.fuel -= formula.size
            if run.fuel < 0:
                run.spend(0)
            return evaluator.eval(formula.text, formula.tree)
        except Mistake as mistake:
            mistake.span = mistake.span or formula.span
            raise
        finally:
            evaluator.names = outer


class CallFrame(Frame):
    """The arguments of one call of a function. All other values are those of the pass."""

    __slots__ = ("outer",)

    def __init__(self, caller: Frame, arguments: Any) -> None:
        super().__init__(caller.run, arguments)
        self.outer: Frame = caller.outer if isinstance(caller, CallFrame) else caller

    def __missing__(self, symbol: Any) -> Value:
        return self.outer[symbol]


def check_text(length: int) -> None:
    if length > limits.TEXT_LENGTH:
        raise Mistake(Code.LIMIT, f"One run went past the limit of {limits.TEXT_LENGTH // 10**6} MB of text.")
