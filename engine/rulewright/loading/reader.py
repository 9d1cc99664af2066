"""Reads YAML into a tree, and reports what parses into something that its author cannot have meant."""

import re
from itertools import pairwise
from typing import Any, NamedTuple

import yaml

from rulewright import limits
from rulewright.loading.parsing import yaml_events
from rulewright.loading.tree import Dropped, Element, Entry, Mapping, Scalar, Sequence, is_empty, items_of, names_in
from rulewright.loading.yaml_advice import SPECIAL_INDENT, control_character, explain_bytes, explain_syntax, too_deep
from rulewright.notation.words import fold_name
from rulewright.problems import Code, Mistake, Report, Source, Span
from rulewright.problems.hints import in_quotes
from rulewright.problems.wording import quoted

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_NUMBERED_COMMENT = re.compile(r" #[0-9]")
_COMMENT = re.compile(" #")
_GREATER_THAN = re.compile(r"(?:&\S+\s+)?>[-+]?[0-9]")
_COLON = re.compile(r"\s*:")
_CONTENT = re.compile(r"[ \t]*(?=[^ \t#])")
_WORD_BEFORE_COLON = re.compile(r"(\w+)(?:\([^()]*\))?['\"]?:")
_COMMA_HINT = in_quotes("Put it in double quotes, or write each key on a line of its own.")


class Allowance:
    """What is left of the limits on all of a ruleset's files together."""

    def __init__(self) -> None:
        self.bytes = limits.FILE_BYTES
        self.nodes = limits.YAML_NODES


class _Anchored(NamedTuple):
    node: Element
    size: int
    height: int


def read_yaml(source: Source, report: Report, allowance: Allowance) -> Element:
    """The file's one document; Dropped, with the reason reported, if it cannot be read."""
    start = Span(source, 0, 0)
    try:
        return _Reader(source, report, allowance).document()
    except yaml.reader.ReaderError as error:
        report.note(explain_bytes(error, source), start)
    except yaml.MarkedYAMLError as error:
        mistake = explain_syntax(error, source)
        report.retract_line(mistake.span or start)
        report.note(mistake, start)
    except Mistake as refusal:
        report.note(refusal, start)
    words = (word for line in source.lines for word in _WORD_BEFORE_COLON.findall(line[:200]))
    return Dropped(start, frozenset(map(fold_name, words)))


class _Reader:
    def __init__(self, source: Source, report: Report, allowance: Allowance) -> None:
        self.source = source
        self.report = report
        self.allowance = allowance
        # Events, not composed nodes: the limits then hold before anything big is built.
        self.events = yaml_events(source.data)
        self.anchors: dict[str, _Anchored | None] = {}
        self.deepest = 0

    def document(self) -> Element:
        documents = []
        for event in self.events:
            if isinstance(event, yaml.DocumentStartEvent) and not is_empty(root := self.node(next(self.events), 1, "")):
                documents.append(root)
                if len(documents) > 1:
                    hint = "Take the `---` away, or move what follows it to a file of its own."
                    raise Mistake(Code.YAML_SYNTAX, "A second YAML document starts here.", hint, self.span(event))
        return documents[0] if documents else Mapping(Span(self.source, 0, 0), {})

    def span(self, event: Any, text: str = "") -> Span:
        return Span(self.source, event.start_mark.line, event.start_mark.column, text)

    def past_anchor(self, event: Any) -> tuple[int, int]:
        """The line and column at which a scalar itself starts. Its event starts at its anchor."""
        line, column = event.start_mark.line, event.start_mark.column
        if event.anchor and event.value:
            column += len(f"&{event.anchor}")
            while not (found := _CONTENT.match(self.source.line(line), column)) and line < event.end_mark.line:
                line, column = line + 1, 0
            column = found.end() if found else column
        return line, column

    def is_followed_by(self, event: Any, pattern: re.Pattern[str]) -> bool:
        return bool(pattern.match(self.source.line(event.end_mark.line), event.end_mark.column))

    def spend(self, event: Any, nodes: int, depth: int) -> None:
        self.allowance.nodes -= nodes
        self.deepest = max(self.deepest, depth)
        if self.allowance.nodes < 0:
            message = f"With aliases expanded, the ruleset is past the limit of {limits.YAML_NODES:,} nodes."
            raise Mistake(Code.LIMIT, message, span=self.span(event))
        if depth > limits.YAML_DEPTH:
            raise too_deep(self.span(event))

    def node(self, event: Any, depth: int, parent_key: str) -> Element:
        if isinstance(event, yaml.AliasEvent):
            return self.alias(event, depth)
        if not event.anchor:
            return self.content(event, depth, parent_key)
        self.anchors[event.anchor] = None
        nodes, deepest, self.deepest = self.allowance.nodes, self.deepest, depth
        node = self.content(event, depth, parent_key)
        self.anchors[event.anchor] = _Anchored(node, nodes - self.allowance.nodes, self.deepest - depth)
        self.deepest = max(self.deepest, deepest)
        return node

    def alias(self, event: Any, depth: int) -> Element:
        span = self.span(event, f"*{event.anchor}")
        if anchored := self.anchors.get(event.anchor):
            self.spend(event, anchored.size, depth + anchored.height)
            return anchored.node
        if event.anchor in self.anchors:
            self.report.error(span, Code.CIRCLE, f"{quoted(span.text)} stands inside the very thing that it copies.")
        else:
            message = (
                f"YAML reads {quoted(span.text)} as a copy of {quoted('&' + event.anchor)}, which is not above it."
            )
            self.report.error(span, Code.YAML_MISREAD, message, "Check its spelling; if it is text, put it in quotes.")
        return Dropped(span)

    def content(self, event: Any, depth: int, parent_key: str) -> Element:
        self.spend(event, 1, depth)
        if isinstance(event, yaml.ScalarEvent):
            node = self.scalar(event)
        elif isinstance(event, yaml.SequenceStartEvent):
            node = self.sequence(event, depth)
        else:
            node = self.mapping(event, depth, parent_key)
        if event.tag is None:
            return node
        hint = "Write `not` for the opposite of a condition, and put text that starts with `!` in quotes."
        return self.misread(node, self.span(event), "YAML takes a leading `!` for a tag, and drops it.", hint)

    def misread(self, node: Element, span: Span, message: str, hint: str) -> Dropped:
        self.report.error(span, Code.YAML_MISREAD, message, hint)
        return Dropped(span, names_in(node))

    def scalar(self, event: Any) -> Element:
        text = event.value
        node = Scalar(Span(self.source, *self.past_anchor(event), text, style=event.style or ""))
        if not event.style:
            if self.is_followed_by(event, _NUMBERED_COMMENT):
                node.cut_short = True
            if text and self.is_followed_by(event, _COMMENT):
                line, column = event.end_mark.line, event.end_mark.column + 1
                node.remark = Span(self.source, line, column, self.source.line(line)[column:].rstrip())
            if not text:
                node.empty = True
        elif event.style in ">|" and not text.strip():
            if _GREATER_THAN.match(self.source.line(event.start_mark.line), event.start_mark.column):
                hint = in_quotes('Put the range in quotes, as in `">5"`, or write `over 5`.')
                return self.misread(node, node.span, "YAML reads `>` as the start of a block of text.", hint)
            node.empty = True
        elif _CONTROL.search(text):
            self.report.note(control_character(self.span(event)), node.span)
            return Dropped(node.span)
        return node

    def sequence(self, start: Any, depth: int) -> Element:
        node = Sequence(self.span(start), [])
        while not isinstance(event := next(self.events), yaml.SequenceEndEvent):
            node.items.append(self.node(event, depth + 1, ""))
        for item, _ in pairwise(node.items if start.flow_style else ()):
            if not item.span.style and item.span.text.count("(") > item.span.text.count(")"):
                hint = in_quotes("Put it in double quotes, or write each item on a line of its own after `- `.")
                return self.misread(node, item.span, "Inside `[ ]`, YAML cuts this off at its comma.", hint)
        return node

    def mapping(self, start: Any, depth: int, parent_key: str) -> Element:
        node = Mapping(self.span(start), {})
        own: dict[str, Entry] = {}
        without_colon: list[Element] = []
        while not isinstance(event := next(self.events), yaml.MappingEndEvent):
            key = self.node(event, depth + 1, "")
            value = self.node(next(self.events), depth + 1, key.span.text)
            if is_empty(value):
                if start.flow_style and not self.is_followed_by(event, _COLON) and parent_key != "outcomes":
                    without_colon.append(key)
                value = value.but(span=key.span)
            if key.span.text == "<<" and not key.span.style:
                self.merge(node, key, value)
            elif self.is_new_key(own, key):
                node.entries[key.span.text] = own[key.span.text] = Entry(key, value)  # type: ignore[arg-type]
            else:
                node.lost |= names_in(key, value)
                node.damaged = True
        if not without_colon:
            return node
        cut = [value for key, value in own.values() if key.span[1:3] < without_colon[0].span[1:3]]
        if cut:
            return self.misread(node, cut[-1].span, "Inside `{ }`, YAML cuts this off at its comma.", _COMMA_HINT)
        hint = 'Put text in double quotes, as in `"{2d6}"`. A formula needs no braces, and a key needs `: ` after it.'
        return self.misread(node, node.span, "YAML reads these braces as a mapping with no values.", in_quotes(hint))

    def is_new_key(self, own: dict[str, Entry], key: Element) -> bool:
        if isinstance(key, Dropped):
            return False
        if not isinstance(key, Scalar) or not key.text.strip():
            self.report.error(key.span, Code.YAML_MISREAD, "YAML finds no plain key here.", "Put the key in quotes.")
        elif key.text[0].isspace() and key.text[0] != " ":
            raise Mistake(Code.YAML_MISREAD, *SPECIAL_INDENT, key.span)
        elif earlier := own.get(key.text):
            message = f"{quoted(key.text)} is already a key here, on line {earlier.key.span.line + 1}."
            self.report.error(key.span, Code.REPEATED_KEY, message, "Rename one of the two, or join them.")
        else:
            return True
        return False

    def merge(self, node: Mapping, key: Element, value: Element) -> None:
        for merged in items_of(value) or [value]:
            if isinstance(merged, Mapping):
                node.entries.update({text: entry for text, entry in merged.entries.items() if text not in node.entries})
                node.damaged |= merged.damaged
                node.lost |= merged.lost
                continue
            node.damaged = True
            if not isinstance(merged, Dropped):
                self.report.error(key.span, Code.WRONG_SHAPE, "`<<` copies the keys of a mapping, as in `<<: *name`.")
