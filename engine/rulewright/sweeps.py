"""Sweeps as the command line and the workbench ask for them: from typed values to cells of odds."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import product
from math import prod
from typing import NamedTuple

from rulewright.evaluation.inputs import InputValue, convert, find_input
from rulewright.model.rules import Input, PlainValue
from rulewright.notation.ranges import parse_ranges, split_words
from rulewright.notation.words import fold_name
from rulewright.odds.result import Odds
from rulewright.problems import Mistake, UsageError
from rulewright.problems.wording import quoted
from rulewright.reports.differences import Comparison
from rulewright.reports.odds import Sweep
from rulewright.ruleset import Inputs, Ruleset, as_usage_error

Axes = dict[str, list[PlainValue]]
# Passes on the cells as they come, given how many there will be.
Watch = Callable[[Iterator[Odds], int], Iterable[Odds]]


class Question(NamedTuple):
    """Each of `vary` is like `level=0..20`, `colour=red,blue` or `colour`."""

    action: str
    inputs: Inputs
    vary: Sequence[str]
    watch: Watch
    sample: int | None = None
    seed: int | None = None

    def sweep(self, ruleset: Ruleset) -> Sweep:
        return self._sweep(ruleset, self.inputs, self._axes([ruleset]))

    def comparison(self, old: Ruleset, new: Ruleset, only: Sequence[str] = ()) -> Comparison | None:
        """None if only the new rules have the action, or allow the inputs; a sweep keeps to what both allow."""
        new.find_action(self.action)
        if fold_name(self.action) not in old.facts.rules.actions:
            return None
        axes = self._axes([new, old])
        axes = {name: [value for value in values if self._allows(old, name, value)] for name, values in axes.items()}
        fixed = {name: value for name, value in self.inputs.items() if fold_name(name) not in map(fold_name, axes)}
        if not all(axes.values()) or not all(self._allows(old, name, value) for name, value in fixed.items()):
            return None
        after = self._side(new, old, axes)
        try:
            return Comparison(self._side(old, new, axes), after, only)
        except UsageError as error:
            raise UsageError(f"In the old rules: {error.message}", error.hint) from None

    def _sweep(self, ruleset: Ruleset, inputs: Inputs, axes: Axes) -> Sweep:
        cells = ruleset.sweep(self.action, inputs, axes, sample=self.sample, seed=self.seed)
        watched = self.watch(cells, prod(map(len, axes.values())))
        return Sweep(ruleset.facts, ruleset.find_action(self.action), axes, list(watched))

    def _side(self, side: Ruleset, other: Ruleset, axes: Axes) -> Sweep:
        """An input that only the other side has is left out of this one, whose odds it cannot change."""
        inputs = {
            name: value
            for name, value in self.inputs.items()
            if self._input(side, name) or not self._input(other, name)
        }
        own = {name: values for name, values in axes.items() if self._reaches(side, name)}
        sweep = self._sweep(side, inputs, own)
        cells = dict(zip(product(*own.values()), sweep.cells, strict=True))
        rows = (dict(zip(axes, values, strict=True)) for values in product(*axes.values()))
        return sweep._replace(axes=axes, cells=[cells[tuple(row[name] for name in own)] for row in rows])

    def _input(self, ruleset: Ruleset, name: str) -> Input | None:
        with suppress(Mistake):
            return find_input(ruleset.facts, ruleset.find_action(self.action), name)
        return None

    def _reaches(self, ruleset: Ruleset, name: str) -> bool:
        return fold_name(name) in ruleset.facts.inputs[ruleset.find_action(self.action)]

    def _allows(self, ruleset: Ruleset, name: str, value: InputValue) -> bool:
        with suppress(Mistake):
            return not (wanted := self._input(ruleset, name)) or convert(wanted, value) is not None
        return False

    def _axes(self, rulesets: list[Ruleset]) -> Axes:
        """Each is read by the first of `rulesets` that it makes a difference to."""
        axes: Axes = {}
        for name, _, typed in (text.partition("=") for text in self.vary):
            ruleset = next((one for one in rulesets if self._reaches(one, name)), rulesets[0])
            with as_usage_error():
                wanted = find_input(ruleset.facts, ruleset.find_action(self.action), name)
                if wanted.name in axes:
                    raise UsageError(f"`{wanted.name}` is varied twice.", "List all its values at once, with commas.")
                axes |= ruleset.axes(self.action, {name: _values(wanted, typed) if typed.strip() else None})
        return axes


def _values(wanted: Input, typed: str) -> Iterator[InputValue]:
    for part in split_words(typed):
        if wanted.type not in ("integer", "number") or not (ranges := parse_ranges(part)):
            yield part
            continue
        (low, _), (high, _) = ranges[0]
        if isinstance(low, float) or isinstance(high, float):
            raise UsageError(f"{quoted(part)} has no end.", f"Give both ends, as in `{wanted.name}=0..20`.")
        yield from (low + step for step in range(int(high - low) + 1))
