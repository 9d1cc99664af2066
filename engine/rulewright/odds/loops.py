"""How many passes of `again` to follow, and how much chance that leaves out."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from itertools import count, islice
from typing import NamedTuple

from rulewright import limits
from rulewright.evaluation.actions import WAY_OUT_HINT
from rulewright.odds.explorer import Run
from rulewright.odds.spread import Budget
from rulewright.problems import Code, Mistake

# For a state and the passes before it: the error of one pass, and the chance of each next state, or of None.
NextPass = Callable[[Run, int], tuple[Fraction, Iterable[tuple[Fraction, Run | None]]]]

# A loop with a counter may be about to end, and is then worth following to its end to be exact.
_PASSES_AHEAD = 200
_STATES_AHEAD = 4_000


class _Stage(NamedTuple):
    passes: int
    error: Fraction
    left: Fraction
    states: int
    repeats: bool


def follow_loop(run: Run, step: NextPass, counts_passes: bool, budget: Budget) -> tuple[int, Fraction]:
    error, moves = step(run, 0)
    if not any(state for _, state in moves):
        return 1, error
    stages = _stages(run, step, counts_passes, budget)
    cut = next(stage for stage in stages if stage.left < limits.NEGLIGIBLE)
    if cut.left and not cut.repeats:
        cut = _end_if_near(stages) or cut
    return cut.passes, cut.error + cut.left


def _end_if_near(stages: Iterator[_Stage]) -> _Stage | None:
    states = 0
    try:
        for stage in islice(stages, _PASSES_AHEAD):
            states += stage.states
            if not stage.left or states > _STATES_AHEAD:
                return None if stage.left else stage
    except Mistake:
        pass  # It lies beyond the cut.
    return None


def _stages(run: Run, step: NextPass, counts_passes: bool, budget: Budget) -> Iterator[_Stage]:
    chances, error, repeats = {run: Fraction(1)}, Fraction(0), False
    comes_from: dict[Run | None, set[Run]] = defaultdict(set)
    seen = {run}
    for passes in count():
        if passes >= limits.PASSES:
            raise _endless(run, f"it may go past the limit of {limits.PASSES:,} passes")
        arriving: dict[Run, Fraction] = defaultdict(Fraction)
        for state, chance in chances.items():
            own_error, moves = step(state, passes)
            error += chance * own_error if own_error else 0
            for share, after in moves:
                comes_from[after].add(state)
                if after:
                    budget.spend(10, chance.denominator, chance.denominator)
                    arriving[after] += chance * share
        chances = arriving
        if not counts_passes and not repeats and (repeats := seen.issuperset(chances)):
            _require_a_way_out(run, seen, comes_from)
        seen.update(chances)
        yield _Stage(passes + 1, error, sum(chances.values(), Fraction(0)), len(chances), repeats)


def _require_a_way_out(run: Run, states: set[Run], comes_from: dict[Run | None, set[Run]]) -> None:
    can_end: set[Run] = set()
    waiting = list(comes_from[None])
    while waiting:
        if (state := waiting.pop()) not in can_end:
            can_end.add(state)
            waiting += comes_from[state]
    if can_end != states:
        raise _endless(run, f"some passes have no way out, and would run into the limit of {limits.PASSES:,} passes")


def _endless(run: Run, reason: str) -> Mistake:
    span = next(outcome.span for outcome in run.action.outcomes if outcome.again is not None)
    return Mistake(Code.ENDLESS_LOOP, f"`{run.action.name}` may never end: {reason}.", WAY_OUT_HINT, span)
