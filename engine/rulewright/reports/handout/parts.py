"""What lies at a house rule's path, and what to call it, in a player's words."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

from rulewright.checking.analysis import Analysis
from rulewright.comparing.outline import Part, outline_of
from rulewright.comparing.places import Place, place_at, place_in
from rulewright.model.forms import Changed, Form
from rulewright.model.questions import Question
from rulewright.model.rules import Action, Effect, Outcome
from rulewright.model.values import Definition, Row, Thing
from rulewright.notation.syntax import Name, Node
from rulewright.notation.words import fold_name, label_of
from rulewright.problems import Span
from rulewright.reports.handout.notes import mark
from rulewright.reports.handout.wording import Wording
from rulewright.reports.prose import Prose

# The format's keys, as a player would say them.
_KEYS = {
    "again": "the next time round",
    "ask": "the question",
    "at": "the range",
    "by": "what decides the row",
    "choices": "the choice",
    "combine": "how several are combined",
    "default": "the default",
    "do": "first",
    "from": "what is chosen from",
    "if": "the condition",
    "max": "the most",
    "min": "the least",
    "set": "what changes",
    "take": "the number chosen",
    "text": "what happens",
    "then": "what follows",
    "times": "the number of times",
    "who": "who decides",
}
# What stands under these says enough by itself.
_SILENT_KEYS = ("value", "values", "rows", "steps", "sum", "effects", "outcomes", "inputs", "each")


def title_of(analysis: Analysis, thing: Thing) -> str:
    role = thing.role if isinstance(thing, Definition) and not thing.notes.title else None
    return (
        analysis.rules.effect_title(thing.name) if role == "effect" else "the roll" if role == "roll" else thing.title
    )


class _WithOld(Prose):
    """As the handout has it, but with `old` written out, unless that is a table or a list of terms."""

    def __init__(self, wording: Wording) -> None:
        super().__init__(wording.analysis)
        self.wording = wording

    def mention(self, thing: Thing, words: str) -> str:
        return self.wording.mention(thing, words)

    def stands_for(self, name: Name) -> Node | None:
        if not (isinstance(old := self.references.get(name), Definition) and old.role == "old"):
            return self.wording.stands_for(name)
        return old.value.value if isinstance(old.value, Changed) else None if isinstance(old.value, Form) else old.value


class PartWording:
    def __init__(self, wording: Wording) -> None:
        self.wording, self.analysis = _WithOld(wording), wording.analysis

    def subject(self, keys: Sequence[str], here: Thing | None) -> str:
        """From the inside out, as in "the range for Hit". An action is not named in its own entry, which is `here`."""
        place = place_at(self.analysis.rules, keys)
        things, rest = place or ((), tuple(keys[1:]))
        is_at_home = isinstance(here, Action) and things and things[0].key == here.key
        named = things[1:] if is_at_home and (things[1:] or rest) else things
        words = [title_of(self.analysis, thing) for thing in named[-1:]]
        for inner, outer in pairwise(reversed(named)):
            title, where = title_of(self.analysis, outer), "for" if isinstance(outer, Outcome) else "in"
            words = [title, "for", *words] if isinstance(inner, Row) else [*words, where, title]
        if rest[1:] and fold_name(rest[0]) == "set":
            owned = label_of(rest[1].replace(".", "'s "))
            return " for ".join(filter(None, [f"what {owned} becomes", " ".join(words)]))
        inner_keys = [_KEYS.get(fold_name(key), label_of(key)) for key in rest if fold_name(key) not in _SILENT_KEYS]
        return " for ".join(filter(None, [*reversed(inner_keys), " ".join(words)]))

    def at(self, keys: Sequence[str]) -> str | None:
        """None if nothing is there."""
        if not (place := place_at(self.analysis.rules, keys)):
            return None
        thing = place.things[-1]
        if isinstance(thing, Effect):
            return {"combine": thing.combine, "unit": thing.unit}.get(fold_name(keys[-1]), thing.combine or thing.unit)
        if isinstance(thing, Definition) and not place.rest and not isinstance(thing.value, Question):
            return self._formula(thing.value)
        part = _part_at(place)
        return part and self._part(part)

    def _part(self, part: Part) -> str:
        if part.text is not None:
            formulas = part.formulas if part.key == "then" else part.formulas[-1:]
            return ", then ".join(map(self._formula, formulas)) or label_of(part.text.strip("[]"))
        if len(part.parts) == 1 and part.parts[0].key in ("text", "value"):
            return self._part(part.parts[0])
        return "; ".join(map(self._labelled, part.parts)) or "nothing more"

    def _labelled(self, part: Part) -> str:
        words = self._part(part)
        if part.key in _SILENT_KEYS:
            return words
        return f"only if {words}" if part.key == "if" else f"{_KEYS.get(part.key, label_of(part.key))}: {words}"

    def _formula(self, node: Node) -> str:
        if not (bound := self._bound.get((node.span, type(node)))):
            return node.span.written.strip()
        words, first = self.wording.say(bound.value if isinstance(bound, Changed) else bound), bound
        while isinstance(first, Changed):
            first = first.old.value
        is_another = first is not bound and isinstance(first, Form) and mark(first)
        return f"{words}, where the usual value is {self.wording.say(first)}" if is_another else words

    @cached_property
    def _bound(self) -> dict[tuple[Span, type], Node]:
        """Of what an action hands to its outcomes, only their copies have their names bound."""
        formulas = (formula for thing in self.analysis.rules.things() for formula in thing.formulas())
        return {(node.span, type(node)): node for formula in formulas for node in reversed(list(formula.walk()))}


def _part_at(place: Place) -> Part | None:
    top = place.things[0]
    waiting: list[tuple[tuple[str, ...], Part]] = [((), outline_of(top))]
    for keys, part in waiting:
        found = place_in(top, keys)
        if found.things == place.things and list(map(fold_name, found.rest)) == list(map(fold_name, place.rest)):
            return part
        if found.things == place.things[: len(found.things)]:
            waiting += [((*keys, own.key), own) for own in part.parts]
    return None
