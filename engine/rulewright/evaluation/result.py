"""Rolls an action, and holds what came of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

from rulewright.evaluation.faces import Faces
from rulewright.evaluation.formulas import Note, check_text
from rulewright.evaluation.roller import Roller
from rulewright.evaluation.working import Line, explain
from rulewright.model.facts import Facts, Value
from rulewright.model.rules import Action, PlainValue
from rulewright.problems import Mistake, Problem, RuleError

_MOST_NOTES_IN_AN_ERROR = 60


@dataclass(frozen=True)
class Result:
    """One roll. `inputs` includes defaults, `effects` holds those that were set, and `dice` replays it."""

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
    _notes: Sequence[Note] = field(repr=False, compare=False)
    _facts: Facts = field(repr=False, compare=False)

    @cached_property
    def working(self) -> tuple[Line, ...]:
        """How the result came about, line by line."""
        return explain(self._notes, self._facts)


def plain(value: Value) -> PlainValue:
    """A pool as its number, and a step as its word."""
    if type(value) in (int, bool, str, Fraction):
        scalar: PlainValue = value
        return scalar
    return str(value) if isinstance(value, str) else int(value)


def named_inputs(facts: Facts, action: Action, inputs: dict[str, PlainValue]) -> dict[str, PlainValue]:
    wanted = facts.inputs[action]
    return {wanted[slot].name: plain(value) for slot, value in inputs.items()}


def roll(facts: Facts, action: Action, inputs: dict[str, PlainValue], faces: Faces, seed: int | None = None) -> Result:
    roller = Roller(facts, action, faces)
    try:
        finished = roller.run(action, inputs)
        check_text(sum(map(len, finished.lines)))
    except Mistake as mistake:
        working = [str(line) for line in explain(roller.notes[:_MOST_NOTES_IN_AN_ERROR], facts)]
        raise RuleError([Problem.of(mistake, action.span)], working) from None
    names, path = facts.effects[action], list(map(str, finished.path))
    rolled = finished.known.get("roll")
    return Result(
        action.name,
        named_inputs(facts, action, finished.inputs),
        seed,
        roller.dice,
        path[0],
        path,
        {names[name]: plain(value) for name, value in finished.effects.items()},
        "\n".join(finished.lines),
        None if rolled is None else plain(rolled),
        roller.notes,
        facts,
    )
