"""The field of a list: what its entries can be, and what there is to say of those that it has."""

from contextlib import suppress

from rulewright.app.asking import Data
from rulewright.app.fields import as_runs, entry_of, field_of, worded
from rulewright.app.typed_lists import TypedRun, runs_typed, text_of
from rulewright.evaluation.bounds import bounds_in
from rulewright.evaluation.frames import Frame
from rulewright.evaluation.holding import completed_entry
from rulewright.model.inputs import convert
from rulewright.model.rules import Input, PlainValue
from rulewright.model.showing import say, show_as_typed
from rulewright.model.values import Value
from rulewright.notation.syntax import Constant
from rulewright.problems import Code, Error, Mistake
from rulewright.running.defaults import frame_of
from rulewright.running.result import Game

_LONGEST_BRIEF = 60


def any_field_of(game: Game, wanted: Input, text: str, otherwise: Value, given: dict[Input, PlainValue]) -> Data:
    """Of a list or of a single value, beside the scores that are `given`."""
    if not wanted.contents:
        return field_of(game.analysis, wanted, text, otherwise)
    field, usual = field_of(game.analysis, wanted, text, None), as_runs(otherwise or [])
    try:
        runs = runs_typed(text) if text else usual
    except Mistake:
        return field
    frame, most, words = frame_of(game, given), None, wanted.contents.word
    with suppress(Error):
        most = bounds_in(frame, wanted)[1]
    return field | {
        "value": text and text_of(runs),
        "otherwise": field["otherwise"] if otherwise is None else _in_brief(wanted, usual),
        "list": {
            "brief": _in_brief(wanted, runs),
            "usual": None if otherwise is None else usual,
            "most": None if most is None else int(most),
            "takes_any_text": words.type.is_text and words.choices is None,
            "words": [{"value": show_as_typed(one), "label": say(one)} for one in (words.choices or {}).values()],
            "each": [field_of(game.analysis, own, "", _constant(own)) for own in wanted.each.values()],
            "remarks": [_remarks(frame, wanted, run) for run in runs],
        },
    }


def _constant(own: Input) -> Value:
    return own.default.value if isinstance(own.default, Constant) else None


def _in_brief(wanted: Input, runs: list[TypedRun]) -> str:
    text = ", ".join([_label(wanted, word) + f" ×{times}" * (times > 1) for word, times, _ in runs])
    count = sum(run.times for run in runs)
    if len(text) > _LONGEST_BRIEF or (count > len(runs) > 1 and runs[0].word.isdecimal()):
        return f"{count:,} entries" if count > 1 else "1 entry"
    return text or "nothing"


def _label(wanted: Input, word: str) -> str:
    assert wanted.contents
    with suppress(Mistake):
        return say(convert(wanted.contents.word, word)) if wanted.contents.word.choices else word
    return word


def _remarks(frame: Frame, wanted: Input, run: TypedRun) -> Data:
    """Whether it is wrong, and what holds for each of its values while that is empty."""
    remarks: Data = {"word": run.word, "label": _label(wanted, run.word), "problem": "", "otherwise": {}}
    try:
        entry = entry_of(wanted, run)
        whole = completed_entry(frame, wanted, entry)
    except Mistake as mistake:
        # A default may rest on a score that is not known yet, which is no fault of the entry's.
        return remarks | {"problem": worded(wanted, mistake) if mistake.code is not Code.MISSING_INPUT else ""}
    except Error:
        return remarks
    return remarks | {"otherwise": {own.name: show_as_typed(whole.own(key)) for key, own in wanted.each.items()}}
