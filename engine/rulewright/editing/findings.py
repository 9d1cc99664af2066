"""Problems as an editor shows them: with their fixes, and with advice that `check` does not give."""

from collections.abc import Container
from typing import NamedTuple

from rulewright.editing.answers import Fix, Position
from rulewright.editing.assistant import Assistant
from rulewright.editing.pitfalls import unguarded_bounds
from rulewright.editing.stale_examples import update_of
from rulewright.examples import Tested, run_examples
from rulewright.problems import Problem
from rulewright.ruleset import Ruleset

_MOST_RUN_UNASKED = 30


class Finding(NamedTuple):
    """`drop` takes away the example that the problem lies in."""

    problem: Problem
    fix: Fix | None = None
    drop: Fix | None = None

    @property
    def start(self) -> Position:
        return Position(self.problem.line - 1, self.problem.column - 1)

    @property
    def end(self) -> Position:
        return Position(self.problem.line - 1, self.problem.column - 1 + self.problem.width)


def finding_of(assistant: Assistant, problem: Problem, update: Fix | None = None) -> Finding:
    fix, drop = update or assistant.fix_for(problem), assistant.drop_for(problem)
    return Finding(problem._replace(hint=fix.cause) if fix and fix.cause else problem, fix, drop)


def failures_of(assistant: Assistant, tested: Tested) -> list[Finding]:
    """A hint that names a command is of no use here."""
    update = update_of(tested)
    problems = (one._replace(hint=None) if "`rulewright " in (one.hint or "") else one for one in tested.problems)
    return [finding_of(assistant, problem, update) for problem in problems]


def advice_on(assistant: Assistant, ruleset: Ruleset | None, own_files: Container[str]) -> list[Finding]:
    """Warnings about the author's own files that only an editor gives. Examples of odds are too slow for it."""
    if not ruleset:
        return []
    examples = ruleset.analysis.rules.examples
    quick = [one for one in examples if one.span.source.name in own_files and not (one.odds or one.means)]
    tested = run_examples(ruleset, quick[:_MOST_RUN_UNASKED])
    stale = [found for one in tested if one.problems for found in failures_of(assistant, one)]
    pitfalls = [finding_of(assistant, one) for one in unguarded_bounds(ruleset.analysis) if one.file in own_files]
    return [*pitfalls, *(one._replace(problem=one.problem._replace(severity="warning")) for one in stale)]
