"""Decides what is printed, and what only a screen has, folded away."""

from collections.abc import Collection, Iterable, Iterator

from rulewright.model.core import with_inner_things
from rulewright.model.rules import Action, Input
from rulewright.model.values import Definition, Thing
from rulewright.notation.syntax import Node, head_of
from rulewright.reports.blocks import Block
from rulewright.reports.handout import entries, own_words
from rulewright.reports.handout.marks import Marks
from rulewright.reports.handout.notes import changers, has_notes, mark
from rulewright.reports.handout.outcomes import outcomes
from rulewright.reports.handout.steps import in_an_outcome, steps
from rulewright.reports.handout.wording import Wording
from rulewright.reports.rich_text import Rich


def has_a_rule(thing: Thing) -> bool:
    """On it or in it."""
    inner = [*thing.parts(), *thing.effects.values()] if isinstance(thing, Action) else []
    return any(part.notes.rule for one in (thing, *inner) for part in with_inner_things(one))


def values_of(action: Action) -> list[Definition]:
    """With its own steps and its roll, in the order in which they are printed."""
    return [*action.values.values(), *action.steps, *filter(None, [action.roll])]


class _Pages:
    """The words for each thing: for an action, its outcomes. `steps` has the table of an action's steps."""

    def __init__(self, wording: Wording, things: Collection[Thing]) -> None:
        self.wording = wording
        self.home: dict[Thing, Action] = {
            value: one for one in things if isinstance(one, Action) for value in values_of(one)
        }
        self.things = [*things, *self.home]
        self.words: dict[Thing, list[Block]] = {}
        self.steps: dict[Action, list[Block]] = {}

    def word_all(self) -> None:
        """A value is due if it is named somewhere, which is known only once its readers are in words."""
        while due := [one for one in self.things if one not in self.words and self._is_due(one)]:
            self.words |= {thing: list(self._worded(thing)) for thing in due}

    def _is_due(self, thing: Thing) -> bool:
        raise NotImplementedError

    def _worded(self, thing: Thing) -> Iterator[Block]:
        if isinstance(thing, Action):
            self.steps[thing] = list(steps(thing.steps, self.wording))
            yield from outcomes(thing, self.wording)
        elif getattr(thing, "role", None) != "step":
            yield from entries.entry(thing, self.wording)

    def _is_notable(self, value: Definition) -> bool:
        return bool(has_notes([value]) or mark(value, value.value) or value in self.wording.figures)


class Paper(_Pages):
    """All that has a `rule`; and in generated wording, all that has none and that a reader needs."""

    def __init__(self, wording: Wording, things: Collection[Thing], placed: Collection[object], marks: Marks) -> None:
        super().__init__(wording, things)
        analysis = wording.analysis
        self.placed, self.marks = placed, marks
        self.unseen = set(analysis.rules.borrowed.unseen)
        # What a `rule` may stand in for; and what generated wording on paper rests on, if only for a figure.
        self.covered = {need for one in self.things if has_a_rule(one) for need in analysis.needed_by(one)}
        self.exposed: set[object] = set()
        self.named = {
            wording.references.get(node) for one in analysis.passages for top in one.placeholders for node in top.walk()
        }
        self._word_what_is_certain(things)
        self.word_all()

    def _word_what_is_certain(self, things: Collection[Thing]) -> None:
        """Words what is printed whatever else is, so that all that it names is known."""
        wording, rules = self.wording, self.wording.analysis.rules
        unused = {
            part
            for one in rules.every(Thing)
            if not (one in things or isinstance(one, Input))
            for part in with_inner_things(one)
        }
        for passage, setting in wording.analysis.passages.items():
            if (setting.action or setting.owner) not in unused:
                wording.passage(setting.owner if isinstance(setting.owner, Thing) else passage)
                self.marks.beside(setting.within[0] if setting.within else passage)
        own = (one for action in things if isinstance(action, Action) for one in self.inputs_of(action))
        wanted = [*rules.inputs.values(), *own]
        own_words.inputs(wanted, wording)
        for one in filter(self.shows, rules.inputs.values()):
            self.marks.beside(one)
        self.expose(formula for one in wanted if not one.notes.rule for formula in one.formulas())

    def inputs_of(self, action: Action) -> list[Input]:
        """Those that it may have to list."""
        own = action.inputs.values()
        return [
            one
            for one in own
            if not action.notes.rule or own_words.needs_telling(one, action, self.wording, one in self.named)
        ]

    def expose(self, formulas: Iterable[Node]) -> None:
        waiting = list(formulas)
        for formula in waiting:
            for thing in {self.wording.references.get(head_of(node)) for node in formula.walk()} - self.exposed:
                self.exposed.add(thing)
                waiting += [thing.value] if isinstance(thing, Definition) and not thing.notes.rule else []

    def _is_due(self, thing: Thing) -> bool:
        if thing.notes.rule or thing in self.placed or thing in self.wording.mentioned:
            return True
        is_needed = thing in self.exposed or thing not in self.covered
        if isinstance(thing, Action):
            return is_needed or has_a_rule(thing) or not (thing.hidden or thing in self.unseen)
        if not isinstance(thing, Definition):
            return True
        home = self.home.get(thing)
        if home and home not in self.words:
            return False
        if home and thing.role != "value":
            return not home.notes.rule
        if not self.wording.reads[thing]:
            return thing not in self.named
        return is_needed and self._is_notable(thing)

    def _worded(self, thing: Thing) -> Iterator[Block]:
        wording, home = self.wording, self.home.get(thing)
        self.marks.beside(thing)
        is_listed = isinstance(thing, Definition) and thing.role == "step" and home and not home.notes.rule
        if isinstance(thing, Action):
            self.expose(self._generated_formulas(thing))
        elif not (isinstance(thing, Definition) and thing.notes.rule):
            self.expose(thing.formulas())
        if isinstance(thing, Action) and thing.notes.rule:
            yield from own_words.outcomes_of(thing, wording)
        elif isinstance(thing, Definition) and thing.notes.rule and not is_listed:
            yield from (
                self.marks.flagged(thing, own_words.titled(thing, wording)),
                *own_words.of_parts(thing, wording),
            )
        elif isinstance(thing, Definition) and thing.role == "step" and not is_listed:
            yield Rich.joined(*in_an_outcome([thing], wording))
        else:
            yield from super()._worded(thing)

    def _generated_formulas(self, action: Action) -> Iterator[Node]:
        for outcome in action.outcomes:
            yield from filter(None, [None if action.notes.rule else outcome.test])
            if not (outcome.notes.rule or (action.notes.rule and (outcome.hidden or not action.has_outcomes))):
                yield from (node for node in outcome.formulas() if node is not outcome.test)
                yield from (one.value for one in (*outcome.steps, *outcome.effects.values()) if not one.notes.rule)

    def shows(self, wanted: Input) -> bool:
        is_named = wanted in self.wording.mentioned or wanted in self.placed
        return bool(not wanted.hidden or not wanted.default or wanted.notes.rule or is_named or changers(wanted))


class Folds(_Pages):
    """The generated wording of all that paper has in the author's words, or leaves out."""

    def __init__(self, wording: Wording, things: Collection[Thing], paper: Paper) -> None:
        super().__init__(wording, things)
        self.paper = paper
        self.word_all()

    def _is_due(self, thing: Thing) -> bool:
        if thing in self.paper.words or not isinstance(thing, Action | Definition):
            return isinstance(thing, Action | Definition) and has_a_rule(thing)
        if isinstance(thing, Action) or thing.role == "roll":
            return True
        return thing in self.wording.mentioned or self._is_notable(thing)
