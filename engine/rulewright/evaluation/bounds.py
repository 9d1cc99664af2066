"""The `min` and `max` of an input, where they are formulas."""

from math import ceil, floor

from rulewright.evaluation.frames import Frame
from rulewright.model.characters import Missing
from rulewright.model.inputs import admit
from rulewright.model.rules import Input
from rulewright.model.values import Value
from rulewright.notation.numbers import Number, show_exactly, tidy
from rulewright.notation.syntax import Node
from rulewright.problems import Code, Mistake
from rulewright.problems.wording import quoted


def bounds_in(frame: Frame, wanted: Input) -> tuple[Number | None, Number | None]:
    """The least and the most that it can be."""
    low = _worked_out(frame, wanted.min_from) if wanted.min_from else wanted.min
    high = _worked_out(frame, wanted.max_from) if wanted.max_from else wanted.max
    if wanted.type.is_whole:
        return low and ceil(low), high and floor(high)
    return low, high


def _worked_out(frame: Frame, bound: Node) -> Number | None:
    """One that reads an input with no value holds nothing back."""
    try:
        return tidy(+frame.read(bound))
    except Missing:
        return None


def held_to_bounds(frame: Frame, wanted: Input, value: Value) -> Value:
    """A new value from `set`, as the input takes it."""
    if not wanted.type.is_number:
        return admit(wanted, value)
    low, high = bounds_in(frame, wanted)
    edge = low if low is not None and value < low else high if high is not None and value > high else None
    if edge is None or wanted.stops:
        return admit(wanted, tidy(+value if edge is None else edge))
    side = "min" if edge == low else "max"
    message = f"This would make `{wanted.name}` {show_exactly(value)}, past its `{side}` of {show_exactly(edge)}."
    hint = "Rule it out with an `if`; or give the input `stops: yes`, for it to stop there."
    raise Mistake(Code.OUT_OF_BOUNDS, message, hint)


def check_bounds(frame: Frame, wanted: Input) -> None:
    if wanted.contents:
        return  # Its length is seen to as it is completed.
    value, (low, high) = frame[wanted], bounds_in(frame, wanted)
    is_low = low is not None and value < low
    bound = wanted.min_from if is_low else wanted.max_from if high is not None and value > high else None
    if bound:
        edge = f"`{bound.span.written}` is {show_exactly(frame.read(bound))}"
        message = f"`{wanted.name}` cannot be {quoted(show_exactly(value))}, as {edge}."
        raise Mistake(Code.OUT_OF_BOUNDS, message, span=bound.span)
