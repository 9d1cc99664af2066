"""A formula's arithmetic with its figures filled in, for the working."""

from fractions import Fraction
from functools import cached_property
from math import trunc
from typing import Any

from rulewright.built_ins.record import BuiltIn, Takes
from rulewright.checking.analysis import Analysis
from rulewright.model.forms import Changed, When
from rulewright.model.pools import Faces, shown
from rulewright.model.rules import is_a_dice_input
from rulewright.model.showing import say
from rulewright.model.values import Table, Value
from rulewright.notation import syntax
from rulewright.notation.numbers import show_exactly, show_fixed
from rulewright.notation.printing import print_formula
from rulewright.notation.syntax import Node
from rulewright.working.trace import Known
from rulewright.working.unsummed import unsummed_pools

_LARGEST_DENOMINATOR = 12
_PLACES = 4
_ARITHMETIC = (syntax.Arithmetic, syntax.Unary, syntax.Compare, syntax.Logic)


def is_noted(node: Node, analysis: Analysis) -> bool:
    """Whether a traced frame keeps what it came to, under the node itself, as it has no name to be kept under."""
    symbol = analysis.references.get(node)
    is_rolled = isinstance(symbol, Table) or (is_a_dice_input(symbol))
    return is_rolled or isinstance(node, syntax.Lookup | syntax.ScoreByName | syntax.Field | syntax.Call)


class Sums:
    def __init__(self, analysis: Analysis) -> None:
        self.analysis = analysis
        self._references: Any = analysis.references
        # Of formulas without an `if` in them: the text with a numbered blank for each name, and the symbols of those.
        self._templates: dict[Node, tuple[str, list[Any]]] = {}

    @cached_property
    def _unsummed(self) -> set[Node]:
        return unsummed_pools(self.analysis)

    def said(self, formula: Node, value: Value) -> str:
        """What the formula came to: its dice, if their sum is never read."""
        if isinstance(value, Faces) and value.size > 1 and formula in self._unsummed:
            return ", ".join(map(say, value.faces))
        return say(value)

    def filled_in(self, formula: Node, known: Known) -> str | None:
        """Only the branches that were taken. It is empty for a constant, and None for what has a line of its own."""
        while isinstance(formula, Changed | When | syntax.IfElse):
            formula = _taken(formula, known) if isinstance(formula, syntax.IfElse) else formula.value
        if not (isinstance(formula, _ARITHMETIC) or self._is_of_numbers(formula)):
            return "" if isinstance(formula, syntax.Constant) else None
        if formula in self.analysis.inferred.as_dice:
            return ""
        template, symbols = self._templates.get(formula) or self._with_blanks(formula, known)
        figures = [_figure(known[symbol], _hides_a_sign(template, at)) for at, symbol in enumerate(symbols)]
        return template.format(*figures).replace("+ -", "- ").replace("- -", "+ ")

    def _is_of_numbers(self, node: Node) -> bool:
        function = self._references[node.name] if isinstance(node, syntax.Call) else None
        return (
            isinstance(function, BuiltIn) and function.is_pure and set(function.parameters.values()) == {Takes.NUMBER}
        )

    def _with_blanks(self, formula: Node, known: Known) -> tuple[str, list[Any]]:
        symbols = []

        def blank(node: Node) -> str | None:
            if isinstance(node, syntax.IfElse):
                taken = _taken(node, known)
                text = print_formula(taken, blank, "×")
                return f"({text})" if isinstance(taken, _ARITHMETIC) or text.startswith("-") else text
            if isinstance(node, syntax.Logic | syntax.Where) or (
                isinstance(node, syntax.Compare) and len(node.ops) > 1
            ):
                # Its later parts may never have been worked out.
                return f"({_literally(print_formula(node, times='×'))})"
            if isinstance(node, syntax.Call) and self._is_of_numbers(node):
                parts = [("", one) for one in node.arguments] + [(f"{name.key}=", one) for name, one in node.keywords]
                return f"{node.name.key}({', '.join(name + print_formula(one, blank, '×') for name, one in parts)})"
            if is_noted(node, self.analysis) or isinstance(node, syntax.Name):
                symbols.append(node if is_noted(node, self.analysis) else self._references[node])
                return f"{{{len(symbols) - 1}}}"
            return (
                _literally(print_formula(node))
                if isinstance(node, syntax.Constant) and isinstance(node.value, str)
                else None
            )

        found = print_formula(formula, blank, "×"), symbols
        if not any(isinstance(node, syntax.IfElse) for node in formula.walk()):
            self._templates[formula] = found
        return found


def _taken(node: syntax.IfElse, known: Known) -> Node:
    return node.body if known.get(node) else node.orelse


def _literally(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")


def _hides_a_sign(template: str, blank: int) -> bool:
    """Whether a negative figure needs brackets there, as in `-(-2)` and `(-2) ^ 2`."""
    return "^" in template or f"-{{{blank}}}" in template or f"+{{{blank}}}" in template


def _figure(value: Value, hides_a_sign: bool) -> str:
    """It is never rounded, so that the arithmetic comes out. A long fraction trails off."""
    if isinstance(value := shown(value), str):
        return say(value)
    figure = show_exactly(number := +(value or 0))
    if "/" in figure and number.denominator > _LARGEST_DENOMINATOR:
        figure = show_fixed(Fraction(trunc(number * 10**_PLACES), 10**_PLACES), _PLACES) + "…"
    return f"({figure})" if "/" in figure or (hides_a_sign and number < 0) else figure
