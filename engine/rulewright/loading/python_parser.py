"""PyYAML's parser in Python, made to read as libyaml does, so that a file means the same with either."""

import re
from typing import Any, NoReturn

import yaml
from yaml.scanner import ScannerError

_BREAKS = "\r\n\x85\u2028\u2029"
_SPACES = f"\0 \t{_BREAKS}"
_INDENT = re.compile(" *")
_BLANKS = re.compile("[ \t]*")
_REST_OF_LINE = re.compile(f"[^\0{_BREAKS}]*")
_WORD = re.compile(f"(?:[^:{_SPACES}]+|:(?![{_SPACES}]))*")
_WORD_IN_FLOW = re.compile(rf"(?:[^:,\[\]{{}}{_SPACES}]+|:(?![?,\[\]{{}}{_SPACES}]))*")
_DOCUMENT_MARK = re.compile(rf"(---|\.\.\.)[{_SPACES}]")
_IN_TAG = r"[-\w;/?:@&=+$.!~*'()]|%[0-7][0-9A-Fa-f]"
_TAG = re.compile(rf"!<(?:(?:{_IN_TAG}|[,\[\]])+(>)?)?|(![-\w]*!|!)((?:{_IN_TAG})*)", re.ASCII)
_DIRECTIVE = re.compile(
    rf"%(?:YAML[ \t]+0*1\.0*([12])|TAG[ \t]+(!(?:[-\w]*!)?)[ \t]+((?:{_IN_TAG}|[,\[\]])+))"
    rf"[ \t]*(?:#[^\0{_BREAKS}]*)?(?=[\0{_BREAKS}])|",
    re.ASCII,
)
_BLOCK_HEADER = re.compile("(?:([-+])([1-9])?|([1-9])([-+])?)?[ \t]*")
_SURROGATE = re.compile("[\ud800-\udfff]")
_MOST_LEVELS = 1_000


def _is_nothing(event: Any) -> bool:
    """Whether it is the missing key after a `?`, which libyaml places at what follows."""
    return isinstance(event, yaml.ScalarEvent) and event.start_mark is event.end_mark


class PythonLoader(yaml.BaseLoader):
    """Each method closes one gap. Most are about tabs, which libyaml takes for spaces anywhere but in an indent."""

    def __init__(self, text: str) -> None:
        # PyYAML would give a zero-width no-break space no column.
        super().__init__(text.replace("\ufeff", "\ufffd"))
        self.text = text + "\0"

    def prefix(self, length: int = 1) -> str:
        return self.text[self.pointer : self.pointer + length]

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str]:
        match = pattern.match(self.text, self.pointer)
        assert match, "each pattern fits where it is used"
        # None takes a line break, which `forward` would look for in each character.
        width = match.end() - self.pointer
        self.pointer, self.index, self.column = match.end(), self.index + width, self.column + width
        return match

    def _line_break(self) -> str:
        return str(self.scan_line_break())  # type: ignore[no-untyped-call]

    def _refuse(self, what: str, start: Any, problem: str) -> NoReturn:
        raise ScannerError(f"while scanning a {what}", start, problem, self.get_mark())

    def scan_to_next_token(self) -> None:
        while True:
            if self.column == 0 and self.prefix() == "\ufeff":
                self.forward()
            self._take(_BLANKS if self.flow_level or not self.allow_simple_key else _INDENT)
            if self.peek() == "#":
                self._take(_REST_OF_LINE)
            if not self._line_break():
                return
            if not self.flow_level:
                self.allow_simple_key: bool = True

    def fetch_stream_end(self) -> None:
        if self.column:
            self.line, self.column = self.line + 1, 0
            self.stale_possible_simple_keys()
        super().fetch_stream_end()

    def fetch_flow_collection_start(self, token_class: Any) -> None:
        if self.flow_level + len(self.indents) >= _MOST_LEVELS:
            self._refuse("collection", None, "exceeded maximum nesting depth")
        super().fetch_flow_collection_start(token_class)

    def fetch_flow_collection_end(self, token_class: Any) -> None:
        super().fetch_flow_collection_end(token_class)
        self.flow_level: int = max(self.flow_level, 0)

    def scan_directive(self) -> yaml.DirectiveToken:
        start = self.get_mark()
        minor, handle, prefix = self._take(_DIRECTIVE).groups()
        if not (minor or handle):
            self._refuse("directive", start, "found none that is known")
        name, value = ("YAML", (1, int(minor))) if minor else ("TAG", (handle, prefix))
        end = self.get_mark()
        self._line_break()
        return yaml.DirectiveToken(name, value, start, end)

    def scan_tag(self) -> yaml.TagToken:
        start = self.get_mark()
        closed, handle, suffix = self._take(_TAG).groups()
        is_complete = closed or suffix or handle == "!"
        if not is_complete or self.peek() not in _SPACES + ("," if self.flow_level else ""):
            self._refuse("tag", start, "did not find its end")
        return yaml.TagToken((handle or "!", suffix or ""), start, self.get_mark())

    def scan_plain(self) -> yaml.ScalarToken:
        """In `{ }` and `[ ]`, a `?` is part of the text."""
        start = end = self.get_mark()
        chunks, gap = [], ""
        while self.peek() != "#" and not (self.column == 0 and _DOCUMENT_MARK.match(self.text, self.pointer)):
            word = self._take(_WORD_IN_FLOW if self.flow_level else _WORD).group()
            if self.peek() == ":" and self.peek(1) not in _SPACES:
                self._refuse("plain scalar", start, "found unexpected ':'")
            if not word:
                break
            chunks += [gap, word]
            end, self.allow_simple_key = self.get_mark(), False
            gap = self._gap(start)
            if not gap or (not self.flow_level and self.column <= self.indent):
                break
        return yaml.ScalarToken("".join(chunks), True, start, end)

    def _gap(self, start: Any) -> str:
        """What the spaces and line breaks after a word stand for."""
        blanks = self._take(_BLANKS).group()
        if not (first := self._line_break()):
            return blanks
        self.allow_simple_key, breaks = True, ""
        while self.peek() in f" \t{_BREAKS}":
            if self.peek() == "\t" and self.column <= self.indent:
                self._refuse("plain scalar", start, "found a tab in the indent")
            if self.peek() in _BREAKS:
                breaks += self._line_break()
            else:
                self.forward()
        return (breaks or " ") if first == "\n" else first + breaks

    def parse_flow_mapping_key(self, first: bool = False) -> Any:
        event = super().parse_flow_mapping_key(first)
        if _is_nothing(event):
            event.start_mark = event.end_mark = self.tokens[0].start_mark
        return event

    def parse_flow_sequence_entry_mapping_key(self) -> Any:
        event = super().parse_flow_sequence_entry_mapping_key()  # type: ignore[no-untyped-call]
        if _is_nothing(event):
            following = self.tokens[0]
            event.start_mark = event.end_mark = following.start_mark
            if not isinstance(following, yaml.FlowSequenceEndToken):
                self.get_token()
                event.start_mark = event.end_mark = following.end_mark
        return event

    def scan_flow_scalar_non_spaces(self, double: bool, start_mark: Any) -> list[str]:
        try:
            chunks: list[str] = super().scan_flow_scalar_non_spaces(double, start_mark)
        except (ValueError, OverflowError):
            self._refuse("quoted scalar", start_mark, "found an escape past the end of Unicode")
        if any(map(_SURROGATE.match, chunks)):
            self._refuse("quoted scalar", start_mark, "found an escape for half a surrogate pair")
        return chunks

    def scan_block_scalar_indicators(self, start_mark: Any) -> tuple[bool | None, int | None]:
        sign, digit, first_digit, last_sign = self._take(_BLOCK_HEADER).groups()
        return {"+": True, "-": False}.get(sign or last_sign), int(digit or first_digit or 0) or None

    def scan_block_scalar_indentation(self) -> Any:
        found = super().scan_block_scalar_indentation()
        if self.peek() == "\t":
            self._refuse("block scalar", None, "found a tab in the indent")
        return found

    def scan_block_scalar_breaks(self, indent: int) -> Any:
        found = super().scan_block_scalar_breaks(indent)
        if self.peek() == "\t" and self.column < indent:
            self._refuse("block scalar", None, "found a tab in the indent")
        return found
