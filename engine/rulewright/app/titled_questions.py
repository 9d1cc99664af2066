"""The questions of best play, with answers as Play has them on its buttons, and figures by their titles."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache

from rulewright.checking.analysis import Analysis
from rulewright.model.questions import question_of
from rulewright.model.rules import Action, PlainValue
from rulewright.model.showing import say
from rulewright.model.values import Definition, Kind
from rulewright.notation.words import fold_name, label_of
from rulewright.odds.questions import QuestionOdds, Situation
from rulewright.reports.advice import for_advice
from rulewright.reports.links import capitalised, unlinked
from rulewright.reports.odds import Sweep
from rulewright.reports.places import LENGTH_OF
from rulewright.reports.prose import Prose
from rulewright.running.offers import NONE


def with_titled_questions(sweep: Sweep) -> Sweep:
    owners = sweep.analysis.questions.get(sweep.action, {}) if sweep.aim else {}
    titlers = {f"{owner.name}.{step.name}": _Titler(sweep.analysis, owner, step) for step, owner in owners.items()}
    cells = [
        replace(odds, questions={name: titlers[name](question) for name, question in odds.questions.items()})
        for odds in for_advice(sweep).cells
    ]
    return sweep._replace(cells=cells)


class _Titler:
    def __init__(self, analysis: Analysis, action: Action, step: Definition) -> None:
        question = question_of(step)
        assert question
        self._analysis, self._choices = analysis, question.choices
        self._formulas = {node.span.written: node for node in question.walk()}
        self._things = {one.name: one for one in (*analysis.inputs[action].values(), *action.all_steps)}
        self._figure, self._place = cache(self._title_of_figure), cache(self._title_of_place)

    def __call__(self, question: QuestionOdds) -> QuestionOdds:
        @cache
        def answer(typed: str) -> str:
            if question.kind in (Kind.CHARACTER, Kind.NUMBER) or (question.takes_several and typed == NONE):
                return typed
            words = typed.split("+") if question.takes_several else [typed]
            return "+".join(capitalised(self._analysis.title_of_value(self._choices, word)) for word in words)

        def answers(typed: Iterable[str]) -> tuple[str, ...]:
            return tuple(map(answer, typed))

        def titled(one: Situation) -> Situation:
            return one._replace(
                reads={self._figure(name): _said(value) for name, value in one.reads.items()},
                knows={self._figure(name): _said(value) for name, value in one.knows.items()},
                places={self._place(name): _said(value) for name, value in one.places.items()},
                answer=answer(one.answer),
                offered=answers(one.offered),
                best=answers(one.best),
                sound=answers(one.sound),
                items=answers(one.items),
            )

        return replace(
            question,
            situations=list(map(titled, question.situations)),
            owners={self._place(name): owner for name, owner in question.owners.items()},
            taken_from=frozenset(map(self._figure, question.taken_from)),
        )

    def _title_of_figure(self, formula: str) -> str:
        if formula in self._things:
            return self._things[formula].title
        node = self._formulas.get(formula)
        return unlinked(Prose(self._analysis).say(node)) if node else label_of(formula)

    def _title_of_place(self, place: str) -> str:
        """Whose it is stays as it was, as advice finds the owner by that."""
        whose, dot, own = place.rpartition(".")
        name = own.removeprefix(LENGTH_OF)
        wanted = self._analysis.rules.inputs.get(fold_name(name))
        title = wanted.title if wanted and "." not in wanted.title else label_of(name)
        return whose + dot + own.removesuffix(name) + title


def _said(value: PlainValue) -> PlainValue:
    return say(value) if isinstance(value, str) else value
