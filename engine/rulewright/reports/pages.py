"""Fills in HTML templates. An author's text is only ever a value in them, and is escaped."""

from collections.abc import Sequence
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from rulewright.reports.blocks import Block
from rulewright.reports.files import SIGNATURE
from rulewright.reports.links import pieces


@cache
def _environment(package: str) -> Environment:
    loader = PackageLoader(package)
    return Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)


def render(template: str, package: str = "rulewright.reports", **values: object) -> str:
    return _environment(package).get_template(template).render(signature=SIGNATURE, **values)


def blocks_as_html(blocks: Sequence[Block]) -> str:
    return render("blocks.html", blocks=blocks, pieces=pieces)
