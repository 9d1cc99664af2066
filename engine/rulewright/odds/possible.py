"""What can come of one run at all. A cut or a sample cannot tell that from what is merely rare."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from rulewright.checking.analysis import Analysis
from rulewright.checking.conditions import ALWAYS, NEVER, Condition, ConditionReader, narrowed
from rulewright.checking.guards import can_hold, conditions_of, guards_of
from rulewright.domains import extents, types
from rulewright.domains.types import WORDY, Type
from rulewright.evaluation.frames import Frame
from rulewright.model import core
from rulewright.model.forms import Form
from rulewright.model.rules import DONE, Action, Input, Outcome
from rulewright.model.values import Definition, Kind, Thing
from rulewright.notation.syntax import IfElse, Node
from rulewright.notation.words import fold_name, fold_word
from rulewright.odds.narrowing import Narrowing, truths_of


class Possible:
    """It may allow what cannot happen, but never rules out what can. Nothing is worked out until it is asked."""

    def __init__(self, analysis: Analysis, action: Action, known: Frame) -> None:
        self._analysis = analysis
        self._action = action
        self._known = known
        self._effects: dict[str, Type | None] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy of the odds holds figures, and no rules."""
        return type(None), ()

    @cached_property
    def _narrowing(self) -> Narrowing:
        return Narrowing(self._analysis, self._action, self._known, {})

    @cached_property
    def _reached(self) -> dict[Outcome, dict[Thing, Type]]:
        """The outcomes that can be reached, each with what that says of the values that it tests."""
        action, narrowing = self._action, self._narrowing
        tests = [outcome.test for outcome in action.outcomes if outcome.test]
        named = [action.roll, *(narrowing.typer.symbol(node) for test in tests for node in test.walk())]
        every = {
            thing: narrowing.type_of(thing)
            for thing in named
            if isinstance(thing, Input | Definition) and thing in self._analysis.types
        }
        known: dict[Thing, Type] = {thing: found for thing, found in every.items() if _has_ranges(found)}
        guards = guards_of(conditions_of(action, _Reader(narrowing, known)))
        return {
            outcome: {
                thing: narrowed(found, guard.ranges[thing]) or found
                for thing, found in known.items()
                if thing in guard.ranges and not isinstance(thing, Input)
            }
            for outcome, guard in guards.items()
            if can_hold(guard, known)
        }

    def certainty(self, word: str) -> bool | None:
        """Of the outcome with this folded name."""
        tests = [outcome.test for outcome in self._action.outcomes if fold_word(outcome.name) == word]
        # In a sweep this is the usual reason, and far quicker than following the roll.
        if tests and all(test and self._never_holds(test) for test in tests):
            return False
        if self._outcomes is None:
            return None
        return False if word not in self._outcomes else True if len(self._outcomes) == 1 else None

    def _never_holds(self, test: Node) -> bool:
        return True not in truths_of(self._narrowing.typer.read(test))

    @cached_property
    def _outcomes(self) -> set[str] | None:
        """By folded name; None if the outcome can be any text."""
        last = [outcome for outcome in self._reached if outcome.again is None]
        if not (self._action.roll and self._analysis.results[self._action].is_named_by_roll):
            return {fold_word(outcome.name or DONE) for outcome in last}
        roll = self._narrowing.type_of(self._action.roll)
        if roll.kind not in WORDY or roll.words is None:
            return None
        return {word or DONE for word in roll.words} | ({DONE} if roll.optional or roll.may_be_empty else set())

    def effect(self, name: str) -> Type | None:
        """None if it is never set, and optional unless it always is."""
        if (key := fold_name(name)) not in self._effects:
            self._effects[key] = self._effect(key)
        return self._effects[key]

    def _effect(self, key: str) -> Type | None:
        settings = {
            outcome: found
            for outcome, given in self._reached.items()
            if key in outcome.effects and (found := self._setting(outcome.effects[key], given))
        }
        followed = list(self._of_follow_ups(key))
        if not (settings or followed):
            return None
        last = [settings.get(outcome) for outcome in self._reached if outcome.again is None]
        is_optional = not all(found and found.kind is not Kind.UNKNOWN and not found.optional for found in last)
        is_set_again = followed or any(outcome.again is not None for outcome in settings)
        found = self._analysis.results[self._action].fields[key] if is_set_again else types.join([*settings.values()])
        if not is_set_again and found.kind is Kind.FLAG:
            found = found._replace(extent=types.union(one.extent for one in settings.values()))
        return found._replace(optional=is_optional)

    def _setting(self, effect: Definition, given: dict[Thing, Type]) -> Type | None:
        narrowing = self._narrowing.given(given) if given else self._narrowing
        match effect.value.meaning if isinstance(effect.value, Form) else None:
            case IfElse(test=test, orelse=core.Nothing()) if True not in truths_of(narrowing.typer.read(test)):
                return None
        return narrowing.typer.as_shown(narrowing.type_of(effect))

    def _of_follow_ups(self, key: str) -> Iterator[Action]:
        for outcome in self._reached:
            for call, test, _ in outcome.follow_ups:
                callee = self._analysis.callee(call)
                # After a `set`, a test sees other sheets than the pass began with.
                is_ruled_out = test and self._action not in self._analysis.using_sheets and self._never_holds(test)
                if callee and key in self._analysis.results[callee].effects and not is_ruled_out:
                    yield callee

    def place(self, name: str) -> Type:
        analysis = self._analysis
        found = analysis.types[analysis.rules.inputs[fold_name(name.rpartition(".")[2])]]
        return types.number(extents.between(0, extents.ENDLESS)) if found.kind is Kind.LIST else found


def _has_ranges(found: Type) -> bool:
    return not (found.optional or found.may_be_empty) and (found.kind is Kind.NUMBER or found.kind in WORDY)


class _Reader(ConditionReader):
    """To it, a test that can only go one way is no test."""

    narrowing: Narrowing

    def __new__(cls, narrowing: Narrowing, known: dict[Thing, Type]) -> "_Reader":
        reader = super().__new__(cls, narrowing.analysis.references, known)
        reader.narrowing = narrowing
        return reader

    def read(self, node: Node, holds: bool = True) -> Condition:
        truths = truths_of(self.narrowing.typer.read(node))
        return super().read(node, holds) if len(truths) > 1 else ALWAYS if holds in truths else NEVER
