"""The entries that an input `from` a list could be, given who takes part."""

from collections.abc import Mapping

from rulewright.evaluation.frames import WORLD
from rulewright.evaluation.sheet_frames import PassFrame
from rulewright.model.characters import SCENE, Who
from rulewright.model.rules import ME, Action, Input
from rulewright.running.result import Game
from rulewright.running.roller import Roller, no_dice
from rulewright.sheets.gathering import NoEntryNamed, assemble


def entries_to_pick(game: Game, action: Action, inputs: Mapping[str, object], wanted: Input) -> list[str]:
    """Each as a player would name it. `inputs` leave `wanted` out."""
    assert wanted.source
    try:
        participants = assemble(game, action, inputs)
    except NoEntryNamed as lack:
        if lack.wanted is wanted:
            return lack.labels
        raise
    me = Who.of(SCENE + 1, participants.individuals[0].name)
    frame = PassFrame(Roller(game.lowered, game.programs, no_dice), {ME: me, WORLD: participants.world})
    game.programs[action].begin(frame, participants.run.inputs, 0)
    return list(dict.fromkeys(frame.read(wanted.source).labels))
