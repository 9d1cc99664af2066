"""Shortcuts for what is read of lists and their entries."""

from collections.abc import Sequence

from rulewright.built_ins.dice import COUNT
from rulewright.built_ins.record import BuiltIn
from rulewright.evaluation.lists import row_of
from rulewright.model.core import NotApplicable
from rulewright.model.lists import Entries, ListEntry, Sought
from rulewright.model.rules import IT, Input, is_a_dice_input
from rulewright.model.values import Kind, Table, Value
from rulewright.notation.syntax import Arithmetic, Call, Compare, Constant, Field, Listing, Logic, Name, Node, Unary
from rulewright.running.compiler.module import Code, Function
from rulewright.running.compiler.tables import compiled_cells
from rulewright.running.compiler.writer import Scope, Within, Writer

_PLAIN = (Constant, Compare, Logic, Unary, Arithmetic, Listing)
_MOST_KEPT_WITH_A_LIST = 200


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


def inputs_besides_the_word(writer: Writer, test: Node) -> list[Input] | None:
    """All else that it depends on, for an entry. None unless those are plain inputs, which are at hand."""
    found: dict[Input, None] = {}
    for node in test.walk():
        symbol = writer.analysis.references.get(node.name if isinstance(node, Call) else node)
        if isinstance(symbol, Input) and isinstance(node, Name) and _is_at_hand(writer, symbol):
            found[symbol] = None
        elif isinstance(symbol, BuiltIn):
            if not (symbol.is_pure or symbol is COUNT):
                return None
        elif not (symbol is IT or type(node) in _PLAIN or _is_a_fixed_column(writer, node)):
            return None
    return list(found)


def _is_at_hand(writer: Writer, wanted: Input) -> bool:
    within = writer.scope.within
    if within is Within.ANY_FRAME or wanted.each or wanted.holds_characters or is_a_dice_input(wanted):
        return False
    if wanted.top_level:
        return within is Within.PLAIN_PASS or writer.is_filled(wanted)
    return within is not Within.SHEET and not wanted.contents


def once_for(writer: Writer, node: Node, entries: Code, code: Code, inputs: Sequence[Input] = ()) -> Code:
    """What depends on that list and those inputs alone is kept with it. So is its fuel, for work to stay the same."""
    runtime = writer.unit.runtime

    def recall(entries: Entries, key: object) -> Value:
        if found := entries.known.get(key):
            runtime.fuel -= found[1]
        return found

    def keep(entries: Entries, key: object, fuel: int, value: Value) -> Value:
        if len(entries.known) < _MOST_KEPT_WITH_A_LIST:
            entries.known[key] = value, fuel - runtime.fuel
        return value

    key = writer.code("(NODE, INPUTS)", NODE=node, INPUTS=list(map(writer.read, inputs))) if inputs else node
    template = "FOUND[0] if (FOUND := RECALL(ALL, KEY)) else KEEP(ALL, KEY, run.fuel, CODE)"
    return writer.code(template, ALL=entries, KEY=key, RECALL=recall, KEEP=keep, CODE=code)


def very_entry(entries: Entries, given: Value) -> ListEntry | None:
    """What `found_in` gives, unless it must go by a label."""
    position = entries.positions_of([given])[0] if type(given) is Sought else None
    return None if position is None else entries[position]
