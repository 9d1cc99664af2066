"""Finds the file that a name or a path stands for."""

import os
from importlib.resources import files
from pathlib import Path

from rulewright.problems import Code, Mistake
from rulewright.problems.wording import quoted, suggest

SUFFIXES = (".yaml", ".yml")
MAIN_FILES = tuple(f"ruleset{suffix}" for suffix in SUFFIXES)
BUNDLED = Path(str(files("rulewright.rulesets")))


def is_rule_file(path: Path) -> bool:
    # os.path answers False for a name that the system cannot even look up.
    return path.suffix.lower() in SUFFIXES and os.path.isfile(path)  # noqa: PTH113


def main_file(folder: Path) -> Path | None:
    return next((folder / name for name in MAIN_FILES if is_rule_file(folder / name)), None)


def bundled() -> dict[str, Path]:
    """Each folder is one ruleset, or a shelf of single files."""
    found = {}
    for folder in sorted(BUNDLED.iterdir()):
        main = main_file(folder)
        found.update({folder.name: main} if main else {path.stem: path for path in sorted(folder.glob("*.yaml"))})
    return found


def locate(name: str, near: Path = Path()) -> Path:
    """A file or a folder, relative to `near`; failing that, a bundled name."""
    path = near / name
    if found := path if is_rule_file(path) else main_file(path) or bundled().get(name.casefold()):
        return found
    if os.path.isdir(path):  # noqa: PTH112
        inside = [f"{name.rstrip('/')}/{file.name}" for file in sorted(path.glob("*.y*ml"))]
        raise Mistake(Code.BAD_FILE, f"The folder {quoted(name)} has no `ruleset.yaml`.", suggest("", inside))
    if os.path.exists(path):  # noqa: PTH110
        raise Mistake(Code.BAD_FILE, f"{quoted(name)} is not a regular file that ends in `.yaml` or `.yml`.")
    beside = path.parent.glob("*") if os.path.isdir(path.parent) else ()  # noqa: PTH112
    nearby = [name.removesuffix(path.name) + other.name for other in beside if is_rule_file(other) or main_file(other)]
    otherwise = (
        "Write `.` for the ruleset in this folder." if main_file(near) else "`rulewright show` lists those bundled."
    )
    hint = suggest(name, [*bundled(), *nearby], otherwise)
    raise Mistake(Code.BAD_FILE, f"There is no ruleset or file called {quoted(name)}.", hint)


def display_name(path: Path) -> str:
    """A path as short as it can be, so that a terminal or a CI annotation finds it."""
    if path.is_absolute():
        for base in (BUNDLED, Path.cwd()):
            if path.is_relative_to(base):
                return Path(os.path.normpath(path.relative_to(base))).as_posix()
    return Path(os.path.normpath(path)).as_posix()
