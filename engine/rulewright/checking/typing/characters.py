"""The types of what is read of characters and groups."""

import ast

from rulewright.checking.typing.typer import Typer
from rulewright.domains import extents, types
from rulewright.domains.types import PEOPLE, SCALAR, UNKNOWN, Type
from rulewright.model.lists import Trait
from rulewright.model.values import Kind, Thing
from rulewright.notation.syntax import Compare, Field, Listing
from rulewright.problems import Code
from rulewright.problems.wording import quoted, suggest


def score_of(typer: Typer, node: Field, holder: Type) -> Type:
    """`holder` is a character or a group."""
    name, rules = node.name, typer.found.rules
    thing: Thing | None = typer.symbol(name)
    if not thing or isinstance(thing, Trait):
        known = [one.name for one in (*rules.inputs.values(), *rules.values.values())]
        hint = suggest(name.span.written, known)
        if name.key in rules.actions:
            hint = f"To run that action, call it: `{node.span.written}()`."
        # A score that exists is left unbound where its owner is a mistake.
        if name.key not in rules.lost and not (rules.score_called(name) and typer.report.failed):
            message = f"No top-level input or value is called {quoted(name.span.written)}."
            typer.report.error(name.span, Code.UNKNOWN_NAME, message, hint)
        return UNKNOWN
    found = typer.found.types.get(thing, UNKNOWN)
    typer.inferred.blanks[node], typer.inferred.kinds[node] = found.blank, holder.kind
    found = found.or_blank() if found.optional else found
    if holder.kind is Kind.CHARACTER:
        # Another's score varies apart from the actor's, unless the two are one.
        return found._replace(extent=found.extent and found.extent.loosely())
    typer.found.totals.add(node)
    found = typer.expect(name, [Kind.NUMBER, Kind.FLAG], found) if found.kind not in SCALAR else found
    return types.several(found, extents.between(0, extents.ENDLESS))


def compare_characters(typer: Typer, node: Compare, first: Type) -> None:
    """Who someone is has nothing to do with their name."""
    op, other = node.ops[0], node.comparators[0]
    if first.kind is Kind.GROUP or len(node.ops) > 1 or not isinstance(op, ast.Eq | ast.NotEq | ast.In | ast.NotIn):
        hint = "Compare a score or a `count(...)`, as in `target.size > size`."
        typer.report.error(node.span, Code.WRONG_TYPE, "A character can only be another one, or `in` a group.", hint)
    elif isinstance(op, ast.Eq | ast.NotEq):
        typer.expect(other, [Kind.CHARACTER])
    elif isinstance(other, Listing):
        for item in other.items:
            typer.expect(item, [Kind.CHARACTER])
    else:
        typer.expect(other, [Kind.GROUP])


def refuse_people(typer: Typer, node: Compare, found: Type) -> Type:
    if found.kind not in PEOPLE:
        return found
    hint = "To tell kinds of character apart, give them an input, as in `target.kind == 'large'`."
    typer.report.error(node.span, Code.WRONG_TYPE, "A character can only be compared with another.", hint)
    return UNKNOWN
