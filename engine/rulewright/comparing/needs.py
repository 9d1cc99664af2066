"""What a rule rests on though no formula needs it whole: the tables behind its lists, and its newcomers."""

from rulewright.checking.analysis import Analysis
from rulewright.model.lists import AllRows, Trait
from rulewright.model.rules import Action, Character, Input
from rulewright.model.values import Thing


def listed_from(thing: Thing) -> list[Thing]:
    """What gives a list its words, or its entries their columns and choices."""
    if isinstance(thing, AllRows):
        return [thing.table]
    if isinstance(thing, Trait):
        return [table for table, _ in thing.columns]
    parts = (thing.contents.word, *thing.each.values()) if isinstance(thing, Input) and thing.contents else ()
    return [one.choices_from for one in parts if one.choices_from]


def brought_in_by(analysis: Analysis, action: Action) -> list[Character]:
    """By its own steps."""
    found = (analysis.findings.newcomers.get(call) for call in map(analysis.call_of_new, action.all_steps) if call)
    return list(dict.fromkeys(entry for newcomers in found if newcomers for entry in newcomers.kinds))


def direct_needs(analysis: Analysis, thing: Thing) -> list[Thing]:
    return [*analysis.needs.get(thing, ()), *listed_from(thing)]


def rests_on(analysis: Analysis, thing: Thing, through_calls: bool = True) -> list[Thing]:
    """Like `needed_by`, but with those tables in place of the parts of them that are read."""
    needs = analysis.needed_by(thing, through_calls)
    found = (one for need in needs for one in (need, *listed_from(need)))
    return [one for one in dict.fromkeys(found) if not isinstance(one, AllRows | Trait)]
