"""What a `dice` input holds: a formula with no names, which is rolled at each mention."""

from ast import Add, Div, Sub
from functools import lru_cache

from rulewright.notation.formulas import parse_formula
from rulewright.notation.printing import print_formula
from rulewright.notation.syntax import Arithmetic, Constant, Dice, Node, Unary
from rulewright.problems import Code, Mistake, Source, Span


class KeptDice(str):
    """As text, it is the formula in its standard spelling."""

    formula: Node


def is_plain_dice(formula: Node) -> bool:
    return all(
        isinstance(node, Dice | Arithmetic)
        or (isinstance(node, Unary) and not node.span.written.lower().startswith("not"))
        or (isinstance(node, Constant) and not isinstance(node.value, str | bool))
        for node in formula.walk()
    )


@lru_cache(maxsize=4096)
def kept_dice(text: str) -> KeptDice | None:
    """None if it holds more than dice and numbers; a Mistake if it is no formula."""
    formula = parse_formula(Span(Source("<dice>", text.encode(errors="replace")), 0, 0, text))
    if not is_plain_dice(formula):
        return None
    divisors = (one for node in formula.walk() if isinstance(node, Arithmetic) for op, one in node.rest if op is Div)
    if any(isinstance(node, Dice) for divisor in divisors for node in divisor.walk()):
        hint = "A `/` divides. For several attacks, keep one of them here, and their number in an input of its own."
        raise Mistake(Code.BAD_DICE, "This divides by dice.", hint)
    kept = KeptDice(print_formula(formula))
    kept.formula = formula
    return kept


def without_bonus(dice: KeptDice) -> KeptDice:
    """Only the terms of its sum that have dice."""
    formula, text = dice.formula, "0"
    terms: list[tuple[type, Node]] = [(Add, formula)]
    if isinstance(formula, Arithmetic) and formula.signs[1] in (Add, Sub):
        terms = list(zip(formula.signs, formula.children(), strict=True))
    for sign, term in terms:
        if any(isinstance(node, Dice) for node in term.walk()):
            text += f" {'+' if sign is Add else '-'} ({print_formula(term)})"
    return kept_dice(text) or dice
