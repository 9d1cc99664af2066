"""A RollTable of Foundry VTT, as versions 9 to 13 export it."""

import json
import re
from collections import defaultdict
from itertools import accumulate, pairwise
from pathlib import PurePath
from typing import Any

from rulewright.importing.enrichers import formula_of, link_to, phrase_of
from rulewright.importing.grids import Notes, plain, require_room
from rulewright.importing.keys import NUMBERED, die_in, keys_and_die
from rulewright.importing.linked import Link, LinkedRow, LinkedTable, Phrase
from rulewright.importing.options import NO_COLUMN, Doubt, Options, Reading
from rulewright.importing.pages import text_of_html
from rulewright.notation.dice import spell_plain_dice
from rulewright.problems import UsageError
from rulewright.problems.wording import counted, listed, quoted

# An export has no `_id`, but these and the file's name may tell it.
_ID_PATHS = ("_id", "_stats.exportSource.uuid", "_stats.compendiumSource", "flags.core.sourceId")
_ID_IN_FILE_NAME = re.compile(r"fvtt-RollTable-.*-([A-Za-z0-9]{16})\b")
_QUANTITY = "flags.better-rolltables.brt-result-formula.formula"
_PLAIN_DICE = re.compile(r"(\d{0,4})d(\d{1,7})(?: ([-+] \d{1,9}))?")
_SHEET_VALUE = re.compile(r"@[\w.]+")
_ROLL_AGAIN = re.compile(r"\broll (?:again|twice)\b", re.IGNORECASE)

Range = tuple[int, int]


def is_roll_table(document: Any) -> bool:
    return isinstance(document, dict) and isinstance(document.get("results"), list)


def standing(lines: list[dict[str, Any]]) -> list[Any]:
    """A `.db` is a log, in which a later line replaces or deletes the one with its `_id`."""
    latest = {str(line.get("_id") or at): line for at, line in enumerate(lines)}
    return [line for line in latest.values() if not any(key.startswith("$$") for key in line)]


def read_roll_table(table: dict[str, Any], file_name: str, options: Options, notes: Notes) -> LinkedTable:
    name = plain(_at(table, "name"))
    title = die_in(name)[1] or ("" if options.name else PurePath(file_name).stem)
    called, results = quoted(name or title or "The table"), table["results"]
    ids = {_at(table, path).rpartition(".")[2] for path in _ID_PATHS} | set(_ID_IN_FILE_NAME.findall(file_name))
    if not results:
        return LinkedTable(title, set(), "", "", {}, [])
    formula = options.die or plain(_at(table, "formula"))
    if values := _SHEET_VALUE.findall(formula):
        formula = _SHEET_VALUE.sub("0", formula)
        notes.append(f"In the `die` of {called}, 0 stands for {listed(values)}, as in Foundry. An input can go there.")
    if _goes_by_weight(results, formula, options, called, notes):
        ranges = _weighted(results, called)
        die, origin = spell_plain_dice(1, ranges[-1][1]), "weights"
    else:
        ranges = [_range(result, called) for result in results]
        die, origin = _die(formula, name, sorted(ranges))
    rows = _drawn_together(ranges, [_phrase(result) for result in results])
    notes += _remarks(table, called, die, rows)
    return LinkedTable(title, ids - {""}, die, "option" if options.die else origin, {}, rows)


def _at(data: Any, path: str) -> str:
    for key in path.split("."):
        data = data.get(key) if isinstance(data, dict) else None
    return "" if data is None else str(data)


def _goes_by_weight(results: list[Any], formula: str, options: Options, called: str, notes: Notes) -> bool:
    """Foundry reads the weights only to fill in a formula that is missing."""
    if options.weights or formula or not all(_at(result, "weight") for result in results):
        return options.weights not in (None, NO_COLUMN)
    if not all(result.get("range") for result in results):
        return True
    ranges = [_range(result, called) for result in results]
    if any(one[1] >= other[0] for one, other in pairwise(sorted(ranges))):
        return True
    if any(result["weight"] != high - low + 1 for result, (low, high) in zip(results, ranges, strict=True)):
        by_weight = Reading("its weights are meant", {"weights": "weight"})
        notes.append(Doubt(f"{called} has no formula, so it went by its ranges.", by_weight))
    return False


def _weighted(results: list[Any], called: str) -> list[Range]:
    written = [_at(result, "weight") or "1" for result in results]
    if wrong := next((one for one in written if not re.fullmatch(r"[1-9][0-9]{0,5}", one)), None):
        raise UsageError(f"In {called}, the weight {quoted(wrong)} is not a whole number, 1 or more.")
    return [(before + 1, end) for before, end in pairwise(accumulate(map(int, written), initial=0))]


def _range(result: Any, called: str) -> Range:
    match result:
        case {"range": [int(one), int(other)]} if max(abs(one), abs(other)) < 10**15:
            return int(min(one, other)), int(max(one, other))
        case str():
            hint = "This is a compendium's own record. In Foundry VTT, right-click the table and choose `Export Data`."
            raise UsageError(f"{called} has only the ids of its results.", hint)
    raise UsageError(f"In {called}, the result {quoted(json.dumps(result))} has no `range` of two whole numbers.")


def _die(formula: str, name: str, ranges: list[Range]) -> tuple[str, str]:
    """And where it was found. One that we cannot spell is written as it is, for `check` to explain."""
    die = formula_of(formula) or formula
    if not die or re.fullmatch(r"1?d(?:100?|%)", die):
        _, die, origin = keys_and_die([LinkedRow(*one, []).key for one in ranges], die or NUMBERED, name)
        return die, "formula" if origin == "header" else origin
    # Foundry's d66 has 66 sides, but it rolls again until it meets a row, so keys of digits make it ours.
    digits = re.fullmatch(r"dice\(1, (6{2,4})\)", die)
    if digits and all(re.fullmatch(f"[1-6]{{{len(digits[1])}}}", str(end)) for one in ranges for end in one):
        die = f"d{digits[1]}"
    return re.sub("^1d", "d", die), "formula"


def _phrase(result: Any) -> Phrase:
    texts = (text_of_html(_at(result, key)) for key in ("name", "text", "description"))
    first, *others = dict.fromkeys(filter(None, texts)) or [""]
    document = _document(result, first)
    if isinstance(document, Link):
        phrase = [document, *phrase_of(": ".join(["", *others]))]
    else:
        phrase = phrase_of(": ".join([document or first, *others]))
    quantity = plain(_at(result, _QUANTITY))
    return phrase if quantity in ("", "1") else [*phrase, f" (× {quantity})"]


def _document(result: Any, label: str) -> str | Link:
    """What it stands for; empty if it is only text."""
    if _at(result, "type") in ("0", "text"):
        return ""
    if uuid := _at(result, "documentUuid"):
        return link_to(plain(uuid), label)
    collection = _at(result, "documentCollection") or _at(result, "collection")
    target = f"{collection}.{_at(result, 'documentId') or _at(result, 'resultId')}"
    return link_to(plain(f"Compendium.{target}" if "." in collection else target), label) if collection else ""


def _drawn_together(ranges: list[Range], phrases: list[Phrase]) -> list[LinkedRow]:
    """A row for each stretch of rolls that the same results cover, with those in the order written."""
    changes = defaultdict[int, set[int]](set)
    for at, (low, high) in enumerate(ranges):
        changes[low].add(at)
        changes[high + 1].add(at)
    rows, covering, total = [], set[int](), 0
    for start, end in pairwise(sorted(changes)):
        covering ^= changes[start]
        require_room(total := total + len(covering))
        if covering:
            rows.append(LinkedRow(start, end - 1, [[phrases[at] for at in sorted(covering)]]))
    return rows


def _remarks(table: dict[str, Any], called: str, die: str, rows: list[LinkedRow]) -> Notes:
    notes = []
    if table.get("replacement") is False:
        notes.append(f"{called} is drawn without replacement in Foundry; `draw(...)` does that here.")
    if drawn := sum(_at(result, "drawn") == "True" for result in table["results"]):
        notes.append(f"Put back {counted(drawn, 'result')} that {called} had marked as drawn.")
    if _has_gap(die, rows):
        notes.append(
            f'Foundry rolls again in the gaps of {called}. For that, add `otherwise: "{{its_name}}"` to its rows.'
        )
    for row in rows:
        parts = [part for phrase in row.cells[0] for part in phrase]
        if all(isinstance(part, str) for part in parts) and _ROLL_AGAIN.search(" ".join(map(str, parts))):
            notes.append(
                f"Row {row.key} of {called} has no link, so it stays words. A table's name in braces rolls it."
            )
    if description := text_of_html(_at(table, "description")):
        notes.append(f"Left out the description of {called}: {quoted(description)}.")
    return notes


def _has_gap(die: str, rows: list[LinkedRow]) -> bool:
    if not (dice := _PLAIN_DICE.fullmatch(die)) or re.match(r"d6{2,4}\b", die):
        return False
    count, modifier = int(dice[1] or 1), int((dice[3] or "0").replace(" ", ""))
    low, high = count + modifier, count * int(dice[2]) + modifier
    return sum(max(min(row.high, high) - max(row.low, low) + 1, 0) for row in rows) < high - low + 1
