"""What is drawn, for odds. Of a hand from a table, only what has been asked of it is known."""

from collections import Counter
from collections.abc import Iterable
from functools import partial
from itertools import repeat
from math import comb
from typing import Any

from rulewright.evaluation.frames import Frame
from rulewright.evaluation.hands import Hand
from rulewright.evaluation.lookups import TableRow
from rulewright.model.lists import Entries, ListEntry
from rulewright.model.pools import WordPool
from rulewright.model.values import Table, Value
from rulewright.notation.syntax import Node
from rulewright.notation.words import fold_word
from rulewright.odds.dice.decks import Deck, Sight, hand_spread
from rulewright.odds.dice.summaries import Summary
from rulewright.odds.explore.branching import Asked, Branch, by_earlier_answers
from rulewright.odds.explore.pools import UnrolledPool


class UndealtHand(Hand):
    def __init__(self, frame: Frame, table: Table, deck: Deck, branch: Branch) -> None:
        super().__init__(frame, table)
        self.deck = deck
        self.branch = branch
        self._asked: dict[Sight, Asked] = {}
        # By row and copy, so that each card works a cell out once.
        self._cards: dict[tuple[int, int], TableRow] = {}

    def ask(self, sight: Sight) -> Value:
        if sight not in self._asked:
            branch, sights = self.branch, (*self._asked, sight)
            spreads = branch.memo.once(
                (self.deck, sights), lambda: by_earlier_answers(hand_spread(self.deck, sights, branch.budget))
            )
            self._asked[sight] = Asked(sight, branch.variable(spreads[branch.answers(self._asked.values())]))
        return self._asked[sight].answer

    def _listed(self, kind: Any) -> list[TableRow]:
        rows = self.branch.settle(self.ask(Sight(tuple(range(len(self.table.rows))), 0, self.deck.drawn, kind)))
        copies, cards = Counter[int](), []
        for row in rows:
            copies[row] += 1
            cards.append(self._cards.setdefault((row, copies[row]), TableRow(self.table, self.frame, row, None)))
        return cards

    def cards(self) -> list[TableRow]:
        return self._listed("order")

    def cards_to_list(self) -> list[TableRow]:
        return self._listed("order" if self.frame.run.minds_order else "faces") if self.deck.drawn else []

    def column(self, position: int) -> Value:
        run: Any = self.frame.run
        is_in_order = run.minds_order and not self.table.columns and self.table in run.analysis.listed_hands
        if is_in_order or not self.deck.drawn:
            return self.pool_from(self.cards_to_list(), position)
        cells = [row.cells[position] for row in self.table.rows]
        if run.branch.memo.once(("rolled", self.table, position), lambda: any(map(run.lowered.varies, cells))):
            pool = self.pool_from(self._listed("faces"), position)
        else:
            run.spend(len(cells) // 10)
            face = (lambda cell: +cell) if self.holds_numbers(position) else fold_word
            faces = [
                face(self.frame.read(cell)) if weight else None
                for cell, weight in zip(cells, self.deck.weights, strict=True)
            ]
            pool = UnrolledPool(self.branch, _Column(self, tuple(faces)))
        if self.holds_numbers(position):
            return pool
        return WordPool(pool, lambda: [run.settle(card.cell(position)) for card in self.cards()])


class _Column:
    """A face for each row that can be drawn."""

    def __init__(self, hand: UndealtHand, faces: tuple[Value, ...]) -> None:
        self.hand = hand
        self.faces = faces
        self.size = hand.deck.drawn

    def possible_faces(self) -> Iterable[Value]:
        return set(self.faces) - {None}

    def ask(self, summary: Summary) -> Value:
        return self.hand.ask(Sight(self.faces, *summary[1:]))


def drawn_from(branch: Branch, members: Iterable[Value], count: int, node: Node, minds_order: bool) -> list[Value]:
    """Those that are alike are one branch. Where nothing can tell their order, so are all orders."""
    left, drawn = dict[Value, int](), list[Value]()
    for one, copies in members.stacks if isinstance(members, Entries) else zip(members, repeat(1)):
        left[one] = left.get(one, 0) + copies
    branch.budget.spend(len(left) + 3 * count)
    if minds_order or not all(isinstance(one, ListEntry) and not (one.values or one.row) for one in left):
        for _ in range(count):
            drawn.append(branch.choose(node, lambda: [pair for pair in left.items() if pair[1]]))
            left[drawn[-1]] -= 1
        return drawn
    if count == 1:
        return [branch.choose(node, lambda: list(left.items()))]
    rest = sum(left.values())
    for one, copies in left.items():
        rest, wanted = rest - copies, count - len(drawn)
        if wanted:
            drawn += [one] * branch.choose(node, partial(_ways_to_take, wanted, copies, rest))
    return drawn


def _ways_to_take(wanted: int, copies: int, others: int) -> list[tuple[int, int]]:
    """For each number of the `copies` that can be among those `wanted`."""
    numbers = range(max(0, wanted - others), min(wanted, copies) + 1)
    return [(number, comb(copies, number) * comb(others, wanted - number)) for number in numbers]
