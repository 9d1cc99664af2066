"""Those who take part in a roll, as their sheets stand while it waits."""

from rulewright.app.asking import Data
from rulewright.app.table import labels_of
from rulewright.checking.analysis import Roles
from rulewright.model.characters import SCENE, Newcomer, World
from rulewright.model.lists import Entries
from rulewright.model.rules import ME
from rulewright.model.showing import say
from rulewright.model.values import Value
from rulewright.reports.links import capitalised
from rulewright.running.participants import Participants
from rulewright.running.result import Game
from rulewright.sheets.aftermath import THE_ACTOR

# Of a longer list, only the length is shown.
_MOST_ENTRIES = 4
# A longer one is shown only once it has changed.
_SHORT_LIST = 2


def sheets_midway(game: Game, participants: Participants, world: World) -> list[Data]:
    """Each has the scores that the action can change, but for empty ones and long lists that are as they were."""
    rules, start = game.analysis.rules, participants.world
    roles = game.analysis.roles.get(participants.run.action)
    changing = {wanted for _, wanted in roles.sets} if roles else set()
    names = {SCENE: "The scene"} | {at: one.name for at, one in enumerate(participants.individuals, THE_ACTOR)}
    if len(world) > len(start):
        names |= {int(who): who.name for who in world[SCENE][-1] if isinstance(who, Newcomer)}
    actor = participants.individuals[0]
    if not ((actor.sheets or actor.given) and _actor_has_a_part(participants, roles)):
        del names[THE_ACTOR]
    found = []
    for number, name in names.items():
        places = {wanted: rules.place_of(number, wanted) for wanted in rules.inputs.values()}
        values = {wanted: value for wanted, place in places.items() if (value := place.value_in(world)) is not None}
        scores = []
        for wanted, value in values.items():
            has_changed = number < len(start) and value != places[wanted].value_in(start)
            is_theirs = wanted in changing and wanted.shared == (number == SCENE)
            if is_theirs and (has_changed or not (wanted.hidden or _can_be_left_out(value))):
                scores.append({"title": capitalised(wanted.title), "value": _in_brief(value)})
        labels = [] if number == SCENE else labels_of(game, values)
        if scores or labels:
            found.append({"name": capitalised(name), "scores": scores, "labels": labels})
    return found


def _actor_has_a_part(participants: Participants, roles: Roles | None) -> bool:
    """One who only starts a roll for others has none."""
    can_change = roles and any(owner is ME and not wanted.shared for owner, wanted in roles.sets)
    return participants.is_actor_in_an_input or bool(can_change)


def _can_be_left_out(value: Value) -> bool:
    return not (0 < value.size <= _SHORT_LIST if isinstance(value, Entries) else value)


def _in_brief(value: Value) -> str:
    if not isinstance(value, Entries):
        return say(value)
    return str(value.size) if value.size > _MOST_ENTRIES else ", ".join(say(one.word) for one in value) or "none"
