"""A list as the text of a field, which is what the browser keeps: the JSON of its runs, `[word, times, values]`."""

import json
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from rulewright import limits
from rulewright.model.lists import too_many_entries
from rulewright.model.showing import show_as_typed
from rulewright.model.written_lists import written_entries


class TypedRun(NamedTuple):
    """Neighbours that are alike. The word is taken as it stands, and each value is as it was typed."""

    word: str
    times: int
    values: dict[str, str]


def text_of(runs: Iterable[TypedRun]) -> str:
    return json.dumps(list(runs), ensure_ascii=False, separators=(",", ":"))


def runs_typed(text: str) -> list[TypedRun]:
    """Any other text, as from an address, is read as on the command line."""
    with suppress(ValueError, RecursionError):
        if isinstance(found := json.loads(text), list) and all(map(_is_a_run, found)):
            if sum(times for _, times, _ in found) > limits.ENTRIES:
                raise too_many_entries()
            return [TypedRun(*run) for run in found]
    return [TypedRun(show_as_typed(one.word), one.times, {}) for one in written_entries(text) if one.times]


def _is_a_run(run: object) -> bool:
    match run:
        case [str(word), int(times), dict(values)]:
            return bool(word.strip()) and times > 0 and all(isinstance(one, str) for one in values.values())
    return False
