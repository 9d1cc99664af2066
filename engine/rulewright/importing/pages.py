"""HTML: a page's tables and lists."""

import re
from itertools import takewhile

from bs4 import Tag

from rulewright.importing.grids import Notes, Row, TextGrid, plain, require_room, shown
from rulewright.importing.keys import NUMBERED, die_in
from rulewright.importing.markup import (
    HEADINGS,
    HIDDEN,
    LISTS,
    STRUCK,
    Markup,
    Omissions,
    items_of,
    number_in,
    numbered,
)
from rulewright.importing.pasted import is_entry, read_pasted
from rulewright.problems.wording import counted

_WIDEST_SPAN = 1_000
_FIRST_TABLE_TAG = re.compile(r"<(table|tbody|thead|tr)[\s>]", re.IGNORECASE)


def text_of_html(html: str) -> str:
    if "<" not in html and "&" not in html:
        return plain(html)
    page = Markup(html, Omissions())
    return page.text(page.root)


def lines_of_html(html: str) -> list[str]:
    """A line for each paragraph, item and cell."""
    return _lines(Markup(html, Omissions()))


def read_page(html: str, notes: Notes) -> list[TextGrid]:
    """Its tables and numbered lists. Other lists are mostly menus, so they count only where there is nothing else."""
    # Rows that were copied out of a table may come without it.
    if (first := _FIRST_TABLE_TAG.search(html)) and first[1].lower() != "table":
        html = f"{html[: first.start()]}<table>{html[first.start() :]}"
    page = Markup(html, Omissions())
    grids, lists, title = list[TextGrid](), list[TextGrid](), ""
    for tag in page.root.find_all([*HEADINGS, "table", *LISTS]):
        if tag.name in HEADINGS:
            title = page.text(tag)
        elif tag.name == "table" and _is_layout(tag):
            notes.append("Left out the text of a table that has other tables inside it.")
        elif tag.name == "table":
            grids.append(_table(page, tag, title or _title_above(page, tag), notes))
            title = ""
        elif {"references", "footnotes-list"}.intersection(tag.get_attribute_list("class")):
            notes.append("Left out a list of footnotes.")
        elif not tag.find_parent(["table", "li", "nav"]) and not _is_under_item(tag):
            (grids if tag.name == "ol" else lists).append(_list(page, tag, title or _title_above(page, tag)))
    if grids and lists:
        notes.append(f"Left out {counted(len(lists), 'list')} without numbers.")
    # Word writes a list as paragraphs, each with its number typed out.
    if not grids and not lists and sum(map(is_entry, lines := _lines(page))) > 1:
        grids = read_pasted(lines, notes, places=())
    notes += page.omissions.notes()
    return grids or lists


def _lines(page: Markup) -> list[str]:
    return [f"{marker} {line}".strip() for marker, line in page.lines(page.root)]


def _tag_above(tag: Tag) -> Tag | None:
    return next((one for one in tag.previous_siblings if isinstance(one, Tag)), None)


def _title_above(page: Markup, tag: Tag) -> str:
    """A paragraph that names a die, where there is no heading."""
    above = _tag_above(tag)
    text = page.text(above) if above and above.name == "p" else ""
    return text if die_in(text)[0] else ""


def _line_of(tag: Tag) -> int:
    return tag.sourceline or 1


def _groups_of(table: Tag) -> list[list[Tag]]:
    """Its own rows, in the order that a browser shows them."""
    groups = table.find_all(["thead", "tbody", "tfoot"], recursive=False)
    groups.sort(key=lambda group: (group.name != "thead", group.name == "tfoot"))
    return [list(group.find_all("tr", recursive=False)) for group in groups]


def _cells_of(row: Tag) -> list[Tag]:
    return [cell for cell in row.children if isinstance(cell, Tag) and cell.name in ("td", "th")]


def _is_layout(table: Tag) -> bool:
    """It holds another table, and few rows like those of a table of its own."""
    if not table.find("table"):
        return False
    rows = [row for group in _groups_of(table) for row in group]
    return 2 * sum(len(_cells_of(row)) > 1 and not row.find("table") for row in rows) <= len(rows)


def _table(page: Markup, table: Tag, heading: str, notes: Notes) -> TextGrid:
    groups = _groups_of(table)
    tags = [row for group in groups for row in group]
    cells, starts = _spread(page, groups)
    rows, lines = list[Row](), list[int]()
    for tag, found in zip(tags, cells, strict=True):
        require_room(len(starts) * len(lines))
        # A row without cells of its own only holds the ends of those above.
        row = [found.get(column, "") for column in starts] if _cells_of(tag) else []
        if (kind := page.unseen(tag)) == STRUCK:
            page.omissions.add(STRUCK, " ".join(row))
            continue
        if kind == HIDDEN and any(row):
            notes.append(f"Kept the row {shown(row)}, which the page hides.")
        rows.append(row)
        lines.append(_line_of(tag))
    caption = table.find("caption", recursive=False)
    title = page.text(caption) if caption else heading
    return TextGrid(rows, title, is_headed=bool(tags) and _is_header(tags[0]), lines=lines)


def _spread(page: Markup, groups: list[list[Tag]]) -> tuple[list[dict[int, str]], list[int]]:
    """The text at each place of each row, and the columns that a cell starts in."""
    rows: list[dict[int, str]] = []
    starts, total = set(), 0
    for group in groups:
        own: list[dict[int, str]] = [{} for _ in group]
        for at, row in enumerate(group):
            column = 0
            for cell in _cells_of(row):
                if page.unseen(cell) == HIDDEN:
                    page.omissions.add(HIDDEN, cell.get_text())
                    continue
                while column in own[at]:
                    column += 1
                starts.add(column)
                text, width = page.text(cell), min(max(number_in(cell, "colspan", 1), 1), _WIDEST_SPAN)
                # A cell that spans columns is said again in each, unless it opens its row, as a title does.
                spanned = {column + step: text if column or not step else "" for step in range(width)}
                height = number_in(cell, "rowspan", 1)
                for below in own[at : at + max(height, 1) if height else None]:
                    below |= spanned
                    require_room(total := total + width)
        rows += own
    return rows, sorted(starts)


def _is_header(row: Tag) -> bool:
    """Its corner may be an empty `<td>`."""
    kinds = {cell.name for cell in _cells_of(row) if cell.name == "th" or cell.get_text().strip()}
    return kinds == {"th"} or bool(row.parent and row.parent.name == "thead")


def _is_under_item(tag: Tag) -> bool:
    """Google Docs puts an inner list after its item, and not inside it."""
    return bool(tag.parent and tag.parent.name in LISTS and tag.find_previous_sibling("li"))


def _item(page: Markup, item: Tag) -> str:
    after = (one for one in item.next_siblings if isinstance(one, Tag))
    return " ".join(filter(None, map(page.text, [item, *takewhile(lambda one: one.name in LISTS, after)])))


def _list(page: Markup, tag: Tag, title: str) -> TextGrid:
    lines = [_line_of(item) for item in items_of(tag)]
    if tag.name == "ul":
        return TextGrid([[_item(page, item)] for item in items_of(tag)], title, lines=lines)
    rows = [[str(number), _item(page, item)] for number, item in numbered(tag)]
    if tag.has_attr("reversed"):
        rows, lines = rows[::-1], lines[::-1]
    return TextGrid([[NUMBERED, ""], *rows], title, lines=[_line_of(tag), *lines])
