"""The actions of one game, each compiled when it is first run."""

import ast
from collections.abc import Callable
from functools import cache, partial

from rulewright import limits
from rulewright.evaluation.frames import Run
from rulewright.model.characters import SCENE, World
from rulewright.model.rules import Action, Input
from rulewright.model.values import Value
from rulewright.running.compiler.actions import compiled_action
from rulewright.running.compiler.calls import CALLS
from rulewright.running.compiler.dice import DICE
from rulewright.running.compiler.formulas import FORMULAS
from rulewright.running.compiler.groups import GROUPS
from rulewright.running.compiler.module import Code, Function, Module
from rulewright.running.compiler.runtime import FUEL_TO_A_STEP, Evaluator, Runtime
from rulewright.running.compiler.tables import TABLES
from rulewright.running.compiler.writer import FRAME, OneLevel, Part, Scope, Unit, Within, define
from rulewright.running.program import Programs

_SHORTCUTS = {**FORMULAS, **DICE, **TABLES, **GROUPS, **CALLS}


class Compiled:
    """A die is `faces[int(random() * len(faces))]`. One is for one thread."""

    def __init__(self, programs: Programs, random: Callable[[], float]) -> None:
        self._lowered = OneLevel(programs.analysis)
        self._runtime = Runtime(self._lowered, programs, random, Evaluator(cache(self._formula)))
        self._unit_for = cache(self._new_unit)
        self._latest: tuple[Action, World | None, Function] | None = None

    def play(self, run: Run, world: World | None) -> tuple[list[str], dict[str, Value], World | None]:
        """The path, the effects and the sheets. A Mistake only means that the roller must play the same dice."""
        self._runtime.restart()
        path: list[str] = []
        effects: dict[str, Value] = {}
        if not (self._latest and self._latest[0] is run.action and self._latest[1] is world):
            self._latest = run.action, world, _action(self._unit_for(self._filled(run.action, world)), run.action)
        after, _ = self._latest[2](path, effects, run.me, world, run.lent, *run.inputs)
        self._runtime.check_limits()
        return path, effects, after

    @property
    def work(self) -> float:
        """Of the last run, even if it failed, in steps of about a microsecond."""
        return (limits.EVALUATIONS - max(0, self._runtime.fuel)) / FUEL_TO_A_STEP

    def _filled(self, action: Action, world: World | None) -> frozenset[Input]:
        """No rule takes a value off a sheet, but a newcomer may lack any."""
        analysis = self._lowered.analysis
        if not world or analysis.brings_newcomers(action):
            return frozenset()
        return frozenset(
            wanted
            for slot, wanted in enumerate(analysis.rules.inputs.values())
            if all(sheet[slot] is not None for sheet in ([world[SCENE]] if wanted.shared else world[SCENE + 1 :]))
        )

    def _new_unit(self, filled: frozenset[Input]) -> Unit:
        def name_of(action: Action) -> Code:
            return unit.module.lazily(action, partial(_action, unit, action))

        unit = Unit(Module(self._runtime.names), self._runtime, self._lowered, _SHORTCUTS, name_of, {}, filled)
        return unit

    def _formula(self, tree: ast.expr) -> Function:
        scope = Scope(Within.ANY_FRAME, tree.inferred if isinstance(tree, Part) else self._lowered.inferred)
        unit = self._unit_for(frozenset[Input]())
        return define(unit, scope, lambda own: own.block("return VALUE", VALUE=own.translated(tree, FRAME)))


def _action(unit: Unit, action: Action) -> Function:
    return unit.once(action, partial(compiled_action, unit, action))
