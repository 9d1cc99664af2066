"""Reads the scores of characters, and goes through the members of a group."""

from collections.abc import Callable, Iterable
from typing import Any

from rulewright.evaluation.frames import Formula, Frame
from rulewright.model.characters import Group, Who, somebody
from rulewright.model.lists import Entries, ListEntry
from rulewright.model.pools import WordPool, pool_of
from rulewright.model.rules import IT, Input, is_a_dice_input
from rulewright.model.values import Thing, Value
from rulewright.notation.kept_dice import KeptDice
from rulewright.problems import Span
from rulewright.working.trace import About, Rolled


def roll_kept(wanted: Input, frame: Frame, dice: KeptDice, who: Who | None = None) -> Value:
    run, trace = frame.run, frame.run.trace
    if trace:
        trace.open(wanted, who)
    value = run.apply(_as_number, frame.read(dice.formula))
    if trace:
        trace.add(Rolled(wanted, dice, value, trace.close()))
    return value


def _as_number(value: Value) -> Value:
    return +value


def score_reader(symbol: Thing, blank: Value, are_words: bool, span: Span) -> Callable[[Frame, Value], Value]:
    """It reads `symbol` of a character, or makes the pool of it for a group."""

    def read(frame: Frame, who: Value) -> Value:
        run = frame.run
        if type(who) is Group:
            run.spend(len(who))
            scores = [run.settle(read(frame, member)) for member in who]
            return WordPool.of(scores) if are_words else pool_of([+score for score in scores])
        value = run.score_of(frame, somebody(who, span), symbol)
        if is_a_dice_input(symbol):
            return roll_kept(symbol, frame, value, who)
        return blank if value is None else value

    return read


def for_member(formula: Formula, frame: Frame, member: Who | ListEntry) -> Value:
    outer, frame[IT] = frame.get(IT), member
    trace = frame.run.trace
    try:
        if trace:
            trace.open(who=member if isinstance(member, Who) else None)
        value = frame.evaluate(formula)
        if trace and (below := trace.close()):
            trace.add(About(member, below, None if isinstance(value, bool) else value))
        return value
    finally:
        frame[IT] = outer


def members_where(test: Formula, can_roll: bool, frame: Frame, group: Group | Entries) -> Group | Entries:
    if isinstance(group, Entries) and not can_roll:
        return Entries(stacks=[stack for stack in group.stacks if for_member(test, frame, stack[0])])
    members: Iterable[Any] = group
    return type(group)([member for member in members if for_member(test, frame, member)])
