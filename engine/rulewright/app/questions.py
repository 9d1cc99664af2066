"""A question or a real die of a roll, as the page puts it; and what has been said and answered before it."""

from collections.abc import Sequence
from itertools import pairwise, takewhile

from rulewright.app.asking import Data
from rulewright.checking.analysis import Analysis
from rulewright.loading.build_formula import FORMULA_ACTION
from rulewright.model.characters import Who
from rulewright.model.rules import Action, Outcome
from rulewright.model.showing import say
from rulewright.model.values import Definition, Value
from rulewright.reports.links import capitalised
from rulewright.reports.offers import told_apart
from rulewright.running.offers import Answer, Offer, spelt
from rulewright.running.players import Question
from rulewright.running.real_dice import Wanted

# More numbers than this are typed.
_MOST_BUTTONS = 12
_LINES_OF_STORY = 8


def question_as_data(question: Question, names_who: bool) -> Data:
    """Where several are taken, `choices` lists items that are alike as often as they come."""
    offer, items = question.offer, question.offer.items
    is_typed = isinstance(items, range) and items[-1] - items[0] >= _MOST_BUTTONS
    listed = () if is_typed else items if offer.take else list(offer.answers())
    usual = question.read(question.usual) if question.usual is not None else None
    return {
        "text": capitalised(question.text),
        "who": _who_answers(question) * names_who,
        "choices": [
            {"value": spelt(item), "label": label} for item, label in zip(listed, _labels(offer, listed), strict=True)
        ],
        "between": [spelt(items[0]), spelt(items[-1])] if is_typed else None,
        "take": offer.take,
        "has_default": question.has_default,
        "usual": None if usual is None else {"value": question.usual, "label": label_of_answer(offer, usual)},
    }


def _who_answers(question: Question) -> str:
    return "" if question.starts_with_who else capitalised(question.who)


def _move_of(analysis: Analysis, wanted: Wanted) -> Action:
    """An action that another calls for its result is a part of that one, while a follow-up stands by itself."""
    parts = [wanted.action]
    for called, caller in pairwise(one for one in wanted.within if isinstance(one, Action)):
        if any(analysis.callee(one.call) is called for outcome in caller.outcomes for one in outcome.follow_ups):
            break
        parts.append(caller)
    return next((one for one in reversed(parts) if not one.hidden), parts[-1])


def _purpose_of(analysis: Analysis, wanted: Wanted) -> str:
    """The move, and the innermost part of it that has a title."""
    move = _move_of(analysis, wanted)
    parts = (one for one in takewhile(lambda one: one is not move, wanted.within) if not isinstance(one, Outcome))
    part = next((one for one in parts if one.name and (one.notes.title or not isinstance(one, Definition))), None)
    if move.name == FORMULA_ACTION:
        return f" for {capitalised(part.title)}" if part else ""
    return f" for {capitalised(move.title)}" + (f" ({part.title})" if part else "")


def die_as_data(analysis: Analysis, wanted: Wanted, names_who: bool) -> Data:
    """`sides` is how many it has, or its faces if they do not count up from 1."""
    faces, (number, count) = wanted.die.faces, wanted.position
    whose = f"{capitalised(wanted.who)}: " if names_who and wanted.who else ""
    return {
        "prompt": f"{whose}Roll a {wanted.die.name}{_purpose_of(analysis, wanted)}"
        + f", {number} of {count}" * (count > 1),
        "faces": wanted.faces,
        "legend": wanted.legend,
        "sides": faces[-1] if isinstance(faces, range) and faces[0] == 1 else list(faces),
    }


def entries_in_words(offer: Offer) -> dict[str, str]:
    """By label. Entries that share a word come with the values that tell them apart."""
    differences, entries = told_apart(offer), dict(zip(offer.items, offer.entries or (), strict=False))
    return {
        label: say(entry.word) + (f" ({differences[label]})" if label in differences else "")
        for label, entry in entries.items()
    }


def _labels(offer: Offer, items: Sequence[Value]) -> list[str]:
    entries = entries_in_words(offer) if offer.entries else {}
    return [capitalised(item.name if isinstance(item, Who) else entries.get(item) or say(item)) for item in items]


def label_of_answer(offer: Offer, answer: Answer) -> str:
    return ", ".join(_labels(offer, answer if offer.take else [answer])) or "None"


def answer_in_words(question: Question, given: str | None, names_who: bool) -> str:
    answer = question.read(question.usual if given is None else given)
    label = "The usual answer" if answer is None else label_of_answer(question.offer, answer)
    who = _who_answers(question) * names_who
    return f"{who}: " * bool(who) + f"{capitalised(question.text)} → {label}"


def story_so_far(given: Sequence[tuple[Question, str | None]], story: str, names_who: bool) -> list[Data]:
    """Its last few lines, with each answer in its place."""
    lines: list[Data] = []
    said = 0
    for question, answer in given:
        before = question.story.splitlines()
        lines += [{"text": text, "kind": "text"} for text in before[said:]]
        lines.append({"text": answer_in_words(question, answer, names_who), "kind": "answered"})
        said = len(before)
    lines += [{"text": text, "kind": "text"} for text in story.splitlines()[said:]]
    fresh = len(story.splitlines()[said:])
    return lines[-max(_LINES_OF_STORY, fresh + 1) :]
