"""The types of an author's own functions, which depend on what each call gives them."""

from collections import Counter

from rulewright.checking.calls import bind, signature_of
from rulewright.checking.types import UNKNOWN, Dice, Kind, Type
from rulewright.checking.typing_built_ins import BuiltInTyping
from rulewright.model.facts import Facts, Inferred
from rulewright.model.values import Definition
from rulewright.notation.syntax import Call
from rulewright.problems import Code, Mistake, Report

# Past this many different calls of a function, it is not followed which numbers it is given.
_MOST_WITH_NUMBERS = 64
_MOST_CALLS = 2_000


class FunctionTyping(BuiltInTyping):
    def __init__(self, facts: Facts, report: Report) -> None:
        super().__init__(facts, report)
        # Those that are safe to follow, with how many different calls each has had.
        self.functions = Counter[Definition]()
        self._bodies: dict[tuple[Definition, tuple[Type, ...]], tuple[Type, Inferred]] = {}

    def function_call(self, node: Call, callee: object) -> Type:
        arguments = {argument: self.read(argument) for argument in node.children()}
        signature = signature_of(callee)
        if not (isinstance(callee, Definition) and callee in self.functions and signature):
            return UNKNOWN
        try:
            bound = dict(bind(node, signature))
        except Mistake:
            return UNKNOWN  # The pass on calls reports it.
        result, self.inferred.calls[node] = self.body(
            callee, tuple(arguments[bound[name]] for name in signature.parameters)
        )
        return result

    def body(self, function: Definition, arguments: tuple[Type, ...]) -> tuple[Type, Inferred]:
        arguments = tuple(one._replace(is_argument=True) if isinstance(one.only, str) else one for one in arguments)
        if (function, arguments) not in self._bodies and self.functions[function] >= _MOST_WITH_NUMBERS:
            arguments = tuple(map(_without_numbers, arguments))
        if (function, arguments) in self._bodies:
            return self._bodies[function, arguments]
        self.functions[function] += 1
        if self.functions[function] > _MOST_CALLS:
            message = f"`{function.name}` is past the limit of {_MOST_CALLS:,} different kinds of call."
            self.report.error(function.span, Code.LIMIT, message)
            return UNKNOWN, self.inferred
        caller = self.action, self.parameters, self.inferred
        self.action = None if self.facts.rules.names.get(function.slot) is function else self.action
        self.parameters = dict(zip(function.parameters or (), arguments, strict=True))
        self.inferred = self.facts.inferred.for_a_call()
        self._bodies[function, arguments] = self.read(function.value), self.inferred
        self.action, self.parameters, self.inferred = caller
        return self._bodies[function, arguments]


def _without_numbers(found: Type) -> Type:
    return Type(Kind.NUMBER, dice=found.dice and Dice(None, None)) if found.kind is Kind.NUMBER else found
