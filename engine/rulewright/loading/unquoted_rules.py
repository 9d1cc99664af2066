"""Mends a `rule` whose words YAML takes for its own signs. Being prose, it has no keys that might have been meant."""

import json
import re

from rulewright.loading.tree import Scalar
from rulewright.problems import Code, Mistake, Source, Span
from rulewright.problems.hints import Hint, Retyping

_OPENING = re.compile(r"""( *(?:- +)?)(?:[^\s#'"{\[][^:#]*\.)?rule(?: [0-9]+)?: +(?=[^\s|>#])""")
_IN_QUOTES = re.compile(r"""(?:"(?:[^"\\]|\\.)*+"|'(?:[^']|'')*+')\s*(?:#.*)?|"[^"]*|'[^']*""")
_A_MAPPING = re.compile(r"\{\s*\w+:\s")
_SIGN = re.compile(r"""^[{\[*&%@`!'"]|^[-?] |:(?=\s|$)""")
_ENDS_A_SENTENCE = re.compile(r"""[.!?][)"'’”*_]*$""")


def unquoted_rule(source: Source, line: int) -> Mistake | None:
    """For the line at which YAML stopped, if that is in such a `rule`."""
    first = line
    while first >= 0 and not (opening := _OPENING.match(source.line(first))):
        first -= 1
    if first < 0 or not opening:
        return None
    words, following = source.line(first)[opening.end() :].rstrip(), _lines_under(source, first, len(opening[1]))
    if line > first + len(following) or _IN_QUOTES.fullmatch(words) or _A_MAPPING.match(words):
        return None
    span = Span(source, first, opening.end(), words)
    if sign := _SIGN.search(words):
        span = span.part(sign.start(), sign.start() + 1)
    elif not any(re.search(r":(\s|$)| #", text) for text in (words, *following)):
        return None
    if sign and sign[0] != ":":
        message = f"YAML gives a `{sign[0].strip()}` at the start a meaning of its own, so it cannot read this `rule`."
    else:
        message = "YAML takes a `: ` in this `rule` to start a key, and a ` #` to start a comment."
    return Mistake(Code.YAML_SYNTAX, message, _mending(opening.end(), words, following), span)


def cut_by_a_comment(node: Scalar) -> Mistake | None:
    """After a whole sentence, `# ` is taken to start the comment that it seems to."""
    remark = node.remark
    if not remark or (remark.text[1:2] in " " and _ENDS_A_SENTENCE.search(node.text)):
        return None
    source, line, column = node.span[:3]
    following = [source.line(at) for at in range(line + 1, remark.line + 1)]
    hint = _mending(column, source.line(line)[column:].rstrip(), following)
    hint = Hint.of(f"{hint} If it is a comment, put two spaces before the `#`.", hint.remedy)
    message = "YAML takes what follows `#` for a comment, and cuts this `rule` short."
    return Mistake(Code.YAML_MISREAD, message, hint, node.span)


def _lines_under(source: Source, line: int, column: int) -> list[str]:
    """Those that go on with the value of the key at that place."""
    found = []
    for text in source.lines[line + 1 :]:
        if text.strip() and _indent(text) <= column:
            break
        found.append(text)
    return found if any(map(str.strip, found)) else []


def _indent(text: str) -> int:
    return len(text) - len(text.lstrip(" "))


def _mending(column: int, words: str, following: list[str]) -> Hint:
    if not following:
        quoting = Retyping("Put it in quotes", column, column + len(words), json.dumps(words, ensure_ascii=False))
        return Hint.of("Put the whole text in double quotes.", quoting)
    indent = min(_indent(text) for text in following if text.strip())
    block = Retyping("Make it a block of text", column, column, "|\n" + " " * indent)
    return Hint.of("Write `rule: |`, and start the text on the next line.", block)
