"""Plays a batch of numbered rolls, and gives what came of them in a form that can pass between processes."""

from array import array
from collections.abc import Sequence
from typing import NamedTuple

from rulewright.evaluation.frames import Run
from rulewright.model.characters import LaterPlace, Place, World, figure_in
from rulewright.model.ladders import Step
from rulewright.model.values import Value
from rulewright.odds.result import Column
from rulewright.problems import Mistake
from rulewright.running.answering import NoUsualAnswer
from rulewright.running.result import plain
from rulewright.running.sampling import Sampler

# What it costs to count one value, and to hold one letter of a text or one step of a path.
_WORK_OF_A_VALUE, _WORK_OF_A_LETTER = 0.3, 0.05


class Batch(NamedTuple):
    """The work of each roll, and a column for each thing that is counted."""

    work: list[float]
    columns: list[Column]


class Player(NamedTuple):
    """Its columns are the outcome, the path if that is wanted, each effect and each place."""

    sampler: Sampler
    run: Run
    world: World | None
    first_stream: int
    wants_path: bool
    effects: Sequence[str]
    places: Sequence[Place | LaterPlace]

    def play(self, numbers: range, allowance: float) -> Batch:
        """Plays at least the first of `numbers`, and stops once `allowance` is spent, or before a roll that fails.

        So an error is raised only when its roll is next, and never for one that lies past the limit of work.
        """
        sampler, run, world, first_stream, wants_path, effects, places = self
        rows, work = list[list[Value]](), list[float]()
        for number in numbers:
            try:
                sample = sampler.sample(run, world, first_stream + number)
            except (Mistake, NoUsualAnswer):
                if rows:
                    break
                raise
            row: list[Value] = [sample.path[0], sample.path] if wants_path else [sample.path[0]]
            row += map(sample.effects.get, effects)
            if ended := sample.world:
                row += [figure_in(ended, place) for place in places]
            letters = len(sample.path) + sum([len(value) for value in row if type(value) is str])
            rows.append(row)
            work.append(sample.work + _WORK_OF_A_VALUE * len(row) + _WORK_OF_A_LETTER * letters)
            if (allowance := allowance - work[-1]) <= 0:
                break
        return Batch(work, list(map(_column, zip(*rows, strict=True))))


def _column(values: Sequence[Value]) -> Column:
    codes = {value: code for code, value in enumerate(dict.fromkeys(values))}
    return Column(list(map(_detached, codes)), array("I", map(codes.__getitem__, values)))


def _detached(value: Value) -> Value:
    """With nothing that leads back to the rules. A step keeps its rank, by which it is listed."""
    if isinstance(value, Step):
        step = Step(value)
        step.rank = value.rank
        return step
    if type(value) is tuple:
        return tuple(map(str, value))
    return None if value is None else plain(value)
