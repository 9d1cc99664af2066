"""The pass on types: each named thing in turn, after all that it needs."""

from collections.abc import Iterator
from types import MappingProxyType as Frozen

from rulewright.checking.analysis import Results, inputs_behind
from rulewright.checking.binding import Bindings
from rulewright.checking.keys import Search
from rulewright.checking.order import Reach
from rulewright.checking.scopes import report_unsettable
from rulewright.checking.typing.calls import CALLS, any_setting, given_to
from rulewright.checking.typing.circles import infer_circle
from rulewright.checking.typing.comparisons import COMPARISONS
from rulewright.checking.typing.entries import infer_columns, report_unsettable_of_entry
from rulewright.checking.typing.formulas import FORMULAS
from rulewright.checking.typing.functions import body_of
from rulewright.checking.typing.guards import Guards
from rulewright.checking.typing.inputs import type_of_input
from rulewright.checking.typing.lists import LISTS, as_list
from rulewright.checking.typing.lookups import infer_table
from rulewright.checking.typing.questions import QUESTIONS
from rulewright.checking.typing.scores import SCORES
from rulewright.checking.typing.typer import TypeFindings, Typer
from rulewright.domains import extents, types
from rulewright.domains.extents import ENDLESS
from rulewright.domains.types import BELONGINGS, NUMERIC, PEOPLE, SCALAR, SHOWABLE, TEXT, UNKNOWN, WORDY, Type
from rulewright.model.lists import Trait
from rulewright.model.rules import DONE, Action, Change, Input, Outcome, Rules
from rulewright.model.values import Definition, Kind, Table, Thing
from rulewright.notation.dice import whole_count
from rulewright.notation.syntax import Node
from rulewright.problems import Code, Report, blame
from rulewright.problems.wording import listed


def infer_types(rules: Rules, bindings: Bindings, reach: Reach, report: Report) -> TypeFindings:
    found = TypeFindings(rules, bindings, reach, {**FORMULAS, **COMPARISONS, **SCORES, **LISTS, **CALLS, **QUESTIONS})
    typer = Typer(found, report, found.inferred, {})
    guards = Guards(typer)
    for thing in reach.order:
        if isinstance(thing, Input):
            _infer_input(typer, thing)
        elif isinstance(thing, Trait):
            infer_columns(typer, thing)
        elif isinstance(thing, Table) and thing not in reach.circles:
            infer_table(typer, thing)
        elif isinstance(thing, Table) and thing is reach.circles[thing][0]:
            infer_circle(typer, reach.circles[thing])
        elif isinstance(thing, Action):
            found.results[thing] = _results(typer, thing, guards)
        elif isinstance(thing, Definition) and thing.parameters is None:
            own = guards.for_value(thing).infer(thing.value)
            is_shown = thing.role == "roll" and own.kind in SHOWABLE
            found.types[thing] = typer.expect(thing.value, SCALAR, own) if is_shown else own
        elif isinstance(thing, Definition):
            found.functions[thing] = 0
    for function in [function for function, calls in found.functions.items() if not calls]:
        body_of(typer, function, (UNKNOWN,) * len(function.parameters or ()))
    return found


def _infer_input(typer: Typer, wanted: Input) -> None:
    found = types.member_of(as_list(typer, wanted.source)) if wanted.source else type_of_input(wanted)
    typer.found.types[wanted] = found
    if wanted.contents and (table := wanted.contents.table):
        typer.found.searches.append(Search(table, table.index, UNKNOWN, wanted.span))
    for own, inner in [(wanted, typer), *((own, typer.about(types.member_of(found))) for own in wanted.each.values())]:
        if own.default:
            given_to(inner, own, own.default)
        for bound in own.moving_bounds:
            inner.expect(bound, [Kind.NUMBER])
            _check_sharing(typer, wanted, bound, "bound")
        if own is not wanted and own.default:
            _check_sharing(typer, wanted, own.default, "entries")


def _check_sharing(typer: Typer, wanted: Input, bound: Node, what: str) -> None:
    bindings = typer.found.bindings
    read = inputs_behind(bound, bindings.references, bindings.needs) if wanted.shared else []
    if own := [one.name for one in read if not one.shared]:
        message = f"`{wanted.name}` is `shared`, so its {what} cannot read {listed(own)}, which each character has."
        typer.report.error(bound.span, Code.BAD_INPUT, message, "Make that `shared` too.")


def _results(typer: Typer, action: Action, guards: Guards) -> Results:
    fields: dict[str, Type] = {}
    if action.roll:
        roll = typer.as_read(action.roll.value, typer.found.types.get(action.roll, UNKNOWN))
        fields["roll"] = _as_field(typer.expect(action.roll.value, SCALAR, roll))
    for outcome in action.outcomes:
        _check_outcome(typer, outcome, guards.within(action, [outcome]))
    is_named_by_roll = not action.has_outcomes and "roll" in fields and fields["roll"].kind not in NUMERIC
    names = types.words(outcome.name or DONE for outcome in action.outcomes if outcome.again is None)
    names = _named_by(fields["roll"]) if is_named_by_roll else names
    fields["outcome"] = names if action.whole else UNKNOWN
    spellings, effects = _effects(typer, action)
    is_complete = action.whole and all(callee and callee.is_complete for _, callee in _follow_ups(typer, action))
    return Results(
        Frozen(names.words or {}), Frozen(spellings), Frozen(fields | effects), is_named_by_roll, is_complete
    )


def _named_by(roll: Type) -> Type:
    if roll.words is None or (roll.ladder and not roll.may_be_empty):
        return roll
    return types.words([*(word or DONE for word in roll.words.values()), *([DONE] if roll.may_be_empty else [])])


def _check_outcome(unguarded: Typer, outcome: Outcome, typer: Typer) -> None:
    if outcome.test:
        unguarded.condition(outcome.test)
    for change in outcome.changes:
        _check_change(typer, change)
    if outcome.text:
        typer.expect(outcome.text, WORDY)
    for call, test, times in outcome.follow_ups:
        (typer.where(test) if test else typer).infer(call)
        if test:
            typer.condition(test)
        if times and (number := typer.expect(times, NUMERIC).fixed) is not None:
            with typer.report.catching(times.span):
                whole_count(number, "times")
    for name, value in outcome.again or ():
        given_to(typer, typer.symbol(name), value)


def _check_change(typer: Typer, change: Change) -> None:
    rules, wanted = typer.found.rules, typer.symbol(change.name)
    if change.who:
        owner = typer.expect(change.who, (*PEOPLE, *BELONGINGS))
        is_several = owner.kind in (Kind.GROUP, Kind.LIST)
        if owner.kind is not Kind.UNKNOWN:
            (typer.found.groups if is_several else typer.found.individuals).add(change.who)
        if owner.kind in BELONGINGS and not (wanted and not wanted.top_level):
            report_unsettable_of_entry(typer, change, owner)
            wanted = None
        elif owner.kind in PEOPLE and not wanted and (rules.lists or rules.lost) and change.name.key not in rules.lost:
            report_unsettable(rules, change, rules.top_level(change.name), typer.report)
        typer = typer.about(types.member_of(owner) if is_several else owner)
    given_to(typer, wanted, change.value, is_a_change=True)


def _follow_ups(typer: Typer, action: Action) -> Iterator[tuple[Outcome, Results | None]]:
    """Each with what can come of it, unless that is broken."""
    for outcome in action.outcomes:
        yield from ((outcome, typer.found.results.get(typer.symbol(then.call.name))) for then in outcome.follow_ups)


def _effects(typer: Typer, action: Action) -> tuple[dict[str, str], dict[str, Type]]:
    """The spelling and the type of each effect that the action or its follow-ups can set."""
    settings: dict[str, list[tuple[Thing, Type]]] = {}
    spellings: dict[str, str] = {}
    for outcome in action.outcomes:
        for name, effect in outcome.effects.items():
            typer.note_showing(effect.value, typer.found.types.get(effect, UNKNOWN))
            found = typer.expect(effect.value, SCALAR, typer.as_shown(typer.found.types.get(effect, UNKNOWN)))
            settings.setdefault(name, []).append((effect, found))
            spellings.setdefault(name, effect.name)
    for outcome, callee in _follow_ups(typer, action):
        for name, spelling in callee.effects.items() if callee else ():
            assert callee
            settings.setdefault(name, []).append((outcome, callee.fields[name]))
            spellings.setdefault(name, spelling)
    listed = typer.found.rules.effects
    spellings = {name: listed[name].name if name in listed else own for name, own in spellings.items()}
    return spellings, {name: _effect(typer, action, name, found) for name, found in settings.items()}


def _effect(typer: Typer, action: Action, name: str, settings: list[tuple[Thing, Type]]) -> Type:
    joined = any_setting([found for _, found in settings])
    if joined is None:
        first, first_type = next(setting for setting in settings if setting[1].kind is not Kind.UNKNOWN)
        other, other_type = next(setting for setting in settings if any_setting([first_type, setting[1]]) is None)
        kinds = f"{first_type.kind} ({first.span.where}) and {other_type.kind} ({other.span.where})"
        message = f"The effect `{name}` is both {kinds}."
        typer.report.error(blame(first.span, other.span), Code.WRONG_TYPE, message, "Make it one kind, or rename one.")
        return UNKNOWN
    always = all(name in outcome.effects for outcome in action.outcomes if outcome.again is None)
    joined = _as_field(joined)._replace(optional=joined.optional or not always)
    combine = typer.found.rules.combine_of(name) if action.is_a_chain else None
    if combine == "sum" and (extent := joined.extent):
        low, high = (-ENDLESS if extent.low < 0 else extent.low), (ENDLESS if extent.high > 0 else extent.high)
        return joined._replace(extent=extents.between(low, high, extent.whole))
    return TEXT if combine == "list" and joined.kind in WORDY else joined


def _as_field(found: Type) -> Type:
    """A caller gets a pool as its number."""
    return found._replace(extent=found.extent and found.extent.loosely(), dice=None, is_argument=False)
