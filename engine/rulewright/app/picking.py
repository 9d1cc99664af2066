"""The field of an input that is `from` a list: a pick among the entries that are there now."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from rulewright.app.asking import Data
from rulewright.app.fields import as_typed, field_of, unquoted
from rulewright.app.questions import entries_in_words
from rulewright.evaluation.frames import WORLD, Frame
from rulewright.evaluation.holding import completed, found_in
from rulewright.evaluation.sheet_frames import PassFrame
from rulewright.model.characters import SCENE, Group, Who
from rulewright.model.lists import Entries
from rulewright.model.rules import ME, Action, Input, PlainValue
from rulewright.model.values import Kind, Value
from rulewright.notation.words import fold_word
from rulewright.problems import Error
from rulewright.problems.wording import joined
from rulewright.reports.links import capitalised
from rulewright.running.defaults import filled_in
from rulewright.running.offers import Offer
from rulewright.running.result import Game
from rulewright.running.roller import Roller, no_dice
from rulewright.running.storing import as_a_sheet

Scores = dict[Input, PlainValue]


class Picking:
    """A form as far as it is filled in. Of the members of `parts`, one and the same object is one character."""

    def __init__(
        self, game: Game, action: Action, actor: Scores, parts: Mapping[Input, Sequence[Scores]], own: Scores
    ) -> None:
        self.game, self.action, self.actor, self.parts, self.own = game, action, actor, parts, own

    def field(self, wanted: Input, text: str, otherwise: PlainValue | None) -> Data:
        """Where there is just one entry, an empty field stands for it."""
        field = field_of(self.game.analysis, wanted, "", otherwise) | {"kind": "entry", "value": text}
        entries = self.entries(wanted)
        if entries is None:
            lacking = [capitalised(one.title) for one in self._lacking(wanted)]
            return field | {"about": f"Fill in {joined(lacking)} first." if lacking else field["about"]}
        offered = entries_in_words(Offer(Kind.TEXT, entries.labels, None, entries))
        picked = _label_meant(entries, unquoted(wanted, text))
        if len(offered) == 1 and not (text or wanted.default):
            [(picked, field["otherwise"])] = offered.items()
        return field | {
            "choices": [{"value": as_typed(label), "label": words} for label, words in offered.items()],
            "value": text if picked is None else as_typed(picked),
            "about": field["about"] if offered else "There is nothing to choose from.",
            "problem": f"There is no {text} to choose now." if text and picked is None else "",
        }

    def entries(self, wanted: Input) -> Entries | None:
        """None if they cannot be told yet."""
        assert wanted.source
        with suppress(Error):
            if not self._lacking(wanted):
                frame, needed = self._frame(), self.game.analysis.needed_by(wanted)
                for one in self.game.programs[self.action].belongings:
                    if one in needed and one is not wanted:
                        frame[one] = (completed if one.contents else found_in)(frame, one, frame[one])
                found: Entries = frame.read(wanted.source)
                return found
        return None

    def _lacking(self, wanted: Input) -> list[Input]:
        needed = self.game.analysis.needed_by(wanted)
        others = (one for one in self.action.inputs.values() if one in needed and one is not wanted)
        return [one for one in others if not (one.default or one in self.own or self.parts.get(one))]

    def _frame(self) -> Frame:
        game, rules = self.game, self.game.analysis.rules
        everyone = {id(one): one for members in ([self.actor], *self.parts.values()) for one in members}
        whos = {key: Who.of(number, "") for number, key in enumerate(everyone, SCENE + 1)}
        sheets = {key: filled_in(game, one, (), None) for key, one in everyone.items()}
        actor = sheets[id(self.actor)]
        scene = as_a_sheet(rules, SCENE, actor, is_scene=True)
        world = (scene, *(as_a_sheet(rules, whos[key], values) for key, values in sheets.items()))
        me = whos[id(self.actor)]
        values: dict[Any, Value] = {one: rules.place_of(me, one).value_in(world) for one in actor} | self.own
        for holder, members in self.parts.items():
            if group := [whos[id(one)] for one in members]:
                values[holder] = Group(group) if holder.type.is_plural else group[0]
        return PassFrame(Roller(game.lowered, game.programs, no_dice), values | {ME: me, WORLD: world})


def _label_meant(entries: Entries, typed: str) -> str | None:
    """`word#2` is still the second of its word once a roll has made it like the first."""
    counts: dict[Value, int] = {}
    for entry, label in zip(entries, entries.labels, strict=True):
        counts[entry.key] = counts.get(entry.key, 0) + 1
        if fold_word(typed) in (fold_word(label), fold_word(f"{entry.name}#{counts[entry.key]}")):
            return label
    return None
