"""CSV and TSV."""

import csv
import io
import re
from collections import Counter

from rulewright.importing.figures import on_one_line
from rulewright.importing.grids import Notes, Row, TextGrid, plain
from rulewright.importing.keys import starts_as_key
from rulewright.problems import UsageError
from rulewright.problems.wording import quoted

_DELIMITERS = "\t;,|"
_DECLARED = re.compile(r'"?sep=([\t;,|])"?\n')
_KEY_THEN_DELIMITER = re.compile(r'"?\d[\d–+-]{0,12}"?[;,](?![\d ]*\d[ .])')
_OPENS_WITH_QUOTE = re.compile(
    r'(?<![^\t\n])(?:(?P<whole> *"(?:[^"\n]|"")*+(?:\n(?:[^"\t]|"")*+)?"(?![^\t\n]))| *"[^\t\n]*)'
)
# How an export keeps a spreadsheet from making a date of `1/4`.
_KEPT_AS_TEXT = re.compile(r'\A="([^"]*)"\Z')
_SAMPLE = 20_000


def looks_delimited(text: str) -> bool:
    """For text with no suffix to go by, where a comma is as likely to be part of a sentence."""
    lines = [line for line in text[:_SAMPLE].splitlines() if line.strip(" \t;,")]
    tabbed = sum(bool(re.search(r"\w.?.?\t", line.strip())) for line in lines)
    return 2 * max(tabbed, sum(bool(_KEY_THEN_DELIMITER.match(line)) for line in lines)) >= len(lines) > 0


def read_spreadsheet(text: str, notes: Notes) -> TextGrid:
    if declared := _DECLARED.match(text):
        delimiter, text = declared.group(1), text[declared.end() :]
    else:
        delimiter = max(",\t;|", key=lambda one: _fit(text[:_SAMPLE], one))
    rows, lines, line = [], [], 1 + bool(declared)
    reader = csv.reader(_source(text, delimiter), delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        for row in reader:
            if swallowed := _row_inside(row, delimiter):
                notes.append(f'Took {quoted(swallowed)} for part of a cell, as a `"` on line {line} is still open.')
            rows.append([_text(cell) for cell in row])
            lines.append(line)
            line = reader.line_num + 1 + bool(declared)
    except csv.Error as error:
        hint = 'A cell that starts with `"` must end with one, and each `"` inside it is written twice.'
        raise UsageError(f"The row at line {line} cannot be read as CSV: {error}.", hint) from None
    return TextGrid(rows, has_decimal_commas=delimiter == ";", lines=lines)


def _source(text: str, delimiter: str) -> io.StringIO:
    """Between tabs, a spreadsheet quotes only whole cells, and a page none: any other quotation mark is text."""
    if delimiter == "\t":
        text = _OPENS_WITH_QUOTE.sub(lambda cell: cell["whole"] or '"' + cell[0].replace('"', '""') + '"', text)
    return io.StringIO(text)


def _text(cell: str) -> str:
    return plain(on_one_line(_KEPT_AS_TEXT.sub(r"\1", cell).split("\n")))


def _row_inside(row: Row, delimiter: str) -> str:
    """A line of a cell that would do as a row: two stray quotation marks enclose all the rows between them."""
    inner = (line for cell in row for line in cell.split("\n")[1:])
    return next((line for line in inner if re.search(rf"\S[{delimiter}](?!\s|$|\d{{3}}\b)", line)), "")


def _fit(sample: str, delimiter: str) -> tuple[int, int, int]:
    """Best is the one that parts most keys from their rows, and then most rows into the same number of cells."""
    rows = [row for row in csv.reader(_source(sample, delimiter), delimiter=delimiter) if "".join(row).strip()]
    split = [row for row in rows if len(row) > 1]
    if 2 * len(split) < len(rows) or not split:
        return 0, 0, 0
    alike = max(Counter(map(len, split)).values())
    return sum(starts_as_key(row[0].strip()) for row in split), alike, -_DELIMITERS.index(delimiter)
