"""Sets a handout as a web page, or as Markdown."""

from collections.abc import Iterable

from rulewright.reports.blocks import Block, Heading, as_markdown
from rulewright.reports.escaping import escape_markdown
from rulewright.reports.files import SIGNATURE
from rulewright.reports.handout.book import Handout
from rulewright.reports.handout.notes import paragraphs
from rulewright.reports.pages import blocks_as_html, render


def as_html(handout: Handout) -> str:
    return render("handout.html", title=handout.title, style=stylesheet(), book=as_html_fragment(handout))


def stylesheet() -> str:
    return render("handout.css")


def as_html_fragment(handout: Handout) -> str:
    base, blocks = handout.rules.layers[0], handout.blocks
    about, body = blocks_as_html(paragraphs(base.notes.about)), blocks_as_html(blocks)
    return render("book.html", title=handout.title, about=about, contents=contents_of(blocks), body=body)


def as_markdown_page(handout: Handout) -> str:
    base, blocks = handout.rules.layers[0], handout.blocks
    opening: list[Block] = [Heading(handout.title, 1), *paragraphs(base.notes.about)]
    contents = [
        f"{'  ' * (one.level - 2)}- [{escape_markdown(one.text)}](#{one.anchor})" for one in contents_of(blocks)
    ]
    return "\n\n".join([f"<!-- {SIGNATURE} -->", as_markdown(opening), "\n".join(contents), as_markdown(blocks)]) + "\n"


def contents_of(blocks: Iterable[Block]) -> list[Heading]:
    return [block for block in blocks if isinstance(block, Heading) and block.anchor and block.is_listed]
