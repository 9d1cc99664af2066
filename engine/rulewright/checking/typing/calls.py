"""The types of calls, of what is given to an action's inputs, and of what is read from its result."""

from rulewright.built_ins.making import ENTRY, NEW
from rulewright.built_ins.record import BuiltIn
from rulewright.checking.typing.characters import score_of
from rulewright.checking.typing.comparisons import possible_words
from rulewright.checking.typing.dice import keep_as_dice
from rulewright.checking.typing.entries import made_entry, made_group, trait_of
from rulewright.checking.typing.functions import call_of_built_in, call_of_function
from rulewright.checking.typing.inputs import type_of_input
from rulewright.checking.typing.lists import check_words, given_to_a_list
from rulewright.checking.typing.rows import column_of
from rulewright.checking.typing.typer import Inference, Typer
from rulewright.domains import types
from rulewright.domains.types import BELONGINGS, PEOPLE, SCALAR, UNKNOWN, WORDY, Type
from rulewright.model.inputs import admit, require
from rulewright.model.rules import Action, Input
from rulewright.model.values import Kind
from rulewright.notation.syntax import Call, Constant, Field, Node
from rulewright.problems import Code, Mistake
from rulewright.problems.wording import quoted, suggest


def given_to(typer: Typer, wanted: Input | None, node: Node, is_a_change: bool = False) -> None:
    """Only a change may come to nothing, or stop at a bound."""
    if wanted is None:
        typer.read(node)
        return
    if wanted.type.is_rolled:
        keep_as_dice(typer, wanted.name, node, is_a_change)
        return
    if wanted.contents:
        given_to_a_list(typer, wanted, type_of_input(wanted), node, is_a_change)
        return
    if wanted.source:
        _given_to_an_entry(typer, wanted, node)
        return
    # A flag serves as a number, but no number as a flag.
    kinds = [Kind.FLAG] if wanted.type.kind is Kind.FLAG else types.family(wanted.type.kind)
    found = typer.expect(node, kinds, typer.infer(node) if is_a_change else None)
    if is_a_change and node in typer.inferred.shown:
        typer.inferred.shown[node] = None
    if wanted.type.is_text and wanted.choices:
        possible_words(typer, node, found, wanted.choices, f"`{wanted.name}`")
    elif found.kind is Kind.NUMBER and (extent := found.extent) and not (is_a_change and wanted.stops):
        is_above = wanted.max is not None and extent.low > wanted.max
        is_below = wanted.min is not None and extent.high < wanted.min
        try:
            if is_above or is_below or extent.only is not None:
                admit(wanted, extent.high if is_below else extent.low)
        except Mistake as mistake:
            hint = mistake.hint
            if is_a_change and (is_above or is_below):
                hint = f"For it to stop at its `{'max' if is_above else 'min'}`, give that input `stops: yes`."
            typer.report.error(node.span, mistake.code, mistake.message, hint)


def _given_to_an_entry(typer: Typer, wanted: Input, node: Node) -> None:
    found, declared = typer.read(node), typer.found.types.get(wanted, UNKNOWN).entry
    if found.kind is Kind.LIST:
        typer.expect(node, [Kind.ENTRY], found)
    elif declared and not (isinstance(node, Constant) and declared.word.kind is Kind.NUMBER):
        found = found if found.kind is Kind.ENTRY else typer.expect(node, SCALAR, found)
        entry, holder = found.entry or types.EntryType(found), wanted.source or node
        check_words(typer, node, entry, declared.word, holder.span.written, is_added=False)


def _call(typer: Typer, call: Call) -> Type:
    callee, arguments = typer.symbol(call.name), typer.found.bindings.arguments.get(call)
    if isinstance(callee, Action):
        if call.actor and typer.expect(call.actor, PEOPLE).kind is Kind.GROUP:
            typer.found.groups.add(call.actor)
        for name, value in call.keywords:
            given_to(typer, typer.symbol(name), value)
        if arguments is not None:
            own = [wanted for wanted in typer.found.reach.inputs[callee].values() if not wanted.top_level]
            with typer.report.catching(call.name.span):
                require(callee, own, [typer.symbol(name) for name, _ in call.keywords])
        return Type(Kind.RESULT, actions=frozenset([callee])) if callee in typer.found.results else UNKNOWN
    if arguments is None:
        for argument in () if isinstance(callee, BuiltIn) else call.children():
            typer.read(argument)
        return UNKNOWN
    if callee is NEW or callee is ENTRY:
        return (made_group if callee is NEW else made_entry)(typer, call, given_to)
    return (call_of_built_in if isinstance(callee, BuiltIn) else call_of_function)(typer, call, callee, arguments)


def _field(typer: Typer, node: Field) -> Type:
    result, name = typer.read(node.result), node.name
    typer.found.holders.setdefault(node, set()).add(result)
    if result.kind in PEOPLE:
        return score_of(typer, node, result)
    if result.kind in BELONGINGS:
        return trait_of(typer, node, result)
    if result.tables:
        return column_of(typer, node, result)
    if result.kind not in (Kind.RESULT, Kind.UNKNOWN):
        message = f"{quoted(node.result.span.written)} is {result.kind}, so it has no `.{name.span.written}`."
        typer.report.error(
            name.span, Code.WRONG_TYPE, message, "Only characters, entries, rows and calls of actions have parts."
        )
    if result.kind is not Kind.RESULT:
        return UNKNOWN
    results = {action: typer.found.results[action] for action in sorted(result.actions, key=lambda one: one.name)}
    found = [one.fields[name.key] for one in results.values() if name.key in one.fields]
    if not found or (name.key == "roll" and len(found) < len(results)):
        is_lost = name.key in typer.found.rules.lost or any(name.key in action.lost for action in results)
        if not is_lost and all(one.is_complete for one in results.values()):
            action, lacking = next(item for item in results.items() if name.key not in item[1].fields)
            known = [lacking.effects.get(field, field) for field in lacking.fields]
            message = f"The result of `{action.name}` has no {quoted(name.span.written)}."
            typer.report.error(name.span, Code.UNKNOWN_FIELD, message, suggest(name.key, known))
        return UNKNOWN
    joined = any_setting(found)
    if joined is None:
        message = f"`{name.span.written}` is not the same kind of thing in each action that this can be."
        typer.report.error(name.span, Code.WRONG_TYPE, message)
        return UNKNOWN
    typer.inferred.blanks[node] = joined.blank
    return joined.or_blank() if joined.optional or result.may_be_empty or len(found) < len(results) else joined


def any_setting(found: list[Type]) -> Type | None:
    """Like `either`, but nothing is cast: flags and numbers do not mix, and steps among words are words."""
    kinds = {one.kind for one in found} - {Kind.UNKNOWN}
    if len(kinds) > 1 and kinds != set(WORDY):
        return None
    joined = types.join(found)
    return joined._replace(kind=Kind.TEXT, ladder=None) if len(kinds) > 1 and joined.ladder else joined


CALLS: Inference = {Call: _call, Field: _field}
