"""What can be varied in a form, and over which values unless others are typed."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from rulewright.app.table import left_empty
from rulewright.checking.analysis import Analysis
from rulewright.evaluation.result import Game
from rulewright.model.rules import Action, Input
from rulewright.notation.syntax import Name
from rulewright.reports.links import capitalised

_MOST_MEMBERS = 4
_Given = dict[Input, Any]


class Variable(NamedTuple):
    """`usual` is a stretch of numbers, or some dice. It is empty for what has choices, which are then all tried."""

    name: str
    title: str
    wanted: Input
    usual: str


def variables_of(
    analysis: Analysis, action: Action, fields: Sequence[Input], actor: _Given, others: Mapping[Input, list[_Given]]
) -> Iterator[Variable]:
    """The form's `fields`; and the scores that are read of `others`, the members of each input that holds any."""
    game = Game(analysis)
    yield from (Variable(one.name, capitalised(one.title), one, _usual(game, one, actor)) for one in fields)
    for holder, members in others.items():
        scores = [one for one in analysis.rules.inputs.values() if (holder, one) in analysis.roles[action].reads]
        is_group = holder.type == "group"
        for number, given in enumerate(members[:_MOST_MEMBERS] if is_group else members or [actor], 1):
            whose = [str(number)] * is_group
            for score in scores:
                title = f"{' '.join([capitalised(holder.title), *whose])}: {score.title}"
                yield Variable(".".join([holder.name, *whose, score.name]), title, score, _usual(game, score, given))


def _usual(game: Game, wanted: Input, given: _Given) -> str:
    """It keeps within a character's other scores, where one is the bound of another."""
    if wanted.choices or wanted.type not in ("integer", "number", "dice"):
        return ""

    def meant(name: Name | None) -> object:
        return name and game.analysis.references.get(name)

    def bound(name: Name | None) -> Any:
        other = meant(name)
        return given.get(other, left_empty(game, other, given)) if isinstance(other, Input) else None

    lows = [wanted.min, bound(wanted.min_from), *(given[one] for one in given if meant(one.max_from) is wanted)]
    highs = [wanted.max, bound(wanted.max_from), *(given[one] for one in given if meant(one.min_from) is wanted)]
    low, high = ([one for one in bounds if one is not None] for bounds in (lows, highs))
    return replace(wanted, min=max(low, default=None), max=min(high, default=None)).usual_range
