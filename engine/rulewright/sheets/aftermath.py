"""The values that make a sheet load as a roll left its character."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from rulewright.model.characters import SCENE, Place
from rulewright.model.inputs import convert
from rulewright.model.lists import Entries
from rulewright.model.rules import Input, PlainValue
from rulewright.model.showing import show_as_typed, show_list_change
from rulewright.problems import Mistake, UsageError
from rulewright.running.defaults import filled_in, frame_of
from rulewright.running.participants import Individual, Participants
from rulewright.running.result import Game, Result, plain
from rulewright.sheets.revised_lists import Origins, origins_of, revised

Values = dict[Input, PlainValue]
# Each character goes by its number in the World.
THE_ACTOR = SCENE + 1


class Aftermath:
    """`kept` gathers the places whose changes are kept. Ask about the actor first, as the scene goes with it."""

    def __init__(self, game: Game, participants: Participants, result: Result) -> None:
        self.game, self.rules, self.participants = game, game.analysis.rules, participants
        self.inputs = {wanted.name: wanted for wanted in self.rules.inputs.values()}
        self.changes = {participants.places[name]: change["to"] for name, change in result.changes.items()}
        self.settings, self.ended = result.settings, result.world or participants.world
        given = self._by_input(participants.individuals[0].given)
        self.scene = {wanted: value for wanted, value in given.items() if wanted.shared}
        self.kept: set[Place] = set()

    def changes_of(self, number: int) -> Values:
        places = self._places(number).items()
        return {wanted: value for wanted, place in places if (value := self.changes.get(place)) is not None}

    def revision(self, number: int, changes: Values) -> Values:
        """What to write on a character's own sheets, so as to keep these of its changes."""
        self._keep(number, changes)
        if not (changes or any(place.sheet == SCENE for place in self.kept)):
            return {}
        sheets = self.participants.individuals[number - THE_ACTOR].sheets
        stated = self._by_input({name: value for sheet in sheets for name, value in sheet.values.items()})
        before = self._loaded(self.scene | stated)
        # The entries of a list that did not change have defaults too, which may now load differently.
        lists = {one: before[one] for one in stated if one.each and one in before and one not in changes}
        defaults = self._defaults_to_state(number, stated | lists | changes, before)
        self._refuse_what_was_only_tried(number, changes, self.scene | stated)
        values = self._as_stated(number, changes | defaults | lists, stated)
        return {one: value for one, value in values.items() if one not in lists or value != plain(stated[one])}

    def scene_revision(self, stated: Values) -> Values:
        """For a scene that is kept apart from any sheet, and had these values."""
        changes = {wanted: value for wanted, value in self.changes_of(THE_ACTOR).items() if wanted.shared}
        self._refuse_what_was_only_tried(THE_ACTOR, changes, stated)
        self._keep(THE_ACTOR, changes)
        return self._as_stated(THE_ACTOR, changes, stated)

    def new_sheet(self, number: int) -> dict[str, PlainValue]:
        were_set = {self.game.analysis.references[change.name] for change, who in self.settings if who == number}
        values = {wanted: value for wanted, value in self._at_the_start(number).items() if wanted in were_set}
        values |= self._by_input(self.participants.individuals[number - THE_ACTOR].given)
        values |= {one: whole for one, whole in self._at_the_start(number).items() if one.each and one in values}
        values = {wanted: value for wanted, value in (values | self.changes_of(number)).items() if not wanted.shared}
        self._keep(number, values)
        values |= self._defaults_to_state(number, values, self._at_the_start(number))
        values = self._as_stated(number, values, {})
        return {name: values[wanted] for name, wanted in self.inputs.items() if wanted in values}

    def _refuse_what_was_only_tried(self, number: int, changes: Values, stated: Values) -> None:
        """A change is saved only if it started from what the sheets say, or from the default that they lead to."""
        individual, start = self.participants.individuals[number - THE_ACTOR], self._at_the_start(number)
        loaded = self._loaded(stated)
        for wanted in filter(start.__contains__, changes):
            said = [plain(sheet.values[wanted.name]) for sheet in individual.sheets if wanted.name in sheet.values]
            for own in said or [loaded.get(wanted, start[wanted])]:
                if said and wanted.each:
                    as_given = start[wanted] if own == individual.given.get(wanted.name) else own
                    own = self._loaded(stated | {wanted: own}).get(wanted, as_given)
                if own != start[wanted]:
                    raise _only_tried(individual, wanted, own, start[wanted])

    def _by_input(self, values: Mapping[str, PlainValue]) -> Values:
        return {self.inputs[name]: value for name, value in values.items()}

    def _places(self, number: int) -> dict[Input, Place]:
        inputs = (wanted for wanted in self.inputs.values() if number == THE_ACTOR or not wanted.shared)
        return {wanted: self.rules.place_of(number, wanted) for wanted in inputs}

    def _at_the_start(self, number: int) -> Values:
        values = {
            wanted: self.participants.world[sheet][slot] for wanted, (sheet, slot) in self._places(number).items()
        }
        return {wanted: plain(value) for wanted, value in values.items() if value is not None}

    def _keep(self, number: int, values: Values) -> None:
        self.kept.update(self.rules.place_of(number, wanted) for wanted in values)

    def _scene_as_kept(self) -> Values:
        return self.scene | {
            wanted: value
            for wanted, value in self.changes_of(THE_ACTOR).items()
            if wanted.shared and self.rules.place_of(THE_ACTOR, wanted) in self.kept
        }

    def _as_stated(self, number: int, values: Values, stated: Values) -> Values:
        """With each list as it is to be written on sheets that have so far `stated` these values."""
        sheet = {one: convert(one, value) for one, value in (self._scene_as_kept() | stated | values).items()}
        frame, lists = frame_of(self.game, sheet), {}
        with suppress(Mistake):
            frame = frame_of(self.game, filled_in(self.game, sheet, (), None))
        for wanted in (one for one in values if one.contents):
            entries: Any = sheet[wanted]
            old: Any = convert(wanted, stated.get(wanted, []))
            lists[wanted] = revised(frame, wanted, entries, old, self._origins(number, wanted, old, entries))
        return values | lists

    def _origins(self, number: int, wanted: Input, stated: Entries, entries: Entries) -> Origins:
        place = self.rules.place_of(number, wanted)
        if stated.size and place in self.kept:
            return origins_of(place.value_in(self.participants.world), place.value_in(self.ended))
        return range(entries.size) if stated.size else [None] * entries.size

    def _load(self, stated: Values) -> Values:
        given = {wanted: convert(wanted, value) for wanted, value in stated.items()}
        return {wanted: plain(value) for wanted, value in filled_in(self.game, given, (), None).items()}

    def _loaded(self, stated: Values) -> Values:
        """Empty if it is out of its own bounds."""
        with suppress(Mistake):
            return self._load(stated)
        return {}

    def _defaults_to_state(self, number: int, stated: Values, before: Values) -> Values:
        """Those that would load differently from `stated`. It refuses a character that would not load at all."""
        individual = self.participants.individuals[number - THE_ACTOR]
        stated = self._scene_as_kept() | stated
        in_play = {one: value for one, value in self._at_the_start(number).items() if one.name not in individual.given}
        defaults = {one: value for one, value in (in_play | before).items() if one not in stated and not one.shared}
        for wanted in list(defaults):
            value = defaults.pop(wanted)
            loaded = self._loaded(stated | defaults)
            if not loaded or loaded.get(wanted) not in (value, before.get(wanted)):
                defaults[wanted] = value
        try:
            self._load(stated | defaults)
        except Mistake as mistake:
            message = f"Nothing was saved, as the sheet of {individual.name} would not load: {mistake.message}"
            raise UsageError(message, "What is typed with a roll is not saved. Put it on the sheet first.") from None
        return defaults


def _only_tried(individual: Individual, wanted: Input, own: PlainValue, tried: PlainValue) -> UsageError:
    place = f"`{individual.prefix}{wanted.name}`"
    home = "in the scene" if wanted.shared else f"on the sheet of {individual.name}"
    if isinstance(own, list) and isinstance(tried, list):
        what = f"{place}, which was only tried: compared with the list {home}, it has {show_list_change(own, tried)}"
    else:
        what = f"{place} from {show_as_typed(tried)}, which was only tried: {home}, it is {show_as_typed(own)}"
    return UsageError(
        f"Nothing was saved, as the roll changed {what}.",
        "What is typed with a roll stands in for the sheet's value, and is not added to it. "
        "Leave it out, or put it on the sheet first.",
    )
