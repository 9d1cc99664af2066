"""Rows that are drawn from a table without being put back."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from rulewright.domains.types import NUMERIC
from rulewright.evaluation.frames import Frame
from rulewright.evaluation.lookups import TableRow, row_at, row_for
from rulewright.model.pools import Compound, WordPool, in_a_row, pool_of
from rulewright.model.showing import show_value
from rulewright.model.values import Table, Value
from rulewright.notation.dice import plain_die
from rulewright.notation.syntax import Node

_ROWS_TO_AN_EVALUATION = 20


class Hand(Compound):
    """Odds has a twin whose cards are not yet known."""

    def __init__(self, frame: Frame, table: Table) -> None:
        self.frame = frame
        self.table = table

    def cards(self) -> list[TableRow]:
        """In the order drawn."""
        raise NotImplementedError

    def cards_to_list(self) -> list[TableRow]:
        return self.cards()

    def holds_numbers(self, position: int) -> bool:
        return self.frame.run.analysis.columns[self.table, position].kind in NUMERIC

    def column(self, position: int) -> Value:
        return self.pool_from(self.cards(), position)

    def pool_from(self, cards: list[TableRow], position: int) -> Value:
        cells = [self.frame.run.settle(card.cell(position)) for card in cards]
        return pool_of([+cell for cell in cells]) if self.holds_numbers(position) else WordPool.of(cells)

    def read(self, field: str, blank: Value) -> Value:
        columns: Any = self.table.columns
        return self.column(columns.find(field))

    def shown(self) -> str:
        return in_a_row([show_value(self.frame.run.settle(card.shown())) for card in self.cards()])


class DealtHand(Hand):
    def __init__(self, frame: Frame, table: Table, cards: list[TableRow]) -> None:
        super().__init__(frame, table)
        self._cards = cards

    def cards(self) -> list[TableRow]:
        return self._cards


def dealt(frame: Frame, table: Table, size: int, node: Node) -> DealtHand:
    assert table.rolling
    copies, cards = table.rolling.copies, []
    rows = _from_a_deck(frame, table, list(copies), node) if copies else _rolled_until_new(frame, table)
    for _ in range(size):
        cards.append(card := next(rows))
        if not table.columns:
            card.cell(0)
    return DealtHand(frame, table, cards)


def _from_a_deck(frame: Frame, table: Table, left: list[int], node: Node) -> Iterator[TableRow]:
    run = frame.run
    while True:
        run.spend(1 + len(left) // _ROWS_TO_AN_EVALUATION)
        face = run.throw_for(table, partial(run.throw, 1, plain_die(sum(left)), None, node))
        position = 0
        while (face := face - left[position]) > 0:
            position += 1
        left[position] -= 1
        yield row_at(table, frame, position, None)


def _rolled_until_new(frame: Frame, table: Table) -> Iterator[TableRow]:
    taken = set()
    while True:
        frame.run.spend(1)
        position, key = row_for(table, frame)
        if position not in taken:
            taken.add(position)
            yield row_at(table, frame, position, key)
