"""What checking finds out about the rules, and evaluation relies on."""

from typing import Any

from rulewright.model.index import Index
from rulewright.model.rules import Action, Combine, Input, Ladder, Outcome, Rules, Scalar
from rulewright.model.values import Thing
from rulewright.notation.syntax import Node

# A number, flag, word, step, pool or result; for odds, also one that chance has yet to settle.
# The checker, not Python's types, keeps them apart.
Value = Any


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
        self.defaults: dict[Action, dict[str, Scalar]] = {}
        # What a value that may be nothing is read as: 0, false or empty.
        self.blanks: dict[Node, Value] = {}
        # Where branches mix words with steps, or flags with numbers, what they are all made into.
        self.casts: dict[Node, Ladder | type[int]] = {}
        # Keys whose meaning depends on what is looked up: outcomes, and rows such as `hit or better`.
        self.outcome_indexes: dict[Action | Outcome, Index] = {}
        self.step_indexes: dict[tuple[Index, Ladder], Index] = {}
        # The outcomes that can end each action, by folded word, and its effects, by folded name.
        self.outcomes: dict[Action, dict[str, str]] = {}
        self.effects: dict[Action, dict[str, str]] = {}
        # Actions without outcomes, whose roll is a step or a word.
        self.named_by_roll: set[Action] = set()
        self.combines: dict[str, Combine] = {}
