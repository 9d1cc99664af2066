"""The types of named things, of calls, and of the results of actions."""

from collections.abc import Iterable
from contextlib import suppress
from math import ceil, floor

from rulewright.checking import extents, types
from rulewright.checking.extents import ENDLESS
from rulewright.checking.types import FLAG, NUMERIC, SCALAR, TEXT, UNKNOWN, WORDY, Kind, Type
from rulewright.checking.typing_built_ins import fixed
from rulewright.checking.typing_functions import FunctionTyping
from rulewright.evaluation.functions import SIGNATURES
from rulewright.evaluation.inputs import admit
from rulewright.model.facts import Facts
from rulewright.model.rules import DONE, Action, Input, Ladder, Outcome, PlainValue
from rulewright.model.values import Definition, Table, Thing
from rulewright.notation.dice import whole_count
from rulewright.notation.syntax import Call, Constant, Field, Node
from rulewright.problems import Code, Mistake, Report, blame
from rulewright.problems.wording import quoted, suggest


class ActionTyping(FunctionTyping):
    def __init__(self, facts: Facts, report: Report) -> None:
        super().__init__(facts, report)
        # What a caller can read of each action's result: `outcome`, `roll` and its effects.
        self.fields: dict[Action, dict[str, Type]] = {}
        # Actions that may well have more effects, as a part or a follow-up of theirs is broken.
        self._incomplete: set[Action] = set()
        self._defaults: dict[Input, PlainValue] = {}

    def infer_all(self, order: Iterable[Thing]) -> None:
        actions = dict(self.facts.rules.things())
        for thing in order:
            self.action = actions[thing]
            if isinstance(thing, Input):
                self.types[thing] = _type_of_input(thing)
                if thing.default:
                    self._default(thing, thing.default)
            elif isinstance(thing, Table):
                self.infer_table(thing, self.read)
            elif isinstance(thing, Action):
                self._action(thing)
            elif isinstance(thing, Definition) and thing.parameters is None:
                self.types[thing] = self.infer(thing.value)
                self.as_read(thing.value, self.types[thing])
            elif isinstance(thing, Definition):
                self.functions[thing] = 0
        for function in [function for function, calls in self.functions.items() if not calls]:
            self.action = actions[function]
            self.body(function, (UNKNOWN,) * len(function.parameters or ()))

    def _default(self, wanted: Input, node: Node) -> None:
        is_fitting = self._given(wanted, node).kind is not Kind.UNKNOWN
        if is_fitting and isinstance(node, Constant) and not node.span.house_rule:
            with suppress(Mistake):  # It has just been reported.
                self._defaults[wanted] = admit(wanted, node.value)

    def _given(self, wanted: Thing | None, node: Node) -> Type:
        if not isinstance(wanted, Input):
            return self.read(node)
        kinds = {"flag": [Kind.FLAG], "text": WORDY}.get(wanted.type, NUMERIC)
        found = self.expect(node, kinds)
        if wanted.type == "text" and wanted.choices:
            self.possible_words(node, found, wanted.choices, f"`{wanted.name}`")
        elif found.kind is Kind.NUMBER and (extent := found.extent):
            with self.report.catching(node.span):
                if extent.only is not None or (wanted.max is not None and extent.low > wanted.max):
                    admit(wanted, extent.low)
                elif wanted.min is not None and extent.high < wanted.min:
                    admit(wanted, extent.high)
        return found

    def infer_call(self, node: Call) -> Type:
        if node.name.slot in SIGNATURES:
            return self.built_in(node)
        callee = self.facts.rules.find(node.name.slot, self.action)
        if not isinstance(callee, Action):
            return self.function_call(node, callee)
        for name, value in node.keywords:
            self._given(callee.inputs.get(name.slot), value)
        return Type(Kind.RESULT, actions=frozenset([callee])) if callee in self.fields else UNKNOWN

    def infer_field(self, node: Field) -> Type:
        result, name = self.read(node.result), node.name
        if result.kind not in (Kind.RESULT, Kind.UNKNOWN):
            message = f"{quoted(node.result.span.written)} is {result.kind}, so it has no `.{name.span.written}`."
            self.report.error(name.span, Code.WRONG_TYPE, message, "Only the call of an action has parts to read.")
        if result.kind is not Kind.RESULT:
            return UNKNOWN
        actions = sorted(result.actions, key=lambda action: action.name)
        found = [self.fields[action][name.slot] for action in actions if name.slot in self.fields[action]]
        if not found or (name.slot == "roll" and len(found) < len(actions)):
            if name.slot not in self.report.excused and self._incomplete.isdisjoint(actions):
                lacking = next(action for action in actions if name.slot not in self.fields[action])
                known = [self.facts.effects[lacking].get(field, field) for field in self.fields[lacking]]
                message = f"The result of `{lacking.name}` has no {quoted(name.span.written)}."
                self.report.error(name.span, Code.UNKNOWN_FIELD, message, suggest(name.slot, known))
            return UNKNOWN
        joined = self._settings(found)
        if joined is None:
            message = f"`{name.span.written}` is not the same kind of thing in each action that this can be."
            self.report.error(name.span, Code.WRONG_TYPE, message)
            return UNKNOWN
        self.inferred.blanks[node] = joined.blank
        return joined.or_blank() if joined.optional or result.may_be_empty or len(found) < len(actions) else joined

    def _action(self, action: Action) -> None:
        fields: dict[str, Type] = {}
        if action.roll:
            roll = self.expect(
                action.roll.value, SCALAR, self.as_read(action.roll.value, self.types.get(action.roll, UNKNOWN))
            )
            fields["roll"] = _as_field(roll)
        for outcome in action.outcomes:
            self._outcome(outcome)
        names = [outcome.name for outcome in action.outcomes if outcome.again is None]
        fields["outcome"] = (
            types.words(names) if action.has_outcomes else self._named_by_roll(action, fields.get("roll"))
        )
        self.facts.outcomes[action] = dict(fields["outcome"].words or {})
        if not action.whole:
            fields["outcome"] = UNKNOWN
        callees = [callee for _, callee in self._follow_ups(action)]
        if not action.whole or any(callee not in self.fields or callee in self._incomplete for callee in callees):
            self._incomplete.add(action)
        self.fields[action] = fields | self._effects(action)
        inputs = self.facts.inputs[action].items()
        self.facts.defaults[action] = {slot: self._defaults[one] for slot, one in inputs if one in self._defaults}

    def _named_by_roll(self, action: Action, roll: Type | None) -> Type:
        if not roll or roll.kind in NUMERIC:
            return types.words([DONE])
        self.facts.named_by_roll.add(action)
        if roll.words is None or (roll.ladder and not roll.may_be_empty):
            return roll
        return types.words([*(word or DONE for word in roll.words.values()), *([DONE] if roll.may_be_empty else [])])

    def _outcome(self, outcome: Outcome) -> None:
        if outcome.test:
            self.condition(outcome.test)
        if outcome.text:
            self.expect(outcome.text, WORDY)
        for call, test, times in outcome.follow_ups:
            self.infer(call)
            if test:
                self.condition(test)
            if times and (number := fixed(self.expect(times, NUMERIC))) is not None:
                with self.report.catching(times.span):
                    whole_count(number, "times")
        for name, value in outcome.again or ():
            self._given(self.facts.rules.find(name.slot, self.action), value)

    def _follow_ups(self, action: Action) -> list[tuple[Outcome, Action | None]]:
        """Each with the action that it calls, if there is one of that name."""
        actions = self.facts.rules.actions
        return [(one, actions.get(then.call.name.slot)) for one in action.outcomes for then in one.follow_ups]

    def _effects(self, action: Action) -> dict[str, Type]:
        """The type of each effect that the action or its follow-ups can set."""
        settings: dict[str, list[tuple[Thing, Type]]] = {}
        spellings: dict[str, str] = {}
        for outcome in action.outcomes:
            for name, effect in outcome.effects.items():
                found = self.expect(effect.value, SCALAR, self.types.get(effect, UNKNOWN))
                settings.setdefault(name, []).append((effect, found))
                spellings.setdefault(name, effect.name)
        for outcome, callee in self._follow_ups(action):
            if callee is None or callee not in self.fields:
                continue
            for name, spelling in self.facts.effects[callee].items():
                settings.setdefault(name, []).append((outcome, self.fields[callee][name]))
                spellings.setdefault(name, spelling)
        listed = self.facts.rules.effects
        self.facts.effects[action] = {
            name: listed[name].name if name in listed else own for name, own in spellings.items()
        }
        return {name: self._effect(action, name, found) for name, found in settings.items()}

    def _effect(self, action: Action, name: str, settings: list[tuple[Thing, Type]]) -> Type:
        joined = self._settings([found for _, found in settings])
        if joined is None:
            first, first_type = next(setting for setting in settings if setting[1].kind is not Kind.UNKNOWN)
            other, other_type = next(
                setting for setting in settings if self._settings([first_type, setting[1]]) is None
            )
            kinds = f"{first_type.kind} ({first.span.where}) and {other_type.kind} ({other.span.where})"
            message = f"The effect `{name}` is both {kinds}."
            self.report.error(
                blame(first.span, other.span), Code.WRONG_TYPE, message, "Make it one kind, or rename one."
            )
            return UNKNOWN
        always = all(name in outcome.effects for outcome in action.outcomes if outcome.again is None)
        joined = _as_field(joined)._replace(optional=joined.optional or not always)
        listed = self.facts.rules.effects.get(name)
        if not listed or not any(outcome.follow_ups or outcome.again is not None for outcome in action.outcomes):
            return joined
        if listed.combine == "sum" and (extent := joined.extent):
            low, high = (-ENDLESS if extent.low < 0 else extent.low), (ENDLESS if extent.high > 0 else extent.high)
            return joined._replace(extent=extents.between(low, high, extent.whole))
        return TEXT if listed.combine == "list" and joined.kind in WORDY else joined

    @staticmethod
    def _settings(found: list[Type]) -> Type | None:
        """Like `either`, but nothing is cast: flags and numbers do not mix, and steps among words are words."""
        kinds = {one.kind for one in found} - {Kind.UNKNOWN}
        if len(kinds) > 1 and kinds != set(WORDY):
            return None
        joined = types.join(found)
        return joined._replace(kind=Kind.TEXT, ladder=None) if len(kinds) > 1 and joined.ladder else joined


def _type_of_input(wanted: Input) -> Type:
    if wanted.type == "flag":
        return FLAG
    if isinstance(wanted.choices_from, Ladder):
        return types.step(wanted.choices_from)
    if wanted.type == "text":
        return types.words(map(str, wanted.choices.values())) if wanted.choices else TEXT
    low, high = -ENDLESS if wanted.min is None else wanted.min, ENDLESS if wanted.max is None else wanted.max
    if wanted.choices:
        extent = extents.points(value for value in wanted.choices if not isinstance(value, str))
    elif wanted.type == "integer":
        extent = extents.between(ceil(low), floor(high))
    else:
        extent = extents.between(low, high, whole=False)
    return types.number(extents.certain(extent)._replace(has_inputs=True))


def _as_field(found: Type) -> Type:
    """A caller gets a pool as its number."""
    return found._replace(extent=found.extent and found.extent.loosely(), dice=None, is_argument=False)
