"""Builds the graph of a run, with all its follow-ups and loops, by driving the machine from state to state.

A configuration is what is left to do, and the sheets. The stretch that comes next is explored once for all the
configurations in which it reads the same.
"""

from collections.abc import Callable, Mapping
from fractions import Fraction
from math import inf, lcm
from typing import Any, NamedTuple

from rulewright.evaluation.frames import WORLD, Frame, Run
from rulewright.model.characters import World
from rulewright.model.rules import ME, Action
from rulewright.model.values import PASSES, Value
from rulewright.odds.budget import Budget
from rulewright.odds.explore.decisions import Decision
from rulewright.odds.explore.endings import AFTER, REPEATS, Ending, Endings, Leftover, Query, cases_of
from rulewright.odds.explore.readings import known_at
from rulewright.odds.graph.collecting import gathering, spelt_out
from rulewright.odds.graph.rewards import NO_REWARD, Case, Reward
from rulewright.odds.graph.states import Exits, Loop, State, Transition
from rulewright.odds.graph.successors import (
    TRACKED,
    TRACKER,
    WORK_FOR_A_CASE,
    Configuration,
    Memory,
    Stretches,
    Successors,
)
from rulewright.running.machine import Continuation, Stop, proceed
from rulewright.running.program import Again, Return

# Stretches in which chance has no say are joined to the next, up to this many.
_MOST_JOINED = 50
_MOST_UNSTEADY = 30
_WORK_FOR_A_STRETCH = 6
_WORK_FOR_A_STATE = 12


class PastTheHorizon(Exception):
    """A pass at the horizon of its action turned out to differ from later ones."""

    def __init__(self, action: Action, until: float) -> None:
        self.action = action
        self.until = until


class _Way(NamedTuple):
    """An ending, with every case of what goes onward from it spelt out; or with none, if that is left until later."""

    reward: Reward
    ending: Ending
    cases: list[tuple[Stop, Memory, int]]
    total: int
    gathered: dict[str, Value]


class _Onward(NamedTuple):
    """A Transition whose targets need not be states yet."""

    reward: Reward
    weight: int
    targets: list[Any]
    weights: list[int]
    total: int
    loop: Loop | None

    def is_certain(self, total: int) -> bool:
        """Whether it is all of `total`, and nothing comes of it but one target."""
        return len(self.targets) == 1 and self.reward.is_empty and self.weight == total


class Graph:
    """`passes` is counted in a configuration only up to the horizon of its action, beyond which all are alike."""

    def __init__(self, solver: Stretches, query: Query, horizons: Mapping[Action, float]) -> None:
        self.solver = solver
        self.query = query
        self.wants_sheets = AFTER in query.fields
        self.horizons = horizons
        # The states in which a player decides. Each has one transition for each answer, in the order offered.
        self.decisions: dict[State, tuple[Decision, Configuration]] = {}
        self.successors = Successors(solver, query, horizons)
        self._roller = solver.quiet_roller()
        self._states: dict[Configuration, State] = {}
        self._by_inputs: dict[object, _ByInputs] = {}
        self._endings: dict[object, tuple[int, Endings]] = {}
        self._ways: dict[Endings, tuple[list[_Way], int, Fraction | int]] = {}
        self._expand = self._exits_of

    def __del__(self) -> None:
        """Each state keeps its graph alive. Freeing a long chain of them link by link overflows a browser's stack."""
        nowhere = Exits([], 1, 0)
        for states in (self._states, *self._by_inputs.values()):
            for state in states.values():
                state.exits = nowhere

    def start(self, run: Run, world: World | None) -> State:
        """`run` has its defaults filled in."""
        first = self.solver.programs[run.action].start
        return self.state(
            (
                Continuation(first, run, 0, (), self.successors.tracker(run), self.successors.memory(self.query, {})),
                world,
            )
        )

    def state(self, configuration: Configuration) -> State:
        if (state := self._states.get(configuration)) is None:
            self.solver.budget.spend(_WORK_FOR_A_STATE)
            state = self._states[configuration] = State(configuration, self._expand)
        return state

    def _exits_of(self, state: State, first: Configuration | None = None) -> Exits:
        first = first or state.configuration
        configuration, loop = first, None
        for _ in range(_MOST_JOINED):
            ways, total, blurred = self._onward(*configuration)
            way = ways[0] if len(ways) == 1 and not blurred else None
            if not (way and way.is_certain(total)) or (loop and way.loop):
                break
            if type(target := way.targets[0]) is State or target in self._states:
                break
            configuration, loop = target, loop or way.loop
        else:
            ways, total, blurred = [_Onward(NO_REWARD, 1, [configuration], [1], 1, None)], 1, 0
            configuration = first
        if configuration[0] and Decision in configuration[0].memory.live and len(ways) > 1:
            self.decisions[state] = configuration[0].memory.live[Decision], configuration
        if not loop and configuration is not first:
            self._states.setdefault(configuration, state)
        common, transitions = lcm(*[way.total for way in ways]), []
        for reward, weight, targets, weights, own, own_loop in ways:
            if (scale := weight * (common // own)) > 1:
                weights = [one * scale for one in weights]
            states = targets if not targets or type(targets[0]) is State else list(map(self.state, targets))
            transitions.append(Transition(reward, weight * common, states, weights, own_loop or loop))
        return Exits(transitions, total * common, blurred)

    def _onward(self, here: Continuation | None, world: World | None) -> tuple[list[_Onward], int, Fraction | int]:
        if here is None or here.at is TRACKER:
            tracked = here.memory.live[TRACKER].read(self.query.tracked, 0) if here else 0
            fields = {AFTER: world, TRACKED: tracked}
            return [_Onward(Reward([Case(1, fields)], ()), 1, [], [], 1, None)], 1, 0
        if Decision in here.memory.live:
            options = [
                _Onward(NO_REWARD, 1, [(later, world)], [1], 1, None) for later in self.successors.answered(here)
            ]
            return options, len(options), 0
        endings, query = self._endings_at(here, world), here.memory.query
        is_exactly = here.passes < self.horizons.get(here.run.action, 0)
        if endings.until != inf and not is_exactly:
            # What differs in every pass so far may yet settle, as `d6 + min(passes, 3)` does.
            unsteady = here.passes + 1 if here.passes < _MOST_UNSTEADY else inf
            raise PastTheHorizon(here.run.action, endings.until or unsteady)
        if endings not in self._ways:
            parts, total, blurred = spelt_out(self.solver.rewards(endings, query), endings, query, self.solver.joiner)
            self._ways[endings] = [self._way(*part, query) for part in parts], total, blurred
        ways, total, blurred = self._ways[endings]
        now, found = Frame(self._roller, {ME: here.run.me, WORLD: world}), []
        for way in ways:
            reward = way.reward
            if REPEATS in query.fields and (here.passes or is_exactly):
                reward = reward.in_pass(here.passes, is_exactly)
            loop = Loop(_depth(here), here.run.action) if type(way.ending.stop.at) is Again else None
            own = (
                gathering(here, way.gathered, self.solver.analysis.rules, self.successors.memory)
                if way.gathered
                else here
            )
            found.append(_Onward(reward, way.ending.weight, *self._targets(own, way, now), loop))
        return found, total, blurred

    def _endings_at(self, here: Continuation, world: World | None) -> Endings:
        """The same stretch comes up again in later passes; and in a follow-up, whatever is left to do after it."""
        run, memory, solver = here.run, here.memory, self.solver
        key = (here.at, run, memory, world) if here.caller or here.turns or here.passes else None
        solver.budget.spend(_WORK_FOR_A_STRETCH + len(world or ()))
        since, endings = self._endings.get(key, (0, None))
        if endings is None or not since <= here.passes < (endings.until or since + 1):
            self._roller.restart()
            given = [(PASSES, here.passes), *zip(solver.programs[run.action].inputs, run.inputs, strict=True)]
            known = known_at(self._roller, run.me, world, given, memory.live)
            endings = solver.endings(run.action, here.at, memory.query, known, memory.live)
            self._endings |= {key: (here.passes, endings)} if key else {}
        return endings

    def _way(self, reward: Reward, ending: Ending, gathered: dict[str, Value], query: Query) -> _Way:
        stop = ending.stop
        if ending.is_final or (type(stop.at) is Again and not any(wanted.top_level for wanted in stop.values)):
            return _Way(reward, ending, [], 1, gathered)
        if type(stop.at) is Return:
            return _Way(reward, ending, [(stop, self.successors.memory(query, {}), 1)], 1, gathered)
        cases, weights, total = cases_of(ending.onward, self.solver.budget)
        self.solver.budget.spend(WORK_FOR_A_CASE * len(weights))
        found = []
        for case, weight in zip(cases, weights, strict=True):
            values, live = dict(zip(stop.values, case, strict=False)), case[len(stop.values) :]
            memory = self.successors.memory(query, dict(zip(ending.live, live, strict=True)))
            found.append((Stop(stop.at, values, stop.turns), memory, weight))
        return _Way(reward, ending, found, total, gathered)

    def _targets(self, here: Continuation, way: _Way, now: Frame) -> tuple[list[Any], list[int], int]:
        if type(way.ending.stop.at) is Return and not (here.caller or self.wants_sheets):
            return [], [], 1
        if way.ending.is_final:
            world = self.successors.after_the_last_set(here, way.ending.stop, now)
            return ([(None, world)], [1], 1) if self.wants_sheets else ([], [], 1)
        if not way.cases:
            return self._next_passes(here, way.ending.stop, now)
        targets = self.successors.after_each(here, way.cases, now)
        if not self.wants_sheets and all(later is None for later, _ in targets):
            return [], [], 1
        return list(targets), list(targets.values()), way.total

    def _next_passes(self, here: Continuation, stop: Stop, now: Frame) -> tuple[list[Any], list[int], int]:
        """The short cut for an `again` that only changes inputs: they alone tell its many targets apart."""
        if here.run.me and Leftover not in map(type, stop.values.values()):
            return [self.successors.after(here, stop, now)], [1], 1
        key = stop.at, here.run[2:], here.passes, here.caller, here.memory.query, now[WORLD]
        if (states := self._by_inputs.get(key)) is None:
            states = self._by_inputs[key] = self._passes_after(here, stop, now)
        inputs = map(stop.values.get, self.solver.programs[here.run.action].inputs, here.run.inputs)
        cases, weights, total = cases_of(list(inputs), self.solver.budget)
        return list(map(states.__getitem__, cases)), weights, total

    def _passes_after(self, here: Continuation, stop: Stop, now: Frame) -> "_ByInputs":
        fresh: Any
        fresh, world = proceed(here, Stop(stop.at, {}), now, self.solver.programs)
        memory, passes = (
            self.successors.memory(here.memory.query, {}),
            min(fresh.passes, self.horizons.get(fresh.run.action, 0)),
        )

        def expand(state: State) -> Exits:
            return self._exits_of(state, (self.successors.begun(fresh, memory, world, state.configuration), world))

        key = fresh.at, fresh.run[2:], passes, fresh.caller, memory, world
        return self._by_inputs.setdefault(key, _ByInputs(expand, self.solver.budget))


class _ByInputs(dict[tuple[Value, ...], State]):
    """The states in which a pass begins, which have only their inputs for a configuration."""

    def __init__(self, expand: Callable[[State], Exits], budget: Budget) -> None:
        self.expand = expand
        self.budget = budget

    def __missing__(self, inputs: tuple[Value, ...]) -> State:
        self.budget.spend(_WORK_FOR_A_STATE)
        state = self[inputs] = State(inputs, self.expand)
        return state


def _depth(here: Continuation) -> int:
    return 1 + _depth(here.caller) if here.caller else 0
