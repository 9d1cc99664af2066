"""Runs Node, npm and pip, and says what to do when one is missing or fails."""

import re
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from rulewright.problems import UsageError

_OLDEST_NODE = 20
_GET_NODE = "Get it from https://nodejs.org, and then open a new terminal."
_NEEDS_NETWORK = "Making a site needs the network."
_STACK_FRAME = re.compile(r"\s+at ")
# Node quotes the line that failed, which may be a whole minified file.
_LONGEST_LINE = 300
# The first is that of the Pyodide in package.json. Wheels for the second are used without their compiled speed-ups.
_PLATFORMS = ("--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32", "--platform=manylinux_2_28_x86_64")


def require_tools() -> None:
    if not (shutil.which("node") and shutil.which("npm")):
        raise UsageError("Making a site needs Node.js with npm, which is not installed.", _GET_NODE)
    version = node(Path(), "--version").strip()
    if int(version.lstrip("v").partition(".")[0]) < _OLDEST_NODE:
        raise UsageError(f"Making a site needs Node.js {_OLDEST_NODE} or later, and this is {version}.", _GET_NODE)
    if not find_spec("pip"):
        hint = f'Run `"{sys.executable}" -m ensurepip`.'
        raise UsageError("Making a site needs pip, which this Python does not have.", hint)


def node(folder: Path, *arguments: str) -> str:
    return _run(folder, ["node", *arguments], "Node.js could not make the site.")


def fetch_packages(folder: Path) -> None:
    command = ["npm", "ci", "--ignore-scripts", "--include=optional", "--no-audit", "--no-fund"]
    _run(folder, command, f"npm could not fetch Pyodide and the editor. {_NEEDS_NETWORK}")


def fetch_libraries(folder: Path, target: Path) -> None:
    install = [
        sys.executable,
        "-m",
        "pip",
        "install",
        "--quiet",
        "--requirement=requirements.txt",
        f"--target={target}",
    ]
    # Older pips would hold each wheel to the Python that they run on.
    options = ["--no-deps", "--no-compile", "--no-user", "--only-binary=:all:", "--ignore-requires-python"]
    _run(folder, [*install, *options, *_PLATFORMS], f"pip could not fetch Python's libraries. {_NEEDS_NETWORK}")


def _run(folder: Path, command: list[str], failure: str) -> str:
    # On Windows, npm is found only by its full name.
    program = shutil.which(command[0]) or command[0]
    done = subprocess.run(
        [program, *command[1:]], cwd=folder, capture_output=True, encoding="utf-8", errors="replace", check=False
    )
    if done.returncode:
        said = [line[:_LONGEST_LINE] for line in done.stderr.splitlines() if not _STACK_FRAME.match(line)]
        hint = "\n".join(["It said:", *said]) if said else f"It ended with status {done.returncode}, and said nothing."
        raise UsageError(failure, hint)
    return done.stdout
