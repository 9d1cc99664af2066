"""Those who take part in a roll, and their sheets."""

from collections.abc import Iterable, Mapping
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


def entry_with(tag: Tag, world: World, slots: Mapping[Any, int]) -> ListEntry | None:
    """One with values of its own. Most are still on the list where they got their tag."""
    if type(first := world[tag.sheet][slots[tag.holder]]) is Entries and (found := first.by_tag.get(tag)):
        return found
    lists = (value for sheet in world for value in sheet if type(value) is Entries)
    return next((entries.by_tag[tag] for entries in lists if tag in entries.by_tag), None)


class Missing(Mistake):
    """A sheet has no value for an input that is read."""

    def __init__(self, message: str) -> None:
        super().__init__(Code.MISSING_INPUT, message)


def somebody(who: Value, span: Span) -> Any:
    if not who:
        hint = "Its `if` did not hold. Test the same thing here, or give it a last case."
        raise Mistake(Code.NOT_APPLICABLE, "This stands for nobody in this roll.", hint, span)
    return who
