"""The goal of best play as a figure, and what the odds assume of questions."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from typing import TYPE_CHECKING

from rulewright.model.questions import asked_input_of
from rulewright.model.rules import PlainValue
from rulewright.model.values import Definition
from rulewright.notation.syntax import Constant
from rulewright.odds.result import Odds
from rulewright.problems.wording import all_of, joined
from rulewright.reports.figures import show_mean, show_percent
from rulewright.reports.measures import UNKNOWN, Measure, measures_of

if TYPE_CHECKING:
    from rulewright.reports.odds import Sweep

BEST, USUAL = "best play", "usual answers"


def goal_of(*sweeps: "Sweep") -> Measure | None:
    """That of the first which is of best play."""
    for sweep in sweeps:
        if goal := sweep.cells[0].goal:
            if goal.kind == "outcome":
                return Measure("outcome", goal.name, sweep.analysis.title_of_outcome(sweep.action, goal.name))
            named = measures_of(sweep.analysis, sweep.cells, [goal.name])
            return next(one for one in named if one.is_effect and one.is_place == (goal.kind == "place"))
    return None


def with_best_play(goal: Measure, odds: Odds) -> Fraction:
    """One side of a comparison may have nothing to play."""
    return odds.goal.value if odds.goal else goal.of(odds)


def with_the_usual(goal: Measure, odds: Odds) -> Fraction | None:
    return odds.goal.usual if odds.goal else goal.of(odds)


def show_goal(goal: Measure, value: Fraction | None) -> str:
    return UNKNOWN if value is None else show_mean(value) if goal.kind == "mean" else show_percent(value)


def show_goal_change(goal: Measure, before: Fraction | None, after: Fraction | None) -> str:
    return UNKNOWN if before is None or after is None else goal.show_change(after - before)


def assumed(*sweeps: "Sweep") -> str:
    """How the questions are answered, and where the odds start, in one sweep or on both sides of a comparison."""
    return " ".join([*_from_where(sweeps), *_who_answers(sweeps)])


def _who_answers(sweeps: "tuple[Sweep, ...]") -> Iterator[str]:
    fixed, others = defaultdict[str, set[PlainValue]](set), dict[str, None]()
    for sweep in sweeps:
        analysis, action = sweep.analysis, sweep.action
        given = {name: analysis.questions_called(action, name) for odds in sweep.cells for name in odds.inputs}
        for name in filter(given.get, given):
            fixed[sweep.question_called(name)] |= {odds.inputs[name] for odds in sweep.cells}
        answered = {step for steps in given.values() for step in steps}
        answered |= {step for step in action.all_steps if _is_declared(step, sweep)}
        others |= {
            sweep.question_called(step.name): None
            for step in analysis.questions.get(action, ())
            if step not in answered
        }
    aim, goal = next((sweep.aim for sweep in sweeps if sweep.aim), None), goal_of(*sweeps)
    if aim and goal:
        friends, foes = ([*map(sweeps[0].side_called, side)] for side in (aim.for_, aim.against))
        who = f" by {all_of(friends)}" * bool(friends)
        end = "lowest" if aim.is_least else "highest"
        figure = goal.label if goal.kind == "mean" else f"chance of {goal.label}"
        yield f"With best play{who} for the {end} {figure}{f', against {all_of(foes)}' * bool(foes)}."
        if any(odds.goal and odds.goal.has_bystanders for sweep in sweeps for odds in sweep.cells):
            yield "Everyone else gives the usual answers."
    elif others and any(sweep.script.answers for sweep in sweeps):
        yield "Later questions get their usual answers."
    elif others:
        yield f"With the usual answer{'s' * (len(others) > 1)} to {joined(others)}."
    for name, (first, *more) in fixed.items():
        answer = "the one shown" if more else sweeps[0].answer_called(first)
        yield f"The answer to {name} is always {answer}, if it is on offer."


def _is_declared(step: Definition, sweep: "Sweep") -> bool:
    """Whether it asks for an input that is somewhere not at its default."""
    if not ((wanted := asked_input_of(step)) and isinstance(wanted.default, Constant)):
        return False
    return any(odds.inputs[wanted.name] != wanted.default.value for odds in sweep.cells)


def _from_where(sweeps: "tuple[Sweep, ...]") -> Iterator[str]:
    dice, answers = max((sweep.script for sweep in sweeps), key=lambda script: len(script.answers))
    parts = [
        f"the {one if len(given) == 1 else many} {', '.join(map(str, given))}"
        for given, one, many in ((dice, "die", "dice"), (answers, "answer", "answers"))
        if given
    ]
    if parts:
        yield f"These odds start after {' and '.join(parts)}."
