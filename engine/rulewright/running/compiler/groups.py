"""Shortcuts for the scores of characters, and for going through the members of a group."""

from collections.abc import Callable, Mapping
from typing import Any

from rulewright.built_ins.record import Takes
from rulewright.domains.types import BELONGINGS, NUMERIC
from rulewright.model.characters import Group, Who
from rulewright.model.lists import Entries
from rulewright.model.pools import pool_of
from rulewright.model.rules import IT, Change, Input, is_a_dice_input
from rulewright.model.values import Kind, Parameter, Value
from rulewright.notation.syntax import Call, Field, Name, Node, Where
from rulewright.running.compiler.dice import rolled
from rulewright.running.compiler.lists import inputs_besides_the_word, once_for, trait_of
from rulewright.running.compiler.module import Block, Code
from rulewright.running.compiler.runtime import fail
from rulewright.running.compiler.tables import part_of
from rulewright.running.compiler.writer import Shortcut, Writer

_MEMBERS = Parameter("members", IT.span, IT.notes)
_FILTER = """
KEPT, IS_ALL = [], True
for IT in MEMBERS:
  if EACH: KEPT.append(IT)
  else: IS_ALL = False
return MEMBERS if IS_ALL else type(MEMBERS)(KEPT)
"""
_MAP = "FOUND = []\nfor IT in MEMBERS: FOUND.append(EACH)\nreturn FOUND"
_COUNT = "FOUND = 0\nfor IT in MEMBERS:\n  if EACH: FOUND += 1\nreturn FOUND"


def _loop(writer: Writer, node: Node, template: str, group: Code, each: Callable[[Writer], Code]) -> Code:
    """It is a function of its own, as a comprehension would be, but quicker to call."""
    outer = [symbol for symbol in writer.scope.locals if symbol not in (IT, _MEMBERS)]
    scope = writer.scope._replace(locals=(*outer, _MEMBERS, IT))
    members, it = scope.local(_MEMBERS), scope.local(IT)

    def body(inner: Writer) -> Block:
        times = inner.code("len(MEMBERS)", MEMBERS=members)
        return inner.charged(lambda: inner.block(template, IT=it, MEMBERS=members, EACH=each(inner)), times)

    writer.cost.fuel += 5
    values = [*map(writer.scope.local, outer), group, writer.constant(None)]
    return writer.call((node, template), scope, body, values, pays_for_itself=True)


def _where(writer: Writer, node: Where, is_summed: bool) -> Code:
    group, members = writer.value(node.group), writer.unit.module.variable()
    if writer.scope.inferred.kinds[node] is Kind.GROUP:
        return _loop(writer, node, _FILTER, group, lambda inner: inner.number(node.test))
    kept = _loop(writer, node, _FILTER, members, lambda inner: inner.number(node.test))
    if (inputs := inputs_besides_the_word(writer, node.test)) is not None:
        kept = once_for(writer, node, members, kept, inputs)
    return writer.code("KEPT if (ALL := LIST).size else ALL", KEPT=kept, ALL=members, LIST=group)


def settings_for_each(writer: Writer, change: Change, group: Node) -> Code:
    """For each member, the change and the member with the new value."""

    def each(inner: Writer) -> Code:
        return inner.code("((CHANGE, IT), NEW)", CHANGE=change, IT=inner.read(IT), NEW=inner.number(change.value))

    return _loop(writer, change.value, _MAP, writer.value(group), each)


def somebody(writer: Writer, node: Node) -> Code:
    symbol = writer.analysis.references[node] if isinstance(node, Name) else None
    is_sure = symbol is IT or (isinstance(symbol, Input) and not symbol.default)
    return writer.value(node) if is_sure else writer.code("WHO or fail()", WHO=writer.value(node))


def _field(writer: Writer, node: Field, is_summed: bool) -> Code | None:
    symbol: Any = writer.analysis.references.get(node.name)
    if writer.scope.inferred.kinds.get(node) in BELONGINGS:
        return trait_of(writer, node)
    if node not in writer.scope.inferred.kinds:
        return part_of(writer, node)
    if symbol not in writer.analysis.on_sheets:
        return None
    if writer.scope.inferred.kinds[node] is Kind.CHARACTER:
        return _score(writer, node, somebody(writer, node.result))
    if writer.analysis.types[symbol].kind not in NUMERIC:
        return None
    if is_summed and writer.analysis.types[symbol].kind is Kind.FLAG:
        return _loop(writer, node, _COUNT, writer.value(node.result), lambda inner: _score(inner, node, inner.read(IT)))

    def each(inner: Writer) -> Code:
        return inner.code("+SCORE", SCORE=_score(inner, node, inner.read(IT)))

    scores = _loop(writer, node, _MAP, writer.value(node.result), each)
    return writer.code("JOIN(SCORES)", JOIN=_total if is_summed else pool_of, SCORES=scores)


def _total(scores: list[Value]) -> Value:
    total = sum(scores)
    return total if type(total) is int else pool_of(scores)


def _score(writer: Writer, node: Field, who: Code) -> Code:
    symbol: Any = writer.analysis.references[node.name]
    score = writer.score(who, symbol)
    if is_a_dice_input(symbol):
        return rolled(writer, score)
    if not writer.analysis.types[symbol].optional:
        return score
    blank = writer.scope.inferred.blanks[node]
    return writer.code("BLANK if (FOUND := SCORE) is None else FOUND", BLANK=blank, SCORE=score)


def head_count(writer: Writer, call: Call, counted: Node) -> Code:
    """The members of a group or a list; or the flags of a pool that are set, which is its sum."""
    template = {Kind.GROUP: "len(ALL)", Kind.LIST: "ALL.size"}.get(writer.scope.inferred.kinds[call], "+ALL")
    return writer.code(template, ALL=writer.number(counted))


def _first(writer: Writer, group: Node) -> Code:
    return writer.code("ALL[0] if len(ALL := GROUP) else fail()", GROUP=writer.value(group))


def _one_of(writer: Writer, group: Node) -> Code:
    writer.cost.dice += 1
    template = "ALL[floor(random() * SIZE)] if (SIZE := len(ALL := GROUP)) else fail()"
    return writer.code(template, GROUP=writer.value(group))


def _measured(writer: Writer, pick: Callable[[Any, list[Value]], Value], by: Node, group: Code) -> Code:
    members = writer.unit.module.variable()
    keys = _loop(writer, by, _MAP, members, lambda inner: inner.number(by))
    writer.cost.fuel += 6
    return writer.code("PICK(ALL := GROUP, KEYS)", PICK=pick, ALL=members, GROUP=group, KEYS=keys)


def _lowest(group: Group, keys: list[Value]) -> Who:
    return group[keys.index(min(keys))] if keys else fail()


def _highest(group: Group, keys: list[Value]) -> Who:
    return group[keys.index(max(keys))] if keys else fail()


def _highest_first(members: Any, keys: list[Value]) -> Group | Entries:
    several: type[Group | Entries] = type(members)
    return several(map(members.__getitem__, sorted(range(len(keys)), key=keys.__getitem__, reverse=True)))


def _in_order(writer: Writer, by: Node, *groups: Node) -> Code:
    every = writer.code("JOINED(GROUPS)", JOINED=_joined, GROUPS=[writer.value(one) for one in groups])
    return _measured(writer, _highest_first, by, every)


def _joined(*groups: Any) -> Group | Entries:
    members = [member for group in groups for member in group]
    return Group(dict.fromkeys(members)) if type(groups[0]) is Group else Entries(members)


GROUPS: Mapping[type, Shortcut] = {Where: _where, Field: _field}
# By their name and what they take first. Each is given its arguments in order.
GROUP_FUNCTIONS: Mapping[tuple[str, Takes], Callable[..., Code]] = {
    ("first", Takes.GROUP): _first,
    ("one_of", Takes.GROUP): _one_of,
    ("lowest", Takes.MEASURE): lambda writer, by, group: _measured(writer, _lowest, by, writer.value(group)),
    ("highest", Takes.MEASURE): lambda writer, by, group: _measured(writer, _highest, by, writer.value(group)),
    ("in_order", Takes.MEASURE): _in_order,
}
