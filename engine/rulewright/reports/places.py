"""Places that need more than their name in odds: those of lists, and of newcomers."""

from dataclasses import replace

from rulewright.checking.analysis import Analysis
from rulewright.model.rules import Action, Input
from rulewright.notation.words import fold_name
from rulewright.odds.questions import QuestionOdds
from rulewright.odds.result import Odds

LENGTH_OF = "length of "


def input_at(analysis: Analysis, place: str) -> Input | None:
    return analysis.rules.inputs.get(fold_name(place.rpartition(".")[2]))


def is_a_length(analysis: Analysis, place: str) -> bool:
    """Of a list, odds count only its entries."""
    return bool((wanted := input_at(analysis, place)) and wanted.contents)


def number_of_newcomer(action: Action, place: str) -> int:
    """2 for `step.2.size`; 0 unless it is a newcomer's."""
    step, *rest = place.split(".")
    return int(rest[0]) if len(rest) == 2 and fold_name(step) not in action.inputs else 0


def with_lengths_named(analysis: Analysis, odds: Odds) -> Odds:
    """For advice, in which `things is 2` would not say that it is their number."""

    def name(place: str) -> str:
        whose, dot, own = place.rpartition(".")
        return f"{whose}{dot}{LENGTH_OF}{own}" if is_a_length(analysis, place) else place

    def renamed(question: QuestionOdds) -> QuestionOdds:
        names = {place: name(place) for place in {place for one in question.situations for place in one.places}}
        situations = [
            one._replace(places={names[place]: value for place, value in one.places.items()})
            for one in question.situations
        ]
        owners = {name(place): owner for place, owner in question.owners.items()}
        return replace(question, situations=situations, owners=owners)

    if not analysis.rules.lists:
        return odds
    return replace(odds, questions={asked: renamed(question) for asked, question in odds.questions.items()})
