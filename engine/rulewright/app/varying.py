"""What can be varied in a form, and over which values unless others are typed."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Any, NamedTuple

from rulewright.checking.analysis import Analysis
from rulewright.evaluation.bounds import bounds_in
from rulewright.model.rules import Action, Input, Sheet
from rulewright.model.showing import show_as_typed
from rulewright.model.values import Kind
from rulewright.notation.syntax import Node
from rulewright.notation.words import fold_name
from rulewright.problems import Mistake
from rulewright.reports.links import capitalised
from rulewright.running.defaults import frame_of
from rulewright.running.result import Game

_MOST_MEMBERS = 4
_MOST_WORDS = 12
_Given = dict[Input, Any]


class Variation(NamedTuple):
    """`usual` is a stretch of numbers, some dice or some entries. It is empty for choices, which are then all tried."""

    name: str
    title: str
    wanted: Input
    usual: str


def variations_of(
    analysis: Analysis, action: Action, fields: Sequence[Input], actor: _Given, others: Mapping[Input, list[_Given]]
) -> Iterator[Variation]:
    """The form's `fields`; and the scores that are read of `others`, the members of each input that holds any."""
    game = Game(analysis)
    yield from (Variation(one.name, capitalised(one.title), one, _usual(game, one, actor)) for one in fields)
    for holder, members in others.items():
        scores = [one for one in analysis.rules.inputs.values() if (holder, one) in analysis.roles[action].reads]
        is_group = holder.type.is_plural
        for number, given in enumerate(members[:_MOST_MEMBERS] if is_group else members or [actor], 1):
            whose = [str(number)] * is_group
            for score in scores:
                title = f"{' '.join([capitalised(holder.title), *whose])}: {score.title}"
                yield Variation(".".join([holder.name, *whose, score.name]), title, score, _usual(game, score, given))


def without_allies(analysis: Analysis, names: Sequence[str], others: Iterable[Sheet | str]) -> Sequence[str]:
    """Of these entries of `characters`, those that are not written in one file with any of the `others`.

    Nothing else in the rules tells who belongs together. A file that has most of the entries tells nothing.
    """
    entries = analysis.rules.characters.values()
    taken = {fold_name(one if isinstance(one, str) else one.name or one.label) for one in others}
    files = {one.span.source for one in entries if taken & {fold_name(one.name), fold_name(one.sheet.name or one.name)}}
    allies = {one.name for one in entries if one.span.source in files}
    return [name for name in names if name not in allies] if 2 * len(allies) <= len(entries) else names


def over_words(words: Iterable[str]) -> str:
    """One that has a comma stands in double quotes."""
    return ",".join(
        ['"' + word.replace('"', '""') + '"' if {",", '"'} & set(word) else word for word in dict.fromkeys(words)]
    )


def _usual(game: Game, wanted: Input, given: _Given) -> str:
    """It keeps within a character's other scores, where one is the bound of another."""
    if wanted.contents and not wanted.shared and all(own.default for own in wanted.each.values()):
        return over_words(islice(map(show_as_typed, (wanted.contents.word.choices or {}).values()), _MOST_WORDS))
    if wanted.choices or wanted.type.kind is not Kind.NUMBER:
        return ""

    def meant(bound: Node | None) -> object:
        return bound and game.analysis.references.get(bound)

    lows = [one for other, one in given.items() if meant(other.max_from) is wanted]
    highs = [one for other, one in given.items() if meant(other.min_from) is wanted]
    with suppress(Mistake):
        low, high = bounds_in(frame_of(game, given), wanted)
        lows, highs = lows + [low] * (low is not None), highs + [high] * (high is not None)
    return replace(wanted, min=max(lows, default=wanted.min), max=min(highs, default=wanted.max)).usual_range
