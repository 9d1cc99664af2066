"""What is asked of the odds. It stands apart, so that a roll need not load the solver."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from math import ceil
from numbers import Real
from typing import NamedTuple

from rulewright.odds.budget import Progress
from rulewright.odds.result import Odds
from rulewright.problems import UsageError

# Is told how many cells are done, with a part for the one at hand, and how many there are. It may raise to stop them.
Watch = Callable[[float, int], object]

_USUAL_MARGIN = 1
_LEAST_MARGIN, _MOST_MARGIN = 0.001, 50
_LEAST_EFFORT, _MOST_EFFORT = 0.001, 1_000_000


class Aim(NamedTuple):
    """The goal of best play; and, by the action's own names for them, who plays for it and who against."""

    goal: str
    is_least: bool = False
    for_: tuple[str, ...] = ()
    against: tuple[str, ...] = ()

    @classmethod
    def of(
        cls, best: str | None, least: str | None, for_: Iterable[str] | None, against: Iterable[str] | None
    ) -> "Aim | None":
        friends, foes = (tuple(map(str, [one] if isinstance(one, str) else one or ())) for one in (for_, against))
        if best is not None and least is not None:
            raise UsageError("Give only one of `best` and `least`.")
        if best is None and least is None and (friends or foes):
            raise UsageError("`for` and `against` say who plays, but there is no goal.", "Add `best` or `least`.")
        goal = least if best is None else best
        return None if goal is None else cls(str(goal), best is None, friends, foes)


class Script(NamedTuple):
    """The dice and the answers that a run is known to start with."""

    dice: Sequence[int] = ()
    answers: Sequence[object] = ()


class OddsOptions(NamedTuple):
    """`only` names the outcomes and effects that are wanted, if not all are."""

    only: Iterable[str] | None = None
    sample: int | None = None
    seed: int | None = None
    # The margin of an estimate, in points; and how many times the limits of work are allowed.
    within: float | None = None
    effort: float = 1
    workers: int = 1
    may_estimate: bool = False
    # Is told how far the cell at hand has come.
    progress: Progress | None = None
    # Is given ever sharper estimates of the cell at hand, if it takes long. They change no answer.
    preview: Callable[[Odds], object] | None = None
    # Whether each cell must have the places in `only`. One side of a comparison, or a smaller group, need not.
    needs_places: bool = False
    aim: Aim | None = None
    script: Script = Script()
    # So that even an empty script gives the worth of each answer to the first question.
    wants_next: bool = False

    @property
    def rolls(self) -> int:
        """Enough for the margin of an even chance, which is the widest.

        To stop as soon as the margin looked small enough would bias the figures, and leave cells unpaired.
        """
        return self.sample or ceil((100 / Fraction(str(self.within or _USUAL_MARGIN))) ** 2)

    def check(self) -> None:
        if self.sample is not None and (type(self.sample) is not int or self.sample < 1):
            raise UsageError("A sample needs a whole number of rolls, 1 or more.")
        if self.within is not None and not _is_between(self.within, _LEAST_MARGIN, _MOST_MARGIN):
            raise UsageError(f"A margin is a number of points, from {_LEAST_MARGIN} to {_MOST_MARGIN}.")
        if self.aim and self.sample:
            raise UsageError("Best play is solved or refused, and never estimated.", "Leave the sample out.")
        if self.sample and self.within:
            raise UsageError("Give a number of rolls to sample or a margin to be within, and not both.")
        if not _is_between(self.effort, _LEAST_EFFORT, _MOST_EFFORT):
            raise UsageError(
                f"An effort is how many times the limit of work, from {_LEAST_EFFORT} to {_MOST_EFFORT:,}."
            )
        if type(self.workers) is not int or self.workers < 1:
            raise UsageError("`workers` is a whole number of processes, 1 or more.")


def _is_between(number: object, least: float, most: float) -> bool:
    return isinstance(number, Real) and not isinstance(number, bool) and not number < least and number <= most
