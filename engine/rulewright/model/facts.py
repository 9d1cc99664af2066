"""What checking finds out about the rules, and evaluation relies on."""

from collections import ChainMap
from collections.abc import MutableMapping
from typing import Any, NamedTuple

from rulewright.model.index import Index
from rulewright.model.rules import Action, Combine, Input, Ladder, Outcome, PlainValue, Rules
from rulewright.model.values import Thing
from rulewright.notation.syntax import Node

# A number, flag, word, step, pool or result; for odds, also one that chance has yet to settle.
# The checker, not Python's types, keeps them apart.
Value = Any


class Inferred(NamedTuple):
    """What evaluation needs to know of types. In a function's body that differs from call to call."""

    # What a value that may be nothing is read as: 0, false or empty.
    blanks: MutableMapping[Node, Value]
    # Where branches mix words with steps, or flags with numbers, what they are all made into.
    casts: MutableMapping[Node, Ladder | type[int]]
    calls: MutableMapping[Node, "Inferred"]

    def for_a_call(self) -> "Inferred":
        return Inferred(ChainMap({}, self.blanks), ChainMap({}, self.casts), ChainMap({}, self.calls))


class Facts:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        # What each thing needs directly, and those that can come to roll a die or read `passes`.
        self.needs: dict[Thing, list[Thing]] = {}
        self.rolls_dice: set[Thing] = set()
        self.reads_passes: set[Thing] = set()
        # Those that are the same in every run.
        self.constants: set[Thing] = set()
        # The inputs that each action can reach, by slot, top-level ones first.
        self.inputs: dict[Action, dict[str, Input]] = {}
        # Each action's defaults that are plain constants of the base ruleset, and so need no working.
        self.defaults: dict[Action, dict[str, PlainValue]] = {}
        self.inferred = Inferred({}, {}, {})
        # Keys whose meaning depends on what is looked up: outcomes, and rows such as `hit or better`.
        self.outcome_indexes: dict[Action | Outcome, Index] = {}
        self.step_indexes: dict[tuple[Index, Ladder], Index] = {}
        # The outcomes that can end each action, by folded word, and its effects, by folded name.
        self.outcomes: dict[Action, dict[str, str]] = {}
        self.effects: dict[Action, dict[str, str]] = {}
        # Actions without outcomes, whose roll is a step or a word.
        self.named_by_roll: set[Action] = set()
        self.combines: dict[str, Combine] = {}
