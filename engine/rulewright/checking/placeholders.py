"""Binds and types the placeholders of each `rule`. It comes late, so that no other pass takes one for a use."""

from copy import copy
from dataclasses import replace
from types import MappingProxyType as Frozen

from rulewright.checking.analysis import Analysis
from rulewright.checking.binding import bind_placeholder
from rulewright.checking.coverage import check_keys
from rulewright.checking.passage_scopes import ANYTHING, outcomes_seen, scope_of
from rulewright.checking.scopes import Scope
from rulewright.checking.stale import explain_stale
from rulewright.checking.typing.typer import Typer
from rulewright.domains.types import PEOPLE, SCALAR, UNKNOWN
from rulewright.model.rules import Outcome
from rulewright.model.settings import passages_of
from rulewright.model.values import Kind, Thing
from rulewright.notation.syntax import Field, Name, Node
from rulewright.problems import Code, Mistake, Report
from rulewright.problems.wording import closest, did_you_mean, quoted

_WITHOUT_PARTS = (*SCALAR, Kind.UNKNOWN)


def check_placeholders(analysis: Analysis, report: Report) -> Analysis:
    passages = dict(passages_of(analysis.rules))
    if not passages:
        return analysis
    checker, stale = _Checker(analysis), set[Node]()
    for passage, setting in passages.items():
        scope = scope_of(setting, analysis.rules)
        for node in passage.placeholders:
            for span, slip in checker.check(node, scope).errors():
                if warning := explain_stale(node, setting, slip, analysis, checker.references):
                    stale.add(node)
                    report.warning(*warning)
                else:
                    # A function may object, in its own formula, to what the placeholder gives it.
                    is_inside = span[:3] == node.span[:3]
                    place, hint = (span, slip.hint) if is_inside else (node.span, slip.hint and str(slip.hint))
                    report.error(place, Code(slip.code), slip.message, hint)
    return replace(
        analysis,
        references=Frozen(checker.references),
        arguments=Frozen(checker.found.bindings.arguments),
        step_indexes=Frozen(checker.step_indexes),
        passages=Frozen(passages),
        stale=frozenset(stale),
    )


class _Checker:
    """It works on a copy of the findings, so that those on the rules themselves stay as they are."""

    def __init__(self, analysis: Analysis) -> None:
        found = self.found = copy(analysis.findings)
        vars(found).update({key: copy(one) for key, one in vars(found).items() if isinstance(one, dict | set)})
        self.references, self.step_indexes = dict(analysis.uses), dict(analysis.step_indexes)
        found.bindings = found.bindings._replace(references=self.references, arguments=dict(analysis.calls))
        found.score_words, found.holders = analysis.findings.score_words, analysis.findings.holders

    def check(self, node: Node, scope: Scope) -> Report:
        report = Report()
        with report.catching(node.span):
            if isinstance(node, Name):
                self._bare_name(node, scope)
            elif not (isinstance(node, Field) and self._is_a_range(node, scope)):
                self._formula(node, scope, report)
        return report

    def _bare_name(self, name: Name, scope: Scope) -> None:
        outcomes = outcomes_seen(scope)
        if found := scope.find(name, ANYTHING) or outcomes.get(name.key):
            self.references[name] = found
        elif not scope.is_lost(name.key, ANYTHING):
            raise _unknown(name, scope, [*(one.name for level in scope.levels for one in level.values()), *outcomes])

    def _is_a_range(self, node: Field, scope: Scope) -> bool:
        """Whether it is of an outcome, as in `hit.at`."""
        name, outcomes = node.result, outcomes_seen(scope)
        if not isinstance(name, Name):
            return False
        other, outcome, is_at = scope.find(name, ANYTHING), outcomes.get(name.key), node.name.key == "at"
        if not (other or outcome) and is_at and not scope.is_lost(name.key, ANYTHING):
            raise _unknown(name, scope, list(outcomes))
        if not outcome or (other and not (is_at and self._has_no_parts(other))):
            return False
        self.references[name] = outcome
        if not is_at:
            hint = f"Write `{{{name.span.written}.at}}` for its range, or name an effect by itself."
            message = f"An outcome has no {quoted('.' + node.name.span.written)} to print."
            raise Mistake(Code.UNKNOWN_FIELD, message, hint, node.name.span)
        _require_a_range(outcome, scope)
        return True

    def _has_no_parts(self, thing: Thing) -> bool:
        return self.found.types.get(thing, UNKNOWN).kind in _WITHOUT_PARTS

    def _formula(self, node: Node, scope: Scope, report: Report) -> None:
        found = self.found
        found.searches = []
        bind_placeholder(node, scope, found.bindings, report)
        # Only its type tells whether a field is read of a character, and only then is it a score.
        fields = (part for part in node.walk() if isinstance(part, Field))
        scores = {field: score for field in fields if (score := found.rules.score_called(field.name))}
        self.references.update((field.name, score) for field, score in scores.items())
        Typer(found, report, found.inferred, {}).expect(node, SCALAR)
        for field in scores:
            if not any(holder.kind in PEOPLE for holder in found.holders.get(field, ())):
                del self.references[field.name]
        check_keys(found.searches, self.step_indexes, found.rules, report)


def _require_a_range(outcome: Outcome, scope: Scope) -> None:
    if not outcome.at and scope.action and scope.action.whole:
        message = f"The outcome {quoted(outcome.name)} has no `at`."
        raise Mistake(Code.UNKNOWN_FIELD, message, "Say in words when it happens.")


def _unknown(name: Name, scope: Scope, known: list[str]) -> Mistake:
    mistake, written = scope.mistake(name), name.span.written
    if meant := closest(written, known, 0.75):
        mistake.hint = did_you_mean(written, meant, known)
    return mistake
