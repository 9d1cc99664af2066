"""What an action means, as a small program. This is the one place that says what happens in which order.

Each instruction names the one that comes `next`. The machine says what each does; rolls and exact odds both run on
that machine, and the compiler turns the same instructions into Python.
"""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property

from rulewright.checking.analysis import Analysis
from rulewright.evaluation.bounds import check_bounds
from rulewright.evaluation.frames import Frame
from rulewright.evaluation.holding import completed, found_in
from rulewright.model.inputs import admit
from rulewright.model.questions import Question, call_of, question_of
from rulewright.model.rules import Action, Change, FollowUp, Input, Outcome, is_a_dice_input
from rulewright.model.values import PASSES, Definition, Value
from rulewright.notation.syntax import Call, Constant, Name, Node, record


class Instruction:
    """`reads` are its formulas and the values that it works out; `onward` are the instructions that can follow."""

    next: "Instruction"
    # A question can come later in the pass, so odds must work out all that a player would see here.
    is_seen: bool = False

    def reads(self) -> Iterable[Node | Definition | None]:
        return ()

    def onward(self) -> Iterable["Instruction"]:
        return (self.next,)


@record
class Work(Instruction):
    """Works out a step that is a plain value."""

    step: Definition
    next: Instruction

    def reads(self) -> Iterable[Node | Definition | None]:
        return (self.step,)


@record
class Ask(Instruction):
    """Has a question answered, unless its `if` fails or there is only one answer."""

    action: Action
    step: Definition
    question: Question
    next: Instruction

    def reads(self) -> Iterable[Node | Definition | None]:
        return (self.question,)


@record
class Create(Instruction):
    """Brings in newcomers, unless its `test` fails."""

    step: Definition
    call: Call
    test: Node | None
    next: Instruction

    def reads(self) -> Iterable[Node | Definition | None]:
        return self.test, *self.call.children()


@record
class Choose(Instruction):
    """Goes on with the first outcome that matches."""

    action: Action
    branches: Mapping[Outcome, Instruction]

    @cached_property
    def first_plain(self) -> int:
        """Those without an `if` are all tried at once, from here, as they cannot overlap."""
        outcomes = self.action.outcomes
        return next((position for position, outcome in enumerate(outcomes) if not outcome.test), len(outcomes))

    @cached_property
    def tested_later(self) -> list[tuple[int, Outcome]]:
        return [pair for pair in enumerate(self.action.outcomes) if pair[0] > self.first_plain and pair[1].test]

    def reads(self) -> Iterable[Node | Definition | None]:
        return self.action.roll, *(outcome.test for outcome in self.branches)

    def onward(self) -> Iterable[Instruction]:
        return self.branches.values()


@record
class Conclude(Instruction):
    """Names the outcome. Unless the action goes again, that is the outcome of the run, and a link of the path."""

    action: Action
    outcome: Outcome
    next: Instruction
    is_seen: bool = False


@record
class Report(Instruction):
    """Works out the effects, by folded name."""

    action: Action
    outcome: Outcome
    next: Instruction
    is_seen: bool = False

    def reads(self) -> Iterable[Node | Definition | None]:
        return self.outcome.effects.values()


@record
class Set(Instruction):
    """Works out every change, and then makes them all at once. What follows sees the sheets as they then are."""

    changes: tuple[Change, ...]
    next: Instruction

    def reads(self) -> Iterable[Node | Definition | None]:
        return [node for change in self.changes for node in (change.who, change.value)]


@record
class Say(Instruction):
    """Odds have no use for its text, unless it `is_seen`."""

    text: Node
    # It names only inputs and effects, so it rolls no dice, and can be left out where nobody hears it.
    only_reports: bool
    next: Instruction
    is_seen: bool = False

    def reads(self) -> Iterable[Node | Definition | None]:
        return [self.text] * self.is_seen


@record
class Turn(Instruction):
    """Runs a call for the first of those who wait, and comes back here while there are others.

    The result of a follow-up is added to its caller's. That of a `step` is read by its name.
    """

    call: Call
    callee: Action
    may_repeat: bool
    is_on_the_path: bool
    next: Instruction
    step: Definition | None = None

    def reads(self) -> Iterable[Node | Definition | None]:
        return [value for _, value in self.call.keywords]


@record
class Queue(Instruction):
    """Settles who takes a turn at a call. With nobody, it goes on after that turn."""

    follow_up: FollowUp
    # The fields of the result that it can add to; None if it matters whatever is wanted.
    adds_to: frozenset[str] | None
    next: Turn

    def reads(self) -> Iterable[Node | Definition | None]:
        return self.follow_up.test, self.follow_up.times, self.follow_up.call.actor


@record
class Finish(Instruction):
    """The end of a pass."""

    outcome: Outcome

    def onward(self) -> Iterable[Instruction]:
        return ()


class Again(Finish):
    """Starts a new pass, with some inputs changed."""

    @property
    def changed_inputs(self) -> tuple[tuple[Name, Node], ...]:
        return self.outcome.again or ()

    def reads(self) -> Iterable[Node | Definition | None]:
        return [value for _, value in self.changed_inputs]


class Return(Finish):
    """Ends the run, and puts back what it was lent."""


class Program:
    def __init__(self, analysis: Analysis, action: Action) -> None:
        self.analysis = analysis
        self.action = action
        self.uses_sheets = action in analysis.using_sheets
        reached = analysis.inputs[action].values()
        self.inputs = tuple([wanted for wanted in reached if not (self.uses_sheets and wanted.top_level)])
        self.bounded = [wanted for wanted in self.inputs if wanted.moving_bounds]
        # Its own lists, and entries from lists, each after those that it needs.
        own = [wanted for wanted in self.inputs if not wanted.top_level and (wanted.contents or wanted.source)]
        self.belongings = sorted(own, key=lambda wanted: len(analysis.needed_by(wanted)))
        self.names = [wanted.name for wanted in self.inputs]
        # Plain constants of the base ruleset, which need no working.
        self._defaults = [
            admit(wanted, default.value) if type(default) is Constant and not default.span.house_rule else None
            for wanted in self.inputs
            for default in [wanted.default]
        ]
        self.start = self._steps(action.steps, Choose(action, {one: self._branch(one) for one in action.outcomes}))

    def _branch(self, outcome: Outcome) -> Instruction:
        """It is built from the end."""
        at: Instruction = Return(outcome) if outcome.again is None else Again(outcome)
        is_seen = False
        for follow_up in reversed(outcome.follow_ups):
            at = self._call(follow_up, at, is_seen, is_on_the_path=outcome.again is None)
            is_seen |= self.analysis.callee(follow_up.call) in self.analysis.questions
        if outcome.text:
            named = [self.analysis.references.get(part) for part in outcome.text.children()]
            at = Say(outcome.text, all(map(_is_at_hand, named)), at, is_seen)
        at = Set(outcome.changes, at) if outcome.changes else at
        at = self._steps(outcome.steps, Report(self.action, outcome, at, is_seen))
        return Conclude(self.action, outcome, at, is_seen)

    def _steps(self, steps: tuple[Definition, ...], at: Instruction) -> Instruction:
        for step in reversed(steps):
            if question := question_of(step):
                at = Ask(self.action, step, question, at)
            elif (called := call_of(step)) and self.analysis.call_of_new(step):
                at = Create(step, *called, at)
            elif called and self.analysis.callee(called[0]):
                at = self._call(FollowUp(*called, None), at, True, step=step)
            else:
                at = Work(step, at)
        return at

    def _call(
        self,
        follow_up: FollowUp,
        after: Instruction,
        is_needed: bool,
        is_on_the_path: bool = False,
        step: Definition | None = None,
    ) -> Instruction:
        analysis, call = self.analysis, follow_up.call
        callee = analysis.callee(call)
        assert callee
        may_repeat = follow_up.times is not None or call.actor in analysis.groups
        fields = frozenset([*analysis.results[callee].effects, *["path"] * is_on_the_path])
        turn = Turn(call, callee, may_repeat, is_on_the_path, after, step)
        return Queue(follow_up, None if is_needed or callee in analysis.using_sheets else fields, turn)

    def begin(self, frame: Frame, inputs: Iterable[Value], passes: int) -> tuple[Value, ...]:
        """Fills in the new frame of a pass, and gives its inputs with their defaults."""
        frame[PASSES] = passes
        for wanted, value, default in zip(self.inputs, inputs, self._defaults, strict=True):
            if value is not None or default is not None:
                frame[wanted] = default if value is None else value
        if self.belongings:
            self.take_belongings(frame)
        inputs = tuple([frame[wanted] for wanted in self.inputs])
        for wanted in self.bounded:
            check_bounds(frame, wanted)
        return inputs

    def take_belongings(self, frame: Frame) -> None:
        for wanted in self.belongings:
            frame[wanted] = (completed if wanted.contents else found_in)(frame, wanted, frame[wanted])


def _is_at_hand(symbol: object) -> bool:
    is_effect = isinstance(symbol, Definition) and symbol.role == "effect"
    return is_effect or (isinstance(symbol, Input) and not is_a_dice_input(symbol))


class Programs(dict[Action, Program]):
    def __init__(self, analysis: Analysis) -> None:
        self.analysis = analysis

    def __missing__(self, action: Action) -> Program:
        return self.setdefault(action, Program(self.analysis, action))


def from_here_on(first: Instruction) -> Iterator[Instruction]:
    """All that the rest of the pass can come to."""
    yield first
    for later in first.onward():
        yield from from_here_on(later)


def returns_at_once(at: Instruction) -> bool:
    """Whether the pass has nothing left to do but talk."""
    return type(at.next if type(at) is Say else at) is Return
