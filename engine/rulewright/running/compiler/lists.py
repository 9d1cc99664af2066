"""Shortcuts for what is read of lists and their entries."""

from rulewright.evaluation.lists import row_of
from rulewright.model.core import NotApplicable
from rulewright.model.lists import Entries, ListEntry
from rulewright.model.rules import IT
from rulewright.model.values import Kind, Table, Value
from rulewright.notation.syntax import Arithmetic, Compare, Constant, Field, Listing, Logic, Name, Node, Unary
from rulewright.running.compiler.module import Code, Function
from rulewright.running.compiler.tables import compiled_cells
from rulewright.running.compiler.writer import Scope, Writer

_PLAIN = (Constant, Compare, Logic, Unary, Arithmetic, Listing)


def trait_of(writer: Writer, node: Field) -> Code | None:
    inferred = writer.scope.inferred
    column, blank = inferred.columns.get(node), inferred.blanks[node]
    if inferred.kinds[node] is Kind.LIST:
        return _pool_of(writer, node, blank)
    if not column:
        return None
    table, at = column
    if any(cell in writer.analysis.leading_round for cell in table.cells()):
        return None
    writer.cost.fuel += 3
    scope = Scope(writer.scope.within, writer.analysis.inferred)
    compiled = compiled_cells(writer.unit, scope)
    template = "(FIXED[ONE.key] if ONE.key in FIXED else CELL(ONE)(ARGUMENTS)) if (ONE := ENTRY) else BLANK"

    def cell(entry: ListEntry) -> Function:
        return compiled(table.rows[row_of(table, entry)].cells[at])

    fixed, arguments = writer.unit.once(column, lambda: _fixed_cells(table, at)), writer.arguments(scope)
    return writer.code(
        template, FIXED=fixed, CELL=cell, ARGUMENTS=arguments, ENTRY=writer.value(node.result), BLANK=blank
    )


def _fixed_cells(table: Table, column: int) -> dict[Value, Value]:
    """By the folded word of an entry. It is empty if a word does not always tell the row."""
    if len(table.rows_by_entry) < sum(len(words or [None]) for words in table.entry_words):
        return {}
    cells = {key: table.rows[row].cells[column] for key, row in table.rows_by_entry.items()}
    return {key: cell.value for key, cell in cells.items() if type(cell) is Constant}


def _pool_of(writer: Writer, node: Field, blank: Value) -> Code:
    """Most lists in a fight are empty."""
    entries, frame = writer.unit.module.variable(), writer.frame()
    read = writer.lowered.trait_reader(node)
    pool = writer.code("READ(FRAME, ALL)", READ=read, FRAME=frame, ALL=entries)
    if _is_a_fixed_column(writer, node):
        pool = once_for(writer, node, entries, pool)
    writer.cost.fuel += 4
    return writer.code(
        "POOL if (ALL := LIST).size else BLANK", POOL=pool, ALL=entries, LIST=writer.value(node.result), BLANK=blank
    )


def _is_a_fixed_column(writer: Writer, node: Node) -> bool:
    column = writer.scope.inferred.columns.get(node)
    return column is not None and all(type(row.cells[column[1]]) in (Constant, NotApplicable) for row in column[0].rows)


def is_only_about_the_word(writer: Writer, test: Node) -> bool:
    """Whether it comes out the same for an entry on any sheets."""
    references = writer.analysis.references
    return all(
        _is_a_fixed_column(writer, node)
        if isinstance(node, Field)
        else references.get(node) is IT
        if isinstance(node, Name)
        else type(node) in _PLAIN
        for node in test.walk()
    )


def once_for(writer: Writer, node: Node, entries: Code, code: Code) -> Code:
    """What depends on that list alone is kept with it. Its fuel is the same either way, so that work is, too."""
    size = sum(1 for _ in node.walk())
    template = "ALL.known[KEY] if KEY in ALL.known and CHARGE(ALL, SIZE) else KEEP(ALL, KEY, run.fuel, CODE, SIZE)"
    runtime = writer.unit.runtime

    def charge(entries: Entries, size: int) -> bool:
        runtime.fuel -= 2 * size * entries.size
        return True

    def keep(entries: Entries, key: object, fuel: int, value: Value, size: int) -> Value:
        runtime.fuel, entries.known[key] = fuel - 2 * size * entries.size, value
        return value

    return writer.code(template, ALL=entries, KEY=node, CHARGE=charge, KEEP=keep, CODE=code, SIZE=size)
