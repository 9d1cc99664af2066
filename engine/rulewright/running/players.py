"""A question as a player meets it, and answers that are given in order."""

import csv
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice

from rulewright.model.characters import World
from rulewright.model.values import Kind
from rulewright.problems import UsageError
from rulewright.problems.wording import closest, counted, quoted
from rulewright.running.offers import NONE, Answer, Offer, spelt
from rulewright.working.lines import Line

# As an answer, it stands for the default.
USUAL = "usual"
_MOST_CHOICES = 10_000


@dataclass(frozen=True)
class Question:
    """`name` is like `action.step`. `usual` is its default, as it would be typed, if that needs no dice."""

    name: str
    text: str
    who: str
    usual: str | None
    has_default: bool
    # What has been said so far.
    story: str
    # The faces that have been rolled so far.
    dice: tuple[int, ...]
    # For Rulewright's own commands.
    offer: Offer = field(repr=False, compare=False)
    world: World | None = field(repr=False, compare=False)
    _explain: Callable[[], tuple[Line, ...]] = field(repr=False, compare=False)

    @cached_property
    def choices(self) -> list[str]:
        """What is on offer, as it is typed; of a range of numbers, the first 10,000."""
        offer = self.offer
        return [spelt(item) for item in (offer.items if offer.take else islice(offer.answers(), _MOST_CHOICES))]

    @property
    def take(self) -> tuple[int, int] | None:
        """The least and the most of the `choices` to give, if it takes several."""
        return self.offer.take

    @property
    def starts_with_who(self) -> bool:
        """If so, there is no need to say who answers."""
        return bool(re.match(rf"{re.escape(self.who)}(?!\w)", self.text))

    @cached_property
    def working(self) -> tuple[Line, ...]:
        """Of the roll so far."""
        return self._explain()

    def read(self, given: object) -> Answer | None:
        """None for the usual answer. Raises a UsageError if it is not on offer."""
        parts = given if isinstance(given, list | tuple) else [given]
        typed = "+".join(one if isinstance(one, str) else _as_text(one) for one in parts) or NONE
        if given is not None and (answer := self.offer.parsed(typed)) is not None:
            return answer
        if given is None or typed.strip().lower() == USUAL:
            return None
        hint = f"{self.correction(typed) or ''} The answer is {self.offer.described()}.".strip()
        raise UsageError(f"{quoted(typed)} is not on offer for the question {quoted(self.text)}.", hint)

    def correction(self, typed: str) -> str | None:
        meant = None if self.take or self.offer.kind is Kind.NUMBER else closest(typed, self.choices)
        return meant and f"Did you mean {quoted(meant)}?"


def _as_text(given: object) -> str:
    return spelt(given) if isinstance(given, bool) else str(given)


# It gives an answer as it would be typed, or as a flag, a number or a list; or None for the usual one.
Choose = Callable[[Question], object]


def answers_in(typed: str) -> list[str]:
    """One with a comma in it stands in double quotes. So a list from JSON can be given as it is."""
    typed = " ".join(typed.split())
    typed = typed[1:-1].strip() if typed.startswith("[") and typed.endswith("]") else typed
    return [word.strip() for word in next(csv.reader([typed], skipinitialspace=True))]


def answers_as_typed(answers: Sequence[str]) -> str:
    """As `answers_in` reads them."""
    return ",".join('"' + one.replace('"', '""') + '"' if {*',"['} & {*one} else one for one in answers)


class GivenAnswers:
    """Hands out answers in order, and insists that they all fit."""

    def __init__(self, answers: Sequence[object]) -> None:
        self.answers = answers
        self.used = 0

    def __call__(self, question: Question) -> object:
        if self.used == len(self.answers):
            message = f"Too few answers: after the {self.used} given, the roll asks {quoted(question.text)}"
            raise UsageError(message, f"The answer is {question.offer.described()}.")
        self.used += 1
        return self.answers[self.used - 1]

    def finish(self) -> None:
        if self.used < len(self.answers):
            given = counted(len(self.answers), "was", "were")
            hint = (
                "A question is not asked if its `if` does not hold, if the roll does not come to it,"
                " if it has only one possible answer, or if it is answered by name."
            )
            raise UsageError(f"Too many answers: the roll needs {self.used}, and {given} given.", hint)
