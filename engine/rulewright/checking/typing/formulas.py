"""The types of names, dice, operators and the nodes that forms of value are rewritten to."""

import ast

from rulewright.checking.typing.lists import joined, joins, operands_of, read_as_listed
from rulewright.checking.typing.lookups import rolled
from rulewright.checking.typing.typer import Inference, Typer
from rulewright.domains import extents, types
from rulewright.domains.dice_extents import faces_of
from rulewright.domains.types import FLAG, NUMERIC, SCALAR, TEXT, UNKNOWN, WORDY, Type
from rulewright.model import core, operators
from rulewright.model.characters import Group
from rulewright.model.forms import Form
from rulewright.model.lists import Entries
from rulewright.model.values import PASSES, Kind, Table
from rulewright.notation import syntax

_ZERO = types.number(extents.constant(0))


def _constant(typer: Typer, node: syntax.Constant) -> Type:
    if isinstance(node.value, Group):
        return types.GROUP
    if isinstance(node.value, Entries):
        return types.EMPTY_LIST  # A default, which has been checked as it was read.
    if isinstance(node.value, str):
        return types.words([node.value])
    return FLAG if isinstance(node.value, bool) else types.number(extents.constant(node.value))


def _name(typer: Typer, node: syntax.Name) -> Type:
    thing = typer.symbol(node)
    if thing is PASSES:
        return types.number(extents.between(0, extents.ENDLESS))
    if isinstance(thing, Table):
        # One that does not roll is here only as the argument of a call that has been reported.
        return rolled(typer, node, thing) if thing.rolling else UNKNOWN
    found = typer.as_read(node, typer.parameters.get(thing) or typer.found.types.get(thing, UNKNOWN))
    return found._replace(extent=found.extent and found.extent.read_as(thing))


def _let(typer: Typer, node: core.Let) -> Type:
    typer.found.types[node.definition] = typer.infer(node.definition.value)
    return typer.infer(node.body)


def _dice(typer: Typer, node: syntax.Dice) -> Type:
    return types.pool(faces_of(node.die), extents.constant(node.keep.dice if node.keep else node.count))


def _unary(typer: Typer, node: syntax.Unary) -> Type:
    if isinstance(node.op, ast.Not):
        typer.condition(node.operand)
        return FLAG
    function = operators.subtract if isinstance(node.op, ast.USub) else operators.add
    return typer.computed(node, function, [_ZERO, typer.expect(node.operand, NUMERIC)])


def _arithmetic(typer: Typer, node: syntax.Arithmetic) -> Type:
    operands = operands_of(typer, node)
    if joins(operands):
        return joined(typer, node, operands)
    found, *others = [typer.expect(one, NUMERIC, own) for one, own in zip(node.children(), operands, strict=True)]
    for (op, _), other in zip(node.rest, others, strict=True):
        found = typer.computed(node, operators.OPERATORS[op], [found, other])
    return found


def _logic(typer: Typer, node: syntax.Logic) -> Type:
    for value in node.values:
        typer.condition(value)
        typer = typer.where(value, isinstance(node.op, ast.And))
    return FLAG


def _if_else(typer: Typer, node: syntax.IfElse) -> Type:
    typer.condition(node.test)
    if isinstance(node.orelse, core.Nothing):
        return typer.where(node.test).infer(node.body)._replace(optional=True)
    sides = ((node.body, True), (node.orelse, False))
    found = [(side, _branch(typer.where(node.test, holds), side)) for side, holds in sides]
    return typer.cast(node, *typer.either(found))


def _branch(typer: Typer, node: syntax.Node) -> Type:
    return read_as_listed(typer, node) if isinstance(node, syntax.Listing) else typer.infer(node)


def _text(typer: Typer, node: syntax.Text) -> Type:
    found = [typer.expect(placeholder, SCALAR) for placeholder in node.children()]
    if len(node.parts) == 1 and found[0].kind is Kind.UNKNOWN:
        return UNKNOWN
    is_one_word = len(node.parts) == 1 and found[0].kind in WORDY
    return Type(Kind.TEXT, words=found[0].words) if is_one_word else TEXT


def _first_of(typer: Typer, node: core.FirstOf) -> Type:
    written = [option.definition.value if isinstance(option, core.Term) else option for option in node.options]
    found, later = [], typer
    for option in written:
        found.append(later.infer(option))
        meaning = option.meaning if isinstance(option, Form) else None
        if isinstance(meaning, syntax.IfElse) and not isinstance(meaning.body, Form):
            later = later.where(meaning.test, holds=False)
    either = typer.cast(node, *typer.either(list(zip(written, found, strict=True))))
    return either._replace(optional=found[-1].optional)


def _best_of(typer: Typer, node: core.BestOf) -> Type:
    terms = [typer.expect(option, NUMERIC, typer.infer(option)) for option in node.options]
    always = [term for term in terms if not term.optional]
    any_one = types.number(types.union(term.extent for term in (terms if always else [*terms, _ZERO])))
    return typer.computed(node, operators.highest if node.highest else operators.lowest, [any_one, *always])


FORMULAS: Inference = {
    syntax.Broken: lambda typer, node: UNKNOWN,
    syntax.Constant: _constant,
    syntax.Name: _name,
    syntax.Dice: _dice,
    syntax.Unary: _unary,
    syntax.Arithmetic: _arithmetic,
    syntax.Logic: _logic,
    syntax.IfElse: _if_else,
    syntax.Text: _text,
    core.NotApplicable: lambda typer, node: UNKNOWN,
    core.Term: lambda typer, node: typer.infer(node.definition.value),
    core.FirstOf: _first_of,
    core.BestOf: _best_of,
    core.Let: _let,
    Form: lambda typer, node: typer.infer(node.meaning),
}
