"""The pages of `docs/`, as the page shows and searches them."""

import json
import re
from base64 import b64encode
from functools import cache
from pathlib import Path

from bs4 import BeautifulSoup, Tag
from markdown_it import MarkdownIt

from rulewright.api import read
from rulewright.app.asking import Data
from rulewright.loading.storage import BUNDLED, Memory

# In a checkout as in an installed package.
DOCS = BUNDLED.parent / "docs"
_CONTENTS = "index"
# Their pictures are of what the reader has open.
_OF_THE_PAGE = ("browser", "browser-editing")
_HEADINGS = ("h1", "h2", "h3", "h4")
_LINK_WITHIN = re.compile(r"(?:([\w-]+)\.md)?(?:#(.+))?")


@cache
def manual(has_editor: bool) -> str:
    """As JSON. The contents come first, and then the pages in their order."""
    listed = re.findall(r"^\| \[.*?\]\(([\w-]+)\.md\)", _markdown(_CONTENTS), re.MULTILINE)
    return json.dumps([_page(name, has_editor) for name in (_CONTENTS, *listed)], separators=(",", ":"))


def _markdown(name: str) -> str:
    return (DOCS / f"{name}.md").read_text(encoding="utf-8")


def _page(name: str, has_editor: bool) -> Data:
    markdown = _markdown(name)
    page = BeautifulSoup(MarkdownIt("js-default").render(markdown), "html.parser")
    sections = _sections(page, name)
    _relink(page, name)
    _embed_pictures(page, name)
    samples = _offer_samples(page, markdown) if has_editor else []
    _fit_in(page)
    return {"name": name, "html": str(page), "sections": sections, "samples": samples}


def _sections(page: BeautifulSoup, name: str) -> list[Data]:
    """A topic is the name of a page, and after a slash the anchor that GitHub gives a heading."""
    sections: list[Data] = []
    for block in page.find_all(recursive=False):
        text = " ".join(block.get_text().split())
        if block.name in _HEADINGS:
            anchor = re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-")
            block["data-topic"] = topic = f"{name}/{anchor}" if sections else name
            sections.append({"topic": topic, "title": text, "level": int(block.name[1]), "text": ""})
        else:
            sections[-1]["text"] += f"{text} "
    return sections


def _relink(page: BeautifulSoup, name: str) -> None:
    for link in page.select("a:not([href^='https:'])"):
        if within := _LINK_WITHIN.fullmatch(str(link["href"])):
            link["href"] = "#" + "/".join(filter(None, (within[1] or name, within[2])))
        else:
            # It leads to another part of the repository, which the reader may not have.
            link.unwrap()


def _embed_pictures(page: BeautifulSoup, name: str) -> None:
    for picture in page.select("img"):
        if name in _OF_THE_PAGE:
            picture.decompose()
        else:
            picture["src"] = f"data:image/png;base64,{b64encode((DOCS / str(picture['src'])).read_bytes()).decode()}"


def _offer_samples(page: BeautifulSoup, markdown: str) -> list[Data]:
    """A project for each rule file, which its first line names, with the earlier samples that it reads."""
    files: dict[str, str] = {}
    projects: list[Data] = []
    for code in page.select("pre > .language-yaml"):
        text = code.get_text()
        main = text.partition("\n")[0].removeprefix("# ")
        files[main] = text
        is_a_sheet, is_for_another_tool = f"--sheet {main}" in markdown, main.startswith(".")
        if is_a_sheet or is_for_another_tool:
            continue
        needed = _files_read(main, files)
        opening = page.new_tag("button", attrs={"type": "button", "value": str(len(projects))})
        opening.string = f"Open {main} in the editor"
        assert isinstance(code.parent, Tag)
        code.parent.insert_after(opening)
        projects.append({"main": main, "files": {main: text} | {name: files[name] for name in needed}})
    return projects


def _files_read(main: str, files: dict[str, str]) -> list[str]:
    """Reading rules is slow, and most samples name no other."""
    if not any(name in files[main] for name in files if name != main):
        return []
    storage = Memory({name: text.encode() for name, text in files.items()})
    found = {storage.resolve(path) for path in read(Path(main), (), files=storage).files}
    return [name for name in files if storage.resolve(Path(name)) in found]


def _fit_in(page: BeautifulSoup) -> None:
    """Under the page's own heading, and on a phone, where what is too wide scrolls, by keyboard too."""
    for heading in page.select(",".join(_HEADINGS)):
        heading.name = f"h{int(heading.name[1]) + 1}"
    for wide in page.select("pre, table"):
        wide.wrap(page.new_tag("div", attrs={"class": "scroll", "tabindex": "0"}))
    for corner in page.select("th:empty"):
        corner.name = "td"
    # Under `serve`, no style may be set in markup.
    for cell in page.select("[style]"):
        cell["class"] = str(cell.attrs.pop("style")).removeprefix("text-align:")
