"""`rulewright odds`."""

from argparse import Namespace
from pathlib import Path

from rulewright.cli.extras import plot_kind, with_progress
from rulewright.cli.output import print_blocks
from rulewright.cli.request import request_of
from rulewright.reports.data import odds_as_data, to_json
from rulewright.reports.odds import odds_as_blocks
from rulewright.reports.spreadsheets import odds_as_rows, to_csv
from rulewright.sweeps import parse_vary, sweep_of


def run(arguments: Namespace) -> int:
    kind = plot_kind(arguments.plot)
    ruleset, action, inputs = request_of(arguments)
    axes = parse_vary(ruleset, action, arguments.vary)
    sweep = sweep_of(ruleset, action, inputs, axes, with_progress, arguments.sample, arguments.seed)
    if kind:
        from rulewright.reports.plots import plot_odds

        Path(arguments.plot).write_bytes(plot_odds(sweep, kind, arguments.only))
    if arguments.format == "json":
        print(to_json(odds_as_data(sweep.cells)))
    elif arguments.format == "csv":
        print(to_csv(odds_as_rows(sweep, arguments.only)))
    else:
        print_blocks(odds_as_blocks(sweep, arguments.only), arguments.format)
    return 0
