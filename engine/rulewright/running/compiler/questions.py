"""A question: its formulas are compiled, and what they come to is given to the code that a roll uses."""

from functools import partial
from typing import Any

from rulewright.evaluation.frames import Frame, Runner
from rulewright.model.characters import Group, Who
from rulewright.model.rules import STANDING
from rulewright.model.values import Definition, Kind, Table, Value
from rulewright.notation.syntax import Node, head_of
from rulewright.running.answering import answer_from, aside, is_known
from rulewright.running.compiler.groups import somebody
from rulewright.running.compiler.module import Block, Code, Function
from rulewright.running.compiler.runtime import FUEL_FOR_A_CALL
from rulewright.running.compiler.writer import FRAME, Writer
from rulewright.running.offers import Offer, offer_of
from rulewright.running.program import Ask

_ASK = """
if (ANSWER := ONLY(TERMS)) is None:
  PUT
  if (TYPED := STANDING.fixed.get(STEP)) is None or (ANSWER := FIXED(TYPED, TERMS)) is None: ANSWER = USUAL
frame[STEP] = ANSWER
"""


class _WorkedOut(Frame):
    """It holds the value of each formula that it will be asked for."""

    __slots__ = ()

    def read(self, node: Node) -> Value:
        return self[node]


class _Answers:
    """Each is as formulas read it, or None. The `terms` are the values of the `formulas` that make the offer."""

    def __init__(self, run: Runner, at: Ask) -> None:
        self._run, self._at, question = run, at, at.question
        exactly = question.take and question.take.exactly
        parts = *question.conditions.values(), question.min, question.max, question.source, exactly
        self.formulas = [part for part in parts if part]

    def only(self, *terms: Value) -> Value:
        offer = self._offer(terms)
        return None if (answer := offer.only) is None else offer.value_of(answer)

    def fixed(self, typed: str, *terms: Value) -> Value:
        offer = self._offer(terms)
        return None if (answer := offer.parsed(typed)) is None else offer.value_of(answer)

    def usual(self, default: Value, *terms: Value) -> Value:
        offer = self._offer(terms)
        return offer.value_of(answer_from(self._run, self._at, offer, default))

    def _offer(self, terms: tuple[Value, ...]) -> Offer:
        question = self._at.question
        offer = offer_of(
            _WorkedOut(self._run, [(question.test, True), *zip(self.formulas, terms, strict=True)]), question
        )
        assert offer
        return offer


class _Members(_Answers):
    """For one member of a group, which a fight asks at every turn."""

    def only(self, *terms: Value) -> Value:
        group: Group = terms[0]
        if len(group) == 1:
            return group[0]
        return None if len(group) and group[0] != group[1] else super().only(group)

    def usual(self, default: Value, *terms: Value) -> Value:
        return default if isinstance(default, Who) and default in terms[0] else super().usual(default, *terms)


def asked(writer: Writer, at: Ask) -> Block:
    """Without a default it fails, and the roller words that."""
    question, kind = at.question, writer.analysis.types[at.step].kind
    answers = (_Members if kind is Kind.CHARACTER else _Answers)(writer.unit.runtime, at)
    functions: list[Function] = [answers.only, answers.fixed, answers.usual]
    # Pools and groups are no keys: they are alike only to themselves, or whatever their members are called.
    is_remembered = kind is Kind.ENTRY or not (question.source or question.take)
    only, fixed, usual = map(writer.remembered, functions) if is_remembered else functions
    writer.cost.fuel += FUEL_FOR_A_CALL * (1 if kind is Kind.CHARACTER or is_remembered else 16)

    lines: Block = []
    terms = [writer.unit.module.variable() for _ in answers.formulas]
    for term, formula in zip(terms, answers.formulas, strict=True):
        lines += writer.block("TERM = VALUE", TERM=term, VALUE=writer.value(formula, formula is not question.source))
        if formula is question.source and kind is not Kind.CHARACTER:
            lines += writer.block(
                "run.spend(EACH * (len(ALL) if type(ALL) is Group else ALL.size))",
                EACH=2 if is_remembered else 12,
                ALL=term,
            )
    put = writer.block("UNUSED = WHO", WHO=somebody(writer, question.who)) if question.who else []
    default = writer.code("fail()")
    if question.default:
        default = writer.code(
            "USUAL(VALUE, TERMS)", USUAL=usual, VALUE=_default(writer, at, question.default), TERMS=terms
        )
    lines += writer.block(
        _ASK, ONLY=only, FIXED=fixed, USUAL=default, TERMS=terms, STEP=at.step, STANDING=writer.read(STANDING),
        PUT=put + writer.unheard(question.text),
    )  # fmt: skip
    if not question.test:
        return lines
    template = "if TEST: LINES\nelse: frame[STEP] = None"
    return writer.block(template, TEST=writer.number(question.test), LINES=lines, STEP=at.step)


def _default(writer: Writer, at: Ask, default: Node) -> Code:
    """As in `usual_answer`, one that rolls no dice leaves no value behind in the pass."""
    analysis, is_summed = writer.analysis, not at.question.take
    steps, nothing_known = at.action.all_steps, Frame(writer.unit.runtime)
    named = {analysis.references.get(head_of(node)) for node in default.walk()} - analysis.on_sheets - {*steps}
    can_leave_values = any(isinstance(one, Definition | Table) for one in named)
    if not (can_leave_values and is_known(nothing_known, default, held=analysis.rolls)):
        return writer.value(default, is_summed)
    call: Any = writer.call(at, writer.scope, lambda inner: inner.returning(default, is_summed))
    is_always_known = is_known(nothing_known, default, held=steps)
    writer.cost.fuel += FUEL_FOR_A_CALL * (1 if is_always_known else len([*default.walk()]) * 3)
    frame_for = aside if is_always_known else partial(_aside_if_known, default)
    call.args[0] = writer.code("FRAME_FOR(FRAME)", FRAME_FOR=frame_for, FRAME=FRAME)
    code: Code = call
    return code


def _aside_if_known(default: Node, frame: Frame) -> Frame:
    return aside(frame) if is_known(frame, default) else frame
