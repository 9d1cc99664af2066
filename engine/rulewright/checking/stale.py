"""Tells a slip in a placeholder from what another file has since done to the names in it."""

from collections.abc import Mapping

from rulewright.checking.analysis import Analysis, Symbol
from rulewright.model.settings import Setting
from rulewright.notation.syntax import Node
from rulewright.problems import Code, Problem, Span
from rulewright.problems.wording import quoted


def explain_stale(
    node: Node, setting: Setting, slip: Problem, analysis: Analysis, references: Mapping[Node, Symbol]
) -> tuple[Span, Code, str, str] | None:
    """The warning that takes the place of the error, unless it is its writer's own."""
    if any(part in analysis.rules.borrowed.meanings for part in node.walk()):
        message = f"{quoted('{' + node.span.written + '}')} cannot be filled in where this is borrowed. {slip.message}"
        return node.span, Code.STALE_RULE, message, "Borrow what it names too, or reword it in a house rule."
    return None
