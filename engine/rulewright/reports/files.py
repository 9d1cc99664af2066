"""Writes a report to a file, without ever replacing a file that someone else wrote."""

from collections.abc import Collection
from pathlib import Path

from rulewright.problems import UsageError
from rulewright.problems.wording import listed

# In every page and plot, so that a later run can tell that it may replace the file.
SIGNATURE = "Made by Rulewright"
_SIGNED_WITHIN = 4096


def require_writable(path: Path, suffixes: Collection[str]) -> str:
    """Gives the file's suffix. Call it before any slow work."""
    if path.suffix.lower() not in suffixes:
        raise UsageError(f"`{path}` must end in {listed(suffixes, 'or')}.")
    if not path.parent.is_dir():
        raise UsageError(f"There is no folder `{path.parent}` to write `{path.name}` in.")
    if path.exists():
        with path.open("rb") as file:
            start = file.read(_SIGNED_WITHIN)
        if start and SIGNATURE.encode() not in start:
            raise UsageError(f"`{path}` is already there, and Rulewright did not make it.", "Choose another name.")
    return path.suffix.lower()
