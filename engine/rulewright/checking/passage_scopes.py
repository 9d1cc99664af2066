"""Which names a `rule` can see."""

from rulewright.checking.scopes import CALLABLES, LISTS, VALUES, Scope
from rulewright.model.rules import Action, Input, Outcome, Rules
from rulewright.model.settings import Setting
from rulewright.model.values import Definition, Notes, Thing
from rulewright.notation.words import fold_word

# What a name on its own may stand for.
ANYTHING = (*VALUES, *LISTS, *CALLABLES)


def scope_of(setting: Setting, rules: Rules) -> Scope:
    scope = Scope.of(rules, setting.action)
    if setting.action:
        scope = with_all_outcomes(scope, setting.action, is_its_own=setting.owner is setting.action)
    for thing in setting.within:
        if isinstance(thing, Outcome):
            scope = scope.holding({step.key: step for step in thing.steps} | thing.effects)
        elif isinstance(thing, Definition) and thing.parameters:
            scope = scope.holding({parameter.key: parameter for parameter in thing.parameters})
        elif isinstance(thing, Input) and thing.each and thing is not setting.owner:
            scope = scope.holding(thing.each)
        elif isinstance(thing, Input) and thing.each:
            scope = scope._replace(levels=(*scope.levels, thing.each))
    return scope


def with_all_outcomes(scope: Scope, action: Action, is_its_own: bool) -> Scope:
    """Their steps and effects, which come before the top level only in the action's own `rule`."""
    namesakes: dict[str, list[Definition]] = {}
    for part in (part for outcome in action.outcomes for part in (*outcome.steps, *outcome.effects.values())):
        namesakes.setdefault(part.key, []).append(part)
    parts = {key: _one_for(each, scope.rules) for key, each in namesakes.items()}
    own, *outer = scope.levels
    return scope._replace(levels=(own, parts, *outer) if is_its_own else (own, *outer, parts))


def _one_for(namesakes: list[Definition], rules: Rules) -> Thing:
    """Where outcomes differ, no figure is true of all, so it has only a title."""
    first = namesakes[0]
    if len({part.value.span.written or part.value.span for part in namesakes}) == 1:
        return first
    listed = rules.effects.get(first.key) if first.role == "effect" else None
    return Thing(first.name, first.span, Notes((listed and listed.notes.title) or first.title))


def outcomes_seen(scope: Scope) -> dict[str, Outcome]:
    """By the name that a placeholder gives each: with `_` for a space."""
    outcomes = scope.action.outcomes if scope.action else ()
    named = {fold_word(outcome.name).replace(" ", "_"): outcome for outcome in outcomes}
    return {name: outcome for name, outcome in named.items() if name.isidentifier()}
