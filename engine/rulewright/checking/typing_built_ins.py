"""The types that built-in functions take and give."""

import ast
from functools import lru_cache
from typing import Any

from rulewright.checking import extents, types
from rulewright.checking.calls import bind
from rulewright.checking.dice_extents import chained, faces_of, total_of
from rulewright.checking.extents import ENDLESS, Extent
from rulewright.checking.keys import Search
from rulewright.checking.types import NUMERIC, UNKNOWN, Dice, Kind, Type
from rulewright.checking.typing_formulas import FormulaTyping
from rulewright.evaluation.functions import FUNCTIONS, NUMBER_FUNCTIONS, SIGNATURES, Takes
from rulewright.evaluation.operators import OPERATORS, add
from rulewright.model.values import Table
from rulewright.notation.dice import Die, dice_count, plain_die, whole_count, with_rules
from rulewright.notation.numbers import Number
from rulewright.notation.syntax import Call, Compare, Listing, Name, Node
from rulewright.notation.words import fold_name
from rulewright.problems import Code, Mistake
from rulewright.problems.wording import quoted

_ONE = types.number(extents.constant(1))


def fixed(found: Type | None) -> Number | None:
    """Its one value, if it surely has only one."""
    return found.extent.only if found and found.extent and found.extent.exact else None


def _pool(faces: Extent | None, size: Extent | None) -> Type:
    return Type(Kind.NUMBER, faces and size and total_of(faces, size), Dice(faces, size))


def _fixed_die(sides: Type | list[Type]) -> Die | None:
    if not isinstance(sides, list):
        return None if (number := fixed(sides)) is None else plain_die(number)
    faces = [number for face in sides if (number := fixed(face)) is not None]
    return plain_die(faces) if len(faces) == len(sides) else None


def _faces_within(sides: Type | list[Type]) -> Extent | None:
    if isinstance(sides, list):
        return types.union(face.extent for face in sides)
    return extents.between(1, max(1, int(sides.extent.high))) if sides.extent else None


@lru_cache(maxsize=64)
def _type_of_keys(table: Table) -> Type:
    index = table.index
    numbers = [low for (low, _), (high, _) in dict(index.ranges()) if low == high and not isinstance(low, float)]
    if index.otherwise is not None or len(numbers or index.words) != len(table.rows):
        hint = "Give each of its rows a single number or word, with no ranges and no `otherwise`."
        raise Mistake(Code.WRONG_TYPE, f"`{table.name}` cannot be read backwards, as a key must be one thing.", hint)
    return types.number(extents.points(numbers)) if numbers else types.words(row.name for row in table.rows)


class BuiltInTyping(FormulaTyping):
    """`function_NAME` is called with the parameters of SIGNATURES[NAME], as the evaluator's is."""

    def built_in(self, node: Call) -> Type:
        name, signature = node.name.slot, SIGNATURES[node.name.slot]
        with self.report.catching(node.name.span):
            given = [
                (parameter, self._argument(signature.parameters[parameter], argument))
                for parameter, argument in bind(node, signature)
            ]
            if name in NUMBER_FUNCTIONS:
                given.sort(key=lambda argument: list(signature.parameters).index(argument[0]))
                return self.computed(node, FUNCTIONS[name], [found for _, found in given])
            if any(found is UNKNOWN for _, found in given):
                self.searches += [
                    Search(table, table.index, UNKNOWN, node.span) for _, table in given if isinstance(table, Table)
                ]
                return UNKNOWN
            if signature.repeats:
                return self.function_pool([found for _, found in given])
            result: Type = getattr(self, f"function_{name}")(node, **dict(given))
            return result
        return UNKNOWN

    def _argument(self, takes: Takes, node: Node) -> Any:
        if takes is Takes.TABLE:
            return self._table(node)
        if takes is Takes.TEST:
            return self._test(node)
        if takes is Takes.SIDES and isinstance(node, Listing):
            return [self.expect(item, NUMERIC) for item in node.items]
        found = self.expect(node, [Kind.STEP] if takes is Takes.STEP else NUMERIC)
        if takes is Takes.POOL and found.kind is not Kind.UNKNOWN and not found.dice:
            message = f"{quoted(node.span.written)} is {found.kind}, but dice are needed here."
            hint = "A sum of dice is just a number. Join dice with `pool(...)`; for numbers, use `max` or `min`."
            raise Mistake(Code.WRONG_TYPE, message, hint, node.span)
        return UNKNOWN if found.kind is Kind.UNKNOWN else found

    def _table(self, node: Node) -> Table | Type:
        if not isinstance(node, Name):
            raise Mistake(Code.WRONG_TYPE, "The name of a table is needed here, on its own.", span=node.span)
        table = self.facts.rules.tables.get(fold_name(node.span.written))
        if not table or self.cells(table)[0].kind is Kind.UNKNOWN:
            return UNKNOWN
        if table.columns or self.cells(table)[0].kind not in NUMERIC:
            raise Mistake(Code.WRONG_TYPE, f"`{table.name}` must have one number in each row for this.", span=node.span)
        return table

    def _test(self, node: Node) -> tuple[Type, ast.cmpop, Type] | Type:
        if not isinstance(node, Compare) or len(node.ops) != 1:
            hint = "Write it like `count(5d10 >= 8)`, with the dice alone on the left."
            raise Mistake(Code.WRONG_TYPE, "`count` takes exactly one comparison.", hint, node.span)
        pool = self._argument(Takes.POOL, node.left)
        target = self.compared(node, pool)
        return pool if pool is UNKNOWN else (pool, node.ops[0], target)

    def function_shift(self, node: Call, step: Type, n: Type) -> Type:
        return step

    def function_dice(self, node: Call, n: Type, sides: Type | list[Type], **rules: Type) -> Type:
        if (count := fixed(n)) is not None:
            dice_count(count)
        explode, extra = fixed(rules.get("explode")), fixed(rules.get("extra"))
        die = _fixed_die(sides)
        faces = faces_of(with_rules(die, explode, extra)) if die else _faces_within(sides)
        if faces and "explode" in rules and (not die or explode is None):
            faces = extents.between(faces.low if faces.low > 0 else -ENDLESS, ENDLESS)
        if "extra" not in rules or not (faces and n.extent):
            return _pool(faces, n.extent)
        # Its dice do not vary freely, as some are only there because of others.
        pool = _pool(faces.loosely(), extents.between(n.extent.low, ENDLESS))
        return pool if extra is None else pool._replace(extent=total_of(chained(faces, extra), n.extent))

    def function_pool(self, pools: list[Type]) -> Type:
        total, size = types.number(extents.constant(0)), extents.constant(0)
        dice = [pool.dice for pool in pools if pool.dice]
        sizes = [part.size for part in dice if part.size]
        for pool in pools:
            total = types.number(total.extent and pool.extent and extents.apply(add, [total.extent, pool.extent]))
        for part in sizes:
            size = extents.apply(add, [size, part])
        return total._replace(
            dice=Dice(types.union(part.faces for part in dice), size if len(sizes) == len(pools) else None)
        )

    def function_highest(self, node: Call, p: Type, k: Type = _ONE) -> Type:
        if (keep := fixed(k)) is not None:
            whole_count(keep, "dice to keep")
        faces, size = self._dice_of(p)
        return _pool(faces, size and k.extent and extents.apply(FUNCTIONS["min"], [size, k.extent]))

    function_lowest = function_highest

    def _dice_of(self, pool: Type) -> Dice:
        """Its dice, marked as varying with whatever the pool varies with."""
        faces, size = pool.dice or Dice(None, None)
        if not (faces and pool.extent):
            return Dice(None, size)
        return Dice(faces._replace(reads=pool.extent.reads) if pool.extent.exact else faces.loosely(), size)

    def function_count(self, node: Call, comparison: tuple[Type, ast.cmpop, Type]) -> Type:
        pool, op, target = comparison
        faces, size = self._dice_of(pool)
        hits = extents.between(0, 1)
        if faces and target.extent and fixed(target) is not None and faces.values():
            hits = extents.apply(lambda face, edge: int(OPERATORS[type(op)](face, edge)), [faces, target.extent])
        return types.number(size and total_of(hits, size))

    def function_largest_set(self, node: Call, p: Type) -> Type:
        size = self._dice_of(p).size
        return types.number(size and extents.between(min(size.low, 1), size.high))

    def function_score(self, node: Call, p: Type, table: Table) -> Type:
        faces, size = self._dice_of(p)
        self.key(table, table.index, node, types.number(faces))
        cells = self.cells(table)[0].extent
        return types.number(cells and size and total_of(cells.loosely(), size))

    def function_key_at_least(self, node: Call, table: Table, x: Type) -> Type:
        self.searches.append(Search(table, table.index, UNKNOWN, node.span))
        return _type_of_keys(table)

    function_key_at_most = function_key_at_least
