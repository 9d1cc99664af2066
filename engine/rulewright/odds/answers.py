"""The odds of one run, worked out exactly."""

from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import partial
from math import inf
from typing import NamedTuple

from rulewright.checking.analysis import Analysis
from rulewright.evaluation.frames import Run
from rulewright.model.characters import LaterPlace, Place, figure_in
from rulewright.model.rules import Action, PlainValue
from rulewright.model.values import Kind, Value
from rulewright.notation.words import fold_name
from rulewright.odds.budget import Budget, OverBudget
from rulewright.odds.dice.spread import Solved, Spread, mix
from rulewright.odds.explore.endings import AFTER, Fields, Query
from rulewright.odds.graph.rewards import Solution, TooManyPaths
from rulewright.odds.possible import Possible
from rulewright.odds.result import EffectOdds, Odds
from rulewright.odds.solver import Solver
from rulewright.running.participants import Participants
from rulewright.running.result import named_inputs

_SHARE_FOR_TALLIES = 0.4


class Figures(NamedTuple):
    """Besides the outcomes. `effects` and `places` are folded names; with no `places`, all are wanted."""

    effects: Fields
    paths: bool
    places: frozenset[str] | None = None

    def query(self, analysis: Analysis, action: Action) -> Query:
        """Without follow-ups, a path is just its outcome."""
        has_paths = self.paths and action.has_paths
        has_places = self.places != frozenset() and action in analysis.roles and bool(analysis.roles[action].sets)
        return Query(("outcome", *["path"] * has_paths, *self.effects, *[AFTER] * has_places), is_last=True)

    def places_of(self, participants: Participants | None) -> dict[str, Place | LaterPlace]:
        places = participants.places if participants else {}
        return {name: place for name, place in places.items() if self.places is None or fold_name(name) in self.places}

    def after(self, participants: Participants | None, worlds: Spread) -> dict[str, EffectOdds]:
        found = {name: EffectOdds(_held_at(place, worlds)) for name, place in self.places_of(participants).items()}
        return self.without_absentees(participants, found)

    def without_absentees(
        self, participants: Participants | None, after: dict[str, EffectOdds]
    ) -> dict[str, EffectOdds]:
        """Newcomers who never come, unless they were asked about."""
        later = {name for name, place in self.places_of(participants).items() if type(place) is LaterPlace}
        return {name: odds for name, odds in after.items() if self.places or name not in later or odds.values != {}}


def _held_at(place: Place | LaterPlace, worlds: Spread) -> Spread:
    """After a last `set`, a place may hold the spread of its values."""
    held = worlds.map(lambda ended: figure_in(ended[0], place))
    parts = [(weight, one if type(one) is Spread else Spread.certain(one)) for one, weight in held.weights.items()]
    return mix(parts, held.total, Budget(inf)).in_tuples


def exact_odds(
    solver: Solver,
    run: Run,
    participants: Participants | None,
    wanted: Figures,
    query: Query,
    given: Solution | None = None,
) -> Odds:
    """From the run's start, unless a solution is `given`. Raises OverBudget, or a Mistake that a roll can meet."""
    action = run.action
    world = participants.world if participants else None
    known, inputs = solver.begin(run, world)
    solution = given or solver.solution_from(run, world, query, known, inputs)
    figures = solver.memo.once((solution, wanted), lambda: _figures(solver, action, solution, wanted))
    is_cut = figures[3] or any(effect.cut for effect in figures[2].values())
    possible = Possible(solver.analysis, action, known) if is_cut else None
    odds = odds_of(solver, action, named_inputs(solver.programs[action], inputs, participants), *figures, possible)
    return (
        replace(odds, after=wanted.after(participants, _ends(solution, AFTER).spread))
        if AFTER in query.fields
        else odds
    )


def _figures(
    solver: Solver, action: Action, solution: Solution, wanted: Figures
) -> tuple[Spread, Spread | None, dict[str, EffectOdds], Fraction]:
    budget, rules = solver.budget, solver.analysis.rules
    outcomes = _ends(solution, "outcome")
    errors, effects = [_error(outcomes)], {}

    def listed(field: str) -> Solved:
        solved = solution.solve((field,))
        # Each value is to become a fraction in lowest terms, and then a line of a report.
        budget.spend(15 * solved.spread.size, solved.spread.total, solved.spread.total)
        return solved

    types = solver.analysis.results[action].fields
    can_tally = [
        name
        for name in (wanted.effects if action.is_a_chain else ())
        if types[name].kind is Kind.NUMBER and rules.combine_of(name) in ("sum", "last", None)
    ]
    paths = None
    if "path" in solution.fields:
        with suppress(TooManyPaths):
            errors.append(_error(solved := solution.solve(("path",))))
            paths = solved.spread
    spreads: dict[str, Solved | None] = {name: listed(name) for name in wanted.effects if name not in can_tally}
    for_tallies = budget.available * _SHARE_FOR_TALLIES
    for name in can_tally:
        allowance = (budget.available - for_tallies) / (1 if name == can_tally[-1] else 2)
        spreads[name] = budget.attempt(partial(listed, name), allowance)
    for name, whole in spreads.items():
        tally = solution.tally(name) if name in can_tally and (not whole or whole.spread.dropped) else None
        if not (whole or tally):
            raise OverBudget
        errors += [whole.blurred if tally else _error(whole)] if whole else []
        effects[name] = EffectOdds(whole.spread if whole else None, tally)
    return outcomes.spread, paths, effects, Fraction(max({id(error): error for error in errors}.values()))


def _ends(solution: Solution, field: str) -> Solved:
    """The outcome and the sheets come of one flow."""
    if AFTER not in solution.fields:
        return solution.solve((field,))
    solved = solution.solve(("outcome", AFTER))
    return Solved(solved.spread.map(lambda values: (values[field == AFTER],)), solved.blurred)


def _error(solved: Solved) -> Fraction | int:
    dropped = solved.spread.dropped
    return solved.blurred + dropped if dropped else solved.blurred


def _chances(spread: Spread) -> dict[Value, Fraction]:
    return {value: Fraction(weight, spread.total) for (value,), weight in spread.weights.items()}


def odds_of(
    solver: Solver,
    action: Action,
    inputs: dict[str, PlainValue],
    outcomes: Spread,
    paths: Spread | None,
    effects: dict[str, EffectOdds],
    error: Fraction,
    possible: Possible | None = None,
) -> Odds:
    results = solver.analysis.results[action]
    chances = dict.fromkeys(map(str, results.outcomes.values()), Fraction(0))
    chances |= {str(name): chance for name, chance in _chances(outcomes).items()}
    listed = None
    if paths:
        places = {name: position for position, name in enumerate(chances)}
        by_outcome = sorted(_chances(paths).items(), key=lambda path: places[path[0][0]])
        listed = {tuple(map(str, path)): chance for path, chance in by_outcome}
    elif not action.has_paths:
        listed = {(name,): chance for name, chance in chances.items() if chance}
    spelt = {spelling: effects[name] for name, spelling in results.effects.items() if name in effects}
    return Odds(action.name, inputs, chances, listed, spelt, error, possible=possible)
