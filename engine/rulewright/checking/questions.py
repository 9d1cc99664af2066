"""Can each question be answered as its author thinks, and does the answer count?"""

import ast
from collections.abc import Iterator

from rulewright.checking.analysis import Analysis
from rulewright.model.questions import Question, question_of
from rulewright.model.rules import Action
from rulewright.model.values import Definition, Kind
from rulewright.notation.syntax import Compare, Constant, Node
from rulewright.notation.words import fold_word
from rulewright.problems import Code, Report
from rulewright.problems.hints import write
from rulewright.problems.wording import quoted


def check_questions(analysis: Analysis, report: Report) -> None:
    # What is broken may well have read the answer.
    is_all_known = not report.failed
    for action in analysis.rules.every(Action):
        _check_asked_inputs(analysis, action, report)
        questions = {step: question for step in action.all_steps if (question := question_of(step))}
        nodes = list(_nodes_in(action)) if questions else []
        read = set(map(analysis.references.get, nodes))
        for step, question in questions.items():
            _check_offer(step, question, report)
            _check_count(question, report)
            if question.input:
                continue
            if is_all_known and step not in read:
                hint = f"Read `{step.name}` in the `roll`, an `if`, an effect, a `set` or a text; or take it away."
                report.warning(step.span, Code.BAD_QUESTION, f"Nothing reads the answer to `{step.name}`.", hint)
            elif is_all_known:
                _check_name(analysis, action, step, report)
        for node in (node for node in nodes if isinstance(node, Compare)):
            _check_comparison(analysis, node, report)


def _check_asked_inputs(analysis: Analysis, action: Action, report: Report) -> None:
    """An `ask` that can never be put. Rules that are built on a game may rule out the game's own."""
    has_house_rules = any(layer.is_house_rule for layer in analysis.rules.layers)
    named = [node for one in action.inputs.values() for formula in one.formulas() for node in formula.walk()]
    for wanted in action.inputs.values():
        if not wanted.ask or (has_house_rules and not wanted.ask.span.house_rule):
            continue
        if not wanted.default:
            hint = "Give it a `default`; or, for it always to be asked, make it a step under `do`."
            report.warning(
                wanted.span, Code.BAD_QUESTION, f"`{wanted.name}` has no `default`, so it is never asked.", hint
            )
        elif node := next((node for node in named if analysis.references.get(node) is wanted), None):
            message = f"This is settled before any question, so `{wanted.name}` is never asked."
            report.warning(node.span, Code.BAD_QUESTION, message, "Work this out under `values`, and not in an input.")


def _nodes_in(action: Action) -> Iterator[Node]:
    return (node for thing in (action, *action.parts()) for formula in thing.formulas() for node in formula.walk())


def _check_offer(step: Definition, question: Question, report: Report) -> None:
    conditions = question.conditions
    never = [choice for choice, test in conditions.items() if isinstance(test, Constant) and test.value is False]
    usual = question.typed_default or (
        [question.default.span.written] if isinstance(question.default, Constant) else []
    )
    if never and len(never) == len(conditions) and not question.take:
        message, hint = f"No choice of `{step.name}` is ever on offer.", "Write `yes` after one that always is."
        report.error(question.spans["choices"], Code.BAD_QUESTION, message, hint)
    elif word := next((word for word in usual if fold_word(word) in [fold_word(str(one)) for one in never]), None):
        message = f"{quoted(word)} is never on offer, as its condition is `no`."
        report.error(question.spans["default"], Code.BAD_QUESTION, message, "Make another choice the `default`.")


def _check_count(question: Question, report: Report) -> None:
    """Of a default that names its choices."""
    if not (question.take and (words := question.typed_default)):
        return
    exactly, least, most = question.take
    if exactly:
        if not (isinstance(exactly, Constant) and type(exactly.value) is int):
            return
        least = most = exactly.value
    taken = [] if [fold_word(word) for word in words] == ["none"] else list(map(fold_word, words))
    # With fewer on offer, all will do.
    offered = len(question.choices.choices or ()) if question.choices and not question.conditions else 0
    if len(set(taken)) < len(taken) and question.choices:
        message, hint = "The `default` takes one choice twice.", "Name each only once."
    elif len(taken) < min(least, offered) or (question.choices and most is not None and len(taken) > most):
        message = f"The `default` takes {len(taken)}, but `take` is {quoted(question.spans['take'].text)}."
        hint = "Change one of the two. For up to so many, `take` is a range such as `0-2`."
    else:
        return
    report.error(question.spans["default"], Code.BAD_QUESTION, message, hint)


def _check_name(analysis: Analysis, action: Action, step: Definition, report: Report) -> None:
    """A question hides the top-level input of its name. That is meant where its answer is stored there."""
    wanted = analysis.rules.inputs.get(step.key)
    if not wanted or action in analysis.rules.borrowed.lenders:
        return
    changes = (change for outcome in action.outcomes for change in outcome.changes)
    if not any(change.name.key == step.key and analysis.references.get(change.value) is step for change in changes):
        message = f"`{step.name}` is also an input ({wanted.span.where}), but formulas here read the answer."
        report.warning(step.span, Code.BAD_QUESTION, message, "Give the question a name of its own.")


def _check_comparison(analysis: Analysis, node: Compare, report: Report) -> None:
    """`picks == 'a'` does not hold where `a` is one of several."""
    step, word = analysis.references.get(node.left), node.comparators[0]
    take = question.take if isinstance(step, Definition) and (question := question_of(step)) else None
    if not (isinstance(step, Definition) and take and step in analysis.types and isinstance(word, Constant)):
        return
    is_one = take.most == 1 or (isinstance(take.exactly, Constant) and take.exactly.value == 1)
    is_equality = len(node.ops) == 1 and isinstance(node.ops[0], ast.Eq | ast.NotEq)
    if analysis.types[step].kind is Kind.WORDS and is_equality and word.value and not is_one:
        meant = f"{word.span.written} {'not ' * isinstance(node.ops[0], ast.NotEq)}in {node.left.span.written}"
        message = f"`{step.name}` can be several choices, and this compares them all with one."
        report.warning(node.span, Code.BAD_QUESTION, message, write(meant))
