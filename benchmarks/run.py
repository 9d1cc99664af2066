"""Runs the benchmarks and prints Markdown tables: `python benchmarks/run.py [odds] [rolls] [commands] [growth]`.

Every sample is a fresh process, and every figure is the median CPU time of its samples. It needs the `bench` extra,
and a system with `os.wait4`.
"""

import compileall
import json
import os
import platform
import subprocess
import sys
from importlib.util import find_spec
from math import isclose
from pathlib import Path
from statistics import median

import workloads

HERE = Path(__file__).parent
SAMPLES = 7
RULEWRIGHT = [sys.executable, "-m", "rulewright"]

ACROBAT = "DEX=18 rank=6 TMR=20"
ATHLETE = "athletics=8 surface=uneven height=10 acrobatics=5 acrobatics_trained=yes helper=yes helper_athletics=10"
ODDS_COMMANDS = [
    *(
        f"d100-acrobatics {action} {ACROBAT}"
        for action in (
            "skill_roll",
            "free_move",
            "drop_down height=25",
            "pole_vault",
            "high_jump",
            "jump kind=leap",
            "swing height=20",
            "balance height=30",
            "rope_travel",
            "wall_run",
            "water_leap",
        )
    ),
    *(
        f"d20-athletics {action} {ATHLETE}"
        for action in (
            "check bonus=3 dc=15",
            "climb",
            "hold_on",
            "slip",
            "ascend",
            "ascend length=120 max_moves=100",
            "fall",
            "jump",
            "run",
            "swim",
            "ride dc=15",
        )
    ),
    "--formula count(dice(5,10,extra=10)>=8)",
    "--formula count(dice(3,10,extra=8)>=8)",
]


def sampled(script, *arguments, samples=SAMPLES):
    command = [sys.executable, str(HERE / script), *arguments]
    results = [json.loads(subprocess.check_output(command)) for _ in range(samples)]
    return results[0] | {"seconds": median(result["seconds"] for result in results)}


def whole_process(command):
    """Its CPU time in seconds, and its peak memory in MB."""
    usages = []
    for _ in range(SAMPLES):
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        assert status == 0, command
        usages.append(usage)
    megabyte = 2**20 if sys.platform == "darwin" else 2**10
    return median(usage.ru_utime + usage.ru_stime for usage in usages), usages[0].ru_maxrss / megabyte


def table(header, rows):
    print(f"\n| {' | '.join(header)} |\n|---|{'--:|' * (len(header) - 1)}")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)


def milliseconds(seconds):
    return f"{1000 * seconds:,.{2 if seconds < 0.01 else 0}f} ms"


def ratio(ours, theirs, target=None):
    return f"{ours / theirs:.2f}" + (" (missed)" if target and ours / theirs > target else "")


def odds():
    def row(work):
        results = [sampled("workloads.py", work, library) for library in ("rulewright", "icepool", "dyce")]
        for other in results[1:]:
            pairs = zip(results[0]["figures"], other["figures"], strict=True)
            assert all(isclose(*pair, rel_tol=1e-9) for pair in pairs), f"The libraries disagree on {work}: {results}"
        ours, icepool, dyce = (result["seconds"] for result in results)
        return [work, *map(milliseconds, (ours, icepool, dyce)), ratio(ours, icepool, 1), ratio(ours, dyce, 1)]

    table(["Odds of", "Rulewright", "icepool", "dyce", "to icepool", "to dyce"], map(row, workloads.ODDS))


def rolls():
    def row(work):
        ours, d20 = (sampled("workloads.py", work, name)["seconds"] / workloads.ROLLS for name in ("rulewright", "d20"))
        return [work, f"{1e6 * ours:.0f} µs", f"{1e6 * d20:.0f} µs", ratio(ours, d20, 4)]

    table(["One roll of", "Rulewright", "d20", "ratio"], map(row, workloads.ROLLING))


def commands():
    imports, _ = whole_process([sys.executable, "-c", "import yaml, jsonschema, simpleeval"])
    roll, memory = whole_process([*RULEWRIGHT, "roll", "d100-acrobatics", "drop_down", "height=25", *ACROBAT.split()])
    rows = [["importing yaml, jsonschema and simpleeval", milliseconds(imports), "", ""]]
    rows.append(["`roll` of drop_down", milliseconds(roll), f"{memory:.0f} MB", f"{ratio(roll, imports, 2)} × imports"])
    measured = [(*whole_process([*RULEWRIGHT, "odds", *command.split()]), command) for command in ODDS_COMMANDS]
    by_time = sorted(measured[:-2], reverse=True)
    for seconds, memory, command in [*by_time[:3], *measured[-2:]]:
        name = command.removesuffix(ACROBAT).removesuffix(ATHLETE).split(maxsplit=1)[1].strip()
        rows.append(
            [f"`odds` of {name}", milliseconds(seconds), f"{memory:.0f} MB", f"{ratio(seconds, roll, 10)} × roll"]
        )
    seconds, memory = by_time[3][0], max(memory for _, memory, _ in by_time[3:])
    label = f"`odds` of the other {len(by_time) - 3} actions, at most"
    rows.append([label, milliseconds(seconds), f"{memory:.0f} MB", f"{ratio(seconds, roll, 10)} × roll"])
    table(["A whole process", "CPU time", "Memory", "ratio"], rows)


def growth():
    def row(label, result, tenth=None):
        ratios = [ratio(result[key], tenth[key], 12) if tenth else "" for key in ("seconds", "bytes")]
        return [label, milliseconds(result["seconds"]), f"{result['bytes'] / 1e6:.1f} MB", *ratios]

    rows = [row(name, sampled("growth.py", "bundled", name)) for name in ("d20-athletics", "d100-acrobatics")]
    for kind, sizes in (("actions", (10, 100, 1000)), ("tables", (3, 30))):
        tenth = None
        for size in sizes:
            result = sampled("growth.py", kind, str(size), samples=3)
            rows.append(row(f"{size:,} {kind}", result, tenth))
            tenth = result
    table(["Load and check", "CPU time", "Memory", "time, to a tenth", "memory, to a tenth"], rows)


if __name__ == "__main__":
    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}")
    # As `pip install` does, where an editable install leaves it to the first run.
    compileall.compile_dir(Path(find_spec("rulewright").origin).parent, quiet=1)
    parts = {part.__name__: part for part in (odds, rolls, commands, growth)}
    for name in sys.argv[1:] or parts:
        parts[name]()
