"""The characters at the table, and the scene. Their scores are text as it was typed, so it may be wrong."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from yaml import safe_dump

from rulewright.app.asking import Data, Request
from rulewright.app.errors import in_words
from rulewright.app.fields import by_key, reading_of
from rulewright.app.list_fields import any_field_of
from rulewright.app.workspace import as_bytes, tree_of, workspace_for
from rulewright.evaluation.bounds import bounds_in
from rulewright.loading.tree import as_plain, entries_of
from rulewright.model.rules import Input, PlainValue
from rulewright.model.values import Value
from rulewright.notation.numbers import Number
from rulewright.notation.syntax import Constant
from rulewright.notation.words import fold_name
from rulewright.problems import Error, Mistake
from rulewright.reports.links import capitalised
from rulewright.running.defaults import filled_in, frame_of
from rulewright.running.result import Game, plain

NOTES = "notes"


class Scores(NamedTuple):
    values: dict[Input, PlainValue]
    problems: list[str]


def read_scores(inputs: Iterable[Input], typed: Mapping[str, str]) -> Scores:
    """One that the rules do not have is passed over, so that a house rule can drop an input."""
    texts = by_key(typed)
    readings = {wanted: reading_of(wanted, texts[wanted.key]) for wanted in inputs if wanted.key in texts}
    values = {wanted: value for wanted, (value, _) in readings.items() if value is not None}
    return Scores(values, [problem for _, problem in readings.values() if problem])


def left_empty(game: Game, wanted: Input, given: dict[Input, PlainValue]) -> PlainValue | None:
    """What an input's default comes to beside the other scores, if that can be told before a roll."""
    others = {one: value for one, value in given.items() if one is not wanted}
    with suppress(Error):
        if wanted.top_level and wanted.default and (found := filled_in(game, others, (), None).get(wanted)) is not None:
            return plain(found)
    return wanted.default.value if isinstance(wanted.default, Constant) else None


def labels_of(game: Game, scores: dict[Input, Value]) -> list[str]:
    """The `label_if_no` of each value that does not hold. One that takes dice or a missing score tells nothing."""
    sheet, labels = cache(lambda: frame_of(game, filled_in(game, scores, (), None))), []
    for value in game.analysis.labelling:
        with suppress(Error, Mistake):
            if not sheet()[value]:
                labels.append(capitalised(str(value.notes.label_if_no)))
    return labels


def problem_among(game: Game, given: dict[Input, PlainValue]) -> str:
    """Why scores that are each right do not go together, unless they do."""
    try:
        filled_in(game, given, (), None)
    except Error as error:
        return in_words(error)
    return ""


def table(request: Request) -> Data:
    analysis = workspace_for(request).ruleset(request.ticked).analysis
    inputs = analysis.rules.inputs.values()
    shared, own = [one for one in inputs if one.shared], [one for one in inputs if not one.shared]
    game, scene = Game(analysis), read_scores(shared, request.scene).values
    return {
        "scene": _card(game, shared, request.scene, {}),
        "characters": {
            one["id"]: _card(game, own, one["scores"], scene)
            | {
                "labels": labels_of(game, scene | read_scores(own, one["scores"]).values),
                "notes": None if NOTES in analysis.rules.inputs else _notes_in(one.get("source", "")),
            }
            for one in request.characters
        },
    }


def _card(game: Game, inputs: list[Input], typed: Mapping[str, str], scene: dict[Input, PlainValue]) -> Data:
    analysis, texts, given = game.analysis, by_key(typed), scene | read_scores(inputs, typed).values
    shown = [wanted for wanted in inputs if not (wanted.hidden and wanted.default) or _is_on(typed, wanted)]
    changing = {wanted for roles in analysis.roles.values() for _, wanted in roles.sets}
    return {
        "fields": [
            any_field_of(game, wanted, texts.get(wanted.key, ""), left_empty(game, wanted, given), given)
            | {"changes": wanted in changing, "bounds": _bounds(game, wanted, given)}
            for wanted in shown
        ],
        "unused": [name for name in typed if fold_name(name) in texts.keys() - {wanted.key for wanted in inputs}],
        "problem": problem_among(game, given),
    }


def _notes_in(sheet: str) -> str:
    entries = entries_of(tree_of(as_bytes(sheet)))
    notes = next((as_plain(node) for key, node in entries if fold_name(key.text) == NOTES), None) or ""
    return (notes if isinstance(notes, str) else safe_dump(notes, allow_unicode=True, sort_keys=False)).strip()


def _bounds(game: Game, wanted: Input, given: dict[Input, PlainValue]) -> list[Number | None]:
    """The least and the most of a whole number, beside the other scores."""
    with suppress(Error):
        if wanted.type.is_whole and not wanted.contents:
            return list(bounds_in(frame_of(game, dict(given)), wanted))
    return []


def _is_on(typed: Mapping[str, str], wanted: Input) -> bool:
    """Even while it is empty, or its field would go as it is retyped."""
    return wanted.key in map(fold_name, typed)
