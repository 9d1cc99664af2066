"""The items of a YAML list, each with its comments, so that some can be taken out, moved or put in."""

import re
from dataclasses import dataclass, replace

from rulewright.sheets.yaml_text import Edit, Node, YamlText

_BLANKS_AND_COMMENTS = re.compile(r"(?:\s+|#[^\r\n]*)*")
_UP_TO_A_VALUE = re.compile(r"\s*:(?:(?:\s+|#[^\r\n]*)*&[\w-]+)?")
_GAP = re.compile(r"(?P<trail>[^\r\n]*(?=[\r\n])|)(?P<above>.*?)(?P<lead>(?:\r\n|[\r\n])?[ \t]*)", re.DOTALL)


@dataclass
class Item:
    """In a block, its `text` runs from its `-` to the end of its last line."""

    text: str
    start: int = 0
    # Whole lines of comment, or blank; each starts with the line end before it.
    above: str = ""
    # Spaces, after a line end if it starts a line. None for whatever is usual.
    lead: str | None = None
    comma: str = ","
    # The rest of its line, between brackets.
    trail: str = ""

    @property
    def starts_a_line(self) -> bool:
        return bool(self.lead and self.lead.strip(" \t"))


class ListLayout:
    def __init__(self, sheet: YamlText, key: Node, node: Node) -> None:
        self.sheet, self.key, self.node = sheet, key, node
        self.items: list[Item] = []
        # These hold what stands after the `[`, and before the `]`.
        self.opening, self.closing = Item(""), Item("", lead="")
        self.start, self.end = self._read_flow() if node.is_flow else self._read_block()

    def _read_block(self) -> tuple[int, int]:
        sheet = self.sheet
        start = end = sheet.end_of_line(sheet.past(_UP_TO_A_VALUE, self.key.end))
        for part in self.node.parts:
            dash = sheet.past(_BLANKS_AND_COMMENTS, end)
            item = Item(sheet.text[dash : sheet.end_of_line(part.end)], dash, comma="")
            _share_out(sheet.text[end:dash], self.opening, item)
            self.items.append(item)
            end = dash + len(item.text)
        return start, end

    def _read_flow(self) -> tuple[int, int]:
        text, start = self.sheet.text, self.sheet.past_anchor(self.node) + 1
        self.items = [Item(text[part.start : part.end], part.start) for part in self.node.parts]
        self.opening.start, self.closing.start = start, self.node.end - 1
        for earlier, later in zip([self.opening, *self.items], [*self.items, self.closing], strict=True):
            end = earlier.start + len(earlier.text)
            comma = self.sheet.past(_BLANKS_AND_COMMENTS, end)
            before, after = text[end:comma], text[comma + 1 : later.start]
            if text[comma] != ",":
                earlier.comma = ""
            elif not before.strip(" \t"):
                earlier.comma, before = before + ",", ""
            _share_out(before + after, earlier, later)
        return start, self.closing.start

    def remove(self, position: int) -> None:
        """Only a comment on a line that it has to itself goes with it. Remove them from first to last."""
        gone, later = self.items[position], (self.items[position + 1 : position + 2] or [self.closing])[0]
        later.above, gone.text = gone.above + later.above, ""
        if gone.starts_a_line and not later.starts_a_line and (later is not self.closing or later.above):
            later.lead = gone.lead
        elif gone.trail and not gone.starts_a_line:
            earlier = next((one for one in reversed(self.items[:position]) if one.text), None)
            if earlier and not earlier.trail:
                earlier.trail = gone.trail

    def rewriting(self, items: list[Item]) -> list[Edit]:
        """The list with these items: its own, changed or not, and new ones."""
        if not self.node.is_flow:
            usual = self.sheet.new_line_at(self.items[0].start)
            text = "".join([one.above + (one.lead or usual) + one.text for one in items]) + self.closing.above
            if items:
                return [Edit(self.start, self.end, text)]
            value = self.sheet.past(_UP_TO_A_VALUE, self.key.end)
            return [Edit(value, self.end, " []" + self.sheet.text[value : self.start] + text)]
        return [Edit(self.start, self.end, self._between_brackets(items))]

    def _between_brackets(self, items: list[Item]) -> str:
        old, closing = self.items, self.closing
        new_line = next((one.lead for one in reversed(old) if one.lead and one.starts_a_line), None)
        new_line = new_line or self.sheet.new_line_at(old[0].start if old else self.key.start + 2)
        is_one_a_line = (old[-1] if old else closing).starts_a_line
        usual = new_line if is_one_a_line else old[-1].lead if len(old) > 1 else " "
        first_lead = old[0].lead if old else new_line * is_one_a_line
        text, earlier = self.opening.trail, self.opening
        for item in items:
            if earlier is self.opening:
                lead = first_lead
            else:
                lead = (
                    usual if item.lead is None or (item.start == old[0].start and not item.starts_a_line) else item.lead
                )
            if (item.above or "#" in earlier.trail) and not replace(item, lead=lead).starts_a_line:
                lead = new_line
            has_comma = item is not items[-1] or bool(old and old[-1].comma)
            text += f"{item.above}{lead}{item.text}{(item.comma or ',') * has_comma}{item.trail}"
            earlier = item
        if (closing.above or "#" in earlier.trail) and not closing.starts_a_line:
            return text + closing.above + new_line
        text += f"{closing.above}{closing.lead}"
        return text if text.strip() else ""


def _share_out(gap: str, earlier: Item, later: Item) -> None:
    parts = _GAP.fullmatch(gap)
    assert parts
    earlier.trail, later.above, later.lead = earlier.trail + parts["trail"], parts["above"], parts["lead"]
