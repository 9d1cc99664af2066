"""Runs the benchmarks and prints Markdown tables: `python benchmarks/run.py [PART ...]`.

Every sample is a fresh process, and every figure is the median CPU time of its samples. It needs the `bench` extra,
and a system with `os.wait4`. For `browser`, see browser.py.
"""

import compileall
import platform
import sys
from argparse import ArgumentParser
from importlib.util import find_spec
from pathlib import Path

import best_play
import browser
import earlier
import editor
import estimates
import fights
import hands
import lists
import loops
import workloads
from measuring import RULEWRIGHT, milliseconds, ratio, require_agreement, sampled, table, usage_of, whole_process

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
# Each is large enough to test the limit of work.
HEAVY_ODDS = {
    **{
        f"race at {points} hit points": [loops.RACE, "race", f"mine={points}", f"theirs={points}"]
        for points in (40, 200)
    },
    **{formula: ["--formula", formula] for formula in ("d1000000 * d1000000", "5000d100kh2500")},
}
MOST_MEGABYTES = 300


def odds():
    def row(work):
        results = [sampled("workloads.py", work, library) for library in ("rulewright", "icepool", "dyce")]
        require_agreement(work, results, rel_tol=1e-9)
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


def memory():
    def row(name):
        seconds, megabytes, status = usage_of([*RULEWRIGHT, "odds", *HEAVY_ODDS[name]], check=False)
        return [name, milliseconds(seconds), f"{megabytes:.0f} MB", ratio(megabytes, MOST_MEGABYTES, 1), str(status)]

    table(["One `odds` process", "CPU time", "Memory", f"to {MOST_MEGABYTES} MB", "exit status"], map(row, HEAVY_ODDS))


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
    rows = []
    for job in ("book as HTML", "book as Markdown", "show"):
        tenth, result = (sampled("growth.py", "rows", size, job, samples=3) for size in ("1000", "10000"))
        rows.append(row(job, result, tenth))
    table(["10,000 rows, once loaded", "CPU time", "Memory", "time, to a tenth", "memory, to a tenth"], rows)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (odds, rolls, commands, memory, growth)}
    parts |= {"hands": hands.compare, "loops": loops.compare, "fights": fights.compare, "browser": browser.compare}
    parts |= {"estimates": estimates.compare, "earlier": lambda: earlier.compare(arguments.commit)}
    parts |= {"best_play": best_play.compare, "lists": lists.compare, "editor": editor.compare}
    parser = ArgumentParser(description=__doc__)
    parser.add_argument(
        "parts", nargs="*", metavar="PART", help=f"any of {', '.join(parts)} (default: all but earlier)"
    )
    parser.add_argument("--commit", default="HEAD", help="what `earlier` compares with (default: %(default)s)")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.parts if name not in parts]:
        parser.error(f"there is no part `{unknown[0]}`; choose from {', '.join(parts)}")
    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}")
    # As `pip install` does, where an editable install leaves it to the first run.
    compileall.compile_dir(Path(find_spec("rulewright").origin).parent, quiet=1)
    for name in arguments.parts or [name for name in parts if name != "earlier"]:
        parts[name]()
