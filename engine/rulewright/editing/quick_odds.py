"""The odds of what is under the pointer, where they are quick: an action, a table, a formula or some dice."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from rulewright.api import formula
from rulewright.checking import analyse
from rulewright.checking.analysis import Analysis
from rulewright.editing.answers import Position
from rulewright.editing.drafts import Draft, route
from rulewright.editing.scanning import Piece
from rulewright.editing.trials import QUICK_EFFORT, Trial
from rulewright.loading.build_formula import FORMULA_ACTION, with_own_formula
from rulewright.model.questions import Question
from rulewright.model.rules import Action
from rulewright.model.values import Definition, Table, Thing
from rulewright.notation.dice import DICE
from rulewright.notation.syntax import Name, Node, Text
from rulewright.notation.words import fold_name
from rulewright.odds.options import OddsOptions
from rulewright.problems import Error, Report
from rulewright.reports.blocks import as_text
from rulewright.reports.terminal import Paint
from rulewright.ruleset import Ruleset

_DICE_AS_A_WORD = re.compile(rf"(?<!\w){DICE.pattern}(?!\w)", DICE.flags)


class QuickOdds(NamedTuple):
    """`lines` are set as a terminal shows them. `given` says with which inputs, if it has any."""

    lines: list[str]
    given: str


class _Written(NamedTuple):
    """A formula, the thing that it is written in, and the action that this is part of."""

    formula: Node
    thing: Thing
    home: Action | None


def quick_odds(ruleset: Ruleset | None, file: str, draft: Draft, at: Position) -> QuickOdds | None:
    """Plain dice need no `ruleset`, so they have odds while it has a mistake."""
    if not (draft.holds(at) and (piece := draft.piece_at(draft.offset(at)))):
        return None
    for rules, name in _subjects(ruleset, file, draft, piece, at):
        with suppress(Error):
            trial = Trial(rules, name)
            return QuickOdds(list(as_text(trial.odds(OddsOptions(effort=QUICK_EFFORT)), Paint())), trial.given)
    return None


def _subjects(
    ruleset: Ruleset | None, file: str, draft: Draft, piece: Piece, at: Position
) -> Iterator[tuple[Ruleset, str]]:
    """What could be meant, the best first."""
    if ruleset:
        analysis, keys = ruleset.analysis, route(piece.keys)
        is_named = piece.is_key and keys[1:] and (len(keys) == 2 or len(piece.keys) == 2)
        if is_named and keys[0] in ("actions", "tables"):
            thing = analysis.rules.names.get(fold_name(keys[1]))
            if isinstance(thing, Action) and _only_rolls(analysis, thing):
                if thing.roll and (alone := _alone(analysis, _Written(thing.roll.value, thing.roll, thing))):
                    yield alone, FORMULA_ACTION
            elif isinstance(thing, Action) or (isinstance(thing, Table) and thing.rolling):
                yield ruleset, thing.name
        elif (written := _formula_at(analysis, file, draft, piece, at)) and (alone := _alone(analysis, written)):
            yield alone, FORMULA_ACTION
    for word in _DICE_AS_A_WORD.finditer(draft.lines[at.line]):
        if word.start() <= at.column <= word.end():
            with suppress(Error):
                yield formula(word[0]), FORMULA_ACTION


def _only_rolls(analysis: Analysis, action: Action) -> bool:
    """Its own odds would say no more than that it gets done."""
    results, roles = analysis.results[action], analysis.roles.get(action)
    has_results = action.has_outcomes or action.is_a_chain or results.effects or results.is_named_by_roll
    return not (has_results or (roles and roles.sets))


def _formulas(analysis: Analysis) -> Iterator[_Written]:
    for top in analysis.rules.names.values():
        home = top if isinstance(top, Action) else None
        for thing in (top, *(home.parts() if home else ())):
            yield from (_Written(one, thing, home) for one in thing.formulas())


def _formula_at(analysis: Analysis, file: str, draft: Draft, piece: Piece, at: Position) -> _Written | None:
    """The largest that the position lies in; or, at the name of a value, the whole of that."""
    first = draft.position(piece.start)
    for written in _formulas(analysis):
        if piece.is_key:
            span = written.thing.span
            is_here = span.source.name == file and span.line == first.line and span.locate()[1] == first.column
            if is_here and isinstance(written.thing, Definition):
                return written
            continue
        for node in written.formula.walk():
            # The text of a block starts on the line after its sign.
            is_near = node.span.source.name == file and first.line - 1 <= node.span.line <= first.line
            part = node.span.in_file() if is_near and not isinstance(node, Text | Question) else []
            if part and (part[0].line, part[0].start) <= at <= (part[-1].line, part[-1].end):
                return written._replace(formula=node)
    return None


def _alone(analysis: Analysis, written: _Written) -> Ruleset | None:
    """Rules with an action that only works the formula out. None if it has no dice, or would not mean the same."""
    node, thing, home = written
    if not analysis.can_roll(node):
        return None
    names = [one for one in node.walk() if isinstance(one, Name)]
    named = (analysis.references.get(name) for name in names)
    needs = {need for one in named if isinstance(one, Thing) for need in analysis.needed_by(one)}
    steps = home.steps if home else ()
    # In an outcome, what has been rolled already is no longer left to chance.
    is_in_an_outcome = home and thing not in (home.roll, *steps, *home.values.values())
    if is_in_an_outcome and any(
        isinstance(one, Definition) and one.parameters is None for one in needs & analysis.rolls
    ):
        return None
    last = max((number for number, step in enumerate(steps, 1) if step in needs), default=0)
    # A form such as `sum` has no one text, so it goes by its name.
    span, report = node.span if node.span.written else thing.span, Report()
    with suppress(Error):
        new = analyse(with_own_formula(analysis.rules, node, span, home, steps[:last]), report)
        if not report.failed and all(new.references.get(name) is analysis.references.get(name) for name in names):
            return Ruleset(new)
    return None
