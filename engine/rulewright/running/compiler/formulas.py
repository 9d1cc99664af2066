"""Shortcuts for names, comparisons and the forms of value."""

import ast
from collections.abc import Iterable, Mapping
from itertools import pairwise

from rulewright.domains.types import NUMERIC, PEOPLE
from rulewright.model import core
from rulewright.model.lists import Entries
from rulewright.model.operators import OPERATORS
from rulewright.model.rules import Input, is_a_dice_input
from rulewright.model.values import Table
from rulewright.notation import syntax
from rulewright.notation.words import fold_word
from rulewright.running.compiler.dice import rolled
from rulewright.running.compiler.module import Code
from rulewright.running.compiler.tables import roll_on
from rulewright.running.compiler.writer import Shortcut, Writer


def _name(writer: Writer, node: syntax.Name, is_summed: bool) -> Code | None:
    symbol = writer.analysis.references[node]
    if is_a_dice_input(symbol):
        return rolled(writer, writer.read(symbol))
    return roll_on(writer, symbol) if isinstance(symbol, Table) else None


def _compare(writer: Writer, node: syntax.Compare, is_summed: bool) -> Code:
    sides = [writer.number(side) for side in node.children()]
    if writer.scope.inferred.kinds[node] in (*NUMERIC, *PEOPLE):
        return ast.Compare(sides[0], list(node.ops), sides[1:])
    writer.cost.fuel += 2 * len(sides)
    word = node.comparators[0]
    if type(word) is syntax.Constant and len(sides) == 2 and isinstance(node.ops[0], ast.Eq | ast.NotEq):
        folded = writer.constant(fold_word(word.value))
        return ast.Compare(writer.code("fold_word(WORD)", WORD=sides[0]), list(node.ops), [folded])
    if len(sides) == 2 and isinstance(node.ops[0], ast.In | ast.NotIn) and type(word) is not syntax.Listing:
        key = writer.code("fold_word(WORD)", WORD=sides[0])
        key = writer.constant(fold_word(node.left.value)) if type(node.left) is syntax.Constant else key
        named = writer.analysis.references.get(word.name if isinstance(word, syntax.Field) else word)
        is_a_list = isinstance(named, Input) and named.contents and word not in writer.scope.inferred.conversions
        template = "WORDS.keys" if is_a_list else "ALL.keys if type(ALL := WORDS) is LIST else FOLDED(ALL)"
        keys = writer.code(template, LIST=Entries, FOLDED=_folded, WORDS=sides[1])
        return ast.Compare(key, list(node.ops), [keys])
    if len(sides) == 2 and type(word) is syntax.Listing and all(type(one) is syntax.Constant for one in word.items):
        words = frozenset(fold_word(one.value) for one in word.items if type(one) is syntax.Constant)
        return ast.Compare(writer.code("fold_word(WORD)", WORD=sides[0]), list(node.ops), [writer.constant(words)])
    links, variables = [], [writer.unit.module.variable() for _ in sides]
    for position, (op, (left, right)) in enumerate(zip(node.ops, pairwise(variables), strict=True)):
        holds, left = OPERATORS[type(op)], left if position else sides[0]
        # A pool of words is alike only to itself.
        if not isinstance(op, ast.In | ast.NotIn) or isinstance(node.comparators[position], syntax.Listing):
            holds = writer.remembered(holds)
        links.append(writer.code("HOLDS(A, B := SIDE)", HOLDS=holds, A=left, B=right, SIDE=sides[position + 1]))
    return ast.BoolOp(ast.And(), links) if links[1:] else links[0]


def _folded(words: Iterable[str]) -> Iterable[str]:
    return map(fold_word, words)


def _listing(writer: Writer, node: syntax.Listing, is_summed: bool) -> Code | None:
    if node in writer.scope.inferred.conversions:
        return None
    return writer.code("(ITEMS,)", ITEMS=[writer.number(item) for item in node.items])


def _first_of(writer: Writer, node: core.FirstOf, is_summed: bool) -> Code:
    def options(inner: Writer) -> list[ast.stmt]:
        template = "if (FOUND := OPTION) is not None: return FOUND"
        return [line for one in node.options for line in inner.block(template, OPTION=inner.value(one))]

    return writer.call(node, writer.scope, options)


FORMULAS: Mapping[type, Shortcut] = {
    syntax.Name: _name,
    syntax.Compare: _compare,
    syntax.Listing: _listing,
    core.FirstOf: _first_of,
}
