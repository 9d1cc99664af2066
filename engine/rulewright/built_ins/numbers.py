"""Functions of numbers and of steps."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from rulewright.built_ins.record import BuiltIn, Takes
from rulewright.domains import types
from rulewright.domains.extents import Bounds, Extent, Function, between, steady, unbounded
from rulewright.model.ladders import Step
from rulewright.model.operators import divide, divisor, highest, lowest, multiply, power, whole
from rulewright.notation.numbers import Number, round_half_away, show_exactly, tidy
from rulewright.problems import Code, Mistake
from rulewright.problems.wording import all_of


def _of_numbers(
    usage: str, help_: str, meaning: Function, bounds: Bounds, wording: Callable[..., str], optional: int = 0
) -> BuiltIn:
    """`usage` is its name and its parameters, with `...` if the last repeats."""
    name, *parameters = usage.removesuffix(" ...").split()

    def gives(*arguments: types.Type) -> types.Type:
        return types.computed(meaning, arguments, bounds)

    takes = dict.fromkeys(parameters, Takes.NUMBER)
    return BuiltIn(name, takes, help_, meaning, gives, wording, optional, repeats=usage.endswith("..."))


def _rounding(name: str, meaning: Function, way: str) -> BuiltIn:
    bounds = partial(steady, whole=True)
    return _of_numbers(f"{name} x", f"`x` rounded {way}", meaning, bounds, lambda x: f"{x}, rounded {way}")


def _clamp(x: Number, low: Number, high: Number) -> Number:
    if low > high:
        message = f"`clamp` got a low end ({show_exactly(low)}) that is above its high end ({show_exactly(high)})."
        raise Mistake(Code.ARITHMETIC, message, "The order is `clamp(x, low, high)`.")
    return tidy(max(low, min(x, high)))


def _round(x: Number, places: Number = 0) -> Number:
    scale = power(10, whole(places, "`round` needs a whole number of places"))
    return divide(round_half_away(multiply(x, scale)), scale)


def _bounds_of_round(function: Function, arguments: Sequence[Extent]) -> tuple[Extent, bool]:
    places = arguments[1] if len(arguments) > 1 else between(0, 0)
    return (unbounded if places.only is None else steady)(function, arguments, places.high <= 0)


def _bounds_of_abs(function: Function, arguments: Sequence[Extent]) -> tuple[Extent, bool]:
    (x,) = arguments
    return between(max(0, x.low, -x.high), max(x.high, -x.low), x.whole), False


def _bounds_of_mod(function: Function, arguments: Sequence[Extent]) -> tuple[Extent, bool]:
    a, b = arguments
    is_whole = a.whole and b.whole
    return between(min(0, b.low + is_whole), max(0, b.high - is_whole), is_whole), False


def _shift(step: Step, n: Number) -> Step:
    steps = step.ladder.steps
    return steps[max(0, min(step.rank + whole(n, "`shift` needs a whole number of steps"), len(steps) - 1))]


MIN = _of_numbers(
    "min a b ...",
    "the least",
    lowest,
    steady,
    lambda *all_: f"the {'least' if all_[2:] else 'lesser'} of {all_of(all_)}",
)
MAX = _of_numbers(
    "max a b ...",
    "the greatest",
    highest,
    steady,
    lambda *all_: f"the {'greatest' if all_[2:] else 'greater'} of {all_of(all_)}",
)
CLAMP = _of_numbers(
    "clamp x low high", "`x`, kept between the two", _clamp, steady, "{}, kept between {} and {}".format
)
FLOOR = _rounding("floor", math.floor, "down")
CEIL = _rounding("ceil", math.ceil, "up")
TRUNC = _rounding("trunc", math.trunc, "toward zero")
ROUND = _of_numbers(
    "round x places",
    "the nearest; a half goes away from zero",
    _round,
    _bounds_of_round,
    lambda x, places=None: f"{x}, rounded" + (f" to {places} places" if places else ""),
    optional=1,
)
ABS = _of_numbers("abs x", "`x` without its sign", abs, _bounds_of_abs, "{}, without its sign".format)
MOD = _of_numbers(
    "mod a b",
    "the remainder, with the sign of `b`",
    lambda a, b: tidy(a % divisor(b)),
    _bounds_of_mod,
    "the remainder when {} is divided by {}".format,
)
SHIFT = BuiltIn(
    "shift",
    {"step": Takes.STEP, "n": Takes.NUMBER},
    "the step `n` better on its ladder, stopping at the ends",
    _shift,
    lambda step, n: step._replace(words=types.step(step.ladder).words),
    lambda step, n: f"{step}, moved up by {n} step{'s' * (n != '1')}",
)
