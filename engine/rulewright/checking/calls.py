"""Does every call give the arguments that its function or action takes?"""

from collections.abc import Collection

from rulewright.evaluation.functions import SIGNATURES, Signature, Takes
from rulewright.evaluation.inputs import require
from rulewright.model.facts import Facts
from rulewright.model.rules import Action, Input
from rulewright.model.values import Definition
from rulewright.notation.syntax import Call, Name, Node
from rulewright.notation.words import fold_name
from rulewright.problems import Code, Mistake, Report
from rulewright.problems.wording import listed, quoted, suggest


def check_calls(facts: Facts, report: Report) -> None:
    for thing, action in facts.rules.things():
        for call in (node for formula in thing.formulas() for node in formula.walk() if isinstance(node, Call)):
            with report.catching(call.name.span):
                _check_call(call, facts, action, report)
        if isinstance(thing, Input) and thing in facts.rolls_dice and thing.default:
            hint = "Roll the dice in a value instead."
            report.error(thing.default.span, Code.BAD_INPUT, "A default cannot roll dice.", hint)
    for action in facts.rules.actions.values():
        for outcome in action.outcomes:
            for name, _ in outcome.again or ():
                with report.catching(name.span):
                    _is_input(name, action, {**facts.rules.inputs, **action.inputs}, facts, report)
            for follow_up in outcome.follow_ups:
                name = follow_up.call.name
                if name.slot in SIGNATURES or signature_of(facts.rules.find(name.slot, action)):
                    message = f"`then` takes a call of an action, and `{name.span.written}` is a function."
                    report.error(name.span, Code.BAD_OUTCOME, message, "Use it in an effect instead.")


def signature_of(function: object) -> Signature | None:
    if isinstance(function, Definition) and function.parameters is not None:
        return Signature({fold_name(name): Takes.ANYTHING for name in function.parameters.values()})
    return None


def bind(call: Call, signature: Signature) -> list[tuple[str, Node]]:
    """Each argument with its parameter; a Mistake if they do not fit."""
    names = list(signature.parameters)
    usage = f"Write it as `{call.name.span.written}({', '.join(names)}{', ...' * signature.repeats})`."
    if signature.repeats and call.keywords:
        raise Mistake(Code.WRONG_ARGUMENTS, "This function takes its values without names.", usage)
    if len(call.arguments) > len(names) and not signature.repeats:
        message = f"`{call.name.span.written}` got {len(call.arguments)} values, and takes at most {len(names)}."
        raise Mistake(Code.WRONG_ARGUMENTS, message, usage)
    bound = [(names[min(position, len(names) - 1)], node) for position, node in enumerate(call.arguments)]
    for name, node in call.keywords:
        if name.slot not in names:
            message = f"`{call.name.span.written}` takes nothing called {quoted(name.span.written)}."
            raise Mistake(Code.WRONG_ARGUMENTS, message, suggest(name.slot, names, usage), name.span)
        _refuse_repeat(name, dict(bound))
        bound.append((name.slot, node))
    if missing := [name for name in names[: len(names) - signature.optional] if name not in dict(bound)]:
        raise Mistake(Code.WRONG_ARGUMENTS, f"`{call.name.span.written}` also needs {listed(missing)}.", usage)
    return bound


def _refuse_repeat(name: Name, given: Collection[str]) -> None:
    if name.slot in given:
        raise Mistake(Code.WRONG_ARGUMENTS, f"`{name.span.written}` is given twice.", "Take one away.", name.span)


def _check_call(call: Call, facts: Facts, action: Action | None, report: Report) -> None:
    callee = facts.rules.find(call.name.slot, action)
    if signature := SIGNATURES.get(call.name.slot) or signature_of(callee):
        bind(call, signature)
    elif isinstance(callee, Action):
        if call.arguments:
            example = next((wanted.name for wanted in callee.inputs.values()), None)
            hint = f"Write `{example}=...`." if example else "It has no inputs of its own."
            raise Mistake(Code.WRONG_ARGUMENTS, "An action's inputs are given by name.", hint, call.arguments[0].span)
        given: set[str] = set()
        for name, _ in call.keywords:
            if not _is_input(name, callee, callee.inputs, facts, report):
                return
            _refuse_repeat(name, given)
            given.add(name.slot)
        require(facts, callee, given | (facts.inputs[callee].keys() - callee.inputs.keys()))


def _is_input(name: Name, action: Action, allowed: dict[str, Input], facts: Facts, report: Report) -> bool:
    if name.slot in allowed or name.slot in report.excused:
        return name.slot in allowed
    hint = suggest(name.slot, [wanted.name for wanted in allowed.values()])
    if name.slot in facts.rules.inputs:
        hint = "A top-level input is passed on unchanged. To set it in a call, make it an input of that action."
    message = f"`{action.name}` has no input of its own called {quoted(name.span.written)}."
    raise Mistake(Code.UNKNOWN_INPUT, message, hint, name.span)
