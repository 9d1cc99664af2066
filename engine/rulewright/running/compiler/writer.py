"""Writes the body of one Python function. By default, a formula becomes the very calls that it is lowered to."""

import ast
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from enum import Enum, auto
from functools import partial
from typing import Any, NamedTuple, TypeVar

from rulewright.checking.analysis import Inferred
from rulewright.evaluation.lists import converted
from rulewright.evaluation.lowering import Lowered, as_shown, or_blank
from rulewright.model.characters import SCENE
from rulewright.model.operators import OPERATORS
from rulewright.model.rules import ME, Input
from rulewright.model.values import Definition, Thing
from rulewright.notation.syntax import Constant, Node, Text
from rulewright.running.compiler.module import Block, Code, Function, Module, name
from rulewright.running.compiler.runtime import FUEL_FOR_A_CALL, Runtime

FRAME, ACTOR, SHEETS = name("frame"), name("me"), name("world")
_MOST_NODES_INLINED = 80
_WRITTEN_OUT: dict[object, str] = {
    as_shown: "ONE.shown() if (ONE := VALUE) else BLANK",
    or_blank: "BLANK if (ONE := VALUE) is None else ONE",
}
_TIDY = "ONE if type(ONE := NUMBER) is int and low < ONE < high else tidy(ONE)"
_Made = TypeVar("_Made")


class Part(ast.expr):
    """In a lowered tree, a part of the formula that has yet to be written."""

    node: Node
    inferred: Inferred


class OneLevel(Lowered):
    """It lowers no more than the top of a formula, so that the writer has a say at each node."""

    def lower(self, node: Node) -> ast.expr:
        if type(node) is Constant:
            return super().lower(node)
        part = Part()
        part.node, part.inferred = node, self.inferred
        return part

    def sibling(self, inferred: Inferred) -> Lowered:
        return OneLevel(self.analysis, inferred=inferred)


class Within(Enum):
    """Where names are read."""

    # `frame` is that of a pass, with all its inputs.
    PLAIN_PASS = auto()
    # `frame` is that of a pass as it began, and top-level inputs are read from `world`, which may have changed since.
    SHEET_PASS = auto()
    # What no die can change of `me`, who need not be the one who acts.
    SHEET = auto()
    # Nothing is known of `frame`, so it is asked for everything.
    ANY_FRAME = auto()


class Scope(NamedTuple):
    within: Within
    inferred: Inferred
    # A function's parameters, and `it`.
    locals: tuple[Thing, ...] = ()

    @property
    def parameters(self) -> list[Code]:
        """Those of a compiled function that works in it."""
        on_sheets = [ACTOR, SHEETS] if self.within in (Within.SHEET_PASS, Within.SHEET) else []
        return [FRAME, *on_sheets, *map(self.local, self.locals)]

    def local(self, symbol: Thing) -> Code:
        return name(f"p{self.locals.index(symbol)}")


# It writes one class of node in a quicker way than it is lowered, or gives None. The flag is as for `Writer.value`.
Shortcut = Callable[["Writer", Any, bool], Code | None]


class Unit(NamedTuple):
    """What all the functions of one game share."""

    module: Module
    runtime: Runtime
    lowered: Lowered
    shortcuts: Mapping[type, Shortcut]
    # The name of an action's function.
    action: Callable[[Any], Code]
    made: dict[Hashable, Any]
    # The top-level inputs that have a value on every sheet.
    filled: frozenset[Input]

    def once(self, key: Hashable, make: Callable[[], _Made]) -> _Made:
        made: _Made = self.made[key] if key in self.made else self.made.setdefault(key, make())
        return made


class Cost:
    """The most that some code can use, apart from the functions that it calls."""

    fuel = 1
    dice = 0
    # Code that runs at most once in a pass can leave the test of the limit to others.
    may_repeat = True


class Writer:
    def __init__(self, unit: Unit, scope: Scope) -> None:
        self.unit, self.scope, self.cost = unit, scope, Cost()
        self.analysis = unit.lowered.analysis
        self.lowered: Lowered = unit.lowered.for_body(scope.inferred)
        self.code, self.block, self.constant = unit.module.code, unit.module.block, unit.module.constant
        self.remembered = unit.runtime.remembered
        is_known = scope.within is not Within.ANY_FRAME
        self.me = ACTOR if is_known else self.code("frame[me_key]")
        self.world = SHEETS if is_known else self.code("frame[world_key]")

    def value(self, node: Node, is_summed: bool = False) -> Code:
        """If it `is_summed`, nothing will ask for the faces of a pool."""
        self.cost.fuel += type(node) is not Constant
        shortcut = None if node in self.scope.inferred.as_dice else self.unit.shortcuts.get(type(node))
        code = (shortcut and shortcut(self, node, is_summed)) or self._as_lowered(node, is_summed)
        return self._as_read(node, code)

    def number(self, node: Node) -> Code:
        return self.value(node, is_summed=True)

    def _as_read(self, node: Node, code: Code) -> Code:
        tree = self.lowered.as_read(node, code)
        calls = []
        while tree is not code:
            calls.append(tree.func.id)  # type: ignore[attr-defined]
            tree = tree.args[0]  # type: ignore[attr-defined]
        for call in reversed(calls):
            self.cost.fuel += 3
            # Only a list's entries are read on the sheets, which may have changed since the pass began.
            frame = self.frame() if call.func is converted else FRAME
            template = _WRITTEN_OUT.get(call.func, "CALL(FRAME, VALUE)")
            code = self.code(template, CALL=call, FRAME=frame, VALUE=code, BLANK=call.args[0])
        return code

    def _as_lowered(self, node: Node, is_summed: bool) -> Code:
        tree, frame = self.lowered.bare(node), self.frame()
        if self.scope.locals and type(tree) is ast.Call and self._reads_locals_itself(node, tree):
            pairs = [self.code("(KEY, VALUE)", KEY=one, VALUE=self.scope.local(one)) for one in self.scope.locals]
            frame = self.code("CallFrame(OUTER := FRAME, [*OUTER.items(), PAIRS])", FRAME=frame, PAIRS=pairs)
        return self.translated(tree, frame, is_summed)

    def _reads_locals_itself(self, node: Node, tree: ast.expr) -> bool:
        given = {one for part in ast.walk(tree) if type(part) is Part for one in part.node.walk()}
        return any(self.analysis.references.get(one) in self.scope.locals for one in node.walk() if one not in given)

    def translated(self, tree: ast.expr, frame: Code, is_summed: bool = False) -> Code:
        number = partial(self.translated, frame=frame, is_summed=True)
        match tree:
            case Part():
                return self.value(tree.node, is_summed)
            case ast.Name():
                return self.read(tree.id)
            case ast.Call(func=ast.Name(id=function)):
                self.cost.fuel += FUEL_FOR_A_CALL
                arguments = [self.translated(one, frame) for one in tree.args]
                return self.code("CALL(FRAME, ARGUMENTS)", CALL=function, FRAME=frame, ARGUMENTS=arguments)
            case ast.UnaryOp():
                return ast.UnaryOp(tree.op, number(tree.operand))
            case ast.BinOp(op=ast.Add() | ast.Sub() | ast.Mult()):
                self.cost.fuel += 2
                return self.code(_TIDY, NUMBER=ast.BinOp(number(tree.left), tree.op, number(tree.right)))
            case ast.BinOp():
                self.cost.fuel += FUEL_FOR_A_CALL
                sides = [number(tree.left), number(tree.right)]
                return self.code("tidy(WORK_OUT(SIDES))", WORK_OUT=OPERATORS[type(tree.op)], SIDES=sides)
            case ast.BoolOp():
                return ast.BoolOp(tree.op, list(map(number, tree.values)))
            case ast.IfExp():
                sides = [self.translated(side, frame, is_summed) for side in (tree.body, tree.orelse)]
                return ast.IfExp(number(tree.test), *sides)
        assert isinstance(tree, ast.Constant), "comparisons always have a shortcut"
        self.cost.fuel += 1
        return self.constant(tree.value)

    def frame(self) -> Code:
        """The one that the roller would be in, but for the locals."""
        if self.scope.within is Within.SHEET:
            return self.code("sheet_of(run, ME, WORLD)", ME=self.me, WORLD=self.world)
        return self.code("frame.as_it_is_in(world)") if self.scope.within is Within.SHEET_PASS else FRAME

    def read(self, symbol: Any) -> Code:
        within = self.scope.within
        if symbol in self.scope.locals:
            return self.scope.local(symbol)
        if symbol is ME:
            return self.me
        if within is Within.SHEET or (within is Within.SHEET_PASS and symbol in self.analysis.on_sheets):
            return self.score(self.me, symbol)
        if within is Within.ANY_FRAME or not isinstance(symbol, Definition):
            return self.code("frame[KEY]", KEY=symbol)

        def work_out(writer: Writer) -> Block:
            writer.cost.may_repeat = False
            template = "frame[KEY] = RESULT = VALUE\nreturn RESULT"
            body = writer.block(template, KEY=symbol, VALUE=writer.value(symbol.value))
            # It sees the sheets as the pass found them.
            return writer.block("world = frame[world_key]") + body if within is Within.SHEET_PASS else body

        call = self.call(symbol, Scope(within, self.analysis.inferred), work_out)
        return self.code("frame[KEY] if KEY in frame else CALL", KEY=symbol, CALL=call)

    def score(self, who: Code, symbol: Any) -> Code:
        """One of `on_sheets`. `who` is worked out once, and first."""
        if not isinstance(who, ast.Name):
            variable = self.unit.module.variable()
            return self.code("(WHO := ONE) and SCORE", WHO=variable, ONE=who, SCORE=self.score(variable, symbol))
        if isinstance(symbol, Input):
            sheet, slot = SCENE if symbol.shared else who, self.analysis.rules.slots[symbol]
            template = "SCORE if (SCORE := WORLD[SHEET][SLOT]) is not None else missing()"
            template = "WORLD[SHEET][SLOT]" if self.is_filled(symbol) else template
            return self.code(template, WORLD=self.world, SHEET=sheet, SLOT=slot)
        if self._size_of(symbol) > _MOST_NODES_INLINED:
            self.cost.fuel += FUEL_FOR_A_CALL
            return self.code("sheet_of(run, WHO, WORLD)[KEY]", WHO=who, WORLD=self.world, KEY=symbol)
        return self.on_sheet_of(who).value(symbol.value)

    def is_filled(self, wanted: Input) -> bool:
        has_a_fixed_default = type(wanted.default) is Constant and not (
            wanted.contents and any(wanted.formulas_of_each)
        )
        return has_a_fixed_default or wanted in self.unit.filled

    def on_sheet_of(self, who: Code) -> "Writer":
        inner = Writer(self.unit, Scope(Within.SHEET, self.analysis.inferred))
        inner.me, inner.world, inner.cost = who, self.world, self.cost
        return inner

    def _size_of(self, value: Definition) -> int:
        """With all the values that it reads written out."""
        symbols = map(self.analysis.references.get, value.value.walk())
        sizes = (self._size_of(one) if isinstance(one, Definition) else 1 for one in symbols)
        return self.unit.once(value, lambda: sum(sizes))

    def arguments(self, scope: Scope, values: Iterable[Code] | None = None) -> list[Code]:
        """For a function that works in `scope`. Unless it is given `values`, its locals are those of this one."""
        shared = [FRAME, self.me, self.world][: len(scope.parameters) - len(scope.locals)]
        return [*shared, *(map(self.scope.local, scope.locals) if values is None else values)]

    def call(
        self,
        key: Hashable,
        scope: Scope,
        body: Callable[["Writer"], Block],
        values: Sequence[Code] | None = None,
        pays_for_itself: bool = False,
    ) -> Code:
        """A call of the function with that `body`, which is written once for each `key` and `scope`."""
        function = self.unit.module.lazily((key, scope), partial(define, self.unit, scope, body, pays_for_itself))
        return self.code("FUNCTION(ARGUMENTS)", FUNCTION=function, ARGUMENTS=self.arguments(scope, values))

    def charged(self, write: Callable[[], Block], times: Code | None = None) -> Block:
        """The block, after lines that pay for it: once, or so many `times`."""
        outer, self.cost = self.cost, Cost()
        block = write()
        cost, self.cost = self.cost, outer
        fuel, dice = (
            self.code("EACH * TIMES", EACH=one, TIMES=times) if times else one for one in (cost.fuel, cost.dice)
        )
        payment = self.block("run.fuel -= FUEL" + "\nif run.fuel < 0: fail()" * cost.may_repeat, FUEL=fuel)
        return payment + (self.block("run.thrown += DICE", DICE=dice) if cost.dice else []) + block

    def unheard(self, text: Node) -> Block:
        """A text is not put together, but its dice are rolled, and its length counts."""
        parts = text.parts if isinstance(text, Text) else [text]
        length = sum(2 * len(part) if isinstance(part, str) else 2 for part in parts)
        values = [self.number(part) for part in parts if isinstance(part, Node)]
        self.cost.fuel += 3 * (1 + len(values))
        template = "ALL = sum(map(LENGTH_OF, (VALUES,)), LENGTH)\nrun.text_made += ALL"
        template = template if values else "run.text_made += LENGTH"
        return self.block(template, LENGTH=length, LENGTH_OF=self.unit.runtime.length_of, VALUES=values)

    def returning(self, node: Node, is_summed: bool = False) -> Block:
        return self.block("return VALUE", VALUE=self.value(node, is_summed))


def define(unit: Unit, scope: Scope, body: Callable[[Writer], Block], pays_for_itself: bool = False) -> Function:
    writer = Writer(unit, scope)
    return unit.module.define(
        scope.parameters, body(writer) if pays_for_itself else writer.charged(lambda: body(writer))
    )
