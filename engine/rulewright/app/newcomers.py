"""Those whom a roll brings in, as characters for the table."""

from collections.abc import Iterator

from rulewright.app.asking import Data
from rulewright.app.fields import as_typed
from rulewright.app.table import left_empty
from rulewright.model.lists import Entries
from rulewright.model.rules import Input, Rules
from rulewright.model.values import Value
from rulewright.reports.links import capitalised
from rulewright.running.defaults import frame_of
from rulewright.running.participants import Individual
from rulewright.running.result import Game, Result, plain
from rulewright.sheets.aftermath import THE_ACTOR
from rulewright.sheets.revised_lists import revised


def newcomers_of(game: Game, result: Result) -> Iterator[Data]:
    """As they end up. A score that is just its default, and that nothing gave them, is left to follow the others."""
    rules, participants, world = game.analysis.rules, result.participants, result.world
    assert participants
    assert world
    for number, individual in enumerate(participants.individuals, THE_ACTOR):
        if individual.is_new:
            found = {wanted: rules.place_of(number, wanted).value_in(world) for wanted in rules.inputs.values()}
            values = {wanted: value for wanted, value in found.items() if value is not None}
            scores = {
                wanted.name: as_typed(_as_stated(game, wanted, values))
                for wanted, value in values.items()
                if not wanted.shared
                and (
                    wanted.name in individual.sheets[0].values
                    or individual.prefix + wanted.name in participants.places
                    or plain(value) != left_empty(game, wanted, values)
                )
            }
            yield {"name": capitalised(individual.name), "scores": scores} | notes_of(rules, individual)


def notes_of(rules: Rules, individual: Individual) -> Data:
    """Those of the entry of `characters` that it comes from, if there are any."""
    entries = (one for one in rules.characters.values() if one.sheet in individual.sheets)
    return next(({"notes": one.notes.about} for one in entries if one.notes.about), {})


def _as_stated(game: Game, wanted: Input, values: dict[Input, Value]) -> Value:
    if not wanted.each:
        return values[wanted]
    entries = Entries(entry.with_tag(None) for entry in values[wanted])
    return revised(frame_of(game, values), wanted, entries, Entries(), [None] * entries.size)
