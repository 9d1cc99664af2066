"""What compiled code calls, and its count of the limits, which is never less than the roller's would be."""

import ast
from collections.abc import Callable
from functools import lru_cache
from math import ceil, floor
from typing import Any, NoReturn

from rulewright import limits
from rulewright.evaluation.frames import WORLD, CallFrame, Frame, check_text
from rulewright.evaluation.lowering import Lowered
from rulewright.evaluation.sheet_frames import PassFrame, sheet_of
from rulewright.model.characters import Group, Missing, World
from rulewright.model.inputs import admit
from rulewright.model.operators import divide
from rulewright.model.pools import pool_of
from rulewright.model.rules import ME, Input
from rulewright.model.showing import show_value
from rulewright.model.values import Table, Value
from rulewright.notation.dice import Die, Keep
from rulewright.notation.numbers import Number, tidy
from rulewright.notation.syntax import Node
from rulewright.notation.words import fold_word
from rulewright.problems import Code, Mistake
from rulewright.running.compiler.module import Function
from rulewright.running.program import Programs
from rulewright.running.roller import Roller

# Fuel is also the measure of work, so what is slow takes more of it than the roller would count.
FUEL_TO_A_STEP = 36
FUEL_FOR_A_CALL = 24
_FUEL_FOR_A_CARD = 4 * FUEL_TO_A_STEP
# No less than the longest one costs the roller.
_FUEL_FOR_A_FRACTION = 3 * FUEL_TO_A_STEP
_SMALL = 10**9
_MOST_ANSWERS_KEPT = 1024
_MOST_TEXT_KEPT = 10_000_000


def fail() -> NoReturn:
    """The roller will say why."""
    raise Mistake(Code.LIMIT, "Compiled code cannot go on.")


def missing() -> NoReturn:
    raise Missing("An input has no value.")


def with_value(world: World, who: int, slot: int, value: Value) -> World:
    if world[who][slot] is value:
        return world
    sheets, scores = list(world), list(world[who])
    scores[slot] = value
    sheets[who] = tuple(scores)
    return tuple(sheets)


def held(wanted: Input, value: Number, low: Number | None, high: Number | None) -> Value:
    if wanted.type.is_whole:
        low, high = low and ceil(low), high and floor(high)
    within = low if low is not None and value < low else high if high is not None and value > high else value
    return admit(wanted, within) if wanted.stops or within is value else fail()


class Evaluator:
    """In the place of simpleeval, for when something that was not compiled reads a formula in a frame."""

    names: Any = None

    def __init__(self, compiled: Callable[[ast.expr], Function]) -> None:
        self._compiled = compiled

    def eval(self, text: str, tree: ast.expr) -> Value:
        self.names.run.fuel -= FUEL_FOR_A_CALL
        return self._compiled(tree)(self.names)


class Runtime(Roller):
    def __init__(self, lowered: Lowered, programs: Programs, random: Callable[[], float], evaluator: Evaluator) -> None:
        super().__init__(lowered, programs, lambda die: die.faces[floor(random() * len(die.faces))])
        self.evaluator, self._random = evaluator, random
        # The most that compiled code can have thrown by itself, besides `dice`.
        self.thrown = 0
        self._caches: list[Any] = []
        self._text_kept = self.restarts = 0
        self.length_of = self.remembered(lambda value: len(show_value(value)))
        self.names = {
            "run": self,
            "random": random,
            "tidy": self.tidy,
            "low": -_SMALL,
            "high": _SMALL,
            "world_key": WORLD,
            "me_key": ME,
            "new": dict.__new__,
            **{
                one.__name__: one
                for one in (int, len, map, sum, type, floor, fail, missing, fold_word, sheet_of, with_value)
            },
            **{one.__name__: one for one in (Frame, CallFrame, PassFrame, Group, Mistake, Missing)},
        }

    def remembered(self, function: Function) -> Function:
        """A pure function, whose answers are looked up. Its caller pays for it, the first time as any other."""

        def for_free(*arguments: object) -> object:
            fuel, answer = self.fuel, function(*arguments)
            self.fuel = fuel
            return answer

        self._caches.append(answers := lru_cache(_MOST_ANSWERS_KEPT, typed=True)(for_free))
        return answers

    def restart(self) -> None:
        self._text_kept += self.text_made
        if self._text_kept > _MOST_TEXT_KEPT:
            self._text_kept = 0
            for answers in self._caches:
                answers.cache_clear()
        super().restart()
        self.thrown, self.restarts = 0, self.restarts + 1
        # What one run has worked out must not make the next one's work less.
        self.sheets.clear()

    def check_limits(self) -> None:
        """Those that need not stop a run at once, as its fuel will."""
        if self.fuel < 0 or self.thrown + len(self.dice) > limits.DICE:
            fail()
        check_text(self.text_made)

    def throw(self, count: int, die: Die, keep: Keep | None, node: Node) -> Value:
        if die.reroll is None and die.explode is None and die.extra is None and not die.digit:
            self.thrown += count
            self.spend(FUEL_FOR_A_CALL + 4 * count)
            faces, sides, random = die.faces, len(die.faces), self._random
            pool = pool_of([faces[floor(random() * sides)] for _ in range(count)])
            return pool.keep(keep) if keep else pool
        before = len(self.dice)
        pool = super().throw(count, die, keep, node)
        self.spend(FUEL_TO_A_STEP * (1 + len(self.dice) - before))
        return pool

    def deal(self, frame: Frame, table: Table, size: Number, node: Node) -> Value:
        hand = super().deal(frame, table, size, node)
        self.spend(_FUEL_FOR_A_CARD * int(size))
        return hand

    def read_through(self, pool: Value) -> Value:
        self.spend(FUEL_FOR_A_CALL + 3 * pool.size)
        return pool

    def tidy(self, number: Any) -> Number:
        if type(number) is int and -_SMALL < number < _SMALL:
            return number
        self.fuel -= _FUEL_FOR_A_FRACTION
        return tidy(number)

    def floor_divide(self, a: Number, b: Number) -> int:
        return a // b if isinstance(a, int) and isinstance(b, int) and b else floor(self.tidy(divide(a, b)))
