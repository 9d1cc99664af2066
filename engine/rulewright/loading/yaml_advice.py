"""Says in a homebrewer's words why YAML does not parse."""

import json
import re

import yaml

from rulewright import limits
from rulewright.loading.unquoted_rules import unquoted_rule
from rulewright.problems import Code, Mistake, Source, Span
from rulewright.problems.hints import Hint, Retyping, Untabbing, in_quotes
from rulewright.problems.source import lines_of
from rulewright.problems.wording import quoted

_VALUE = r"""^\s*(?:- )?(?:[^#'"{\[]+?:\s+)?"""
_ANCHOR_OR_ALIAS = re.compile(r"&[^\s,\[\]{}]+|\*[^\s*,\[\]{}]+(?=\s*(?:$|[#,\]}]))")
_LONGEST_LINE = 400
_QUOTE_IT = in_quotes("Put the whole of it in double quotes.")
SPECIAL_INDENT = ("This line is indented with a special space, as pasted text can be.", "Type the indent again.")
_NO_SPACE = ("A key needs a space after its `:`.", "Add the space.")
_LEADING_QUOTE = "YAML takes a leading quote to wrap the whole value, but more follows it."
_DELETE_IT = "Delete it."
_PLAIN_SPACE = "Type the space again."
_INDENT_HINT = "Lines that belong together start in the same column, and each needs a `:` after its key."

# The first pattern that fits the line is taken to be the cause. Its group is where the caret goes.
_CAUSES = [
    (r"^(```)", "This line marks a block of code on a web page, and is not YAML.", _DELETE_IT),
    (r"^[^:]*:([\xa0\u202f\u3000])", "A special space follows this `:`, as in pasted text.", _PLAIN_SPACE),
    (r"^ *(\t)", "This line is indented with a tab.", Hint.of("Indent with spaces only.", Untabbing())),
    (
        r"^ *([\xa0\u2000-\u200a\u202f\u3000])",
        *SPECIAL_INDENT,
    ),
    (
        _VALUE + r"(>)\s*=?\s*[-+]?\d",
        "YAML gives a leading `>` a meaning of its own.",
        in_quotes('Put the range in quotes, as in `">= 10"`, or write `10+` or `over 10`.'),
    ),
    (_VALUE + r"(\{)[^:]*\}\s*[^\s#]", "YAML reads text that starts with `{` as a mapping.", _QUOTE_IT),
    (_VALUE + r"(\[)[^\]]*\]\s*[^\s#]", "YAML reads text that starts with `[` as a list.", _QUOTE_IT),
    (
        _VALUE + r"""((['"])(?:(?!\2).)*\2)\s*[^\s#:]""",
        _LEADING_QUOTE,
        _QUOTE_IT,
    ),
    (r"""[{,]\s*\w+:\s+('[^']*')\s*(?:[=!]=|(?:in|not|if)\s)""", _LEADING_QUOTE, _QUOTE_IT),
    (
        r"""[{,]\s*\w+:\s+[^\s'"\[{,][^,{}\[]*([\[{])|:\s+\[[^\]'"\[]*\w(\[)""",
        "Inside `{ }` or `[ ]`, YAML takes this bracket for its own.",
        in_quotes("Put the value in double quotes, or write each key on a line of its own."),
    ),
    (_VALUE + r"([*&%@`|!?]|-(?= ))", "YAML gives this sign a meaning of its own at the start of a value.", _QUOTE_IT),
    (
        r"""^\s*[^#'"{\[]+?:\s+[^\s'"{\[#][^#]*?(:)(?:\s|$)""",
        "YAML takes this `:` to start another key.",
        in_quotes("Put the whole text in double quotes, or start a new line for a new key."),
    ),
    (r"""^\s*[\w-]+(:)[^\s:][^:]*$""", *_NO_SPACE),
]


def explain_syntax(error: yaml.MarkedYAMLError, source: Source) -> Mistake:
    marks = [mark for mark in (error.problem_mark, error.context_mark) if mark]
    story = f"{error.context} {error.problem}"
    if "nesting depth" in story:
        return too_deep(Span(source, marks[0].line, marks[0].column))
    if mistake := _valid_but_unread(story, [Span(source, mark.line, mark.column) for mark in marks]):
        return mistake
    # For these, YAML only notices further down what went wrong at the start.
    began_earlier = any(sign in story for sign in ("simple key", "quoted scalar", "flow"))
    suspects = marks[::-1] if began_earlier else marks[:1]
    lines = [mark.line for mark in suspects]
    if "mapping values" in story and lines[0] and not re.search(r":\s.*:(\s|$)", source.line(lines[0])):
        lines.append(lines[0] - 1)
    if mistake := next(filter(None, (unquoted_rule(source, line) for line in lines)), None):
        return mistake
    for line in lines:
        text = source.line(line)
        for pattern, message, hint in _CAUSES:
            if (match := re.search(pattern, text[:_LONGEST_LINE])) and not text.lstrip(" ").startswith(("#", "- ")):
                column = match.start(1 if match.group(1) else 2)
                if message == _LEADING_QUOTE and "flow" not in story:
                    hint = _requoted(text, column)
                return Mistake(Code.YAML_SYNTAX, message, _with_remedy(hint, text, column), Span(source, line, column))
    span = Span(source, suspects[0].line, suspects[0].column)
    if "quoted scalar" in story:
        if "escape" in story or "hex" in story:
            return Mistake(Code.YAML_SYNTAX, "In double quotes, `\\` starts a special sign.", "Write `\\\\`.", span)
        return Mistake(Code.YAML_SYNTAX, "This quote is never closed.", "Add the closing quote.", span)
    if "flow" in story:
        hint = "Close it, put a comma between its parts, and quote any part that holds `: `, `[` or `{`."
        return Mistake(Code.YAML_SYNTAX, "YAML cannot find the end of this bracket.", hint, span)
    if "mapping values" in story and ":" not in source.line(lines[-1]) and source.line(lines[-1]).strip():
        key = source.line(lines[-1]).rstrip()
        is_one_word = key.strip().isidentifier()
        return Mistake(
            Code.YAML_SYNTAX,
            "This line has no `:` at its end.",
            Hint.of("Add one.", Retyping("Add the colon", len(key), len(key), ":")) if is_one_word else "Add one.",
            Span(source, lines[-1], 0, source.line(lines[-1])),
        )
    if "simple key" in story:
        return Mistake(Code.YAML_SYNTAX, "This line has no `key:`.", "Add the `:`, or indent the line further.", span)
    return Mistake(Code.YAML_SYNTAX, "This line does not line up with those above it.", _INDENT_HINT, span)


def _requoted(line: str, column: int) -> Hint:
    value = line[column:].split(" #")[0].rstrip()
    # In `'It's dark'`, the outer quotes were meant to wrap it, and are no part of it.
    is_wrapped = re.fullmatch(r"""(['"])(?:(?!\1).)*\1\w.*\1""", value)
    mended = json.dumps(value[1:-1] if is_wrapped else value, ensure_ascii=False)
    words = f"Put the whole of it in double quotes: {quoted(line[:column] + mended)}."
    retyping = Retyping("Put it in double quotes", column, column + len(value), mended)
    return Hint.of(words, retyping) if is_wrapped else in_quotes(words)


def _with_remedy(hint: str, line: str, column: int) -> str:
    indent = len(line) - len(line.lstrip())
    retyping = {
        _DELETE_IT: Retyping("Delete it", 0, len(line), ""),
        _PLAIN_SPACE: Retyping("Use a plain space", column, column + 1, " "),
        SPECIAL_INDENT[1]: Retyping("Indent with plain spaces", 0, indent, " " * indent),
        _NO_SPACE[1]: Retyping("Add the space", column + 1, column + 1, " "),
    }.get(hint)
    return Hint.of(hint, retyping) if retyping else hint


def _valid_but_unread(story: str, places: list[Span]) -> Mistake | None:
    """What YAML allows and PyYAML does not. `places` are where it stopped, and where the token began."""
    stop, start = places[0], places[-1]
    line = stop.source.line(stop.line)
    if "unexpected ':'" in story and line.startswith((":,", ":}", ":]"), stop.column):
        hint = "Give it a value, or put a space after the `:` if it has none. If it is text, put it in double quotes."
        return Mistake(Code.YAML_SYNTAX, "Inside `{ }` or `[ ]`, this `:` has nothing after it.", hint, stop)
    if "unexpected ':'" in story and line.startswith((":{", ":["), stop.column):
        return Mistake(Code.YAML_SYNTAX, _NO_SPACE[0], _with_remedy(_NO_SPACE[1], line, stop.column), stop)
    if ("an anchor" in story or "an alias" in story) and _ANCHOR_OR_ALIAS.match(line, start.column):
        message = "The name of an anchor, after `&` or `*`, can hold only a to z, A to Z, digits, `-` and `_`."
        return Mistake(Code.YAML_SYNTAX, message, "Rename it everywhere. If it is text, put it in double quotes.", stop)
    return None


class _Decoder(yaml.reader.Reader):
    """Gives the text in which PyYAML found a control character."""

    def check_printable(self, data: str) -> None:
        pass


def explain_bytes(error: yaml.reader.ReaderError, source: Source) -> Mistake:
    is_decoded = error.encoding == "unicode"
    if is_decoded:
        before = _Decoder(source.data).buffer[: error.position]
    else:
        before = source.data[: error.position].decode(error.encoding)
    lines = lines_of(before)
    span = Span(source, len(lines) - 1, len(lines[-1]))
    if is_decoded and error.character:
        return control_character(span)
    hint = "Save it again as UTF-8: most editors offer that under Save As, as Encoding."
    return Mistake(Code.ENCODING, "This file is not saved as UTF-8 or UTF-16.", hint, span)


def too_deep(span: Span) -> Mistake:
    return Mistake(Code.LIMIT, f"The YAML is nested past the limit of {limits.YAML_DEPTH} levels.", span=span)


def control_character(span: Span) -> Mistake:
    hint = "Delete it and type the text again; in double quotes, write `\\\\` for a backslash."
    return Mistake(Code.ENCODING, "There is an invisible control character here.", hint, span)
