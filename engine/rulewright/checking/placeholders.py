"""Binds and types the placeholders of each `rule`. It comes last, so that no other pass takes one for a use."""

from copy import copy
from dataclasses import replace
from types import MappingProxyType as Frozen

from rulewright.checking.analysis import Analysis
from rulewright.checking.binding import bind_placeholder
from rulewright.checking.scopes import CALLABLES, LISTS, VALUES, Scope
from rulewright.checking.settings import passages_of
from rulewright.checking.typing.typer import Typer
from rulewright.domains.types import SCALAR
from rulewright.model.rules import Outcome
from rulewright.notation.syntax import Field, Name, Node
from rulewright.notation.words import fold_word
from rulewright.problems import Report


def check_placeholders(analysis: Analysis, report: Report) -> Analysis:
    passages = list(passages_of(analysis.rules))
    if not passages:
        return analysis
    found = copy(analysis.findings)
    vars(found).update({key: copy(one) for key, one in vars(found).items() if isinstance(one, dict | set | list)})
    bindings = found.bindings = found.bindings._replace(references=dict(analysis.uses), arguments=dict(analysis.calls))
    typer = Typer(found, report, found.inferred, {})
    for passage, _, scope in passages:
        for node in passage.placeholders:
            name = node.result if isinstance(node, Field) and node.name.key == "at" else node
            if outcome := _outcome_called(name, scope):
                bindings.references[name] = outcome
            elif isinstance(node, Name) and (thing := scope.find(node, VALUES + LISTS + CALLABLES)):
                bindings.references[node] = thing
            else:
                bind_placeholder(node, scope, bindings, report)
                typer.expect(node, SCALAR)
    return replace(
        analysis,
        references=Frozen(bindings.references),
        arguments=Frozen(bindings.arguments),
        passages=Frozen({passage: setting for passage, setting, _ in passages}),
    )


def _outcome_called(name: Node, scope: Scope) -> Outcome | None:
    if not (isinstance(name, Name) and scope.action) or scope.find(name, VALUES + LISTS + CALLABLES):
        return None
    return next((one for one in scope.action.outcomes if fold_word(one.name) == fold_word(name.key)), None)
