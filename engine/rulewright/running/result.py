"""Rolls an action, and holds what came of it."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, partial
from random import Random
from typing import Any, NamedTuple

from rulewright.checking.analysis import Analysis
from rulewright.evaluation.frames import Run, check_text
from rulewright.evaluation.lowering import Lowered
from rulewright.model.characters import SCENE, Who, World
from rulewright.model.lists import Entries
from rulewright.model.pools import Compound
from rulewright.model.rules import Action, Change, PlainValue, Rules
from rulewright.model.values import Value
from rulewright.model.written_lists import plain_list
from rulewright.notation.dice import Die
from rulewright.notation.numbers import tidy
from rulewright.problems import Mistake, Problem, RuleError
from rulewright.running.offers import Answer
from rulewright.running.participants import Participants
from rulewright.running.players import Choose, Question
from rulewright.running.program import Program, Programs
from rulewright.running.real_dice import AskForFace, Wanted
from rulewright.running.roller import Asked, Roller
from rulewright.working.explainer import Explainer
from rulewright.working.lines import Line
from rulewright.working.sums import Sums
from rulewright.working.trace import Enough, Trace

_MOST_NOTES_IN_AN_ERROR = 60
_PLAIN = frozenset({int, bool, str, Fraction})


@dataclass(frozen=True)
class Result:
    """One roll. `inputs` includes defaults, `effects` has those that were set, and `dice` and `answers` replay it."""

    action: str
    inputs: dict[str, PlainValue]
    seed: int | None
    dice: list[int]
    outcome: str
    path: list[str]
    effects: dict[str, PlainValue]
    text: str
    # None if the action has no `roll`, or found its outcome without it.
    roll: PlainValue | None
    # For each place that ends up different, its value `from` before and `to` after.
    changes: dict[str, dict[str, PlainValue | None]]
    # How each place that the action can change ends up.
    after: dict[str, PlainValue | None]
    # As a player would type them. They leave out those that the inputs give.
    answers: list[str]
    # The names of the questions that took their defaults, as there was nobody to ask.
    assumed: list[str]
    # Those whom `new` brought in, each with its `name` and its `inputs` as they end up.
    newcomers: list[dict[str, Any]]
    # For Rulewright's own commands. It is None in rules without characters.
    participants: Participants | None = field(repr=False, compare=False)
    # Likewise: every `set` that was applied, even one that changed nothing.
    settings: Sequence[tuple[Change, Who]] = field(repr=False, compare=False)
    # Likewise: the sheets as they end up.
    world: World | None = field(repr=False, compare=False)
    _explain: Callable[[], tuple[Line, ...]] = field(repr=False, compare=False)

    @cached_property
    def working(self) -> tuple[Line, ...]:
        """How the result came about, line by line."""
        return self._explain()


def plain(value: Value) -> PlainValue:
    """A pool as its number, a step as its word, and a list as one of words or of dicts."""
    if type(value) in _PLAIN:
        scalar: PlainValue = value
        return scalar
    if isinstance(value, Entries | list):
        return plain_list(value)
    if isinstance(value, Compound):
        return plain(value.shown())
    return str(value) if isinstance(value, str) else tidy(+value)


def named_inputs(program: Program, inputs: Sequence[Value], participants: Participants | None) -> dict[str, PlainValue]:
    named = dict(zip(program.names, [one if type(one) in _PLAIN else plain(one) for one in inputs], strict=True))
    return participants.inputs | named if participants else named


def _values_at(participants: Participants, world: World) -> dict[str, PlainValue | None]:
    values = {name: place.value_in(world) for name, place in participants.places.items()}
    return {name: None if value is None else plain(value) for name, value in values.items()}


def _newcomers_in(rules: Rules, participants: Participants, world: World) -> list[dict[str, Any]]:
    found = []
    for individual, sheet in zip(participants.individuals, world[SCENE + 1 :], strict=True):
        if individual.is_new:
            values = zip(rules.inputs.values(), sheet, strict=True)
            inputs = {wanted.name: plain(value) for wanted, value in values if value is not None}
            found.append({"name": individual.name, "inputs": inputs})
    return found


class Start(NamedTuple):
    """A run as it begins. It has no participants in rules without characters."""

    run: Run
    participants: Participants | None

    @property
    def world(self) -> World | None:
        return self.participants.world if self.participants else None


class Game:
    """Checked rules, ready to roll. Formulas are lowered as they are first needed."""

    def __init__(self, analysis: Analysis) -> None:
        self.analysis = analysis
        self.programs = Programs(analysis)
        self.lowered = Lowered(analysis)
        self._traced = Lowered(analysis, is_traced=True)
        self._sums = Sums(analysis)
        self._explainer = Explainer(self._sums)
        self._was_explained = False

    def roll_at_random(self, start: Start, rng: Random, seed: int | None, choose: Choose | None = None) -> Result:
        """It is traced only if the last roll was explained. If not, explaining it plays its dice again."""
        trace, self._was_explained = Trace() if self._was_explained else None, False
        roller = Roller(
            self._traced if trace else self.lowered, self.programs, lambda die: rng.choice(die.faces), trace
        )
        return self._roll(start, roller, seed, choose)

    def roll_with(self, start: Start, faces: AskForFace, choose: Choose | None = None) -> Result:
        return self._roll(start, self.roller_for(faces), None, choose)

    def roller_for(self, faces: AskForFace) -> Roller:
        trace = Trace()

        def draw(die: Die) -> int:
            subjects, who = trace.subjects(), trace.whose()
            action = next(one for one in subjects if isinstance(one, Action))
            name = who.name if who else ""
            among = tuple(roller.among)
            return faces(Wanted(die, action, subjects[0], name, roller.moment, subjects, roller.position, among))

        roller = Roller(self._traced, self.programs, draw, trace)
        return roller

    def question(self, start: Start, roller: Roller, asked: Asked) -> Question:
        at, offer, usual = asked.at, asked.offer, roller.usual_if_known(asked)
        story, world = roller.moment()
        return Question(
            f"{at.action.name}.{at.step.name}",
            asked.text,
            asked.who.name,
            None if usual is None else offer.spelt(usual),
            at.question.default is not None,
            story,
            tuple(roller.dice),
            offer,
            world,
            partial(self._working, start, tuple(roller.dice), tuple(roller.chosen), None),
        )

    def _roll(self, start: Start, roller: Roller, seed: int | None, choose: Choose | None) -> Result:
        (run, participants), action = start, start.run.action
        if choose:
            roller.player = lambda roller, asked: (question := self.question(start, roller, asked)).read(
                choose(question)
            )
        try:
            played = roller.play(run, start.world)
            check_text(sum(map(len, played.lines)))
        except Mistake as mistake:
            trace = self._replayed(start, roller.dice, roller.chosen, Trace(_MOST_NOTES_IN_AN_ERROR))
            raise RuleError([Problem.of(mistake, action.span)], list(map(str, self._lines(trace, start)))) from None
        names, path = self.analysis.results[action].effects, list(map(str, played.path))
        rolled = played.frame.get(action.roll)
        newcomers = []
        if participants and played.world and (participants.awaited or roller.arrived):
            participants = participants.joined_by(self.analysis.rules, played.world, roller.arrived)
            newcomers = _newcomers_in(self.analysis.rules, participants, played.world)
        before, after = (
            (_values_at(participants, one or participants.world) for one in (None, played.world))
            if participants
            else ({}, {})
        )
        return Result(
            action.name,
            named_inputs(self.programs[action], played.inputs, participants),
            seed,
            roller.dice,
            path[0],
            path,
            {names[name]: plain(value) for name, value in played.effects.items()},
            "\n".join(played.lines),
            None if rolled is None else plain(rolled),
            {name: {"from": before[name], "to": value} for name, value in after.items() if value != before[name]},
            after,
            roller.answers,
            roller.assumed,
            newcomers,
            participants,
            played.settings,
            played.world,
            partial(self._working, start, tuple(roller.dice), roller.chosen, roller.trace),
        )

    def _working(
        self, start: Start, dice: Sequence[int], chosen: Sequence[Answer], trace: Trace | None
    ) -> tuple[Line, ...]:
        self._was_explained = True
        return self._lines(trace or self._replayed(start, dice, chosen, Trace()), start)

    def _lines(self, trace: Trace, start: Start) -> tuple[Line, ...]:
        participants = start.participants
        names = [one.name for one in participants.individuals] if participants and participants.needs_names else ()
        return (Explainer(self._sums, names) if names else self._explainer).lines(trace.so_far())

    def _replayed(self, start: Start, dice: Sequence[int], chosen: Sequence[Answer], trace: Trace) -> Trace:
        """Up to a mistake, or to the first question that has no answer yet."""
        faces, answers = iter(dice), list(reversed(chosen))

        def player(roller: Roller, asked: Asked) -> Answer | None:
            if not answers:
                raise Enough
            return answers.pop()

        roller = Roller(self._traced, self.programs, lambda die: next(faces), trace)
        roller.player = player
        with suppress(Mistake, Enough):
            roller.play(start.run, start.world)
        return trace
