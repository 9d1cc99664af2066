"""Stat blocks in JSON and YAML: a list, a mapping by name or one alone, perhaps under a key that wraps them."""

import json
import re
from collections.abc import Iterator

from rulewright import limits
from rulewright.importing.grids import Notes, plain
from rulewright.importing.stat_lines import markup_lines, passage_in, stats_in_a_line
from rulewright.importing.stats import NAME, Stat, words_of
from rulewright.loading import tree
from rulewright.loading.reader import Allowance, read_yaml
from rulewright.problems import Report, Source, UsageError
from rulewright.problems.wording import quoted


class Pairs(list[tuple[str, "Data"]]):
    """A mapping in which a key may come twice, as it may in JSON."""


Data = str | Pairs | list["Data"]

_NAMES = (NAME, "title")
_PROSE = re.compile(r"desc|description|text|entries", re.IGNORECASE)
_ONE_LINE = re.compile(r"stat(?:s|istics| ?block| ?line)")
_HTML = re.compile(r"</(?:p|em|strong|[bi]|div|span)>|<br\b")
# As in `{@dice 2d6|source}`.
_TAG = re.compile(r"\{@\w+ ?([^{}|]*)[^{}]*\}")


def data_of_json(text: str) -> Data:
    try:
        # Figures stay as they are typed.
        return _of_json(json.loads(text, object_pairs_hook=Pairs, parse_float=str, parse_int=str, parse_constant=str))
    except json.JSONDecodeError as error:
        raise UsageError(f"Line {error.lineno} cannot be read as JSON: {error.msg}.") from None
    except RecursionError:
        raise UsageError(f"The JSON is nested more than {limits.YAML_DEPTH} deep.") from None


def _of_json(value: object, depth: int = 0) -> Data:
    if depth > limits.YAML_DEPTH:
        raise RecursionError
    if isinstance(value, Pairs):
        return Pairs((key, _of_json(inner, depth + 1)) for key, inner in value)
    if isinstance(value, list):
        return [_of_json(inner, depth + 1) for inner in value]
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def data_of_yaml(text: str, file_name: str) -> Data:
    report = Report()
    node = read_yaml(Source(file_name or "the text", text.encode()), report, Allowance())
    if report.failed:
        raise UsageError("\n".join(map(str, report.problems)))
    return _of_yaml(node)


def _of_yaml(node: tree.Element) -> Data:
    if isinstance(node, tree.Mapping):
        return Pairs((key.text, _of_yaml(value)) for key, value in node.entries.values())
    if isinstance(node, tree.Sequence):
        return [_of_yaml(item) for item in node.items]
    return node.text if isinstance(node, tree.Scalar) and node.text not in ("null", "~") else ""


def blocks_in(data: Data, notes: Notes, key: str = "") -> Iterator[Stat]:
    """`key` is the name for one that states none."""
    if isinstance(data, str):
        if data:
            notes.append(f"Left out {quoted(f'{key}: {data}' if key else data)}, which is no character.")
    elif not isinstance(data, Pairs):
        for item in data:
            yield from blocks_in(item, notes, "" if isinstance(item, Pairs) and len(data) > 1 else key)
    elif _holds_others(data):
        for inner, value in data:
            if len(data) > 1 and re.match(r"[_$]|meta(?:data)?$", inner):
                notes.append(f"Left out {quoted(inner)}, which is about the file.")
            else:
                yield from blocks_in(value, notes, inner)
    elif data:
        name = _name_among(data)
        yield Stat(plain(name[1] if name else key), parts=[_stat(*pair) for pair in data if pair != name])


def _holds_others(pairs: Pairs) -> bool:
    """Whether it wraps stat blocks or has them by name, and is not one itself."""
    nested = [value for _, value in pairs if not isinstance(value, str)]
    own = [key for key, value in pairs if isinstance(value, str) and re.match(r"[-+]?\d", value)]
    has_figures = any(not re.search(r"count|total|page|version|date|year", key, re.IGNORECASE) for key in own)
    lists = [one for one in nested if not isinstance(one, Pairs) and one and all(map(_is_a_block, one))]
    if _name_among(pairs):
        return not has_figures and len(nested) == 1 and bool(lists)
    return not has_figures and (bool(lists) or any(isinstance(one, Pairs) for one in nested))


def _is_a_block(data: Data) -> bool:
    return (
        isinstance(data, Pairs)
        and len(data) > 1
        and not all(words_of(key) in _NAMES or _PROSE.fullmatch(key) for key, _ in data)
    )


def _name_among(pairs: Pairs) -> tuple[str, str] | None:
    texts = [(key, value) for key, value in pairs if isinstance(value, str) and value.strip()]
    return next((pair for word in _NAMES for pair in texts if words_of(pair[0]) == word), None)


def _stat(key: str, data: Data) -> Stat:
    label = plain(key)
    if isinstance(data, Pairs):
        return Stat(label, parts=[_stat(*pair) for pair in data])
    if isinstance(data, str):
        if _HTML.search(data):
            return Stat(label, parts=[_item(line) for line in _lines(data)])
        if _ONE_LINE.fullmatch(words_of(label)) and (parts := stats_in_a_line(_text(data))):
            return Stat(label, parts=parts)
        if len(lines := _lines(data)) > 1 and any(map(passage_in, lines)):
            return Stat(label, parts=[_item(line) for line in lines])
        return Stat(label, _text(data))
    items = [_item(item) for item in data]
    if all(not (item.label or item.parts or item.is_passage) for item in items):
        entries = tuple(item.text for item in items if item.text)
        return Stat(label, ", ".join(entries), entries=entries)
    return Stat(label, parts=items)


def _item(data: Data) -> Stat:
    """Of a list. One with no name goes by its first word, as in `{kind: pace, value: 3}`."""
    if isinstance(data, str):
        return passage_in(text := _text(data)) or Stat("", text, is_passage=text.count(" ") > 7)
    if not isinstance(data, Pairs):
        return _stat("", data)
    words = ((key, value) for key, value in data if isinstance(value, str) and re.fullmatch(r"[A-Za-z ]{1,20}", value))
    name = _name_among(data) or next(words, None)
    others = [_stat(*pair) for pair in data if pair != name]
    prose = next((one for one in others if _PROSE.fullmatch(one.label)), None)
    parts = [one for one in others if one is not prose]
    label = _text(name[1]) if name else ""
    if not (prose or parts):
        return Stat("", label)
    return Stat(label, prose.said() if prose else "", parts, is_passage=bool(prose))


def _lines(text: str) -> list[str]:
    lines = [line.text for line in markup_lines(text, True, [])] if _HTML.search(text) else text.splitlines()
    return [line for line in lines if line.strip()]


def _text(text: str) -> str:
    return plain(_TAG.sub(r"\1", " ".join(_lines(text))))
