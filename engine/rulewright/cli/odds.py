"""`rulewright odds`."""

import os
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from rulewright.cli.extras import ProgressBar, plot_kind, progress_bar
from rulewright.cli.output_files import write_whole
from rulewright.cli.request import request_of
from rulewright.cli.saving import prepare_output, send_blocks, send_csv, send_json
from rulewright.notation.ranges import split_words
from rulewright.odds.cells import is_a_place
from rulewright.odds.options import Aim, OddsOptions, Script
from rulewright.problems import UsageError
from rulewright.reports.blocks import Block
from rulewright.reports.data import Data, odds_as_data
from rulewright.reports.measures import measures_of
from rulewright.reports.odds import Sweep, odds_as_blocks
from rulewright.ruleset import Inputs
from rulewright.running.players import answers_in
from rulewright.running.real_dice import faces_in
from rulewright.sweeps import Inquiry


def run(arguments: Namespace) -> int:
    prepare_output(arguments)
    kind = plot_kind(arguments.plot)
    ruleset, action, inputs = request_of(arguments)
    with progress_bar() as bar:
        sweep = inquiry_of(arguments, action, inputs, bar).sweep(ruleset)
    report_odds(sweep, kind, arguments)
    return 0


def inquiry_of(arguments: Namespace, action: str, inputs: Inputs, bar: ProgressBar) -> Inquiry:
    if sum([arguments.exact, arguments.sample is not None, arguments.within is not None]) > 1:
        raise UsageError("Give only one of `--exact`, `--sample` and `--within`.")
    only = () if arguments.format == "json" else arguments.only
    options = OddsOptions(
        None, arguments.sample, arguments.seed, arguments.within, arguments.effort, _cores(), not arguments.exact
    )
    script = Script(faces_in(arguments.dice or ""), answers_in(arguments.answers or ""))
    options = options._replace(aim=_aim(arguments), script=script)
    return Inquiry(action, inputs, arguments.vary, bar.watch, only, options, bar.preview if bar.is_seen else None)


def _aim(arguments: Namespace) -> Aim | None:
    goals = [goal for goal in (arguments.best, arguments.least) if goal is not None]
    if len(goals) > 1:
        raise UsageError("Give only one of `--best` and `--least`.")
    if not goals and (arguments.for_ or arguments.against):
        hint = "Add `--best GOAL` or `--least GOAL`, with an outcome, an effect or a place."
        raise UsageError("`--for` and `--against` say who plays, but there is no goal.", hint)
    if goals and (arguments.sample or arguments.within):
        hint = f"Leave out `{'--sample' if arguments.sample else '--within'}`. `--effort` allows more work."
        raise UsageError("Best play is solved or refused, and never estimated.", hint)
    friends, foes = (
        [name for typed in one for name in split_words(typed)] for one in (arguments.for_, arguments.against)
    )
    return Aim.of(arguments.best, arguments.least, friends, foes)


def _cores() -> int:
    """Those that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def report_odds(
    sweep: Sweep, kind: str | None, arguments: Namespace, data: Data | None = None, opening: Sequence[Block] = ()
) -> None:
    """`data` replaces the usual JSON, and `opening` comes before the usual text."""
    # JSON has every figure, but a place that nobody has is still refused.
    measures_of(
        sweep.analysis, sweep.cells, [one for one in arguments.only if is_a_place(sweep.analysis, sweep.action, one)]
    )
    if kind:
        from rulewright.reports.charts.plots import plot_odds

        write_whole(Path(arguments.plot), plot_odds(sweep, kind, arguments.only))
    if arguments.format == "json":
        send_json(data or odds_as_data(sweep), arguments.output)
    elif arguments.format == "csv":
        from rulewright.reports.spreadsheets import odds_as_rows, to_csv

        send_csv(to_csv(odds_as_rows(sweep, arguments.only)), arguments.output)
    else:
        send_blocks([*opening, *odds_as_blocks(sweep, arguments.only)], arguments.format, arguments.output)
