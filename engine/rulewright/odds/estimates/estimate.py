"""The estimate of one cell: it takes rolls in order, until it has enough or reaches the limit of work."""

import os
import threading
from bisect import bisect_left
from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import accumulate
from math import ceil, inf

from rulewright import limits
from rulewright.evaluation.frames import Run
from rulewright.notation.words import fold_name
from rulewright.odds.answers import Figures, odds_of
from rulewright.odds.estimates.batches import Batch, Player
from rulewright.odds.estimates.counts import Counts
from rulewright.odds.options import OddsOptions
from rulewright.odds.possible import Possible
from rulewright.odds.result import OUTCOME, PATH, Counted, Odds, Rolls, Shortfall
from rulewright.odds.solver import Solver
from rulewright.problems import Code, Mistake
from rulewright.running.participants import Participants
from rulewright.running.result import named_inputs
from rulewright.running.sampling import Sampler

_WORK_OF_A_BATCH = 40_000
# A batch that turns out this much dearer than the first is left unfinished, for the sake of memory.
_MOST_WORK_OF_A_BATCH = 5 * _WORK_OF_A_BATCH
_WORK_WORTH_A_WORKER = 150_000
# However many cells share the room, each can list a few dozen values.
_LEAST_ROOM = 16_000
_GROWTH_WORTH_A_PREVIEW = 1.25


def _can_fork() -> bool:
    """A lock that another thread holds would stay held for ever in the child."""
    return hasattr(os, "fork") and threading.active_count() == 1


class Estimate:
    """It is one of `cells`, which share the room for what they keep. Roll N has the stream `first_stream + N`."""

    def __init__(
        self,
        solver: Solver,
        sampler: Sampler,
        run: Run,
        participants: Participants | None,
        wanted: Figures,
        options: OddsOptions,
        first_stream: int,
        cells: int,
    ) -> None:
        self._solver, self._action, self._options = solver, run.action, options
        world = participants.world if participants else None
        known, inputs = solver.begin(run, world)
        self._possible = Possible(solver.analysis, run.action, known)
        self._inputs = named_inputs(solver.programs[run.action], inputs, participants)
        self._places = wanted.places_of(participants)
        self._without_absentees = partial(wanted.without_absentees, participants)
        wants_path = wanted.paths and run.action.has_paths
        self._player = Player(
            sampler,
            run._replace(inputs=inputs),
            world,
            first_stream,
            wants_path,
            wanted.effects,
            [*self._places.values()],
        )
        counted = [OUTCOME, *[PATH] * wants_path, *(Counted("effect", name) for name in wanted.effects)]
        counted += [Counted("place", fold_name(name)) for name in self._places]
        share = cells * len(counted)
        room, to_keep = max(limits.ESTIMATE_BYTES / share, _LEAST_ROOM), limits.PAIRED_VALUES // share
        # There are no odds without the outcomes, so they may take all the room.
        self._counts = {one: Counts(limits.ESTIMATE_BYTES if one == OUTCOME else room, to_keep) for one in counted}
        self._wanted = options.rolls
        self._limit = inf if options.sample else limits.ESTIMATE_WORK * options.effort
        self._taken = self._previewed = 0
        self._work = 0.0

    @property
    def _share_done(self) -> float:
        return max(self._taken / self._wanted, self._work / self._limit)

    def sharpen(self) -> None:
        """Takes one more batch, if any is left to take."""
        if self._share_done < 1:
            self._take(self._player.play(range(self._taken, self._wanted), _WORK_OF_A_BATCH))

    def finish(self) -> Odds:
        self.sharpen()
        with closing(self._batches()) as batches:
            for batch in batches:
                self._take(batch)
                if self._options.progress:
                    self._options.progress(min(self._share_done, 1))
                if self._share_done >= 1:
                    break
        return self._odds()

    def _batches(self) -> Generator[Batch, None, None]:
        """Each starts at the roll that is next. What the workers leave undone is played here."""
        work_of_a_roll = self._work / self._taken
        work_left = min(work_of_a_roll * (self._wanted - self._taken), self._limit - self._work)
        workers = min(self._options.workers, int(work_left / _WORK_WORTH_A_WORKER))
        if workers > 1 and _can_fork():
            from rulewright.odds.estimates.workers import in_order

            size = ceil(_WORK_OF_A_BATCH / work_of_a_roll)
            starts = range(self._taken, self._wanted, size)

            def play(start: int) -> Batch:
                return self._player.play(range(start, min(start + size, self._wanted)), _MOST_WORK_OF_A_BATCH)

            with closing(in_order(play, starts, min(workers, len(starts)))) as batches:
                for start, batch in zip(starts, batches, strict=False):
                    yield batch
                    yield from self._played_here(min(start + size, self._wanted))
        yield from self._played_here(self._wanted)

    def _played_here(self, end: int) -> Iterator[Batch]:
        while self._taken < end and self._share_done < 1:
            yield self._player.play(range(self._taken, end), _WORK_OF_A_BATCH)

    def _take(self, batch: Batch) -> None:
        """Up to the roll that reaches the limit, which is the same one however the rolls fall into batches."""
        work = list(accumulate(batch.work, initial=self._work))
        rolls = min(bisect_left(work, self._limit), len(batch.work))
        for counts, column in zip(self._counts.values(), batch.columns, strict=True):
            counts.add(column, rolls)
        self._taken, self._work = self._taken + rolls, work[rolls]
        if not self._counts[OUTCOME].is_listed:
            hint = "Give it a few named outcomes, and make what varies an effect."
            raise Mistake(Code.LIMIT, "These rolls have too many different outcomes to list.", hint)
        if self._options.preview and self._taken >= self._previewed * _GROWTH_WORTH_A_PREVIEW:
            self._previewed = self._taken
            self._options.preview(self._odds())

    def _odds(self) -> Odds:
        counts = self._counts
        listed = {counted: one.kept() for counted, one in counts.items() if one.is_listed}
        effects = {counted.name: one.odds() for counted, one in counts.items() if counted.kind == "effect"}
        paths = counts[PATH].spread() if PATH in listed else None
        after = {name: counts[Counted("place", fold_name(name))].odds() for name in self._places}
        shortfall = None
        if self._taken < self._wanted and self._work >= self._limit:
            # With a tenth to spare, as the later rolls may be dearer.
            effort = ceil(1.1 * self._work / self._taken * self._wanted / limits.ESTIMATE_WORK)
            shortfall = Shortfall(self._wanted, effort)
        return replace(
            odds_of(self._solver, self._action, self._inputs, counts[OUTCOME].spread(), paths, effects, Fraction(0)),
            samples=self._taken,
            after=self._without_absentees(after),
            shortfall=shortfall,
            possible=self._possible,
            rolls=Rolls(self._player.first_stream, listed),
        )
