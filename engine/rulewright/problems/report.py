"""The problem record, and the list that gathers them."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Literal, NamedTuple

from rulewright import limits
from rulewright.problems.codes import Code
from rulewright.problems.errors import Mistake, RuleError
from rulewright.problems.source import Span

Severity = Literal["error", "warning"]


class Problem(NamedTuple):
    """One mistake in a file. `line` and `column` count from 1, and `width` characters are at fault."""

    file: str
    line: int
    column: int
    severity: Severity
    code: str
    message: str
    hint: str | None
    source_line: str
    width: int

    @classmethod
    def at(
        cls, span: Span, code: Code, message: str, hint: str | None = None, severity: Severity = "error"
    ) -> "Problem":
        line, column, width = span.locate()
        source = span.source
        return cls(source.name, line + 1, column + 1, severity, code.value, message, hint, source.line(line), width)

    @classmethod
    def of(cls, mistake: Mistake, span: Span) -> "Problem":
        """`span` serves if the mistake has no place of its own."""
        return cls.at(mistake.span or span, mistake.code, mistake.message, mistake.hint)

    def __str__(self) -> str:
        headline = f"{self.file}:{self.line}:{self.column}: {self.severity}: {self.message} [{self.code}]"
        return f"{headline} {self.hint}" if self.hint else headline


class Report:
    """Gathers problems, one for each place and code, however often aliases or calls lead there."""

    def __init__(self) -> None:
        self._found: dict[tuple[Span, Code], Problem] = {}
        # Folded names of definitions that were reported as broken: using one is no second mistake.
        self.excused: set[str] = set()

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
