"""The oracles of a Datasworn package, in versions 0.0.10 and 0.1."""

import json
import re
from collections.abc import Iterator
from typing import Any

from markdown_it import MarkdownIt

from rulewright.importing.enrichers import formula_of
from rulewright.importing.grids import Notes, plain
from rulewright.importing.linked import Link, LinkedRow, LinkedTable, Phrase, is_only_links, links_in
from rulewright.importing.options import Options
from rulewright.problems import UsageError
from rulewright.problems.wording import all_of, counted, listed, quoted

_FIELDS = ("text", "text2", "text3")
_CONTAINERS = ("oracles", "contents", "collections", "options", "table")
_MARKDOWN = MarkdownIt("commonmark").disable("html_inline")
_PLACEHOLDER = re.compile(r"\{\{(text[23]?|result|table)[:>]([^{}]+)\}\}")
_ORACLE_ID = re.compile(r"(?:\w+\.)*oracle_rollable:.*|\w+/oracles/.*")
_MOST_ROLLS = 100

Path = tuple[str, ...]


def is_datasworn(document: Any) -> bool:
    """A package, a collection or one oracle."""
    return isinstance(document, dict) and (
        "datasworn_version" in document or any(_is_oracle(node) for _, node in _nodes(document))
    )


def read_oracles(document: dict[str, Any], options: Options, notes: Notes) -> list[LinkedTable]:
    tables, others = [], dict[str, None]()
    for path, node in _nodes(document):
        if _is_oracle(node):
            # Names such as `Feature` come up in many collections, so the way to an oracle is its title.
            title = " ".join(key for key in path if key not in _CONTAINERS)
            is_listed = not path or path[-1].isdecimal()
            tables.append(_table(node, plain(str(node.get("name") or title) if is_listed else title), options, notes))
        elif path and isinstance(node.get("roll", node), dict) and _is_row_elsewhere(path, node):
            others[path[0]] = None
    _follow_moved(tables, notes)
    if others:
        notes.append(f"Left out the rows under {listed(others)} that are in no oracle.")
    if tables:
        notes.append(f"Took the rows of {counted(len(tables), 'oracle')}, without any summaries or rules for a match.")
    if licence := document.get("license"):
        notes.append(f"The text is under the licence {quoted(licence)}. Credit its authors if you share it.")
    return tables


def _follow_moved(tables: list[LinkedTable], notes: Notes) -> None:
    """Published packages link to some oracles by the ids that they had before they moved into an inner collection."""
    known = {id_: table for table in tables for id_ in table.ids}
    for wanted in dict.fromkeys(link.id for link in links_in(tables) if link.id not in known):
        collection, _, key = wanted.rpartition("/")
        fitting = [id_ for id_ in known if id_.startswith(f"{collection}/") and id_.endswith(f"/{key}")]
        if len(fitting) == 1:
            known[fitting[0]].ids.add(wanted)
            notes.append(f"Took {quoted(fitting[0])} for {quoted(wanted)}, which is not there.")


def _nodes(data: Any, path: Path = ()) -> Iterator[tuple[Path, dict[str, Any]]]:
    """Moves, assets and truths hold oracles too."""
    if isinstance(data, dict):
        yield path, data
        if not _is_oracle(data):
            for key, inner in data.items():
                yield from _nodes(inner, (*path, key))
    elif isinstance(data, list):
        for number, inner in enumerate(data, 1):
            yield from _nodes(inner, (*path, str(number)))


def _is_oracle(node: dict[str, Any]) -> bool:
    return isinstance(node.get("rows"), list) and (
        "oracle_type" in node or "dice" in node or node.get("type") == "oracle_rollable"
    )


def _is_row_elsewhere(path: Path, node: dict[str, Any]) -> bool:
    return path[-1].isdecimal() and {"min", "max"} <= node.get("roll", node).keys()


def _table(oracle: dict[str, Any], title: str, options: Options, notes: Notes) -> LinkedTable:
    # One that has no id still needs one, to roll itself.
    own_id = str(oracle.get("_id") or oracle.get("id") or id(oracle))
    ranged = [(_range(row, title), row) for row in oracle["rows"]]
    if unrolled := [_label(_phrase(row.get("text"))) for ends, row in ranged if not ends]:
        notes.append(f"Left out of {quoted(title)}, as no roll gives it: {all_of(list(map(quoted, unrolled)))}.")
    fields = [field for field in _FIELDS if field == "text" or any(row.get(field) for _, row in ranged)]
    labels = _mapping(oracle.get("column_labels"))
    headers = {field: plain(str(labels.get(field) or field)) for field in fields}
    rows = [
        LinkedRow(*ends, [[_first_cell(row, own_id, title)], *([_cell(row, field)] for field in fields[1:])])
        for ends, row in ranged
        if ends
    ]
    die = options.die or _die(oracle.get("dice") or "1d100")
    return LinkedTable(title, {own_id}, die, "option" if options.die else "oracle", headers, rows)


def _mapping(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _die(dice: Any) -> str:
    return re.sub("^1d", "d", formula_of(str(dice)) or plain(str(dice)))


def _range(row: Any, title: str) -> tuple[int, int] | None:
    match row.get("roll", row) if isinstance(row, dict) else ():
        case {"min": int(low), "max": int(high)}:
            return int(low), int(high)
        case None:
            return None
        case dict(ends) if ends.get("min") is None and ends.get("max") is None:
            return None
    raise UsageError(f"In {quoted(title)}, the row {quoted(json.dumps(row))} has no whole `min` and `max`.")


def _cell(row: dict[str, Any], field: str) -> Phrase:
    """A template's rolls are made, and links are only words."""
    return [part.label if isinstance(part, Link) and part.keeps_label else part for part in _source(row, field)]


def _source(row: dict[str, Any], field: str) -> Phrase:
    return _phrase(_mapping(row.get("template")).get(field) or row.get(field))


def _first_cell(row: dict[str, Any], own_id: str, title: str) -> Phrase:
    """With the row's further rolls: each in the place of a link to its oracle, or else after the text."""
    further = row.get("oracle_rolls") or []
    rolls = [_roll(roll, own_id, title) for roll in (further if isinstance(further, list) else [further])]
    source = _source(row, "text")
    phrase: Phrase = []
    for part in source:
        if not isinstance(part, Link):
            phrase.append(part)
        elif roll := next((roll for roll in rolls if roll.id == part.id), None):
            rolls.remove(roll)
            keeps_label = part.keeps_label and (roll.keeps_label or not is_only_links(source))
            phrase.append(roll._replace(label=part.label, keeps_label=keeps_label, field=part.field))
        else:
            phrase.append(part if not part.keeps_label or (is_only_links(source) and not further) else part.label)
    elsewhere = {part.id for field in _FIELDS[1:] for part in _cell(row, field) if isinstance(part, Link)}
    for at, roll in enumerate(roll for roll in rolls if roll.id not in elsewhere):
        phrase += ["; " if at else _lead_in(_label(phrase)), roll._replace(keeps_label=False)]
    return phrase


def _lead_in(text: str) -> str:
    return "" if not text else " " if text[-1] in ".!?:" else ": "


def _roll(roll: Any, own_id: str, title: str) -> Link:
    times = roll.get("number_of_rolls", 1) if isinstance(roll, dict) else None
    if not (isinstance(times, int) and 1 <= times <= _MOST_ROLLS):
        raise UsageError(f"In {quoted(title)}, {quoted(json.dumps(roll))} is not from 1 to {_MOST_ROLLS} rolls.")
    target = plain(str(roll.get("oracle") or own_id))
    return Link(
        target,
        target,
        # Where the next roll is not automatic, the link's words are a result by themselves.
        keeps_label=not roll.get("auto"),
        times=times,
        allows_repeats=roll.get("duplicates", "reroll") != "reroll",
        die=_die(roll["dice"]) if roll.get("dice") else "",
    )


def _phrase(markdown: Any) -> Phrase:
    """A link to an oracle keeps its label, and a placeholder has none to keep."""
    parts: Phrase = []
    target, words = "", ""
    for token in _MARKDOWN.parseInline(plain("" if markdown is None else str(markdown)))[0].children or ():
        if token.type == "link_open":
            href = re.sub("^(?:id|datasworn):", "", str(token.attrs["href"]))
            if _ORACLE_ID.fullmatch(href):
                parts += _with_placeholders(words)
                target, words = href, ""
        elif token.type == "link_close" and target:
            parts.append(Link(target, plain(words), keeps_label=True))
            target, words = "", ""
        else:
            words += token.content
    return list(filter(None, [*parts, *_with_placeholders(words)]))


def _with_placeholders(words: str) -> Phrase:
    first, *rest = _PLACEHOLDER.split(words)
    phrase: Phrase = [first]
    for field, target, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        phrase += [Link(target, target, field=field), after]
    return phrase


def _label(phrase: Phrase) -> str:
    return "".join(part.label if isinstance(part, Link) else str(part) for part in phrase)
