"""`rulewright diff`."""

from argparse import Namespace
from pathlib import Path

from rulewright.cli.arguments import words_of
from rulewright.cli.extras import plot_kind, with_progress
from rulewright.cli.output import print_blocks
from rulewright.cli.request import load, split_words, with_sheet
from rulewright.comparing.changes import compare
from rulewright.problems import UsageError
from rulewright.reports.data import difference_as_data, odds_as_data, to_json
from rulewright.reports.differences import Comparison, changes_as_blocks, comparison_as_blocks
from rulewright.reports.spreadsheets import changes_as_rows, comparison_as_rows, to_csv
from rulewright.ruleset import Ruleset
from rulewright.sweeps import parse_vary, sweeps_to_compare


def run(arguments: Namespace) -> int:
    names, typed = split_words(arguments.words)
    old_name, new_name, *action = words_of(arguments, 2, 3, names)
    if not action and (typed or arguments.vary or arguments.plot or arguments.only or arguments.sheet):
        raise UsageError("Inputs, `--vary`, `--only` and `--plot` are for an action's odds.", "Name one after NEW.")
    kind = plot_kind(arguments.plot)
    old, new = load(old_name, ()), load(new_name, arguments.house_rules)
    difference = compare(old.facts, new.facts)
    odds = _comparison(old, new, action[0], typed, arguments) if action else None
    if odds and kind:
        from rulewright.reports.plots import plot_comparison

        Path(arguments.plot).write_bytes(plot_comparison(odds, kind))
    if arguments.format == "json":
        sides = {"old": odds_as_data(odds.old.cells), "new": odds_as_data(odds.new.cells)} if odds else {}
        print(to_json(difference_as_data(difference) | sides))
    elif arguments.format == "csv":
        print(to_csv(comparison_as_rows(odds) if odds else changes_as_rows(difference)))
    else:
        print_blocks([*changes_as_blocks(difference), *(comparison_as_blocks(odds) if odds else ())], arguments.format)
    return 0


def _comparison(old: Ruleset, new: Ruleset, action: str, typed: dict[str, str], arguments: Namespace) -> Comparison:
    inputs, axes = with_sheet(new, arguments.sheet, typed), parse_vary(new, action, arguments.vary)
    sweeps = sweeps_to_compare(old, new, action, inputs, axes, with_progress, arguments.sample, arguments.seed)
    return Comparison(*sweeps, arguments.only)
