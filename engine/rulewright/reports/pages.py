"""Fills in HTML templates. An author's text is only ever a value in them, and is escaped."""

from collections.abc import Sequence

from jinja2 import Environment, PackageLoader, StrictUndefined

from rulewright.reports.blocks import Block
from rulewright.reports.files import SIGNATURE
from rulewright.reports.links import pieces

_TEMPLATES = Environment(
    loader=PackageLoader(__package__), autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
)


def render(template: str, **values: object) -> str:
    return _TEMPLATES.get_template(template).render(signature=SIGNATURE, **values)


def blocks_as_html(blocks: Sequence[Block]) -> str:
    return render("blocks.html", blocks=blocks, pieces=pieces)
