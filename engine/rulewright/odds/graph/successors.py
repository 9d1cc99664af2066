"""The configuration that comes after a stop of the machine, in a form that is the same whenever the future is."""

from collections.abc import Mapping
from functools import partial
from typing import Any, Protocol

from rulewright import limits
from rulewright.checking.analysis import Analysis
from rulewright.evaluation.frames import WORLD, Frame, Run, Runner
from rulewright.model.characters import SCENE, World, lists_in, with_values
from rulewright.model.lists import Tag
from rulewright.model.rules import ROLL_CALL, Action
from rulewright.model.values import Value
from rulewright.odds.budget import Budget, Memo
from rulewright.odds.explore.decisions import Decision
from rulewright.odds.explore.endings import Ending, Endings, Leftover, Query
from rulewright.odds.explore.live_values import GATHERING, NO_PARTS, Live, frozen_answer, tags_in
from rulewright.odds.explore.lowering import LoweredForOdds
from rulewright.odds.explore.readings import Known
from rulewright.odds.graph.rewards import Joiner, Reward
from rulewright.running.changes import Settings, changed
from rulewright.running.machine import Continuation, Stop, proceed
from rulewright.running.program import Again, Create, Instruction, Programs, Return, Say, Set, Turn, returns_at_once
from rulewright.running.roller import Roller
from rulewright.running.storing import Tagging, retagged

# With no continuation, the run is over.
Configuration = tuple[Continuation | None, World | None]

# What a field that is tracked has come to in the end. It is no name, so it hides no effect.
TRACKED = "(tracked)"
TRACKER = Instruction()

WORK_FOR_A_CASE = 9
_WORK_FOR_A_TAG = 4
_WORK_FOR_A_NEWCOMER = 40


class Stretches(Protocol):
    """What the builder needs of the solver."""

    analysis: Analysis
    lowered: LoweredForOdds
    programs: Programs
    budget: Budget
    memo: Memo
    joiner: Joiner
    minds_order: bool

    def quiet_roller(self) -> Roller: ...

    def begin(self, run: Run, world: World | None, passes: int = 0) -> tuple[Known, tuple[Value, ...]]: ...

    def endings(self, action: Action, at: Instruction, query: Query, known: Known, live: Live) -> Endings: ...

    def rewards(self, endings: Endings, query: Query) -> list[tuple[Reward, Ending]]: ...


class Memory:
    """What odds keep of a pass. There is one for each different content, so that it is quick to compare."""

    __slots__ = ("live", "query")

    def __init__(self, query: Query, live: Live) -> None:
        self.query = query
        self.live = live


class Successors:
    def __init__(self, solver: Stretches, query: Query, horizons: Mapping[Action, float]) -> None:
        self.solver = solver
        self.query = query
        self.horizons = horizons
        self._roller = solver.quiet_roller()
        self._changes: dict[object, list[Any]] = {}
        self._has_entries_to_tell_apart = any(wanted.each for wanted in solver.analysis.rules.lists)

    def tracker(self, run: Run) -> Continuation | None:
        """It stands below the whole run, as if that were a step's call, and gathers the field that is tracked."""
        live = {GATHERING: (TRACKER, ()), TRACKER: NO_PARTS}
        return Continuation(TRACKER, run, memory=self.memory(self.query, live)) if self.query.tracked else None

    def memory(self, query: Query, live: Live) -> Memory:
        return self.solver.memo.once((query, *live.items()), lambda: Memory(query, live))

    def after(self, here: Continuation, stop: Stop, now: Frame) -> Configuration:
        solver, at = self.solver, stop.at
        fuel = now.run.fuel
        later, world = proceed(here, stop, now, solver.programs, partial(self._changed, here))
        if type(at) is Create:
            solver.budget.spend(_WORK_FOR_A_NEWCOMER * len(stop.values[ROLL_CALL]) + 3 * (fuel - now.run.fuel))
            now.run.fuel = fuel
        if later and type(at) is Turn:
            caller: Any = later.caller
            fresh = solver.memo.once((here.memory, at, caller.at), lambda: self.memory(self.query_for(at, caller), {}))
            return self.begun(later, fresh, world, later.run.inputs), world
        if later and type(at) is Again:
            return self.begun(later, self.memory(here.memory.query, {}), world, later.run.inputs), world
        while later and type(later.at) in (Say, Return) and not later.at.is_seen:
            if type(later.at) is Say:
                later = later.going_on(later.at.next)
            else:
                now = Frame(self._roller, {WORLD: world})
                later, world = proceed(later, Stop(later.at, {}), now, solver.programs)
        if self._has_entries_to_tell_apart and world and _has_lent(here):
            solver.budget.spend(_WORK_FOR_A_TAG * sum([len(entries.by_tag) for _, entries in lists_in(world)]))
            world = retagged(solver.analysis.rules, world, self._tags_held(later))
        return later, world

    def after_each(
        self, here: Continuation, cases: list[tuple[Stop, Memory, int]], now: Frame
    ) -> dict[Configuration, int]:
        """Where these cases of one stop lead, with their weights."""
        self.solver.budget.spend(WORK_FOR_A_CASE * len(cases))
        targets: dict[Configuration, int] = {}
        later, world, latest = None, now[WORLD], None
        target: Configuration
        for stop, memory, weight in cases:
            if memory is latest:
                target = later, self._changed(Continuation(*here[:-1], memory), self._roller, world, stop.values)
            else:
                target = self.after(Continuation(*here[:-1], memory), stop, now)
                # The other cases of a `set` differ only in the sheets, unless a run ends that was lent some.
                later, latest = target[0], memory if type(stop.at) is Set and not _has_lent(here) else None
            targets[target] = targets.get(target, 0) + weight
        return targets

    def query_for(self, turn: Turn, caller: Continuation) -> Query:
        query: Query = caller.memory.query
        if turn.step:
            return Query(caller.memory.live[GATHERING][1], together=True, is_for_a_step=True)
        own = query.for_follow_up(self.solver.analysis, turn, returns_at_once(caller.at))
        return own._replace(is_for_a_step=query.is_for_a_step, tracked=query.tracked)

    def begun(
        self, fresh: Continuation, memory: Memory, world: World | None, inputs: tuple[Value, ...]
    ) -> Continuation:
        run = Run(fresh.run.action, inputs, fresh.run.me, fresh.run.lent)
        program = self.solver.programs[run.action]
        if None in inputs or program.bounded or program.belongings:
            run = run._replace(inputs=self.solver.begin(run, world, fresh.passes)[1])
        passes = int(min(fresh.passes, self.horizons.get(run.action, 0)))
        return Continuation(fresh.at, run, passes, (), fresh.caller, memory)

    def answered(self, here: Continuation) -> list[Continuation]:
        """For each answer in turn. Until best play has been found, they stand in the graph as equal chances."""
        memory = here.memory
        decision = memory.live[Decision]
        step, live = decision.at.step, {key: value for key, value in memory.live.items() if key is not Decision}

        def memories() -> list[Memory]:
            found = []
            for answer in decision.offer.answers():
                self.solver.budget.spend(WORK_FOR_A_CASE + len(decision.offer.entries or ()) / 2)
                answered = live | {step: frozen_answer(decision.offer, answer)} if step in live else live
                found.append(self.memory(memory.query, answered))
            return found

        options = self.solver.memo.once(memory, memories)
        self.solver.budget.spend(WORK_FOR_A_CASE * len(options) / 2)
        return [Continuation(*here[:-1], one) for one in options]

    def after_the_last_set(self, here: Continuation, stop: Stop, now: Frame) -> World:
        """A place that is left to chance holds the spread of its values."""
        settled = {key: value for key, value in stop.values.items() if type(value) is not Leftover}
        world, rules = self.after(here, Stop(stop.at, settled), now)[1], self.solver.analysis.rules
        assert world
        spreads = []
        for (change, who), left in (pair for pair in stop.values.items() if pair[0] not in settled):
            wanted: Any = self.solver.analysis.references[change.name]
            sheet, slot = place = rules.place_of(who, wanted)
            self.solver.budget.spend(15 * left.spread.size)
            worlds = {
                one: changed(self._roller, world, {(change, who): left.value.at(one)}) for one in left.spread.weights
            }
            spreads.append((place, left.spread.map({one: after[sheet][slot] for one, after in worlds.items()}.get)))
        return with_values(world, spreads)

    def _changed(self, here: Continuation, run: Runner, world: World, settings: Settings) -> World:
        """Unless the scene or an entry changes, a `set` has nothing to do with the sheets that it does not name."""
        sorts, references = not self.solver.minds_order, self.solver.analysis.references
        inputs: Any = [references[change.name] for change, _ in settings] if self._has_entries_to_tell_apart else ()
        if any(wanted.each or not wanted.top_level for wanted in inputs):
            self._roller.restart()
            after = changed(run, world, settings, Tagging(self._tags_held(here), sorts))
            self.solver.budget.spend(40 * len(settings) + 3 * (limits.EVALUATIONS - self._roller.fuel))
            return after
        key = *settings.items(), world[SCENE], *[world[who] for _, who in settings]
        if (sheets := self._changes.get(key)) is None:
            self.solver.budget.spend(12 * len(settings))
            self._roller.restart()
            after = changed(run, world, settings, Tagging(frozenset(), sorts))
            self.solver.budget.spend(limits.EVALUATIONS - self._roller.fuel if self.solver.analysis.rules.lists else 0)
            if after[SCENE] != world[SCENE]:
                return after
            sheets = self._changes[key] = [after[who] for _, who in settings]
        whole = list(world)
        for (_, who), sheet in zip(settings, sheets, strict=True):
            whole[who] = sheet
        return tuple(whole)

    def _tags_held(self, here: Continuation | None) -> set[Tag]:
        held = set[Tag]()
        while here:
            held.update(tags_in((here.run.inputs, here.run.lent, *here.memory.live.values())))
            here = here.caller
        self.solver.budget.spend(len(held) / 4)
        return held


def _has_lent(here: Continuation | None) -> bool:
    return here is not None and bool(here.run.lent or _has_lent(here.caller))
