"""Where each node of a YAML file stands in its text, and the edits that change one value and nothing else."""

import json
import re
from bisect import bisect_right
from collections.abc import Collection, Iterable, Iterator
from typing import Any, NamedTuple

import yaml

from rulewright.importing.writing import as_scalar
from rulewright.loading.parsing import yaml_events
from rulewright.model.rules import PlainValue
from rulewright.model.showing import show_as_typed
from rulewright.notation.words import fold_name

LINE_END = re.compile("\r\n|[\r\n\x85\u2028\u2029]|\\Z")
_ANCHOR = re.compile(r"(?:&[\w-]+(?:\s+|(?<=\s)#[^\r\n]*)*)?")
_BLOCK_HEADER = re.compile(r"[|>][-+1-9]*")


class Edit(NamedTuple):
    start: int
    end: int
    text: str


def edited(text: str, edits: Iterable[Edit], offset: int = 0) -> str:
    """`text` stands at `offset` in what the edits were made for."""
    for start, end, new in sorted(edits, reverse=True):
        text = text[: start - offset] + new + text[end - offset :]
    return text


class Node:
    """It spans its anchor and its content, and none of the comments or blank lines after that."""

    def __init__(self, event: Any, start: int, end: int, original: "Node | None") -> None:
        self.start, self.end = start, end
        # Of an alias, what it stands for.
        self.original = original
        self.parts: list[Node] = []
        self.text: str = getattr(event, "value", "")
        self.style: str | None = getattr(event, "style", None)
        self.is_flow = bool(getattr(event, "flow_style", False))
        self.is_sequence = isinstance(event, yaml.SequenceStartEvent)
        self.is_mapping = isinstance(event, yaml.MappingStartEvent)
        self.is_blank = isinstance(event, yaml.ScalarEvent) and not (self.text or self.style)

    @property
    def pairs(self) -> list[tuple["Node", "Node"]]:
        return list(zip(self.parts[::2], self.parts[1::2], strict=True))

    def pair(self, name: str) -> tuple["Node", "Node"] | None:
        return next((pair for pair in self.pairs if fold_name(pair[0].text) == fold_name(name)), None)

    def walk(self) -> Iterator["Node"]:
        yield self
        for part in self.parts:
            yield from part.walk()

    def as_plain(self) -> Any:
        if self.original:
            return self.original.as_plain()
        if self.is_mapping:
            return {str(key.as_plain()): value.as_plain() for key, value in self.pairs}
        return [part.as_plain() for part in self.parts] if self.is_sequence else None if self.is_blank else self.text


def _spelt(value: PlainValue, quote: str | None, is_inline: bool, says_true: bool = False) -> str:
    text = json.dumps(value) if says_true and isinstance(value, bool) else show_as_typed(value)
    if not text.isprintable():
        return json.dumps(text, ensure_ascii=False).translate(_ESCAPES)
    if quote == "'":
        return "'" + text.replace("'", "''") + "'"
    return json.dumps(text, ensure_ascii=False) if quote == '"' else as_scalar(text, is_inline)


# What JSON leaves as it is, but YAML refuses or takes for the end of a line.
_ESCAPES = {code: f"\\u{code:04x}" for code in (*range(0x7F, 0xA0), 0x2028, 0x2029, 0xFEFF, 0xFFFE, 0xFFFF)}


class YamlText:
    def __init__(self, text: str) -> None:
        self.text = text
        self.line_end: str = next(iter(re.findall("\r\n|[\r\n]", text)), "\n")
        self._line_starts = [len(text) - len(text.lstrip("\ufeff")), *(end.end() for end in LINE_END.finditer(text))]
        # With the comments that follow it.
        self._end_of_root = len(text)
        self.root = self._tree()
        self.is_like_json = self.root.is_flow and any(key.style == '"' for key in self.root.parts[:1])

    def _tree(self) -> Node:
        document, anchored = Node(None, 0, 0, None), dict[str | None, Node]()
        within = [document]
        for event in yaml_events(self.text.encode(errors="replace")):
            if isinstance(event, yaml.CollectionEndEvent):
                node, self._end_of_root = within.pop(), self._at(event.start_mark)
                is_bracketed = node.is_flow and self._at(event.end_mark) > self._at(event.start_mark)
                node.end = self._at(event.end_mark) if is_bracketed else node.parts[-1].end
            elif isinstance(event, yaml.NodeEvent):
                original = anchored.get(event.anchor) if isinstance(event, yaml.AliasEvent) else None
                node = Node(event, self._at(event.start_mark), self._at(event.end_mark), original)
                if node.style in ("|", ">"):
                    node.end = len(self.text[: node.end].rstrip())
                if not original:
                    anchored[event.anchor] = node
                within[-1].parts.append(node)
                within += [node] * isinstance(event, yaml.CollectionStartEvent)
        return next((node for node in document.parts if node.is_mapping), Node(None, 0, 0, None))

    def _at(self, mark: Any) -> int:
        return int(self._line_starts[mark.line] + mark.column)

    def past(self, pattern: re.Pattern[str], start: int) -> int:
        found = pattern.match(self.text, start)
        return found.end() if found else start

    def past_anchor(self, node: Node) -> int:
        return min(self.past(_ANCHOR, node.start), node.end)

    def start_of_line(self, position: int) -> int:
        return self._line_starts[bisect_right(self._line_starts, position, hi=len(self._line_starts) - 1) - 1]

    def end_of_line(self, position: int) -> int:
        return next(LINE_END.finditer(self.text, position)).start()

    def new_line_at(self, position: int) -> str:
        """A line end, and spaces up to the column of that position."""
        return self.line_end + " " * (position - self.start_of_line(position))

    def spelt(self, value: Any, is_inline: bool) -> str:
        """On one line, in the manner of this file."""
        if isinstance(value, dict):
            return "{" + ", ".join([self.spelt_pair(*pair, is_inline=True) for pair in value.items()]) + "}"
        if isinstance(value, list):
            return "[" + ", ".join([self.spelt(one, True) for one in value]) + "]"
        quote = '"' if self.is_like_json and not isinstance(value, int) else None
        return _spelt("" if value is None else value, quote, is_inline, says_true=self.is_like_json)

    def spelt_pair(self, key: str, value: Any, is_inline: bool) -> str:
        return f"{self.spelt(key, is_inline)}: {'' if value is None else self.spelt(value, is_inline)}"

    def overwriting(self, node: Node, text: str) -> Iterator[Edit]:
        start, end = self.past_anchor(node), node.end
        if node.style in ("|", ">"):
            # A comment may follow the header of a block.
            yield Edit(self.end_of_line(start), max(end, self.end_of_line(start)), "")
            end = self.past(_BLOCK_HEADER, start)
        yield Edit(start, end, " " * (node.is_blank and self.text[start - 1] != " ") + text)

    def replacing(self, node: Node, value: PlainValue, is_inline: bool) -> Iterator[Edit]:
        """A single value, in the quotes that the old one had."""
        quote = '"' if self.is_like_json and not isinstance(value, int) else node.style
        return self.overwriting(node, _spelt(value, quote, is_inline, node.text.lower() in ("true", "false")))

    def adding(self, mapping: Node, lines: list[str]) -> Edit:
        """At its end. In braces, each line is a pair."""
        if mapping.is_flow:
            end = mapping.parts[-1].end if mapping.parts else self.past_anchor(mapping) + 1
            return Edit(end, end, ", " * bool(mapping.parts) + ", ".join(lines))
        new_line = self.new_line_at(mapping.parts[0].start) if mapping.parts else self.line_end
        above = len(self.text[: self._end_of_root].rstrip()) if mapping is self.root else mapping.end
        if above <= self._line_starts[0]:
            return Edit(above, above, new_line.join(lines) + self.line_end)
        end = self.end_of_line(above)
        return Edit(end, end, new_line + new_line.join(lines))

    def unshared(self, changing: Collection[Node]) -> list[Edit]:
        """Writes out each alias that is one of these nodes or stands for one, so that nothing changes with them."""
        aliases = (node for node in self.root.walk() if node.original)
        shared = (alias for alias in aliases if alias in changing or alias.original in changing)
        return [Edit(alias.start, alias.end, self.spelt(alias.as_plain(), True)) for alias in shared]
