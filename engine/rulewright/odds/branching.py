"""Values that chance has yet to settle, and the replay that goes down every branch."""

import operator
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import product
from math import prod
from typing import Any, NamedTuple, TypeVar

from rulewright.evaluation.operators import add, subtract
from rulewright.model.facts import Value
from rulewright.model.index import Index
from rulewright.notation.numbers import Number, tidy
from rulewright.notation.ranges import BELOW
from rulewright.odds.spread import Budget, Spread

_T = TypeVar("_T")


class Unknown:
    """One quantity of chance, independent of all others but those that were made from it."""

    def __init__(self, spread: Spread) -> None:
        self.spread = spread


class Undecided:
    def __init__(self, branch: "Branch") -> None:
        self.branch = branch

    def as_uncertain(self) -> Value:
        return self

    def __bool__(self) -> bool:
        return bool(self.branch.settle(self))


class Uncertain(Undecided):
    """A function of one unknown: the unknown itself, it plus `shift`, or what `view` lists for each of its values."""

    def __init__(
        self, branch: "Branch", unknown: Unknown, shift: Number | None = None, view: dict[Value, Value] | None = None
    ) -> None:
        self.branch = branch
        self.unknown = unknown
        self.shift = shift
        self.view = view

    def at(self, value: Value) -> Value:
        if self.view is not None:
            return self.view[value]
        return value if self.shift is None else tidy(value + self.shift)


class _Merger:
    """Several unknowns, made into a new one. Most are never read again; one that is must agree with the new one."""

    def __init__(
        self, spreads: dict[Unknown, Spread], function: Callable[..., Value], result: Spread | None = None
    ) -> None:
        self.spreads = spreads
        self.function = function
        self.result = Unknown(result or Spread.of((function(*values), weight) for values, weight in self._cases()))

    def _cases(self) -> Iterator[tuple[tuple[Value, ...], int]]:
        weights = [spread.weights for spread in self.spreads.values()]
        return zip(product(*weights), map(prod, product(*(part.values() for part in weights))), strict=True)

    @cached_property
    def causes(self) -> dict[Value, list[tuple[tuple[Value, ...], int]]]:
        causes = defaultdict(list)
        for values, weight in self._cases():
            causes[self.function(*values)].append((values, weight))
        return causes


class _Fork:
    def __init__(self, options: Sequence[tuple[Any, int]]) -> None:
        self.options = options
        self.total = sum([weight for _, weight in options])
        self.taken = 0


class Asked(NamedTuple):
    """A question that was put to a pool or a call in this branch."""

    question: Any
    answer: Value


class Branch:
    """The branch that a replay is on. Up to its last fork, a replay gets the answers that the one before it got."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self._trail: list[_Fork] = []
        # The chance, over all branches, of meeting an endless chain where it was cut.
        self.error = Fraction(0)
        self._restart()

    def _restart(self) -> None:
        self._position = 0
        self._weight = self._total = 1
        self.narrowed: dict[Unknown, Spread] = {}
        self.merged: dict[Unknown, _Merger] = {}
        self.asked: list[Asked] = []

    def each(self, replay: Callable[[], _T]) -> Iterator[tuple[Fraction, _T]]:
        while True:
            result = replay()
            self.budget.spend(20 + 3 * len(self._trail), self._total)
            yield Fraction(self._weight, self._total), result
            while self._trail and self._trail[-1].taken == len(self._trail[-1].options) - 1:
                self._trail.pop()
            if not self._trail:
                return
            self._trail[-1].taken += 1
            self._restart()

    def choose(self, options: Callable[[], Sequence[tuple[_T, int]]]) -> _T:
        """One of the weighted options; later replays take the others."""
        if self._position == len(self._trail):
            self._trail.append(_Fork(options()))
        fork = self._trail[self._position]
        self._position += 1
        option: tuple[_T, int] = fork.options[fork.taken]
        self._weight *= option[1]
        self._total *= fork.total
        return option[0]

    def remember(self, compute: Callable[[], _T]) -> _T:
        return self.choose(lambda: [(compute(), 1)])

    def cut_short(self, chance: Fraction, kept: Fraction | None = None) -> None:
        """From here, `chance` meets a cut in an endless chain, and only `kept` goes on."""
        if self._position == len(self._trail):
            self.error += Fraction(self._weight * chance.numerator, self._total * chance.denominator)
        self.remember(lambda: None)
        if kept is not None:
            self._weight *= kept.numerator
            self._total *= kept.denominator

    def unknown(self, spread: Spread) -> Value:
        if len(spread.weights) == 1:
            return next(iter(spread.weights))
        return self.remember(lambda: Uncertain(self, Unknown(spread)))

    def spread_of(self, unknown: Unknown) -> Spread:
        return self.narrowed.get(unknown, unknown.spread)

    def is_constrained(self, unknown: Unknown) -> bool:
        """Whether something has been learnt of what it was merged into."""
        merger = self.merged.get(unknown)
        return merger is not None and (merger.result in self.narrowed or self.is_constrained(merger.result))

    def current(self, values: Iterable[Value]) -> list[Value]:
        """Each as a settled value if it has only one left, and else as an Uncertain whose unknown is free."""
        values = [value.as_uncertain() if isinstance(value, Undecided) else value for value in values]
        for value in values:
            if type(value) is Uncertain and value.unknown in self.merged:
                self._unmerge(self.merged[value.unknown])
        for position, value in enumerate(values):
            if type(value) is Uncertain and len(left := self.spread_of(value.unknown).weights) == 1:
                values[position] = value.at(next(iter(left)))
        return values

    def _unmerge(self, merger: _Merger) -> None:
        result = self.settle(Uncertain(self, merger.result))
        cause = self.choose(lambda: merger.causes[result])
        for unknown, value in zip(merger.spreads, cause, strict=True):
            self.narrowed[unknown] = Spread.certain(value)
            del self.merged[unknown]

    def _narrow(self, unknown: Unknown, parts: Callable[[Spread], dict[_T, Spread]]) -> _T:
        def options() -> list[tuple[tuple[_T, Spread], int]]:
            return [((key, part), part.total) for key, part in parts(self.spread_of(unknown)).items()]

        key, self.narrowed[unknown] = self.choose(options)
        return key

    def _split(self, value: Uncertain, key: Callable[[Value], _T]) -> _T:
        def parts(spread: Spread) -> dict[_T, Spread]:
            self.budget.spend(3 * len(spread.weights))
            return spread.split(key)

        return self._narrow(value.unknown, parts)

    def settle(self, value: Value) -> Value:
        (value,) = self.current([value])
        return self._split(value, value.at) if type(value) is Uncertain else value

    def find(self, index: Index, key: Value) -> int | None:
        (key,) = self.current([key])
        if type(key) is not Uncertain:
            return index.find(key)
        if key.view is not None or index.reading != "numbers":
            return self._split(key, lambda value: index.find(key.at(value)))
        shift = key.shift or 0
        return self._narrow(
            key.unknown,
            lambda spread: self.budget.once((spread, index, shift), lambda: self._by_row(spread, index, shift)),
        )

    def _by_row(self, spread: Spread, index: Index, shift: Number) -> dict[int | None, Spread]:
        """A roll plus a constant falls into rows in order, so only the edges need to be searched for."""
        values, start = spread.in_order, 0
        self.budget.spend(len(values) / 4 + len(index.edges))
        ends = [(bisect_left if side == BELOW else bisect_right)(values, edge - shift) for edge, side in index.edges]
        rows: dict[int | None, list[Value]] = defaultdict(list)
        for row, end in zip(index.regions, [*ends, len(values)], strict=True):
            if end > start:
                rows[index.otherwise if row is None else row] += values[start:end]
            start = end
        return {row: spread.only(found) for row, found in rows.items()}

    def apply(self, function: Callable[..., Value], operands: Sequence[Value]) -> Value:
        operands = self.current(operands)
        spreads = {one.unknown: self.spread_of(one.unknown) for one in operands if type(one) is Uncertain}
        if not spreads:
            return function(*operands)
        if (function is add or function is subtract) and (result := self._sum(function, *operands)) is not None:
            return result

        def on_unknowns(*values: Value) -> Value:
            known = dict(zip(spreads, values, strict=True))
            return function(*[one.at(known[one.unknown]) if type(one) is Uncertain else one for one in operands])

        def charged(compute: Callable[[], _T]) -> _T:
            sample = on_unknowns(*[next(iter(spread.weights)) for spread in spreads.values()])
            steps = 6 + sample.denominator.bit_length() / 25 if type(sample) is Fraction else 4
            self.budget.spend(steps * prod(len(spread.weights) for spread in spreads.values()))
            return compute()

        if len(spreads) > 1:
            return Uncertain(self, self._merge(lambda: charged(lambda: _Merger(spreads, on_unknowns))))
        ((unknown, spread),) = spreads.items()
        view = self.remember(lambda: charged(lambda: {value: on_unknowns(value) for value in spread.weights}))
        return Uncertain(self, unknown, view=view)

    def _sum(self, function: Callable[[Value, Value], Value], left: Value, right: Value) -> Uncertain | None:
        """The short cuts for adding: a constant only shifts a roll, and two rolls add up whatever their shifts."""
        if type(left) is not Uncertain and function is add:
            left, right = right, left
        if type(left) is not Uncertain or left.view is not None:
            return None
        if type(right) is not Uncertain:
            return Uncertain(self, left.unknown, function(left.shift or 0, right))
        if right.view is not None or right.unknown is left.unknown:
            return None
        spreads = {one.unknown: self.spread_of(one.unknown) for one in (left, right)}
        first, second = spreads.values()
        bare = operator.add if function is add else operator.sub
        total = self.budget.once((first, bare, second), lambda: first.combine(second, bare, self.budget))
        return Uncertain(
            self, self._merge(lambda: _Merger(spreads, bare, total)), function(left.shift or 0, right.shift or 0)
        )

    def _merge(self, make: Callable[[], _Merger]) -> Unknown:
        merger = self.remember(make)
        self.merged.update(dict.fromkeys(merger.spreads, merger))
        return merger.result

    def answer(self, earlier: Sequence[Asked], key: Hashable, joint: Callable[[], Spread]) -> Spread:
        """The spread of a new question's answer, once the `earlier` answers that it depends on are settled.

        `joint` gives the spread of all the answers together, the new one last, and is kept under `key`.
        """
        settled = tuple([self.settle(asked.answer) for asked in earlier])
        return self.budget.once(("answers", key), lambda: _by_earlier_answers(joint()))[settled]


def _by_earlier_answers(joint: Spread) -> dict[tuple[Value, ...], Spread]:
    parts: dict[tuple[Value, ...], dict[Value, int]] = defaultdict(dict)
    for answers, weight in joint.weights.items():
        parts[answers[:-1]][answers[-1]] = weight
    return {earlier: Spread(weights) for earlier, weights in parts.items()}


def lifted(function: Callable[..., Value]) -> Callable[..., Value]:
    """`function`, made to take undecided values as well."""

    def on_any(*operands: Value) -> Value:
        for operand in operands:
            if isinstance(operand, Undecided):
                return operand.branch.apply(function, operands)
        return function(*operands)

    return on_any
