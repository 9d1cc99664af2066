"""A list as a sheet is to state it: which entries stayed, and which of their values need saying."""

from collections.abc import Collection, Hashable, Iterable, Sequence
from contextlib import suppress
from functools import cache

from rulewright.evaluation.frames import Frame
from rulewright.evaluation.holding import completed_entry
from rulewright.model.lists import Entries, ListEntry
from rulewright.model.rules import Input
from rulewright.model.values import Thing, Value
from rulewright.model.written_lists import plain_entry, plain_list
from rulewright.problems import Mistake

# For each entry, its position in the list as it was; None for one that is new.
Origins = Sequence[int | None]


class RevisedList(list[Value]):
    """A plain list that knows what the sheet stated `before`."""

    def __init__(self, entries: Iterable[Value], before: list[Value], origins: Origins) -> None:
        super().__init__(entries)
        self.before, self.origins = before, origins


def revised(frame: Frame, wanted: Input, entries: Entries, stated: Entries, origins: Origins) -> RevisedList:
    """A value is left out if it would load the same, unless it was `stated`. `frame` is of the sheet as it will be."""

    @cache
    def shortened(whole: ListEntry, kept: Collection[Thing]) -> Value:
        entry = whole
        for own in (own for own, _ in whole.values if own not in kept):
            shorter = ListEntry(entry.word, tuple([pair for pair in entry.values if pair[0] is not own]))
            with suppress(Mistake):
                entry = shorter if completed_entry(frame, wanted, shorter) == whole else entry
        return plain_entry(entry)

    said = [frozenset(dict(entry.values)) for entry in stated]
    each = (shortened(one, frozenset() if at is None else said[at]) for one, at in zip(entries, origins, strict=True))
    return RevisedList(each, plain_list(stated), origins)


def origins_of(before: Entries, after: Entries) -> Origins:
    """Of a list in a World. Only entries with values of their own have tags that last."""
    if not before.by_tag:
        return matched([entry.word for entry in before], [entry.word for entry in after])
    positions = {entry.tag: position for position, entry in enumerate(before)}
    return [positions.get(entry.tag) for entry in after]


def matched(before: Sequence[Hashable], after: Sequence[Hashable]) -> list[int | None]:
    """As rules change a list: of entries that are alike the first goes, and what is gained comes last."""
    ahead = iter(before)
    in_order = next((count for count, key in enumerate(after) if key not in ahead), len(after))
    backwards = reversed(list(enumerate(before)))
    stayed = [next(at for at, old in backwards if old == key) for key in reversed(after[:in_order])]
    left: dict[Hashable, list[int]] = {}
    for at in sorted(set(range(len(before))).difference(stayed), reverse=True):
        left.setdefault(before[at], []).append(at)
    return [*reversed(stayed), *(left[key].pop() if left.get(key) else None for key in after[in_order:])]
