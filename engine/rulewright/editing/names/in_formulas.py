"""The names in formulas, as checking has bound them."""

from collections.abc import Hashable, Iterator

from rulewright.built_ins.making import ENTRY
from rulewright.domains.types import BELONGINGS, PEOPLE, Type
from rulewright.editing.names.links import LISTED_EFFECTS, OF_ENTRIES, TOP_LEVEL, Game, Links, Meaning, Spot
from rulewright.model.lists import Trait
from rulewright.model.rules import Action
from rulewright.model.values import Definition, Kind, Thing
from rulewright.notation.syntax import Name
from rulewright.notation.words import fold_name


def link_formulas(game: Game, links: Links) -> None:
    def mention(name: Name, *same: Hashable) -> None:
        links.mention(game.spot(name.span), name.span, *same)

    analysis = game.analysis
    for node, symbol in analysis.references.items():
        if isinstance(node, Name) and isinstance(symbol, Thing) and not isinstance(symbol, Trait):
            mention(node, *_where_defined(game, symbol, node))
    for field, holders in analysis.findings.holders.items():
        if meanings := [one for holder in holders for one in _read_of(game, holder, field.name)]:
            mention(field.name, *meanings)
    for call in analysis.arguments:
        callee = analysis.references.get(call.name)
        for name, _ in call.keywords:
            if callee is ENTRY:
                mention(name, game.meaning(OF_ENTRIES, name.key))
            for parameter in callee.parameters or () if isinstance(callee, Definition) else ():
                mention(name, *_where_defined(game, parameter, name))
    for thing in game.rules.names.values():
        _link_thing(game, links, thing, game.meaning(TOP_LEVEL, thing.name))
    for kept in (kept for wanted in game.rules.lists for kept in wanted.each.values()):
        links.join(game.spot(kept.span), game.meaning(OF_ENTRIES, kept.name))
    for action in game.rules.every(Action):
        _link_parts(game, links, action)
        _link_effects(game, links, action)
    for example in game.rules.examples:
        if rolled := game.rules.actions.get(fold_name(example.action.text)):
            # One key answers all the questions of that name.
            for steps in filter(None, (analysis.questions_called(rolled, key.text) for key, _ in example.inputs)):
                links.join(*(game.spot(step.span) for step in steps))


def _where_defined(game: Game, thing: Thing, name: Name) -> list[Spot]:
    """Nowhere for `old`, or where a borrowed rule knows the thing by another name than ours."""
    spot = game.spot(thing.span)
    return [spot] if spot.key == name.key else []


def _read_of(game: Game, holder: Type, name: Name) -> Iterator[Hashable]:
    """A function that nothing calls is taken to read a character, if it can."""
    score, is_unknown = game.rules.score_called(name), holder.kind is Kind.UNKNOWN
    if score and (holder.kind in PEOPLE or is_unknown):
        yield from _where_defined(game, score, name)
    elif is_unknown or (holder.kind in BELONGINGS and holder.entry and name.key in dict(holder.entry.own)):
        yield game.meaning(OF_ENTRIES, name.key)
    yield from (game.effect(action.name, name.key) for action in holder.actions)


def _link_thing(game: Game, links: Links, thing: Thing, meaning: Meaning) -> None:
    links.join(game.spot(thing.span), meaning)
    for parameter in thing.parameters or () if isinstance(thing, Definition) else ():
        links.join(game.spot(parameter.span), game.parameter(meaning, parameter.name))


def _link_parts(game: Game, links: Links, action: Action) -> None:
    """Those of a borrowed action are written in another game. Newcomers are a place of the whole action."""
    newcomers = filter(game.analysis.call_of_new, action.all_steps)
    for part in (*action.inputs.values(), *action.values.values(), *action.steps, *newcomers):
        _link_thing(game, links, part, game.own(action.name, part.name))
    for outcome in action.outcomes:
        for step in outcome.steps:
            links.join(game.spot(step.span), game.own(action.name, step.name, outcome.name))


def _link_effects(game: Game, links: Links, action: Action) -> None:
    """Effects of one name are one where they add up along a chain, or where `effects` lists them."""
    for outcome in action.outcomes:
        for key, effect in outcome.effects.items():
            links.join(game.effect(action.name, key), game.spot(effect.span))
            if listed := game.rules.effects.get(key):
                links.join(game.effect(action.name, key), game.meaning(LISTED_EFFECTS, key), game.spot(listed.span))
        for callee in filter(None, (game.analysis.callee(then.call) for then in outcome.follow_ups)):
            for key in game.analysis.results[callee].effects if callee in game.analysis.results else ():
                links.join(game.effect(action.name, key), game.effect(callee.name, key))
