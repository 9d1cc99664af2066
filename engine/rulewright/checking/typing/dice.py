"""What may be given to a `dice` input, which keeps the formula and does not roll it."""

from collections.abc import Iterable

from rulewright.checking.typing.typer import Typer
from rulewright.domains.types import NUMERIC
from rulewright.model import core
from rulewright.model.forms import Form
from rulewright.model.lists import Trait
from rulewright.model.rules import Input, is_a_dice_input
from rulewright.model.values import Kind, Table
from rulewright.notation.kept_dice import KeptDice, is_plain_dice, kept_dice
from rulewright.notation.syntax import Constant, Field, IfElse, Lookup, Name, Node, head_of
from rulewright.problems import Code
from rulewright.problems.wording import quoted


def keep_as_dice(typer: Typer, keeper: str, node: Node, may_be_nothing: bool) -> None:
    if isinstance(node, Constant) and isinstance(node.value, KeptDice):
        return
    found = typer.expect(node, NUMERIC, typer.infer(node))
    if found.optional and not may_be_nothing:
        typer.inferred.blanks[node] = kept_dice("0")
    if found.kind is Kind.UNKNOWN:
        return
    for part in _alternatives(node):
        if _is_dice(typer, part):
            typer.inferred.as_dice.add(part)
        else:
            message = f"`{keeper}` keeps dice as they are written, and {quoted(part.span.written)} is not that."
            hint = "Give it plain dice, a cell of plain dice or another `dice` input. Keep a bonus in its own input."
            typer.report.error(part.span, Code.WRONG_TYPE, message, hint)


def _alternatives(node: Node) -> Iterable[Node]:
    if isinstance(node, Lookup) and isinstance(node.table, core.Rows):
        parts = node.table.children()
    elif isinstance(node, IfElse):
        parts = (node.body, node.orelse)
    elif isinstance(node, Form | core.FirstOf) or (isinstance(node, core.Term) and node.counts == "first"):
        parts = node.children()
    else:
        return () if isinstance(node, core.Nothing | core.NotApplicable) else (node,)
    return (inner for part in parts for inner in _alternatives(part))


def _is_dice(typer: Typer, node: Node) -> bool:
    symbol = typer.symbol(head_of(node))
    if isinstance(symbol, Trait):
        is_of_one = typer.inferred.kinds.get(node) is Kind.ENTRY
        are_dice = all(map(is_a_dice_input, symbol.own)) and all(
            _holds_dice(table, symbol.key) for table, _ in symbol.columns
        )
        return is_of_one and are_dice
    if isinstance(symbol, Input):
        return symbol.type.is_rolled and not (isinstance(node, Field) and typer.infer(node.result).kind is Kind.GROUP)
    if isinstance(symbol, Table):
        column = typer.infer(node.column).only if isinstance(node, Lookup) and node.column else None
        return _holds_dice(symbol, column)
    if isinstance(node, Field) and (row := typer.infer(node.result)).kind is Kind.ROW:
        return all(_holds_dice(table, node.name.key) for table in row.tables)
    return not isinstance(node, Name) and is_plain_dice(node)


def _holds_dice(table: Table, column: str | None) -> bool:
    position = table.columns.find(column) if table.columns and column is not None else None
    cells = table.cells() if position is None else (row.cells[position] for row in table.rows)
    return all(is_plain_dice(cell) or isinstance(cell, core.NotApplicable) for cell in cells)
