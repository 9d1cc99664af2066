"""One Python function for each action, with a template for each instruction of its program."""

import ast
from functools import partial
from typing import Any

from rulewright import limits
from rulewright.domains.types import SHOWABLE
from rulewright.evaluation.bounds import check_bounds
from rulewright.evaluation.frames import WORLD, Frame, check_text
from rulewright.model.characters import SCENE, World, put_back
from rulewright.model.inputs import admit
from rulewright.model.operators import combiner
from rulewright.model.pools import shown
from rulewright.model.rules import DONE, ROLL_CALL, Action, Change, Input, Outcome
from rulewright.model.values import PASSES, Definition, Value
from rulewright.notation.dice import whole_count
from rulewright.notation.syntax import Call, Constant, Name
from rulewright.running.compiler.calls import admitted, given, lent_to, result_of, run_of
from rulewright.running.compiler.groups import settings_for_each, somebody
from rulewright.running.compiler.list_changes import ListChanges, with_settings
from rulewright.running.compiler.lists import very_entry
from rulewright.running.compiler.module import Block, Code, Function, name
from rulewright.running.compiler.questions import asked
from rulewright.running.compiler.runtime import FUEL_FOR_A_CALL, held
from rulewright.running.compiler.writer import ACTOR, SHEETS, Scope, Unit, Within, Writer
from rulewright.running.machine import name_of
from rulewright.running.newcomers import arrivals, with_newcomers
from rulewright.running.program import (
    Again,
    Ask,
    Choose,
    Conclude,
    Create,
    Instruction,
    Queue,
    Report,
    Return,
    Say,
    Set,
    Turn,
    Work,
)

_PATH, _EFFECTS, _LENT = name("path"), name("effects"), name("lent")


def compiled_action(unit: Unit, action: Action) -> Function:
    """It takes a path and effects to add to, the actor, the sheets, what was lent, and then its program's inputs.

    It gives the sheets as it leaves them, and the frame of its last pass.
    """
    writer = _ActionWriter(unit, action)
    body = writer.block("passes = 0\nwhile True: PASS", PASS=writer.charged(writer.one_pass))
    return unit.module.define([_PATH, _EFFECTS, ACTOR, SHEETS, _LENT, *writer.inputs.values()], body)


class _ActionWriter(Writer):
    def __init__(self, unit: Unit, action: Action) -> None:
        self.action, self.program = action, unit.runtime.programs[action]
        super().__init__(
            unit, Scope(Within.SHEET_PASS if self.program.uses_sheets else Within.PLAIN_PASS, unit.lowered.inferred)
        )
        self.inputs = {wanted: unit.module.variable() for wanted in self.program.inputs}
        # Those that have been taken so far.
        self.steps: dict[Definition, Code] = {}

    def read(self, symbol: Any) -> Code:
        return self.inputs.get(symbol) or self.steps.get(symbol) or super().read(symbol)

    def one_pass(self) -> Block:
        self.cost.fuel += FUEL_FOR_A_CALL + len(self.inputs)
        if self.program.uses_sheets:
            lines = self.block("frame = new(PassFrame)\nframe[me_key] = me\nframe[world_key] = world")
        else:
            lines = self.block("frame = new(Frame)")
        lines += self.block("frame.run = run\nframe[PASSES] = passes", PASSES=PASSES)
        later: Block = []
        for wanted, variable in self.inputs.items():
            if type(wanted.default) is Constant:
                default = admit(wanted, wanted.default.value)
                lines += self.block("if INPUT is None: INPUT = DEFAULT", INPUT=variable, DEFAULT=default)
            if wanted.default and type(wanted.default) is not Constant:
                lines += self.block("if INPUT is not None: frame[KEY] = INPUT", KEY=wanted, INPUT=variable)
                later += self.block("INPUT = frame[KEY]", KEY=wanted, INPUT=variable)
            else:
                lines += self.block("frame[KEY] = INPUT", KEY=wanted, INPUT=variable)
        if self.program.belongings:
            lines += self._take_belongings()
        for wanted in self.program.belongings:
            later += self.block("INPUT = frame[KEY]", KEY=wanted, INPUT=self.inputs[wanted])
        for wanted in self.program.bounded:
            later += self.block("CHECK(frame, KEY)", CHECK=check_bounds, KEY=wanted)
        return lines + later + self._from(self.program.start)

    def _take_belongings(self) -> Block:
        (wanted, *others), take = self.program.belongings, self.program.take_belongings
        source: Any = isinstance(wanted.source, Name) and self.analysis.references[wanted.source]
        if others or not (self.program.uses_sheets and source in self.analysis.rules.slots and self.is_filled(source)):
            return self.block("TAKE(frame)", TAKE=take)
        template = "if ONE := FIND(ALL := LIST, INPUT):\n  frame[KEY] = ONE\n  run.fuel -= ALL.size\nelse: TAKE(frame)"
        find, given = self.remembered(very_entry), self.inputs[wanted]
        return self.block(template, FIND=find, LIST=self.read(source), INPUT=given, KEY=wanted, TAKE=take)

    def _taken(self, step: Definition, value: Code | None = None) -> Block:
        """From here on it is read from a variable."""
        value, self.steps[step] = value or self.code("frame[STEP]", STEP=step), self.unit.module.variable()
        return self.block("STEP = VALUE", STEP=self.steps[step], VALUE=value)

    def _from(self, at: Instruction) -> Block:
        """The rest of the pass, which ends in `return` or `continue`."""
        match at:
            case Work():
                return self._taken(at.step, super().read(at.step)) + self._from(at.next)
            case Ask():
                return asked(self, at) + self._taken(at.step) + self._from(at.next)
            case Create():
                return self._create(at) + self._from(at.next)
            case Choose():
                return self._choose(at)
            case Conclude():
                return self._conclude(at.outcome) + self._from(at.next)
            case Report():
                return [line for one in at.outcome.effects.items() for line in self._report(*one)] + self._from(at.next)
            case Set():
                return self._set(at.changes) + self._from(at.next)
            case Say():
                return self.unheard(at.text) + self._from(at.next)
            case Queue(next=Turn(step=Definition() as step)):
                return self._call_in_a_step(at, step) + self._taken(step) + self._from(at.next.next)
            case Queue():
                return self._queue(at) + self._from(at.next.next)
            case Again():
                return self._again(at)
            case Return():
                return self.block("return PUT_BACK(world, lent) if lent else world, frame", PUT_BACK=put_back)
        raise AssertionError(f"{at} has no template")

    def _create(self, at: Create) -> Block:
        self.cost.fuel += FUEL_FOR_A_CALL
        lines = self.block("frame.move_to(world := CREATED(frame, AT))", CREATED=_created, AT=at)
        template = "if TEST: LINES\nelse: frame[STEP] = None"
        return self.block(template, TEST=self.number(at.test), LINES=lines, STEP=at.step) if at.test else lines

    def _choose(self, choice: Choose) -> Block:
        action, steps, lines, found = self.action, self.steps, [], self.unit.module.variable()

        def branch(test: Code, outcome: Outcome) -> Block:
            def body() -> Block:
                self.cost.may_repeat, self.steps = False, dict(steps)
                lines, self.steps = self._from(choice.branches[outcome]), steps
                return lines

            return self.block("if TEST: BODY", TEST=test, BODY=self.charged(body))

        for outcome in action.outcomes[: choice.first_plain]:
            lines += branch(self._matches(outcome), outcome)
        row = self._row_in(action) if action.roll and action.has_outcomes else choice.first_plain
        lines += self.block("FOUND = ROW", FOUND=found, ROW=row)
        for position, outcome in choice.tested_later:
            template = "(FOUND is None or POSITION < FOUND) and MATCHES"
            lines += branch(
                self.code(template, FOUND=found, POSITION=position, MATCHES=self._matches(outcome)), outcome
            )
        for position, outcome in enumerate(action.outcomes):
            if not outcome.test:
                lines += branch(self.code("FOUND == POSITION", FOUND=found, POSITION=position), outcome)
        return lines + self.block("fail()")

    def _row_in(self, owner: Action | Outcome) -> Code:
        find = self.remembered(partial(self.unit.runtime.find, self.analysis.outcome_indexes[owner]))
        return self.code("FIND(ROLL)", FIND=find, ROLL=self.read(self.action.roll))

    def _matches(self, outcome: Outcome) -> Code:
        assert outcome.test
        test = self.number(outcome.test)
        return self.code("ROW is not None and TEST", ROW=self._row_in(outcome), TEST=test) if outcome.at else test

    def _conclude(self, outcome: Outcome) -> Block:
        action = self.action
        called = self.constant(outcome.name or DONE)
        if action.roll and not outcome.name:
            template = "(ROLL, NAME(frame, ACTION, OUTCOME))[1]"
            called = self.code(template, ROLL=self.read(action.roll), NAME=name_of, ACTION=action, OUTCOME=outcome)
        return self.block("path.append(NAME)" if outcome.again is None else "UNUSED = NAME", NAME=called)

    def _report(self, key: str, effect: Definition) -> Block:
        self.cost.fuel += 2
        value = variable = self.unit.module.variable()
        if self.analysis.types[effect].kind in SHOWABLE:
            blank = self.analysis.results[self.action].fields[key].blank
            value = self.code("BLANK if VALUE is False else SHOWN(VALUE)", BLANK=blank, SHOWN=shown, VALUE=variable)
        combine = partial(_combined, combiner(self.analysis.rules.combine_of(key)))
        template = "if (FOUND := EFFECT) is not None: effects[KEY] = JOIN(effects[KEY], NEW) if KEY in effects else NEW"
        return self.block(template, FOUND=variable, EFFECT=self.read(effect), KEY=key, NEW=value, JOIN=combine)

    def _set(self, changes: tuple[Change, ...]) -> Block:
        """Changes that can clash, move a bound or fail are left to `changed`."""
        lines: Block = []
        quickly: Block = []
        settings: list[Code] = []
        of_lists: list[Code] = []
        for_lists: list[Code] = []
        inputs: list[Any] = [self.analysis.references[change.name] for change in changes]
        for change, wanted in zip(changes, inputs, strict=True):
            value, who = self.unit.module.variable(), self.unit.module.variable()
            if change.who and change.who in self.analysis.groups:
                lines += self.block("ALL = EACH", ALL=value, EACH=settings_for_each(self, change, change.who))
                settings.append(ast.Starred(value, ast.Load()))
                of_lists.append(value)
                for_lists.append(settings[-1])
                continue
            owner = somebody(self, change.who) if change.who else self.me
            template = "WHO = None if (VALUE := NEW) is None else OWNER"
            lines += self.block(template, WHO=who, VALUE=value, NEW=self.number(change.value), OWNER=owner)
            settings.append(self.code("((CHANGE, WHO), VALUE)", CHANGE=change, WHO=who, VALUE=value))
            for_lists += settings[-1:] if wanted.contents or not wanted.top_level else []
            if not wanted.top_level:
                of_lists.append(who)
                continue
            place = {"SHEET": SCENE if wanted.shared else who, "SLOT": self.analysis.rules.slots[wanted]}
            if wanted.contents:
                template = "WHO and ((OLD := world[SHEET][SLOT]) is None or OLD.size or VALUE.size)"
                of_lists.append(self.code(template, WHO=who, VALUE=value, **place))
            else:
                template = "if WHO: after = with_value(after, SHEET, SLOT, HELD)"
                quickly += self.block(template, WHO=who, HELD=self._held(wanted, who, value), **place)
        slowly = self.block("world = CHANGED(run, world, SETTINGS)", CHANGED=with_settings, SETTINGS=settings)
        if len(set(inputs)) < len(inputs) or any(wanted in self.analysis.bounded_by for wanted in inputs):
            return lines + slowly
        self.cost.fuel += 8 * len(changes)
        start = SHEETS
        if of_lists:
            made = self.unit.once(ListChanges, lambda: ListChanges(self.unit).made)
            test = ast.BoolOp(ast.Or(), of_lists) if of_lists[1:] else of_lists[0]
            start = self.code("MADE(world, SETTINGS) if TEST else world", MADE=made, SETTINGS=for_lists, TEST=test)
        template = "try:\n  after = START\n  QUICKLY\n  world = after\nexcept Mistake: SLOWLY"
        return lines + self.block(template, START=start, QUICKLY=quickly, SLOWLY=slowly)

    def _held(self, wanted: Input, who: Code, value: Code) -> Code:
        if not wanted.type.is_number:
            return admitted(self, wanted, value)
        sheet, sides = self.on_sheet_of(who), ((wanted.min_from, wanted.min), (wanted.max_from, wanted.max))
        bounds = [sheet.number(formula) if formula else self.constant(fixed) for formula, fixed in sides]
        return self.code("HELD(VALUE, BOUNDS)", HELD=self.remembered(partial(held, wanted)), VALUE=value, BOUNDS=bounds)

    def _call_in_a_step(self, queue: Queue, step: Definition) -> Block:
        (call, test, _), callee = queue.follow_up, queue.next.callee
        template = "frame[STEP] = PLAYED = RESULT\nrun.fuel -= 1 + len(PLAYED.path)"
        if callee in self.analysis.using_sheets:
            self.cost.fuel += FUEL_FOR_A_CALL
            template += "\nif PLAYED.world is not world: frame.move_to(world := PLAYED.world)"
        lines = self.block(template, STEP=step, RESULT=result_of(self, call, callee))
        if not test:
            return lines
        return self.block("if TEST: LINES\nelse: frame[STEP] = None", TEST=self.number(test), LINES=lines, STEP=step)

    def _queue(self, queue: Queue) -> Block:
        (call, test, times), turn = queue.follow_up, queue.next
        actor, count, actors, links = (self.unit.module.variable() for _ in range(4))

        def one_turn() -> Block:
            run = run_of(self, call, turn.callee, actor if call.actor else None, links, _EFFECTS)
            uses_sheets = turn.callee in self.analysis.using_sheets
            return self.block("world = RUN[0]" if uses_sheets else "UNUSED = RUN", RUN=run)

        if turn.may_repeat:
            how_often = self.code("WHOLE(N, 'times')", WHOLE=whole_count, N=self.number(times)) if times else 1
            is_a_group = call.actor in self.analysis.groups
            who = self.value(call.actor) if call.actor and is_a_group else self.code("(WHO,)", WHO=self._actor(call))
            lines = self.block("COUNT = TIMES\nACTORS = WHO", COUNT=count, TIMES=how_often, ACTORS=actors, WHO=who)
            template = f"for ACTOR in {'ACTORS * COUNT if len(ACTORS) else ()' if times else 'ACTORS'}: TURN"
            lines += self.charged(
                lambda: self.block(template, ACTOR=actor, ACTORS=actors, COUNT=count, TURN=one_turn()),
                self.code("COUNT * len(ACTORS)", COUNT=count, ACTORS=actors),
            )
        else:
            lines = self.block("ACTOR = WHO", ACTOR=actor, WHO=self._actor(call)) * bool(call.actor) + one_turn()
        template = "LINKS = []\nLINES\nrun.fuel -= len(LINKS)" + "\npath += LINKS" * turn.is_on_the_path
        lines = self.block(template, LINKS=links, LINES=lines)
        return self.block("if TEST: LINES", TEST=self.number(test), LINES=lines) if test else lines

    def _actor(self, call: Call) -> Code | None:
        return somebody(self, call.actor) if call.actor else None

    def _again(self, again: Again) -> Block:
        steps, values = given(self, again.changed_inputs)
        lines = self.block("UNUSED = (STEPS,)", STEPS=steps)
        for wanted in filter(self.inputs.__contains__, values):
            lines += self.block("INPUT = VALUE", INPUT=self.inputs[wanted], VALUE=values[wanted])
        if self.program.uses_sheets:
            lines += self.block("me, world, lent = START,", START=lent_to(self, ACTOR, _LENT, values))
        template = "passes += 1\nrun.passes += 1\nif run.passes >= MOST: fail()\ncontinue"
        return lines + self.block(template, MOST=limits.PASSES)


def _created(frame: Frame, at: Create) -> World:
    values = arrivals(frame, at)
    frame[at.step] = values[ROLL_CALL]
    frame.run.spend(FUEL_FOR_A_CALL * len(values[ROLL_CALL]) * (4 + len(frame.run.analysis.rules.inputs)))
    return with_newcomers(frame.run, frame[WORLD], at, values)


def _combined(combine: Function, so_far: Value, value: Value) -> Value:
    if isinstance(both := combine(so_far, value), str):
        check_text(len(both))
    return both
