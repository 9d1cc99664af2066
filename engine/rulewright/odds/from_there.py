"""The odds from some point on: the given dice and answers are rolled, and the graph starts where they end."""

from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from functools import partial
from typing import Any

from rulewright import limits
from rulewright.evaluation.frames import WORLD, Frame, Run
from rulewright.model.characters import World
from rulewright.model.rules import ME, STANDING
from rulewright.model.values import Definition, Value
from rulewright.notation.dice import Die
from rulewright.odds.dice.spread import whole_weights
from rulewright.odds.explore.endings import Query
from rulewright.odds.explore.live_values import frozen_answer
from rulewright.odds.explore.stretches import live_at
from rulewright.odds.graph.builder import Graph, PastTheHorizon
from rulewright.odds.graph.collecting import gathering
from rulewright.odds.graph.rewards import Case, Reward
from rulewright.odds.graph.solutions import OnAGraph
from rulewright.odds.graph.states import Exits, State, Transition
from rulewright.odds.graph.successors import Configuration
from rulewright.odds.options import Script
from rulewright.odds.solver import Solver
from rulewright.running.machine import Continuation, Stop
from rulewright.running.offers import Answer
from rulewright.running.players import GivenAnswers
from rulewright.running.program import Ask, Turn
from rulewright.running.real_dice import GivenFaces, Wanted
from rulewright.running.result import Game, Start
from rulewright.running.roller import Asked, Played, Roller, merge_effects
from rulewright.running.sampling import Sample, Sampler

_WORK_FOR_A_ROLL = 200
_Fields = dict[str, Value]


class _Paused(Exception):
    pass


class _Scripted(Roller):
    """It takes the given dice and answers, and then those of `further`."""

    def __init__(self, game: Game, start: Start, script: Script, further: Callable[[Die], int]) -> None:
        super().__init__(game.lowered, game.programs, self._drawn)
        self._further, self._ask = further, partial(game.question, start)
        self._faces, self._given = GivenFaces(script.dice), GivenAnswers(script.answers)

    @property
    def is_past_the_script(self) -> bool:
        return len(self.dice) >= len(self._faces.faces) and self._given.used == len(self._given.answers)

    def _drawn(self, die: Die) -> int:
        assert self.here
        action = self.here.run.action
        return self._further(die) if self.is_past_the_script else self._faces(Wanted(die, action, action))

    def respond(self, asked: Asked, fixed: str | None) -> Answer:
        is_given = self._given.answers and not self.is_past_the_script
        self.player = self._next_answer if is_given else None
        return super().respond(asked, fixed)

    def _next_answer(self, roller: Roller, asked: Asked) -> Answer | None:
        question = self._ask(roller, asked)
        return question.read(self._given(question))

    def play(self, run: Run, world: World | None) -> Played:
        played = super().play(run, world)
        self._given.finish()
        self._faces.finish()
        return played


class _Scout(_Scripted):
    """Finds whether a player's question comes next after the script, before any other question or die."""

    meets_a_player = meets_a_bystander = False

    def __init__(self, game: Game, start: Start, script: Script) -> None:
        super().__init__(game, start, script, self._no_further)

    def _no_further(self, die: Die) -> int:
        raise _Paused

    def respond(self, asked: Asked, fixed: str | None) -> Answer:
        if not (self.is_past_the_script and fixed is None):
            return super().respond(asked, fixed)
        standing = asked.frame[STANDING]
        self.meets_a_player = bool(standing.side_of(asked.who))
        self.meets_a_bystander = bool(standing.sides) and not self.meets_a_player
        raise _Paused


class _Pausing(_Scripted):
    """Past the script, it pauses at the first stop from which a graph can go on, or at the question that it awaits."""

    question: str | None = None
    awaits_a_question = False
    # An answer is as good a place to pause as a stop, and spares throwing the dice that follow it.
    pauses_at_an_answer = False
    # If it has paused at one: the step, and its answer as a live value.
    answered: tuple[Definition, Value] | None = None

    def __init__(self, *given: Any) -> None:
        super().__init__(*given)
        self.stops: dict[Played, Stop] = {}

    def respond(self, asked: Asked, fixed: str | None) -> Answer:
        if self.is_past_the_script and fixed is None and asked.frame[STANDING].side_of(asked.who):
            self.question = asked.text
            return None
        answer = super().respond(asked, fixed)
        if not (self.pauses_at_an_answer and self.is_past_the_script and self.is_heard):
            return answer
        self.answered = asked.at.step, frozen_answer(asked.offer, answer)
        return None

    def stopped(self, played: Played, stop: Stop) -> None:
        self.stops[played] = Stop(stop.at, {}) if self.answered else stop
        if self.awaits_a_question and self.question is None:
            return
        action = stop.at.callee if type(stop.at) is Turn else played.action
        if self.is_past_the_script and self.is_heard and action in self.analysis.using_sheets:
            raise _Paused


class FromThere:
    """`question` is the text of the one that the script stops at, if best play is to answer that."""

    def __init__(self, game: Game, start: Start, script: Script) -> None:
        self._game, self._start, self._script = game, start, script
        self.question: str | None = None

    def solution(self, solver: Solver, world: World | None, query: Query) -> OnAGraph:
        graphs = solver.graphs_for(self._start.run.action, query)
        return OnAGraph(graphs, partial(self.start, world=world), solver.joiner)

    def start(self, graph: Graph, world: World | None) -> State:
        """Until the machine stops or a question is answered, further dice fall in every way that they can."""
        budget, chances = graph.solver.budget, defaultdict[tuple[tuple[Any, ...], Configuration], Fraction](Fraction)
        waiting: list[tuple[list[int], Fraction]] = [([], Fraction(1))]
        scout = _Scout(self._game, self._start, self._script)
        with suppress(_Paused):
            scout.play(self._start.run, world)
        while waiting:
            budget.require(_WORK_FOR_A_ROLL * len(waiting))
            faces, chance = waiting.pop()
            thrown: list[int] = []

            def further(die: Die, faces: list[int] = faces, thrown: list[int] = thrown) -> int:
                nonlocal chance
                if len(thrown) == len(faces):
                    budget.spend(len(die.faces))
                    chance /= len(die.faces)
                    if chance > limits.NEGLIGIBLE**2:
                        waiting.extend(([*faces, face], chance) for face in die.faces[1:])
                    faces.append(die.faces[0])
                thrown.append(faces[len(thrown)])
                return thrown[-1]

            roller = _Pausing(self._game, self._start, self._script, further)
            roller.awaits_a_question = scout.meets_a_player
            roller.pauses_at_an_answer = not (scout.meets_a_player or scout.meets_a_bystander)
            fields, configuration = self._rolled(roller, graph, world)
            budget.spend(_WORK_FOR_A_ROLL + 3 * (limits.EVALUATIONS - roller.fuel))
            chances[tuple(fields.items()), configuration] += chance
            self.question = None if thrown else roller.question
        weights, total = whole_weights(list(chances.values()))
        transitions = []
        for (fields_set, configuration), weight in zip(chances, weights, strict=True):
            targets = [graph.state(configuration)] if configuration[0] or graph.wants_sheets else []
            reward = Reward([Case(1, dict(fields_set))], ())
            transitions.append(Transition(reward, weight, targets, [weight] * len(targets), None))
        return State(None, lambda _: Exits(transitions, total, 0))

    def _rolled(self, roller: _Pausing, graph: Graph, world: World | None) -> tuple[_Fields, Configuration]:
        try:
            played = roller.play(self._start.run, world)
        except _Paused:
            return _frozen(roller, graph)
        return _fields_of(played, graph.query), (None, played.world)


def _fields_of(played: Played, query: Query) -> _Fields:
    fields = {name: value for name, value in played.effects.items() if name in query.fields}
    for name in ("outcome", "path", "roll") if played.path else ():
        if name in query.fields:
            fields[name] = tuple(played.path) if name == "path" else played.read(name, None)
    return fields


def _frozen(roller: _Pausing, graph: Graph) -> tuple[_Fields, Configuration]:
    """The roller's passes as a configuration, and what they have set of the result so far."""
    solver, rules, so_far = graph.solver, roller.analysis.rules, dict[str, Value]()
    under_way, query = roller.under_way, graph.query
    here: Any = graph.successors.tracker(under_way[0].run)
    for one in under_way:
        played, action = one.memory, one.run.action
        stop, horizon = roller.stops[played], graph.horizons.get(action, 0)
        if one.passes > horizon and action in roller.analysis.reads_passes:
            raise PastTheHorizon(action, one.passes)
        fields = _fields_of(played, query)
        live = live_at(stop, query, played.frame, {}, solver.lowered.varying, solver.memo)
        if roller.answered and one is under_way[-1] and roller.answered[0] in live:
            live.update([roller.answered])
        here = Continuation(
            one.at, one.run, int(min(one.passes, horizon)), one.turns, here, graph.successors.memory(query, live)
        )
        if kept := {name: value for name, value in fields.items() if query.is_for_a_step or name == query.tracked}:
            here = gathering(here, kept, rules, graph.successors.memory)
        if not query.is_for_a_step:
            path = so_far.get("path", ()) + fields.pop("path", ())
            merge_effects(rules, so_far, fields)
            so_far |= {"path": path} if path else {}
        if one is not under_way[-1]:
            query = graph.successors.query_for(stop.at, here)  # type: ignore[arg-type]
    now = Frame(roller, {ME: here.run.me, WORLD: played.world})
    return so_far, graph.successors.after(here, Stop(stop.at, {}) if type(stop.at) is Ask else stop, now)


class SamplerFromThere(Sampler):
    """For an estimate. Compiled code takes no given dice, so each roll is the roller's."""

    def __init__(self, game: Game, start: Start, script: Script) -> None:
        super().__init__(game)
        self._roller_for = partial(_Scripted, game, start, script)

    def sample(self, run: Run, world: World | None, stream: int) -> Sample:
        return self.rolled(run, world, stream, self._roller_for)
