"""Calls of built-in functions, of an author's functions and of actions, once their arguments are worked out."""

import operator
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from rulewright.built_ins.record import BuiltIn, Takes, Test, in_order
from rulewright.evaluation.frames import WORLD, CallFrame, Formula, Frame, Run
from rulewright.evaluation.holding import completed
from rulewright.evaluation.lists import entry_of, go_through
from rulewright.evaluation.lookups import cell_of, constant_cell
from rulewright.model.characters import Who, World, somebody, with_values
from rulewright.model.inputs import admit
from rulewright.model.lists import Entries, ListEntry
from rulewright.model.operators import add
from rulewright.model.pools import Compound, Faces
from rulewright.model.rules import ME, Action, Input, Rules
from rulewright.model.values import Definition, Row, Table, Value
from rulewright.notation.dice import Die
from rulewright.notation.kept_dice import KeptDice
from rulewright.notation.numbers import Number
from rulewright.notation.syntax import Call
from rulewright.problems import Mistake, Span
from rulewright.working.trace import Found, Summed, Worked

_POOLS = (Takes.POOL, Takes.POOL_OR_WORDS)


class InPlay:
    def __init__(self, frame: Frame, node: Call) -> None:
        self._frame = frame
        self._run = frame.run
        self._node = node

    def throw(self, count: int, die: Die) -> Value:
        return self._run.throw(count, die, None, self._node)

    def roll(self, dice: KeptDice) -> Value:
        return self._run.apply(operator.pos, self._frame.read(dice.formula))

    def settle(self, value: Value) -> Value:
        return self._run.settle(value)

    def join(self, pools: Iterable[Value]) -> Value:
        return self._run.join(pools)

    def highest_first(self, keys: Sequence[Value]) -> Sequence[int]:
        return self._run.highest_first(keys)

    def draw_from(self, members: Value, count: int) -> list[Value]:
        return self._run.draw_from(members, count, self._node)

    def deal(self, table: Table, size: Number) -> Value:
        hand = self._run.deal(self._frame, table, size, self._node)
        return hand if table.columns else hand.column(0)

    def score(self, pool: Value, table: Table) -> Value:
        run = self._run
        if table.is_constant and not run.trace and None not in map(table.index.find, pool.possible_faces):
            return pool.tally(partial(constant_cell, run, table))
        total = 0
        for face in pool.faces:
            total = run.apply(add, total, cell_of(table, run.lowered, self._frame, face))
        return total

    def cell(self, row: Row) -> Value:
        return self._run.settle(self._frame.read(row.cells[0]))

    def show_row(self, table: Table, row: Row, key: Value, cell: Value) -> None:
        if self._run.trace:
            self._run.trace.add(Found(table, row, 0, key, cell, self._frame, ()))


def built_in_call(function: BuiltIn, node: Call, positions: Sequence[int]) -> Callable[..., Value]:
    """It takes the frame, and the arguments as they are written."""
    meaning, kinds = function.meaning, [function.takes(position) for position in positions]
    if function.is_pure and not node.keywords:
        return lambda frame, *arguments: frame.run.apply(meaning, *arguments)
    if function.is_pure:
        return lambda frame, *arguments: frame.run.apply(meaning, *in_order(zip(positions, arguments, strict=True)))
    # Dice that are thrown or joined speak for themselves.
    is_summary = not function.repeats and not {*_POOLS, Takes.TEST}.isdisjoint(kinds)

    def call(frame: Frame, *written: Value) -> Value:
        arguments = map(partial(_as_taken, frame), kinds, written)
        value = meaning(InPlay(frame, node), *in_order(zip(positions, arguments, strict=True)))
        if frame.run.trace and (is_summary or (function.rolls and not isinstance(value, Faces | Compound))):
            frame.run.trace.add(Summed(node, value))
        elif frame.run.trace and function.rolls and isinstance(value, ListEntry | Entries):
            frame.run.trace.add(Summed(node, value.shown()))
        elif frame.run.trace and Takes.GROUP_OR_FLAGS in kinds:
            frame.run.trace.add(Summed(node, value, is_head_count=True))
        return value

    return call


def _as_taken(frame: Frame, takes: Takes, value: Value) -> Value:
    if takes is Takes.TEST:
        return Test(_as_taken(frame, Takes.POOL, value.pool), value.meets, frame.run.settle(value.target))
    if takes in (Takes.MEASURE, Takes.GROUP, Takes.GROUP_OR_FLAGS, Takes.ROWS, Takes.ATTEMPT):
        return value
    if takes in _POOLS:
        frame.run.spend(value.size)
        return value
    return frame.run.settle(value)


def call_function(function: Definition, body: Formula, frame: CallFrame) -> Value:
    trace = frame.run.trace
    if not trace:
        return frame.evaluate(body)
    trace.open()
    value = frame.evaluate(body)
    trace.add(Worked(function, value, frame, trace.close()))
    return value


def admitted(frame: Frame, wanted: Input, value: Value, span: Span) -> Value:
    try:
        if wanted.contents:
            entries: Any = admit(wanted, go_through(frame, value))
            # What is lent to a sheet is a copy.
            return (
                completed(frame, wanted, entries.map(lambda one: one.with_tag(None))) if wanted.top_level else entries
            )
        if wanted.source:
            return admit(wanted, somebody(entry_of(frame, value), span))
        return frame.run.apply(partial(admit, wanted), somebody(value, span) if wanted.holds_characters else value)
    except Mistake as mistake:
        mistake.span = span
        raise


def run_of(frame: Frame, callee: Action, actor: Who | None, given: dict[Input, Value]) -> tuple[Run, World | None]:
    """With the sheets that it starts from, if it uses any. Top-level inputs that are not `given` are the actor's."""
    run = frame.run
    reached = run.analysis.inputs[callee].values()
    if callee in run.analysis.using_sheets:
        own = tuple([given.get(wanted) for wanted in reached if not wanted.top_level])
        return lending(run.analysis.rules, Run(callee, own, actor or frame[ME]), frame[WORLD], given)
    of_actor = frame.__getitem__ if actor is None else partial(run.score_of, frame, actor)
    inputs = [given.get(one) if one in given or not one.top_level else of_actor(one) for one in reached]
    return Run(callee, tuple(inputs)), None


def lending(rules: Rules, run: Run, world: World, given: dict[Input, Value]) -> tuple[Run, World]:
    """With the top-level inputs among those `given` on its sheets, for as long as it lasts."""
    assert run.me
    values = {rules.place_of(run.me, wanted): value for wanted, value in given.items() if wanted.top_level}
    if not values:
        return run, world
    lent = {place: world[place.sheet][place.slot] for place in values} | dict(run.lent)
    return run._replace(lent=tuple(lent.items())), with_values(world, values.items())
