"""Rolls an action, or gives its odds, with likely inputs."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from rulewright.api import with_action_for
from rulewright.loading.build_formula import FORMULA_ACTION
from rulewright.model.rules import Action
from rulewright.notation.words import fold_name
from rulewright.odds.options import OddsOptions, Watch
from rulewright.problems import Error
from rulewright.reports.blocks import Block
from rulewright.reports.characters import name_of
from rulewright.reports.likely import Likely, likely_actor, likely_inputs
from rulewright.reports.links import capitalised
from rulewright.reports.odds import odds_as_blocks
from rulewright.reports.rolls import roll_as_text
from rulewright.reports.shown import shown_inputs
from rulewright.reports.terminal import Paint
from rulewright.ruleset import Ruleset
from rulewright.running.result import Game
from rulewright.sheets.gathering import ACTOR, Actor
from rulewright.sheets.picking import entries_to_pick
from rulewright.sweeps import Inquiry

# What is worked out between keystrokes gets a sliver of the usual limit of work.
QUICK_EFFORT = 0.004


class Rolled(NamedTuple):
    """`options` are those with which `rulewright roll` repeats it."""

    lines: list[str]
    options: list[str]


class Trial:
    """Of an action, or of a table that rolls."""

    def __init__(self, ruleset: Ruleset, name: str, lists_cells: bool = False) -> None:
        if (table := ruleset.analysis.rules.tables.get(fold_name(name))) and table.rolling:
            ruleset, name = with_action_for(table.name, ruleset, lists_cells and bool(table.columns)), FORMULA_ACTION
        # It has a solver of its own, as other odds may be worked out while these give way.
        self._ruleset, self._name, analysis = Ruleset(ruleset.analysis), name, ruleset.analysis
        self._action: Action = ruleset.find_action(name)
        self._actor = likely_actor(analysis, self._action)
        on_the_sheet = self._actor.sheet.values if self._actor else {}
        needed = [one for one in shown_inputs(analysis, self._action) if not one.default]
        missing = [one for one in needed if not (one.top_level and one.name in on_the_sheet)]
        self._likely = likely_inputs(analysis, missing)
        for wanted in (one for one in missing if one.source):
            with suppress(Error):  # The roll then says what it lacks.
                for entry in entries_to_pick(Game(analysis), self._action, self._inputs(), wanted)[:1]:
                    self._likely.append(Likely(wanted.name, entry, f"{capitalised(wanted.title)} {entry}"))

    @property
    def given(self) -> list[str]:
        """Who acts, and the inputs that have no default, in words."""
        return [*([capitalised(name_of(self._actor))] if self._actor else []), *(one.words for one in self._likely)]

    @property
    def arguments(self) -> list[str]:
        """The same, for a command line."""
        actor = ["--sheet", self._actor.name] if self._actor else []
        return [*(f"{one.name}={one.typed}" for one in self._likely), *actor]

    def _inputs(self) -> dict[str, object]:
        typed: dict[str, object] = {one.name: one.typed for one in self._likely}
        if not self._actor:
            return typed
        if not self._ruleset.analysis.roles:
            return {**self._actor.sheet.values, **typed}
        return typed | {ACTOR: Actor([self._actor.name], frozenset(map(fold_name, typed)))}

    def roll(self) -> Rolled:
        """Questions get their usual answers."""
        result = self._ruleset.roll(self._name, self._inputs())
        lines = list(roll_as_text(self._ruleset.analysis, self._action, result, Paint()))
        return Rolled(lines, ["--seed", str(result.seed)] * bool(result.dice) + ["--usual"] * bool(result.assumed))

    def odds(self, options: OddsOptions, watch: Watch = lambda *_: None) -> Iterator[Block]:
        return odds_as_blocks(Inquiry(self._name, self._inputs(), [], watch, options=options).sweep(self._ruleset))
