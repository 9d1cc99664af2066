"""Picks names, paths and an example from a ruleset, for a starter that builds on it."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from rulewright.checking.analysis import Analysis
from rulewright.comparing.outline import outline_of
from rulewright.model.rules import Action, Input
from rulewright.model.showing import show_as_typed
from rulewright.model.values import Kind
from rulewright.notation.syntax import Constant
from rulewright.notation.words import fold_word, join_path
from rulewright.problems import Error, UsageError
from rulewright.reports.likely import plausible
from rulewright.ruleset import Ruleset

_MOST_SAMPLES = 6
_MOST_OFFERED = 20


def about_source(name: str, ruleset: Ruleset) -> dict[str, Any]:
    rules = ruleset.analysis.rules
    things = [*(action for action in rules.actions.values() if not action.hidden), *rules.tables.values()]
    if not (things := things or list(rules.names.values())):
        raise UsageError(f"`{name}` has nothing to borrow.")
    examples = (_example(ruleset, action) for action in things if isinstance(action, Action))
    example = next(filter(None, examples), None)
    first = example["action"] if example else things[0]
    others = [thing.name for thing in things if thing is not first]
    return {"base": name, "first": first, "others": others[:_MOST_OFFERED], "example": example}


def about_base(name: str, ruleset: Ruleset) -> dict[str, Any]:
    """What the starter's comments need to be about this very ruleset."""
    analysis, rules = ruleset.analysis, ruleset.analysis.rules
    choices = [wanted for wanted in rules.things() if isinstance(wanted, Input) and wanted.type.is_text]
    tables = {
        wanted.choices_from: wanted for wanted in reversed(choices) if wanted.choices_from in rules.tables.values()
    }
    samples = [_table_sample(analysis, table, tables[table]) for table in rules.tables.values() if table in tables]
    numbers = [value for value in rules.values.values() if isinstance(value.value, Constant) and not value.parameters]
    kinds = {value: analysis.types[value].kind for value in rules.values.values() if value in analysis.types}
    others = [value for value in rules.values.values() if kinds.get(value, Kind.NUMBER) is Kind.NUMBER]
    leaves = [next(outline_of(value).leaves("values")) for value in [*numbers, *others][:1]]
    actions = [*(sample["action"] for sample in samples if sample), *rules.actions.values()]
    return {
        "base": name,
        "tables": [sample for sample in samples if sample][:_MOST_SAMPLES],
        "value_paths": [path for path, _ in leaves],
        "action_changes": list(islice(_action_changes(analysis), 1)),
        "example": next(filter(None, (_example(ruleset, action) for action in actions)), None),
    }


def _action_changes(analysis: Analysis) -> Iterator[tuple[str, str]]:
    """For a game with no value or table to change: a roll; or else a condition or a text, as it is now."""
    actions = analysis.rules.actions.values()
    for action in actions:
        if action.roll and analysis.types[action.roll].kind is Kind.NUMBER:
            yield join_path("actions", action.name, "roll"), "old + 1"
    for action in actions:
        for outcome in action.outcomes:
            path = ("actions", action.name, *(("outcomes", outcome.name) if outcome.name else ()))
            for key, node in (("if", outcome.test), ("text", outcome.text)):
                if node:
                    yield join_path(*path, key), node.span.text


def _table_sample(analysis: Analysis, table: Any, wanted: Input) -> dict[str, Any] | None:
    action = next((one for one in analysis.rules.actions.values() if wanted in analysis.inputs[one].values()), None)
    leaves = [(path, part.summary) for path, part in outline_of(table).leaves("tables")]
    if not action or table.columns or analysis.columns[table, 0].kind is not Kind.NUMBER:
        return None
    inputs = _some_inputs(analysis, action) | {wanted.name: "my_row"}
    command = " ".join([action.name, *(f"{name}={value}" for name, value in inputs.items())])
    # The sample takes this row away, which would not do for the default.
    usual = fold_word(wanted.default.span.text) if wanted.default else None
    leaves = [leaf for leaf in leaves if fold_word(leaf[0].rpartition(".")[2]) != usual] or leaves
    path, cell = leaves[len(leaves) // 2]
    return {"table": table, "path": path, "cell": cell, "action": action, "command": command}


def _some_inputs(analysis: Analysis, action: Action) -> dict[str, str]:
    return {
        wanted.name: show_as_typed(plausible(wanted))
        for wanted in analysis.inputs[action].values()
        if not wanted.default
    }


def _example(ruleset: Ruleset, action: Action) -> dict[str, Any] | None:
    inputs = _some_inputs(ruleset.analysis, action)
    with suppress(Error):
        return {"action": action, "inputs": inputs, "result": ruleset.roll(action.name, inputs, seed=7)}
    return None
