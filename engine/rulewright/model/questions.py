"""A step that a player answers."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from rulewright.model.forms import When
from rulewright.model.ladders import Ladder
from rulewright.model.rules import Input, SingleValue
from rulewright.model.values import Definition, Table, Thing
from rulewright.notation.syntax import Call, Constant, Node, record
from rulewright.problems import Span


class Several(NamedTuple):
    """How many are taken: `exactly` so many, or from `least` to `most`. With fewer on offer, all will do."""

    exactly: Node | None
    least: int = 0
    most: int | None = None


@record
class Question(Node):
    """It is answered yes or no, unless it has choices, a `max` or a `source`."""

    text: Node
    # What may be typed as its answer for all time.
    answer: Input
    # It has the choices, if there are any.
    choices: Input | None
    # Under what condition a choice is on offer, where that is not always.
    conditions: Mapping[SingleValue, Node]
    min: Node | None
    max: Node | None
    source: Node | None
    take: Several | None
    test: Node | None
    default: Node | None
    who: Node | None
    # Its choices, unless a table or a ladder has them; and where each of its keys has its value.
    listed: tuple[Thing, ...]
    spans: Mapping[str, Span]
    # The input that it asks for, if it was not written as a step.
    input: Input | None = None

    @property
    def is_yes_or_no(self) -> bool:
        return not (self.choices or self.max or self.source)

    @property
    def typed_default(self) -> list[str]:
        """The parts of a default that is written as a player would type it."""
        if not (isinstance(self.default, Constant) and isinstance(typed := self.default.value, str)):
            return []
        return [part.strip() for part in typed.split("+")] if self.take else [typed]

    @property
    def house_rule(self) -> str | None:
        """One that wrote any part of it."""
        spans = [*self.spans.values(), *(one.span for one in self.listed), *(node.span for node in self.walk())]
        return next(filter(None, (span.house_rule for span in spans)), None)

    def children(self) -> Iterable[Node]:
        """In the order in which they are worked out."""
        offer = *self.conditions.values(), self.min, self.max, self.source, self.take and self.take.exactly
        return [node for node in (self.test, *offer, self.who, self.text, self.default) if node]


def question_of(step: Definition) -> Question | None:
    return step.value if isinstance(step.value, Question) else None


def asked_input_of(step: Definition) -> Input | None:
    return step.value.input if isinstance(step.value, Question) else None


def choices_from(thing: Thing) -> Table | Ladder | None:
    """What gives an input or a question its choices."""
    question = question_of(thing) if isinstance(thing, Definition) else None
    holder = question.choices if question else thing
    return holder.choices_from if isinstance(holder, Input) else None


def call_of(step: Definition) -> tuple[Call, Node | None] | None:
    """What it calls, if it is just a call; and the `if` that it stands under."""
    value, test = (step.value.value, step.value.test) if isinstance(step.value, When) else (step.value, None)
    return (value, test) if isinstance(value, Call) else None
