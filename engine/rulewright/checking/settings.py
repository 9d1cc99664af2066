"""Finds every `rule`, with where it stands and the names that it can see."""

from collections.abc import Iterator

from rulewright.checking.analysis import Setting
from rulewright.checking.scopes import Scope
from rulewright.model.forms import Changed, Form, Named
from rulewright.model.ladders import Ladder
from rulewright.model.passages import Passage
from rulewright.model.questions import Question, asked_input_of
from rulewright.model.rules import Action, Input, Outcome, Rules
from rulewright.model.values import Definition, Table, Thing
from rulewright.notation.syntax import Node
from rulewright.notation.words import join_path

Found = Iterator[tuple[Passage, Setting, Scope]]


def passages_of(rules: Rules) -> Found:
    top_level = Scope.of(rules)
    sections = {Input: "inputs", Definition: "values", Table: "tables", Ladder: "ladders", Action: "actions"}
    for thing in rules.every(Thing):
        yield from _of_thing(thing, (sections[type(thing)], thing.name), top_level)
    for effect in rules.effects.values():
        yield from _of_thing(effect, ("effects", effect.name), top_level)
    for chapter in rules.chapters:
        passages = [part for part in chapter.contents if isinstance(part, Passage)]
        for number, passage in enumerate(passages, 1):
            path = join_path("chapters", chapter.title, "rule" if number == 1 else f"rule {number}")
            yield passage, Setting(chapter, None, path), top_level


def _of_thing(thing: Thing, path: tuple[str, ...], scope: Scope) -> Found:
    if isinstance(thing, Action):
        scope = _seeing(Scope.of(scope.rules, thing), thing.outcomes)
    elif isinstance(thing, Outcome):
        scope = _seeing(scope, (thing,))
    elif isinstance(thing, Definition) and thing.parameters:
        scope = scope.holding({parameter.key: parameter for parameter in thing.parameters})
    if thing.notes.rule:
        yield thing.notes.rule, Setting(thing, scope.action, join_path(*path, "rule")), scope
    if isinstance(thing, Action):
        yield from _of_action(thing, path, scope)
    elif isinstance(thing, Outcome):
        yield from _of_outcome(thing, path, scope)
    elif isinstance(thing, Definition):
        yield from _of_value(thing.value, path, scope)
    elif isinstance(thing, Table):
        yield from _of_rows(thing, (*path, "rows"), scope)
        yield from _of_value(thing.rolling.die, (*path, "die"), scope) if thing.rolling else ()
    elif isinstance(thing, Ladder):
        for rung in thing.rungs:
            yield from _of_thing(rung, (*path, "steps", rung.name), scope)
    elif isinstance(thing, Input):
        for own in thing.each.values():
            yield from _of_thing(own, (*path, "each", own.name), scope.holding(thing.each))
        yield from _of_value(thing.default, (*path, "default"), scope)


def _seeing(scope: Scope, outcomes: tuple[Outcome, ...]) -> Scope:
    """The steps and effects of those outcomes. Of several with one name, the first."""
    parts = [part for one in outcomes for part in (*one.effects.values(), *one.steps)]
    return scope.holding({part.key: part for part in reversed(parts)})


def _of_action(action: Action, path: tuple[str, ...], scope: Scope) -> Found:
    steps = [step for step in action.steps if not asked_input_of(step)]
    sections = {"inputs": action.inputs.values(), "values": action.values.values(), "do": steps}
    for section, things in (sections | {"effects": action.effects.values()}).items():
        for thing in things:
            yield from _of_thing(thing, (*path, section, thing.name), scope)
    if action.roll:
        yield from _of_thing(action.roll, (*path, "roll"), scope)
    for outcome in action.outcomes:
        yield from _of_thing(outcome, (*path, "outcomes", outcome.name), scope)
        for effect in outcome.effects.values():
            where = ("outcomes", outcome.name) if effect in action.own_effects(outcome) else ()
            yield from _of_thing(effect, (*path, *where, "effects", effect.name), _seeing(scope, (outcome,)))


def _of_outcome(outcome: Outcome, path: tuple[str, ...], scope: Scope) -> Found:
    for step in outcome.steps:
        yield from () if asked_input_of(step) else _of_thing(step, (*path, "do", step.name), scope)
    yield from _of_value(outcome.test, (*path, "if"), scope)
    for change in outcome.changes:
        yield from _of_value(change.value, (*path, "set", change.span.text), scope)
    for name, value in outcome.again or ():
        yield from _of_value(value, (*path, "again", name.span.text), scope)


def _of_rows(table: Table, path: tuple[str, ...], scope: Scope) -> Found:
    columns = [(key.text,) for key in table.columns.keys.values()] if table.columns else [()]
    for row in table.rows:
        yield from _of_thing(row, (*path, row.name), scope)
        for column, cell in zip(columns, row.cells, strict=False):
            yield from _of_value(cell, (*path, row.name, *column), scope)


def _of_value(node: Node | None, path: tuple[str, ...], scope: Scope) -> Found:
    """Those of its terms and rows."""
    if isinstance(node, Question):
        keys = {"if": node.test, "min": node.min, "max": node.max, "from": node.source, "default": node.default}
        for key, value in keys.items():
            yield from _of_value(value, (*path, key), scope)
    for key, part in node.as_written().items() if isinstance(node, Form) else ():
        inner = path if key == "value" or isinstance(node, Changed) else (*path, key)
        if isinstance(part, Named):
            for term in part.terms:
                yield from _of_thing(term, (*inner, term.name), scope)
        elif isinstance(part, Table):
            yield from _of_rows(part, inner, scope)
        else:
            yield from _of_value(part, inner, scope)
