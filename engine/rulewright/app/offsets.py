"""The editor's places, which are offsets in UTF-16 where a line break counts as one."""

from itertools import accumulate

from rulewright import limits
from rulewright.app.asking import Data
from rulewright.app.projects import editable
from rulewright.app.workspace import Workspace
from rulewright.editing import Fix, Position
from rulewright.loading.storage import BUNDLED
from rulewright.problems.source import lines_of


def _width(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


class Offsets:
    def __init__(self, text: str) -> None:
        self.lines = lines_of(text)
        byte_order_marks = len(text) - len(text.lstrip("\ufeff"))
        self.starts = list(accumulate((_width(line) + 1 for line in self.lines), initial=byte_order_marks))

    def of(self, at: Position) -> int:
        line = min(at.line, len(self.lines) - 1)
        return self.starts[line] + _width(self.lines[line][: at.column if line == at.line else None])

    def between(self, start: Position, end: Position) -> Data:
        return {"from": self.of(start), "to": self.of(end)}

    def of_fix(self, fix: Fix | None) -> Data | None:
        if not fix:
            return None
        return {"title": fix.title, "changes": [self.between(*edit[:2]) | {"insert": edit.text} for edit in fix.edits]}

    def position(self, offset: int) -> Position:
        line = max((line for line, start in enumerate(self.starts[:-1]) if start <= offset), default=0)
        widths = accumulate(map(_width, self.lines[line]))
        return Position(line, sum(width <= offset - self.starts[line] for width in widths))


def text_of_file(workspace: Workspace, file: str) -> str:
    """Of one of the project's files, or of a bundled one."""
    if file in workspace.project["files"]:
        return str(workspace.project["files"][file])
    path = BUNDLED / file
    return editable(file, workspace.storage.read(path, limits.FILE_BYTES)) if workspace.storage.is_file(path) else ""
