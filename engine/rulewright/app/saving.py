"""A character at the table, to the YAML of a sheet."""

from base64 import b64encode
from contextlib import suppress
from functools import reduce

from yaml import YAMLError

from rulewright.app.asking import Data, Request
from rulewright.app.fields import as_typed, by_key, reading_of
from rulewright.app.table import problem_among, read_scores
from rulewright.app.workspace import as_bytes, tree_of, workspace_for
from rulewright.loading.tree import Scalar, as_plain, entries_of
from rulewright.model.inputs import convert
from rulewright.model.rules import PlainValue, Rules
from rulewright.notation.words import fold_name
from rulewright.problems import Mistake, UsageError
from rulewright.running.result import Game
from rulewright.sheets.sheet_text import require_as_intended, with_values, without

_NAME, _NOTES = "name", "notes"


def write_sheet(request: Request) -> Data:
    """Of the first of the `characters`. If it came from a sheet, that keeps its comments, notes and order."""
    analysis = workspace_for(request).ruleset(request.ticked).analysis
    rules = analysis.rules
    if not request.characters:
        raise UsageError("There is no character to save.")
    character = request.characters[0]
    data = as_bytes(character.get("source", ""))
    if (stated := _stated(rules, data)) is None:
        data, stated = b"", {}
    # As with `roll --save`, a shared input is kept only where a sheet has a line for it.
    typed = {key: text for key, text in by_key(request.scene).items() if key in stated} | character["scores"]
    if _NAME not in rules.inputs:
        typed[_NAME] = character["name"]
    values = {name: _value(rules, name, text.strip()) for name, text in typed.items() if text.strip()}
    given = read_scores(rules.inputs.values(), request.scene | character["scores"]).values
    if problem := problem_among(Game(analysis), given):
        raise UsageError(f"The sheet was not saved, as it would not open again: {problem}")
    intended = {fold_name(name): value for name, value in values.items()}
    # If an edit breaks the YAML, reading it back shows that.
    with suppress(YAMLError):
        data = with_values(data, {name: one for name, one in values.items() if one != stated.get(fold_name(name))})
        data = reduce(without, [key for key in stated if key not in intended], data)
        if "notes" in character and _NOTES not in rules.inputs:
            notes = character["notes"].strip()
            data = with_values(without(data, _NOTES), {_NOTES: notes} if notes else {})
    require_as_intended(_stated(rules, data) or {}, intended, "the sheet")
    return {"data": b64encode(data).decode()}


def _value(rules: Rules, name: str, text: str) -> PlainValue:
    """A score that the rules do not have is kept as text, as a house rule may have dropped it."""
    wanted = rules.inputs.get(fold_name(name))
    value, problem = reading_of(wanted, text) if wanted else (" ".join(text.split()), "")
    if value is None:
        raise UsageError(problem)
    return value


def _stated(rules: Rules, data: bytes) -> dict[str, PlainValue | None] | None:
    """The name and the scores, by folded key, though the rules may refuse them by now. None if it is no sheet."""
    if not (tree := tree_of(data, must_be_sound=True)):
        return None
    stated: dict[str, PlainValue | None] = {}
    for key, node in entries_of(tree):
        wanted = rules.inputs.get(name := fold_name(key.text))
        if wanted and wanted.contents:
            stated[name] = None
            with suppress(Mistake):
                stated[name] = convert(wanted, as_plain(node) or [])
        elif isinstance(node, Scalar) and (wanted or name != _NOTES):
            stated[name] = reading_of(wanted, as_typed(node.text))[0] if wanted else " ".join(node.text.split())
    return stated
