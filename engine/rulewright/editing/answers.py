"""What an editor is told. Lines and columns count from 0, in code points."""

from typing import NamedTuple

from rulewright.problems import Source


class Position(NamedTuple):
    line: int
    column: int


class Edit(NamedTuple):
    start: Position
    end: Position
    text: str


class Fix(NamedTuple):
    """Its edits are in the problem's own file. `cause` is given where the problem's hint would miss it."""

    title: str
    edits: tuple[Edit, ...]
    cause: str = ""


class Offer(NamedTuple):
    """`text` is what is inserted. `kind` is `key`, `name`, `function`, `word`, `path` or `file`."""

    label: str
    text: str
    kind: str
    about: str


class Completion(NamedTuple):
    """An offer replaces all from `start` to the cursor. The editor filters them by what is typed."""

    start: Position
    offers: list[Offer]


class Hover(NamedTuple):
    """Plain text."""

    start: Position
    end: Position
    title: str
    lines: list[str]


class Target(NamedTuple):
    """`source` may be a bundled file."""

    source: Source
    start: Position
    end: Position
