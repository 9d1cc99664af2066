"""The functions that roll dice, read pools or read tables, and so need the evaluator."""

import ast
from typing import Any

from rulewright.evaluation.formulas import FormulaEvaluator
from rulewright.evaluation.functions import SIGNATURES, Takes
from rulewright.evaluation.operators import OPERATORS
from rulewright.model.facts import Value
from rulewright.model.values import NotApplicable, Table
from rulewright.notation.dice import Keep, dice_count, plain_die, whole_count, with_rules
from rulewright.notation.numbers import show_exactly
from rulewright.notation.ranges import parse_ranges
from rulewright.notation.syntax import Call, Node
from rulewright.notation.words import fold_name
from rulewright.problems import Code, Mistake


class BuiltIns(FormulaEvaluator):
    """`function_NAME` is called with the parameters of SIGNATURES[NAME]."""

    def built_in(self, node: Call) -> Value:
        name = node.name.slot
        if name == "pool":
            return self.join([self._argument(Takes.POOL, argument) for argument in node.arguments])
        parameters = SIGNATURES[name].parameters
        written = [*zip(parameters, node.arguments, strict=False), *((key.slot, arg) for key, arg in node.keywords)]
        given = {parameter: self._argument(parameters[parameter], argument) for parameter, argument in written}
        if name in self.functions:
            return self.functions[name](*[given[parameter] for parameter in parameters if parameter in given])
        return getattr(self, f"function_{name}")(node, **given)

    def _argument(self, takes: Takes, node: Any) -> Value:
        if takes is Takes.TABLE:
            return self.facts.rules.tables[fold_name(node.span.written)]
        if takes is Takes.TEST:
            return self._argument(Takes.POOL, node.left), node.ops[0], self.settle(self._eval(node.comparators[0]))
        value = self._eval(node)
        if takes is Takes.POOL:
            self.spend_evaluations(value.size)
        return value

    def _noted(self, node: Node, value: Value) -> Value:
        self.notes.append((node, value, len(self.notes), None))
        return value

    def function_dice(self, node: Node, n: Value, sides: Value, **thresholds: Value) -> Value:
        explode, extra, reroll = (self.settle(thresholds.get(name)) for name in ("explode", "extra", "reroll"))
        die = with_rules(plain_die(self.settle(sides)), explode, extra, reroll)
        return self.throw(dice_count(self.settle(n)), die, node)

    def function_highest(self, node: Node, p: Value, k: Value = 1) -> Value:
        return self._noted(node, p.keep(Keep(True, whole_count(self.settle(k), "dice to keep"))))

    def function_lowest(self, node: Node, p: Value, k: Value = 1) -> Value:
        return self._noted(node, p.keep(Keep(False, whole_count(self.settle(k), "dice to keep"))))

    def function_count(self, node: Node, comparison: Value) -> Value:
        pool, op, target = comparison
        meets = OPERATORS[type(op)]
        return self._noted(node, pool.tally(lambda face: int(meets(face, target))))

    def function_largest_set(self, node: Node, p: Value) -> Value:
        return self._noted(node, p.largest_set())

    def function_score(self, node: Node, p: Value, table: Table) -> Value:
        total = 0
        for face in p.faces:
            total = self.operators[ast.Add](total, self.cell(table, face, None, self.read))
        return self._noted(node, total)

    def function_key_at_least(self, node: Node, table: Table, x: Value) -> Value:
        return self._nearest_key(table, self.settle(x), 1)

    def function_key_at_most(self, node: Node, table: Table, x: Value) -> Value:
        return self._nearest_key(table, self.settle(x), -1)

    def _nearest_key(self, table: Table, target: Value, direction: int) -> Value:
        rows = [row for row in table.rows if type(row.cells[0]) is not NotApplicable]
        cells = [(self.settle(self.read(row.cells[0])), row) for row in rows]
        fitting = [(cell, row) for cell, row in cells if cell * direction >= target * direction]
        if not fitting:
            wanted = f"{show_exactly(target)} or {'more' if direction > 0 else 'less'}"
            raise Mistake(Code.GAP, f"No cell of `{table.name}` is {wanted}.", "Add a row, or use `clamp(...)`.")
        cell, row = min(fitting, key=lambda found: found[0] * direction)
        ranges = parse_ranges(row.name)
        key = ranges[0].low[0] if ranges else row.name
        self.notes.append((row, cell, len(self.notes), (table, key, 0)))
        return key
