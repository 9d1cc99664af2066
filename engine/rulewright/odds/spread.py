"""Distributions with whole-number weights, and the budget that work on them draws from."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from fractions import Fraction
from functools import cached_property
from math import lcm
from operator import add
from typing import Any, TypeVar

from rulewright import limits
from rulewright.model.facts import Value

_T = TypeVar("_T")


class OverBudget(Exception):
    pass


class Budget:
    """Work is counted, not timed, so that a refusal is the same on every machine. It also keeps what was worked out."""

    def __init__(self) -> None:
        self.left: float = limits.ODDS_WORK
        self._kept: dict[Hashable, Any] = {}

    def spend(self, steps: float, *weights: int) -> None:
        """`weights` are as large as the numbers that each step multiplies."""
        size = 1.0
        for weight in weights:
            size *= 1 + weight.bit_length() / 1200
        self.left -= steps * size
        if self.left < 0:
            raise OverBudget

    def once(self, key: Hashable, compute: Callable[[], _T]) -> _T:
        if key not in self._kept:
            self._kept[key] = compute()
        kept: _T = self._kept[key]
        return kept


class Spread:
    """Each value's chance is its weight over `total`. Weights fall short of `total` where a loop was dropped."""

    def __init__(self, weights: dict[Value, int], total: int | None = None) -> None:
        self.weights = weights
        self.total = sum(weights.values()) if total is None else total

    @classmethod
    def certain(cls, value: Value) -> "Spread":
        return cls({value: 1}, 1)

    @classmethod
    def of(cls, pairs: Iterable[tuple[Value, int]], total: int | None = None) -> "Spread":
        weights: dict[Value, int] = {}
        for value, weight in pairs:
            weights[value] = weights.get(value, 0) + weight
        return cls(weights, total)

    @cached_property
    def in_order(self) -> list[Value]:
        return sorted(self.weights)

    def map(self, function: Callable[[Value], Value]) -> "Spread":
        return Spread.of(zip(map(function, self.weights), self.weights.values(), strict=True), self.total)

    def only(self, values: Sequence[Value]) -> "Spread":
        """The spread, given that it is one of `values`."""
        return Spread(dict(zip(values, map(self.weights.__getitem__, values), strict=True)))

    def split(self, key: Callable[[Value], _T]) -> dict[_T, "Spread"]:
        parts: dict[_T, dict[Value, int]] = defaultdict(dict)
        for value, weight in self.weights.items():
            parts[key(value)][value] = weight
        return {part: Spread(weights) for part, weights in parts.items()}

    def combine(self, other: "Spread", function: Callable[[Value, Value], Value], budget: Budget) -> "Spread":
        """The spread of `function` over two independent values."""
        step = 0.3 if function.__module__ == "_operator" else 1.5
        budget.spend(2 + step * len(self.weights) * len(other.weights), self.total, other.total)
        weights: dict[Value, int] = defaultdict(int)
        others = other.weights.items()
        for left, left_weight in self.weights.items():
            for right, right_weight in others:
                weights[function(left, right)] += left_weight * right_weight
        return Spread(dict(weights), self.total * other.total)

    def summed(self, count: int, budget: Budget) -> "Spread":
        """The sum of `count` independent numbers like this."""
        values = self.in_order
        span = values[-1] - values[0]
        if count > 1 and span <= 20 * len(values) and all(type(value) is int for value in values):
            return self._power(count, budget)
        return self.folded(count, add, budget)

    def folded(self, count: int, function: Callable[[Value, Value], Value], budget: Budget) -> "Spread":
        total = self
        for _ in range(count - 1):
            total = total.combine(self, function, budget)
        return total

    def _power(self, count: int, budget: Budget) -> "Spread":
        """J. C. P. Miller's recurrence for a power of a polynomial: one pass, whatever `count` is."""
        lowest, *others = self.in_order
        first, terms = self.weights[lowest], [(value - lowest, self.weights[value]) for value in others]
        length, total = count * (terms[-1][0] if terms else 0), self.total**count
        budget.spend(length * (1 + len(terms) / 4), total, self.total)
        weights = [first**count]
        for k in range(1, length + 1):
            weight = 0
            for j, term in terms:
                if j > k:
                    break
                weight += (j * (count + 1) - k) * term * weights[k - j]
            weights.append(weight // (k * first))
        return Spread({count * lowest + k: weight for k, weight in enumerate(weights) if weight}, total)


def mix(parts: Sequence[tuple[Fraction, Spread]], budget: Budget) -> Spread:
    """What is each of these spreads with its chance."""
    if len(parts) == 1 and parts[0][0] == 1:
        return parts[0][1]
    totals = [chance.denominator * spread.total for chance, spread in parts]
    total = lcm(*totals)
    weights: dict[Value, int] = {}
    for (chance, spread), own_total in zip(parts, totals, strict=True):
        scale = chance.numerator * (total // own_total)
        for value, weight in spread.weights.items():
            weights[value] = weights.get(value, 0) + weight * scale
    budget.spend(len(parts), total, total)
    budget.spend(sum([len(spread.weights) for _, spread in parts]) / 2, total)
    return Spread(weights, total)
