"""What stands beside a rule: its author's notes, and the mark of a house rule."""

from collections.abc import Container, Iterable, Iterator
from typing import Literal

from rulewright.comparing.outline import outline_of
from rulewright.model.values import Thing
from rulewright.notation.syntax import Node
from rulewright.reports.blocks import Cell, Paragraph
from rulewright.reports.links import MARK
from rulewright.reports.overview import assumptions
from rulewright.reports.rich_text import Rich


def mark(*nodes: Node | Thing | None) -> str:
    parts = (part for node in nodes if node for part in (node.walk() if isinstance(node, Node) else [node]))
    return MARK if any(part.span.house_rule for part in parts) else ""


def changers(thing: Thing) -> list[str]:
    """The house rules that wrote any part of it."""
    spans = (part.span for _, part in outline_of(thing).leaves() if part.span)
    return list(dict.fromkeys(filter(None, (span.house_rule for span in spans))))


def paragraphs(text: str | None, kind: Literal["plain", "aside"] = "plain") -> list[Paragraph]:
    """YAML's `>` leaves one line break between paragraphs, and its `|` leaves a blank line."""
    text = (text or "").strip()
    return [Paragraph(part.strip(), kind) for part in text.split("\n\n" if "\n\n" in text else "\n") if part.strip()]


def about(thing: Thing, kind: Literal["plain", "aside"] = "plain") -> Iterator[Paragraph]:
    yield from paragraphs(thing.notes.about, kind)
    if thing.notes.source:
        yield Paragraph(f"Source: {thing.notes.source}", "aside")


def assumed(text: str | None) -> list[Paragraph]:
    return [Paragraph(f"Assumption: {text}", "assumption")] if text else []


def stacked(*parts: Cell | None) -> Cell:
    """One under another."""
    kept = [part for part in parts if part and (isinstance(part, str) or part.elements)]
    plain = [part for part in kept if isinstance(part, str)]
    return "\n".join(plain) if len(plain) == len(kept) else Rich.joined(*kept)


def in_a_cell(words: Cell | None, *things: Thing, but: Container[str] = ()) -> Cell:
    """With the assumptions of its row under it."""
    notes = (f"Assumption: {text}" for text in assumptions(things) if text not in but)
    return stacked(words, *notes)


def has_notes(things: Iterable[Thing]) -> bool:
    return any(thing.notes.rule or thing.notes.about or thing.notes.source or assumptions([thing]) for thing in things)
