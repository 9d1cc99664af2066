"""Those who take part in a roll, and their sheets."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple, Self

from rulewright.model.lists import Entries, ListEntry, Tag
from rulewright.model.pools import Compound, in_a_row
from rulewright.model.values import Thing, Value
from rulewright.problems import Code, Mistake, Span

# A value, or None, for each top-level input in turn.
Scores = tuple[Value, ...]
# Those of the scene, which are the shared inputs; and then those of each character.
World = tuple[Scores, ...]
SCENE = 0


class Who(int, Compound):
    """One character: the number of its sheet in the World. Its name is only for display, and tells none apart."""

    name: str

    @classmethod
    def of(cls, sheet: int, name: str) -> Self:
        who = cls(sheet)
        who.name = name
        return who

    def shown(self) -> str:
        return self.name


class Newcomer(Who):
    """One that a `step` has made from an entry of `characters`. In another branch, its number may be someone else's."""

    step: Thing
    character: Thing

    def __eq__(self, other: object) -> bool:
        return self is other or (
            int.__eq__(self, other) is True and (type(other) is not Newcomer or vars(self) == vars(other))
        )

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = int.__hash__


class Group(tuple[Who, ...], Compound):
    __slots__ = ()

    def __bool__(self) -> bool:
        """Even an empty one is not nothing."""
        return True

    def shown(self) -> str:
        return in_a_row(member.name for member in self)


class Place(NamedTuple):
    sheet: int
    slot: int

    def value_in(self, world: World) -> Value:
        return world[self.sheet][self.slot]


class LaterPlace(NamedTuple):
    """One of a newcomer who has yet to come, and may not: the `number`th of those from a `step`."""

    step: Thing
    number: int
    slot: int

    def value_in(self, world: World) -> Value:
        made = [who for who in world[SCENE][-1] if type(who) is Newcomer and who.step is self.step]
        return world[made[self.number - 1]][self.slot] if self.number <= len(made) else None


def figure_in(world: World, place: Place | LaterPlace) -> Value:
    """What odds count of it, which for a list is its length."""
    value = place.value_in(world)
    return len(value) if type(value) is Entries else value


def with_values(world: World, values: Iterable[tuple[Place, Value]]) -> World:
    sheets = list(world)
    for (sheet, slot), value in values:
        sheets[sheet] = (*sheets[sheet][:slot], value, *sheets[sheet][slot + 1 :])
    return tuple(sheets)


def lists_in(world: World) -> Iterator[tuple[Place, Entries]]:
    for sheet, scores in enumerate(world):
        yield from ((Place(sheet, slot), one) for slot, one in enumerate(scores) if type(one) is Entries)


def as_it_is_in(world: World, slots: Mapping[Any, int], entry: ListEntry) -> ListEntry:
    """One that is on no sheet stays as it was, and so do values that its list there does not keep."""
    if not (entry.values and (tag := entry.tag)):
        return entry
    # Most are still on the list where they got their tag.
    first = world[tag.sheet][slots[tag.holder]]
    now = first and first.by_tag.get(tag)
    now = now or next((entries.by_tag[tag] for _, entries in lists_in(world) if tag in entries.by_tag), entry)
    if now is not entry and (others := {own: value for own, value in entry.values if now.own(own.key) is None}):
        return now.with_values(others)
    return now


def put_back(world: World, lent: Iterable[tuple[Place, Value]]) -> World:
    """What a run was lent over. An entry of that which has meanwhile come to another list is a copy."""
    restored = dict(lent)
    if tags := {tag for value in restored.values() if type(value) is Entries for tag in value.by_tag}:

        def copied(entry: ListEntry) -> ListEntry:
            return entry.with_tag(Tag.unused(*entry.tag[:2])) if entry.tag and entry.tag in tags else entry

        restored = {place: one.map(copied) for place, one in lists_in(world) if one.by_tag.keys() & tags} | restored
    return with_values(world, restored.items())


class Missing(Mistake):
    """A sheet has no value for an input that is read."""

    def __init__(self, message: str) -> None:
        super().__init__(Code.MISSING_INPUT, message)


def somebody(who: Value, span: Span) -> Any:
    if not who:
        hint = "Its `if` did not hold. Test the same thing here, or give it a last case."
        raise Mistake(Code.NOT_APPLICABLE, "This stands for nobody in this roll.", hint, span)
    return who
