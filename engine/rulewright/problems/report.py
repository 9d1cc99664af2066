"""The list that gathers problems."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from rulewright import limits
from rulewright.problems.codes import Code
from rulewright.problems.errors import RuleError
from rulewright.problems.mistake import Mistake
from rulewright.problems.problem import Problem, Severity
from rulewright.problems.source import Span


class Report:
    """Gathers problems, one for each place and code, however often aliases or calls lead there."""

    def __init__(self) -> None:
        self._found: dict[tuple[Span, Code], Problem] = {}

    def add(self, severity: Severity, span: Span, code: Code, message: str, hint: str | None = None) -> None:
        earlier = self._found.get((span, code))
        if earlier and (earlier.severity == "error" or severity == "warning"):
            return
        if len(self._found) >= limits.PROBLEMS:
            last = Problem.at(span, Code.LIMIT, f"Checking stops at the limit of {limits.PROBLEMS:,} problems.")
            raise RuleError([*self.problems, last])
        self._found[span, code] = Problem.at(span, code, message, hint, severity)

    def error(self, span: Span, code: Code, message: str, hint: str | None = None) -> None:
        self.add("error", span, code, message, hint)

    def warning(self, span: Span, code: Code, message: str, hint: str | None = None) -> None:
        self.add("warning", span, code, message, hint)

    def note(self, mistake: Mistake, span: Span) -> None:
        self.error(mistake.span or span, mistake.code, mistake.message, mistake.hint)

    def errors(self) -> list[tuple[Span, Problem]]:
        return [(span, problem) for (span, _), problem in self._found.items() if problem.severity == "error"]

    def copy(self) -> "Report":
        other = Report()
        other._found = dict(self._found)
        return other

    def retract_line(self, span: Span) -> None:
        """Forget what was found on this line, as something has turned up that explains it."""
        self._found = {key: problem for key, problem in self._found.items() if key[0][:2] != span[:2]}

    @contextmanager
    def catching(self, span: Span) -> Iterator[None]:
        """Report a mistake in the block, at `span` if it has no place of its own, and carry on after the block."""
        try:
            yield
        except Mistake as mistake:
            self.note(mistake, span)

    @property
    def problems(self) -> list[Problem]:
        return in_file_order(self._found.values())

    @property
    def failed(self) -> bool:
        return any(problem.severity == "error" for problem in self._found.values())


def in_file_order(problems: Iterable[Problem]) -> list[Problem]:
    return sorted(set(problems), key=lambda problem: problem[:6])
