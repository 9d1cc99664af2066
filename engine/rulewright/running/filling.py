"""Fills in the defaults of one sheet, and holds it to its bounds."""

from collections.abc import Container

from rulewright.evaluation.bounds import check_bounds
from rulewright.evaluation.frames import Runner
from rulewright.evaluation.holding import completed
from rulewright.evaluation.sheet_frames import PartialSheet
from rulewright.model.rules import Input
from rulewright.model.values import Value
from rulewright.problems import Code, Mistake, Problem, RuleError

_OF_WHAT_IS_GIVEN = (Code.OUT_OF_BOUNDS, Code.BAD_INPUT)


def filled_in_by(
    run: Runner, given: dict[Input, Value], needed: Container[Input], whose: str | None, whole: Container[Input] = ()
) -> dict[Input, Value]:
    """Every top-level input that has a value. A default that fails only matters if it is `needed`.

    Of those `given`, some may be known to be `whole`.
    """
    frame, values = PartialSheet(run, given), {}
    inputs = run.analysis.rules.inputs.values()

    def report(mistake: Mistake, wanted: Input, is_given: bool) -> None:
        if is_given and mistake.code in _OF_WHAT_IS_GIVEN:
            raise Mistake(
                mistake.code, f"For {whose}, {mistake.message}" if whose else mistake.message, mistake.hint
            ) from None
        if wanted in needed and mistake.code is not Code.MISSING_INPUT:
            raise RuleError([Problem.of(mistake, wanted.span)]) from None

    unfinished = []
    for wanted in (one for one in inputs if one.contents and one in given and one not in whole):
        try:
            frame[wanted] = completed(frame, wanted, given[wanted])
        except Mistake as mistake:
            report(mistake, wanted, is_given=True)
            unfinished.append(wanted)
    for wanted in (one for one in inputs if one not in unfinished):
        try:
            values[wanted] = frame[wanted]
        except Mistake as mistake:
            report(mistake, wanted, is_given=False)
    for wanted in (one for one in values if one.moving_bounds):
        try:
            check_bounds(frame, wanted)
        except Mistake as mistake:
            report(mistake, wanted, is_given=True)
    return values
