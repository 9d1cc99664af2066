"""Binds names and finds mistakes, in small passes. What they learn becomes the Analysis."""

from types import MappingProxyType as Frozen

from rulewright.checking.analysis import Analysis
from rulewright.checking.binding import bind, have_questions_need_an_actor
from rulewright.checking.changes import check_changes
from rulewright.checking.conditions import ConditionReader
from rulewright.checking.coverage import check_coverage
from rulewright.checking.effects import check_effects
from rulewright.checking.examples import check_examples
from rulewright.checking.labels import check_labels
from rulewright.checking.ladders import check_ladders
from rulewright.checking.newcomers import check_newcomers
from rulewright.checking.order import check_order
from rulewright.checking.outcomes import check_outcomes
from rulewright.checking.placeholders import check_placeholders
from rulewright.checking.questions import check_questions
from rulewright.checking.roles import trace_roles
from rulewright.checking.rows import check_rows
from rulewright.checking.steps import check_steps
from rulewright.checking.texts import check_texts
from rulewright.checking.typing.actions import infer_types
from rulewright.model.rules import Rules
from rulewright.problems import Report


def analyse(rules: Rules, report: Report) -> Analysis:
    """Where `report` gets errors, the analysis holds all that could be made out in spite of them."""
    bindings = bind(rules, report)
    roles = trace_roles(rules, bindings)
    have_questions_need_an_actor(bindings)
    reach = check_order(bindings, roles, report)
    typed = infer_types(rules, bindings, reach, report)
    check_ladders(rules, report)
    outcome_indexes, searches = check_outcomes(rules, ConditionReader(bindings.references, typed.types), report)
    step_indexes = check_coverage([*typed.searches, *searches], rules, report)
    analysis = Analysis(
        rules=rules,
        references=Frozen(bindings.references),
        arguments=Frozen(bindings.arguments),
        needs=Frozen(bindings.needs),
        rolls=reach.rolls,
        reads_passes=reach.reads_passes,
        constants=reach.constants,
        leading_round=Frozen(reach.leading_round),
        inputs=Frozen({action: Frozen(inputs) for action, inputs in reach.inputs.items()}),
        types=Frozen(typed.types),
        columns=Frozen({(table, at[0]): found for (table, at), (found, _) in typed.columns.items() if len(at) == 1}),
        inferred=typed.inferred.frozen(),
        results=Frozen(typed.results),
        outcome_indexes=Frozen(outcome_indexes),
        step_indexes=Frozen(step_indexes),
        roles=Frozen(roles),
        using_sheets=reach.using_sheets,
        groups=frozenset(typed.groups),
        findings=typed,
    )
    check_effects(analysis, report)
    check_changes(analysis, report)
    check_steps(analysis, report)
    check_newcomers(analysis, report)
    check_questions(analysis, report)
    check_rows(analysis, report)
    check_labels(analysis, report)
    check_examples(analysis, report)
    analysis = check_placeholders(analysis, report)
    check_texts(analysis, report)
    return analysis
