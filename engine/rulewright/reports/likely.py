"""Who acts, and with which inputs, when an action is tried without anyone being asked."""

from collections.abc import Iterable
from typing import NamedTuple, Self

from rulewright.checking.analysis import Analysis
from rulewright.model.rules import Action, Character, Input, PlainValue
from rulewright.model.showing import show_as_typed
from rulewright.reports.characters import name_of
from rulewright.reports.links import capitalised
from rulewright.reports.shown import shown_characters, shown_inputs


class Likely(NamedTuple):
    """An input, what to type for it, and the two in words."""

    name: str
    typed: str
    words: str

    @classmethod
    def of(cls, wanted: Input, typed: str, shown: str = "") -> Self:
        return cls(wanted.name, typed, f"{capitalised(wanted.title)} {shown or typed}")


def likely_actor(analysis: Analysis, action: Action) -> Character | None:
    """None if the action needs nobody, or the rules have nobody."""
    is_on_a_sheet = any(wanted.top_level and not wanted.shared for wanted in shown_inputs(analysis, action))
    return next(iter(shown_characters(analysis)), None) if is_on_a_sheet or action in analysis.roles else None


def likely_inputs(analysis: Analysis, missing: Iterable[Input]) -> list[Likely]:
    """Lists and their entries are left out."""
    entries, found = shown_characters(analysis), list[Likely]()
    for wanted in (one for one in missing if not (one.contents or one.source)):
        if not wanted.holds_characters:
            found.append(Likely.of(wanted, show_as_typed(plausible(wanted))))
        elif entries:
            other = entries[-1 - len(found) % len(entries)]
            found.append(Likely.of(wanted, other.name, capitalised(name_of(other))))
    return found


def likely_stock(analysis: Analysis, wanted: Input) -> list[Likely]:
    """One entry for the first list that this input is `from`."""
    lists = ((one, one.contents) for one in analysis.needed_by(wanted) if isinstance(one, Input) and one.contents)
    return [Likely.of(one, show_as_typed(plausible(contents.word))) for one, contents in lists][:1]


def plausible(wanted: Input) -> PlainValue:
    if wanted.choices:
        return next(iter(wanted.choices.values()))
    if wanted.type.is_text:
        return "anything"
    usual = 10 if wanted.min is None else max(10, -(-wanted.min // 1))
    return usual if wanted.max is None or usual <= wanted.max else wanted.max // 1
