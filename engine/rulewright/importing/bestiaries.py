"""Tells what kind of bestiary a file is, and reads it into stat blocks."""

import re
from collections.abc import Collection, Iterator
from pathlib import PurePath
from typing import NamedTuple

from rulewright.importing.formats import is_json, read_grids, text_of
from rulewright.importing.grids import Block, Notes, TextGrid, filled, shown
from rulewright.importing.layout import find_plain_blocks
from rulewright.importing.options import File, Options
from rulewright.importing.spreadsheets import read_spreadsheet
from rulewright.importing.stat_blocks import read_stat_blocks
from rulewright.importing.stat_lines import FIGURE, Line, markup_lines, stats_in
from rulewright.importing.stat_records import blocks_in, data_of_json, data_of_yaml
from rulewright.importing.stats import NAME, Stat, words_of
from rulewright.notation.words import fold_word
from rulewright.problems import UsageError
from rulewright.problems.wording import quoted

_YAML = re.compile(r"(?:(?:---|#.*|)\n)*(?:(?:- )?name: .*\n *[a-z_]+:|[^\n:]+:\n +(?:- )?[\w ]+:|- \w+: )")
_EMBEDDED_YAML = re.compile(r"\A---\n(\w[\w ]*:.*?\n)---$|^```(?:ya?ml|statblock)\n(.*?)^```", re.DOTALL | re.MULTILINE)
_HTML = re.compile(r"<(?:table|html|p|div|h[1-6])[\s>]", re.IGNORECASE)
_HEADER = re.compile(r'^(?:[^,;\n]*[,;])*"?name"?(?:[,;]|(?<=[,;]name)$)', re.IGNORECASE | re.MULTILINE)


class Bestiary(NamedTuple):
    blocks: list[Stat]
    has_decimal_commas: bool = False


def read_bestiary(file: File, options: Options, known: Collection[str], notes: Notes) -> Bestiary:
    """`known` are the labels that the game has for its inputs, if there is a game."""
    text, path = text_of(file), PurePath(file.name)
    suffix = path.suffix.lower()
    if suffix in (".csv", ".tsv"):
        return _of_tables(read_grids(file, notes), options, notes)
    if is_json(file):
        blocks = list(blocks_in(data_of_json(text), notes))
    elif suffix in (".yaml", ".yml") or (not suffix and _YAML.match(text) and not _EMBEDDED_YAML.match(text)):
        blocks = list(blocks_in(data_of_yaml(text, file.name), notes))
    elif suffix in ("", ".txt") and _HEADER.search(text[:500]) and not _HTML.search(text):
        return _of_tables([read_spreadsheet(text, notes)], options, notes)
    elif not (blocks := _printed(text, file, known, notes)):
        return _of_tables(read_grids(file, notes), options, notes)
    for block in blocks:
        if part := next((part for part in block.parts if part.text and _gives_names(part.label, options)), None):
            block.parts.remove(part)
            block.parts += [Stat("", block.label, is_passage=True)] if block.label not in ("", part.text) else []
            block.label = part.text
        block.label = block.label or (path.stem if len(blocks) == 1 else "")
        if not _is_a_name(block.label):
            hint = "Give it one, or say which column has the names."
            raise UsageError(f"The character with {quoted(block.said())} has no name.", hint)
    return Bestiary(blocks)


def _printed(text: str, file: File, known: Collection[str], notes: Notes) -> list[Stat]:
    """Empty if the text is rather a table with a row for each character."""
    own: Notes = []
    records = [
        block
        for found in _EMBEDDED_YAML.finditer(text)
        for block in blocks_in(data_of_yaml(found[1] or found[2], file.name), own)
    ]
    is_html = PurePath(file.name).suffix.lower() not in (".md", ".markdown") and bool(_HTML.search(text))
    lines = markup_lines(_EMBEDDED_YAML.sub("", text), is_html, own)
    if _has_a_roster(lines):
        return []
    blocks = read_stat_blocks(lines, known, own)
    if len(records) == 1 and len(blocks) <= 1:
        # Front matter, and the page that it is about.
        body = blocks[0] if blocks else Stat("", parts=[Stat("", line.text, is_passage=True) for line in lines])
        heading = next((line.text for line in lines if line.depth), "")
        blocks = [Stat(records[0].label or body.label or heading, parts=[*records[0].parts, *body.parts])]
    elif records:
        own += [
            f"Left out {quoted(one.said() or one.label)}, which has no figures." for one in records if not _figures(one)
        ]
        if not blocks and any(line.text for line in lines):
            own.append("Left out the text around the blocks of YAML.")
        blocks = [*filter(_figures, records), *blocks]
    if sum(map(_figures, blocks)) < 2:
        return []
    notes += own
    return blocks


def _figures(block: Stat) -> int:
    return sum(bool(FIGURE.match(part.text)) for part in block.walk())


def _has_a_roster(lines: list[Line]) -> bool:
    """A table that has a column of names, or that is all there is beside titles and remarks."""
    rows = [line.cells for line in lines if line.cells] or [line.text.split() for line in lines[:1]]
    if any(NAME in map(words_of, row) and (len(row) > 2 or not FIGURE.match(row[-1])) for row in rows[:2]):
        return True
    beside = [stat for line in lines if line.text and not (line.cells or line.depth) for stat in stats_in(line, ())]
    is_alone = not any(FIGURE.match(stat.text) for stat in beside)
    return is_alone and len(rows) > 1 and all(rows[0]) and not any(map(FIGURE.match, [*rows[0], rows[1][0]]))


def _gives_names(label: str, options: Options) -> bool:
    columns = [column for column, input_ in options.columns.items() if words_of(input_) == NAME]
    return words_of(label) in map(words_of, columns or [options.key or NAME])


def _is_a_name(text: str) -> bool:
    return bool(fold_word(text.replace(",", " ")).strip())


def _of_tables(grids: list[TextGrid], options: Options, notes: Notes) -> Bestiary:
    tables = find_plain_blocks(grids, notes, options)
    blocks = [block for table in tables for block in _rows(table, options, notes)]
    return Bestiary(blocks, any(table.has_decimal_commas for table in tables))


def no_characters() -> UsageError:
    hint = "It needs a header such as `Name,size,speed` and a row for each character, or a name above each stat block."
    return UsageError("No table of characters was found, and no stat block.", hint)


def _rows(table: Block, options: Options, notes: Notes) -> Iterator[Stat]:
    if len(table.header) < 2:
        raise no_characters()
    at = next((at for at, label in enumerate(table.header) if _gives_names(label, options)), 0)
    for row in table.rows:
        if len(filled(row)) == 1:
            notes.append(f"Left out {shown(row)}, which has nothing beside it.")
        elif not _is_a_name(row[at]):
            raise UsageError(f"The row {shown(row)} has no name.", "Give it one, or take it out.")
        else:
            cells = [Stat(label, cell) for label, cell in zip(table.header, row, strict=True)]
            yield Stat(row[at], parts=cells[:at] + cells[at + 1 :])
