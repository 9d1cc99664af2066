"""The handout, to read on the page or to save."""

from collections.abc import Iterable, Iterator

from rulewright.app.asking import Data, Request
from rulewright.app.rule_links import rule_links_of
from rulewright.app.workspace import workspace_for
from rulewright.model.values import Thing
from rulewright.reports.blocks import Block, Folded
from rulewright.reports.handout.book import Handout
from rulewright.reports.handout.formats import as_html, as_html_fragment, contents_of, stylesheet


def handout(request: Request) -> Data:
    workspace = workspace_for(request)
    analysis = workspace.ruleset(request.ticked).analysis
    book = Handout(analysis, workspace.ruleset(()).analysis, {})
    blocks = book.blocks
    printed = {getattr(block, "anchor", None) for block in _unfolded(blocks)}
    return {
        "contents": [{"title": one.text, "anchor": one.anchor, "level": one.level} for one in contents_of(blocks)],
        "html": as_html_fragment(book),
        "style": stylesheet(),
        "anchors": {name: _anchor(book, thing, printed) for thing, name in rule_links_of(analysis).names.items()},
        "page": as_html(book),
    }


def _unfolded(blocks: Iterable[Block]) -> Iterator[Block]:
    for block in blocks:
        yield from _unfolded(block.blocks) if isinstance(block, Folded) else [block]


def _anchor(book: Handout, thing: Thing, printed: set[str | None]) -> str | None:
    """A value that is written in place is found in a rule that reads it."""
    readers = (one for one in book.things if thing in book.analysis.needed_by(one, through_calls=False))
    anchor = book.wording.anchors[thing]
    return (
        anchor
        if anchor in printed
        else next(filter(printed.__contains__, map(book.wording.anchors.get, readers)), None)
    )
