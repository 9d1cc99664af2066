"""Can the two sides of a comparison be compared, and can each word in it ever come up?"""

import ast
from collections.abc import Iterator, Mapping
from typing import Any

from rulewright.checking.typing.characters import compare_characters, refuse_people
from rulewright.checking.typing.typer import Inference, Typer
from rulewright.domains import types
from rulewright.domains.types import FLAG, PEOPLE, SCALAR, UNKNOWN, WORDY, Type
from rulewright.model.values import Kind
from rulewright.notation import syntax
from rulewright.notation.syntax import Node
from rulewright.notation.words import fold_word
from rulewright.problems import Code
from rulewright.problems.wording import quoted, suggest


def literal_words(node: Node) -> Iterator[syntax.Constant]:
    """The words that are written out as what this can come to."""
    if isinstance(node, syntax.Constant) and isinstance(node.value, str) and node.value:
        yield node
    elif isinstance(node, syntax.IfElse):
        yield from (*literal_words(node.body), *literal_words(node.orelse))


def _compare(typer: Typer, node: syntax.Compare) -> Type:
    if (first := typer.read(node.left)).kind in PEOPLE:
        compare_characters(typer, node, first)
    else:
        compared(typer, node, first := typer.expect(node.left, SCALAR, _no_list(typer, node.left, first)))
        _mind_totals(typer, node)
    typer.inferred.kinds[node] = first.kind
    return FLAG


def _no_list(typer: Typer, node: Node, found: Type) -> Type:
    if found.kind is not Kind.LIST:
        return found
    written = node.span.written
    hint = f"Write `... in {written}` for whether it has a word, or compare `count({written})`."
    hint += f" Its sum is `pool({written})`." if found.entry and found.entry.word.kind is Kind.NUMBER else ""
    typer.report.error(node.span, Code.WRONG_TYPE, f"{quoted(written)} is a list, which cannot be compared.", hint)
    return UNKNOWN


def _mind_totals(typer: Typer, node: syntax.Compare) -> None:
    """`group.size < 3` reads as if it were about each member."""
    side = node.left
    if (
        isinstance(side, syntax.Field)
        and side in typer.found.totals
        and not isinstance(node.ops[0], ast.Eq | ast.NotEq)
    ):
        message = f"{quoted(side.span.written)} is the total of the whole group."
        hint = f"For any one member, write `count({node.span.written}) > 0`. For the total, name it under `values`."
        typer.report.warning(side.span, Code.WRONG_TYPE, message, hint)


def compared(typer: Typer, node: syntax.Compare, first: Type) -> Type:
    """Checks the chain, and gives the type of its last operand."""
    left = node.left, first
    for op, operand in zip(node.ops, node.comparators, strict=True):
        if not isinstance(op, ast.In | ast.NotIn):
            found = _no_list(typer, operand, refuse_people(typer, node, typer.read(operand)))
            right = operand, typer.expect(operand, SCALAR, found)
            _comparable(typer, left, right, ordered=not isinstance(op, ast.Eq | ast.NotEq))
            left = right
        elif isinstance(operand, syntax.Listing) and operand is node.comparators[-1]:
            for item in operand.items:
                _comparable(typer, left, (item, typer.expect(item, SCALAR)), ordered=False)
            return UNKNOWN
        elif operand is node.comparators[-1] and (word := _word_among(typer, operand)):
            _comparable(typer, left, (operand, word), ordered=False)
            return UNKNOWN
        else:
            hint = "Write it as `x in ['a', 'b']`, and join further comparisons with `and`."
            typer.report.error(operand.span, Code.WRONG_TYPE, "`in` takes a list, or words in square brackets.", hint)
    return left[1]


def _word_among(typer: Typer, node: Node) -> Type | None:
    """Of what can follow `in`."""
    found = typer.read(node)
    if found.kind in (Kind.WORDS, Kind.UNKNOWN):
        return Type(Kind.TEXT, words=found.words)
    if found.kind is Kind.HAND or (found.dice and found.dice.drawn_from):
        typer.convert_to_a_list(node, found)
        return typer.as_shown(Type(Kind.ROW, tables=found.tables)) if found.tables else types.number(None)
    return (found.entry.word if found.entry else UNKNOWN) if found.kind is Kind.LIST else None


def _comparable(typer: Typer, left: tuple[Node, Type], right: tuple[Node, Type], ordered: bool) -> None:
    if right[1].kind is Kind.STEP or isinstance(left[0], syntax.Constant):
        left, right = right, left
    (known_node, known), (node, other) = left, right
    if Kind.UNKNOWN in (known.kind, other.kind):
        return
    subject = quoted(known_node.span.written)
    if other.kind not in types.family(known.kind):
        message = f"{subject} is {known.kind}, and cannot be compared with {other.kind}."
        typer.report.error(
            node.span, Code.WRONG_TYPE, message, "A word goes in quotes; `yes`, `no` and numbers do not."
        )
    elif (
        known.kind in WORDY and ordered and not (known.ladder and other.words and other.ladder in (None, known.ladder))
    ):
        hint = "Use `==` or `in`, or make the words the steps of one ladder."
        typer.report.error(node.span, Code.WRONG_TYPE, "Only the steps of one ladder have an order.", hint)
    elif known.kind in WORDY and known.words and not (known.is_argument or isinstance(known_node, syntax.Constant)):
        possible_words(typer, node, other, known.words, subject, all_of_them=ordered)


def possible_words(
    typer: Typer, node: Node, found: Type, allowed: Mapping[Any, Any], subject: str, all_of_them: bool = False
) -> None:
    """Report words that `subject` can never be."""
    written = [(word.span, str(word.value)) for word in literal_words(node)]
    strangers = [(span, word) for span, word in written if fold_word(word) not in allowed]
    others = [word for key, word in (found.words or {}).items() if key and key not in allowed]
    if not strangers and others and (all_of_them or (len(others) == len(found.words or {}) and not found.is_argument)):
        strangers = [(node.span, others[0])]
    for span, word in strangers:
        if fold_word(word) not in typer.found.rules.lost_anywhere:
            hint = suggest(word, allowed.values())
            typer.report.error(span, Code.UNKNOWN_WORD, f"{subject} can never be {quoted(word)}.", hint)


COMPARISONS: Inference = {syntax.Compare: _compare}
