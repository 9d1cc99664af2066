"""What a question may be answered with."""

from collections import defaultdict

from rulewright.model.forms import Say
from rulewright.model.lists import ListEntry
from rulewright.model.questions import Question, Several
from rulewright.model.rules import SingleValue
from rulewright.model.showing import show_setting
from rulewright.notation.syntax import Constant, Node
from rulewright.problems.wording import all_of
from rulewright.running.offers import Offer

_MOST_LISTED = 20


def on_offer(question: Question, say: Say) -> str:
    """Before any roll, to follow "The answer is". `say` words a formula, or a choice as a Constant."""
    if question.max:
        return f"a whole number from {say(question.min) if question.min else 0} to {say(question.max)}"
    many = _how_many(question.take, say) if question.take else "one"
    if question.source:
        return f"{many} of {say(question.source)}"
    if not (question.choices and (choices := question.choices.choices)):
        return "yes or no"
    if (source := question.choices.choices_from) and len(choices) > _MOST_LISTED:
        return f"{many} of the {len(choices)} in {source.title}"
    words = [_choice(question, choice, say) for choice in choices.values()]
    return f"{many} of {all_of(words)}" if question.take else all_of(words, "or")


def told_apart(offer: Offer) -> dict[str, str]:
    """For each label that shares its word with another, such as `word` and `word#2`: the values that differ."""
    namesakes: dict[object, dict[str, list[str]]] = defaultdict(dict)
    for label, entry in zip(offer.items, offer.entries or (), strict=False):
        namesakes[entry.key][label] = _settings(entry)
    return {
        label: ", ".join(one for one in settings if not all(one in others for others in each.values())) or "as it is"
        for each in namesakes.values()
        if len(each) > 1
        for label, settings in each.items()
    }


def _settings(entry: ListEntry) -> list[str]:
    row = [f"row {entry.row[0].rows[entry.row[1]].name} of {entry.row[0].title}"] if entry.row else []
    return [show_setting(own.title, value, getattr(own, "unit", None)) for own, value in entry.values] + row


def _choice(question: Question, choice: SingleValue, say: Say) -> str:
    word = say(Constant(question.span.saying(str(choice)), choice))
    condition: Node | None = question.conditions.get(choice)
    is_always = question.input or not condition or (isinstance(condition, Constant) and condition.value is True)
    return f"{word} (only if {say(condition)})" if condition and not is_always else word


def _how_many(take: Several, say: Say) -> str:
    if take.exactly:
        return say(take.exactly)
    if take.most is None:
        return f"{take.least} or more" if take.least else "any, or none,"
    return f"{take.least} to {take.most}" if take.least else f"up to {take.most}"
