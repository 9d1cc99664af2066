"""A web page as the lines of Markdown that a stat block is read from."""

import re

from rulewright.importing.markup import HEADINGS, Markup, Omissions

_MARKS = re.compile(r"[\\*_`<\[&~]")


def as_markdown(html: str, omissions: Omissions) -> str:
    page = Markup(html, omissions)
    for row in page.root.find_all("tr"):
        cells = [cell for cell in row.find_all(["td", "th"], recursive=False) if not page.unseen(cell)]
        if len(cells) > 1:
            row.string = f"|{'|'.join(map(page.text, cells))}|"
    for heading in page.root.find_all(HEADINGS):
        heading.string = f"{'#' * int(heading.name[1])} {page.text(heading)}"
    for bold in page.root.find_all(["b", "strong"]):
        if words := page.text(bold):
            bold.string = f"⁅{words}⁆ "
    lines = (_MARKS.sub(r"\\\g<0>", line) for _, line in page.lines(page.root))
    return re.sub("[⁅⁆]", "**", "\n\n".join(lines))
