"""Does a text say what its author thinks it does?"""

import re
from collections.abc import Iterator

from rulewright.checking.analysis import Analysis
from rulewright.model.rules import Action, Ladder, Outcome
from rulewright.model.values import Table
from rulewright.notation.printing import meaning_of_formula
from rulewright.notation.syntax import Constant, Node, Text
from rulewright.notation.words import fold_name
from rulewright.problems import Code, Report
from rulewright.problems.hints import write
from rulewright.problems.wording import quoted

# Whatever is in braces is passed over.
_LOOKUP = re.compile(r"\{[^}]*\}|(?<![\w{])(\w+)(?:\[[^\[\]]+\]){1,2}(?!\()")


def check_texts(analysis: Analysis, report: Report) -> None:
    rules = analysis.rules
    for node in (node for thing in rules.things() for formula in thing.formulas() for node in formula.walk()):
        if isinstance(node, Text) or (isinstance(node, Constant) and isinstance(node.value, str) and "[" in node.value):
            for match in _LOOKUP.finditer(node.span.text, node.span.start, node.span.end or len(node.span.text)):
                if isinstance(rules.names.get(fold_name(match.group(1) or "")), Table | Ladder):
                    message = f"{quoted(match.group())} is printed as it stands, and looks nothing up."
                    hint = write(f"{{{match.group()}}}", "Put it in braces: `{}`.")
                    report.warning(node.span.part(*match.span()), Code.MISSING_BRACES, message, hint)
    for outcome in (outcome for action in rules.every(Action) for outcome in action.outcomes if outcome.text):
        _check_dice(outcome, analysis, report)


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


def _dice_in(formula: Node, analysis: Analysis) -> Iterator[str]:
    return map(meaning_of_formula, analysis.rolled_in(formula))
