"""Does a text say what its author thinks it does?"""

import re
from collections.abc import Iterator

from rulewright.checking.analysis import Analysis
from rulewright.model.forms import Form
from rulewright.model.ladders import Ladder
from rulewright.model.questions import Question, question_of
from rulewright.model.rules import Action, Outcome, Rules
from rulewright.model.values import Definition, Kind, Table
from rulewright.notation.markup import refused_in
from rulewright.notation.printing import meaning_of_formula
from rulewright.notation.syntax import Constant, Dice, Field, Lookup, Name, Node, Text, head_of
from rulewright.notation.words import fold_name
from rulewright.problems import Code, Report, Span
from rulewright.problems.hints import write
from rulewright.problems.wording import quoted

# Whatever is in braces is passed over.
_LOOKUP = re.compile(r"\{[^}]*\}|(?<![\w{])(\w+)(?:\[[^\[\]]+\]){1,2}(?!\()")
_COUNTED = re.compile(r"[ -]?(?!(?:against|and|vs|versus|is|was|on|or|to|plus|beats)\b)[^\W\d]", re.IGNORECASE)
_TELLS_OF_A_ROLL = re.compile(
    r"\b(?:roll(?:ed|s)?|threw|throw|die|dice|result|total|score|an?|your)(?: of| is| was| shows?)?:? $", re.IGNORECASE
)
_TELLS_OF_A_SUM = re.compile(r"\b(?:total|sum|score|pips|points|adds? up|makes?|comes? to)", re.IGNORECASE)
_ONLY_TEXT = {
    "html": (
        "A `rule` takes no HTML, so this is printed as it stands.",
        "Write Markdown, such as `**bold**`, or a blank line for a new paragraph. For a plain `<`, write `\\<`.",
    ),
    "image": ("A `rule` shows no images.", "Take it away; or, for a link to it, take the `!` away."),
    "link": (
        "This is no address that a `rule` links to, so it is printed as it stands.",
        "Start it with `https://` or `mailto:`. To link to a rule, write its name in braces.",
    ),
}


def check_texts(analysis: Analysis, report: Report) -> None:
    rules = analysis.rules
    for node in (node for thing in rules.things() for formula in thing.formulas() for node in formula.walk()):
        if isinstance(node, Text) or (isinstance(node, Constant) and isinstance(node.value, str) and "[" in node.value):
            _check_braces(node.span, rules, report)
    for passage in analysis.passages:
        _check_braces(passage.span, rules, report)
        for kind, place in refused_in(passage.span.text):
            report.warning(passage.span.part(*place), Code.ONLY_TEXT, *_ONLY_TEXT[kind])
    for action in rules.every(Action):
        for outcome in (outcome for outcome in action.outcomes if outcome.text):
            _check_dice(outcome, analysis, report)
        if action.roll:
            _check_roll(action, action.roll, analysis, report)
        for outcome in action.outcomes if action.all_steps else ():
            _check_steps(action, outcome, analysis, report)


def _check_braces(span: Span, rules: Rules, report: Report) -> None:
    for match in _LOOKUP.finditer(span.text, span.start, span.end or len(span.text)):
        if isinstance(rules.names.get(fold_name(match.group(1) or "")), Table | Ladder):
            message = f"{quoted(match.group())} is printed as it stands, and looks nothing up."
            hint = write(f"{{{match.group()}}}", "Put it in braces: `{}`.")
            report.warning(span.part(*match.span()), Code.MISSING_BRACES, message, hint)


def _check_dice(outcome: Outcome, analysis: Analysis, report: Report) -> None:
    texts = [node for node in (outcome.text.walk() if outcome.text else ()) if isinstance(node, Text)]
    rolled = {part: dice for text in texts for part in text.children() if (dice := set(_dice_in(part, analysis)))}
    named = {analysis.references.get(node) for text in texts for node in text.walk()}
    for effect in (effect for effect in outcome.effects.values() if rolled and effect not in named):
        own = set(_dice_in(effect.value, analysis))
        for part in (part for part, dice in rolled.items() if dice == own):
            message = (
                f"{quoted(part.span.written)} is rolled afresh here, so it need not match the effect `{effect.name}`."
            )
            hint = f"Write `{{{effect.name}}}` to say the effect. If they are two rolls, make this one a named value."
            report.warning(part.span, Code.ROLLED_TWICE, message, hint)
    for change in outcome.changes if rolled else ():
        own = set(_dice_in(change.value, analysis)) if change.value not in analysis.inferred.as_dice else set()
        for part in (part for part, dice in rolled.items() if dice == own):
            message = f"{quoted(part.span.written)} is rolled afresh here, so it need not match what `set` rolled."
            report.warning(part.span, Code.ROLLED_TWICE, message, "Roll it once as an effect, and use that in both.")


def _check_roll(action: Action, roll: Definition, analysis: Analysis, report: Report) -> None:
    """A placeholder that is made only of what the roll is made of is meant to say the roll."""
    formulas = [outcome.text for outcome in action.outcomes if outcome.text]
    formulas += [effect.value for outcome in action.outcomes for effect in outcome.effects.values()]
    texts = [node for formula in formulas for node in formula.walk() if isinstance(node, Text)]
    rolled = [(text, part) for text in texts for part in text.children() if _thrown_in(analysis, part)]
    needed = analysis.needed_by(roll, through_calls=False) if rolled else []
    sources = {one: _leaves(one.value) for one in needed if isinstance(one, Definition) and _is_a_formula(one)}
    for text, part in rolled:
        leaves = _leaves(part)
        source = next((one for one, own in sources.items() if leaves <= own), None)
        if not source or _is_an_amount(part, text):
            continue
        is_whole = meaning_of_formula(part) == meaning_of_formula(source.value)
        if is_whole and any(analysis.references.get(node) is source for node in text.walk()):
            continue
        message = f"{quoted(part.span.written)} is rolled afresh here, so it need not match the action's `roll`."
        if is_whole:
            words = "Write `{{{}}}` to say what was rolled. If they are two rolls, make this one a named value."
            hint: str = write(source.name, words)
        else:
            hint = "`{roll}` says the whole roll. To say a part of it, name that under `values`, and use it in both."
        report.warning(part.span, Code.ROLLED_TWICE, message, hint)


def _check_steps(action: Action, outcome: Outcome, analysis: Analysis, report: Report) -> None:
    """Those that the `roll` needs are minded with it, but for the words of a question."""
    steps = [*action.steps, *outcome.steps]
    for position, step in enumerate(steps):
        if question := question_of(step):
            _check_against(question.text, steps[:position], analysis, report)
            later = [
                question.source,
                *(one.value for one in (*steps[position:], action.roll) if one and _is_a_formula(one)),
            ]
            _check_question(
                question, {dice for node in later if node for dice in _dice_in(node, analysis)}, analysis, report
            )
    in_the_roll = analysis.needed_by(action.roll, through_calls=False) if action.roll else []
    if outcome.text:
        _check_against(outcome.text, [step for step in steps if step not in in_the_roll], analysis, report)


def _rolled_in(words: Node, analysis: Analysis) -> Iterator[Node]:
    """The placeholders that seem to tell of a roll."""
    for text in (node for node in words.walk() if isinstance(node, Text)):
        yield from (part for part in text.children() if _thrown_in(analysis, part) and not _is_an_amount(part, text))


def _check_against(words: Node, earlier: list[Definition], analysis: Analysis, report: Report) -> None:
    named = {analysis.references.get(node) for node in words.walk()}
    for part in _rolled_in(words, analysis):
        for step in (step for step in reversed(earlier) if _is_a_formula(step) and step not in named):
            if not isinstance(step.value, Form) and meaning_of_formula(part) == meaning_of_formula(step.value):
                message = (
                    f"{quoted(part.span.written)} is rolled afresh here, so it need not match the step `{step.name}`."
                )
                hint = write(
                    step.name, "Write `{{{}}}` to say what was rolled. If they are two rolls, make each a step."
                )
                report.warning(part.span, Code.ROLLED_TWICE, message, hint)
                break


def _check_question(question: Question, dice_to_come: set[str], analysis: Analysis, report: Report) -> None:
    for part in _rolled_in(question.text, analysis):
        if not dice_to_come.isdisjoint(_dice_in(part, analysis)):
            message = f"{quoted(part.span.written)} is rolled only for these words, and need not match what counts."
            report.warning(part.span, Code.ROLLED_TWICE, message, "Roll it in a step above, and use that in both.")
    pool = analysis.references.get(question.source) if question.source else None
    found = analysis.types.get(pool) if isinstance(pool, Definition) else None
    if found and found.dice and found.kind is Kind.NUMBER and not _TELLS_OF_A_SUM.search(question.text.span.text):
        for part in (part for part in question.text.children() if analysis.references.get(part) is pool):
            message = f"`{{{part.span.written}}}` says the sum of the dice, and not each die."
            hint = "Leave it out, as the dice are shown with the question. If you mean the sum, call it the total."
            report.warning(part.span, Code.BAD_QUESTION, message, hint)


def _thrown_in(analysis: Analysis, formula: Node) -> list[Node]:
    """A function that only reads an answer, or a value that is rolled once, gives the same each time."""

    def throws(node: Node) -> bool:
        function = analysis.references.get(head_of(node))
        if not isinstance(function, Definition):
            return True
        bodies = (
            one.value
            for one in analysis.needed_by(function)
            if isinstance(one, Definition) and one.parameters is not None
        )
        parts = (part for body in bodies for part in analysis.rolled_in(body))
        return any(not isinstance(analysis.references.get(head_of(part)), Definition) for part in parts)

    return list(filter(throws, analysis.rolled_in(formula)))


def _is_a_formula(value: Definition) -> bool:
    return value.parameters is None and not question_of(value)


def _leaves(formula: Node) -> set[str]:
    return {meaning_of_formula(node) for node in formula.walk() if isinstance(node, Constant | Dice | Name)}


def _is_an_amount(part: Node, text: Text) -> bool:
    """As in "{d6} rats come", which is a roll of its own even if the action's is a d6 too."""
    if any(isinstance(node, Name) for node in part.walk()):
        return False
    pieces = ["", *(piece if isinstance(piece, str) else "" for piece in text.parts), ""]
    position = text.parts.index(part)
    return bool(_COUNTED.match(pieces[position + 2])) and not _TELLS_OF_A_ROLL.search(pieces[position][-40:])


def _dice_in(formula: Node, analysis: Analysis) -> Iterator[str]:
    """With the columns that they lead to, as one column is not said by an effect that holds another."""
    cells = [node for node in formula.walk() if _is_a_cell(node, analysis) and _thrown_in(analysis, node)]
    return map(meaning_of_formula, [*_thrown_in(analysis, formula), *cells])


def _is_a_cell(node: Node, analysis: Analysis) -> bool:
    if isinstance(node, Field):
        return isinstance(analysis.references.get(head_of(node.result)), Table)
    return isinstance(node, Lookup) and node.column is not None
