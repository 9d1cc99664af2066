"""Large rulesets. `python growth.py KIND SIZE [JOB]` prints the time and memory of one job on one, as JSON.

The job is `check`, which also loads it, unless it is one of `REPORTS`.
"""

import json
import sys
import tempfile
import time
import tracemalloc
from pathlib import Path

import rulewright
from rulewright.reports import overview
from rulewright.reports.blocks import as_text
from rulewright.reports.handout.book import Handout
from rulewright.reports.handout.formats import as_html, as_markdown_page
from rulewright.reports.terminal import Paint

ACTION = """
  action_{n}:
    inputs:
      bonus: {{type: integer, min: 0, max: 9, default: 0}}
    values:
      total: d20 + bonus + shared + {n}
    roll: grade[total]
    outcomes:
      low: A poor try.
      middle:
        text: It costs {{cost}}.
        effects:
          cost: 2d6 + level
      high:
        then: action_0(bonus=1)
"""
HEAD = """
inputs:
  level: {type: integer, min: 1, max: 20, default: 1}
values:
  shared: level * 2
ladders:
  grade:
    steps: {low: 9 or less, middle: 10-19, high: 20+}
actions:
  action_0:
    inputs: {bonus: integer}
    effects: {gain: d6 + bonus}
"""


def with_actions(count):
    return HEAD + "".join(ACTION.format(n=n) for n in range(1, count))


def with_tables(count):
    """Each has 150 rows by 20 columns, and an action that reads it."""
    lines = ["tables:"]
    for table in range(count):
        lines += [f"  table_{table}:", f"    columns: {list(range(1, 21))}", "    rows:"]
        for row in range(1, 151):
            cells = (f"{column}d6 + {row}" if column % 5 == 0 else str(row * column) for column in range(1, 21))
            lines.append(f"      {row}: [{', '.join(cells)}]")
    lines.append("actions:")
    lines += [f"  read_{n}:\n    effects:\n      found: table_{n}[d150][d20]" for n in range(count)]
    return "\n".join(lines)


def with_rows(count):
    """One table that rolls, each of whose rows rolls on another."""
    rows = "".join(f"    - 'thing {n} of {{metals}}'\n" for n in range(count))
    return f"tables:\n  metals: [tin, iron]\n  things:\n{rows}"


def show(analysis):
    last = list(analysis.rules.names.values())[-1]
    return list(
        as_text([*overview.ruleset_as_blocks(analysis), *overview.thing_as_blocks(analysis, last)], Paint(sys.stdout))
    )


KINDS = {"actions": with_actions, "tables": with_tables, "rows": with_rows}
REPORTS = {
    "book as HTML": lambda analysis: as_html(Handout(analysis, analysis, {})),
    "book as Markdown": lambda analysis: as_markdown_page(Handout(analysis, analysis, {})),
    "show": show,
}


def check(ruleset):
    problems = rulewright.check(ruleset)
    assert not problems, problems[0]


def measure(ruleset, job="check"):
    # The first run also reads the schema and the templates, which would flatter the small sizes.
    work, subjects = check, ["fate-dice", ruleset, ruleset]
    if job != "check":
        work, subjects = REPORTS[job], [rulewright.load(one).analysis for one in subjects]
    work(subjects[0])
    start = time.process_time()
    work(subjects[1])
    seconds = time.process_time() - start
    tracemalloc.start()
    work(subjects[2])
    return {"seconds": seconds, "bytes": tracemalloc.get_traced_memory()[1]}


if __name__ == "__main__":
    kind, size, *job = sys.argv[1:]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "large.yaml")
        if kind != "bundled":
            path.write_text(KINDS[kind](int(size)))
        print(json.dumps(measure(size if kind == "bundled" else path, *job)))
