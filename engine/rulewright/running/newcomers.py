"""The step `new`: who comes in, and their sheets."""

import re
from collections.abc import Iterator, Mapping
from itertools import count, islice
from typing import Any

from rulewright import limits
from rulewright.evaluation.calls import admitted
from rulewright.evaluation.frames import Frame, Runner
from rulewright.model.characters import SCENE, Group, Newcomer, World, with_values
from rulewright.model.inputs import admit
from rulewright.model.rules import ROLL_CALL, Character, Input
from rulewright.model.values import Value
from rulewright.notation.dice import whole_count
from rulewright.notation.words import fold_name, fold_word
from rulewright.problems import Code, Mistake
from rulewright.running.filling import filled_in_by
from rulewright.running.program import Create
from rulewright.running.storing import as_a_sheet
from rulewright.working.trace import Arrived


def arrivals(frame: Frame, at: Create) -> dict[Any, Value]:
    """The newcomers, under ROLL_CALL; and what the call gives them, by each and the input."""
    run, (kind, *how_many) = frame.run, at.call.arguments
    references: Any = run.analysis.references
    entry = run.analysis.rules.characters.get(fold_word(run.settle(frame.read(kind))))
    try:
        number = whole_count(run.settle(frame.read(how_many[0])), "newcomers") if how_many else 1
        if len(frame[ROLL_CALL]) + number > limits.CHARACTERS + 1:
            raise Mistake(Code.LIMIT, f"One roll is limited to {limits.CHARACTERS} characters beside the actor.")
        if number and not entry:
            hint = "Its `if` did not hold. Give this step the same `if`."
            raise Mistake(Code.NOT_APPLICABLE, "This names nobody in this roll.", hint, kind.span)
    except Mistake as mistake:
        mistake.span = mistake.span or at.call.span
        raise
    run.spend(number * len(run.analysis.rules.inputs))
    newcomers = Group(islice(_newcomers(frame[ROLL_CALL], at, entry, number), number) if entry else ())
    values: dict[Any, Value] = {ROLL_CALL: newcomers}
    for who in newcomers:
        if run.trace:
            run.trace.open(at.step)
        given = {references[name]: _given(frame, references[name], node) for name, node in at.call.keywords}
        if run.trace:
            run.trace.add(Arrived(who, given, at.call.span, run.trace.close()))
        values |= {(who, wanted): value for wanted, value in given.items()}
    return values


def _given(frame: Frame, wanted: Input, node: Any) -> Value:
    """A list is completed on the newcomer's own sheet."""
    value = frame.read(node)
    return admit(wanted, value) if wanted.contents else admitted(frame, wanted, value, node.span)


def _newcomers(everyone: Group, at: Create, entry: Character, number: int) -> Iterator[Newcomer]:
    """Those who are already there keep their names."""
    name, taken = entry.sheet.name or entry.sheet.label, {who.name for who in everyone}
    namesakes = sum(bool(re.fullmatch(rf"{re.escape(name)}( [0-9]+)?", one)) for one in taken)
    names = (f"{name} {serial}" for serial in count(namesakes + 1)) if namesakes or number > 1 else iter([name])
    for sheet, own in enumerate((one for one in names if one not in taken), len(everyone) + 1):
        who = Newcomer.of(sheet, own)
        who.step, who.character = at.step, entry
        yield who


def with_newcomers(run: Runner, world: World, at: Create, values: Mapping[Any, Value]) -> World:
    rules, sheets = run.analysis.rules, []
    scene = {
        wanted: value for wanted, value in zip(rules.inputs.values(), world[SCENE], strict=False) if value is not None
    }
    for who in values[ROLL_CALL]:
        given = {rules.inputs[fold_name(name)]: value for name, value in who.character.sheet.values.items()}
        given |= {wanted: values[who, wanted] for wanted in rules.inputs.values() if (who, wanted) in values}
        trace, run.trace = run.trace, None
        try:
            sheets.append(as_a_sheet(rules, who, filled_in_by(run, given | scene, (), who.name, scene)))
        except Mistake as mistake:
            mistake.span = at.call.span
            raise
        finally:
            run.trace = trace
    place = rules.place_of(SCENE, ROLL_CALL)
    return with_values((*world, *sheets), [(place, Group([*place.value_in(world), *values[ROLL_CALL]]))])
