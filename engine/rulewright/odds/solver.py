"""Puts passes and follow-ups together into the spread of whatever is asked of a run."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import reduce
from operator import add
from typing import NamedTuple

from rulewright import limits
from rulewright.evaluation.formulas import check_text
from rulewright.evaluation.operators import combiner
from rulewright.model.facts import Facts, Value
from rulewright.odds.explorer import Ending, Explorer, Fields, Pass, Pending, Run
from rulewright.odds.loops import follow_loop
from rulewright.odds.spread import Budget, Spread, mix


class TooManyPaths(Exception):
    pass


class _Course(NamedTuple):
    passes: int
    error: Fraction


class Solver:
    """Each run is explored once, and each set of its fields is put together once, for every cell of a sweep."""

    def __init__(self, facts: Facts) -> None:
        self.facts = facts
        self.budget = Budget()

    def pass_of(self, run: Run, passes: int, fields: Fields = ()) -> Pass:
        passes = passes if run.action in self.facts.reads_passes else 0
        once, budget = self.budget.once, self.budget
        found = once((run, passes), lambda: Explorer(self.facts, run, self, budget).explore(passes, ()))
        if (found.is_tangled and len(fields) > 1) or (found.lacks_roll and "roll" in fields):
            return once((run, passes, fields), lambda: Explorer(self.facts, run, self, budget).explore(passes, fields))
        return found

    def error(self, run: Run, fields: Fields = ()) -> Fraction:
        """The chance of meeting an endless chain where it was cut."""
        return self._course(run, fields).error

    def kept(self, run: Run) -> Fraction:
        """The chance that is left once endless loops are dropped."""
        spread = self.joint(run, ())
        return Fraction(sum(spread.weights.values()), spread.total)

    def _course(self, run: Run, fields: Fields = ()) -> _Course:
        def step(state: Run, passes: int) -> tuple[Fraction, Iterable[tuple[Fraction, Run | None]]]:
            found = self.pass_of(state, passes, fields)
            errors = [
                chance * error
                for chance, end in found.endings
                for then in end.follow_ups
                if (error := self.error(then))
            ]
            return sum(errors, found.error), [(chance, end.again) for chance, end in found.endings]

        counts_passes = run.action in self.facts.reads_passes
        return self.budget.once(
            ("course", run, fields), lambda: _Course(*follow_loop(run, step, counts_passes, self.budget))
        )

    def joint(self, run: Run, fields: Fields) -> Spread:
        """Its values are tuples with one entry for each of `fields`, which is None where that is unset."""
        return self.budget.once(("joint", run, fields), lambda: self._joint(run, fields))

    def _joint(self, run: Run, fields: Fields) -> Spread:
        budget = self.budget
        carried: dict[Run, Spread | None] = {run: None}
        ended: list[tuple[Fraction, Spread]] = []
        for passes in range(self._course(run).passes):
            arriving: dict[Run, list[tuple[Fraction, Spread]]] = defaultdict(list)
            for state, so_far in carried.items():
                for chance, ending in self.pass_of(state, passes, fields).endings:
                    spread = self._own(ending, fields)
                    if so_far:
                        spread = so_far.combine(spread, self._joiner(fields), budget)
                    for follow_up in ending.follow_ups:
                        spread = self._followed(spread, follow_up, fields)
                    (arriving[ending.again] if ending.again else ended).append((chance, spread))
            carried = {state: mix(parts, budget) for state, parts in arriving.items()}
        return mix(ended, budget)

    def _followed(self, spread: Spread, follow_up: Run, fields: Fields) -> Spread:
        # Of a follow-up, the outcome and the roll are not read, and effects that it never sets need no work.
        sets = self.facts.effects[follow_up.action]
        read = tuple([field for field in fields if field == "path" or field in sets])
        following = self.joint(follow_up, read)
        if read != fields:
            following = following.map(lambda values: tuple(map(dict(zip(read, values, strict=True)).get, fields)))
        if fields == ("path",) and len(spread.weights) * len(following.weights) > limits.ODDS_PATHS:
            raise TooManyPaths
        return spread.combine(following, self._joiner(fields), self.budget)

    def _own(self, ending: Ending, fields: Fields) -> Spread:
        values = tuple(map(ending.fields.get, fields))
        if Pending not in map(type, values):
            return Spread({values: 1}, 1)
        spreads = {value.value.unknown: value.spread for value in values if type(value) is Pending}
        cases = reduce(
            lambda one, other: one.combine(other, add, self.budget),
            [spread.map(lambda value: (value,)) for spread in spreads.values()],
        )
        self.budget.spend(2 * len(cases.weights) * len(fields))
        places = {unknown: position for position, unknown in enumerate(spreads)}
        readers = [
            (value.value.at, places[value.value.unknown]) if type(value) is Pending else None for value in values
        ]
        return cases.map(
            lambda case: tuple(
                [reader[0](case[reader[1]]) if reader else value for reader, value in zip(readers, values, strict=True)]
            )
        )

    def _joiner(self, fields: Fields) -> Callable[[Value, Value], Value]:
        joins = [add if field == "path" else combiner(self.facts.combines.get(field)) for field in fields]

        def join(earlier: tuple[Value, ...], later: tuple[Value, ...]) -> tuple[Value, ...]:
            joined = []
            for how, one, other in zip(joins, earlier, later, strict=True):
                joined.append(other if one is None else one if other is None else how(one, other))
                if isinstance(joined[-1], str | tuple):
                    check_text(len(joined[-1]))
                    self.budget.spend(len(joined[-1]) / 10)
            return tuple(joined)

        return join
