"""Markdown: tables and lists, under their headings."""

import re
from html import escape, unescape
from itertools import groupby
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_block.table import escapedSplit
from markdown_it.token import Token

from rulewright.importing.figures import on_one_line
from rulewright.importing.grids import Notes, Row, TextGrid, plain
from rulewright.importing.markup import FOOTNOTE, Markup, Omissions
from rulewright.importing.pages import read_page
from rulewright.importing.pasted import is_entry, read_pasted
from rulewright.problems.wording import quoted

# The library's rule for tables drops the cells past the header's, and ends a table at an empty line.
# So tables are taken as paragraphs, and only their lines are split by it.
_BLOCKS = MarkdownIt("commonmark").disable(["inline", "code", "reference"])
_INLINE = MarkdownIt("commonmark").enable("strikethrough")
_RULE = re.compile(r"[|:\s]*-[-|:\s]*")
_FRONT_MATTER = re.compile(r"\A---\n\w+:.*?\n---\n", re.DOTALL)
_FOOTNOTE = re.compile(r"\[\^[^\[\]\s]{1,40}\](?!:)")
# Any other word in angle brackets, such as `<name>`, is text.
_KNOWN_TAG = re.compile(
    r"</?(?:[abipsu]|em|strong|span|su[bp]|small|code|font|mark|del|ins|strike|br|div|li|[ou]l)(?=[\s/>])|<!--",
    re.IGNORECASE,
)
_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)
_TIMES = re.compile(r"(?<=[\d)])\*(?=[\d(]|d\d)")


class _Line(NamedTuple):
    number: int
    markup: str


def read_markdown(text: str, notes: Notes) -> list[TextGrid]:
    grids, prose, omissions = list[TextGrid](), list[tuple[str, list[str], list[int]]](), Omissions()
    for heading, lines in _sections(_FRONT_MATTER.sub(lambda found: "\n" * found[0].count("\n"), text)):
        title = text_of_markdown(heading, omissions)
        for is_table, run in _runs(lines):
            numbers, written = [line.number for line in run], [line.markup for line in run]
            if is_table:
                grids += _tables(run, title, omissions)
            elif any(re.search("<table", line, re.IGNORECASE) for line in written):
                grids += [
                    grid._replace(title=grid.title or title, lines=[numbers[at - 1] for at in grid.lines])
                    for grid in read_page("\n".join(written), notes)
                ]
            elif sum(map(is_entry, written)) > 1:
                grids += read_pasted([text_of_markdown(line, omissions) for line in written], notes, title, numbers)
            elif any(written):
                prose.append((title, [text_of_markdown(line, omissions) for line in written], numbers))
    notes += omissions.notes()
    if not grids:
        return [grid for title, texts, numbers in prose for grid in read_pasted(texts, notes, title, numbers)]
    notes += [f"Left out {quoted(' '.join(texts))}, which is in no table." for _, texts, _ in prose if any(texts)]
    return grids


def _sections(text: str) -> list[tuple[str, list[_Line]]]:
    """The lines under each heading. An item of a list is one line, with its number or its bullet."""
    sections: list[tuple[str, list[_Line]]] = [("", [])]
    tokens = _BLOCKS.parse(text)
    # For each list that is open, the number of its last item.
    counts: list[int] = []
    for at, token in enumerate(tokens):
        lines, first = sections[-1][1], token.map[0] + 1 if token.map else 0
        own = [_Line(*line) for line in enumerate(token.content.removesuffix("\n").split("\n"), first)]
        if token.type.endswith("list_open"):
            counts.append(0)
        elif token.type == "list_item_open":
            # Markdown counts on by itself where every item is numbered 1.
            counts[-1] = counts[-1] + 1 if token.info == "1" and counts[-1] else int(token.info or 0)
            if len(counts) == 1:
                lines.append(_Line(first, f"{counts[-1]}." if token.info else "-"))
            elif token.info:
                _go_on(lines, f"{counts[-1]}.")
        elif token.type.endswith("list_close"):
            counts.pop()
            if not counts:
                lines.append(_Line(lines[-1].number, ""))
        elif not counts and _is_title(tokens, at):
            sections.append((token.content, []))
        elif token.content and counts:
            for line in own:
                # To Markdown, `3-4. Rain` only goes on with the item above.
                if line.number > first and is_entry(line.markup):
                    lines.append(line)
                else:
                    _go_on(lines, line.markup)
        elif token.content:
            lines += [*own, _Line(own[-1].number, "")]
    return sections


def _go_on(lines: list[_Line], markup: str) -> None:
    lines[-1] = lines[-1]._replace(markup=f"{lines[-1].markup} {markup}")


def _is_title(tokens: list[Token], at: int) -> bool:
    """A heading, or a line in bold just above a table."""
    below = tokens[at + 3].content if at + 3 < len(tokens) else ""
    is_bold = re.fullmatch(r"\*\*[^*\n]+\*\*", tokens[at].content)
    return tokens[at - 1].type == "heading_open" or bool(is_bold and below.startswith("|"))


def _runs(lines: list[_Line]) -> list[tuple[bool, list[_Line]]]:
    """Whether each run of lines is a table. An empty line belongs to the run above."""
    is_table = False

    def in_table(line: _Line) -> bool:
        nonlocal is_table
        if text := line.markup:
            is_table = len(escapedSplit(text)) > 1 and (is_table or text[0] == "|" or not is_entry(text))
        return is_table

    return [(key, list(run)) for key, run in groupby(lines, in_table)]


def _tables(lines: list[_Line], title: str, omissions: Omissions) -> list[TextGrid]:
    """A header that is empty, or missing above its rule, is an empty first row."""
    parts: list[tuple[bool, list[_Line]]] = [(False, [])]
    written = ["", *(line.markup for line in lines), ""]
    for at, (above, line, below) in enumerate(zip(written, lines, written[2:], strict=False)):
        if _RULE.fullmatch(line.markup):
            if not at:
                parts.append((True, [line._replace(markup="")]))
        elif _RULE.fullmatch(below) and line.markup and not above:
            parts.append((True, [line]))
        else:
            parts[-1][1].append(line)
    return [
        TextGrid(
            [_cells(line.markup, omissions) for line in part], title, is_headed, lines=[one.number for one in part]
        )
        for is_headed, part in parts
        if part
    ]


def _cells(line: str, omissions: Omissions) -> Row:
    return [text_of_markdown(cell, omissions) for cell in escapedSplit(line.strip().removeprefix("|"))]


def text_of_markdown(markup: str, omissions: Omissions) -> str:
    for mark in _FOOTNOTE.findall(markup):
        omissions.add(FOOTNOTE, mark)
    pieces, has_tags = [], False
    for token in _INLINE.parseInline(_TIMES.sub(r"\\*", _FOOTNOTE.sub("", markup)))[0].children or ():
        tag = {"s_open": "<s>", "s_close": "</s>", "html_inline": token.content}.get(token.type, "")
        if token.type == "code_inline" and token.content.startswith("dice:"):
            pieces.append(escape(f"[[{token.content.removeprefix('dice:').strip()}]]"))
        elif _BREAK.fullmatch(tag):
            pieces.append("<br>")
        elif _KNOWN_TAG.match(tag):
            pieces.append(tag)
            has_tags = True
        else:
            pieces.append(escape(token.content))
    html = "".join(pieces)
    # Parsing HTML is slow, and few cells have any.
    if not has_tags:
        return plain(on_one_line(map(unescape, html.split("<br>"))))
    fragment = Markup(html, omissions)
    return fragment.text(fragment.root)
