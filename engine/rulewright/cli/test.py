"""`rulewright test`."""

from argparse import Namespace

from rulewright.cli.check import print_findings, read_all
from rulewright.examples import run_examples
from rulewright.problems.report import in_file_order
from rulewright.problems.wording import counted


def run(arguments: Namespace) -> int:
    readings = read_all(arguments)
    tested = [one for reading in readings if reading.ruleset for one in run_examples(reading.ruleset)]
    broken = [reading for reading in readings if not reading.ruleset]
    problems = [problem for one in tested for problem in one.problems]
    problems += [problem for reading in broken for problem in reading.problems if problem.severity == "error"]
    failed = sum(bool(one.problems) for one in tested)
    summary = f"{counted(len(tested) - failed, 'example')} passed and {failed} failed."
    if broken:
        summary += f" {counted(len(broken), 'ruleset has', 'rulesets have')} errors, and could not be tested."
    elif not tested:
        summary = "There are no examples to run. Add some under `examples:`."
    examples = [
        {"name": one.example.name, "file": one.example.span.source.name, "passed": not one.problems} for one in tested
    ]
    figures = {"passed": len(tested) - failed, "failed": failed, "examples": examples}
    print_findings(in_file_order(problems), summary, figures, arguments.format)
    return int(bool(problems))
