"""Finds rows, and reads their cells."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from rulewright.evaluation.frames import CallFrame, Frame, Runner
from rulewright.evaluation.listing import listed
from rulewright.model.core import NotApplicable
from rulewright.model.index import Index
from rulewright.model.ladders import Ladder
from rulewright.model.pools import Compound, shown
from rulewright.model.showing import show_as_typed
from rulewright.model.values import EVERY_CELL, Table, Thing, Value
from rulewright.notation.kept_dice import kept_dice
from rulewright.notation.printing import print_formula
from rulewright.notation.syntax import Node
from rulewright.notation.words import label_of
from rulewright.problems import Code, Mistake, Span
from rulewright.problems.wording import quoted
from rulewright.working.trace import Found, Picked, Stepped


def no_row(subject: str, key: Value) -> Mistake:
    shown = quoted(show_as_typed(key))
    return Mistake(Code.GAP, f"{subject} has nothing for {shown}.", "Add a row that covers it, or `otherwise`.")


def not_applicable(span: Span | None = None) -> Mistake:
    hint = "Rule this case out before the lookup, with an `if` or an earlier outcome."
    return Mistake(Code.NOT_APPLICABLE, "This cell is `n/a`, but the roll needed it.", hint, span)


def position_of(run: Runner, owner: Thing, index: Index, key: Value) -> int:
    position = run.find(index, key)
    if position is None:
        raise no_row(f"`{owner.name}`" if owner.name else "This table", run.settle(key))
    return position


def step_of(ladder: Ladder, frame: Frame, key: Value) -> Value:
    run = frame.run
    step = run.step_on(ladder, key)
    if step is None:
        raise no_row(f"`{ladder.name}`", run.settle(key))
    if run.trace:
        run.trace.add(Stepped(ladder, key, step))
    return step


def constant_cell(run: Runner, table: Table, key: Value) -> Value:
    cell: Any = table.rows[position_of(run, table, table.index, key)].cells[0]
    return cell.value


def cell_of(table: Table, lowered: Mapping[Any, Any], frame: Frame, key: Value, column: Value = None) -> Value:
    """With columns but no `column`, the whole row."""
    run = frame.run
    if table.is_constant and not run.trace:
        # So odds need not branch on its rows.
        return run.apply(partial(constant_cell, run, table), key)
    row = position_of(run, table, table.index, key)
    if table.columns and column is None:
        return row_at(table, frame, row, key)
    position = position_of(run, table, table.columns, column) if table.columns else 0
    return worked_out(table, lowered, frame, row, position, key)


def worked_out(table: Table, lowered: Mapping[Any, Any], frame: Frame, row: int, column: int, key: Value) -> Value:
    run, trace, cell = frame.run, frame.run.trace, table.rows[row].cells[column]
    leads_round = cell in run.analysis.leading_round
    if not (trace or leads_round):
        return frame.evaluate(lowered[cell])
    # The same cell may be read again, and go another way.
    own = CallFrame(frame, ()) if table.name else frame
    if trace:
        trace.open()
    value = run.go_round(table, cell, own) if leads_round else own.evaluate(lowered[cell])
    if trace:
        trace.add(Found(table, table.rows[row], column, key, value, own, trace.close()))
    return value


def _rolled_key(table: Table, frame: Frame) -> Value:
    run, rolling = frame.run, table.rolling
    assert rolling
    own = CallFrame(frame, ())
    if rolling.die in run.analysis.leading_round:
        return run.go_round(table, rolling.die, own)
    key = run.throw_for(table, partial(own.read, rolling.die))
    return run.apply(lambda face: table.word_of(face - 1), key) if rolling.how == "any" else key


def roll_on(table: Table, frame: Frame) -> Value:
    return cell_of(table, frame.run.lowered, frame, _rolled_key(table, frame))


def row_for(table: Table, frame: Frame) -> tuple[int, Value]:
    """The position that one roll of its die comes to, and that roll."""
    key = _rolled_key(table, frame)
    return position_of(frame.run, table, table.index, key), key


def as_dice(formula: Node) -> Value:
    if isinstance(formula, NotApplicable):
        raise not_applicable(formula.span)
    return kept_dice(print_formula(formula))


def dice_in(table: Table, frame: Frame, key: Value = None, column: Value = None) -> Value:
    """A cell, unrolled. Without a key, that of a roll on the table."""
    run, key = frame.run, _rolled_key(table, frame) if key is None else key
    row = table.rows[position_of(run, table, table.index, key)]
    return as_dice(row.cells[position_of(run, table, table.columns, column) if table.columns else 0])


def row_at(table: Table, frame: Frame, position: int, key: Value) -> "TableRow":
    if frame.run.trace and table.columns:
        frame.run.trace.add(Picked(table, table.rows[position], key))
    return TableRow(table, frame, position, key)


class TableRow(Compound):
    """It works each cell out once, when that is first read. `key` is what found it, if anything did."""

    def __init__(self, table: Table, frame: Frame, position: int, key: Value) -> None:
        self.table = table
        self.frame = frame
        self.position = position
        self.key = key
        self.cells: dict[int, Value] = {}

    def cell(self, column: int) -> Value:
        if column not in self.cells:
            table, frame = self.table, self.frame
            key = None if table.columns else self.key
            self.cells[column] = worked_out(table, frame.run.lowered, frame, self.position, column, key)
        return self.cells[column]

    def read(self, field: str, blank: Value) -> Value:
        columns: Any = self.table.columns
        if field != EVERY_CELL:
            return self.cell(columns.find(field))
        cells = self.table.rows[self.position].cells
        return "\n".join(
            f"{label_of(name.text)}: {listed(self.frame, cells[at], shown(self.cell(at)))}"
            for at, name in columns.keys.items()
            if not isinstance(cells[at], NotApplicable)
        )

    def dice_under(self, field: str) -> Value:
        columns: Any = self.table.columns
        return as_dice(self.table.rows[self.position].cells[columns.find(field)])

    def shown(self) -> Value:
        table = self.table
        if not (table.columns and table.index.words):
            return shown(self.cell(0))
        key = self.frame.run.settle(self.key)
        return table.word_of(self.position, key if isinstance(key, str) else None)
