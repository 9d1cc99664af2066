"""What to tell an author who says in plain words, or in the wrong place, what the schema has a key or a word for."""

import json
import re
from collections.abc import Sequence

from rulewright.loading.tree import Element, Entry, Scalar
from rulewright.notation.words import fold_word
from rulewright.problems.hints import Hint, Retyping, write
from rulewright.problems.wording import suggest

_PLAIN_WORDS = {
    "group": r"characters|(list|group) of characters|party|team",
    "integer": r"whole( ?(numbers?|num))?|int|integers|(integer|natural|counting|round) number|count|counter",
    "number": r"float|double|num|numeric|(decimal|real|fractional)( number)?|fraction|numbers",
    "flag": r"bool|boolean|(yes|y|true|on)( ?/ ?| or | )?(no|n|false|off)|check ?box|tick ?box|toggle|switch",
    "text": r"str|string|words?|name|prose|free text",
    "dice": r"die|(dice |die )?roll|dice (formula|pool|expression)",
    "character": r"creature|person|n?pc|actor|sheet",
    "sum": r"add|add up|added|total|plus|\+",
    "highest": r"max|maximum|most|largest|biggest|greatest|best",
    "lowest": r"min|minimum|least|smallest|worst",
    "last": r"latest|final|replace|overwrite",
    "list": r"join|all|append|concat",
}
_ONE_OF_SEVERAL = re.compile(r"choices?|enum|list|options?|select|one of|dropdown")
_WHOLE_AND_BOUNDED = re.compile(r".*\b(whole|int|integer)\b.*")


def choice_hint(typed: str, choices: Sequence[str]) -> str | None:
    """For a word that is none of the schema's. What it means comes before what it looks like."""
    words = fold_word(typed).removeprefix("a ").removeprefix("an ")
    for choice, pattern in _PLAIN_WORDS.items():
        if choice in choices and (words == choice or re.fullmatch(pattern, words)):
            return write(choice)
    if "integer" in choices and _WHOLE_AND_BOUNDED.fullmatch(words):
        return "Write `integer`. Bounds have keys of their own, as in `{type: integer, min: 1, max: 10}`."
    if "integer" in choices and words == "list":
        return "Leave `type` out. For any number of entries, write `list: [a, b]`; for just one, `choices: [a, b]`."
    if "integer" in choices and _ONE_OF_SEVERAL.fullmatch(words):
        return "For one of several, write `choices: [a, b]` and no `type`."
    return suggest(typed, choices)


def nesting_hint(form: str, entry: Entry) -> str:
    """For a form of value that stands beside an `if`."""
    key, body = entry
    if form != "text" or not isinstance(body, Scalar):
        return f"Add `value:` beside the `if`, and move {'`by` and `rows`' if form == 'by' else f'`{form}`'} under it."
    nested = f"value: {{text: {body.text if body.text.isalpha() else json.dumps(body.text, ensure_ascii=False)}}}"
    hint, written = f"Write `{nested}`.", body.span.in_file()
    is_on_one_line = written and written[-1].line == key.span.line and body.text == body.text.strip()
    if key.text != form or body.cut_short or not is_on_one_line:
        return hint
    end = written[-1].end + bool(body.span.style)
    return Hint.of(hint, Retyping("Put it under value", key.span.column, end, nested))


def stray_figure_hint(key: str, value: Element) -> str:
    """For a key of the author's own, straight under an action or an outcome."""
    if "." in key or (isinstance(value, Scalar) and re.search(rf"(?<!\w){re.escape(key)}(?!\w)", value.text)):
        return "A change to a sheet goes under `set:`."
    return "A change to a sheet goes under `set:`, and a figure that is only reported under `effects:`."
