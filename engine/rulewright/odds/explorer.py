"""The evaluator with undecided dice: finds every way in which one pass of an action can go."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import NamedTuple, Protocol, cast

from rulewright import limits
from rulewright.evaluation.actions import ActionEvaluator
from rulewright.evaluation.functions import FUNCTIONS
from rulewright.evaluation.operators import OPERATORS
from rulewright.model.facts import Facts, Value
from rulewright.model.index import Index
from rulewright.model.rules import Action, PlainValue
from rulewright.model.values import Table
from rulewright.notation.dice import Die, Keep
from rulewright.notation.syntax import Call, Constant, Node
from rulewright.odds.branching import Asked, Branch, Uncertain, Undecided, lifted
from rulewright.odds.pools import UnrolledPool, join_unrolled, throw
from rulewright.odds.spread import Budget, Spread
from rulewright.problems import Mistake

Fields = tuple[str, ...]


class Run(NamedTuple):
    action: Action
    inputs: tuple[tuple[str, PlainValue], ...]


class Solutions(Protocol):
    """What the explorer needs to know of the actions that it calls."""

    def joint(self, run: Run, fields: Fields) -> Spread: ...

    def error(self, run: Run, fields: Fields = ()) -> Fraction: ...

    def kept(self, run: Run) -> Fraction: ...


class Pending(NamedTuple):
    """A field that a branch left undecided, with what is left of its unknown."""

    value: Uncertain
    spread: Spread


class Ending(NamedTuple):
    """One way in which a pass ends. `fields` holds what it sets, as a caller reads it, and `path`."""

    fields: dict[str, Value]
    follow_ups: list[Run]
    again: Run | None


class Pass(NamedTuple):
    inputs: dict[str, PlainValue]
    endings: list[tuple[Fraction, Ending]]
    error: Fraction
    # Its endings give each effect's own spread, but not how two of them go together; or one lacks the roll.
    is_tangled: bool
    lacks_roll: bool


class _Called:
    """The result of a call, of which only what has been read is known."""

    def __init__(self, explorer: "Explorer", run: Run) -> None:
        self.branch = explorer.branch
        self.solutions = explorer.solutions
        self.run = run
        self.asked: dict[str, Asked] = {}

    def read(self, field: str, blank: Value) -> Value:
        branch, solutions, run = self.branch, self.solutions, self.run
        if field not in self.asked:
            fields = (*self.asked, field)
            spread = branch.answer(list(self.asked.values()), (run, fields), lambda: solutions.joint(run, fields))
            if field == "roll":
                for failure in (value for value in spread.weights if isinstance(value, Mistake)):
                    raise failure
                if (error := solutions.error(run, ("roll",))) != solutions.error(run):
                    branch.cut_short(error - solutions.error(run))
            self.asked[field] = Asked(field, branch.unknown(spread))
        answer = self.asked[field].answer
        if answer is None or (type(answer) is Uncertain and None in answer.unknown.spread.weights):
            return branch.apply(lambda value: blank if value is None else value, [answer])
        return answer


class Explorer(ActionEvaluator):
    operators = {op: lifted(function) for op, function in OPERATORS.items()}  # noqa: RUF012
    functions = {name: lifted(function) for name, function in FUNCTIONS.items()}  # noqa: RUF012

    def __init__(self, facts: Facts, run: Run, solutions: Solutions, budget: Budget) -> None:
        super().__init__(facts, run.action)
        self.run = run
        self.solutions = solutions
        self.branch = Branch(budget)
        self.inputs = dict(run.inputs)
        self.is_tangled = self.lacks_roll = False
        # What no die can change is worked out by the first replay that needs it, for all later ones.
        self.fixed: dict[str, Value] = {}

    def explore(self, passes: int, together: Fields) -> Pass:
        """With `together`, the endings hold just those fields, and are sure to show how they go together."""
        self.inputs = self.begin(self.action, self.inputs, passes)
        self.fixed = self.known
        endings = list(self.branch.each(lambda: self._replay(together)))
        return Pass(self.inputs, endings, self.branch.error, self.is_tangled, self.lacks_roll)

    def _replay(self, together: Fields) -> Ending:
        self.known, self.notes, self.inferred = dict(self.fixed), [], self.facts.inferred
        self.evaluations_left, self.text_made = limits.EVALUATIONS, 0
        outcome, name = self.choose_outcome()
        fields = self.effects_of(outcome)
        follow_ups = [Run(callee, tuple(inputs.items())) for callee, inputs, _ in self.follow_ups_of(outcome)]
        again = None
        if outcome.again is None:
            fields |= {"outcome": name, "path": (name,)}
            if self.action.roll:
                self._add_roll(fields, is_needed="roll" in together)
        else:
            again = Run(self.action, tuple(self.next_inputs(outcome, self.inputs).items()))
        if together:
            fields = {name: fields[name] for name in together if name in fields}
        ending = Ending(self._left_as_they_are(fields, bool(together)), follow_ups, again)
        self._keep_fixed_values()
        self.branch.budget.spend(1.5 * (limits.EVALUATIONS - self.evaluations_left) + self.text_made / 100)
        return ending

    def _keep_fixed_values(self) -> None:
        for subject, value, _, known in self.notes:
            if known is self.known and subject in self.facts.needs and subject not in self.facts.rolls_dice:
                self.fixed[subject.slot] = value

    def _add_roll(self, fields: dict[str, Value], is_needed: bool) -> None:
        if is_needed:
            try:
                fields["roll"] = self.value_of("roll")
            except Mistake as mistake:
                # It is only a mistake in the branches whose caller reads it.
                fields["roll"] = mistake
            return
        roll = self.known.get("roll")
        if roll is None or (type(roll) is Uncertain and roll.unknown in self.branch.merged):
            self.lacks_roll = True
        else:
            fields["roll"] = roll

    def _left_as_they_are(self, fields: dict[str, Value], together: bool) -> dict[str, Value]:
        branch = self.branch
        undecided = {name: value.as_uncertain() for name, value in fields.items() if isinstance(value, Undecided)}
        merged = [
            value.unknown for value in undecided.values() if type(value) is Uncertain and value.unknown in branch.merged
        ]
        if merged and (together or any(map(branch.is_constrained, merged))):
            undecided = dict(zip(undecided, branch.current(undecided.values()), strict=True))
        elif merged:
            self.is_tangled = True
        for name, value in undecided.items():
            fields[name] = Pending(value, branch.spread_of(value.unknown)) if type(value) is Uncertain else value
        return fields

    # Chance

    def throw(self, count: int, die: Die, node: Node, keep: Keep | None = None) -> Value:
        pool = throw(self.branch, count, die)
        return pool.keep(keep) if keep else pool

    def call(self, action: Action, inputs: dict[str, PlainValue], node: Call) -> Value:
        run = Run(action, tuple(inputs.items()))
        if error := self.solutions.error(run):
            self.branch.cut_short(error, self.solutions.kept(run))
        return _Called(self, run)

    def settle(self, value: Value) -> Value:
        return self.branch.settle(value) if isinstance(value, Undecided) else value

    def apply(self, function: Callable[..., Value], *arguments: Value) -> Value:
        return self.branch.apply(function, arguments)

    def find(self, index: Index, key: Value) -> int | None:
        return self.branch.find(index, key) if isinstance(key, Undecided) else index.find(key)

    def join(self, pools: Iterable[Value]) -> Value:
        joined = join_unrolled(pools := list(pools))
        return super().join(pools) if joined is None else joined

    # Short cuts for tables of constants, which need not branch on their rows

    def index_for(self, index: Index, key: Value) -> Index:
        if type(key) is Uncertain:
            key = key.at(next(iter(self.branch.spread_of(key.unknown).weights)))
        return super().index_for(index, key)

    def cell(self, table: Table, key: Value, column: Value, evaluate: Callable[[Node], Value]) -> Value:
        if not isinstance(key, Undecided) or not self._is_constant(table):
            return super().cell(table, key, column, evaluate)
        return self.apply(lambda settled: self._constant_cell(table, settled), key)

    def function_score(self, node: Node, p: Value, table: Table) -> Value:
        if type(p) is UnrolledPool and self._is_constant(table) and None not in map(table.index.find, p.possible_faces):
            return p.tally(lambda face: self._constant_cell(table, face))
        return super().function_score(node, p, table)

    def _constant_cell(self, table: Table, key: Value) -> Value:
        return cast(Constant, table.rows[self.row(table, table.index, key)].cells[0]).value

    def _is_constant(self, table: Table) -> bool:
        return self.branch.budget.once(
            table, lambda: not table.columns and all(type(cell) is Constant for cell in table.formulas())
        )
