"""Tells a file's format from its suffix or its text, and reads it into grids."""

import json
import re
from pathlib import PurePath

from rulewright import limits
from rulewright.importing.grids import Notes, TextGrid
from rulewright.importing.options import File
from rulewright.importing.pasted import read_pasted
from rulewright.importing.spreadsheets import looks_delimited, read_spreadsheet
from rulewright.problems import UsageError

_DOCUMENTS = (b"PK\3\4", b"%PDF", b"\xd0\xcf\x11\xe0", b"{\\rtf")
_FENCED = re.compile(r"```\w*\n([^`]*)```")
_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*"')
_HTML = re.compile(r"<(?:table|[ou]l|html)[\s>]", re.IGNORECASE)
_MARKDOWN = re.compile(r"^(?:#{1,6} |.*\|.*\n.*\||(?:[-*+]|\d+\.) .*(?:\*\*|\]\())", re.MULTILINE)


def text_of(file: File) -> str:
    text = _decoded(file.data)
    fenced = _FENCED.fullmatch(text.strip())
    # The fence's own line stays, as an empty one, so that lines keep their numbers.
    return "\n" + fenced.group(1) if fenced else text


def is_json(file: File) -> bool:
    suffix = PurePath(file.name).suffix.lower()
    try:
        return suffix == ".json" or (suffix not in (".csv", ".tsv") and bool(_JSON.match(text_of(file))))
    except UsageError:
        # It is no text, which reading it will say.
        return False


def read_grids(file: File, notes: Notes) -> list[TextGrid]:
    text, suffix = text_of(file), PurePath(file.name).suffix.lower()
    if suffix in (".yaml", ".yml"):
        hint = "If it is a bestiary, import it as characters. If it is rules already, `include` it."
        raise UsageError("Tables are not read from YAML.", hint)
    if suffix in (".csv", ".tsv"):
        return [read_spreadsheet(text, notes)]
    # The libraries for markup are slow to load, so each waits for a file that needs it.
    is_markdown = suffix in (".md", ".markdown")
    if suffix in (".html", ".htm") or (not is_markdown and _HTML.search(text)):
        from rulewright.importing.pages import read_page

        return read_page(text, notes)
    if not is_markdown and looks_delimited(text):
        return [read_spreadsheet(text, notes)]
    if is_markdown or _MARKDOWN.search(text):
        from rulewright.importing.markdown import read_markdown

        return read_markdown(text, notes)
    return read_pasted(text.splitlines(), notes)


def _decoded(data: bytes) -> str:
    if len(data) > limits.FILE_BYTES:
        raise UsageError(f"The file is past the limit of {limits.FILE_BYTES // 10**6} MB.")
    if data.startswith(_DOCUMENTS):
        hint = "Save it as CSV, or copy the table and paste it into a text file."
        raise UsageError("This is a workbook, a PDF or another document, and not text.", hint)
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        hint = "Save it with the encoding UTF-8; a spreadsheet calls that `CSV UTF-8`."
        raise UsageError(f"Line {line} is not UTF-8 text.", hint) from None
    return re.sub(r"\r+\n?", "\n", text.lstrip("\ufeff")).removesuffix("\x1a")
