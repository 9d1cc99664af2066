"""The functions of formulas. A function of plain numbers needs nothing more than an entry in NUMBER_FUNCTIONS."""

import math
from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple

from rulewright.evaluation.operators import divide, divisor, multiply, power
from rulewright.model.facts import Value
from rulewright.model.rules import Step
from rulewright.notation.numbers import Number, round_half_away, show_exactly, tidy
from rulewright.problems import Code, Mistake


class Takes(StrEnum):
    ANYTHING = "any value"
    NUMBER = "a number"
    POOL = "dice"
    STEP = "a step of a ladder"
    TABLE = "the name of a table"
    SIDES = "a number of sides, or a list of faces"
    TEST = "a comparison of dice"


class Signature(NamedTuple):
    """The last `optional` parameters may be left out; with `repeats`, the last may be given any number of times."""

    parameters: dict[str, Takes]
    optional: int = 0
    repeats: bool = False


def _clamp(x: Number, low: Number, high: Number) -> Number:
    if low > high:
        message = f"`clamp` got a low end ({show_exactly(low)}) that is above its high end ({show_exactly(high)})."
        raise Mistake(Code.ARITHMETIC, message, "The order is `clamp(x, low, high)`.")
    return tidy(max(low, min(x, high)))


def _round(x: Number, places: Number = 0) -> Number:
    scale = power(10, whole(places, "`round` needs a whole number of places"))
    return divide(round_half_away(multiply(x, scale)), scale)


def whole(number: Number, demand: str) -> int:
    if number.denominator != 1:
        raise Mistake(Code.ARITHMETIC, f"{demand}, but got {show_exactly(number)}.", "Round it with `floor(...)`.")
    return int(number)


def shift(step: Step, n: Number) -> Step:
    steps = step.ladder.steps
    return steps[max(0, min(step.rank + whole(n, "`shift` needs a whole number of steps"), len(steps) - 1))]


def _numbers(*names: str, optional: int = 0, repeats: bool = False) -> Signature:
    return Signature(dict.fromkeys(names, Takes.NUMBER), optional, repeats)


NUMBER_FUNCTIONS: dict[str, tuple[Signature, Callable[..., Value]]] = {
    "min": (_numbers("a", "b", repeats=True), lambda *numbers: tidy(min(numbers))),
    "max": (_numbers("a", "b", repeats=True), lambda *numbers: tidy(max(numbers))),
    "abs": (_numbers("x"), abs),
    "clamp": (_numbers("x", "low", "high"), _clamp),
    "floor": (_numbers("x"), math.floor),
    "ceil": (_numbers("x"), math.ceil),
    "trunc": (_numbers("x"), math.trunc),
    "round": (_numbers("x", "places", optional=1), _round),
    "mod": (_numbers("a", "b"), lambda a, b: tidy(a % divisor(b))),
}

FUNCTIONS = {name: function for name, (_, function) in NUMBER_FUNCTIONS.items()}
FUNCTIONS["shift"] = shift

# Those that are not in FUNCTIONS need the evaluator, which has a method for each.
SIGNATURES = {name: signature for name, (signature, _) in NUMBER_FUNCTIONS.items()} | {
    "shift": Signature({"step": Takes.STEP, "n": Takes.NUMBER}),
    "dice": Signature(
        {"n": Takes.NUMBER, "sides": Takes.SIDES} | _numbers("explode", "extra", "reroll").parameters, optional=3
    ),
    "pool": Signature({"p": Takes.POOL}, repeats=True),
    "highest": Signature({"p": Takes.POOL, "k": Takes.NUMBER}, optional=1),
    "lowest": Signature({"p": Takes.POOL, "k": Takes.NUMBER}, optional=1),
    "count": Signature({"comparison": Takes.TEST}),
    "score": Signature({"p": Takes.POOL, "table": Takes.TABLE}),
    "largest_set": Signature({"p": Takes.POOL}),
    "key_at_least": Signature({"table": Takes.TABLE, "x": Takes.NUMBER}),
    "key_at_most": Signature({"table": Takes.TABLE, "x": Takes.NUMBER}),
}
