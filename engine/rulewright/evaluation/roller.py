"""Runs an action with real or random dice, through its loops and follow-ups."""

import itertools
from typing import NamedTuple

from rulewright import limits
from rulewright.evaluation.actions import WAY_OUT_HINT, ActionEvaluator
from rulewright.evaluation.faces import Faces, Wanted
from rulewright.evaluation.formulas import check_text
from rulewright.evaluation.operators import combiner
from rulewright.evaluation.pools import Pool
from rulewright.model.facts import Facts, Value
from rulewright.model.rules import Action, PlainValue
from rulewright.notation.dice import Die, Keep
from rulewright.notation.syntax import Call, Node
from rulewright.problems import Code, Mistake


class Thrown(NamedTuple):
    """One die: the face that a reroll set aside, if any, and those that add up to its value."""

    rerolled: int | None
    faces: list[int]


class Finished:
    """A finished run, as its caller reads it."""

    def __init__(self, roller: "Roller", inputs: dict[str, PlainValue]) -> None:
        self.roller = roller
        self.action = roller.action
        self.known = roller.known
        self.inputs = inputs
        self.path: list[str] = []
        self.effects: dict[str, Value] = {}
        self.lines: list[str] = []

    def read(self, field: str, blank: Value) -> Value:
        if field == "outcome":
            return self.path[0]
        if field != "roll":
            return self.effects.get(field, blank)
        # An outcome may have been chosen without the roll, which is then worked out now.
        roller = self.roller
        caller = roller.action, roller.known
        roller.action, roller.known = self.action, self.known
        roll = roller.value_of("roll")
        roller.action, roller.known = caller
        return roll


class Roller(ActionEvaluator):
    def __init__(self, facts: Facts, action: Action, faces: Faces) -> None:
        super().__init__(facts, action)
        self.faces = faces
        self.dice: list[int] = []
        self.passes = 0

    def run(self, action: Action, given: dict[str, PlainValue]) -> Finished:
        start = len(self.notes)
        inputs = self.begin(action, given)
        result = Finished(self, inputs)
        for passes in itertools.count(1):
            outcome, name = self.choose_outcome()
            self.notes.append((outcome, name, len(self.notes), self.known.get("roll")))
            self._merge(result, self.effects_of(outcome))
            if outcome.text and (line := self.read(outcome.text)):
                result.lines.append(line)
            if outcome.again is None:
                break
            self.passes += 1
            if self.passes >= limits.PASSES:
                message = f"One run went past the limit of {limits.PASSES:,} passes of `again`."
                raise Mistake(Code.LIMIT, message, WAY_OUT_HINT, outcome.span)
            inputs = self.next_inputs(outcome, inputs)
            self.notes.append((passes, name, start, None))
            start = len(self.notes)
            self.begin(action, inputs, passes)
        result.known = self.known
        result.path.append(name)
        for callee, arguments, node in self.follow_ups_of(outcome):
            followed = self.call(callee, arguments, node, follows=True)
            self.spend_evaluations(len(followed.path))
            result.path += followed.path
            result.lines += followed.lines
            self._merge(result, followed.effects)
        if passes > 1:
            self.notes.append((passes, name, start, None))
        return result

    def call(self, action: Action, inputs: dict[str, PlainValue], node: Call, follows: bool = False) -> Finished:
        caller, start = (self.action, self.known, self.subject), len(self.notes)
        result = self.run(action, inputs)
        self.action, self.known, self.subject = caller
        self.notes.append((action, result.path[0], start, (node, inputs, follows)))
        return result

    def _merge(self, result: Finished, effects: dict[str, Value]) -> None:
        for name, value in effects.items():
            if name in result.effects:
                value = combiner(self.facts.combines.get(name))(result.effects[name], value)
                if isinstance(value, str):
                    check_text(len(value))
            result.effects[name] = value

    def throw(self, count: int, die: Die, node: Node, keep: Keep | None = None) -> Pool:
        wanted = Wanted(die.digit or die, self.action, self.subject)
        thrown: list[Thrown] = []
        while count:
            rerolled, faces = None, [self._face(die, wanted)]
            if die.reroll is not None and faces[0] <= die.reroll:
                rerolled, faces = faces[0], [self._face(die, wanted)]
            while die.explode is not None and faces[-1] >= die.explode:
                faces.append(self._face(die, wanted))
            thrown.append(Thrown(rerolled, faces))
            if die.extra is None or sum(faces) < die.extra:
                count -= 1
        pool = Pool.of([sum(one.faces) for one in thrown])
        pool = pool.keep(keep) if keep else pool
        self.notes.append((node, pool, len(self.notes), (die, thrown)))
        return pool

    def _face(self, die: Die, wanted: Wanted) -> int:
        return 10 * self._draw(wanted) + self._draw(wanted) if die.digit else self._draw(wanted)

    def _draw(self, wanted: Wanted) -> int:
        if len(self.dice) == limits.DICE:
            raise Mistake(Code.LIMIT, f"One run went past the limit of {limits.DICE:,} dice.")
        face = self.faces(wanted)
        self.dice.append(face)
        return face
