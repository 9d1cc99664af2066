"""Large rulesets. `python growth.py KIND SIZE` loads and checks one, and prints the time and memory as JSON."""

import json
import sys
import tempfile
import time
import tracemalloc
from pathlib import Path

import rulewright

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


def measure(ruleset):
    # The first load also reads the schema, which would flatter the small sizes.
    rulewright.load("fate-dice")
    start = time.process_time()
    problems = rulewright.check(ruleset)
    seconds = time.process_time() - start
    assert not problems, problems[0]
    tracemalloc.start()
    rulewright.check(ruleset)
    return {"seconds": seconds, "bytes": tracemalloc.get_traced_memory()[1]}


if __name__ == "__main__":
    kind, size = sys.argv[1:]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "large.yaml")
        if kind != "bundled":
            path.write_text({"actions": with_actions, "tables": with_tables}[kind](int(size)))
        print(json.dumps(measure(size if kind == "bundled" else path)))
