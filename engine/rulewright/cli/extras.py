"""What needs an optional package, or a terminal."""

import sys
from collections.abc import Iterable, Iterator
from importlib.util import find_spec
from pathlib import Path

from rulewright.odds.result import Odds
from rulewright.problems import UsageError
from rulewright.reports.files import require_writable

_EXTRAS = {"plot": ("matplotlib",), "serve": ("flask", "matplotlib")}
_CELLS_WORTH_A_BAR = 8


def require_extra(extra: str) -> None:
    if missing := [package for package in _EXTRAS[extra] if not find_spec(package)]:
        hint = f'Run `pip install {" ".join(missing)}`, or `pip install ".[{extra}]"` in Rulewright\'s own folder.'
        raise UsageError(f"This needs the `{extra}` extra, which is not installed.", hint)


def plot_kind(file: str | None) -> str | None:
    """`png` or `svg`, once it is sure that the plot can be made and saved."""
    if file is None:
        return None
    require_extra("plot")
    return require_writable(Path(file), (".png", ".svg")).lstrip(".")


def with_progress(cells: Iterator[Odds], total: int) -> Iterable[Odds]:
    if total < _CELLS_WORTH_A_BAR or not sys.stderr.isatty():
        return cells
    from rich.console import Console
    from rich.progress import track

    return track(cells, "Working out the odds", total, console=Console(stderr=True), transient=True)
