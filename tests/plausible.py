"""Inputs with which any action of any rules is likely to roll."""

from itertools import cycle

from rulewright.model.showing import show_as_typed
from rulewright.reports.shown import shown_inputs

_SAMPLES = {"flag": "yes", "text": "word", "dice": "d4"}


def plausible(analysis, action):
    """Who acts, if anyone has to; and what to type. Characters are the weakest, so that a fight is soon worked out."""
    entries = sorted(analysis.rules.characters.values(), key=_strength)
    names = cycle([entry.name for entry in entries[:2]] or ["me"])
    me = next(names) if entries else ""
    on_the_sheet = entries[0].sheet.values if entries else {}
    needed = [one for one in shown_inputs(analysis, action) if not one.default]
    entries_needed = [one for one in needed if one.source]
    stocked = {name: text for one in entries_needed for name, text in _stocked(analysis, one).items()}
    return me, stocked | {
        one.name: next(names) if one.holds_characters else _typed(one)
        for one in needed
        if not (one.source or (one.top_level and one.name in on_the_sheet))
    }


def _stocked(analysis, wanted):
    """An entry for an input `from` a list; and that list, if it is an input."""
    entry = analysis.types[wanted].entry
    word = next(iter((entry.word.words or {"": "word"}).values()))
    named = (analysis.references.get(node) for node in wanted.source.walk())
    holders = [one for one in named if getattr(one, "contents", None)]
    return {wanted.name: word} | {one.name: word for one in holders[:1]}


def _strength(entry):
    return sum(value for value in entry.sheet.values.values() if isinstance(value, int))


def _typed(wanted):
    if wanted.choices:
        return show_as_typed(next(iter(wanted.choices.values())))
    number = 3 if wanted.min is None else max(3, wanted.min)
    return _SAMPLES.get(wanted.type.name) or show_as_typed(number if wanted.max is None else min(number, wanted.max))
