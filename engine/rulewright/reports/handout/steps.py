"""What a player does under `do`, in order."""

from collections.abc import Iterator, Sequence

from rulewright.model.forms import By, Form, When
from rulewright.model.ladders import Ladder
from rulewright.model.questions import Question, call_of
from rulewright.model.showing import on_ladder, say
from rulewright.model.values import Definition
from rulewright.notation.syntax import Call, Node
from rulewright.problems.wording import all_of
from rulewright.reports.blocks import Block, Cell, Grid
from rulewright.reports.handout.notes import in_a_cell, mark
from rulewright.reports.handout.wording import Wording
from rulewright.reports.links import MARK, capitalised
from rulewright.reports.offers import on_offer


def steps(in_order: Sequence[Definition], wording: Wording) -> Iterator[Block]:
    """An action's own."""
    if in_order:
        rows: list[list[Cell]] = [[f"{at}. {_name(step)}", _what(step, wording)] for at, step in enumerate(in_order, 1)]
        yield Grid(["In this order", "What to do"], rows, "l")


def in_an_outcome(in_order: Sequence[Definition], wording: Wording) -> list[Cell]:
    told = ((_name(step), _what(step, wording)) for step in in_order)
    return [f"{name}: {what}" if isinstance(what, str) else what.led_by(f"{name}.") for name, what in told]


def _name(step: Definition) -> str:
    is_changed = mark(step, step.value) or (isinstance(step.value, Question) and step.value.house_rule)
    return capitalised(step.title) + MARK * bool(is_changed)


def _what(step: Definition, wording: Wording) -> Cell:
    if rule := wording.rule_of(step):
        return in_a_cell(rule, step)
    node, test = (step.value.value, step.value.test) if isinstance(step.value, When) else (step.value, None)
    more: list[str] = []
    if isinstance(node, Question):
        decides = f"{wording.say(node.who)} decides" if node.who else "decide"
        decides = f"unless it was declared, {decides}" if node.input else decides
        words, test, more = f"{decides}: “{wording.say(node.text)}”", node.test, list(_answers(node, wording))
    elif (called := call_of(step)) and wording.analysis.callee(called[0]):
        words = f"carry out {wording.say(node)}."
    elif call := wording.analysis.call_of_new(step):
        words, more = "bring in newcomers.", list(_newcomers(call, wording))
    elif isinstance(node, By):
        words = f"go {wording.say(node)}."
    elif not wording.shows_dice(node) or isinstance(node, Form):
        words = f"note {'whether ' * wording.is_a_clause(node)}{wording.say(node)}."
    elif wording.is_a_clause(node) and not _holds_earlier_dice(node, wording):
        words = f"roll, and note whether {wording.say(node)}."
    elif _holds_earlier_dice(node, wording):
        words = f"take {wording.say(node)}. Roll only the new dice."
    elif isinstance(node, Call) and wording.kinds.picks_from_a_list(node):
        words = f"take {wording.say(node)}."
    else:
        words = f"roll {wording.say(node).removeprefix('a roll ')}."
    first = f"Only if {wording.say(test)}, {words}" if test else capitalised(words)
    return in_a_cell("\n".join(filter(None, [first, *more, step.notes.about])), step)


def _newcomers(call: Call, wording: Wording) -> Iterator[str]:
    kind, *number = call.arguments
    yield f"Who: {wording.say(kind)}."
    yield f"How many: {wording.say(number[0]) if number else 1}."
    if given := [f"{wording.say(name)} is {wording.part(value)}" for name, value in call.keywords]:
        yield f"For each of them in turn, {'; '.join(given)}."


def _holds_earlier_dice(formula: Node, wording: Wording) -> bool:
    named = (wording.references.get(node) for node in formula.walk())
    found = (wording.analysis.types[one] for one in named if isinstance(one, Definition) and one.role == "step")
    return any(one.dice for one in found)


def _answers(question: Question, wording: Wording) -> Iterator[str]:
    source = question.choices and question.choices.choices_from
    ladder = source if isinstance(source, Ladder) else None

    def part(node: Node) -> str:
        word = wording.constant(node)
        if word is None and question.take and node is question.take.exactly:
            return f"({wording.say(node)})"
        return say(on_ladder(ladder, word)) if isinstance(word, str) else wording.say(node)

    yield f"Choose {on_offer(question, part)}."
    if question.typed_default:
        usual = all_of([say(on_ladder(ladder, word)) for word in question.typed_default])
        is_several = len(question.typed_default) > 1
    elif default := question.default:
        is_several = wording.constant(default) is None
        usual = "yes if " * (question.is_yes_or_no and is_several) + wording.say(default)
    else:
        return
    # Where only so many may be taken, a default is an order of preference.
    is_limited = question.take and (question.take.exactly or question.take.most is not None)
    yield f"Usually, as many as you may, in this order: {usual}." if is_limited and is_several else f"Usually: {usual}."
