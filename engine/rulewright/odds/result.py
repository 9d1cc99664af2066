"""The odds of one action with one set of inputs: worked out exactly, or estimated from rolls."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import sqrt

from rulewright import limits
from rulewright.evaluation.result import Result, named_inputs, plain
from rulewright.model.facts import Facts, Value
from rulewright.model.rules import Action, PlainValue, Step
from rulewright.notation.words import fold_name
from rulewright.odds.explorer import Run
from rulewright.odds.solver import Solver, TooManyPaths
from rulewright.odds.spread import OverBudget, Spread
from rulewright.problems import Code, Mistake, Problem, RuleError

_Z_95 = 1.96


class EffectOdds:
    """One effect's distribution. A flag counts as 1 or 0 in a mean, and text has none."""

    def __init__(self, spread: Spread) -> None:
        self._weights = {value: weight for (value,), weight in spread.weights.items() if value is not None}
        self._total = spread.total

    @cached_property
    def values(self) -> dict[PlainValue, Fraction]:
        """The chance of each value that it can be set to, in order."""
        ordered = sorted(self._weights, key=_place) if self.is_text else sorted(self._weights)
        return {plain(value): Fraction(self._weights[value], self._total) for value in ordered}

    @property
    def is_text(self) -> bool:
        return isinstance(next(iter(self._weights), None), str)

    @property
    def is_flag(self) -> bool:
        return isinstance(next(iter(self._weights), None), bool)

    @cached_property
    def chance(self) -> Fraction:
        """Of being set, and not to false."""
        return Fraction(sum([weight for value, weight in self._weights.items() if value is not False]), self._total)

    @cached_property
    def mean(self) -> Fraction | None:
        """With unset counted as 0."""
        return (
            None
            if self.is_text
            else Fraction(sum([value * weight for value, weight in self._weights.items()]), self._total)
        )

    @property
    def mean_when_set(self) -> Fraction | None:
        weight = sum(self._weights.values())
        return self.mean * self._total / weight if weight and self.mean is not None else None

    def __repr__(self) -> str:
        return f"EffectOdds(chance={float(self.chance):.4g}, values={len(self._weights)})"


def _place(word: str) -> tuple[int, str]:
    return word.rank if isinstance(word, Step) else 0, word


@dataclass(frozen=True)
class Odds:
    """`paths` is None where there are too many to list. `samples` is None unless the figures are estimates."""

    action: str
    inputs: dict[str, PlainValue]
    outcomes: dict[str, Fraction]
    paths: dict[tuple[str, ...], Fraction] | None
    effects: dict[str, EffectOdds]
    error_bound: Fraction
    samples: int | None = None

    def margin(self, chance: Fraction) -> float:
        """How far an estimated chance may be off, 19 times in 20 (by Wilson's interval); 0 for exact odds."""
        if not self.samples:
            return 0
        share, pull = float(chance), _Z_95**2 / self.samples
        reach = sqrt(pull * share * (1 - share) + pull**2 / 4)
        return (reach + abs(0.5 - share) * pull) / (1 + pull)

    def margin_of_mean(self, effect: EffectOdds) -> float:
        if not self.samples or effect.mean is None:
            return 0
        squares = sum(value * value * chance for value, chance in effect.values.items() if not isinstance(value, str))
        return _Z_95 * sqrt(min(Fraction(squares - effect.mean**2, self.samples), Fraction(10**300)))


def _chances(spread: Spread) -> dict[Value, Fraction]:
    return {value: Fraction(weight, spread.total) for (value,), weight in spread.weights.items()}


def _odds(
    facts: Facts,
    action: Action,
    inputs: dict[str, PlainValue],
    spreads: dict[str, Spread],
    error: Fraction,
    samples: int | None = None,
) -> Odds:
    names = facts.outcomes[action]
    outcomes = dict.fromkeys(names.values(), Fraction(0))
    outcomes |= {str(name): chance for name, chance in _chances(spreads["outcome"]).items()}
    places = {name: position for position, name in enumerate(outcomes)}
    paths = None
    if "path" in spreads:
        by_outcome = sorted(_chances(spreads["path"]).items(), key=lambda path: places[path[0][0]])
        paths = {tuple(map(str, path)): chance for path, chance in by_outcome}
    effects = {spelling: EffectOdds(spreads[name]) for name, spelling in facts.effects[action].items()}
    return Odds(action.name, inputs, outcomes, paths, effects, error, samples)


def exact_odds(solver: Solver, action: Action, inputs: dict[str, PlainValue]) -> Odds:
    facts, run = solver.facts, Run(action, tuple(inputs.items()))
    solver.budget.left = limits.ODDS_WORK
    try:
        spreads = {field: solver.joint(run, (field,)) for field in ("outcome", *facts.effects[action])}
        for spread in spreads.values():
            # Each value is to become a fraction in lowest terms, and then a line of a report.
            solver.budget.spend(15 * len(spread.weights), spread.total, spread.total)
        with suppress(TooManyPaths):
            spreads["path"] = solver.joint(run, ("path",))
        return _odds(
            facts, action, named_inputs(facts, action, solver.pass_of(run, 0).inputs), spreads, solver.error(run)
        )
    except OverBudget:
        message = "The exact odds of this are past the limit of work for one cell, about ten seconds' worth."
        hint = "`--sample 10000` estimates them from that many rolls."
        raise RuleError([Problem.at(action.span, Code.LIMIT, message, hint)]) from None
    except Mistake as mistake:
        raise RuleError([Problem.of(mistake, action.span)]) from None


def estimated_odds(facts: Facts, action: Action, rolls: Iterable[Result]) -> Odds:
    counts: dict[str, Counter[Value]] = {field: Counter() for field in ("outcome", "path", *facts.effects[action])}
    samples, inputs = 0, {}
    for result in rolls:
        samples, inputs = samples + 1, result.inputs
        fields = {fold_name(name): value for name, value in result.effects.items()}
        for field, value in (fields | {"outcome": result.outcome, "path": tuple(result.path)}).items():
            counts[field][value,] += 1
    spreads = {field: Spread(dict(counted), samples) for field, counted in counts.items()}
    return _odds(facts, action, inputs, spreads, Fraction(0), samples)
