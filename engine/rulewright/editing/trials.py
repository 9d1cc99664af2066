"""Rolls an action, or gives its odds, with likely inputs."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from rulewright.api import with_action_for
from rulewright.loading.build_formula import FORMULA_ACTION
from rulewright.model.rules import Action, Character, Input
from rulewright.notation.words import fold_name
from rulewright.odds.options import OddsOptions, Watch
from rulewright.problems import Error
from rulewright.problems.wording import joined
from rulewright.reports.blocks import Block
from rulewright.reports.characters import name_of
from rulewright.reports.likely import Likely, likely_actor, likely_inputs, likely_stock
from rulewright.reports.links import capitalised
from rulewright.reports.odds import odds_as_blocks
from rulewright.reports.rolls import roll_as_text
from rulewright.reports.shown import shown_characters, shown_inputs
from rulewright.reports.terminal import Paint
from rulewright.ruleset import Ruleset
from rulewright.running.result import Game
from rulewright.sheets.gathering import ACTOR, Actor
from rulewright.sheets.picking import entries_to_pick
from rulewright.sweeps import Inquiry

# What is worked out between keystrokes gets a sliver of the usual limit of work.
QUICK_EFFORT = 0.004
_MOST_DEFAULTS_NAMED = 4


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
        self._wanted = shown_inputs(analysis, self._action)
        first = likely_actor(analysis, self._action)
        # Someone who has an entry to pick is likelier than someone who must be given one.
        if not any(self._fill_in(actor) for actor in [first, *(shown_characters(analysis) if first else ())]):
            self._fill_in(first, may_stock=True)

    def _fill_in(self, actor: Character | None, may_stock: bool = False) -> bool:
        """Whether there is an entry for each input that is `from` a list."""
        analysis, on_the_sheet = self._ruleset.analysis, actor.sheet.values if actor else {}
        missing = [one for one in self._wanted if not (one.default or (one.top_level and one.name in on_the_sheet))]
        self._actor, self._likely = actor, likely_inputs(analysis, missing)
        for wanted in (one for one in missing if one.source):
            entries = self._entries(wanted)
            if may_stock and not entries:
                self._likely += likely_stock(analysis, wanted)
                entries = self._entries(wanted)
            if not entries:
                return False
            self._likely.append(Likely.of(wanted, entries[0]))
        return True

    def _entries(self, wanted: Input) -> list[str]:
        with suppress(Error):  # The roll then says what it lacks.
            return entries_to_pick(Game(self._ruleset.analysis), self._action, self.inputs(), wanted)
        return []

    @property
    def given(self) -> str:
        """A sentence on who acts and with which inputs; empty if it has none."""
        words = [*([capitalised(name_of(self._actor))] if self._actor else []), *(one.words for one in self._likely)]
        names = {*(one.name for one in self._likely), *(self._actor.sheet.values if self._actor else ())}
        if usual := [capitalised(one.title) for one in self._wanted if one.default and one.name not in names]:
            rest = "the rest" if words else "all inputs"
            words.append(f"{joined(usual) if len(usual) <= _MOST_DEFAULTS_NAMED else rest} left at the default")
        return f"Tried with {'; '.join(words)}." if words else ""

    @property
    def arguments(self) -> list[str]:
        """Who acts and the inputs, for a command line."""
        actor = ["--sheet", self._actor.name] if self._actor else []
        return [*(f"{one.name}={one.typed}" for one in self._likely), *actor]

    def inputs(self) -> dict[str, object]:
        typed: dict[str, object] = {one.name: one.typed for one in self._likely}
        if not self._actor:
            return typed
        if not self._ruleset.analysis.roles:
            return {**self._actor.sheet.values, **typed}
        return typed | {ACTOR: Actor([self._actor.name], frozenset(map(fold_name, typed)))}

    def roll(self) -> Rolled:
        """Questions get their usual answers."""
        result = self._ruleset.roll(self._name, self.inputs())
        lines = list(roll_as_text(self._ruleset.analysis, self._action, result, Paint()))
        return Rolled(lines, ["--seed", str(result.seed)] * bool(result.dice) + ["--usual"] * bool(result.assumed))

    def odds(self, options: OddsOptions, watch: Watch = lambda *_: None) -> Iterator[Block]:
        return odds_as_blocks(Inquiry(self._name, self.inputs(), [], watch, options=options).sweep(self._ruleset))
