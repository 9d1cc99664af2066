"""One pass through an action: its outcome, its effects, and what comes next."""

from collections.abc import Iterator

from rulewright.evaluation.built_ins import BuiltIns
from rulewright.evaluation.formulas import no_row
from rulewright.model.facts import Value
from rulewright.model.rules import DONE, Action, Outcome, PlainValue, Step
from rulewright.notation.dice import whole_count
from rulewright.notation.syntax import Call
from rulewright.notation.words import fold_word
from rulewright.problems import Mistake

WAY_OUT_HINT = "Give the loop a way out, such as an outcome with `if: passes >= 10`."


class ActionEvaluator(BuiltIns):
    def begin(self, action: Action, given: dict[str, PlainValue], passes: int = 0) -> dict[str, PlainValue]:
        """Start a run, in which nothing is worked out yet. Gives its inputs, defaults included."""
        self.action = self.subject = action
        known = self.known = {**self.facts.defaults[action], **given, "passes": passes}
        return {
            slot: known[slot] if slot in known else self.default_of(wanted)
            for slot, wanted in self.facts.inputs[action].items()
        }

    def choose_outcome(self) -> tuple[Outcome, str]:
        """The first outcome that matches, and its name in the result."""
        action, indexes = self.action, self.facts.outcome_indexes
        found = None
        for position, outcome in enumerate(action.outcomes):
            if outcome.test:
                in_range = not outcome.at or self.find(indexes[outcome], self.value_of("roll")) is not None
                self.subject = outcome
                matches = in_range and self.read(outcome.test)
                self.subject = action
            elif outcome.at:
                found = self.find(indexes[action], self.value_of("roll")) if found is None else found
                matches = found == position
            else:
                matches = True
            if matches:
                return outcome, outcome.name or self._name_from_roll()
        mistake = no_row(f"`outcomes` of `{action.name}`", self.settle(self.value_of("roll")))
        mistake.span = (action.roll or action).span
        raise mistake

    def _name_from_roll(self) -> str:
        roll = self.value_of("roll") if self.action.roll else None
        if self.action not in self.facts.named_by_roll:
            return DONE
        word = self.settle(roll)
        spelt = word if type(word) is Step else self.facts.outcomes[self.action].get(fold_word(word))
        return spelt or word or DONE

    def effects_of(self, outcome: Outcome) -> dict[str, Value]:
        """Those that are set, by folded name."""
        effects = outcome.effects.items()
        return {name: value for name, effect in effects if (value := self.work_out(effect)) is not None}

    def follow_ups_of(self, outcome: Outcome) -> Iterator[tuple[Action, dict[str, PlainValue], Call]]:
        """Each is worked out only when the one before has been run."""
        for call, test, times in outcome.follow_ups:
            if test and not self.read(test):
                continue
            callee = self.facts.rules.actions[call.name.slot]
            try:
                for _ in range(whole_count(self.settle(self.read(times)), "times") if times else 1):
                    self.spend_evaluations(1)
                    yield callee, self.inputs_for(callee, call), call
            except Mistake as mistake:
                mistake.span = mistake.span or (times or call).span
                raise

    def next_inputs(self, outcome: Outcome, inputs: dict[str, PlainValue]) -> dict[str, PlainValue]:
        own, shared = self.action.inputs, self.facts.rules.inputs
        changed = {
            name.slot: self.admitted(own.get(name.slot) or shared[name.slot], value)
            for name, value in outcome.again or ()
        }
        return {slot: changed.get(slot, value) for slot, value in inputs.items()}
