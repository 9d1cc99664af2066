"""Shortcuts for calls of built-in functions, of an author's functions and of actions."""

import ast
from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

from rulewright.built_ins.dice import COUNT, DICE
from rulewright.built_ins.numbers import FLOOR
from rulewright.built_ins.record import BuiltIn, Takes, in_order
from rulewright.built_ins.sheets import IF_GIVEN
from rulewright.evaluation import calls
from rulewright.evaluation.calls import InPlay, lending
from rulewright.evaluation.frames import Frame, Run
from rulewright.model.characters import Place, Who, World
from rulewright.model.inputs import admit
from rulewright.model.lists import ListEntry
from rulewright.model.rules import Action, Input, Rules
from rulewright.model.values import Definition, Kind, Value
from rulewright.notation.dice import Die
from rulewright.notation.syntax import Arithmetic, Call, Name, Node
from rulewright.running.compiler.dice import count_of
from rulewright.running.compiler.groups import GROUP_FUNCTIONS, head_count, somebody
from rulewright.running.compiler.module import Block, Code
from rulewright.running.compiler.runtime import FUEL_FOR_A_CALL
from rulewright.running.compiler.writer import Scope, Shortcut, Writer
from rulewright.running.roller import Played

Lent = tuple[tuple[Place, Value], ...]


def _call(writer: Writer, node: Call, is_summed: bool) -> Code | None:
    callee: Any = writer.analysis.references[node.name]
    if isinstance(callee, Action):
        return result_of(writer, node, callee)
    arguments = writer.analysis.arguments[node]
    if isinstance(callee, Definition):
        assert callee.parameters is not None
        parameters = tuple(callee.parameters[position] for position, _ in arguments)
        scope = Scope(writer.scope.within, writer.scope.inferred.calls[node].inferred, parameters)
        values = [writer.value(argument) for _, argument in arguments]
        return writer.call(callee, scope, lambda inner: inner.returning(callee.value), values)
    return _of_a_built_in(writer, node, callee)


def _of_a_built_in(writer: Writer, node: Call, function: BuiltIn) -> Code | None:
    arguments = writer.analysis.arguments[node]
    if shortcut := GROUP_FUNCTIONS.get((function.name, function.takes(0))):
        return shortcut(writer, *in_order(arguments))
    if function.takes(0) is Takes.GROUP_OR_FLAGS:
        return head_count(writer, node, *in_order(arguments))
    if function is IF_GIVEN:
        return _if_given(writer, node, *in_order(arguments))
    if function is COUNT:
        return count_of(writer, *in_order(arguments))
    if function is FLOOR and (code := _floor_of_a_quotient(writer, arguments[0][1])):
        return code
    positions = [position for position, _ in arguments]
    kinds = list(map(function.takes, positions))
    if function.is_pure or function is DICE:
        meaning = function.meaning if function.is_pure else partial(function.meaning, _Unthrown)
        answer = writer.remembered(lambda *values: meaning(*in_order(zip(positions, values, strict=True))))
        writer.cost.fuel += 3
        code = writer.code("ANSWER(VALUES)", ANSWER=answer, VALUES=[writer.number(one) for _, one in arguments])
        return code if function.is_pure else writer.code("run.throw(*DICE, None, NODE)", DICE=code, NODE=node)
    if node.keywords or function.takes_named_values or not {*kinds} <= {Takes.NUMBER, Takes.POOL, Takes.POOL_OR_WORDS}:
        return None
    values = [
        writer.number(one) if takes is Takes.NUMBER else writer.code("run.read_through(POOL)", POOL=writer.value(one))
        for takes, (_, one) in zip(kinds, arguments, strict=True)
    ]
    writer.cost.fuel += FUEL_FOR_A_CALL
    # What takes no table has no use for a frame.
    play = InPlay(Frame(writer.unit.runtime), node)
    return writer.code("MEANING(PLAY, VALUES)", MEANING=function.meaning, PLAY=play, VALUES=values)


def _if_given(writer: Writer, node: Call, attempt: Node, otherwise: Node) -> Code:
    def body(inner: Writer) -> Block:
        template = "try: return ATTEMPT\nexcept Missing: return OTHERWISE"
        return inner.block(template, ATTEMPT=inner.value(attempt), OTHERWISE=inner.value(otherwise))

    writer.cost.fuel += 3
    return writer.call(node, writer.scope, body)


def _floor_of_a_quotient(writer: Writer, node: Node) -> Code | None:
    """Rules halve and round down all the time, and a fraction is slow to make."""
    tree = writer.lowered.bare(node) if type(node) is Arithmetic else None
    if not (isinstance(tree, ast.BinOp) and isinstance(tree.op, ast.Div)):
        return None
    writer.cost.fuel += 4
    sides = [writer.translated(side, writer.frame(), is_summed=True) for side in (tree.left, tree.right)]
    return writer.code("run.floor_divide(SIDES)", SIDES=sides)


class _Unthrown:
    """A Play that only tells what it is asked to throw, so that this can be remembered."""

    @staticmethod
    def throw(count: int, die: Die) -> tuple[int, Die]:
        return count, die


def result_of(writer: Writer, node: Call, callee: Action) -> Code:
    writer.cost.fuel += FUEL_FOR_A_CALL
    actor, path, effects = (writer.unit.module.variable() for _ in range(3))
    first = [writer.code("(WHO := ACTOR)", WHO=actor, ACTOR=somebody(writer, node.actor))] if node.actor else []
    ending = run_of(writer, node, callee, actor if node.actor else None, path, effects)
    template = "PLAYED(ACTION, [FIRST], PATH := [], EFFECTS := {}, ENDING)"
    return writer.code(template, PLAYED=_Played, ACTION=callee, FIRST=first, PATH=path, EFFECTS=effects, ENDING=ending)


class _Played(Played):
    __slots__ = ()

    def __init__(self, action: Action, _: object, path: list[str], effects: dict[str, Value], end: Any) -> None:
        """Its second argument is only there to be worked out first. Nothing reads its lines or its settings."""
        self.action, self.path, self.effects = action, path, effects
        self.world, self.frame = end


def given(writer: Writer, inputs: Iterable[tuple[Name, Node]]) -> tuple[list[Code], dict[Input, Code]]:
    """Code that works them out in the order written, and the variable that then holds each."""
    steps, variables = [], {}
    for name, node in inputs:
        wanted: Any = writer.analysis.references[name]
        if wanted.contents or wanted.source:
            writer.cost.fuel += FUEL_FOR_A_CALL * (1 if wanted.source else 4)
            one, template = writer.unit.module.variable(), "ADMIT(FRAME, KEY, VALUE, SPAN)"
            if wanted.source:
                template = "QUICKLY if type(ONE := VALUE) is ENTRY else ADMIT(FRAME, KEY, ONE, SPAN)"
            value = writer.code(
                template, ADMIT=calls.admitted, FRAME=writer.frame(), KEY=wanted, VALUE=writer.value(node),
                SPAN=node.span, ONE=one, ENTRY=ListEntry, QUICKLY=admitted(writer, wanted, one),
            )  # fmt: skip
        elif wanted.holds_characters:
            value = writer.value(node) if wanted.type.kind is Kind.GROUP else somebody(writer, node)
        else:
            writer.cost.fuel += 2
            value = admitted(writer, wanted, writer.number(node))
        variables[wanted] = writer.unit.module.variable()
        steps.append(writer.code("(VARIABLE := VALUE)", VARIABLE=variables[wanted], VALUE=value))
    return steps, variables


def admitted(writer: Writer, wanted: Input, value: Code) -> Code:
    return writer.code("ADMIT(VALUE)", ADMIT=writer.remembered(partial(admit, wanted)), VALUE=value)


def run_of(writer: Writer, call: Call, callee: Action, actor: Code | None, path: Code, effects: Code) -> Code:
    """It runs the callee, which adds to `path` and `effects`, and gives its sheets and its last frame."""
    program, (steps, values) = writer.unit.runtime.programs[callee], given(writer, call.keywords)
    # What is only handed on from a variable needs no step.
    for wanted, step in zip(values, list(steps), strict=True):
        if isinstance(step, ast.NamedExpr) and isinstance(step.value, ast.Name):
            values[wanted] = step.value
            steps.remove(step)
    inputs = [
        values.get(wanted) or (_of_the_actor(writer, actor, wanted) if wanted.top_level else writer.constant(None))
        for wanted in program.inputs
    ]
    writer.cost.fuel += len(inputs)
    if program.uses_sheets:
        start = lent_to(writer, actor or writer.me, writer.constant(()), values)
    else:
        start = [writer.constant(None)] * 3
    function = writer.unit.action(callee)
    run = writer.code(
        "RUN(PATH, EFFECTS, START, INPUTS)", RUN=function, PATH=path, EFFECTS=effects, START=start, INPUTS=inputs
    )
    return writer.code("(STEPS, RUN)[-1]", STEPS=steps, RUN=run) if steps else run


def _of_the_actor(writer: Writer, actor: Code | None, wanted: Input) -> Code:
    return writer.score(actor, wanted) if actor else writer.read(wanted)


def lent_to(writer: Writer, who: Code, lent: Code, values: Mapping[Input, Code]) -> list[Code]:
    """The actor, the sheets with the top-level inputs among `values` on them, and what is to be put back."""
    pairs = [writer.code("(KEY, VALUE)", KEY=wanted, VALUE=code) for wanted, code in values.items() if wanted.top_level]
    if not pairs:
        return [who, writer.world, lent]
    writer.cost.fuel += 4 * FUEL_FOR_A_CALL
    lend, template = partial(_lend, writer.analysis.rules), "[*LEND(WHO, WORLD, LENT, PAIRS)]"
    starred: Any = writer.code(template, LEND=lend, WHO=who, WORLD=writer.world, LENT=lent, PAIRS=pairs)
    return list(starred.elts)


def _lend(rules: Rules, me: Who, world: World, lent: Lent, *values: tuple[Input, Value]) -> tuple[Who, World, Lent]:
    no_action: Any = None
    run, world = lending(rules, Run(no_action, (), me, lent), world, dict(values))
    return me, world, run.lent


CALLS: Mapping[type, Shortcut] = {Call: _call}
