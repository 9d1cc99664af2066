"""The values of a pass that are still to be read when the machine stops, in a form that can be part of a state."""

from collections.abc import Callable, Container, Iterator, Mapping
from functools import partial
from operator import pos
from typing import Any, NamedTuple

from rulewright.domains.types import SCALAR
from rulewright.evaluation.frames import START, WORLD, CallFrame, Frame
from rulewright.evaluation.hands import DealtHand, Hand
from rulewright.evaluation.lookups import TableRow
from rulewright.evaluation.sheet_frames import SheetFrame
from rulewright.model.characters import Who
from rulewright.model.lists import Entries, ListEntry, Tag, Trait
from rulewright.model.pools import Compound, Faces, HasParts, WordPool, pool_of
from rulewright.model.rules import ME, Input
from rulewright.model.values import Kind, Table, Thing, Value
from rulewright.odds.explore.counted_pools import Tests, faces_as_counted
from rulewright.odds.explore.liveness import Liveness, is_worked_out_once
from rulewright.odds.explore.pools import UnrolledPool
from rulewright.problems import Mistake
from rulewright.running.offers import Answer, Offer

# By a value's symbol; for another character's, by that character and the symbol; and under START, the sheets as the
# pass found them, if something that has yet to be worked out reads them.
Live = Mapping[Any, Value]
# While a step's call runs, this key has that step and the fields that will be read. The step's own
# value is then the Parts that have been gathered so far.
GATHERING = object()


class _Pool(NamedTuple):
    faces: tuple[Value, ...]
    are_words: bool


class _Row(NamedTuple):
    """With the cells that have been read. Its `serial` tells a row that has two names from two rows."""

    serial: int
    who: Who
    table: Table
    position: int
    key: Value
    cells: tuple[tuple[int, Value], ...]


class _Cards(NamedTuple):
    """A hand whose cells may yet roll dice."""

    table: Table
    rows: tuple[_Row, ...]


class _Fields(NamedTuple):
    fields: tuple[tuple[str, Value], ...]
    whole: Value


class Parts(_Fields, Compound):
    """Of a result or a hand, all that will be read."""

    def read(self, field: str, blank: Value) -> Value:
        value = thawed(dict(self.fields).get(field))
        return blank if value is None else value

    def shown(self) -> Value:
        return thawed(self.whole)


NO_PARTS = Parts((), None)


class Freezer:
    """`held` has what was live when this stretch began. Those in `lazy` are not worked out before their time."""

    def __init__(self, start: Any, liveness: Liveness, held: Live, lazy: Container[Thing]) -> None:
        self.start = start
        self.run = start.run
        self.liveness = liveness
        self.held = held
        self.lazy = lazy
        self._serials: dict[TableRow, int] = {}
        self._waiting = list(liveness.named)
        self._unread: list[Thing] = list(liveness.of_anyone)

    def live_values(self, is_among_steps: bool) -> dict[Any, Value]:
        """Until the last step, values see the sheets as they are."""
        analysis, start, live, seen = self.run.analysis, self.start, dict[Any, Value](), set()
        for thing in self._waiting:
            if thing in seen or thing in analysis.on_sheets or thing in analysis.constants:
                continue
            seen.add(thing)
            if is_worked_out_once(thing) and (thing in start or thing in self.held or thing not in self.lazy):
                live[thing] = self._named(start, thing)
            elif (
                is_worked_out_once(thing) or isinstance(thing, Table) or getattr(thing, "parameters", None) is not None
            ):
                self._unread += [thing] * is_worked_out_once(thing)
                self._waiting += analysis.needs.get(thing, ())
        # Only now, as those above may have worked some of these out.
        for symbol in self.liveness.of_anyone:
            for who in self._everyone():
                key = symbol if who == start[ME] else (who, symbol)
                if key in self.held or symbol in (start if key is symbol else start.get(who, ())):
                    live[key] = self._named(start.of(who), symbol)
        needs = (need for thing in self._unread for need in analysis.needed_by(thing))
        if not is_among_steps and any(map(_is_on_a_sheet, needs)):
            live[START] = start[WORLD]
        return live

    def _everyone(self) -> list[Who]:
        """Of whom a value may have been worked out."""
        others = [key for key in self.start if isinstance(key, Who)] + [
            key[0] for key in self.held if type(key) is tuple
        ]
        return sorted({self.start[ME], *others})

    def _named(self, frame: Frame, symbol: Thing) -> Value:
        liveness = self.liveness
        tests = liveness.counted.get(symbol, ())
        return self._tried(lambda: frame[symbol], symbol in liveness.pooled, symbol in liveness.whole, tests)

    def _tried(
        self, work_out: Callable[[], Value], is_pooled: bool = True, is_whole: bool = True, tests: Tests = ()
    ) -> Value:
        try:
            return self._frozen(work_out(), is_pooled, is_whole, tests)
        except Mistake as mistake:
            return mistake  # It counts only if the value is read after all.

    def _frozen(self, value: Value, is_pooled: bool, is_whole: bool, tests: Tests = ()) -> Value:
        if isinstance(value, Faces | UnrolledPool):
            # A single die keeps its face, as the advice on a later question may name that.
            if tests and value.size > 1:
                return _Pool(tuple(sorted(faces_as_counted(self.start, value, tests))), False)
            if is_pooled and self.run.minds_order and self.run.analysis.listed_hands:
                return _Pool(value.faces, False)
            return _Pool(tuple(sorted(value.faces)), False) if is_pooled else self.run.apply(pos, value)
        if isinstance(value, WordPool):
            return _Pool(tuple(value.in_order()), True)
        if isinstance(value, TableRow):
            return self._row(value)
        if isinstance(value, Hand) and value.table in self.run.analysis.listed_hands:
            return _Cards(value.table, tuple(map(self._row, value.cards())))
        if isinstance(value, Hand) and self.lazy and any(map(self.run.analysis.can_roll, value.table.cells())):
            return _Cards(value.table, tuple(map(self._row, value.cards())))
        if isinstance(value, Hand):
            return self._parts(value, self._columns_read(value.table), is_whole)
        if isinstance(value, HasParts) and not isinstance(value, Compound):
            result: Any = value
            return self._parts(result, self.run.analysis.results[result.action].fields, False)
        return value

    def _row(self, row: TableRow) -> Value:
        frame = row.frame.outer if isinstance(row.frame, CallFrame) else row.frame
        if isinstance(frame, SheetFrame):
            return row  # No die can change it, and its sheet is as it was.
        self._unread.append(row.table)
        self._waiting.append(row.table)
        settle, serial = self.run.settle, self._serials.setdefault(row, len(self._serials))
        cells = [(column, settle(self._frozen(row.cells[column], True, True))) for column in sorted(row.cells)]
        key = settle(row.key) if row.table.index.words else None
        return _Row(serial, frame[ME], row.table, row.position, key, tuple(cells))

    def _columns_read(self, table: Table) -> list[str]:
        columns, types = table.columns, self.run.analysis.columns
        found = {field: columns and columns.find(field) for field in self.liveness.fields}
        return [field for field, at in found.items() if at is not None and types[table, at].kind in SCALAR]

    def _parts(self, value: Value, fields: Container[str], is_whole: bool) -> Parts:
        def part(work_out: Callable[[], Value]) -> Value:
            return self.run.settle(self._tried(work_out))

        read = [field for field in sorted(self.liveness.fields) if field in fields]
        parts = tuple([(field, part(partial(value.read, field, None))) for field in read])
        return Parts(parts, part(value.shown) if is_whole else None)


def _is_on_a_sheet(thing: Thing) -> bool:
    return isinstance(thing, Trait) or (isinstance(thing, Input) and (thing.top_level or thing is ME))


def tags_in(value: Value) -> Iterator[Tag]:
    """Of the entries with values of their own that it holds, at any depth."""
    if isinstance(value, ListEntry):
        yield from [value.tag] if value.values and value.tag else ()
    elif isinstance(value, Entries):
        yield from filter(None, value.by_tag)
    elif isinstance(value, tuple):
        for part in value:
            yield from tags_in(part)


def frozen_answer(offer: Offer, answer: Answer) -> Value:
    return (
        _Pool(answer, offer.kind is not Kind.NUMBER)
        if offer.take and offer.kind is not Kind.CHARACTER and not offer.entries
        else offer.value_of(answer)
    )


def thawed(kept: Value, start: Any = None) -> Value:
    """A row needs the frame of its pass."""
    if isinstance(kept, Mistake):
        raise kept
    if type(kept) is _Pool:
        return WordPool.of(list(kept.faces)) if kept.are_words else pool_of(kept.faces)
    if type(kept) is _Cards:
        return DealtHand(start, kept.table, [thawed(row, start) for row in kept.rows])
    if type(kept) is not _Row:
        return kept
    if (_Row, kept.serial) not in start:
        row = start[_Row, kept.serial] = TableRow(kept.table, start.of(kept.who), kept.position, kept.key)
        row.cells.update({column: thawed(cell, start) for column, cell in kept.cells})
    return start[_Row, kept.serial]
