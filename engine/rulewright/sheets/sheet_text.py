"""Puts values into the text of a sheet, and leaves every other byte as it is."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import partial

import yaml

from rulewright.model.lists import Entries
from rulewright.model.rules import PlainValue
from rulewright.model.values import Value
from rulewright.model.written_lists import plain_list
from rulewright.problems import UsageError
from rulewright.problems.wording import listed
from rulewright.sheets.list_text import ListText, lines_for_list
from rulewright.sheets.yaml_text import LINE_END, Edit, Node, YamlText, edited

_GAP_AFTER_AN_ENTRY = re.compile(r"\s*,?\s*")
_REST_OF_A_LINE = re.compile(rf"[ \t]*(?:{LINE_END.pattern})")
_LAST_COMMA = re.compile(r",\s*\Z")

# The nodes that would change, and the edits.
_Plan = tuple[set[Node], Iterable[Edit]]


def with_values(data: bytes, values: Mapping[str, PlainValue]) -> bytes:
    """`data` has been read as a sheet. A key that it lacks goes at its end."""
    return _edited(data, [partial(_setting, name, _plain_if_list(value)) for name, value in values.items()])


def without(data: bytes, name: str) -> bytes:
    return _edited(data, [partial(_removal, name)])


def require_as_intended(
    read: Mapping[str, object], intended: Mapping[str, object], sheet: str, advice: str = ""
) -> None:
    """Before an edited `sheet` is saved: what is `read` back from it must be just what was `intended`."""
    names = {**intended, **read}
    if wrong := [name for name in names if _plain_if_list(read.get(name)) != _plain_if_list(intended.get(name))]:
        hint = f"{advice} A sheet is safest with `input: value` on each line.".strip()
        raise UsageError(f"Nothing was saved, as {sheet} would not read back right, for {listed(wrong)}.", hint)


def _plain_if_list(value: Value) -> Value:
    return plain_list(value) if isinstance(value, Entries) else value


def _edited(data: bytes, plans: Iterable[Callable[[YamlText], _Plan]]) -> bytes:
    encoding = str(yaml.reader.Reader(data).encoding)
    text = data.decode(encoding)
    for plan in plans:
        changing, edits = plan(sheet := YamlText(text))
        if copies := sheet.unshared(changing):
            _, edits = plan(YamlText(text := edited(text, copies)))
        text = edited(text, edits)
    return text.encode(encoding, errors="replace")


def _setting(name: str, value: PlainValue, sheet: YamlText) -> _Plan:
    is_inline = sheet.root.is_flow
    if not (pair := sheet.root.pair(name)):
        lines = lines_for_list(sheet, name, value) if isinstance(value, list) else None
        return set(), [sheet.adding(sheet.root, lines or [sheet.spelt_pair(name, value, is_inline)])]
    if isinstance(value, list):
        text = ListText(sheet, *pair, value)
        return text.changing(), text.edits()
    return set(pair[1].walk()), sheet.replacing(pair[1], value, is_inline)


def _removal(name: str, sheet: YamlText) -> _Plan:
    """A comment on its last line stays."""
    if not (pair := sheet.root.pair(name)):
        return set(), []
    start, end, is_inline = pair[0].start, pair[1].end, sheet.root.is_flow
    if not is_inline and _REST_OF_A_LINE.match(sheet.text, end):
        edit = Edit(sheet.start_of_line(start), sheet.past(_REST_OF_A_LINE, end), "")
    elif is_inline and pair[1] is sheet.root.parts[-1] and (comma := _LAST_COMMA.search(sheet.text, 0, start)):
        # JSON allows no comma before the `}`.
        edit = Edit(comma.start(), end, "")
    else:
        edit = Edit(start, sheet.past(_GAP_AFTER_AN_ENTRY, end), "")
    return set(pair[1].walk()), [edit]
