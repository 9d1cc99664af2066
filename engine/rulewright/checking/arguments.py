"""Matches a call's arguments with the parameters of its function."""

from collections.abc import Container

from rulewright.built_ins.record import BuiltIn, Takes
from rulewright.checking.analysis import Arguments
from rulewright.model.values import Definition
from rulewright.notation.syntax import Call, Name
from rulewright.problems import Code, Mistake
from rulewright.problems.wording import listed, quoted, suggest


def match_arguments(call: Call, function: BuiltIn | Definition) -> Arguments:
    """A Mistake if they do not fit."""
    written = call.name.span.written
    if isinstance(function, BuiltIn):
        names, optional, repeats = list(function.parameters), function.optional, function.repeats
    else:
        names, optional, repeats = [parameter.key for parameter in function.parameters or ()], 0, False
    # A measure is the first parameter, but is given last, and by name.
    skipped = int(isinstance(function, BuiltIn) and function.takes(0) is Takes.MEASURE)
    usage = f"Write it as `{written}({', '.join(names[skipped:])}{', ...' * repeats}{', by=...' * skipped})`."
    if isinstance(function, BuiltIn):
        usage += f" It gives {function.help}."
    if repeats and call.keywords and not skipped:
        raise Mistake(Code.WRONG_ARGUMENTS, "This function takes its values without names.", usage)
    if len(call.arguments) > len(names) - skipped and not repeats:
        message = f"`{written}` got {len(call.arguments)} values, and takes at most {len(names) - skipped}."
        raise Mistake(Code.WRONG_ARGUMENTS, message, usage)
    matched = dict(enumerate(call.arguments, skipped))
    takes_named_values = isinstance(function, BuiltIn) and function.takes_named_values
    for position, (name, node) in enumerate(call.keywords):
        if takes_named_values:
            refuse_repeat(name, [earlier.key for earlier, _ in call.keywords[:position]])
            continue
        if name.key not in names:
            message = f"`{written}` takes nothing called {quoted(name.span.written)}."
            raise Mistake(Code.WRONG_ARGUMENTS, message, suggest(name.key, names, usage), name.span)
        refuse_repeat(name, [names[position] for position in matched if position < len(names)])
        matched[names.index(name.key)] = node
    if missing := [name for position, name in enumerate(names[: len(names) - optional]) if position not in matched]:
        raise Mistake(Code.WRONG_ARGUMENTS, f"`{written}` also needs {listed(missing)}.", usage)
    return tuple(matched.items())


def refuse_repeat(name: Name, given: Container[str]) -> None:
    if name.key in given:
        raise Mistake(Code.WRONG_ARGUMENTS, f"`{name.span.written}` is given twice.", "Take one away.", name.span)
