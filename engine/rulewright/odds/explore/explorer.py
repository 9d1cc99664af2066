"""The runner whose dice are not thrown: it follows every branch that they can lead to."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from operator import itemgetter
from typing import Any, Protocol, TypeVar

from rulewright import limits
from rulewright.built_ins.tables import cards_to_draw
from rulewright.evaluation.frames import START, CallFrame, Formula, Frame, Run, Runner
from rulewright.evaluation.interpreter import Interpreter
from rulewright.evaluation.lookups import position_of
from rulewright.model.characters import SCENE, Who, World, with_values
from rulewright.model.index import Index
from rulewright.model.ladders import Ladder, Step
from rulewright.model.lists import ListEntry
from rulewright.model.operators import OPERATORS
from rulewright.model.pools import HasParts
from rulewright.model.rules import ME, STANDING
from rulewright.model.values import Table, Thing, Value
from rulewright.notation.dice import Die, Keep
from rulewright.notation.numbers import Number
from rulewright.notation.syntax import Call, Node
from rulewright.odds.budget import Budget, Memo
from rulewright.odds.dice.decks import Deck
from rulewright.odds.dice.spread import Solved, Spread, mix
from rulewright.odds.explore.branching import Asked, Branch, Deferred, Dependent, by_earlier_answers, lifted
from rulewright.odds.explore.depths import LEVELS_LEFT, coarse, deep_enough
from rulewright.odds.explore.endings import Fields, Leftover, spread_of
from rulewright.odds.explore.hands import UndealtHand, drawn_from
from rulewright.odds.explore.live_values import Live, thawed
from rulewright.odds.explore.lowering import LoweredForOdds
from rulewright.odds.explore.pools import join_unrolled, throw
from rulewright.odds.explore.readings import Elsewhere, Held, Known, Reading, View
from rulewright.problems import Mistake
from rulewright.problems.wording import quoted
from rulewright.running.answering import no_usual_answer, usual_answer, with_blanks
from rulewright.running.offers import Answer, Offer
from rulewright.running.program import Ask

_T = TypeVar("_T")
Arguments = tuple[tuple[Any, Value], ...]


_NOTHING_ASKED = Solved(Spread.certain(()))
_USUAL = View(None, False)


class Solutions(Protocol):
    """What the explorer needs of the solver."""

    lowered: LoweredForOdds
    budget: Budget
    memo: Memo
    minds_order: bool

    def joint(self, run: Run, world: World | None, fields: Fields) -> Solved: ...

    def apart(self, formula: Formula, arguments: Arguments, known: Known) -> Solved: ...


@dataclass(frozen=True)
class _Apart(Reading):
    solutions: Solutions
    formula: Formula
    arguments: Arguments
    # 1 and `yes` are equal in Python.
    types: tuple[type, ...]

    def of(self, known: Known) -> Solved:
        return self.solutions.apart(self.formula, self.arguments, known)


@dataclass(frozen=True)
class _Deep(Reading):
    solutions: Solutions
    cell: Node

    def of(self, known: Known) -> Solved:
        lowered = self.solutions.lowered
        leading_round = lowered.analysis.leading_round
        return deep_enough(
            lambda levels: self.solutions.apart(lowered[self.cell], ((LEVELS_LEFT, levels),), known),
            len(leading_round),
            limits.FORMULA_DEPTH // leading_round[self.cell],
        )


@dataclass(frozen=True)
class _Now(Reading):
    entry: ListEntry

    def of(self, known: Known) -> ListEntry:
        return known.run.as_it_is(known, self.entry)


class _Frame(Frame):
    """Under View, it has its view, unless that is the actor's sheet as it is."""

    __slots__ = ()
    run: "Explorer"

    def __missing__(self, symbol: Any) -> Value:
        run = self.run
        if symbol is START:
            return self
        if symbol in run.analysis.constants:
            value = self.evaluate(run.lowered[symbol])
        elif symbol not in run.lowered.varying:
            value = run.read_in(self, symbol)
        elif START in self and View not in self:
            value = self[START][symbol]
        elif run.held and (key := (who, symbol) if (who := self.view.who) else symbol) in run.held:
            value = thawed(run.read(Held(key)), self[START])
        elif run.lowered.is_apart(symbol):
            value = run.apart(self, run.lowered[symbol], ())
        else:
            value = self.evaluate(run.lowered[symbol])
        self[symbol] = value
        return value

    @property
    def view(self) -> View:
        view: View = self.get(View, _USUAL)
        return view

    def of(self, who: Who) -> Frame:
        """Like that of a PassFrame."""
        start: _Frame = self[START]
        if who != start[ME] and who not in start:
            start[who] = _Frame(self.run, {View: start.view._replace(who=who), START: start})
        own: Frame = start.get(who, start)
        return own


class _Called(HasParts):
    """The result of a call, of which only what has been read is known."""

    def __init__(self, explorer: "Explorer", run: Run, world: World | None) -> None:
        self.explorer = explorer
        self.run = run
        self.action = run.action
        self.world = world
        self.asked: dict[str, Asked] = {}
        self.solved = _NOTHING_ASKED

    def read(self, field: str, blank: Value) -> Value:
        if field not in self.asked:
            self.asked[field] = Asked(field, self._ask(field))
        answer = self.asked[field].answer
        if answer is None or (type(answer) is Dependent and None in answer.variable.spread.weights):
            return self.explorer.apply(lambda value: blank if value is None else value, answer)
        return answer

    def _ask(self, field: str) -> Value:
        branch = self.explorer.branch
        earlier = branch.answers(self.asked.values()) if self.asked else ()
        self.solved, spread, dropped, blurred = branch.remember(_Called, lambda: self._solve(field, earlier))
        branch.drop(dropped)
        branch.blur(blurred)
        return branch.variable(spread)

    def _solve(self, field: str, earlier: tuple[Value, ...]) -> tuple[Solved, Spread, Fraction | int, Fraction | int]:
        solutions, before = self.explorer.solutions, self.solved
        solved = solutions.joint(self.run, self.world, (*self.asked, field))
        spread = solutions.memo.once(solved, lambda: by_earlier_answers(solved.spread)).get(earlier) or Spread({})
        for failure in (value for value in spread.weights if field == "roll" and isinstance(value, Mistake)):
            raise failure
        # With more fields, a loop may have had to be cut where it was not before.
        kept, had = spread.total * before.spread.total, before.spread.weights[earlier] * solved.spread.total
        blurred = max(0, solved.blurred - before.blurred) if before.blurred else solved.blurred
        return solved, spread, kept != had and 1 - Fraction(kept, had), blurred


class Explorer(Runner):
    interpreter = Interpreter({op: lifted(function) for op, function in OPERATORS.items()})
    lowered: LoweredForOdds

    def __init__(self, solutions: Solutions, known: Known) -> None:
        super().__init__(solutions.lowered.analysis, solutions.lowered)
        self.solutions = solutions
        self.minds_order = solutions.minds_order
        self.known = known
        self.held: Live = {}
        self.branch = Branch(solutions.budget, solutions.memo)
        # In the order in which they were first taken.
        self.readings: dict[Any, Hashable] = {}
        # Those that formulas name, which later replays start with.
        self.named: dict[Any, Value] = {}
        self._levels_left: int | None = None

    def read(self, symbol: Any) -> Any:
        # One that fails, where a roll's failure is put by, must match no other.
        self.readings.setdefault(symbol, self)
        value = self.readings[symbol] = self.known[symbol]
        return value

    def read_in(self, frame: Frame, symbol: Any) -> Any:
        view = (frame.outer if isinstance(frame, CallFrame) else frame).get(View)
        if view:
            return view.who if view.who and symbol is ME else self.read(Elsewhere(view, symbol))
        value = self.named[symbol] = self.read(symbol)
        return value

    def score_of(self, frame: Frame, who: Who, symbol: Thing) -> Value:
        if symbol not in self.analysis.on_sheets:
            return frame[START].of(who)[symbol]
        view = (frame.outer if isinstance(frame, CallFrame) else frame).get(View, _USUAL)
        return self.read(Elsewhere(View(who, view.is_at_the_start), symbol))

    def as_it_is(self, frame: Frame, entry: ListEntry) -> ListEntry:
        now: ListEntry = self.read_in(frame, _Now(entry)) if entry.values and entry.tag else entry
        return now

    def spread(self, formula: Formula, arguments: Arguments) -> Solved:
        def value(frame: Frame) -> list[Value]:
            return self.left_as_they_are([CallFrame(frame, arguments).evaluate(formula)], together=True)

        self._levels_left = dict(arguments).get(LEVELS_LEFT)
        ends, total = self.each(value)
        budget = self.branch.budget
        spread = mix([(weight, spread_of(values, budget)) for weight, values in ends], total, budget)
        spread = spread if self._levels_left is None else coarse(spread)
        return Solved(spread.map(itemgetter(0)), self.branch.blurred)

    def each(self, replay: Callable[[Frame], _T]) -> tuple[list[tuple[int, _T]], int]:
        """What comes of every branch, with its weight; and their total."""

        def afresh() -> _T:
            self.fuel, self.text_made, frame = limits.EVALUATIONS, 0, _Frame(self, self.named)
            if START in self.held:
                frame[START] = _Frame(self, {View: View(None, True)})
            result = replay(frame)
            self.branch.budget.spend(3 * (limits.EVALUATIONS - self.fuel) + self.text_made / 100)
            return result

        return self.branch.each(afresh)

    def left_as_they_are(self, values: Iterable[Value], together: bool) -> list[Value]:
        """Without `together`, they show how each goes, but not how two go that were made from the same dice."""
        branch = self.branch
        left = [value.as_dependent() if isinstance(value, Deferred) else value for value in values]
        if branch.merged:
            merged = [one.variable for one in left if type(one) is Dependent and one.variable in branch.merged]
            if merged and (together or any(map(branch.is_constrained, merged))):
                left = branch.current(left)
        return [Leftover(one, branch.spread_of(one.variable)) if type(one) is Dependent else one for one in left]

    # Chance

    def throw(self, count: int, die: Die, keep: Keep | None, node: Node) -> Value:
        pool = throw(self.branch, count, die)
        return pool.keep(keep) if keep else pool

    def call(self, run: Run, world: World | None, node: Call, actor: Who | None) -> Value:
        if world and run.action in self.analysis.questions:
            # A formula cannot wait for a player.
            place = self.analysis.rules.place_of(SCENE, STANDING)
            world = with_values(world, [(place, world[place.sheet][place.slot].without_players)])
        return _Called(self, run, world)

    def apart(self, frame: Frame, formula: Formula, arguments: Arguments) -> Value:
        """The value of a formula whose dice nothing else can see."""
        types = tuple([type(value) for _, value in arguments])
        return self._one_of(self.read_in(frame, _Apart(self.solutions, formula, arguments, types)))

    def go_round(self, table: Table, cell: Node, frame: Frame) -> Value:
        if not self.lowered.has_cells_apart(table):
            self.branch.drop(int(self.branch.chance < limits.NEGLIGIBLE**2 or self.depth >= limits.FORMULA_DEPTH // 2))
            return super().go_round(table, cell, frame)
        if self._levels_left is None:
            return self._one_of(self.read_in(frame, _Deep(self.solutions, cell)))
        self.branch.drop(int(self._levels_left == 0))
        return self.apart(frame, self.lowered[cell], ((LEVELS_LEFT, self._levels_left - 1),))

    def deal(self, frame: Frame, table: Table, size: Number, node: Node) -> Value:
        assert table.rolling
        weights = copies = table.rolling.copies
        if weights is None:
            solved = self.read(_Apart(self.solutions, self.lowered[table.rolling.die], (), ()))
            rows = solved.spread.map(lambda key: position_of(self, table, table.index, key)).weights
            weights = tuple([rows.get(row, 0) for row in table.index.keys])
            self.branch.blur(min(1, solved.blurred * size))
        drawn = cards_to_draw(table, size, sum(copies or map(bool, weights)))
        return UndealtHand(frame, table, Deck(weights, copies is not None, drawn), self.branch)

    def draw_from(self, members: Value, count: int, node: Node) -> list[Value]:
        return drawn_from(self.branch, members, count, node, self.minds_order)

    def _one_of(self, solved: Solved) -> Value:
        spread, dropped = self.branch.memo.once(solved, lambda: (Spread(solved.spread.weights), solved.spread.dropped))
        self.branch.blur(solved.blurred)
        self.branch.drop(dropped)
        return self.branch.variable(spread)

    def settle(self, value: Value) -> Value:
        return self.branch.settle(value) if isinstance(value, Deferred) else value

    def apply(self, function: Callable[..., Value], *arguments: Value) -> Value:
        for argument in arguments:
            if isinstance(argument, Deferred):
                return argument.applying(function, arguments)
        return function(*arguments)

    def find(self, index: Index, key: Value) -> int | None:
        if not isinstance(key, Deferred):
            return super().find(index, key)
        if type(key) is Dependent and index.reading != "numbers":
            one = key.at(next(iter(self.branch.spread_of(key.variable).weights)))
            index = self.analysis.step_indexes.get((index, one.ladder), index) if type(one) is Step else index
        row: int | None = key.row_in(index)
        return row

    def step_on(self, ladder: Ladder, key: Value) -> Value:
        step = self.branch.classify(ladder.index, key, ladder.steps) if type(key) is Dependent else None
        return super().step_on(ladder, key) if step is None else step

    def join(self, pools: Iterable[Value]) -> Value:
        joined = join_unrolled(pools := list(pools))
        return super().join(pools) if joined is None else joined

    def answer(self, frame: Frame, at: Ask, offer: Offer, who: Who, fixed: str | None) -> Answer | None:
        """None for a player's own question, which is left for the graph to decide."""
        for placeholder in filter(self.lowered.varies, at.question.text.children()):
            frame.read(placeholder)
        if fixed is None and (standing := frame[STANDING]).sides:
            if standing.side_of(who):
                return None
            standing.bystanders.add(getattr(who, "step", who))
        answer = None if fixed is None else offer.parsed(fixed)
        if answer is None and (answer := usual_answer(frame, at, offer, self.held)) is None:
            raise no_usual_answer(at, f"These odds come to the question {quoted(with_blanks(at.question.text))}", offer)
        return answer

    def highest_first(self, keys: Sequence[Value]) -> Sequence[int]:
        order: Sequence[int] | None = self.settle(self.branch.ranking(keys))
        return super().highest_first(keys) if order is None else order
