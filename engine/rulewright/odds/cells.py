"""The odds of each cell of a sweep in turn: exact within the limit of work, and past it refused or estimated."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache, partial

from rulewright import limits
from rulewright.checking.analysis import Analysis
from rulewright.evaluation.frames import Run
from rulewright.model.rules import Action, PlainValue
from rulewright.model.showing import show_as_typed
from rulewright.notation.ranges import meaning_of_key
from rulewright.notation.words import fold_name
from rulewright.odds.answers import Figures, exact_odds
from rulewright.odds.best.play import BestPlay
from rulewright.odds.budget import Budget
from rulewright.odds.estimates.estimate import Estimate
from rulewright.odds.explore.lowering import LoweredForOdds
from rulewright.odds.from_there import FromThere, SamplerFromThere
from rulewright.odds.options import OddsOptions
from rulewright.odds.result import Odds
from rulewright.odds.solver import Solver
from rulewright.problems import Code, Mistake, Problem, RuleError, UsageError
from rulewright.problems.wording import quoted, suggest
from rulewright.running.answering import NoUsualAnswer
from rulewright.running.participants import Participants
from rulewright.running.result import Game, Start
from rulewright.running.sampling import Sampler

# Of exact work: about a third of a second.
_WORK_BETWEEN_PREVIEWS = 300_000


def follow_ups_of(analysis: Analysis, action: Action) -> list[Action]:
    """At any remove."""
    found = [action]
    for one in found:
        callees = (analysis.callee(then.call) for outcome in one.outcomes for then in outcome.follow_ups)
        found += [callee for callee in dict.fromkeys(callees) if callee and callee not in found]
    return found[1:]


def names_in_odds(analysis: Analysis, action: Action) -> list[str] | None:
    """Those of its outcomes, follow-ups and effects; None if an outcome can be any text."""
    chain = [analysis.results[one] for one in (action, *follow_ups_of(analysis, action))]
    if any(results.fields["outcome"].words is None for results in chain):
        return None
    return [*(name for results in chain for name in results.outcomes.values()), *chain[0].effects.values()]


def is_a_place(analysis: Analysis, action: Action, name: str) -> bool:
    """Whether it is like `size`, `target.size` or `rivals.2.size`, and of an input that the action can change."""
    with suppress(Mistake):
        wanted = analysis.find_input(action, name)
        return action in analysis.roles and any(
            one is wanted for _, one in analysis.roles[action].sets | analysis.given_to_newcomers(action)
        )
    return False


def no_such_figure(name: str, known: Iterable[str]) -> UsageError:
    hint = "Give `--only` once for each name." if "," in name else suggest(name, dict.fromkeys(known))
    return UsageError(f"There is no outcome, effect or place called {quoted(name)}.", hint)


def wanted_by(analysis: Analysis, action: Action, only: Iterable[str] | None) -> Figures:
    effects = analysis.results[action].effects
    if only is None:
        return Figures(tuple(effects), paths=True)
    if not isinstance(only, Iterable):
        raise UsageError("`only` is a list of outcomes and effects.")
    names = {meaning_of_key(str(name)): str(name) for name in ([only] if isinstance(only, str) else only)}
    places = {meaning: fold_name(name) for meaning, name in names.items() if is_a_place(analysis, action, name)}
    if (known := names_in_odds(analysis, action)) is not None:
        for meaning in names.keys() - map(meaning_of_key, known) - places.keys():
            raise no_such_figure(names[meaning], known)
    later = (name for one in follow_ups_of(analysis, action) for name in analysis.results[one].outcomes.values())
    paths = known is None or any(meaning_of_key(name) in names for name in later)
    return Figures(
        tuple([name for name in effects if meaning_of_key(name) in names]), paths, frozenset(places.values())
    )


def _require_places(wanted: Figures, participants: Participants) -> None:
    if absent := (wanted.places or frozenset()) - set(map(fold_name, participants.places)):
        raise no_such_figure(min(absent), participants.places)


class Cells:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._lowered = LoweredForOdds(game.lowered)

    def cells(
        self,
        action: Action,
        runs: Iterable[tuple[Mapping[str, PlainValue], Run, Participants | None]],
        wanted: Figures,
        options: OddsOptions,
        first_stream: int,
        count: int,
    ) -> Iterator[Odds]:
        """Each of the `count` runs comes with the values that are varied for it. Their estimates share their dice."""
        limit, work, query = limits.ODDS_WORK * options.effort, 0.0, wanted.query(self._game.programs.analysis, action)
        watcher = _Watcher(options, limit)
        budget = Budget(limit, watcher if watcher.is_needed else None)
        solver = Solver(self._lowered, self._game.programs, budget, self._game.analysis.minds_order(action))
        sampler = cache(partial(Sampler, self._game))

        is_scripted = any(options.script) or options.wants_next
        may_estimate = not options.aim and (options.sample or options.may_estimate)

        def exact(start: Start) -> Odds | None:
            there = FromThere(self._game, start, options.script) if is_scripted else None
            if options.aim:
                return BestPlay(solver, start.participants, options.aim, there).odds(wanted)
            solution = there.solution(solver, start.world, query) if there else None
            return exact_odds(solver, *start, wanted, query, solution)

        def estimate_of(run: Run, participants: Participants | None) -> Estimate:
            own = SamplerFromThere(self._game, Start(run, participants), options.script) if is_scripted else sampler()
            return Estimate(solver, own, run, participants, wanted, options, first_stream, count)

        names = None
        for setting, run, participants in runs:
            if participants and names != (names := [one.name for one in participants.individuals]):
                solver.forget()  # A character's name is no part of any state, but can be of a result.
            odds = None
            if participants and options.needs_places:
                _require_places(wanted, participants)
            estimate: Callable[[], Estimate] = partial(estimate_of, run, participants)
            estimate = cache(estimate) if options.preview else estimate
            try:
                if not options.sample:
                    watcher.begin(estimate)
                    solver.budget.renew(limit)
                    odds = solver.budget.attempt(partial(exact, Start(run, participants)), limit)
                    work += limit - solver.budget.left
                if work > limits.ODDS_WORK / 4:
                    # What a solver keeps grows with its work.
                    solver.forget()
                    work = 0
                if not odds and may_estimate:
                    odds = estimate().finish()
                elif not odds:
                    raise _past_the_limit(options, action, solver.analysis)
            except Mistake as mistake:
                where = ", ".join(f"{name}={show_as_typed(value)}" for name, value in setting.items())
                problem = Problem.of(mistake, action.span)
                raise RuleError(
                    [problem._replace(message=problem.message + f" This is with {quoted(where)}." * bool(where))]
                ) from None
            yield odds


class _Watcher:
    """Passes on the progress of an exact attempt and, if previews are wanted, slips in rolls now and then."""

    def __init__(self, options: OddsOptions, limit: float) -> None:
        self._progress, self._limit = options.progress, limit
        self._previews = bool(options.preview and options.may_estimate and not options.aim)
        self.is_needed = bool(self._progress or self._previews)

    def begin(self, estimate: Callable[[], Estimate]) -> None:
        self._estimate, self._due = estimate, float(_WORK_BETWEEN_PREVIEWS)

    def __call__(self, share: float) -> None:
        if self._previews and share * self._limit >= self._due:
            self._due = share * self._limit + _WORK_BETWEEN_PREVIEWS
            # A preview changes no answer. If the mistake matters, it is met again.
            with suppress(Mistake, NoUsualAnswer):
                self._estimate().sharpen()
        if self._progress:
            self._progress(share)


def _past_the_limit(options: OddsOptions, action: Action, analysis: Analysis) -> Mistake:
    effort = options.effort
    limit = "about ten seconds' worth" if effort == 1 else f"at an effort of {float(effort):g}"
    if options.aim:
        hint = (
            f"It is never estimated. `--effort {float(5 * effort):g}` allows five times as much work. "
            "Fewer dice take less, and so does starting from a roll, with `--dice`."
        )
        if any(isinstance(one, Action) and one.loops for one in analysis.needed_by(action)):
            hint += " A total that can grow for ever needs an end, such as a target."
        return Mistake(Code.LIMIT, f"Best play of this is past the limit of work, {limit}.", hint)
    hint = (
        f"`--effort {float(5 * effort):g}` allows five times as much, `--only` leaves out what you do not need, "
        "and `--sample 10000` estimates them from that many rolls."
    )
    return Mistake(Code.LIMIT, f"The exact odds of this are past the limit of work, {limit}.", hint)
