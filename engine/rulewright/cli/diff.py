"""`rulewright diff`."""

from argparse import Namespace
from pathlib import Path

from rulewright.cli.extras import plot_kind, progress_bar
from rulewright.cli.odds import inquiry_of, report_odds
from rulewright.cli.output_files import write_whole
from rulewright.cli.request import load, with_sheets
from rulewright.cli.saving import prepare_output, send_blocks, send_csv, send_json
from rulewright.comparing.changes import Difference, compare
from rulewright.problems import UsageError
from rulewright.reports.blocks import Paragraph
from rulewright.reports.data import difference_as_data, estimated_changes_as_data
from rulewright.reports.differences import Comparison, changes_as_blocks, comparison_as_blocks
from rulewright.reports.odds import Sweep
from rulewright.reports.spreadsheets import changes_as_rows, comparison_as_rows, to_csv


def run(arguments: Namespace) -> int:
    action, typed = arguments.action, arguments.inputs
    if action is None and (typed or arguments.vary or arguments.plot or arguments.only or arguments.sheets):
        raise UsageError("Inputs, `--vary`, `--only` and `--plot` are for an action's odds.", "Name one after NEW.")
    for option in ("best", "least", "for_", "against", "dice", "answers") if action is None else ():
        if getattr(arguments, option):
            raise UsageError(f"`--{option.rstrip('_')}` is for an action's odds.", "Name one after NEW.")
    prepare_output(arguments)
    kind = plot_kind(arguments.plot)
    old, new = load(arguments.old, ()), load(arguments.new, arguments.house_rules)
    difference, comparison = compare(old.analysis, new.analysis), None
    if action is not None:
        inputs = with_sheets(new, arguments.sheets, typed, arguments.action)
        with progress_bar() as bar:
            inquiry = inquiry_of(arguments, action, inputs, bar)
            sides = inquiry.sides(old, new) or (inquiry.sweep(new),)
        if len(sides) == 1:
            _report_what_is_new(difference, sides[0], kind, arguments)
            return 0
        comparison = Comparison(*sides, arguments.only)
    _report(difference, comparison, kind, arguments)
    return 0


def _report(difference: Difference, odds: Comparison | None, kind: str | None, arguments: Namespace) -> None:
    if odds and kind:
        from rulewright.reports.charts.plots import plot_comparison

        write_whole(Path(arguments.plot), plot_comparison(odds, kind, arguments.only))
    if arguments.format == "json":
        sides = (odds.old, odds.new) if odds else ()
        changes = estimated_changes_as_data(odds) if odds else {}
        send_json(difference_as_data(difference, *sides) | changes, arguments.output)
    elif arguments.format == "csv":
        send_csv(to_csv(comparison_as_rows(odds) if odds else changes_as_rows(difference)), arguments.output)
    else:
        send_blocks(
            [*changes_as_blocks(difference), *(comparison_as_blocks(odds) if odds else ())],
            arguments.format,
            arguments.output,
        )


def _report_what_is_new(difference: Difference, sweep: Sweep, kind: str | None, arguments: Namespace) -> None:
    data = difference_as_data(difference, new=sweep)
    note = Paragraph("The old rules do not have this action, or these inputs. These are its odds in the new ones.")
    report_odds(sweep, kind, arguments, data, [*changes_as_blocks(difference), note])
