"""Who takes part in one roll, as it begins."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from rulewright.evaluation.frames import Run
from rulewright.model.characters import SCENE, Group, LaterPlace, Newcomer, Place, Scores, Who, World
from rulewright.model.rules import Input, PlainValue, Rules, Sheet
from rulewright.model.values import Thing


class Individual(NamedTuple):
    # As a text says it; and as a place starts, such as `foes.2.`, which is empty for the actor.
    name: str
    prefix: str
    # Files and entries of `characters`, and what they and the roll's own inputs give it.
    sheets: tuple[Sheet, ...]
    given: dict[str, PlainValue]
    is_new: bool = False

    @property
    def paths(self) -> list[Path]:
        return [sheet.path for sheet in self.sheets if sheet.path]


class Moment(NamedTuple):
    """A roll that has not ended: what has been said, and the sheets, unless it has yet to begin or has none."""

    story: str
    world: World | None


class Participants(NamedTuple):
    """The first of the `individuals` is the actor, whose sheet in the World comes after the scene's."""

    run: Run
    world: World
    individuals: tuple[Individual, ...]
    # Those that the action can change, by what they are called.
    places: dict[str, Place | LaterPlace]
    # As a result reports them.
    inputs: dict[str, PlainValue]
    notes: tuple[str, ...]
    # Of each step of the action that is `new`, the inputs that are places.
    awaited: Mapping[Thing, Sequence[Input]]

    @property
    def needs_names(self) -> bool:
        """Not where the actor is alone, and has no sheet to be called by."""
        return len(self.individuals) > 1 or bool(self.individuals[0].sheets or self.awaited)

    @property
    def is_actor_in_an_input(self) -> bool:
        given = (value if isinstance(value, Group) else [value] for value in self.run.inputs)
        return any(isinstance(one, Who) and int(one) == SCENE + 1 for members in given for one in members)

    def name_on(self, sheet: int) -> str | None:
        """None for the scene."""
        return self.individuals[sheet - 1].name if sheet else None

    def owner_of(self, place: str) -> Individual | None:
        """None for the scene, and for a newcomer who has yet to come."""
        found = self.places[place]
        return self.individuals[found.sheet - 1] if isinstance(found, Place) and found.sheet else None

    def joined_by(self, rules: Rules, ended: World, arrived: Sequence[Scores]) -> "Participants":
        """After a roll: with its newcomers, as if they had been there from the start."""
        places: dict[str, Place | LaterPlace] = {name: one for name, one in self.places.items() if type(one) is Place}
        individuals, numbers = list(self.individuals), Counter[Thing]()
        for who in ended[SCENE][-1] if arrived else ():
            if isinstance(who, Newcomer):
                numbers[who.step] += 1
                entry: Any = who.character
                prefix = f"{who.step.name}.{numbers[who.step]}."
                individuals.append(Individual(who.name, prefix, (entry.sheet,), {}, is_new=True))
                places |= {prefix + one.name: rules.place_of(who, one) for one in self.awaited.get(who.step, ())}
        return self._replace(world=(*self.world, *arrived), individuals=tuple(individuals), places=places)
