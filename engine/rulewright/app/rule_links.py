"""Which rule each line of a working comes from."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from rulewright.checking.analysis import Analysis
from rulewright.loading.build_formula import FORMULA_ACTION
from rulewright.model.core import Term, with_inner_things
from rulewright.model.ladders import Ladder
from rulewright.model.rules import Action, Outcome
from rulewright.model.values import Thing
from rulewright.notation.syntax import Call
from rulewright.problems import Span


class RuleLinks:
    def __init__(self, analysis: Analysis) -> None:
        rules = analysis.rules
        self.names = {thing: key for key, thing in rules.names.items() if key != FORMULA_ACTION}
        self.names |= {thing: str(number) for number, thing in enumerate(rules.borrowed.unseen, 1)}
        self._owners: dict[object, Thing] = {}
        self._targets: dict[Span, Thing] = {}
        for thing in self.names:
            for part in _within(thing):
                nodes = [node for formula in part.formulas() for node in formula.walk()]
                spans = part.span, *_other_spans(part), *(node.span for node in nodes)
                self._owners |= {span[:3]: thing for span in spans}
                calls = (node for node in nodes if isinstance(node, Call))
                self._targets |= {call.span: callee for call in calls if (callee := analysis.callee(call))}
                terms = (node for node in nodes if isinstance(node, Term))
                named = {term.span: analysis.references.get(term.definition.value) for term in terms}
                self._targets |= {
                    span: one for span, one in named.items() if isinstance(one, Thing) and one in self.names
                }

    def at(self, span: Span | None) -> str | None:
        """A call leads to the action that it calls, and a term that is just a name to what it names."""
        thing = span and (self._targets.get(span) or self._owners.get(span[:3]))
        return self.names.get(thing) if thing else None


def _other_spans(part: Thing) -> Iterable[Span]:
    """What a line may be about that is no formula: the range of a step, and the place that is set."""
    if isinstance(part, Ladder):
        return part.index.keys.values()
    return [change.span for change in part.changes] if isinstance(part, Outcome) else ()


def _within(thing: Thing) -> Iterator[Thing]:
    for part in (thing, *(thing.parts() if isinstance(thing, Action) else ())):
        yield from with_inner_things(part)


rule_links_of = lru_cache(maxsize=2)(RuleLinks)
