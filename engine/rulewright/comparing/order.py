"""The entries whose order can change what the same dice give, though order mostly means nothing."""

from collections.abc import Iterable, Iterator

from rulewright.checking.analysis import Analysis
from rulewright.model.forms import Terms
from rulewright.model.lists import AllRows
from rulewright.model.questions import choices_from
from rulewright.model.rules import Action
from rulewright.model.scores import each_written
from rulewright.model.values import Definition, Table
from rulewright.notation.syntax import Call, Constant, Field, Lookup, Node, head_of
from rulewright.notation.words import fold_word
from rulewright.problems import Span


def order_matters_at(analysis: Analysis) -> set[Span]:
    """Where the keys of such entries are written."""
    return set(_Order(analysis).spans())


def shown_by_first_cell(analysis: Analysis) -> set[Table]:
    """The tables whose rows can be had whole, and have no word to go by."""
    nodes = (node for thing in analysis.rules.things() for formula in thing.formulas() for node in formula.walk())
    by_one_key = {analysis.references.get(node.table) for node in nodes if isinstance(node, Lookup) and not node.column}
    by_one_key |= {one.table for one in analysis.uses.values() if isinstance(one, AllRows)}
    by_one_key |= {wanted.contents.table for wanted in analysis.rules.lists if wanted.contents}
    tables = analysis.rules.every(Table)
    return {table for table in tables if not table.index.words and (table.rolling or table in by_one_key)}


class _Order:
    def __init__(self, analysis: Analysis) -> None:
        self.analysis = analysis
        self._rolled_columns = {
            word
            for table in analysis.rules.every(Table)
            for word, column in (table.columns.words.items() if table.columns else ())
            if any(_may_roll(analysis, row.cells[column]) for row in table.rows)
        }

    def spans(self) -> Iterator[Span]:
        searched = set()
        for thing in self.analysis.rules.things():
            if isinstance(thing, Action):
                yield from self._of_action(thing)
            elif isinstance(thing, Table) and thing.rolling:
                yield from self._of_rolling_table(thing)
            elif isinstance(thing, Definition) and isinstance(offered := choices_from(thing), Table):
                # A tie goes to the first on offer, and several are taken in their order.
                yield from (row.span for row in offered.rows)
            for node in (node for formula in thing.formulas() for node in formula.walk()):
                if isinstance(node, Terms):
                    yield from self._taking_turns((term.span, term.value) for term in node.terms)
                elif isinstance(node, Call):
                    searched |= set(map(self.analysis.references.get, node.children()))
        # A function that is given a whole table takes the first of the rows that tie.
        for table in searched:
            if isinstance(table, Table) and _may_tie(table):
                yield from (row.span for row in table.rows)
            elif isinstance(table, AllRows):
                yield from (row.span for row in table.table.rows)

    def _of_rolling_table(self, table: Table) -> Iterator[Span]:
        if table.rolling and table.rolling.how == "any":
            yield from (row.span for row in table.rows)
        # `roll` works out every cell of the row, from the left.
        if table.columns:
            for row in table.rows:
                yield from self._taking_turns(zip(table.columns.keys.values(), row.cells, strict=True))

    def _of_action(self, action: Action) -> Iterator[Span]:
        for outcome in action.outcomes:
            yield from self._taking_turns((name.span, value) for name, value in outcome.again or ())
            yield from self._taking_turns((change.span, value) for change, value in each_written(outcome.changes))
            rolling = set(self._taking_turns((effect.span, effect.value) for effect in outcome.effects.values()))
            yield from rolling
            # An outcome's effect may stand in the place of the action's.
            for name, effect in outcome.effects.items():
                if effect.span in rolling and name in action.effects:
                    yield action.effects[name].span

    def _taking_turns(self, entries: Iterable[tuple[Span, Node]]) -> list[Span]:
        """Those that roll, unless they all read one and the same throw."""
        throws = {span: found for span, node in entries if (found := self._throws(node))}
        return list(throws) if len(set().union(*throws.values())) > 1 else []

    def _throws(self, formula: Node) -> set[Node]:
        throws, waiting, seen = set[Node](), [formula], set()
        while waiting:
            for node in waiting.pop().walk():
                symbol = self.analysis.references.get(head_of(node))
                if isinstance(symbol, Definition) and symbol.parameters is None and not isinstance(node, Field):
                    # A value is rolled once, however often it is read; and a step has been by now.
                    if symbol not in seen and symbol.role != "step":
                        seen.add(symbol)
                        waiting.append(symbol.value)
                elif self.analysis.is_rolled_at(node) or symbol in self.analysis.rolls or self._may_roll_late(node):
                    throws.add(node)
        return throws

    def _may_roll_late(self, node: Node) -> bool:
        """A row's cell is rolled when it is first read."""
        return isinstance(node, Field) and fold_word(node.name.key) in self._rolled_columns


def _may_roll(analysis: Analysis, formula: Node) -> bool:
    nodes = formula.walk()
    return any(
        analysis.is_rolled_at(node) or analysis.references.get(head_of(node)) in analysis.rolls for node in nodes
    )


def _may_tie(table: Table) -> bool:
    return len({cell.value for cell in table.cells() if isinstance(cell, Constant)}) < len(table.rows)
