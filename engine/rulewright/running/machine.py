"""The machine that steps through an action's program. Its runner supplies chance: thrown for a roll, or not for odds.

`advance` works formulas out, for as long as the sheets stay as they are and the pass goes on. `proceed` then does
what it stopped for, and needs no chance.
"""

from collections.abc import Callable, Container, Iterable
from typing import Any, NamedTuple

from rulewright.domains.types import SHOWABLE
from rulewright.evaluation.calls import admitted, lending, run_of
from rulewright.evaluation.characters import for_member
from rulewright.evaluation.frames import WORLD, Frame, Run
from rulewright.evaluation.lookups import no_row
from rulewright.model.characters import Group, Who, World, put_back, somebody
from rulewright.model.ladders import Step
from rulewright.model.pools import shown
from rulewright.model.rules import DONE, ME, ROLL_CALL, Action, Change, FollowUp, Input, Outcome
from rulewright.model.values import Definition, Value
from rulewright.notation.dice import whole_count
from rulewright.notation.syntax import Name, Node
from rulewright.notation.words import fold_word
from rulewright.problems import Mistake
from rulewright.running.answering import answer_to
from rulewright.running.changes import changed
from rulewright.running.newcomers import arrivals, with_newcomers
from rulewright.running.offers import Offer, offer_of
from rulewright.running.program import (
    Again,
    Ask,
    Choose,
    Conclude,
    Create,
    Instruction,
    Programs,
    Queue,
    Report,
    Return,
    Say,
    Set,
    Turn,
    Work,
)
from rulewright.working.trace import Chosen

# Who takes a turn at a follow-up, in order. None stands for the pass's own actor.
Turns = tuple[Who | None, ...]


class Continuation(NamedTuple):
    """What is left to do: the rest of one pass, and then all that its callers have left."""

    at: Instruction
    run: Run
    passes: int = 0
    turns: Turns = ()
    caller: "Continuation | None" = None
    # What the runner keeps of the pass. The machine only carries it along.
    memory: Any = None

    def going_on(self, at: Instruction, turns: Turns = ()) -> "Continuation":
        return Continuation(at, self.run, self.passes, turns, self.caller, self.memory)


class Stop(NamedTuple):
    """An instruction that `proceed` must carry out, with what has been worked out for it."""

    at: Instruction
    # By input; for a Set, as its Settings; for a Create, as `arrivals`; and for an Ask, by Offer and Who.
    values: dict[Any, Value]
    # Of a follow-up that has only just been queued.
    turns: Turns = ()


def advance(at: Instruction, start: Frame, now: Frame, fields: dict[str, Value], wanted: Container[str] | None) -> Stop:
    """`start` sees the sheets as the pass found them, and `now` as they are.

    What it finds of the result goes in `fields`. Odds work out only those that are `wanted`.
    """
    turns: Turns = ()
    while True:
        match at:
            case Choose():
                at = at.branches[_chosen(start, at)]
                continue
            case Conclude():
                _conclude(start, at, fields, wanted)
            case Report():
                _report(start, at, fields, wanted)
            case Return():
                return Stop(at, {})
            case Work():
                start[at.step]
            case Ask():
                if offer := offer_of(start, at.question):
                    who, answer = answer_to(start, at, offer)
                    if answer is None:
                        return Stop(at, {Offer: offer, Who: who})
                start[at.step] = offer and offer.value_of(answer)
            case Create():
                values = arrivals(start, at) if not at.test or start.read(at.test) else {}
                start[at.step] = values.get(ROLL_CALL)
                if values:
                    return Stop(at, values)
            case Set():
                return Stop(at, _settings(start, at.changes))
            case Say() if wanted is None and (now.run.is_heard or not at.only_reports):
                fields["text"] = now.read(at.text)
            case Say() if at.is_seen:
                for placeholder in at.text.children():
                    now.read(placeholder)
            case Queue(next=Turn(step=Definition() as step)):
                # For odds, one without sheets is like a call in a formula.
                is_apart = wanted is not None and at.next.callee not in now.run.analysis.using_sheets
                turns = () if is_apart else _turns(now, at.follow_up)
                start[step] = start[step] if is_apart else None
                at = at if turns else at.next
            case Queue():
                is_idle = wanted is not None and at.adds_to is not None and not any(one in wanted for one in at.adds_to)
                turns = () if is_idle else _turns(now, at.follow_up)
                at = at if turns else at.next
            case Turn():
                return Stop(at, _given(now, at.call.keywords), turns)
            case Again():
                return Stop(at, _given(now, at.changed_inputs))
        at = at.next


def proceed(
    here: Continuation, stop: Stop, now: Frame, programs: Programs, change: Callable[..., World] = changed
) -> tuple[Continuation | None, World | None]:
    """What is left to do after `stop`, and the sheets. A new pass has yet to `begin`."""
    at, run, world = stop.at, here.run, now.get(WORLD)
    match at:
        case Return():
            return here.caller, put_back(world, run.lent) if world and run.lent else world
        case Set():
            assert world
            return here.going_on(at.next), change(now.run, world, stop.values)
        case Create():
            assert world
            return here.going_on(at.next), with_newcomers(now.run, world, at, stop.values)
        case Turn():
            turns = stop.turns or here.turns
            rest = here.going_on(at if turns[1:] else at.next, turns[1:])
            called, lent_to = run_of(now, at.callee, turns[0], stop.values)
            return Continuation(programs[at.callee].start, called, 0, (), rest), lent_to or world
        case Again():
            program = programs[run.action]
            run = Run(run.action, tuple(map(stop.values.get, program.inputs, run.inputs)), run.me, run.lent)
            if world and program.uses_sheets:
                run, world = lending(programs.analysis.rules, run, world, stop.values)
            return Continuation(program.start, run, here.passes + 1, (), here.caller, here.memory), world
    return here.going_on(at.next), world


def _chosen(frame: Frame, choice: Choose) -> Outcome:
    action = choice.action
    for outcome in action.outcomes[: choice.first_plain]:
        if _matches(frame, action, outcome):
            return outcome
    found: int | None = choice.first_plain
    if action.roll and action.has_outcomes:
        found = frame.run.find(frame.run.analysis.outcome_indexes[action], frame[action.roll])
    for position, outcome in choice.tested_later:
        if (found is None or position < found) and _matches(frame, action, outcome):
            return outcome
    if found is None:
        mistake = no_row(f"`outcomes` of `{action.name}`", frame.run.settle(frame[action.roll]))
        mistake.span = (action.roll or action).span
        raise mistake
    return action.outcomes[found]


def _matches(frame: Frame, action: Action, outcome: Outcome) -> bool:
    run = frame.run
    assert outcome.test
    if outcome.at and run.find(run.analysis.outcome_indexes[outcome], frame[action.roll]) is None:
        return False
    if not run.trace:
        return bool(frame.read(outcome.test))
    run.trace.open(outcome)
    holds = frame.read(outcome.test)
    run.trace.close_in_place()
    return bool(holds)


def _conclude(frame: Frame, at: Conclude, fields: dict[str, Value], wanted: Container[str] | None) -> None:
    is_last = at.outcome.again is None
    if wanted is None or "outcome" in wanted or "path" in wanted or at.is_seen:
        name = name_of(frame, at.action, at.outcome)
        if frame.run.trace:
            frame.run.trace.add(Chosen(at.outcome, name, frame.get(at.action.roll)))
        if is_last and wanted is not None and "outcome" in wanted:
            fields["outcome"] = name
        if is_last and (wanted is None or "path" in wanted):
            fields["path"] = (name,)
    if is_last and wanted is not None and "roll" in wanted:
        try:
            fields["roll"] = frame[at.action.roll]
        except Mistake as mistake:
            # It is only a mistake in the branches whose caller reads it.
            fields["roll"] = mistake


def name_of(frame: Frame, action: Action, outcome: Outcome) -> str:
    """What the outcome is called in the result."""
    if outcome.name or not action.roll:
        return outcome.name or DONE
    roll, results = frame[action.roll], frame.run.analysis.results[action]
    if not results.is_named_by_roll:
        return DONE
    word = frame.run.settle(roll)
    spelt = word if type(word) is Step else results.outcomes.get(fold_word(word))
    return spelt or word or DONE


def _report(frame: Frame, at: Report, fields: dict[str, Value], wanted: Container[str] | None) -> None:
    analysis = frame.run.analysis
    for name, effect in at.outcome.effects.items():
        is_wanted = wanted is None or name in wanted
        if (is_wanted or at.is_seen) and (value := frame[effect]) is not None and is_wanted:
            # A row, a hand or a character that is not there shows as empty text, or as 0.
            is_absent = value is False and analysis.types[effect].kind in SHOWABLE
            fields[name] = (
                analysis.results[at.action].fields[name].blank
                if is_absent
                else value
                if type(value) is int
                else shown(value)
            )


def _settings(frame: Frame, changes: Iterable[Change]) -> dict[tuple[Change, Any], Value]:
    """Those whose `if` fails are left out."""
    settings = {}
    for change in changes:
        if change.who and change.who in frame.run.analysis.groups:
            members = frame.read(change.who)
            frame.run.spend(len(members))
            for member in members:
                if (value := for_member(frame.run.lowered[change.value], frame, member)) is not None:
                    settings[change, member] = value
        elif (value := frame.read(change.value)) is not None:
            settings[change, somebody(frame.read(change.who), change.span) if change.who else frame[ME]] = value
    return settings


def _turns(frame: Frame, follow_up: FollowUp) -> Turns:
    run, (call, test, times) = frame.run, follow_up
    if test and not frame.read(test):
        return ()
    try:
        count = whole_count(run.settle(frame.read(times)), "times") if times else 1
        actor = somebody(frame.read(call.actor), call.span) if call.actor else None
        actors = tuple(actor) if type(actor) is Group else (actor,)
        run.spend(count * len(actors))
    except Mistake as mistake:
        mistake.span = mistake.span or (times or call).span
        raise
    return actors * count if actors else ()


def _given(frame: Frame, inputs: Iterable[tuple[Name, Node]]) -> dict[Input, Value]:
    references: Any = frame.run.analysis.references
    return {references[name]: admitted(frame, references[name], frame.read(node), node.span) for name, node in inputs}
