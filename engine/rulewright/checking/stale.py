"""Tells a slip in a placeholder from what another file has since done to the names in it."""

from collections.abc import Mapping

from rulewright.checking.analysis import Analysis, Symbol
from rulewright.model.amendments import Amendment
from rulewright.model.settings import Setting
from rulewright.model.values import Thing
from rulewright.notation.syntax import Name, Node, head_of
from rulewright.notation.words import fold_word
from rulewright.problems import Code, Problem, Span
from rulewright.problems.wording import quoted


def explain_stale(
    node: Node, setting: Setting, slip: Problem, analysis: Analysis, references: Mapping[Node, Symbol]
) -> tuple[Span, Code, str, str] | None:
    """The warning that takes the place of the error, unless that is its writer's own."""
    rules, placeholder = analysis.rules, quoted(f"{{{node.span.written}}}")
    names = [name for name in map(head_of, node.walk()) if isinstance(name, Name)]
    named = [thing for name in names if isinstance(thing := references.get(name), Thing)]
    needed = [one.key for thing in named for one in analysis.needed_by(thing)]
    words = set(map(fold_word, [*(name.key for name in names), *needed]))
    for amendment in reversed(rules.amendments):
        if node.span.source not in amendment.known_to and _touches(amendment, words):
            message = f"After this, {placeholder} in the `rule` at {node.span.where} cannot be filled in."
            hint = f"Reword it under `change`, at `{setting.path}`."
            return amendment.span, Code.STALE_RULE, f"{message} {slip.message}", hint
    if any(name.key in rules.left_out for name in names):
        message = f"{placeholder} cannot be filled in, as it names something in a file that is left out."
        return node.span, Code.STALE_RULE, message, f"Reword it in the house rule, at `{setting.path}`."
    if any(name in rules.borrowed.meanings for name in names):
        message = f"{placeholder} cannot be filled in where this is borrowed."
        return node.span, Code.STALE_RULE, message, "Borrow what it names too, or reword it in a house rule."
    return None


def _touches(amendment: Amendment, words: set[str]) -> bool:
    written = (*amendment.keys[1:], *amendment.was, *amendment.now)
    return any(fold_word(text.partition("(")[0]) in words for text in written)
