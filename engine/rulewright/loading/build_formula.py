"""Makes an action of a formula that is typed on its own, such as `4d6kh3`."""

from dataclasses import replace

from rulewright.loading.named_scores import with_named_scores
from rulewright.model.rules import Action, Borrowed, Layer, Outcome, Rules
from rulewright.model.scores import ScoreWords
from rulewright.model.values import EVERY_CELL, Definition, Notes
from rulewright.notation.formulas import parse_formula
from rulewright.notation.syntax import Broken, Field, Name, Node
from rulewright.problems import Report, Source, Span

FORMULA_FILE = "<formula>"
# Not a name, so that it hides none of the ruleset's.
FORMULA_ACTION = "(formula)"
FORMULA_EFFECT = "value"


def with_formula(
    rules: Rules | None, formula: str, report: Report, score_words: ScoreWords, lists_cells: bool = False
) -> Rules:
    """`rules`, without examples, and with one more action whose effect `value` is the formula."""
    formula = " ".join(formula.split())
    span = Span(Source(FORMULA_FILE, formula.encode(errors="replace")), 0, 0, formula)
    value: Node = Broken(span)
    with report.catching(span):
        value = with_named_scores(parse_formula(span), score_words)
    text = Field(span, Name(span, FORMULA_EFFECT), Name(span, EVERY_CELL)) if lists_cells else None
    rules = rules or Rules(
        (Layer(formula, Notes(), None, False),), {}, {}, {}, {}, {}, {}, (), {}, frozenset(), {}, Borrowed((), {}, {})
    )
    return _with_action(rules, _action_of(value, span, text))


def with_own_formula(
    rules: Rules, formula: Node, span: Span, home: Action | None, steps: tuple[Definition, ...]
) -> Rules:
    """The same, for one that is written in the rules. It has the names of its `home`, and comes after these `steps`."""
    action = _action_of(formula, span, None)
    if home:
        action = replace(action, inputs=home.inputs, values=home.values, steps=steps)
    return _with_action(rules, action)


def _action_of(formula: Node, span: Span, text: Node | None) -> Action:
    name = " ".join(span.written.split())
    effects = {FORMULA_EFFECT: Definition(FORMULA_EFFECT, span, Notes(), "effect", formula)}
    outcome = Outcome("", span, Notes(), None, None, text, effects, (), None)
    return Action(name, span, Notes(name), {}, {}, None, (outcome,), effects, None, frozenset(), True)


def _with_action(rules: Rules, action: Action) -> Rules:
    added = {FORMULA_ACTION: action}
    return replace(rules, actions=rules.actions | added, names=rules.names | added, examples=())
