"""Dice that were really thrown."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from rulewright.model.characters import Who
from rulewright.model.rules import Action
from rulewright.model.showing import say
from rulewright.model.values import Thing, Value
from rulewright.notation.dice import Die, parse_face
from rulewright.problems import UsageError
from rulewright.problems.wording import counted, joined, quoted
from rulewright.running.participants import Moment


class Wanted(NamedTuple):
    """A die that is about to be rolled, and what for."""

    die: Die
    action: Action
    subject: Thing
    # The name of the character whose die it is, in rules that have characters.
    who: str = ""
    # For Rulewright's own commands.
    moment: Callable[[], Moment] | None = None
    # All that is being worked out, from `subject` to the action that was asked for.
    within: Sequence[Thing] = ()
    # Which it is of the dice that are thrown together, and how many those are.
    position: tuple[int, int] = (1, 1)
    # The members or entries that it picks one of, in the order of its faces.
    among: Sequence[Value] = ()

    def __str__(self) -> str:
        named = self.subject is not self.action and self.subject.name
        return f"{self.die.name} for {f'{self.subject.title} in ' if named else ''}{self.action.title}"

    @property
    def faces(self) -> str:
        faces = self.die.faces
        return f"1 to {faces[-1]}" if isinstance(faces, range) else joined(map(str, dict.fromkeys(faces)), "or")

    @property
    def legend(self) -> list[str]:
        """What each face picks, if it picks anything."""
        names = (one.name if isinstance(one, Who) else say(getattr(one, "word", one)) for one in self.among)
        return [f"{face}: {name}" for face, name in enumerate(names, 1)]


AskForFace = Callable[[Wanted], int]


def faces_in(typed: str) -> list[int]:
    faces = []
    for word in re.findall(r"[^,\s\[\]]+", typed):
        if (face := parse_face(word)) is None:
            raise UsageError(f"{quoted(word)} is not the face of a die.", "Give whole numbers, as in `14,3`.")
        faces.append(face)
    return faces


class GivenFaces:
    """Hands out faces in order, and insists that they all fit."""

    def __init__(self, faces: Sequence[int]) -> None:
        self.faces = faces
        self.used: list[Wanted] = []

    def __call__(self, wanted: Wanted) -> int:
        position = len(self.used)
        if position == len(self.faces):
            raise self._misfit(f"Too few dice: after the {len(self.faces)} given, the roll needs a {wanted}.")
        face = self.faces[position]
        if type(face) is not int or face not in wanted.die.faces:
            raise self._misfit(f"Die {position + 1} cannot show {face}: it is a {wanted}, and shows {wanted.faces}.")
        self.used.append(wanted)
        return face

    def finish(self) -> None:
        if len(self.used) < len(self.faces):
            given = counted(len(self.faces), "was", "were")
            raise self._misfit(f"Too many dice: the roll needs {len(self.used)}, and {given} given.")

    def _misfit(self, message: str) -> UsageError:
        story = [f"{face} was the {wanted}" for face, wanted in zip(self.faces, self.used, strict=False)]
        return UsageError(message, f"So far, {'; '.join(story[-20:])}." if story else None)
