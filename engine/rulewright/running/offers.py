"""The answers that are on offer when a question is asked, and how a player writes them."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from math import ceil, floor
from typing import NamedTuple

from rulewright.evaluation.frames import Frame
from rulewright.model.characters import Group
from rulewright.model.lists import Entries, ListEntry
from rulewright.model.pools import WordPool, pool_of, shown
from rulewright.model.questions import Question, Several
from rulewright.model.showing import show_as_typed
from rulewright.model.values import Kind, Value
from rulewright.notation.dice import whole_count
from rulewright.notation.numbers import parse_number, tidy
from rulewright.notation.words import fold_word, parse_flag
from rulewright.problems import Code, Mistake
from rulewright.problems.wording import all_of, joined

# One of the items; or, where several are taken, a tuple of them in their first order.
Answer = Value

NONE = "none"


class Offer(NamedTuple):
    """Items that are alike are one answer. `take` is the least and the most of them, where several are taken."""

    kind: Kind
    items: Sequence[Value]
    take: tuple[int, int] | None = None
    # Of a list, the items are the labels of these.
    entries: Entries | None = None

    def answers(self) -> Iterator[Answer]:
        """The fewest items first."""
        if not self.take:
            yield from self.items if isinstance(self.items, range) else dict.fromkeys(self.items)
            return
        counts = list(Counter(self.items).items())
        for size in range(self.take[0], self.take[1] + 1):
            yield from map(self._in_order, _selections(counts, size, 0, len(self.items)))

    @property
    def only(self) -> Answer | None:
        """Its answer, if it has just one."""
        if not self.take:
            first, *others = islice(self.answers(), 2)
            return None if others else first
        least, most = self.take
        is_forced = least == most and (least in (0, len(self.items)) or len(set(self.items)) == 1)
        return tuple(self.items[:least]) if is_forced else None

    def value_of(self, answer: Answer) -> Value:
        """As formulas read it."""
        if self.entries:
            left, taken = Counter(answer if self.take else [answer]), []
            for label, entry in zip(self.items, self.entries, strict=True):
                left[label] -= 1
                taken += [entry] * (left[label] >= 0)
            return Entries(taken) if self.take else taken[0]
        if not self.take:
            return answer
        return {Kind.CHARACTER: Group, Kind.NUMBER: pool_of}.get(self.kind, WordPool.of)(list(answer))

    def labels_of(self, entries: Sequence[ListEntry]) -> tuple[str, ...]:
        positions = self.entries.positions_of(entries) if self.entries else [None] * len(entries)
        return tuple([one.name if at is None else self.items[at] for one, at in zip(entries, positions, strict=True)])

    def spelt(self, answer: Answer) -> str:
        return ("+".join(map(spelt, answer)) or NONE) if self.take else spelt(answer)

    def parsed(self, typed: str) -> Answer | None:
        """None if it is not on offer."""
        item_called = self._reader()
        whole = item_called(typed)
        if not self.take:
            return whole
        parts = [whole] if whole is not None else list(map(item_called, typed.split("+")))
        return self.admitted(() if whole is None and fold_word(typed.strip()) == NONE else tuple(parts))

    def admitted(self, answer: Answer) -> Answer | None:
        """None if it is not on offer."""
        if not self.take:
            return self.parsed(answer) if isinstance(answer, str) else answer if answer in self.items else None
        item_called = self._reader()
        items = [item_called(one) if isinstance(one, str) else one for one in answer]
        fits = self.take[0] <= len(items) <= self.take[1] and not Counter(items) - Counter(self.items)
        return self._in_order(items) if fits else None

    def preferred(self, wishes: str | tuple[Value, ...]) -> Answer | None:
        """Of a default for several: the first of them that are on offer, up to as many as may be taken."""
        assert self.take
        if isinstance(wishes, str) and (answer := self.parsed(wishes)) is not None:
            return answer
        left, taken, item_called = Counter(self.items), [], self._reader()
        for wish in wishes.split("+") if isinstance(wishes, str) else wishes:
            item = item_called(wish) if isinstance(wish, str) else wish
            left[item] -= 1
            taken += [item] * (left[item] >= 0)
        return self.admitted(tuple(taken[: self.take[1]]))

    def described(self, in_full: bool = False) -> str:
        """To follow "The answer is"."""
        if isinstance(self.items, range):
            return f"a whole number from {self.items[0]} to {self.items[-1]}"
        words = [f"`{spelt(item)}`" for item in (self.items if self.take else dict.fromkeys(self.items))]
        join = all_of if in_full else joined
        if not self.take:
            return join(words, "or")
        least, most = self.take
        many = str(least) if least == most else "any" if (least, most) == (0, len(self.items)) else f"{least} to {most}"
        return f"{many} of {join(words, 'and')}, joined by `+`" + f"; or `{NONE}`" * (least == 0)

    def _reader(self) -> Callable[[str], Value]:
        """It gives the item that was typed, or None."""
        if self.kind is Kind.FLAG:
            return lambda typed: {"y": True, "n": False}.get(typed.strip().lower(), parse_flag(typed))
        if self.kind is Kind.NUMBER:
            return self._number_called
        items = {fold_word(spelt(item)): item for item in reversed(dict.fromkeys(self.items))}
        return lambda typed: items.get(fold_word(typed.strip()))

    def _number_called(self, typed: str) -> Value:
        number = parse_number(typed)
        is_listed = type(number) is int or (number is not None and not isinstance(self.items, range))
        return number if is_listed and number in self.items else None

    def _in_order(self, taken: Sequence[Value]) -> Answer:
        left, found = Counter(taken), []
        for item in self.items:
            if left[item]:
                left[item] -= 1
                found.append(item)
        return tuple(found)


def spelt(item: Value) -> str:
    return str(show_as_typed(shown(item)))


def _selections(counts: list[tuple[Value, int]], size: int, start: int, left: int) -> Iterator[tuple[Value, ...]]:
    """Of the `left` items that are counted from `start` on."""
    if not size:
        yield ()
    while 0 < size <= left:
        item, count = counts[start]
        start, left = start + 1, left - count
        for taken in range(min(count, size), 0, -1):
            yield from ((item,) * taken + rest for rest in _selections(counts, size - taken, start, left))


def offer_of(frame: Frame, question: Question) -> Offer | None:
    """None where it is not asked."""
    if question.test and not frame.read(question.test):
        return None
    kind, found = _items(frame, question)
    entries, items = (found, found.labels) if isinstance(found, Entries) else (None, found)
    frame.run.spend(len(items) if entries else 0)
    if question.take:
        return Offer(kind, items, _how_many(frame, question.take, len(items)), entries)
    if not items:
        hint = "Give it an `if`, so that it is asked only where there is something to pick."
        raise Mistake(Code.BAD_QUESTION, f"`{question.answer.name}` has no answer on offer here.", hint, question.span)
    return Offer(kind, items, None, entries)


def _items(frame: Frame, question: Question) -> tuple[Kind, Sequence[Value] | Entries]:
    settle, conditions = frame.run.settle, question.conditions
    if question.choices and question.choices.choices:
        choices = question.choices.choices.values()
        offered = tuple([choice for choice in choices if not conditions or frame.read(conditions[choice])])
        return question.choices.type.kind, offered
    if question.max:
        low = ceil(settle(frame.read(question.min))) if question.min else 0
        return Kind.NUMBER, range(low, floor(settle(frame.read(question.max))) + 1)
    if not question.source:
        return Kind.FLAG, (True, False)
    source = frame.read(question.source)
    if isinstance(source, Entries):
        return Kind.TEXT, source
    if isinstance(source, Group | WordPool):
        return Kind.CHARACTER if isinstance(source, Group) else Kind.TEXT, tuple(source)
    return Kind.NUMBER, tuple(map(tidy, source.faces))


def _how_many(frame: Frame, take: Several, offered: int) -> tuple[int, int]:
    least, most = take.least, offered if take.most is None else take.most
    if take.exactly:
        try:
            least = most = whole_count(frame.run.settle(frame.read(take.exactly)), "things to take")
        except Mistake as mistake:
            mistake.span = mistake.span or take.exactly.span
            raise
    return min(least, offered), min(most, offered)
