"""`rulewright book`."""

from argparse import Namespace
from pathlib import Path

import rulewright
from rulewright.checking.analysis import Analysis
from rulewright.cli.output_files import require_writable
from rulewright.cli.request import load, with_sheets
from rulewright.cli.saving import save
from rulewright.model.inputs import convert
from rulewright.notation.words import fold_name
from rulewright.problems import UsageError
from rulewright.reports.handout.book import Handout
from rulewright.reports.handout.formats import as_html, as_markdown_page
from rulewright.ruleset import as_usage_error

_WRITERS = {".html": as_html, ".htm": as_html, ".md": as_markdown_page}


def run(arguments: Namespace) -> int:
    if arguments.output is None:
        raise UsageError("A file to write is required: -o FILE.", "Its name ends in .html or .md.")
    write = _WRITERS[require_writable(Path(arguments.output), _WRITERS)]
    ruleset = load(arguments.ruleset, arguments.house_rules)
    analysis, given = ruleset.analysis, with_sheets(ruleset, arguments.sheets, {}, None)
    with as_usage_error():
        wanted = (analysis.rules.inputs[fold_name(name)] for name in given)
        sheet = {one: convert(one, value) for one, value in zip(wanted, given.values(), strict=True)}
        handout = Handout(analysis, _without_house_rules(analysis), sheet, is_full=arguments.full)
    save(arguments.output, write(handout))
    return 0


def _without_house_rules(analysis: Analysis) -> Analysis:
    base, *house_rules = analysis.rules.layers
    return rulewright.load(base.path).analysis if house_rules and base.path else analysis
