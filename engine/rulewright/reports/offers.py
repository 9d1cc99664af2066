"""What a question may be answered with, as far as the rules tell before any roll."""

from rulewright.model.forms import Say
from rulewright.model.questions import Question, Several
from rulewright.model.rules import SingleValue
from rulewright.notation.syntax import Constant, Node
from rulewright.problems.wording import all_of

_MOST_LISTED = 20


def on_offer(question: Question, say: Say) -> str:
    """To follow "The answer is". `say` words a formula, or a choice as a Constant."""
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
