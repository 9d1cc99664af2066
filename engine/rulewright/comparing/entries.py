"""A list as it would be written in a rule file, on one line."""

import json
import re
from collections.abc import Iterable

from rulewright.model.lists import NAME, Entries
from rulewright.model.showing import show_as_typed
from rulewright.model.values import Value
from rulewright.model.written_lists import Written, runs_in, several_in

_NEEDS_NO_QUOTES = re.compile(r"-?\w([\w ./*+'()-]*[\w)])?")


def words_as_yaml(words: Iterable[Value]) -> str:
    return f"[{', '.join(map(_scalar, words))}]"


def entries_as_yaml(entries: Entries | list[Value]) -> str:
    return f"[{', '.join(map(_entries, runs_in(entries)))}]"


def _entries(run: Written) -> str:
    word = str(show_as_typed(run.word))
    is_counted = run.times > 1 or several_in(word)[0] != word or word == NAME
    key = _scalar(word + f"*{run.times}" * is_counted)
    values = ", ".join(f"{name}: {_scalar(value)}" for name, value in run.values.items())
    return f"{{{key}: {{{values}}}}}" if values else key


def _scalar(value: Value) -> str:
    text = str(show_as_typed(value))
    return text if _NEEDS_NO_QUOTES.fullmatch(text) else json.dumps(text, ensure_ascii=False)
