"""Reads an author's Markdown. It lets through no HTML, no image and no link that could do harm."""

import re
from collections.abc import Iterator, Sequence

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from rulewright.notation.markup import SAFE_ADDRESS
from rulewright.reports.links import unlinked
from rulewright.reports.rich_text import Element, Rich

# A blank goes through the parser as its number, between code points that stand for no letter.
_BLANK = re.compile("\ufdd3([0-9]+)\ufdd4")
_NO_LETTERS = re.compile("[\ufdd0-\ufdef]")
_SMALLEST_HEADING = 6


class _Parser(MarkdownIt):
    def normalizeLink(self, url: str) -> str:
        """An address with a blank in it is none."""
        return "" if _BLANK.search(url) else super().normalizeLink(url)

    def validateLink(self, url: str) -> bool:
        return bool(SAFE_ADDRESS.match(url))


_PARSER = _Parser("commonmark", {"html": False}).enable("table").disable("image")


def read(between: Sequence[str], blanks: Sequence[str], level: int) -> Rich:
    """The blanks are only text, and stand between the pieces of Markdown. Its largest heading gets `level`."""
    first, *rest = (_NO_LETTERS.sub("\ufffd", piece) for piece in between)
    tree = SyntaxTreeNode(_PARSER.parse(first + "".join(f"\ufdd3{at}\ufdd4{one}" for at, one in enumerate(rest))))
    sizes = sorted({node.tag for node in tree.walk(include_self=False) if node.type == "heading"})

    def filled(text: str, may_link: bool) -> str:
        text = _BLANK.sub(lambda found: blanks[int(found[1])], text)
        return text if may_link else unlinked(text)

    def inside(parent: SyntaxTreeNode, may_link: bool) -> Iterator[Element | str]:
        for node in parent.children:
            if node.type in ("text", "softbreak"):
                yield filled(node.content, may_link) if node.type == "text" else " "
            elif node.type in ("code_inline", "code_block", "fence"):
                yield Element("code" if node.type == "code_inline" else "pre", (filled(node.content, False),))
            elif node.type == "inline" or node.hidden:
                yield from inside(node, may_link)
            else:
                tag = f"h{min(level + sizes.index(node.tag), _SMALLEST_HEADING)}" if node.tag in sizes else node.tag
                children = tuple(inside(node, may_link and tag != "a"))
                yield Element(tag, children, str(node.attrs.get("href", "")), int(node.attrs.get("start", 1)))

    return Rich(tuple(one for one in inside(tree, True) if isinstance(one, Element)))
