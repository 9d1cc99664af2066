"""Drives the machine with the explorer, from one instruction to where it next stops."""

from collections.abc import Container
from math import inf, lcm
from typing import Any

from rulewright.evaluation.calls import run_of
from rulewright.evaluation.frames import START, Frame
from rulewright.model.rules import Action
from rulewright.model.values import PASSES, Thing, Value
from rulewright.odds.budget import Memo
from rulewright.odds.explore.branching import Deferred
from rulewright.odds.explore.counting import Count, ForPasses, PerPass
from rulewright.odds.explore.decisions import Decision, decision_at
from rulewright.odds.explore.endings import REPEATS, Ending, Endings, Query, split
from rulewright.odds.explore.explorer import Explorer
from rulewright.odds.explore.live_values import GATHERING, NO_PARTS, Freezer, Live
from rulewright.odds.explore.liveness import liveness_at
from rulewright.running.machine import Stop, advance
from rulewright.running.program import Again, Ask, Create, Finish, Instruction, Set, Turn, returns_at_once


def endings_from(explorer: Explorer, action: Action, at: Instruction, query: Query, live: Live) -> Endings:
    explorer.held = live
    ends, total = explorer.each(lambda now: _ending(explorer, action, at, query, now))
    parts = [split(Ending(weight, *ending[1:]), explorer.branch.budget) for weight, ending in ends]
    each = [ending for own, _ in parts for ending in own]
    if (common := lcm(*[factor for _, factor in parts])) > 1:
        each = [one._replace(weight=one.weight * (common // factor)) for own, factor in parts for one in own]
    untils: list[Any] = [answer.until for answer in explorer.readings.values() if type(answer) is ForPasses]
    return Endings(each, total * common, explorer.branch.blurred, None if None in untils else min(untils, default=inf))


def _ending(explorer: Explorer, action: Action, at: Instruction, query: Query, now: Frame) -> Ending:
    fields: dict[str, Value] = {}
    start, followers = now.get(START, now), []
    now[PASSES] = start[PASSES] = Count(explorer.branch, explorer.read, PerPass(1, 0)) if action.loops else 0
    stop = advance(at, start, now, fields, query.fields)
    turns = stop.turns
    while type(turn := stop.at) is Turn and turn.callee not in explorer.analysis.using_sheets:
        followers.append((turn, run_of(now, turn.callee, turns[0], stop.values)[0]))
        stop = advance(turn if turns[1:] else turn.next, start, now, fields, query.fields)
        turns = turns[1:] or stop.turns
    if REPEATS in query.fields:
        fields = {name: value.number if type(value) is Count else value for name, value in fields.items()}
        fields |= {REPEATS: 1} if type(stop.at) is Again else {}
    if not (followers or stop.values) and isinstance(stop.at, Finish):
        left = explorer.left_as_they_are(fields.values(), query.together)
        return Ending(1, dict(zip(fields, left, strict=True)), (), stop, {})
    # A player must not see a die before its time. Otherwise the sooner a value is known, the fewer the states.
    lazy = explorer.lowered.varying if action.all_steps or action in explorer.analysis.questions else ()
    live = live_at(stop, query, start, explorer.held, lazy, explorer.branch.memo)
    ending = Ending(1, fields, tuple(followers), Stop(stop.at, {}) if type(stop.at) is Ask else stop, live)
    values = ending.values
    deferred = sum([isinstance(value, Deferred) for value in values[len(fields) :]])
    if deferred > 1 and not followers and _is_final(stop, query):
        ending = ending._replace(stop=_bounded_settled(explorer, stop), is_final=True)
        return ending.with_values(explorer.left_as_they_are(ending.values, together=False))
    return ending.with_values(explorer.left_as_they_are(values, query.together or deferred > 0))


def live_at(stop: Stop, query: Query, start: Frame, held: Live, lazy: Container[Thing], memo: Memo) -> dict[Any, Value]:
    """What the pass must keep, as it stops."""
    at, analysis = stop.at, start.run.analysis
    if isinstance(at, Finish) or returns_at_once(onward := at if type(at) is Turn and at.may_repeat else at.next):
        return {}
    step = at.step if isinstance(at, Ask | Turn) else None
    live = {Decision: decision_at(start, stop, held)} if type(at) is Ask and stop.values else dict[Any, Value]()
    if step:
        start[step] = NO_PARTS  # It stands in until the step has happened.
    liveness = memo.once((onward, query.fields), lambda: liveness_at(analysis, onward, query.fields))
    live |= Freezer(start, liveness, held, lazy).live_values(is_among_steps=step is not None or type(at) is Create)
    if type(at) is Turn and step:
        fields = sorted(liveness.fields.intersection(analysis.results[at.callee].fields)) if step in live else []
        live[GATHERING] = step, tuple(fields)
    return live


def _is_final(stop: Stop, query: Query) -> bool:
    return type(stop.at) is Set and query.is_last and not query.together and returns_at_once(stop.at.next)


def _bounded_settled(explorer: Explorer, stop: Stop) -> Stop:
    """Changes that can have a say in one another are settled, so that each of the others can be made on its own."""
    analysis = explorer.analysis
    inputs: list[Any] = [analysis.references[change.name] for change, _ in stop.values]
    has_lists = any(one.contents for one in inputs)
    values = {
        key: explorer.settle(value)
        if one.moving_bounds or one in analysis.bounded_by or inputs.count(one) > 1 or not one.top_level or has_lists
        else value
        for one, (key, value) in zip(inputs, stop.values.items(), strict=True)
    }
    return Stop(stop.at, values)
