"""The named things along a house rule's path, and the places at which each thing is read."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from rulewright.checking.analysis import Analysis
from rulewright.comparing.needs import listed_from
from rulewright.comparing.outline import Part, outline_of
from rulewright.model.forms import By, Changed, Terms, When
from rulewright.model.ladders import Ladder
from rulewright.model.lists import Trait
from rulewright.model.questions import Question
from rulewright.model.rules import Action, Input, Outcome, Rules
from rulewright.model.values import Definition, Row, Table, Thing
from rulewright.notation.ranges import meaning_of_key
from rulewright.notation.syntax import Node, head_of
from rulewright.notation.words import fold_name, fold_word
from rulewright.problems import Span


class Place(NamedTuple):
    """`things` run from the top level inward, and `rest` is what is left of the path after the last."""

    things: tuple[Thing, ...]
    rest: tuple[str, ...]

    @property
    def outcome(self) -> Outcome | None:
        return next((thing for thing in self.things if isinstance(thing, Outcome)), None)


def place_at(rules: Rules, keys: Sequence[str]) -> Place | None:
    """None if its top-level thing is not there."""
    section, name, *rest = keys
    things: Mapping[str, Thing] = getattr(rules, fold_name(section))
    thing = things.get(fold_word(name) if things is rules.characters else _key(name))
    return place_in(thing, rest) if thing else None


def place_in(thing: Thing, keys: Iterable[str]) -> Place:
    things, rest = [thing], list(keys)
    while True:
        while rest and fold_name(rest[0]) == "value" and isinstance(things[-1], Definition | Row):
            del rest[0]
        first, holder = fold_name(rest[0]) if rest else "", things[-1]
        if first == "roll" and isinstance(holder, Action) and holder.roll:
            things.append(holder.roll)
            del rest[0]
        elif rest[1:] and (found := _called(rest[1], parts_of(holder).get(first, ()))):
            things.append(found)
            del rest[:2]
        else:
            return Place(tuple(things), tuple(rest))


def parts_of(thing: Thing) -> Mapping[str, Sequence[Thing]]:
    """The things in it that have names, by the key that they stand under."""
    match thing:
        case Action():
            named: dict[str, Mapping[str, Thing]] = {
                "inputs": thing.inputs,
                "values": thing.values,
                "effects": thing.effects,
            }
            return {key: list(ones.values()) for key, ones in named.items()} | {
                "do": thing.steps,
                "outcomes": thing.outcomes,
            }
        case Outcome():
            return {"do": thing.steps, "effects": list(thing.effects.values())}
        case Input():
            return {"each": list(thing.each.values())}
        case Table():
            return {"rows": thing.rows}
        case Ladder():
            return {"steps": thing.rungs}
        case Definition(value=value) | Row(cells=(value,)):
            return _parts_of_value(value)
    return {}


def _parts_of_value(node: Node) -> dict[str, Sequence[Thing]]:
    match node:
        case Question():
            return {"choices": node.listed}
        case Terms():
            return {node.how: node.terms}
        case By():
            return {"rows": node.table.rows}
        case When():
            return _parts_of_value(node.value)
        case Changed():
            return _parts_of_value(node.old.value) | _parts_of_value(node.value)
    return {}


def _key(name: str) -> str:
    """A function is known by its name alone."""
    return fold_name(name.partition("(")[0])


def _called(name: str, things: Sequence[Thing]) -> Thing | None:
    meaning = meaning_of_key(name)
    alike = (thing for thing in things if meaning_of_key(thing.name) == meaning)
    return next((thing for thing in things if thing.name == name), None) or next(
        alike, next((thing for thing in things if thing.key == _key(name)), None)
    )


def readers_in(analysis: Analysis) -> Mapping[Span, list[Place]]:
    """By where each thing is written, as each outcome has a copy of its action's effects, and binds only that."""
    named: dict[Span, list[Thing]] = defaultdict(list)
    for node, symbol in analysis.uses.items():
        if isinstance(symbol, Thing):
            named[node.span] += [symbol, *listed_from(symbol), *(symbol.own if isinstance(symbol, Trait) else ())]
    readers: dict[Span, list[Place]] = defaultdict(list)
    for thing in analysis.rules.every(Thing):
        for keys, part in _paths(outline_of(thing), ()):
            names = (head_of(node) for formula in part.formulas for node in formula.walk())
            read = [one for name in names for one in named.get(name.span, ())]
            if spans := dict.fromkeys(one.span for one in (*read, part.choices_from) if one):
                place = place_in(thing, keys)
                for span in spans:
                    readers[span].append(place)
    return readers


def _paths(part: Part, keys: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], Part]]:
    yield keys, part
    if part.replaced:
        yield from _paths(part.replaced, keys)
    for own in part.parts:
        yield from _paths(own, (*keys, own.key))
