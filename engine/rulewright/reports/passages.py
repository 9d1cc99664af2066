"""Fills in the placeholders of an author's `rule`."""

import ast
import re
from collections.abc import Iterator, Mapping
from types import MappingProxyType
from typing import TypeGuard

from rulewright.model.forms import By, Changed
from rulewright.model.ladders import Ladder, Step
from rulewright.model.passages import Passage
from rulewright.model.rules import Action, Outcome
from rulewright.model.values import Definition, Table, Thing, Value
from rulewright.notation.syntax import Arithmetic, Dice, Field, Lookup, Name, Node, Unary
from rulewright.notation.words import label_of
from rulewright.reports import commonmark
from rulewright.reports.links import MARK, capitalised
from rulewright.reports.outcome_ranges import cell_for, range_of
from rulewright.reports.prose import Prose
from rulewright.reports.rich_text import Rich

_BEFORE_A_SENTENCE = re.compile(r"(^|\w\w[.!?]\s+|\n\n)[*_]*\Z")
_REST_OF_A_WORD = re.compile(r"(?:[^\W_]|%)*")


def fill(
    what: Thing | Passage, prose: Prose, scores: Mapping[Thing, str] = MappingProxyType({}), level: int = 4
) -> Rich:
    """`prose` links what is named, and `scores` follow their titles. `level` is that of its largest heading."""
    passage = what if isinstance(what, Passage) else what.notes.rule
    if not passage:
        return Rich(())
    between = [""]
    for part in passage.parts:
        between[-1:] = [between[-1] + part] if isinstance(part, str) else [between[-1], ""]
    filling, blanks = _Filling(passage, prose, scores), []
    for at, node in enumerate(passage.placeholders):
        words, is_changed = filling.placeholder(node)
        if _BEFORE_A_SENTENCE.search("-" * bool(at) + between[at]) and filling.is_a_title(node):
            words = capitalised(words)
        if is_changed and (rest := _REST_OF_A_WORD.match(between[at + 1])):
            words, between[at + 1] = words + rest[0] + MARK, between[at + 1][rest.end() :]
        blanks.append(words)
    return commonmark.read(between, blanks, level)


def _is_a_sum(node: Node) -> TypeGuard[Arithmetic]:
    return isinstance(node, Arithmetic) and node.rest[0][0] in (ast.Add, ast.Sub)


class _Filling(Prose):
    """Writes out what is only figures and dice. All else keeps its title."""

    def __init__(self, passage: Passage, outer: Prose, scores: Mapping[Thing, str]) -> None:
        super().__init__(outer.analysis)
        self.outer, self.scores = outer, scores
        setting = self.analysis.passages[passage]
        owner, self.action = setting.owner, setting.action
        outcomes = self.action.outcomes if self.action else ()
        self.outcome = next((one for one in outcomes if self._is_part_of(owner, one)), None)
        self._meanings: dict[Definition, Node | None] = {}

    def _is_part_of(self, owner: object, outcome: Outcome) -> bool:
        return owner in (outcome, *outcome.steps, *(self.action.own_effects(outcome) if self.action else ()))

    def placeholder(self, node: Node) -> tuple[str, bool]:
        """Its words, and whether a house rule has changed them."""
        if node in self.analysis.stale:
            return label_of(node.span.written), True
        named = self.references.get(node.result if isinstance(node, Field) else node)
        if isinstance(named, Outcome) and isinstance(node, Field) and self.action:
            words = range_of(self.analysis, self.action, named, in_words=True) or "any roll"
            # A threshold beside it may be what has moved.
            return words, any(one.at and one.at.house_rule for one in self.action.outcomes)
        if isinstance(node, Name) and isinstance(named, Outcome):
            return named.title, False
        if isinstance(node, Name) and isinstance(named, Table | Ladder | Action):
            return self.titled(named), False
        behind = list(self._written_out(node))
        for part in (*node.walk(), *behind):
            thing = self.references.get(part)
            if isinstance(thing, Definition) and thing.role in ("effect", "roll") and self.is_a_title(part):
                self.outer.mention(thing, thing.title)  # Prose has words of its own for these.
        return self.say(self.in_place(node)), any(part.span.house_rule for part in behind)

    def is_a_title(self, node: Node) -> bool:
        return isinstance(node, Name) and node not in self.analysis.stale and not self.stands_for(node)

    def _written_out(self, formula: Node) -> Iterator[Node]:
        """All that its names and lookups are replaced by."""
        for node in formula.walk():
            if other := self.stands_for(node) if isinstance(node, Name) else self._cell(node):
                yield from (*other.walk(), *self._written_out(other))

    def mention(self, thing: Thing, words: str) -> str:
        said = self.outer.mention(thing, words)
        return f"{said} [{self.scores[thing]}]" if thing in self.scores else said

    def constant(self, node: Node) -> Value:
        return super().constant(self._cell(node) or node)

    def in_place(self, node: Node) -> Node:
        cell = self._cell(node)
        node = self.in_place(cell) if cell and self._is_fixed(cell) else super().in_place(node)
        if _is_a_sum(node) and self._is_fixed(node) and _is_a_sum(first := self.in_place(node.first)):
            return Arithmetic(node.span, first.first, (*first.rest, *node.rest))  # So that its figures are gathered.
        return node

    def stands_for(self, name: Name) -> Node | None:
        thing = self.references.get(name)
        if not isinstance(thing, Definition) or thing.parameters is not None:
            return None
        if thing not in self._meanings:
            self._meanings[thing] = self._meaning(thing)
        return self._meanings[thing]

    def _meaning(self, value: Definition) -> Node | None:
        node = value.value.value if isinstance(value.value, Changed) else value.value
        if cell := self._row_at_hand(node):
            return cell
        return node if self._is_fixed(node) or self._leads_to_a_row(value.value) else None

    def _row_at_hand(self, node: Node) -> Node | None:
        if isinstance(node, By) and self.action and self.outcome:
            return cell_for(self.analysis, self.action, self.outcome, node)
        return None

    def _leads_to_a_row(self, node: Node) -> bool:
        """Through other names for it, and what house rules have done to it."""
        if isinstance(node, Changed):
            return self._leads_to_a_row(node.old.value)
        if isinstance(node, Name) and isinstance(named := self.references.get(node), Definition):
            return self._leads_to_a_row(named.value)
        return bool(self._row_at_hand(node))

    def _is_fixed(self, node: Node) -> bool:
        """Whether it is only constants and dice."""
        if isinstance(node, Dice) or self.constant(node) is not None:
            return True
        if isinstance(node, Arithmetic | Unary):
            return all(map(self._is_fixed, node.children()))
        other = self.stands_for(node) if isinstance(node, Name) else self._cell(node)
        return bool(other and self._is_fixed(other))

    def _cell(self, node: Node) -> Node | None:
        """The one that a lookup with fixed keys comes to, unless it can lead back to its own table."""
        lookup = node.result if isinstance(node, Field) else node
        if not (isinstance(lookup, Lookup) and isinstance(table := self.references.get(lookup.table), Table)):
            return None
        across = (
            node.name.span.written
            if isinstance(node, Field)
            else self.constant(lookup.column)
            if lookup.column
            else None
        )
        found = (
            0 if not index else None if key is None or isinstance(key, Step) else index.find(key)
            for index, key in ((table.index, self.constant(lookup.key)), (table.columns, across))
        )
        row, column = found
        cell = None if row is None or column is None else table.rows[row].cells[column]
        return None if cell in self.analysis.leading_round else cell
