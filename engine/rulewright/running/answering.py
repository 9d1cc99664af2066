"""Who answers a question, and with what, when no player is asked."""

from collections.abc import Container, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any, Self

from rulewright.evaluation.frames import Frame, Runner
from rulewright.model.characters import Newcomer, Who, somebody
from rulewright.model.lists import Entries, ListEntry
from rulewright.model.pools import WordPool
from rulewright.model.rules import ME, STANDING
from rulewright.model.values import Definition, Kind, Table, Value
from rulewright.notation.syntax import Constant, Field, Node, Text, head_of, record
from rulewright.problems import Code, Mistake, UsageError
from rulewright.problems.wording import quoted
from rulewright.running.offers import Answer, Offer, spelt
from rulewright.running.program import Ask


@record
class Standing:
    """The answers that are given for all time, as typed; and, for best play, 1 for each player and -1 for each foe."""

    fixed: Mapping[Definition, str]
    # Newcomers go by their step.
    sides: Mapping[object, int]
    # Best play notes here who else has had a question.
    bystanders: set[object]

    def side_of(self, who: Who) -> int:
        """0 for a bystander."""
        return self.sides.get(who.step if isinstance(who, Newcomer) else who, 0)

    @cached_property
    def without_players(self) -> Self:
        return replace(self, sides={}, bystanders=set()) if self.sides else self


class NoUsualAnswer(UsageError):
    """A question was left to its default, and has none."""


def no_usual_answer(at: Ask, what: str, offer: Offer) -> NoUsualAnswer:
    name = at.step.name
    hint = (
        f"The answer is {offer.described()}. Give the question a `default`, or always the same answer with "
        f"`{name}=...`. A roll also takes `--answers`, and odds find the best answers with `--best GOAL`."
    )
    return NoUsualAnswer(f"{what}{'' if what[-2] in '?.!' else '.'} `{name}` has no `default`.", hint)


def with_blanks(text: Node) -> str:
    """A question as it reads where no roll has filled it in."""
    if isinstance(text, Text):
        return "".join(part if isinstance(part, str) else f"({part.span.written.strip()})" for part in text.parts)
    return str(text.value) if isinstance(text, Constant) else text.span.text


def answer_to(frame: Frame, at: Ask, offer: Offer) -> tuple[Who, Answer | None]:
    """Who gives it; and the answer, unless the runner leaves that open."""
    question = at.question
    if (only := offer.only) is not None:
        return frame[ME], only
    who = somebody(frame.read(question.who), question.who.span) if question.who else frame[ME]
    runner: Any = frame.run
    return who, runner.answer(frame, at, offer, who, frame[STANDING].fixed.get(at.step))


def usual_answer(frame: Frame, at: Ask, offer: Offer, held: Container[Any] = ()) -> Answer | None:
    """None if it has no default. One that rolls no dice leaves no mark on the pass, so a replay need not know."""
    default = at.question.default
    if not default:
        return None
    value = (aside(frame) if is_known(frame, default, held) else frame).read(default)
    return answer_from(frame.run, at, offer, value)


def answer_from(run: Runner, at: Ask, offer: Offer, value: Value) -> Answer:
    """The one that this value of the default stands for."""
    default = at.question.default
    assert default
    if isinstance(value, ListEntry):
        (value,) = offer.labels_of([value])
    elif isinstance(value, Entries):
        value = offer.labels_of(list(value))
    elif offer.entries and not isinstance(value := run.settle(value), str | bool):
        value = spelt(value)
    if offer.take and isinstance(value, str | WordPool | tuple):
        answer = offer.preferred(value := value if isinstance(value, str) else tuple(value))
    elif isinstance(value, str):
        answer = offer.parsed(value)
    elif offer.take:
        answer = offer.admitted(value := tuple(value.faces))
    else:
        value = run.settle(value)
        answer = offer.admitted(bool(value) if offer.kind is Kind.FLAG else value if isinstance(value, Who) else +value)
    if answer is None:
        shown = "nobody" if value is False else offer.spelt(value) if type(value) is tuple else spelt(value)
        message = f"The `default` of `{at.step.name}` is {quoted(shown)} here, but the answer is {offer.described()}."
        raise Mistake(
            Code.BAD_QUESTION, message, "Have it give another answer where that one is not on offer.", default.span
        )
    return answer


def known_usual_answer(frame: Frame, at: Ask, offer: Offer, held: Container[Any] = ()) -> Answer | None:
    """None unless it can be told without rolling a die. A mistake in it counts only where it is used."""
    with suppress(Mistake):
        if at.question.default and is_known(frame, at.question.default, held):
            return usual_answer(frame, at, offer, held)
    return None


def aside(frame: Frame) -> Frame:
    """A copy, in which values can be worked out before their time."""
    return type(frame)(frame.run, frame)


def is_known(frame: Frame, formula: Node, held: Container[Any] = ()) -> bool:
    """Whether it follows from the dice that have been rolled. `held` are worked out, though not in the frame."""
    analysis = frame.run.analysis

    def is_settled(thing: object, is_anothers: bool = False) -> bool:
        if not isinstance(thing, Definition | Table) or thing not in analysis.rolls:
            return True
        # A row rolls a cell only when that is read.
        is_row = thing in analysis.types and bool(analysis.types[thing].tables)
        if isinstance(thing, Table) or is_anothers or is_row:
            return False
        return thing in frame or thing in held or is_known(frame, thing.value, held)

    named = ((analysis.references.get(head_of(node)), isinstance(node, Field)) for node in formula.walk())
    return not analysis.rolled_in(formula) and all(is_settled(*one) for one in named)
