"""A report as headings, paragraphs and tables, which can be set as plain text, Markdown or HTML."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from rich.cells import cell_len

from rulewright.reports.escaping import escape_markdown, fenced, one_line
from rulewright.reports.links import lines_of, unlinked
from rulewright.reports.rich_text import Rich
from rulewright.reports.terminal import Paint


class Heading(NamedTuple):
    text: str
    level: int = 2
    anchor: str = ""
    # Whether it belongs in the contents, if it has an anchor.
    is_listed: bool = True


class Paragraph(NamedTuple):
    text: str
    kind: Literal["plain", "aside", "assumption", "house rule", "rule", "lead", "pointer"] = "plain"
    anchor: str = ""


class Verbatim(NamedTuple):
    """Lines to be shown exactly."""

    lines: Sequence[str]
    language: str = ""


Cell = str | Rich


class Grid(NamedTuple):
    """`align` has one letter a column, `l` or `r`, and its last letter serves for the rest."""

    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    align: str = "lr"
    # How many columns say which row it is; they are repeated if the grid has to be cut to fit.
    labels: int = 1

    def is_right(self, column: int) -> bool:
        return self.align[min(column, len(self.align) - 1)] == "r"


class Folded(NamedTuple):
    """What a screen shows on request, and paper never."""

    summary: str
    blocks: Sequence["Block"]


Block = Heading | Paragraph | Verbatim | Grid | Rich | Folded


def _on_paper(blocks: Iterable[Block]) -> Iterator[Heading | Paragraph | Verbatim | Grid | Rich]:
    return (block for block in blocks if not isinstance(block, Folded))


def as_plain(cell: Cell) -> str:
    return unlinked(cell) if isinstance(cell, str) else cell.as_text()


def words_in(blocks: Iterable[Block]) -> Iterator[str]:
    """All that paper has, with its links."""
    for block in _on_paper(blocks):
        if isinstance(block, Grid):
            cells = (cell for row in (block.header, *block.rows) for cell in row)
            yield from words_in(Paragraph(cell) if isinstance(cell, str) else cell for cell in cells)
        elif isinstance(block, Rich):
            yield from (words for element in block.elements for words in element.strings())
        else:
            yield from block.lines if isinstance(block, Verbatim) else [block.text]


def as_text(blocks: Iterable[Block], paint: Paint) -> Iterator[str]:
    previous = None
    for block in _on_paper(blocks):
        if previous is not None and (
            isinstance(block, Heading)
            or not isinstance(previous, Heading)
            or (previous.level == 1 and not isinstance(block, Paragraph | Rich))
        ):
            yield ""
        if isinstance(block, Heading):
            yield paint(block.text, "bold")
        elif isinstance(block, Paragraph):
            style = {"aside": "dim", "house rule": "yellow"}.get(block.kind)
            yield from (paint(line, style) for line in textwrap.wrap(block.text, paint.width, break_on_hyphens=False))
        elif isinstance(block, Rich):
            yield from map(paint, block.as_text(paint.width).split("\n"))
        elif isinstance(block, Verbatim):
            yield from (paint(f"  {line}") for line in block.lines)
        else:
            yield from _grid_as_text(block, paint)
        previous = block


def _grid_as_text(grid: Grid, paint: Paint) -> Iterator[str]:
    """Not a `rich.table`, which takes twenty times as long over a big sweep, and cannot split a wide one into runs."""
    rows = [[one_line(as_plain(cell)) for cell in row] for row in grid.rows]
    sizes = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    header = [[one_line(title)] for title in grid.header]
    if sum(max(size, cell_len(title)) + 2 for size, title in zip(sizes, grid.header, strict=False)) > paint.width:
        header = [
            textwrap.wrap(title, max(size, 8), break_long_words=False)
            for (title,), size in zip(header, sizes, strict=True)
        ]
    height = max(map(len, header), default=0)
    titles = [list(line) for line in zip(*([""] * (height - len(words)) + words for words in header), strict=True)]
    sizes = [max(map(cell_len, column)) for column in zip(*titles, *rows, strict=True)]
    for number, columns in enumerate(_fitting(grid, sizes, paint.width)):
        if number:
            yield ""
        for position, row in enumerate([*titles, *rows]):
            cells = [_padded(row[column], sizes[column], grid.is_right(column)) for column in columns]
            if line := ("  " + "  ".join(cells)).rstrip():
                yield paint(line, "dim" if position < height else None)


def _padded(text: str, size: int, is_right: bool) -> str:
    padding = " " * (size - cell_len(text))
    return padding + text if is_right else text + padding


def _fitting(grid: Grid, sizes: list[int], width: int) -> Iterator[list[int]]:
    """The columns, in runs that fit. Only columns of figures are moved to a later run."""
    labels = list(range(grid.labels))
    run = labels.copy()
    for column in range(grid.labels, len(sizes)):
        if grid.is_right(column) and run != labels and sum(sizes[shown] + 2 for shown in [*run, column]) > width:
            yield run
            run = labels.copy()
        run.append(column)
    yield run


def as_markdown(blocks: Iterable[Block], top_level: int = 1) -> str:
    return "\n\n".join(_block_as_markdown(block, top_level) for block in _on_paper(blocks))


def _block_as_markdown(block: Heading | Paragraph | Verbatim | Grid | Rich, top_level: int) -> str:
    if isinstance(block, Heading):
        anchor = f'<a id="{block.anchor}"></a>\n\n' if block.anchor else ""
        return f"{anchor}{'#' * (block.level + top_level - 1)} {escape_markdown(block.text)}"
    if isinstance(block, Paragraph):
        anchor = f'<a id="{block.anchor}"></a>' if block.anchor else ""
        return "> " * (block.kind in ("assumption", "house rule")) + anchor + escape_markdown(block.text)
    if isinstance(block, Verbatim):
        return fenced("\n".join(block.lines), block.language)
    if isinstance(block, Rich):
        return (f'<a id="{block.anchor}"></a>\n\n' if block.anchor else "") + block.as_markdown()
    columns = range(len(block.rows[0]))
    rule = ["--:" if block.is_right(column) else "---" for column in columns]
    header, *rows = (list(map(_cell_as_markdown, row)) for row in (block.header or [""] * len(columns), *block.rows))
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, rule, *rows))


def _cell_as_markdown(cell: Cell) -> str:
    return "<br>".join(map(escape_markdown, lines_of(cell)) if isinstance(cell, str) else cell.as_markdown_lines())
