"""`rulewright check`."""

import sys
from argparse import Namespace
from collections.abc import Sequence

from rulewright.api import Loaded, read
from rulewright.loading.discovery import Finder
from rulewright.problems import Problem, UsageError
from rulewright.problems.report import in_file_order
from rulewright.problems.wording import counted, listed
from rulewright.reports.data import Data, to_json
from rulewright.reports.problems import problem_as_annotation, problem_as_data, problem_as_text
from rulewright.reports.terminal import Paint, printable
from rulewright.ruleset import as_usage_error


def run(arguments: Namespace) -> int:
    readings = read_all(arguments)
    problems = in_file_order(problem for reading in readings for problem in reading.problems)
    errors = sum(problem.severity == "error" for problem in problems)
    found = (
        f"{counted(errors, 'error')} and {counted(len(problems) - errors, 'warning')}" if problems else "No problems"
    )
    summary = f"{found} in {counted(len(readings), 'ruleset')}."
    print_findings(problems, summary, {"rulesets": len(readings)}, arguments.format)
    return int(bool(problems if arguments.strict else errors))


def read_all(arguments: Namespace) -> list[Loaded]:
    places = arguments.words or ["."]
    with as_usage_error():
        paths, strays = Finder().find(places)
    for stray in strays:
        print(printable(f"note: {stray} was left out, as its folder's ruleset does not `include` it."), file=sys.stderr)
    if not paths:
        hint = "A ruleset is a YAML file with a section such as `actions:` or `extends:`. `rulewright new` starts one."
        raise UsageError(f"No ruleset was found in {listed(places, 'or')}.", hint)
    return [read(path, getattr(arguments, "house_rules", ())) for path in paths]


def print_findings(problems: Sequence[Problem], summary: str, figures: Data, format_: str) -> None:
    if format_ == "json":
        print(to_json({"problems": list(map(problem_as_data, problems))} | figures))
    elif format_ == "github":
        print("\n".join([*map(problem_as_annotation, problems), summary]))
    else:
        paint = Paint(sys.stdout)
        print("\n\n".join([*(problem_as_text(problem, paint) for problem in problems), summary]))
