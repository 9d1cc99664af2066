"""Writes a list into the text of a sheet, in the manner that it has there."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from rulewright.model.lists import NAME
from rulewright.model.showing import show_as_typed
from rulewright.model.values import Value
from rulewright.model.written_lists import Written, several_in, written_entries
from rulewright.notation.words import fold_name, fold_word
from rulewright.problems import Mistake
from rulewright.sheets.list_layout import Item, ListLayout
from rulewright.sheets.revised_lists import Origins, RevisedList, matched
from rulewright.sheets.yaml_text import Edit, Node, YamlText, edited

_WIDTH = 100
# YAML allows a key 1,024 characters, and an escape takes six.
_LONGEST_KEY = 160


@dataclass
class _Run:
    """Neighbours that are written as one item. `source` is the position of the item that they come from."""

    word: Value
    values: Mapping[str, Value]
    times: int = 1
    source: int | None = None

    @property
    def counted_word(self) -> Value:
        return self.word if self.times == 1 else f"{show_as_typed(self.word)}*{self.times}"

    @property
    def needs_name(self) -> bool:
        """Only after `name` is a word taken as it stands."""
        word = show_as_typed(self.word)
        is_no_key = bool(self.values) and (len(word) > _LONGEST_KEY or word == "<<")
        return is_no_key or not word or several_in(str(word)) != (word, 1)

    def as_plain(self, uses_names: bool) -> Value:
        if self.needs_name or (uses_names and self.values and self.times == 1):
            return {NAME: self.word, **self.values}
        return {show_as_typed(self.counted_word): dict(self.values)} if self.values else self.counted_word


def _each_in(entries: list[Value]) -> list[_Run]:
    """Of a plain list, where a word is one entry whatever it ends in."""
    return [
        _Run(one[NAME], {key: value for key, value in one.items() if key != NAME})
        if isinstance(one, dict)
        else _Run(one, {})
        for one in entries
    ]


def _joined(entries: list[_Run], may_count: bool) -> list[_Run]:
    """What is gained joins its like before it. Items that stood apart stay apart."""
    runs: list[_Run] = []
    for entry in entries:
        last = runs[-1] if runs else None
        is_alike = last and (last.word, last.values) == (entry.word, entry.values) and not entry.needs_name
        is_counted = may_count and isinstance(entry.word, str)  # `1*2` would read as a sum.
        if last and is_alike and (is_counted if entry.source is None else entry.source == last.source):
            last.times += 1
        else:
            runs.append(entry)
    return runs


def _spelt(sheet: YamlText, entry: Value, is_inline: bool) -> str:
    if isinstance(entry, dict) and len(entry) == 1 and not is_inline:
        return sheet.spelt_pair(*next(iter(entry.items())), is_inline=False)
    return sheet.spelt(entry, is_inline)


def lines_for_list(sheet: YamlText, name: str, entries: list[Value]) -> list[str]:
    """For a sheet that lacks it. Only a few single words go on one line."""
    items = [run.as_plain(sheet.is_like_json) for run in _joined(_each_in(entries), not sheet.is_like_json)]
    line = sheet.spelt_pair(name, items, True)
    is_brief = len(line) <= _WIDTH and not any(isinstance(item, dict) or " " in str(item) for item in items)
    if sheet.root.is_flow or is_brief or not items:
        return [line]
    return [f"{name}:", *(f"  - {_spelt(sheet, item, False)}" for item in items)]


class ListText:
    """The `node` under a `key` of the sheet, and the entries that it is to have."""

    def __init__(self, sheet: YamlText, key: Node, node: Node, entries: list[Value]) -> None:
        self.sheet, self.key, self.node = sheet, key, node
        self.written, wanted = _written_in(node), _each_in(entries)
        sources = [at for at, one in enumerate(self.written) for _ in range(one.times)]
        if isinstance(entries, RevisedList) and len(entries.before) == len(sources):
            before, origins = _each_in(entries.before), entries.origins
        else:
            before = [_Run(self.written[at].word, self.written[at].values) for at in sources]
            origins = _likely_origins(before, wanted)
        # What each item says now.
        self.old = {at: replace(one, times=self.written[at].times) for at, one in zip(sources, before, strict=True)}
        self.uses_names = sheet.is_like_json or any(map(_has_name, node.parts))
        traced = [
            replace(one, source=None if at is None else sources[at]) for one, at in zip(wanted, origins, strict=True)
        ]
        self.runs = _joined(traced, may_count=not self.uses_names)
        # Where an item is split, its text and its comment stay with those that did not change.
        ranked = sorted(self.runs, key=lambda run: bool(self._changed_values(run)))
        self.heirs = {run.source: run for run in reversed(ranked) if run.source is not None}

    def changing(self) -> set[Node]:
        order = [run.source for run in self.runs if run.source is not None]
        are_in_place = self.node.is_sequence and order == sorted(order)
        staying = {at for at, run in self.heirs.items() if are_in_place and self._is_as_it_was(run)}
        return {
            self.node,
            *(one for at, part in enumerate(self.node.parts) if at not in staying for one in part.walk()),
        }

    def edits(self) -> Iterator[Edit]:
        if not self.node.is_sequence:
            yield from self._in_place_of_a_scalar()
            return
        layout = ListLayout(self.sheet, self.key, self.node)
        for position in range(len(layout.items)):
            if position not in self.heirs:
                layout.remove(position)
        yield from layout.rewriting([self._item(run, layout) for run in self.runs])

    def _in_place_of_a_scalar(self) -> Iterator[Edit]:
        sheet, node, is_inline = self.sheet, self.node, self.sheet.root.is_flow
        items = [self._afresh(run) for run in self.runs]
        words = ", ".join([show_as_typed(item) for item in items if not isinstance(item, dict)])
        if node.is_blank and not is_inline:
            end, dash = sheet.end_of_line(node.end), sheet.new_line_at(self.key.start) + "  - "
            yield Edit(end, end, "".join([dash + _spelt(sheet, item, False) for item in items]))
        elif node.text and items and words.isprintable() and '"' not in words and _are_just(words, items):
            yield from sheet.replacing(node, words, is_inline)
        else:
            yield from sheet.overwriting(node, sheet.spelt(items, True))

    def _item(self, run: _Run, layout: ListLayout) -> Item:
        old = None if run.source is None else layout.items[run.source]
        if old and run.source is not None and self.heirs[run.source] is run:
            item = replace(old, text=edited(old.text, self._updating(self.node.parts[run.source], run), old.start))
        else:
            item = Item("- " * (not self.node.is_flow) + _spelt(self.sheet, self._afresh(run), self.node.is_flow))
        if old:
            # The lines above an item that is split stay above it all.
            item.above, old.above = old.above, ""
        return item

    def _updating(self, node: Node, run: _Run) -> Iterator[Edit]:
        assert run.source is not None
        sheet, old, is_inline = self.sheet, self.old[run.source], self.node.is_flow
        if self._is_as_it_was(run):
            return
        entry = self._afresh(run)
        if not isinstance(entry, dict) and not node.is_mapping:
            yield from sheet.replacing(node, entry, is_inline)
            return
        loses_values = not set(map(fold_name, old.values)) <= set(map(fold_name, run.values))
        if not old.values or loses_values or node.pair("<<") or not _is_same(old.word, run.word):
            yield from sheet.overwriting(node, _spelt(sheet, entry, is_inline))
            return
        word, inner = node.pairs[0]
        if old.times != run.times:
            yield from sheet.replacing(word, self._as_spelt(run).counted_word, node.is_flow)
        holder, added = inner if inner.is_mapping else node, []
        for name, value in self._changed_values(run).items():
            pairs = holder.pairs[holder is node and not _has_name(node) :]
            if found := next((old for key, old in pairs if fold_name(key.text) == fold_name(name)), None):
                yield from sheet.replacing(found, value, holder.is_flow)
            else:
                added.append(sheet.spelt_pair(name, value, holder.is_flow))
        if added:
            yield sheet.adding(holder, added)

    def _as_spelt(self, run: _Run) -> _Run:
        """With its word as the sheet has it."""
        if run.source is None or not (isinstance(run.word, str) and run.word == self.old[run.source].word):
            return run
        return replace(run, word=self.written[run.source].word)

    def _afresh(self, run: _Run) -> Value:
        return self._as_spelt(run).as_plain(self.uses_names)

    def _changed_values(self, run: _Run) -> dict[str, Value]:
        stated = {} if run.source is None else self.old[run.source].values
        old = {fold_name(name): value for name, value in stated.items()}
        return {name: value for name, value in run.values.items() if not _is_same(old.get(fold_name(name)), value)}

    def _is_as_it_was(self, run: _Run) -> bool:
        old = self.old[run.source or 0]
        is_alike = (old.times, len(old.values)) == (run.times, len(run.values)) and _is_same(old.word, run.word)
        return is_alike and not self._changed_values(run)


def _written_in(node: Node) -> list[Written]:
    """One for each item. The page may save over a list that the rules refuse, and what is no entry counts for none."""

    def read(given: Any) -> list[Written]:
        try:
            return list(written_entries(given))
        except Mistake:
            return [Written("", {}, 0)]

    return [read([part.as_plain()])[0] for part in node.parts] if node.is_sequence else read(node.as_plain())


def _has_name(item: Node) -> bool:
    return item.is_mapping and any(key.text == NAME and not value.is_mapping for key, value in item.pairs)


def _is_same(old: Value, new: Value) -> bool:
    return old is not None and show_as_typed(old) == show_as_typed(new)


def _are_just(words: str, items: list[Value]) -> bool:
    """Whether text with commas in it reads as these items."""
    return words.split(", ") == [None if isinstance(item, dict) else show_as_typed(item) for item in items] and (
        words.count(",") == len(items) - 1
    )


def _likely_origins(before: list[_Run], after: list[_Run]) -> Origins:
    return matched(*([fold_word(show_as_typed(one.word)) for one in side] for side in (before, after)))
