"""What needs an optional package, or a terminal."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from importlib.util import find_spec
from pathlib import Path
from time import monotonic
from typing import Any

from rulewright.cli.output_files import require_writable
from rulewright.problems import UsageError
from rulewright.reports.terminal import printable

_SECONDS_WORTH_A_BAR = 0.4
_SECONDS_BETWEEN_FRAMES = 0.1


def require_extra(extra: str, package: str) -> None:
    if not find_spec(package):
        hint = f'Run `pip install {package}`, or `pip install ".[{extra}]"` in Rulewright\'s own folder.'
        raise UsageError(f"This needs the `{extra}` extra, which is not installed.", hint)


def plot_kind(file: str | None) -> str | None:
    """`png` or `svg`, once it is sure that the plot can be made and saved."""
    if file is None:
        return None
    require_extra("plot", "matplotlib")
    return require_writable(Path(file), (".png", ".svg")).lstrip(".")


class ProgressBar:
    """It shows only on a terminal, and only once the work has taken a moment."""

    def __init__(self, stack: ExitStack) -> None:
        self.is_seen = sys.stderr.isatty()
        self._stack, self._due = stack, monotonic() + _SECONDS_WORTH_A_BAR
        self._progress: Any = None
        self._line = "Working out the odds"

    def preview(self, line: str) -> None:
        self._line = printable(f"So far: {line}")

    def watch(self, done: float, total: int) -> None:
        if self.is_seen and monotonic() >= self._due:
            self._progress = progress = self._progress or self._start()
            progress.update(progress.task_ids[0], completed=done, total=total, description=self._line, refresh=True)
            self._due = monotonic() + _SECONDS_BETWEEN_FRAMES

    def _start(self) -> Any:
        from rich.console import Console
        from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

        columns = BarColumn(16), TaskProgressColumn(), TextColumn("{task.description}", markup=False)
        # To refresh by itself it would start a thread, and a process with threads cannot safely fork its workers.
        progress = Progress(*columns, console=Console(stderr=True), transient=True, auto_refresh=False)
        progress.add_task(self._line)
        return self._stack.enter_context(progress)


@contextmanager
def progress_bar() -> Iterator[ProgressBar]:
    with ExitStack() as stack:
        yield ProgressBar(stack)
