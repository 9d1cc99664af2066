"""Works out one character's defaults, as a roll begins."""

from collections.abc import Container

from rulewright.checking.analysis import inputs_behind
from rulewright.evaluation.bounds import check_bounds
from rulewright.evaluation.frames import Frame
from rulewright.evaluation.holding import completed
from rulewright.evaluation.sheet_frames import PartialSheet
from rulewright.model.rules import Input
from rulewright.model.values import Value
from rulewright.notation.words import fold_name
from rulewright.problems import Code, Mistake, Report
from rulewright.problems.problem import Severity
from rulewright.running.filling import filled_in_by
from rulewright.running.result import Game
from rulewright.running.roller import Roller, no_dice


def frame_of(game: Game, given: dict[Input, Value]) -> Frame:
    return PartialSheet(Roller(game.lowered, game.programs, no_dice), given)


def filled_in(game: Game, given: dict[Input, Value], needed: Container[Input], whose: str | None) -> dict[Input, Value]:
    return filled_in_by(Roller(game.lowered, game.programs, no_dice), given, needed, whose)


def check_characters(game: Game, report: Report) -> None:
    """Each entry of `characters` against its bounds. One that rests on a default may yet hold in a roll."""
    analysis = game.analysis
    for character in analysis.rules.characters.values():
        given = {analysis.rules.inputs[fold_name(name)]: value for name, value in character.sheet.values.items()}
        defaulted = [one for one in analysis.rules.inputs.values() if one.default and one not in given]
        for wanted in (one for one in (*given, *defaulted) if one.moving_bounds or (one.each and one in given)):
            try:
                check_bounds(frame := frame_of(game, given), wanted)
                if wanted.contents:
                    completed(frame, wanted, frame[wanted])
            except Mistake as mistake:
                if (wanted.contents or wanted not in given) and mistake.code is Code.MISSING_INPUT:
                    continue
                bounds = [bound for bound in wanted.moving_bounds if bound.span == mistake.span]
                read = [one for bound in bounds for one in inputs_behind(bound, analysis.references, analysis.needs)]
                severity: Severity = "error" if bounds and given.keys() >= {wanted, *read} else "warning"
                report.add(severity, character.spans.get(wanted.name, character.span), mistake.code, mistake.message)
