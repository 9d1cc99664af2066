"""Fills in HTML templates. An author's text is only ever a value in them, and is escaped."""

from collections.abc import Sequence

from jinja2 import Environment, PackageLoader, StrictUndefined

from rulewright.reports.blocks import Block, Grid, words_in
from rulewright.reports.files import SIGNATURE
from rulewright.reports.links import pieces, unlinked

_TEMPLATES = Environment(
    loader=PackageLoader(__package__), autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
)


# A table no larger is kept in one piece on paper.
_MOST_ROWS, _MOST_LETTERS = 20, 600


def render(template: str, **values: object) -> str:
    return _TEMPLATES.get_template(template).render(signature=SIGNATURE, **values)


def blocks_as_html(blocks: Sequence[Block]) -> str:
    return render("blocks.html", blocks=blocks, pieces=pieces, classes_of=_classes_of)


def _classes_of(grid: Grid) -> str:
    is_short = len(grid.rows) <= _MOST_ROWS and sum(len(unlinked(words)) for words in words_in([grid])) <= _MOST_LETTERS
    is_doubled = len(grid.header) == 4 and grid.header[:2] == grid.header[2:]
    return " ".join(["short"] * is_short + ["doubled"] * is_doubled)
