"""A question that best play is to answer, as it stands in one state."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from numbers import Rational
from typing import Any, NamedTuple

from rulewright.checking.analysis import Analysis
from rulewright.domains.types import SCALAR, UNKNOWN
from rulewright.evaluation.frames import Frame
from rulewright.model.characters import Who
from rulewright.model.pools import shown
from rulewright.model.rules import IT, STANDING
from rulewright.model.values import Kind, Thing, Value
from rulewright.notation.syntax import Arithmetic, Call, Compare, Constant, Field, IfElse, Name, Node, Where, head_of
from rulewright.odds.explore.live_values import Live
from rulewright.problems import Mistake
from rulewright.running.answering import aside, is_known, known_usual_answer
from rulewright.running.machine import Stop
from rulewright.running.offers import Answer, Offer
from rulewright.running.program import Ask


class Decision(NamedTuple):
    at: Ask
    offer: Offer
    # 1 if whoever answers wants more of the goal, and -1 if less.
    side: int
    who: Who
    usual: Answer | None
    # What the question reads: each formula as it is written, with its value. It only serves to describe the play.
    reads: tuple[tuple[str, Value], ...]


def decision_at(frame: Frame, stop: Stop, held: Live) -> Decision:
    at: Any = stop.at
    offer, who, reads = stop.values[Offer], stop.values[Who], {}
    if at.question.source and offer.kind is Kind.NUMBER:
        # The order of dice makes no difference, and must not make another state.
        offer = offer._replace(items=tuple(sorted(offer.items)))
    for formula in _figures_in(frame, at):
        with suppress(Mistake):
            if is_known(frame, formula, held):
                value = frame.run.settle(shown(aside(frame).read(formula)))
                if not isinstance(formula, Call) or (not isinstance(value, Who) and isinstance(value, Rational | str)):
                    reads[formula.span.written] = value if isinstance(value, str | bool) else +(value or 0)
    side = frame[STANDING].side_of(who)
    return Decision(at, offer, side, who, known_usual_answer(frame, at, offer, held), tuple(reads.items()))


def taken_from(analysis: Analysis, at: Ask) -> frozenset[str]:
    """The terms that the answer is subtracted from and never added to, such as `heap` in `heap - grab`."""
    beside: dict[type, set[str]] = defaultdict(set)
    formulas = (formula for thing in (at.action, *at.action.parts()) for formula in thing.formulas())
    for node in (node for formula in formulas for node in formula.walk() if isinstance(node, Arithmetic)):
        terms = [(ast.Add, node.first), *node.rest]
        for sign in (sign for sign, term in terms if analysis.references.get(term) is at.step):
            beside[sign] |= {term.span.written for its_sign, term in terms if its_sign is ast.Add}
    return frozenset(beside[ast.Sub] - beside[ast.Add])


def _picks_words(node: Node) -> bool:
    has_words = any(isinstance(one, Constant) and isinstance(one.value, str) for one in node.children())
    return has_words and isinstance(node, IfElse)


def _figures_in(frame: Frame, at: Ask) -> Iterator[Node]:
    """The placeholders of its text, the single figures that its other formulas name, and the calls they compare."""
    analysis, question = frame.run.analysis, at.question
    # What picks between wordings says more than the words do.
    wordings = [node for node in question.text.children() if _picks_words(node)]
    yield from (node for node in question.text.children() if node not in wordings)
    waiting = [*wordings, *(node for node in question.children() if node is not question.text)][::-1]
    of_each_member = {inner for node in question.walk() if isinstance(node, Where) for inner in node.walk()}
    while waiting:
        node = waiting.pop()
        symbol = analysis.references.get(head_of(node))
        found = analysis.types.get(symbol) if isinstance(node, Name | Field) and isinstance(symbol, Thing) else None
        holder = analysis.references.get(node.result) if isinstance(node, Field) else None
        is_of_one = isinstance(node, Name) or (
            isinstance(holder, Thing)
            and holder is not IT
            and analysis.types.get(holder, UNKNOWN).kind is Kind.CHARACTER
        )
        if (
            found
            and found.kind in SCALAR
            and is_of_one
            and (not found.dice or (found.dice.size and found.dice.size.only == 1))
        ):
            yield node
        elif not isinstance(node, Field):
            if isinstance(node, Compare) and node not in of_each_member:
                yield from (one for one in node.children() if isinstance(one, Call))
            waiting += list(node.children())[::-1]
