"""Applies what a pass sets to the sheets."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from rulewright.checking.analysis import Analysis
from rulewright.evaluation.bounds import held_to_bounds
from rulewright.evaluation.frames import WORLD, Runner
from rulewright.evaluation.sheet_frames import SheetFrame, sheet_of
from rulewright.model.characters import SCENE, Newcomer, Place, Who, World, with_values
from rulewright.model.lists import ListEntry
from rulewright.model.rules import ME, ROLL_CALL, Change, Input
from rulewright.model.showing import show_as_typed
from rulewright.model.values import Value
from rulewright.problems import Code, Mistake
from rulewright.running.storing import Tagging, held_list, lists_after, place_of_entry
from rulewright.working.trace import Altered

# The new values, by the change and whose sheet, or which entry, it is on.
Settings = Mapping[tuple[Change, Any], Value]


class _Cause(NamedTuple):
    """Why the input `wanted` of `who` must be held to its bounds."""

    change: Change
    who: Who
    wanted: Input


def changed(run: Runner, world: World, settings: Settings, tagging: Tagging | None = None) -> World:
    """They are applied together, and only then held to their bounds."""
    analysis, trace = run.analysis, run.trace
    causes: dict[Place, _Cause] = {}
    values: dict[Place, Value] = {}
    of_entries: dict[Any, dict[Input, Value]] = {}
    for (change, who), value in settings.items():
        wanted: Any = analysis.references[change.name]
        if isinstance(who, ListEntry):
            place, holder = place_of_entry(analysis.rules, world, who, wanted, change.span)
            earlier = of_entries.setdefault(who.tag, {}).setdefault(holder.each[wanted.key], value)
            cause = _Cause(change, Who.of(place.sheet or SCENE + 1, ""), holder)
        else:
            place, cause = analysis.rules.place_of(who, wanted), _Cause(change, who, wanted)
            earlier = values.setdefault(place, value)
        if earlier != value:
            raise _two_values(change, wanted, who.name, earlier, value)
        causes.setdefault(place, cause)
    if lists := {place: cause.wanted for place, cause in causes.items() if cause.wanted.contents}:
        values |= lists_after(run, world, lists, values, of_entries, tagging or Tagging())
    after = with_values(world, values.items())
    for place, cause in _with_all_they_bound(analysis, causes, len(world)).items():
        if (value := place.value_in(after)) is not None:
            before = place.value_in(world)
            held = _held(run, after, cause, value, before)
            after = after if held is value else with_values(after, [(place, held)])
            if trace and not held == value == before and not (place in lists and held == before):
                trace.add(
                    Altered(place, cause.wanted, before, held, value, cause.change.span, _newcomer(run, world, place))
                )
    return after


def _newcomer(run: Runner, world: World, place: Place) -> str | None:
    everyone = world[SCENE][run.analysis.rules.slots[ROLL_CALL] :]
    return next((who.name for group in everyone for who in group if type(who) is Newcomer and who == place.sheet), None)


def _with_all_they_bound(analysis: Analysis, causes: dict[Place, _Cause], sheets: int) -> dict[Place, _Cause]:
    """A bound comes before what it holds back."""
    waiting = list(causes.values())
    for change, who, wanted in waiting:
        for bounded in analysis.bounded_by.get(wanted, ()):
            is_for_all = wanted.shared and not bounded.shared
            for owner in [Who.of(sheet, "") for sheet in range(1, sheets)] if is_for_all else [who]:
                later = analysis.rules.place_of(owner, bounded)
                causes[later] = causes.pop(later, _Cause(change, owner, bounded))
                waiting.append(causes[later])
    return causes


def _held(run: Runner, world: World, cause: _Cause, value: Value, before: Value) -> Value:
    change, who, wanted = cause
    try:
        if wanted.contents:
            # A frame for a sheet whose list is still to be completed must not be kept.
            return held_list(SheetFrame(run, {ME: who, WORLD: world}), wanted, value, before)
        return held_to_bounds(sheet_of(run, who, world), wanted, value)
    except Mistake as mistake:
        mistake.span = change.span
        raise


def _two_values(change: Change, wanted: Input, whose: str, one: Value, other: Value) -> Mistake:
    values = f"{show_as_typed(one)} and to {show_as_typed(other)}"
    message = f"This sets `{wanted.name}` of {whose} both to {values}, so one change would be lost."
    return Mistake(Code.BAD_CHANGE, message, "Rule out that the two are the same place.", change.span)
