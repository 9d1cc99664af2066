"""Fills in HTML templates. An author's text is only ever a value in them, and is escaped."""

from collections.abc import Iterator, Sequence

from jinja2 import Environment, PackageLoader, StrictUndefined

from rulewright.reports.blocks import Block, Grid, Heading, Paragraph, as_plain
from rulewright.reports.files import SIGNATURE
from rulewright.reports.links import pieces
from rulewright.reports.rich_text import Rich

_TEMPLATES = Environment(
    loader=PackageLoader(__package__), autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
)


# A table no larger is kept in one piece on paper.
_MOST_ROWS, _MOST_LETTERS = 20, 600
# In letters. A wider table goes across the page.
_WIDEST_IN_A_COLUMN = 60
_NARROWEST_SENTENCE = 18


def render(template: str, **values: object) -> str:
    return _TEMPLATES.get_template(template).render(signature=SIGNATURE, **values)


def blocks_as_html(blocks: Sequence[Block]) -> str:
    return render("blocks.html", blocks=blocks, pieces=pieces, classes_of=_classes_of, across=dict(_across(blocks)))


def _across(blocks: Sequence[Block]) -> Iterator[tuple[int, int]]:
    """Where each wide table stands, and where its headings and its opening start, which go across the page with it."""
    for at, block in enumerate(blocks):
        if isinstance(block, Grid) and "wide" in _classes_of(block):
            start = at - (at > 0 and isinstance(blocks[at - 1], Paragraph | Rich))
            while start and isinstance(blocks[start - 1], Heading):
                start -= 1
            yield at, start


def _classes_of(grid: Grid) -> str:
    rows = [list(map(as_plain, row)) for row in (grid.header, *grid.rows) if row]
    is_short = len(grid.rows) <= _MOST_ROWS and sum(len(cell) for row in rows for cell in row) <= _MOST_LETTERS
    is_doubled = len(grid.header) == 4 and grid.header[:2] == grid.header[2:]
    is_wide = sum(max(map(_least_width, column)) + 2 for column in zip(*rows, strict=True)) > _WIDEST_IN_A_COLUMN
    return " ".join(["scroll", *["short"] * is_short, *["doubled"] * is_doubled, *["wide"] * is_wide])


def _least_width(cell: str) -> int:
    """In letters: its longest word, and room for a sentence to be read."""
    return max([min(len(cell) // 2, _NARROWEST_SENTENCE), *map(len, cell.split())])
