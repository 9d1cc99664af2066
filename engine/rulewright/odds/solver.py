"""Finds the endings of each stretch, and puts them together into the odds of runs."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from math import inf
from typing import TypeVar

from rulewright import limits
from rulewright.evaluation.frames import Formula, Run
from rulewright.model.characters import World
from rulewright.model.rules import Action
from rulewright.model.values import Kind, Value
from rulewright.odds.budget import Budget, Memo
from rulewright.odds.dice.spread import Solved, Spread
from rulewright.odds.explore.endings import REPEATS, Ending, Endings, Fields, Query
from rulewright.odds.explore.explorer import Arguments, Explorer
from rulewright.odds.explore.live_values import Live
from rulewright.odds.explore.lowering import LoweredForOdds
from rulewright.odds.explore.readings import ByReadings, Known, known_at
from rulewright.odds.explore.stretches import endings_from
from rulewright.odds.graph.builder import Graph
from rulewright.odds.graph.rewards import Case, Joiner, Reward, Solution
from rulewright.odds.graph.solutions import Graphs, OnAGraph, OneReward
from rulewright.running.program import Instruction, Programs, Return, Turn
from rulewright.running.roller import Roller, no_dice

_T = TypeVar("_T")


class Solver:
    """Everything that it works out is kept, and serves every cell of a sweep."""

    def __init__(self, lowered: LoweredForOdds, programs: Programs, budget: Budget, minds_order: bool = True) -> None:
        self.minds_order = minds_order
        self.lowered = lowered
        self.analysis = lowered.analysis
        self.programs = programs
        self.budget = budget
        self.memo = Memo()
        self.joiner = Joiner(self.analysis.rules, budget)
        self._explored: dict[object, ByReadings[Value]] = defaultdict(ByReadings)

    def forget(self) -> None:
        self.memo.clear()
        self._explored.clear()

    def quiet_roller(self) -> Roller:
        """For what no die can change."""
        return Roller(self.lowered.plain, self.programs, no_dice)

    def begin(self, run: Run, world: World | None, passes: int = 0) -> tuple[Known, tuple[Value, ...]]:
        """The readings of a new pass, and its inputs with their defaults."""
        known = known_at(self.quiet_roller(), run.me, world, (), {})
        inputs = (program := self.programs[run.action]).begin(known, run.inputs, passes)
        if program.belongings:
            self.budget.spend(3 * (limits.EVALUATIONS - known.run.fuel))
        return known, inputs

    def endings(self, action: Action, at: Instruction, query: Query, known: Known, live: Live) -> Endings:
        return self._once((at, query, *live), known, lambda explorer: endings_from(explorer, action, at, query, live))

    def apart(self, formula: Formula, arguments: Arguments, known: Known) -> Solved:
        key = formula, arguments, tuple([type(value) for _, value in arguments])
        return self._once(key, known, lambda explorer: explorer.spread(formula, arguments))

    def _once(self, key: object, known: Known, explore: Callable[[Explorer], _T]) -> _T:
        explored, fuel = self._explored[key], known.run.fuel
        found: _T | None = explored.find(known)
        if found is None:
            explorer = Explorer(self, known)
            found = explore(explorer)
            self.budget.spend(30 + 4 * len(explorer.readings))
            explored.keep(explorer.readings.items(), found)
        self.budget.spend(10 + 3 * (fuel - known.run.fuel))
        return found

    def rewards(self, endings: Endings, query: Query) -> list[tuple[Reward, Ending]]:
        """Endings that return with the same followers make one reward. It comes with one that has all their weight."""
        groups: dict[object, tuple[list[Case], tuple[Solution, ...], Ending]] = {}
        for position, ending in enumerate(endings.each):
            followers = tuple([self._follower(*one, query) for one in ending.followers]) if ending.followers else ()
            key = followers if type(ending.stop.at) is Return else position
            groups.setdefault(key, ([], followers, ending))[0].append(Case(ending.weight, ending.fields))
        return [self._reward(*group) for group in groups.values()]

    def _reward(self, cases: list[Case], followers: tuple[Solution, ...], ending: Ending) -> tuple[Reward, Ending]:
        if len(cases) > 1:
            reward = Reward(cases, followers)
            return reward, Ending(reward.weight, *ending[1:])
        # Rewards that are alike are one, so that what is found of one serves for all.
        key = Reward, followers, *ending.fields.items()
        return self.memo.once(key, lambda: Reward([Case(1, ending.fields)], followers)), ending

    def _follower(self, turn: Turn, run: Run, query: Query) -> Solution:
        return self.solution(run, None, self.memo.once((query, turn), lambda: query.for_follow_up(self.analysis, turn)))

    def joint(self, run: Run, world: World | None, fields: Fields) -> Solved:
        return self.solution(run, world, Query(fields, together=len(fields) > 1)).solve(fields)

    def solution(self, run: Run, world: World | None, query: Query) -> Solution:
        return self.memo.once(
            (run, world, query), lambda: self.solution_from(run, world, query, *self.begin(run, world))
        )

    def solution_from(
        self, run: Run, world: World | None, query: Query, known: Known, inputs: tuple[Value, ...]
    ) -> Solution:
        action = run.action
        if action.loops or run.me:
            graphs = self.memo.once((action, query), lambda: self.graphs_for(action, query))
            start_in = partial(Graph.start, run=run._replace(inputs=inputs), world=world if run.me else None)
            return OnAGraph(graphs, start_in, self.joiner)
        endings = self.endings(action, self.programs[action].start, query, known, {})
        return self.memo.once(endings, lambda: self._one_pass(endings, query))

    def _one_pass(self, endings: Endings, query: Query) -> OneReward:
        rewards = Spread.of([(reward, one.weight) for reward, one in self.rewards(endings, query)], endings.total)
        return OneReward(Solved(rewards, endings.blurred), query.fields, self.joiner)

    def graphs_for(self, action: Action, query: Query, is_finite: bool = False) -> Graphs:
        analysis = self.analysis
        reported = [action.roll] * ("roll" in query.fields)
        reported += [one for outcome in action.outcomes for one in outcome.effects.values() if one.key in query.fields]
        if (
            action.loops
            and not query.tracked
            and any(one in analysis.reads_passes and analysis.types[one].kind is Kind.NUMBER for one in reported if one)
        ):
            query = query._replace(fields=(*query.fields, REPEATS))
        again = {analysis.references[name] for outcome in action.outcomes for name, _ in outcome.again or ()}
        changing = [wanted for wanted in analysis.inputs[action].values() if wanted in again]
        changing += [wanted for _, wanted in analysis.roles[action].sets] if analysis.roles else []
        is_bounded = action not in analysis.reads_passes and all(wanted.is_bounded for wanted in changing)
        # A bound is checked apart from any stretch, so one that reads `passes` needs them all.
        horizons = {
            one: inf
            for one in analysis.reads_passes
            if isinstance(one, Action) and not analysis.reads_passes.isdisjoint(self.programs[one].bounded)
        }
        return Graphs(
            Graph(self, query, horizons), None if is_finite else self.budget.whole if is_bounded else limits.LOOK_AHEAD
        )
