"""The type of an answer, and whether the usual one can be given."""

from math import ceil, floor

from rulewright.checking.typing.comparisons import possible_words
from rulewright.checking.typing.lists import as_list, check_words
from rulewright.checking.typing.typer import Inference, Typer
from rulewright.domains import extents, types
from rulewright.domains.types import CHARACTER, FLAG, GROUP, NUMERIC, UNKNOWN, WORDY, Type
from rulewright.model.inputs import convert
from rulewright.model.ladders import Ladder
from rulewright.model.questions import Question
from rulewright.model.rules import Input
from rulewright.model.values import Kind
from rulewright.notation.dice import whole_count
from rulewright.notation.syntax import Constant, Node
from rulewright.problems import Code
from rulewright.problems.wording import quoted


def _question(unguarded: Typer, question: Question) -> Type:
    if question.test:
        unguarded.condition(question.test)
    typer = unguarded.where(question.test) if question.test else unguarded
    typer.expect(question.text, WORDY)
    for condition in question.conditions.values():
        typer.condition(condition)
    if question.who:
        typer.expect(question.who, [Kind.CHARACTER])
    one = _one_answer(typer, question)
    found = _several(typer, question, one) if question.take else one
    if question.default and one.kind is not Kind.UNKNOWN:
        _check_default(typer, question, question.default, found)
    return found._replace(optional=question.test is not None)


def _one_answer(typer: Typer, question: Question) -> Type:
    if question.choices:
        return _of_choices(question.choices, is_all_on_offer=not question.conditions)
    if question.max:
        low = typer.expect(question.min, NUMERIC).extent if question.min else extents.constant(0)
        high = typer.expect(question.max, NUMERIC).extent
        if low and high and low.low > high.high:
            typer.report.error(question.max.span, Code.BAD_QUESTION, "Its `max` is below its `min`.", "Swap them.")
            return UNKNOWN
        least, most = low.low if low else -extents.ENDLESS, high.high if high else extents.ENDLESS
        is_fixed = low and high and low.only is not None and high.only is not None
        extent = extents.between(
            least if least == -extents.ENDLESS else ceil(least), most if most == extents.ENDLESS else floor(most)
        )
        return types.number(extents.certain(extent) if is_fixed else extent)
    return _one_of(typer, question.source) if question.source else FLAG


def _of_choices(choices: Input, is_all_on_offer: bool) -> Type:
    values = list((choices.choices or {}).values())
    if isinstance(choices.choices_from, Ladder):
        return types.step(choices.choices_from)
    if choices.type.is_text:
        return types.words(map(str, values))
    extent = extents.points(value for value in values if not isinstance(value, str))
    return types.number(extents.certain(extent) if is_all_on_offer else extent.loosely())


def _one_of(typer: Typer, source: Node) -> Type:
    found = typer.read(source)
    if found.kind is Kind.GROUP:
        return CHARACTER
    if found.kind in (Kind.LIST, Kind.HAND):
        found = as_list(typer, source, found)
        if found.entry and found.entry.own:
            # Entries are told apart by their values as they are now.
            typer.inferred.conversions[source] = Kind.LIST
        return types.member_of(found)
    if found.kind is Kind.WORDS:
        return Type(Kind.TEXT, words=found.words)
    if found.kind is Kind.NUMBER and found.dice:
        return types.number(found.dice.faces and found.dice.faces.loosely())
    if found.kind is not Kind.UNKNOWN:
        message = f"{quoted(source.span.written)} is {found.kind}, but `from` takes a group, a list or a pool."
        hint = "For a number, use `max`; and for words, `choices`."
        typer.report.error(source.span, Code.WRONG_TYPE, message, hint)
    return UNKNOWN


def _several(typer: Typer, question: Question, one: Type) -> Type:
    assert question.take
    exactly, _, most = question.take
    if exactly and (number := typer.expect(exactly, NUMERIC).fixed) is not None:
        with typer.report.catching(exactly.span):
            most = whole_count(number, "things to take")
    size = extents.between(0, extents.ENDLESS if most is None else most)
    if one.kind is Kind.ENTRY:
        return one._replace(kind=Kind.LIST)
    return GROUP if one.kind is Kind.CHARACTER else types.several(one, size)


def _check_default(typer: Typer, question: Question, default: Node, answer: Type) -> None:
    choices = question.choices
    if isinstance(default, Constant) and (choices or question.take) and not isinstance(default.value, bool):
        typed = str(default.value)
        with typer.report.catching(default.span):
            for part in typed.split("+") if question.take else [typed]:
                if choices and not (question.take and typed.lower() == "none"):
                    convert(choices, part.strip())
        words = answer.entry.word.words if answer.entry else answer.words
        if words and not choices and typed.lower() != "none":
            for part in question.typed_default:
                possible_words(typer, Constant(default.span, part), types.words([part]), words, "The answer")
        return
    if answer.entry:
        found = (
            as_list(typer, default)
            if question.take
            else typer.expect(default, [Kind.ENTRY, *WORDY, Kind.NUMBER], _no_list(typer, default))
        )
        if entry := found.entry or (None if question.take else types.EntryType(found)):
            check_words(
                typer, default, entry, answer.entry.word, (question.source or default).span.written, is_added=False
            )
        return
    if answer.kind is Kind.FLAG and isinstance(default, Constant) and not isinstance(default.value, bool):
        message = f"{quoted(default.span.written)} is never on offer: this question is answered yes or no."
        hint = "To ask for a number, add `max:`; and for a word, `choices:`."
        typer.report.error(default.span, Code.BAD_QUESTION, message, hint)
        return
    found = typer.expect(
        default, WORDY if answer.kind in WORDY else NUMERIC if answer.kind is Kind.NUMBER else [answer.kind]
    )
    if choices and choices.choices and found.kind in WORDY:
        possible_words(typer, default, found, choices.choices, "The answer")
    elif question.source and not question.take and found.dice and found.dice.size and found.dice.size.low > 1:
        message = f"{quoted(default.span.written)} is several dice, but this question takes one."
        typer.report.error(default.span, Code.WRONG_TYPE, message, "Add `take:` for several, or give one die.")
    elif question.take and found.kind is Kind.NUMBER and not found.dice:
        message = f"{quoted(default.span.written)} is one number, but this question takes several."
        hint = "Give a pool, such as `highest(..., 2)`; or `none`."
        typer.report.error(default.span, Code.WRONG_TYPE, message, hint)
    elif (
        question.max
        and found.fixed is not None
        and answer.extent
        and not (answer.extent.low <= found.fixed <= answer.extent.high)
    ):
        message = f"{quoted(default.span.written)} is never on offer: it is past the question's `min` or `max`."
        typer.report.error(default.span, Code.OUT_OF_BOUNDS, message, "Change the `default`, or widen the range.")


def _no_list(typer: Typer, node: Node) -> Type:
    found = typer.read(node)
    return typer.expect(node, [Kind.ENTRY], found) if found.kind is Kind.LIST else found


QUESTIONS: Inference = {Question: _question}
