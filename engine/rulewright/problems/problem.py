"""One mistake, as its author is told of it."""

from typing import Literal, NamedTuple

from rulewright.problems.codes import Code
from rulewright.problems.hints import Hint
from rulewright.problems.mistake import Mistake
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
        if isinstance(hint, Hint):
            hint = Hint.of(hint, hint.remedy, span)
        return cls(source.name, line + 1, column + 1, severity, code.value, message, hint, source.line(line), width)

    @classmethod
    def of(cls, mistake: Mistake, span: Span) -> "Problem":
        """`span` serves if the mistake has no place of its own."""
        return cls.at(mistake.span or span, mistake.code, mistake.message, mistake.hint)

    def __str__(self) -> str:
        headline = f"{self.file}:{self.line}:{self.column}: {self.severity}: {self.message} [{self.code}]"
        return f"{headline} {self.hint}" if self.hint else headline
