"""Finds every `rule`, with where it stands."""

from collections.abc import Iterator
from typing import NamedTuple

from rulewright.model.chapters import Chapter, key_of_passage
from rulewright.model.forms import Changed, Form, Named
from rulewright.model.ladders import Ladder
from rulewright.model.passages import Passage
from rulewright.model.questions import Question, asked_input_of
from rulewright.model.rules import Action, Effect, Input, Outcome, Rules
from rulewright.model.values import Definition, Table, Thing
from rulewright.notation.syntax import Node
from rulewright.notation.words import join_path

_SECTIONS = {
    Input: "inputs",
    Definition: "values",
    Table: "tables",
    Ladder: "ladders",
    Action: "actions",
    Effect: "effects",
}


class Setting(NamedTuple):
    """Where a `rule` stands."""

    owner: Thing | Chapter
    # The things that it is written in, from the top level down to its owner.
    within: tuple[Thing, ...]
    keys: tuple[str, ...]

    @property
    def action(self) -> Action | None:
        return next((thing for thing in self.within if isinstance(thing, Action)), None)

    @property
    def path(self) -> str:
        """What a house rule calls it."""
        return join_path(*self.keys)


Found = Iterator[tuple[Passage, Setting]]
Keys = tuple[str, ...]
Within = tuple[Thing, ...]


def passages_of(rules: Rules) -> Found:
    for thing in (*rules.every(Thing), *rules.effects.values()):
        yield from passages_in(thing)
    for chapter in rules.chapters:
        passages = [part for part in chapter.contents if isinstance(part, Passage)]
        for number, passage in enumerate(passages, 1):
            yield passage, Setting(chapter, (), ("chapters", chapter.title, key_of_passage(number)))


def passages_in(thing: Thing) -> Found:
    """Its own, and those of its parts. It is at the top level."""
    return _of_thing(thing, (_SECTIONS[type(thing)], thing.name), ())


def _of_thing(thing: Thing, keys: Keys, around: Within) -> Found:
    within = (*around, thing)
    if thing.notes.rule:
        yield thing.notes.rule, Setting(thing, within, (*keys, "rule"))
    if isinstance(thing, Action):
        yield from _of_action(thing, keys, within)
    elif isinstance(thing, Outcome):
        yield from _of_outcome(thing, keys, within)
    elif isinstance(thing, Definition):
        yield from _of_value(thing.value, keys, within)
    elif isinstance(thing, Table):
        yield from _of_rows(thing, (*keys, "rows"), within)
        yield from _of_value(thing.rolling.die, (*keys, "die"), within) if thing.rolling else ()
    elif isinstance(thing, Ladder):
        for rung in thing.rungs:
            yield from _of_thing(rung, (*keys, "steps", rung.name), within)
    elif isinstance(thing, Input):
        for own in thing.each.values():
            yield from _of_thing(own, (*keys, "each", own.name), within)
        yield from _of_value(thing.default, (*keys, "default"), within)


def _of_action(action: Action, keys: Keys, within: Within) -> Found:
    steps = [step for step in action.steps if not asked_input_of(step)]
    sections = {"inputs": action.inputs.values(), "values": action.values.values(), "do": steps}
    for section, things in (sections | {"effects": action.effects.values()}).items():
        for thing in things:
            yield from _of_thing(thing, (*keys, section, thing.name), within)
    if action.roll:
        yield from _of_thing(action.roll, (*keys, "roll"), within)
    for outcome in action.outcomes:
        yield from _of_thing(outcome, (*keys, "outcomes", outcome.name), within)
        own = action.own_effects(outcome)
        for effect in outcome.effects.values():
            where = ("outcomes", outcome.name) if effect in own else ()
            yield from _of_thing(effect, (*keys, *where, "effects", effect.name), (*within, outcome))


def _of_outcome(outcome: Outcome, keys: Keys, within: Within) -> Found:
    for step in outcome.steps:
        yield from () if asked_input_of(step) else _of_thing(step, (*keys, "do", step.name), within)
    yield from _of_value(outcome.test, (*keys, "if"), within)
    for change in outcome.changes:
        yield from _of_value(change.value, (*keys, "set", change.span.text), within)
    for name, value in outcome.again or ():
        yield from _of_value(value, (*keys, "again", name.span.text), within)


def _of_rows(table: Table, keys: Keys, within: Within) -> Found:
    columns = [(key.text,) for key in table.columns.keys.values()] if table.columns else [()]
    for row in table.rows:
        yield from _of_thing(row, (*keys, row.name), within)
        for column, cell in zip(columns, row.cells, strict=False):
            yield from _of_value(cell, (*keys, row.name, *column), within)


def _of_value(node: Node | None, keys: Keys, within: Within) -> Found:
    """Those of its terms and rows."""
    if isinstance(node, Question):
        parts = {"if": node.test, "min": node.min, "max": node.max, "from": node.source, "default": node.default}
        for key, value in parts.items():
            yield from _of_value(value, (*keys, key), within)
    for key, part in node.as_written().items() if isinstance(node, Form) else ():
        inner = keys if key == "value" or isinstance(node, Changed) else (*keys, key)
        if isinstance(part, Named):
            for term in part.terms:
                yield from _of_thing(term, (*inner, term.name), within)
        elif isinstance(part, Table):
            yield from _of_rows(part, inner, within)
        else:
            yield from _of_value(part, inner, within)
