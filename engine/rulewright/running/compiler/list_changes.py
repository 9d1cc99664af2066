"""Changes of lists, which are slow to make, and come up again from one roll to the next."""

from typing import Any

from rulewright.evaluation.frames import Runner
from rulewright.model.characters import SCENE, World
from rulewright.model.lists import Entries, ListEntry
from rulewright.model.rules import Change, Input
from rulewright.model.values import Value
from rulewright.running.changes import changed
from rulewright.running.compiler.lists import inputs_besides_the_word
from rulewright.running.compiler.runtime import FUEL_TO_A_STEP, fail, with_value
from rulewright.running.compiler.writer import Scope, Unit, Within, Writer

# The change, and whose sheet or which entry it is on; and the new value, unless there is none.
Setting = tuple[tuple[Change, Any], Value]
_LONGEST_LIST_KEPT = 200


def with_settings(run: Runner, world: World, *settings: Setting) -> World:
    made = {whose: value for whose, value in settings if value is not None}
    run.spend(6 * FUEL_TO_A_STEP * len(made))
    return changed(run, world, made) if made else world


class ListChanges:
    """It remembers those that depend on nothing but the lists themselves, and fails at any other."""

    def __init__(self, unit: Unit) -> None:
        self._run, writer = unit.runtime, Writer(unit, Scope(Within.SHEET, unit.lowered.inferred))
        self._references: Any = writer.analysis.references
        self._slots = {one: slot for one, slot in writer.analysis.rules.slots.items() if _stands_alone(writer, one)}
        # Once it is known: the last roll to use it, its fuel, and the new lists.
        self._outcome = unit.runtime.remembered(lambda *settings_and_lists: [])

    def made(self, world: World, *settings: Setting) -> World:
        run, lists = self._run, {}
        for (change, who), value in settings:
            if value is not None:
                is_an_entry = type(who) is ListEntry
                sheet, wanted = (who.tag or fail())[:2] if is_an_entry else (who, self._references[change.name])
                sheet, slot = SCENE if wanted.shared else sheet, self._slots.get(wanted)
                if slot is None or (before := world[sheet][slot]) is None or before.size > _LONGEST_LIST_KEPT:
                    fail()
                lists[sheet, slot] = before
        outcome = self._outcome(settings, *lists.values())
        # A roll never gives a tag twice, so it can use each outcome only once.
        if outcome and outcome[0] != run.restarts:
            outcome[0], fuel, after = run.restarts, outcome[1], outcome[2]
            run.fuel -= fuel
            for (sheet, slot), entries in zip(lists, after, strict=True):
                world = with_value(world, sheet, slot, entries)
            return world
        if not all(self._stays_within(setting, lists) for setting in settings):
            fail()
        fuel, world = run.fuel, with_settings(run, world, *settings)
        outcome[:] = outcome or (run.restarts, fuel - run.fuel, [world[sheet][slot] for sheet, slot in lists])
        return world

    def _stays_within(self, setting: Setting, lists: dict[tuple[int, int], Entries]) -> bool:
        """An entry that is on another list is read from there."""
        (_, who), value = setting
        if value is None:
            return True
        tags = [tag for entries in lists.values() for tag in entries.by_tag]
        if type(who) is ListEntry:
            return who.tag in tags
        return value.size <= _LONGEST_LIST_KEPT and all(one.tag in tags for one in value if one.values and one.tag)


def _stands_alone(writer: Writer, wanted: Input) -> bool:
    """Whether it is a list whose bounds and defaults read no sheet, and that bounds nothing."""
    own = wanted.each.values()
    if not wanted.contents or wanted in writer.analysis.bounded_by or any(one.moving_bounds for one in (wanted, *own)):
        return False
    return all(inputs_besides_the_word(writer, one.default) == [] for one in own if one.default)
