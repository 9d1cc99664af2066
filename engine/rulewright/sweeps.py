"""Sweeps as the command line and the workbench ask for them: from typed values to cells of odds."""

from collections.abc import Callable, Iterable, Iterator
from itertools import product
from math import prod

from rulewright.evaluation.inputs import InputValue, find_input
from rulewright.model.rules import Input, Scalar
from rulewright.notation.ranges import parse_ranges, split_words
from rulewright.notation.words import fold_name
from rulewright.odds.result import Odds
from rulewright.problems import UsageError
from rulewright.problems.wording import quoted
from rulewright.reports.odds import Sweep
from rulewright.ruleset import Inputs, Ruleset, as_usage_error

# Passes on the cells as they come, given how many there will be.
Watch = Callable[[Iterator[Odds], int], Iterable[Odds]]


def parse_vary(ruleset: Ruleset, action: str, typed: Iterable[str]) -> dict[str, list[Scalar]]:
    """Each of `typed` is like `level=0..20`, `colour=red,blue` or `colour`."""
    vary: dict[str, Iterable[InputValue] | None] = {}
    with as_usage_error():
        for name, _, values in (text.partition("=") for text in typed):
            wanted = find_input(ruleset.facts, ruleset.find_action(action), name)
            if wanted.name in vary:
                raise UsageError(f"`{wanted.name}` is varied twice.", "List all its values at once, with commas.")
            vary[wanted.name] = _values(wanted, values) if values.strip() else None
        return ruleset.axes(action, vary)


def _values(wanted: Input, typed: str) -> Iterator[InputValue]:
    for part in split_words(typed):
        ranges = parse_ranges(part) if wanted.type in ("integer", "number") else None
        low, high = (ranges[0].low[0], ranges[0].high[0]) if ranges else (0, 0)
        if isinstance(low, float) or isinstance(high, float):
            raise UsageError(f"{quoted(part)} has no end.", f"Give both ends, as in `{wanted.name}=0..20`.")
        yield from (low + step for step in range(int(high - low) + 1)) if low < high else [part]


def sweep_of(
    ruleset: Ruleset,
    action: str,
    inputs: Inputs,
    axes: dict[str, list[Scalar]],
    watch: Watch,
    sample: int | None = None,
    seed: int | None = None,
) -> Sweep:
    cells = watch(ruleset.sweep(action, inputs, axes, sample=sample, seed=seed), prod(map(len, axes.values())))
    return Sweep(ruleset.facts, ruleset.find_action(action), axes, list(cells))


def sweeps_to_compare(
    old: Ruleset,
    new: Ruleset,
    action: str,
    inputs: Inputs,
    axes: dict[str, list[Scalar]],
    watch: Watch,
    sample: int | None = None,
    seed: int | None = None,
) -> tuple[Sweep, Sweep]:
    """An input that only one side has is left out of the other, whose odds it cannot change."""
    sweeps = []
    for name, side, other in (("old", old, new), ("new", new, old)):
        try:
            found = side.find_action(action)
            unknown = _input_names(other, action) - _input_names(side, action)
            given = {key: value for key, value in inputs.items() if fold_name(key) not in unknown}
            own_axes = {key: values for key, values in axes.items() if fold_name(key) in side.facts.inputs[found]}
            sweep = sweep_of(side, action, given, own_axes, watch, sample, seed)
        except UsageError as error:
            raise UsageError(f"In the {name} rules: {error.message}", error.hint) from None
        cells = dict(zip(product(*own_axes.values()), sweep.cells, strict=True))
        rows = (dict(zip(axes, values, strict=True)) for values in product(*axes.values()))
        sweeps.append(sweep._replace(axes=axes, cells=[cells[tuple(row[key] for key in own_axes)] for row in rows]))
    return sweeps[0], sweeps[1]


def _input_names(ruleset: Ruleset, action: str) -> set[str]:
    found = ruleset.facts.rules.actions.get(fold_name(action))
    return {*ruleset.facts.rules.inputs, *(found.inputs if found else ())}
