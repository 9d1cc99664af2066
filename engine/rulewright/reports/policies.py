"""Sums up the situations in which best play meets a question as a short rule, which is true in every one of them.

A set of situations is a whole number with a bit for each. The lowest bit is the one that comes most often.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, reduce
from itertools import accumulate, combinations, pairwise
from operator import or_
from typing import Any, NamedTuple

from rulewright.model.rules import PlainValue
from rulewright.odds.questions import QuestionOdds, Situation
from rulewright.reports.picks import ANY, Pick, picks_for

_MOST_CLAUSES, _MOST_IN_PART = 6, 3
_MOST_CONDITIONS = 3
# The search keeps to so many figures, picks and situations to start a clause from.
_MOST_FIGURES, _MOST_PICKS, _MOST_STARTS = 9, 10, 24
WHO = "who answers"
_Row = dict[str | Pick, PlainValue]


class Condition(NamedTuple):
    """The figure is from `low` to `high`, of which an open end is None. For a word or a flag, both are that value.

    A pick stands for the flag that says whether it is on offer.
    """

    figure: str | Pick
    low: Any
    high: Any

    def holds(self, value: PlainValue | None) -> bool:
        if not _is_number(value) or not _is_number(self.high if self.low is None else self.low):
            return value is not None and value == self.low == self.high
        return bool((self.low is None or self.low <= value) and (self.high is None or value <= self.high))


class Clause(NamedTuple):
    pick: Pick
    conditions: tuple[Condition, ...]


class Rule(NamedTuple):
    """The first clause that fits gives the answer. Unless the last has no conditions, some situations are left open."""

    clauses: tuple[Clause, ...]

    @property
    def is_whole(self) -> bool:
        return bool(self.clauses) and not self.clauses[-1].conditions

    @property
    def length(self) -> tuple[int, int]:
        conditions = [one for clause in self.clauses for one in clause.conditions]
        ranges = sum(None not in (one.low, one.high) and one.low != one.high for one in conditions)
        return len(self.clauses) + len(conditions), len({one.figure for one in conditions}) + ranges


def _is_number(value: object) -> bool:
    return value is not None and not isinstance(value, str | bool)


def _set_of(flags: Iterable[object]) -> int:
    return int("0" + "".join(["01"[bool(flag)] for flag in flags])[::-1], 2)


class _Figure:
    """Something that a rule can go by, with its value in each situation."""

    def __init__(self, name: str | Pick, column: list[Any]) -> None:
        self.name, self.column = name, column
        members: dict[Any, bytearray] = defaultdict(lambda: bytearray(len(column) // 8 + 1))
        for position, value in enumerate(column):
            if value is not None:
                members[value][position // 8] |= 1 << position % 8
        self.is_ordered = all(map(_is_number, members))
        self.values = sorted(members) if self.is_ordered else list(members)
        self.rank = {value: rank for rank, value in enumerate(self.values)}
        self._below = [0, *accumulate((int.from_bytes(members[value], "little") for value in self.values), or_)]

    def between(self, low: int, high: int) -> int:
        """By rank."""
        return self._below[high + 1] ^ self._below[low]

    def widest(self, rank: int, wrong: int) -> tuple[int, int]:
        """The run of ranks around this one in which no situation is `wrong`."""
        low = high = rank
        while self.is_ordered and low and not self.between(low - 1, low - 1) & wrong:
            low -= 1
        while self.is_ordered and high + 1 < len(self.values) and not self.between(high + 1, high + 1) & wrong:
            high += 1
        return low, high

    def condition(self, low: int, high: int, covered: int) -> Condition:
        """A closed end is a value that comes up."""
        seen = [self.values[rank] for rank in range(low, high + 1) if self.between(rank, rank) & covered]
        if len(seen) == 1:
            return Condition(self.name, seen[0], seen[0])
        is_open_above = high + 1 == len(self.values)
        return Condition(self.name, seen[0] if low or is_open_above else None, None if is_open_above else seen[-1])


class Situations:
    """Those of one question, for one side."""

    def __init__(self, question: QuestionOdds) -> None:
        self.question = question
        self._each = each = sorted(question.situations, key=lambda one: -one.times)
        self._all = (1 << len(each)) - 1
        self._right: dict[Pick, int] = {}
        self.indifferent = _set_of(one.is_a_tie for one in each)
        self._ways = list(picks_for(question))
        sums = [pick for pick in self._ways if pick.kind in ("up to", "down to", "same")]
        reads = [
            _Row([*one.reads.items(), *((pick, pick.is_on_offer(question, one)) for pick in sums)]) for one in each
        ]
        self._rows = [_beyond_what_is_read(question, one) | read for one, read in zip(each, reads, strict=True)]
        names = dict.fromkeys(name for row in (*reads, *self._rows) for name in row)
        # Of figures that always agree, the first serves for all.
        columns: dict[tuple[Any, ...], str | Pick] = {}
        for name in names:
            columns.setdefault(tuple([row.get(name) for row in self._rows]), name)
        self._figures = [_Figure(name, list(column)) for column, name in columns.items() if len(set(column)) > 1]
        read = {name for row in reads for name in row}
        self._read = [figure for figure in self._figures if figure.name in read]

    def share(self, situations: int) -> float:
        """Of the times that it is asked."""
        flags = reversed(f"{situations:b}")
        times = sum(one.times for one, flag in zip(self._each, flags, strict=False) if flag == "1")
        return times / (sum(one.times for one in self._each) or 1)

    def left_open(self, rule: Rule) -> int | None:
        """The situations that it says nothing of; None if it is wrong in any."""
        left = self._all
        for pick, settled in self._settling(rule):
            if settled & ~self._right_for(pick):
                return None
            left &= ~settled
        return left

    def departures(self, rule: Rule) -> int:
        """The situations in which the odds count another answer than the rule's, which is as good."""
        return reduce(or_, (settled & ~self._as_played(pick) for pick, settled in self._settling(rule)), 0)

    def _settling(self, rule: Rule) -> Iterator[tuple[Pick, int]]:
        """For each clause, the situations in which it is the first that fits."""
        left = self._all
        for pick, conditions in rule.clauses:
            fitting = left & _set_of(all(one.holds(row.get(one.figure)) for one in conditions) for row in self._rows)
            yield pick, fitting
            left &= ~fitting

    def rule(self) -> Rule:
        """That of the play which the odds count, unless one that breaks ties its own way is much shorter."""
        if self.indifferent == self._all:
            return Rule((Clause(ANY, ()),))
        shortest = self._whole_rule() or self._rule_in_part()
        if self.departures(shortest):
            played = _AsPlayed(self.question)
            for search in (played._whole_rule, played._rule_in_part):
                rule = search()
                if rule and len(rule.clauses) <= len(shortest.clauses) + 1 and self._says_as_much(rule, shortest):
                    return rule
        return shortest

    def _says_as_much(self, rule: Rule, other: Rule) -> bool:
        """Wherever the choice makes a difference."""
        return not (self.left_open(rule) or 0) & ~(self.left_open(other) or 0) & ~self.indifferent

    def _whole_rule(self) -> Rule | None:
        """By what the question reads, if that will do."""
        picks = self._picks
        if always := next((pick for pick in picks if self._right_for(pick) == self._all), None):
            return Rule((Clause(always, ()),))
        # "Yes when ..." reads better than "no unless ...".
        lasts = sorted(picks[:4], key=lambda pick: pick not in (Pick("answer", "no"), Pick("answer", "0")))
        for figures in dict.fromkeys([tuple(self._read), tuple(self._figures)]):
            if self._settled_by(figures, picks) == self._all:
                figures = tuple(self._needed(figures, picks)) if len(figures) > _MOST_FIGURES else figures
                if rules := [rule for last in lasts if (rule := self._ending_in(last, picks, figures))]:
                    return min(rules, key=lambda rule: rule.length)
        return None

    def _rule_in_part(self) -> Rule:
        """For the commonest situations in which the choice makes a difference."""
        wanted = self._settled_by(self._figures, self._picks) & ~self.indifferent
        return Rule(tuple(self._clauses(wanted, self._picks, self._figures, _MOST_IN_PART, _MOST_CONDITIONS - 1)[0]))

    def where_indifferent(self) -> Clause | None:
        """Just where every answer is as good, if one clause says that."""
        for figures in (self._read, self._figures):
            clauses, left = self._clauses(self.indifferent, [ANY], figures, 1)
            if clauses and not left:
                return clauses[0]
        return None

    def depends_on(self) -> list[str] | None:
        """Figures that settle the best answer between them; None if all of them together do not."""
        offer = _Figure("what is on offer", [" ".join(one.offered) for one in self._each])
        if not self._agree_by([*self._figures, offer]):
            return None
        needed = [*(figure for figure in self._figures if isinstance(figure.name, str)), offer]
        for figure in needed[::-1]:
            if self._agree_by(others := [one for one in needed if one is not figure]):
                needed = others
        return [str(figure.name) for figure in needed or [offer]]

    def _agree_by(self, figures: Sequence[_Figure]) -> bool:
        common: dict[tuple[Any, ...], set[str]] = {}
        for position, one in enumerate(self._each):
            key = tuple([figure.column[position] for figure in figures])
            common.setdefault(key, set(one.sound)).intersection_update(one.sound)
        return all(common.values())

    def _needed(self, figures: Sequence[_Figure], picks: list[Pick]) -> Sequence[_Figure]:
        for figure in reversed(figures):
            if self._settled_by(others := [one for one in figures if one is not figure], picks) == self._all:
                figures = others
        return figures

    def _right_for(self, pick: Pick) -> int:
        if pick not in self._right:
            self._right[pick] = _set_of(self._is_right(pick, one) for one in self._each)
        return self._right[pick]

    def _is_right(self, pick: Pick, situation: Situation) -> bool:
        return pick.is_right(self.question, situation)

    def _as_played(self, pick: Pick) -> int:
        return _set_of(pick.is_as_played(self.question, one) for one in self._each)

    @cached_property
    def _free(self) -> int:
        """The situations in which a rule may give any answer."""
        return self.indifferent

    @cached_property
    def _picks(self) -> list[Pick]:
        """Those that are right in the most situations come first; and of those alike, the plainest."""
        times = Counter[str]()
        for one in self._each:
            times.update(dict.fromkeys(one.sound, 1) | {one.answer: 2})
        picks = [Pick("answer", answer) for answer, _ in times.most_common(_MOST_PICKS)]
        picks += self._ways
        counts = {pick: (self._right_for(pick) & ~self._free).bit_count() for pick in picks}
        return sorted(filter(counts.__getitem__, counts), key=lambda pick: -counts[pick])[:_MOST_PICKS]

    def _settled_by(self, figures: Sequence[_Figure], picks: list[Pick]) -> int:
        """The situations for which one pick is right wherever these figures are the same."""
        keys = list(zip(*[figure.column for figure in figures], strict=True)) or [()] * len(self._each)
        settled: set[tuple[Any, ...]] = set()
        for pick in picks:
            wrong = reversed(f"{self._all & ~self._right_for(pick):b}")
            settled |= set(keys) - {key for key, flag in zip(keys, wrong, strict=False) if flag == "1"}
        return _set_of(key in settled for key in keys)

    def _ending_in(self, last: Pick, picks: list[Pick], figures: Sequence[_Figure]) -> Rule | None:
        clauses, left = self._clauses(self._all & ~self._right_for(last), picks, figures, _MOST_CLAUSES - 1)
        return None if left else Rule((*clauses, Clause(last, ())))

    def _clauses(
        self, wanted: int, picks: list[Pick], figures: Sequence[_Figure], most: int, width: int = _MOST_CONDITIONS
    ) -> tuple[list[Clause], int]:
        """Each covers the commonest situation that is still `wanted`, and all else that it can. Also gives the rest."""
        clauses, left, starts = list[Clause](), self._all, wanted
        for _ in range(_MOST_STARTS):
            if not starts or len(clauses) == most:
                break
            start, best, covered = starts & -starts, None, 0
            for pick, ranges, fitting in self._around(start, left, picks, figures[:_MOST_FIGURES], width):
                if (fitting & wanted).bit_count() > (covered & wanted).bit_count():
                    best, covered = (pick, ranges), fitting
                if not wanted & ~covered:
                    break
            if best:
                conditions = (one.condition(*best[1][one], covered) for one in figures if one in best[1])
                clauses.append(Clause(best[0], tuple(conditions)))
            left, wanted, starts = left & ~covered, wanted & ~covered, starts & ~covered & ~start
        return clauses, wanted

    def _around(
        self, start: int, left: int, picks: list[Pick], figures: Sequence[_Figure], width: int
    ) -> Iterator[tuple[Pick, dict[_Figure, tuple[int, int]], int]]:
        """True clauses that fit this situation, with fewer figures first: the ranks in each, and all that it fits."""
        position = start.bit_length() - 1
        ranks = {one: one.rank[one.column[position]] for one in figures if one.column[position] is not None}
        wrongs = {pick: left & ~self._right_for(pick) for pick in picks if self._right_for(pick) & start}
        for chosen in (some for size in range(width) for some in combinations(ranks, size + 1)):
            point = {figure: (ranks[figure], ranks[figure]) for figure in chosen}
            alike = _within(point, left)
            for pick, wrong in wrongs.items():
                for order in dict.fromkeys([chosen, chosen[::-1]]) if not alike & wrong else ():
                    ranges = dict(point)
                    for figure in order:
                        del ranges[figure]
                        ranges[figure] = figure.widest(ranks[figure], _within(ranges, wrong))
                    yield pick, ranges, _within(ranges, left)


class _AsPlayed(Situations):
    """For rules that also break each tie as the odds do."""

    def _is_right(self, pick: Pick, situation: Situation) -> bool:
        return super()._is_right(pick, situation) and pick.is_as_played(self.question, situation)

    @cached_property
    def _free(self) -> int:
        return self.indifferent & _set_of(not one.times for one in self._each)


def steady_rules(cells: Sequence[Situations]) -> list[Rule]:
    """A cell takes its neighbour's rule where that is true and as short, so that a change of rule is a real one."""
    rules, order = [situations.rule() for situations in cells], range(len(cells))
    for neighbour, cell in (*pairwise(order), *pairwise(reversed(order))):
        theirs, own = rules[neighbour], rules[cell]
        is_as_short = not own.is_whole or (theirs.length <= own.length and own.clauses[0].pick != ANY)
        will_do = theirs != own and theirs.is_whole and is_as_short and cells[cell].left_open(theirs) == 0
        if will_do and not cells[cell].departures(theirs) & ~cells[cell].departures(own):
            rules[cell] = theirs
    return rules


def _within(ranges: dict[_Figure, tuple[int, int]], situations: int) -> int:
    for figure, (low, high) in ranges.items():
        situations &= figure.between(low, high)
    return situations


def _beyond_what_is_read(question: QuestionOdds, situation: Situation) -> _Row:
    """A place goes by whose it is. Where several characters answer, a rule can also go by each one's own."""
    figures: _Row = {}
    own: _Row = {}
    for place, value in situation.places.items():
        owner, score = question.owners.get(place), place.rpartition(".")[2]
        figures[f"{owner}'s {score}" if owner and "." in place else place] = value
        if owner == situation.who:
            own[f"one's own {score}"] = value
    return figures | own | {**situation.knows, WHO: situation.who}
