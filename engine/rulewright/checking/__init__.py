"""Finds the mistakes in a model, in small passes, and gathers the facts that evaluation relies on."""

from rulewright.checking.calls import check_calls
from rulewright.checking.coverage import check_coverage
from rulewright.checking.effects import check_effects
from rulewright.checking.examples import check_examples
from rulewright.checking.ladders import check_ladders
from rulewright.checking.names import check_names
from rulewright.checking.order import check_order
from rulewright.checking.outcomes import check_outcomes
from rulewright.checking.typing_actions import ActionTyping
from rulewright.model.facts import Facts
from rulewright.model.rules import Rules
from rulewright.problems import Report


def check_rules(rules: Rules, report: Report) -> Facts:
    facts = Facts(rules)
    check_names(facts, report)
    order = check_order(facts, report)
    check_calls(facts, report)
    typing = ActionTyping(facts, report)
    typing.infer_all(order)
    check_ladders(facts, report)
    check_coverage([*typing.searches, *check_outcomes(facts, typing.types, report)], facts, report)
    check_effects(facts, order, typing.fields, report)
    check_examples(facts, typing.fields, report)
    return facts
