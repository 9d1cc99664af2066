"""Is every change made where changes can be, and is none lost or misread?"""

from collections.abc import Iterator
from dataclasses import replace

from rulewright.built_ins.sheets import IF_GIVEN
from rulewright.checking.analysis import Analysis
from rulewright.model.questions import call_of
from rulewright.model.rules import IT, ME, Action, Change, Input, Outcome, is_a_dice_input
from rulewright.model.scores import each_written, word_of
from rulewright.model.values import Definition, Kind, Thing
from rulewright.notation.printing import meaning_of_formula
from rulewright.notation.syntax import Call, Constant, Field, Name, Node, Unary, Where
from rulewright.problems import Code, Report, blame
from rulewright.problems.hints import Hint, Moving, write


def check_changes(analysis: Analysis, report: Report) -> None:
    rules = analysis.rules
    _check_effects_named_like_inputs(analysis, report)
    outcomes = [(action, outcome) for action in analysis.roles for outcome in action.outcomes]
    for action, outcome in outcomes:
        _check_outcome(outcome, analysis, report)
        _check_conditions(action, outcome, analysis, report)
        _check_given(action, outcome.again or (), analysis, report)
    follow_ups = {call for _, outcome in outcomes for call, _, _ in outcome.follow_ups}
    steps = {called[0] for action in analysis.roles for called in map(call_of, action.all_steps) if called}
    formulas = (formula for thing in rules.things() for formula in thing.formulas()) if outcomes else ()
    for call in (node for formula in formulas for node in formula.walk() if isinstance(node, Call)):
        if (callee := analysis.callee(call)) and analysis.roles[callee].sets:
            _check_given(callee, call.keywords, analysis, report)
            if call not in follow_ups and call not in steps:
                message = f"`{callee.name}` can change a sheet, and a formula changes nothing."
                hint = "Make the call a step under `do`, and read that by its name; or run it under `then`."
                report.error(call.span, Code.BAD_CHANGE, message, hint)
        if analysis.references.get(call.name) is IF_GIVEN and any(map(analysis.can_roll, call.children())):
            message = "`if_given` only reads the sheets, and cannot roll dice."
            report.error(call.span, Code.WRONG_TYPE, message, "Put it around only the score that may be lacking.")
        if call.actor in analysis.groups and call not in follow_ups:
            hint = "Pick one member, as with `first(...)`; or have each do it under an outcome's `then`."
            report.error(call.span, Code.WRONG_TYPE, "In a formula, only one character can act.", hint)


def _check_effects_named_like_inputs(analysis: Analysis, report: Report) -> None:
    """`effects: {gold: gold - 1}` looks like a change, unless a rule takes the figure further."""
    rules = analysis.rules
    outcomes = [outcome for action in rules.every(Action) for outcome in action.outcomes]
    suspects = [(one, effect) for one in outcomes for effect in one.effects.values() if _is_an_update(effect, analysis)]
    formulas = (formula for thing in rules.things() for formula in thing.formulas()) if suspects else ()
    fields = (node.name for formula in formulas for node in formula.walk() if isinstance(node, Field))
    read_by_callers = {name.key for name in fields if name not in analysis.references}
    for outcome, effect in suspects:
        onward = [*outcome.onward_formulas(), *(change.value for change in outcome.changes)]
        is_passed_on = any(analysis.references.get(node) is effect for one in onward for node in one.walk())
        is_set = any(change.name.key == effect.key for change in outcome.changes)
        if not (is_passed_on or is_set or effect.key in read_by_callers):
            message = f"This effect only reports a figure: `{effect.name}` on the sheet stays as it is."
            words = "To change the sheet, put it under `set:`. If it is only a figure, give it another name."
            report.warning(effect.span, Code.BAD_CHANGE, message, Hint.of(words, Moving("set")))


def _is_an_update(effect: Definition, analysis: Analysis) -> bool:
    """Whether it is worked out from the top-level input of its own name."""
    wanted = analysis.rules.inputs.get(effect.key)
    if not wanted or isinstance(effect.value, Name | Field):
        return False
    named = (node.name if isinstance(node, Field) else node for node in effect.value.walk())
    return any(analysis.references.get(node) is wanted for node in named)


def _check_given(action: Action, given: tuple[tuple[Name, Node], ...], analysis: Analysis, report: Report) -> None:
    for name, _ in given:
        if any(
            wanted.top_level and wanted is analysis.references.get(name) for _, wanted in analysis.roles[action].sets
        ):
            message = f"`{action.name}` can change `{name.span.written}`, so that cannot be given to it here."
            hint = "Change it with `set` beforehand, or give the action an input of its own."
            report.error(name.span, Code.BAD_CHANGE, message, hint)


def _place(analysis: Analysis, who: Node | None, name: Name) -> tuple[object, object]:
    wanted = analysis.references.get(name)
    is_shared = isinstance(wanted, Input) and wanted.shared
    return ME if who is None or is_shared else analysis.references.get(who, who), wanted or name


def _check_outcome(outcome: Outcome, analysis: Analysis, report: Report) -> None:
    places: dict[object, Change] = {}
    for change in outcome.changes:
        word = word_of(change)
        if word and (rolled := analysis.rolled_in(word)):
            hint = "Roll it once in a named value or a step, and write that name here."
            report.error(rolled[0].span, Code.BAD_CHANGE, "A key of `set` cannot roll dice.", hint)
        # Whether a word names a place that is set already is known only in play.
        place = _place(analysis, change.who, change.name), word and meaning_of_formula(word)
        if (earlier := places.setdefault(place, change)) is not change and earlier.span != change.span:
            message = f"`{change.span.text}` is also set at {earlier.span.where}, so one of the two would be lost."
            hint = (
                "Keep one, and add the two up in it. Or give what every outcome changes to a small action,"
                " and call that before the roll, in a step under `do` such as `paid: spend()`."
            )
            report.error(blame(earlier.span, change.span), Code.BAD_CHANGE, message, hint)
    for change, value in each_written(outcome.changes):
        _check_sign(replace(change, value=value), analysis, report)
        _check_member(replace(change, value=value), analysis, report)
        for node in value.walk():
            _check_name(node, value, outcome, analysis, report)
            read = (node.result, node.name) if isinstance(node, Field) else (None, node)
            other = places.get((_place(analysis, *read), None)) if isinstance(read[1], Name) else None
            if other and other is not change and _is_rolled(other, analysis):
                message = f"This reads `{other.span.text}` as it was before, and not the value that is rolled for it."
                hint = "Roll it once in a named value or an effect, and use that for both."
                report.warning(node.span, Code.ROLLED_TWICE, message, hint)


def _check_member(change: Change, analysis: Analysis, report: Report) -> None:
    """For a group, a new value that reads scores but never `it` would be the same for every member."""
    if not change.who:
        return
    references, rules, nodes = analysis.references, analysis.rules, list(_outside_members(change.value))
    is_top_level = getattr(references.get(change.name), "top_level", True)
    member = next((node for node in nodes if references.get(node) is IT), None)
    if (member is None) != (change.who in analysis.groups):
        return
    if member:
        if change.who in analysis.findings.individuals:
            one, each = ("character", "member of a group") if is_top_level else ("entry", "entry of a list")
            message = f"`{change.who.span.written}` is one {one}, and `it` is for each {each}."
            report.error(member.span, Code.BAD_CHANGE, message, write(change.who.span.written))
        return
    for node in () if is_top_level else nodes:
        is_the_lists = isinstance(node, Field) and meaning_of_formula(node.result) == meaning_of_formula(change.who)
        if is_the_lists and isinstance(node, Field):
            _warn_of_one_for_all(node, node.name, "the whole list's", report)
    for node in nodes if is_top_level else ():
        name = node.name if isinstance(node, Field) else node
        if not (isinstance(name, Name) and name in references and references[name] is rules.score_called(name)):
            continue
        is_the_groups = isinstance(node, Field) and references.get(node.result) is references.get(change.who)
        if (is_the_groups or node is name) and not rules.is_shared(name.key):
            _warn_of_one_for_all(node, name, "the whole group's" if is_the_groups else "the actor's", report)


def _warn_of_one_for_all(node: Node, name: Name, whose: str, report: Report) -> None:
    message = f"`{node.span.written}` is {whose} here, so every member gets the same."
    words = "For each member's own, write `{}`. If one figure for all is meant, name it under `effects`."
    report.warning(node.span, Code.BAD_CHANGE, message, write(f"it.{name.span.written}", words))


def _outside_members(node: Node) -> Iterator[Node]:
    """Its parts, but for those after `where` and in `by=`, which have an `it` of their own."""
    yield node
    measures = [value for name, value in node.keywords if name.key == "by"] if isinstance(node, Call) else []
    for child in node.children():
        if child not in ([node.test] if isinstance(node, Where) else measures):
            yield from _outside_members(child)


def _check_sign(change: Change, analysis: Analysis, report: Report) -> None:
    wanted, written = analysis.references.get(change.name), change.value.span.written
    is_never_negative = isinstance(wanted, Input) and wanted.min is not None and wanted.min >= 0
    if is_never_negative and isinstance(change.value, Unary | Constant) and written.startswith("-"):
        message = f"This takes nothing off `{change.span.text}`: it sets it to `{written}`."
        place = f"it.{change.name.span.written}" if change.who in analysis.groups else change.span.text
        hint = write(f"{place} - {written[1:].lstrip()}", "To take it off, write `{}`.")
        report.warning(change.value.span, Code.BAD_CHANGE, message, hint)


def _check_conditions(action: Action, outcome: Outcome, analysis: Analysis, report: Report) -> None:
    """A follow-up's `if` is about how things stand by then, and a named condition of the action is not."""
    changed: set[Thing] = set()
    for call, test, _ in outcome.follow_ups:
        for node in test.walk() if test and changed else ():
            value = action.values.get(node.key) if isinstance(node, Name) else None
            is_a_condition = value and value in analysis.types and analysis.types[value].kind is Kind.FLAG
            if value and is_a_condition and not changed.isdisjoint(analysis.needed_by(value)):
                message = f"`{value.name}` is as it was when the pass began, whatever the follow-ups above changed."
                hint = "Write its formula here. If you do mean the start of the pass, make it an effect."
                report.warning(node.span, Code.BAD_CHANGE, message, hint)
        if callee := analysis.callee(call):
            changed.update(wanted for _, wanted in analysis.roles[callee].sets)


def _check_name(node: Node, value: Node, outcome: Outcome, analysis: Analysis, report: Report) -> None:
    effect = analysis.references.get(node)
    is_effect = isinstance(effect, Definition) and effect in outcome.effects.values()
    if isinstance(node, Name) and is_effect and analysis.rules.input_called(node) and node is not value:
        name = node.span.written
        hint = f"Rename the effect, and write `me.{name}` or `{name}` for the input."
        report.error(node.span, Code.BAD_CHANGE, f"`{name}` is both an effect and an input here.", hint)


def _is_rolled(change: Change, analysis: Analysis) -> bool:
    wanted = analysis.references.get(change.name)
    is_kept = is_a_dice_input(wanted)
    return not is_kept and bool(analysis.rolled_in(change.value))
