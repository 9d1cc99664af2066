"""What kind of thing a formula gives, and what is known of it."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from rulewright.domains import extents
from rulewright.domains.dice_extents import total_of
from rulewright.domains.extents import Extent
from rulewright.model.characters import Group
from rulewright.model.ladders import Ladder, Step
from rulewright.model.lists import Entries
from rulewright.model.pools import WordPool, pool_of
from rulewright.model.rules import Action, Input
from rulewright.model.values import Kind, Table, Value
from rulewright.notation.numbers import Number
from rulewright.notation.words import fold_word
from rulewright.problems import Span

NUMERIC = (Kind.NUMBER, Kind.FLAG)
WORDY = (Kind.TEXT, Kind.STEP)
SCALAR = NUMERIC + WORDY
PEOPLE = (Kind.CHARACTER, Kind.GROUP)
BELONGINGS = (Kind.ENTRY, Kind.LIST)
# In a text or as an effect, these stand for one plain value.
SHOWABLE = (Kind.ROW, Kind.HAND, Kind.WORDS, *PEOPLE, *BELONGINGS)


class Words(dict[str, str]):
    """Spellings by folded word. It is never changed once made, so that a Type can be a key."""

    @cached_property
    def _hash(self) -> int:
        return hash(frozenset(self))

    def __hash__(self) -> int:  # type: ignore[override]
        return self._hash

    @classmethod
    def of(cls, words: Iterable[str]) -> "Words":
        found = cls()
        for word in words:
            found.setdefault(fold_word(word), str(word))
        return found


class Handful(NamedTuple):
    """A pool. Where `faces` is exact, each of its dice can show any of them, whatever the others show."""

    faces: Extent | None
    size: Extent | None
    of_flags: bool = False
    # If it is a hand of numbers, the tables that it can have been drawn from.
    drawn_from: frozenset[Table] = frozenset()


class EntryType(NamedTuple):
    """`own` are its values, by folded name. If it is of a list that is an input, that is its `holder`."""

    word: "Type"
    table: Table | None = None
    own: tuple[tuple[str, "Type"], ...] = ()
    holder: Input | None = None
    # Of a list like `numbers + 1`: where that is written.
    as_if_summed: Span | None = None


class Type(NamedTuple):
    """`extent` and `words` are None where any number, or any text, is possible."""

    kind: Kind
    extent: Extent | None = None
    dice: Handful | None = None
    words: Words | None = None
    ladder: Ladder | None = None
    actions: frozenset[Action] = frozenset()
    tables: frozenset[Table] = frozenset()
    # It may come to nothing.
    optional: bool = False
    # It may be the empty text, or the empty result, that nothing is read as.
    may_be_empty: bool = False
    # A word that was passed to a function, which may well compare it with others.
    is_argument: bool = False
    # Of an entry, or of each in a list. A list that is surely empty has none.
    entry: EntryType | None = None

    @property
    def only(self) -> Value:
        """The one number or word that it can be, if there is only one."""
        if self.kind is Kind.TEXT and self.words and len(self.words) == 1:
            return next(iter(self.words))
        return self.extent.only if self.kind is Kind.NUMBER and self.extent else None

    @property
    def fixed(self) -> Number | None:
        """Its one number, if it surely has only one."""
        return self.extent.only if self.extent and self.extent.exact else None

    @property
    def blank(self) -> Value:
        """What nothing is read as."""
        if self.ladder:
            return Step.of(self.ladder, "", -1)
        if self.kind is Kind.LIST:
            return Entries()
        if self.kind in SHOWABLE:
            return WordPool.of([]) if self.kind is Kind.WORDS else Group() if self.kind is Kind.GROUP else False
        return pool_of(()) if self.dice else "" if self.kind is Kind.TEXT else 0 if self.kind is Kind.NUMBER else False

    def or_blank(self) -> "Type":
        """The type once nothing is read as 0, false or empty."""
        if self.kind is Kind.NUMBER:
            return join(
                [
                    self,
                    number(extents.constant(0))._replace(
                        dice=self.dice and Handful(self.dice.faces, extents.constant(0))
                    ),
                ]
            )._replace(optional=False)
        return self._replace(optional=False, may_be_empty=self.kind not in NUMERIC)


UNKNOWN = Type(Kind.UNKNOWN)
FLAG = Type(Kind.FLAG, extents.between(0, 1), words=Words.of(["yes", "no"]))
TEXT = Type(Kind.TEXT)
CHARACTER = Type(Kind.CHARACTER)
GROUP = Type(Kind.GROUP)
EMPTY_LIST = Type(Kind.LIST)


def member_of(several: Type) -> Type:
    """Of a group or a list."""
    if several.kind is Kind.LIST:
        return Type(Kind.ENTRY, entry=several.entry or EntryType(TEXT))
    return CHARACTER if several.kind is Kind.GROUP else UNKNOWN


def some_of(several: Type) -> Type:
    return several._replace(optional=False, may_be_empty=False)


def of_words(each: Sequence[Value]) -> Type:
    """What is one of these words, or of these numbers."""
    if all(isinstance(word, str) for word in each):
        return words(each)
    return UNKNOWN if any(isinstance(word, str) for word in each) else number(extents.points(each).loosely())


def number(extent: Extent | None) -> Type:
    return Type(Kind.NUMBER, extent)


def words(choices: Iterable[str]) -> Type:
    return Type(Kind.TEXT, words=Words.of(choices))


def step(ladder: Ladder) -> Type:
    return Type(Kind.STEP, words=Words(ladder.by_word), ladder=ladder)


def pool(faces: Extent | None, size: Extent | None) -> Type:
    return Type(Kind.NUMBER, faces and size and total_of(faces, size), Handful(faces, size))


def several(each: Type, size: Extent | None) -> Type:
    """The pool of `size` numbers or words, which need not vary freely."""
    if each.kind in WORDY:
        return Type(Kind.WORDS, dice=Handful(None, size), words=each.words)
    if each.kind not in NUMERIC:
        return UNKNOWN
    faces = each.extent and each.extent.loosely()
    return pool(faces, size)._replace(dice=Handful(faces, size, each.kind is Kind.FLAG))


def family(kind: Kind) -> tuple[Kind, ...]:
    return NUMERIC if kind in NUMERIC else WORDY if kind in WORDY else (kind,)


def union(parts: Iterable[Extent | None]) -> Extent | None:
    listed = list(parts)
    return None if None in listed else extents.union(list(filter(None, listed)))


def join(types: Sequence[Type]) -> Type:
    """What is one of `types`, which are of one family."""
    if len(types) == 1:
        return types[0]
    kinds, optional = {one.kind for one in types}, any(one.optional for one in types)
    may_be_empty = any(one.may_be_empty for one in types)
    if Kind.UNKNOWN in kinds or len({family(kind) for kind in kinds}) != 1:
        return UNKNOWN
    if kinds == {Kind.FLAG}:
        return FLAG._replace(optional=optional)
    pools, dice = [one.dice for one in types if one.dice], None
    if len(pools) == len(types):
        dice = Handful(
            union(one.faces for one in pools),
            union(one.size for one in pools),
            all(one.of_flags for one in pools),
            frozenset[Table]().union(*(one.drawn_from for one in pools if all(one.drawn_from for one in pools))),
        )
    if not kinds.isdisjoint(BELONGINGS):
        entry = any_entry([one.entry for one in types if one.entry])
        return Type(kinds.pop(), entry=entry, optional=optional, may_be_empty=may_be_empty)
    if not kinds.isdisjoint(SHOWABLE):
        tables = frozenset[Table]().union(*(one.tables for one in types))
        return Type(kinds.pop(), dice=dice, tables=tables, optional=optional, may_be_empty=may_be_empty)
    if Kind.NUMBER in kinds:
        return Type(Kind.NUMBER, union(one.extent for one in types), dice, optional=optional)
    if Kind.RESULT in kinds:
        actions = frozenset[Action]().union(*(one.actions for one in types))
        return Type(Kind.RESULT, actions=actions, optional=optional, may_be_empty=may_be_empty)
    if any(one.words is None for one in types):
        return TEXT._replace(optional=optional)
    every = Words.of(word for one in types for word in (one.words or {}).values())
    ladders = {one.ladder for one in types if one.ladder}
    is_step = len(ladders) == 1 and every.keys() <= (ladder := ladders.pop()).by_word.keys()
    joined = step(ladder) if is_step else Type(Kind.TEXT, words=every)
    return joined._replace(optional=optional, may_be_empty=may_be_empty)


def any_entry(each: Sequence[EntryType]) -> EntryType | None:
    """It has only what all of them have."""
    if len(set(each)) < 2:
        return each[0] if each else None
    values = [dict(one.own) for one in each]
    own = [(key, join([one[key] for one in values])) for key in values[0] if all(key in one for one in values)]
    table = each[0].table if all(one.table is each[0].table for one in each) else None
    return EntryType(join([one.word for one in each]), table, tuple([pair for pair in own if pair[1] is not UNKNOWN]))


def computed(function: extents.Function, arguments: Iterable[Type], bounds: extents.Bounds | None = None) -> Type:
    known = [argument.extent for argument in arguments]
    return number(None if None in known else extents.apply(function, list(filter(None, known)), bounds))
