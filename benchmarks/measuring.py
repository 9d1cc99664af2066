"""Takes samples, each in a fresh process, and prints them as Markdown tables."""

import json
import os
import subprocess
import sys
import time
from importlib import import_module
from importlib.util import find_spec
from math import isclose
from pathlib import Path
from statistics import median
from typing import NamedTuple

HERE = Path(__file__).parent
SAMPLES = 7
RULEWRIGHT = [sys.executable, "-m", "rulewright"]


class Usage(NamedTuple):
    seconds: float
    megabytes: float
    status: int


def sample(script, *arguments, env=None):
    return json.loads(subprocess.check_output([sys.executable, HERE / script, *arguments], env=env))


def in_turn(*sides, samples=SAMPLES):
    """The median result of each side. They take turns, so that a busy moment slows them all alike."""
    rounds = [[side() for side in sides] for _ in range(samples)]
    return [
        results[0] | {"seconds": median(result["seconds"] for result in results)}
        for results in zip(*rounds, strict=True)
    ]


def sampled(script, *arguments, samples=SAMPLES):
    return in_turn(lambda: sample(script, *arguments), samples=samples)[0]


def require_agreement(work, results, **tolerance):
    for other in results[1:]:
        pairs = zip(results[0]["figures"], other["figures"], strict=True)
        assert all(isclose(*pair, **tolerance) for pair in pairs), f"The answers differ for {work}: {results}"


def print_sample(work):
    """The other end of `sample`."""
    # No import is timed, and Rulewright leaves this one until odds are asked for.
    if "rulewright" in sys.modules and find_spec("rulewright.odds.cells"):
        import_module("rulewright.odds.cells")
    start = time.process_time()
    figures = work()
    print(json.dumps({"seconds": time.process_time() - start, "figures": figures}))


def usage_of(command, env=None, check=True):
    """CPU time and peak memory."""
    process = subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=None if check else subprocess.DEVNULL, env=env
    )
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0 or not check, command
    megabyte = 2**20 if sys.platform == "darwin" else 2**10
    return Usage(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / megabyte, os.waitstatus_to_exitcode(status))


def whole_process(command):
    """Its CPU time in seconds, and its peak memory in MB."""
    usages = [usage_of(command) for _ in range(SAMPLES)]
    return median(usage.seconds for usage in usages), usages[0].megabytes


def table(header, rows):
    print(f"\n| {' | '.join(header)} |\n|---|{'--:|' * (len(header) - 1)}")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)


def milliseconds(seconds):
    return f"{1000 * seconds:,.{2 if seconds < 0.01 else 0}f} ms"


def ratio(ours, theirs, target=None):
    return f"{ours / theirs:.2f}" + (" (missed)" if target and ours / theirs > target else "")
