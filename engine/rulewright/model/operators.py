"""The operators of formulas, on settled values."""

import ast
import operator
from collections.abc import Callable
from fractions import Fraction

from rulewright import limits
from rulewright.model.ladders import Ladder, Step
from rulewright.model.lists import Entries
from rulewright.model.rules import Combine
from rulewright.model.values import Value
from rulewright.notation.numbers import Number, show_exactly, tidy, too_many_digits
from rulewright.notation.words import fold_word
from rulewright.problems import Code, Mistake


def add(a: Number, b: Number) -> Number:
    return tidy(a + b)


def subtract(a: Number, b: Number) -> Number:
    return tidy(a - b)


def multiply(a: Number, b: Number) -> Number:
    return tidy(a * b)


def divide(a: Number, b: Number) -> Number:
    if type(a) is Fraction or type(b) is Fraction:
        return tidy(a / divisor(b))  # type: ignore[arg-type]
    quotient, remainder = divmod(a, divisor(b))
    return tidy(Fraction(a, b) if remainder else quotient)


def divisor(number: Number) -> Number:
    if not number:
        raise Mistake(Code.ARITHMETIC, "This divides by zero.", "`max(1, ...)` keeps a divisor from reaching zero.")
    return number


def whole(number: Number, demand: str) -> int:
    if number.denominator != 1:
        raise Mistake(Code.ARITHMETIC, f"{demand}, but got {show_exactly(number)}.", "Round it with `floor(...)`.")
    return int(number)


def highest(*numbers: Number) -> Number:
    return tidy(max(numbers))


def lowest(*numbers: Number) -> Number:
    return tidy(min(numbers))


def power(base: Number, exponent: Number) -> Number:
    if exponent.denominator != 1:
        raise Mistake(Code.ARITHMETIC, f"A power needs a whole exponent, but this one is {show_exactly(exponent)}.")
    bits = max(abs(base.numerator), base.denominator).bit_length() - 1
    if bits * abs(exponent.numerator) > 4 * limits.DIGITS:
        raise too_many_digits()
    result: Number = Fraction(base) ** abs(int(exponent))
    return tidy(result) if exponent >= 0 else divide(1, result)


def equal(a: Value, b: Value) -> bool:
    return fold_word(a) == fold_word(b) if isinstance(a, str) else bool(a == b)


def among(item: Value, items: tuple[Value, ...] | Entries) -> bool:
    return item in items if isinstance(items, Entries) else any(equal(item, other) for other in items)


def as_step(word: str, ladder: Ladder) -> Step:
    return ladder.by_word.get(fold_word(word)) or Step.of(ladder, word, -1)


def _ordering(compare: Callable[[Value, Value], bool]) -> Callable[[Value, Value], bool]:
    def ordered(a: Value, b: Value) -> bool:
        if not isinstance(a, str):
            return compare(a, b)
        ladder = (a if isinstance(a, Step) else b).ladder
        return compare(as_step(a, ladder).rank, as_step(b, ladder).rank)

    return ordered


below, above = _ordering(operator.lt), _ordering(operator.gt)

OPERATORS: dict[type, Callable[..., Value]] = {
    ast.Add: add,
    ast.Sub: subtract,
    ast.Mult: multiply,
    ast.Div: divide,
    ast.Pow: power,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
    ast.Not: operator.not_,
    ast.Eq: equal,
    ast.NotEq: lambda a, b: not equal(a, b),
    ast.Lt: below,
    ast.LtE: _ordering(operator.le),
    ast.Gt: above,
    ast.GtE: _ordering(operator.ge),
    ast.In: among,
    ast.NotIn: lambda item, items: not among(item, items),
}

_COMBINERS: dict[Combine, Callable[[Value, Value], Value]] = {
    "sum": add,
    "highest": lambda a, b: b if above(b, a) else a,
    "lowest": lambda a, b: b if below(b, a) else a,
    "last": lambda a, b: b,
    "list": lambda a, b: f"{a}, {b}" if a and b else a or b,
}


def combiner(how: Combine | None) -> Callable[[Value, Value], Value]:
    """Joins an effect so far with its next setting. Only flags get here without a `combine`."""
    return _COMBINERS[how or "highest"]
