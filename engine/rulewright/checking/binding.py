"""Points every name and call at what it stands for. This is the only place where a formula's names are looked up."""

from collections.abc import Iterable
from typing import NamedTuple

from rulewright.built_ins import BUILT_INS
from rulewright.built_ins.groups import for_groups
from rulewright.built_ins.making import NEW
from rulewright.built_ins.record import BuiltIn, Takes
from rulewright.built_ins.sheets import IF_GIVEN
from rulewright.checking.analysis import Arguments, Symbol
from rulewright.checking.arguments import match_arguments, refuse_repeat
from rulewright.checking.scopes import CALLABLES, LISTS, TABLES, VALUES, Scope, Sorts, report_unsettable
from rulewright.model.core import Let, Rows
from rulewright.model.lists import AllRows
from rulewright.model.questions import Question, question_of
from rulewright.model.rules import IT, ME, Action, Change, Input, Outcome, Rules, is_a_dice_input
from rulewright.model.values import PASSES, Definition, Parameter, Table, Thing
from rulewright.notation.formula_advice import CELLS_LOOK_LIKE_TEXT
from rulewright.notation.syntax import Call, Dice, Lookup, Name, Node, Where
from rulewright.notation.words import fold_word
from rulewright.problems import Code, Mistake, Report
from rulewright.problems.hints import write
from rulewright.problems.wording import quoted, suggest

_WHOLE_TABLES = (Takes.TABLE, Takes.DECK)


class Bindings(NamedTuple):
    references: dict[Node, Symbol]
    # Only calls whose arguments fit are here. An action's are all by name, and so among the references.
    arguments: dict[Call, Arguments]
    needs: dict[Thing, tuple[Thing, ...]]
    # The things that have dice, or `passes`, in their own formulas.
    rolls: set[Thing]
    reads_passes: set[Thing]
    questions: list[Definition]


def bind(rules: Rules, report: Report) -> Bindings:
    bindings, top_level = Bindings({}, {}, {}, set(), set(), []), Scope.of(rules)
    for thing in rules.every(Thing):
        if isinstance(thing, Action):
            _bind_action(thing, Scope.of(rules, thing), bindings, report)
        else:
            _Binder(bindings, report).thing(thing, top_level)
    if any(ME in needs for needs in bindings.needs.values()):
        bindings.needs[ME] = ()
    return bindings


def _bind_action(action: Action, scope: Scope, bindings: Bindings, report: Report) -> None:
    for wanted in action.inputs.values():
        _Binder(bindings, report).thing(wanted, scope.holding(action.inputs))
    for own in (*action.values.values(), *action.steps, *filter(None, [action.roll])):
        _Binder(bindings, report).thing(own, scope)
    binder = _Binder(bindings, report)
    binder.needs.update(dict.fromkeys(filter(None, [*action.all_steps, action.roll])))
    bindings.questions.extend(filter(question_of, action.all_steps))
    within = {outcome: scope.holding({step.key: step for step in outcome.steps}) for outcome in action.outcomes}
    for outcome in action.outcomes:
        for step in outcome.steps:
            _Binder(bindings, report).thing(step, within[outcome])
        with_effects = within[outcome].holding(outcome.effects)
        for effect in outcome.effects.values():
            _Binder(bindings, report).thing(effect, with_effects._replace(skipped=effect))
            binder.needs[effect] = None
    for outcome in action.outcomes:
        binder.each([outcome.test], scope)
        binder.outcome(outcome, action, within[outcome].holding(outcome.effects))
    has_company = any(wanted.holds_characters for wanted in action.inputs.values())
    if has_company or any(outcome.changes for outcome in action.outcomes):
        binder.needs[ME] = None
    binder.finish(action)
    # Even if every outcome has its own, so that these never run, a slip in them is a slip.
    any_effect = scope.holding({step.key: step for step in action.all_steps})
    any_effect = any_effect.holding({key: one for outcome in action.outcomes for key, one in outcome.effects.items()})
    _Binder(bindings, report).each([action.text], any_effect)
    for key, effect in action.effects.items():
        _Binder(bindings, report).each([effect.value], any_effect._replace(skipped=any_effect.levels[0].get(key)))


class _Binder:
    """Binds the formulas of one thing."""

    def __init__(self, bindings: Bindings, report: Report) -> None:
        self.bindings = bindings
        self.report = report
        self.needs: dict[Thing, None] = {}
        self.rolls = self.reads_passes = False

    def thing(self, thing: Thing, scope: Scope) -> None:
        scope = scope if isinstance(thing, Table) else scope._replace(within=thing)
        if isinstance(thing, Definition) and thing.parameters:
            scope = scope.holding({parameter.key: parameter for parameter in thing.parameters})
        if isinstance(thing, Table) and _is_a_table_of_words(thing, scope):
            self.report.error(thing.span, Code.WRONG_TYPE, *CELLS_LOOK_LIKE_TEXT)
        else:
            of_each = thing.formulas_of_each if isinstance(thing, Input) else []
            self.each([formula for formula in thing.formulas() if formula not in of_each], scope)
            self.each(of_each, scope.with_a_member())
        self.finish(thing)

    def finish(self, thing: Thing) -> None:
        self.bindings.needs[thing] = tuple(self.needs)
        if self.rolls:
            self.bindings.rolls.add(thing)
        if self.reads_passes:
            self.bindings.reads_passes.add(thing)

    def outcome(self, outcome: Outcome, action: Action, scope: Scope) -> None:
        for change in outcome.changes:
            self.each([change.who], scope)
            self.each([change.value], scope.with_a_member() if change.who else scope)
            self.place(change, scope)
        self.each([outcome.text], scope)
        for follow_up in outcome.follow_ups:
            self.each(follow_up, scope)
            name = follow_up.call.name
            if isinstance(self.bindings.references.get(name), BuiltIn | Definition):
                message = f"`then` takes a call of an action, and `{name.span.written}` is a function."
                self.report.error(name.span, Code.BAD_OUTCOME, message, "Use it in an effect instead.")
        for name, value in outcome.again or ():
            self.node(value, scope)
            with self.report.catching(name.span):
                self.input(name, action, scope.rules)

    def place(self, change: Change, scope: Scope) -> None:
        rules, name = scope.rules, change.name
        if wanted := rules.input_called(name):
            self.bindings.references[name] = wanted
            self.needs[wanted] = None
        elif not (scope.is_lost(name.key) or (change.who and (rules.lists or rules.lost))):
            # With lists, only its type tells whether `who` is a character.
            report_unsettable(rules, change, scope.find(name, VALUES), self.report)

    def each(self, nodes: Iterable[Node | None], scope: Scope) -> None:
        for node in filter(None, nodes):
            self.node(node, scope)

    def node(self, node: Node, scope: Scope, sorts: Sorts = VALUES) -> None:
        if isinstance(node, Name):
            self.name(node, scope, sorts)
        elif isinstance(node, Call):
            self.call(node, scope)
        elif isinstance(node, Lookup):
            self.node(node.table, scope, VALUES if _is_a_value(node.table, scope) else LISTS)
            self.each(node.keys, scope)
        elif isinstance(node, Where):
            self.node(node.group, scope)
            self.about_a_member(node.test, scope)
        elif isinstance(node, Question):
            self.question(node, scope)
        elif isinstance(node, Let):
            self.node(node.body, scope.holding({node.definition.key: node.definition}))
            self.node(node.definition.value, scope)
        else:
            if isinstance(node, Rows):
                self.bindings.references[node] = node.table
            self.rolls |= isinstance(node, Dice)
            self.each(node.children(), scope)

    def question(self, question: Question, scope: Scope) -> None:
        """Like a die, it can come out differently in each run."""
        self.rolls, default = True, question.default
        scope = scope.holding({question.input.key: question.input}) if question.input else scope
        choices = question.choices.choices if question.choices and question.choices.type.is_text else None
        if choices and isinstance(default, Name) and not (scope.find(default, VALUES) or scope.is_lost(default.key)):
            message = f"{quoted(default.span.written)} is not one of the choices."
            self.report.error(
                default.span, Code.UNKNOWN_WORD, message, suggest(default.span.written, map(str, choices.values()))
            )
            self.each([node for node in question.children() if node is not default], scope)
        else:
            self.each(question.children(), scope)

    def about_a_member(self, node: Node, scope: Scope) -> None:
        """Without `it`, a score there would be the actor's, and the same for every member."""
        self.node(node, scope.with_a_member())
        named = {part: self.bindings.references.get(part) for part in node.walk() if isinstance(part, Name)}
        scores = [part for part, thing in named.items() if thing and thing is scope.rules.score_called(part)]
        scores = [part for part in scores if not scope.rules.is_shared(part.key)]
        if scores and IT not in named.values():
            written = scores[-1].span.written
            message = f"`{written}` is the actor's here, and nothing in this is about the member."
            self.report.error(scores[-1].span, Code.BAD_FORMULA, message, write(f"it.{written}"))

    def name(self, name: Name, scope: Scope, sorts: Sorts) -> Thing | None:
        found = scope.find(name, sorts)
        if found is None:
            if not scope.is_lost(name.key, sorts):
                self.report.note(scope.mistake(name, sorts), name.span)
            return None
        self.bindings.references[name] = found
        if found is PASSES:
            self.reads_passes = True
        elif not (isinstance(found, Parameter) or (isinstance(found, Definition) and found.role == "old")):
            self.needs[found] = None
        self.rolls |= sorts is VALUES and is_a_dice_input(found)
        return found

    def call(self, call: Call, scope: Scope) -> None:
        callee: Symbol | None = BUILT_INS.get(call.name.key)
        is_hidden = scope.find(call.name, CALLABLES) or scope.is_lost(call.name.key, CALLABLES)
        if isinstance(callee, BuiltIn) and not (callee.gives_way and is_hidden):
            starts_with_a_value = any(_is_a_value(first, scope) for first in call.arguments[:1])
            self.bindings.references[call.name] = callee = for_groups(callee, call, starts_with_a_value)
            self.rolls |= callee.rolls
            if callee is IF_GIVEN:
                self.needs[ME] = None
            if callee is NEW:
                self.newcomers(call, scope.rules)
        else:
            callee = self.name(call.name, scope, CALLABLES)
        with self.report.catching(call.name.span):
            if call.actor and callee and not isinstance(callee, Action):
                message = f"`{call.name.span.written}` is a function, and only an action can be done by a character."
                raise Mistake(Code.WRONG_TYPE, message, "Give the character to the function, as one of its values.")
            if isinstance(callee, Action):
                self.inputs(call, callee, scope.rules)
            elif isinstance(callee, BuiltIn | Definition):
                self.bindings.arguments[call] = match_arguments(call, callee)
        if call in self.bindings.arguments:
            matched = self.bindings.arguments[call] if isinstance(callee, BuiltIn) else ()
            tables = [node for at, node in matched if isinstance(callee, BuiltIn) and callee.takes(at) in _WHOLE_TABLES]
        else:
            # It may be a misspelt function that takes a table.
            tables = [node for node in call.children() if isinstance(node, Name) and scope.find(node, TABLES)]
        measures = [node for name, node in call.keywords if name.key == "by" and not isinstance(callee, Thing)]
        measures = [] if isinstance(callee, BuiltIn) and callee.takes_named_values else measures
        is_of_rows = isinstance(callee, BuiltIn) and callee.takes(0) is Takes.ROWS
        for argument in call.children():
            if is_of_rows and isinstance(argument, Name) and isinstance(table := scope.find(argument, TABLES), Table):
                self.bindings.references[argument] = rows = AllRows(table.name, table.span, table.notes, table)
                self.bindings.needs[rows], self.needs[rows] = (), None
            elif callee is NEW and argument is next(iter(call.arguments), None) and _lacks_quotes(argument, scope):
                message = "The name of an entry of `characters` goes in quotes."
                self.report.error(argument.span, Code.UNKNOWN_NAME, message, write(f"'{argument.span.written}'"))
            elif argument in measures:
                self.about_a_member(argument, scope)
            else:
                self.node(argument, scope, TABLES if argument in tables else VALUES)

    def newcomers(self, call: Call, rules: Rules) -> None:
        self.needs[ME] = None
        for name, _ in call.keywords:
            if (wanted := rules.input_called(name)) and not wanted.shared:
                self.bindings.references[name] = wanted
            elif name.key not in rules.lost:
                own = [one.name for one in rules.inputs.values() if not one.shared]
                message = f"A character has no input of its own called {quoted(name.span.written)}."
                hint = "Give how many as the second value, with no name." if name.key == "n" else suggest(name.key, own)
                self.report.error(name.span, Code.UNKNOWN_INPUT, message, hint)

    def inputs(self, call: Call, callee: Action, rules: Rules) -> None:
        if call.arguments:
            example = next((wanted.name for wanted in callee.inputs.values()), None)
            hint = f"Write `{example}=...`." if example else "It has no inputs of its own."
            raise Mistake(Code.WRONG_ARGUMENTS, "An action's inputs are given by name.", hint, call.arguments[0].span)
        given: set[str] = set()
        for name, _ in call.keywords:
            if not self.input(name, callee, rules):
                return
            refuse_repeat(name, given)
            given.add(name.key)
        self.bindings.arguments[call] = ()

    def input(self, name: Name, action: Action, rules: Rules) -> bool:
        if found := action.inputs.get(name.key) or rules.input_called(name):
            self.bindings.references[name] = found
        elif name.key not in action.lost and name.key not in rules.lost:
            hint = suggest(name.key, [wanted.name for wanted in (rules.inputs | action.inputs).values()])
            message = f"`{action.name}` has no input called {quoted(name.span.written)}."
            raise Mistake(Code.UNKNOWN_INPUT, message, hint, name.span)
        return found is not None


def bind_cells(trait: Thing, rules: Rules, bindings: Bindings) -> None:
    """Their mistakes have been reported with their tables."""
    _Binder(bindings, Report()).thing(trait, Scope.of(rules))


def bind_placeholder(node: Node, scope: Scope, bindings: Bindings, report: Report) -> None:
    """Nothing comes to need what it names."""
    _Binder(bindings, report).node(node, scope)


def _lacks_quotes(kind: Node, scope: Scope) -> bool:
    return isinstance(kind, Name) and not scope.find(kind, VALUES) and fold_word(kind.key) in scope.rules.characters


def _is_a_value(holder: Node, scope: Scope) -> bool:
    """As in `me[stat]`. A table or a ladder of that name wins."""
    if not isinstance(holder, Name):
        return True
    return not (scope.find(holder, LISTS) or scope.is_lost(holder.key, LISTS)) and bool(scope.find(holder, VALUES))


def _is_a_table_of_words(table: Table, scope: Scope) -> bool:
    cells = list(table.cells())
    names = [cell for cell in cells if isinstance(cell, Name)]
    strangers = {name.key for name in names if not (scope.rules.top_level(name) or scope.is_lost(name.key))}
    return len(strangers) > 1 and all(isinstance(cell, Name) for cell in cells)


def have_questions_need_an_actor(bindings: Bindings) -> None:
    """Somebody answers them. That alone does not make the rules a game with characters."""
    for step in bindings.questions:
        bindings.needs[step], bindings.needs[ME] = (*bindings.needs[step], ME), ()
