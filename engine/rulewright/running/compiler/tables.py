"""Shortcuts for tables and ladders. Which cell a key finds is remembered, and a cell is compiled when it is found."""

import ast
from collections.abc import Callable, Mapping
from functools import cache, partial
from typing import Any

from rulewright.evaluation.frames import Frame
from rulewright.evaluation.lookups import TableRow, position_of, step_of
from rulewright.model.ladders import Ladder
from rulewright.model.values import EVERY_CELL, Table, Value
from rulewright.notation.syntax import Field, Lookup, Node
from rulewright.running.compiler.module import Code, Function
from rulewright.running.compiler.runtime import FUEL_FOR_A_CALL
from rulewright.running.compiler.writer import Scope, Shortcut, Unit, Within, Writer, define


def _lookup(writer: Writer, node: Lookup, is_summed: bool) -> Code | None:
    table: Any = writer.analysis.references[node.table]
    if isinstance(table, Ladder):
        writer.cost.fuel += 2
        step = writer.remembered(partial(step_of, table, Frame(writer.unit.runtime)))
        return writer.code("STEP(KEY)", STEP=step, KEY=writer.number(node.key))
    return None if _leads_round(writer, table) else _found(writer, table, [writer.number(key) for key in node.keys])


def roll_on(writer: Writer, table: Table) -> Code | None:
    if _leads_round(writer, table):
        return None
    assert table.rolling
    die = table.rolling.die
    key = writer.call(die, Scope(writer.scope.within, writer.analysis.inferred), lambda own: own.returning(die, True))
    if table.rolling.how == "any":
        key = writer.code("WORD(FACE - 1)", WORD=writer.remembered(table.word_of), FACE=key)
    return _found(writer, table, [key])


def _leads_round(writer: Writer, table: Table) -> bool:
    """Its depth has a limit, which is kept by the calls that it is lowered to."""
    leading_round = writer.analysis.leading_round
    return bool(leading_round) and any(formula in leading_round for formula in table.formulas())


def _found(writer: Writer, table: Table, keys: list[Code]) -> Code:
    unit = writer.unit
    writer.cost.fuel += 3
    if table.columns and len(keys) == 1:
        writer.cost.fuel += FUEL_FOR_A_CALL
        position = writer.remembered(partial(position_of, unit.runtime, table, table.index))
        template = "ROW(TABLE, FRAME, POSITION(KEY := GIVEN), KEY)"
        return writer.code(template, ROW=TableRow, TABLE=table, FRAME=writer.frame(), POSITION=position, GIVEN=keys[0])
    if table.is_constant:
        return writer.code("VALUE(KEYS)", VALUE=writer.remembered(lambda key: _cell(unit, table, key).value), KEYS=keys)
    scope = Scope(writer.scope.within, writer.analysis.inferred) if table.name else writer.scope
    compiled = compiled_cells(unit, scope)
    cell = writer.remembered(lambda *found: compiled(_cell(unit, table, *found)))
    return writer.code("CELL(KEYS)(ARGUMENTS)", CELL=cell, KEYS=keys, ARGUMENTS=writer.arguments(scope))


def _cell(unit: Unit, table: Table, key: Value, column: Value = None) -> Any:
    row = table.rows[position_of(unit.runtime, table, table.index, key)]
    return row.cells[position_of(unit.runtime, table, table.columns, column) if table.columns else 0]


def compiled_cells(unit: Unit, scope: Scope) -> Callable[[Node], Function]:
    return unit.once((_compiled_cell, scope), lambda: cache(partial(_compiled_cell, unit, scope)))


def _compiled_cell(unit: Unit, scope: Scope, cell: Node) -> Function:
    if type(tree := unit.lowered.for_body(scope.inferred).lower(cell)) is ast.Constant:
        value = tree.value
        return lambda *arguments: value
    return define(unit, scope, lambda writer: writer.returning(cell))


def part_of(writer: Writer, node: Field) -> Code:
    """A cell of a row, or a part of a hand or of a result."""
    unit, field, blank = writer.unit, node.name.key, writer.scope.inferred.blanks.get(node)
    compiled = compiled_cells(unit, Scope(Within.ANY_FRAME, writer.analysis.inferred))

    @cache
    def find(table: Table, row: int) -> tuple[int, Function | None]:
        column = position_of(unit.runtime, table, table.columns or table.index, field)
        cell = table.rows[row].cells[column]
        return column, None if cell in writer.analysis.leading_round else compiled(cell)

    def read(holder: Value) -> Value:
        if type(holder) is not TableRow or field == EVERY_CELL:
            return holder.read(field, blank) if holder else blank
        (column, cell), known = find(holder.table, holder.position), holder.cells
        if column not in known:
            known[column] = cell(holder.frame) if cell else holder.cell(column)
        return known[column]

    writer.cost.fuel += FUEL_FOR_A_CALL // 2
    return writer.code("READ(HOLDER)", READ=read, HOLDER=writer.value(node.result))


TABLES: Mapping[type, Shortcut] = {Lookup: _lookup}
