"""Puts the handout's chapters in order: a topic for each file, and each action with what only it uses."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from pathlib import PurePath

from rulewright.built_ins.record import BuiltIn, Takes
from rulewright.checking.analysis import Analysis
from rulewright.comparing.needs import rests_on
from rulewright.model.rules import Action, Input
from rulewright.model.showing import say
from rulewright.model.values import Definition, Table, Thing, Value
from rulewright.notation.words import label_of
from rulewright.problems.wording import all_of
from rulewright.reports.blocks import Block, Grid, Heading, Paragraph
from rulewright.reports.characters import name_of, scores_of
from rulewright.reports.handout import entries, house_rules
from rulewright.reports.handout.notes import MARK, about, assumed, changers, has_notes, mark, paragraphs
from rulewright.reports.handout.outcomes import outcomes
from rulewright.reports.handout.sheet import figures_of
from rulewright.reports.handout.steps import steps
from rulewright.reports.handout.wording import INPUTS, Wording
from rulewright.reports.labels import credit_for
from rulewright.reports.links import capitalised, link

_MOST_COLUMNS = 12
_FROM_A_DECK = "To draw several: after each, skip what was drawn as you count down, and roll a die with one side fewer."
_UNTIL_NEW = "To draw several: roll again whenever a row has already come."


class Handout:
    def __init__(self, analysis: Analysis, usual: Analysis, sheet: Mapping[Input, Value]) -> None:
        """`usual` is the same game without its house rules."""
        self.analysis, self.usual, self.rules = analysis, usual, analysis.rules
        self.wording = Wording(analysis, figures_of(analysis, sheet))
        unused = house_rules.no_longer_used(usual, analysis)
        things = (one for one in self.rules.every(Thing) if one not in unused and not isinstance(one, Input))
        self.things = dict.fromkeys(things)
        self.unseen = set(self.rules.borrowed.unseen)
        self.actions = [thing for thing in self.things if isinstance(thing, Action)]
        users = defaultdict(list)
        for action in self.actions:
            for need in rests_on(analysis, action, through_calls=False):
                users[need].append(action)
        owners = {need: ones[0] for need, ones in users.items() if len(ones) == 1 and not isinstance(need, Action)}
        self.owned: dict[Action | None, list[Thing]] = defaultdict(list)
        for thing in self.things:
            self.owned[owners.get(thing)].append(thing)
        self.worded: dict[Thing, list[Block]] = {}
        self.steps = {action: list(steps(action.steps, self.wording)) for action in self.actions}

    @cached_property
    def blocks(self) -> list[Block]:
        self._word_all()
        free = [thing for thing in self.owned[None] if thing in self.worded]
        free.sort(key=lambda thing: not isinstance(thing, Action))
        unseen = [thing for thing in free if thing in self.unseen]
        helpers = [thing for thing in free if thing.hidden and thing not in self.unseen]
        topics = defaultdict(list)
        for thing in (thing for thing in free if not thing.hidden and thing not in self.unseen):
            topics[self._topic(thing)].append(thing)
        wanted = (one for one in self.rules.inputs.values() if self._is_shown(one))
        chapters = [
            ("House rules", "house-rules", self._house_rules()),
            *((title, f"topic-{at}", self._entries(things)) for at, (title, things) in enumerate(topics.items(), 1)),
            ("What you need to know", INPUTS, entries.inputs(wanted, self.wording)),
            ("Characters", "characters", self._characters()),
            ("Rules that others use", "helpers", self._entries(helpers)),
            ("What borrowed rules need", "borrowed", self._entries(unseen)),
            ("Credits", "credits", self._credits()),
        ]
        blocks: list[Block] = []
        for title, anchor, chapter in chapters:
            if body := list(chapter):
                blocks += [Heading(title, 2, anchor), *body]
        return blocks

    def _word_all(self) -> None:
        """A value is printed if it is named somewhere, which is known only once its readers are in words."""
        self.worded = {action: list(outcomes(action, self.wording)) for action in self.actions}
        local = [one for action in self.actions for one in (*action.values.values(), action.roll) if one]
        for wanted in (
            thing for thing in self.rules.things() if isinstance(thing, Input) and (thing.default or thing.source)
        ):
            list(entries.inputs([wanted], self.wording))
        while due := [one for one in (*self.things, *local) if one not in self.worded and self._is_printed(one)]:
            self.worded |= {thing: list(entries.entry(thing, self.wording)) for thing in due}

    def _is_printed(self, thing: Thing) -> bool:
        if not isinstance(thing, Definition) or thing.role == "roll" or thing in self.wording.mentioned:
            return True
        is_notable = has_notes([thing]) or mark(thing, thing.value) or thing in self.wording.figures
        return bool(is_notable) or not self.wording.reads[thing]

    def _is_shown(self, wanted: Input) -> bool:
        return not wanted.hidden or not wanted.default or wanted in self.wording.mentioned

    def _topic(self, thing: Thing) -> str:
        if lender := self.rules.borrowed.lenders.get(thing):
            return f"From {lender.title}"
        if thing.span.house_rule:
            return "Added by house rules"
        stem = PurePath(thing.span.source.name).stem
        is_main = stem in ("ruleset", PurePath(self.rules.layers[0].name).stem)
        return "General rules" if is_main else capitalised(label_of(stem).replace("-", " "))

    def _entries(self, things: Iterable[Thing]) -> Iterator[Block]:
        follows_an_action = False
        for thing in things:
            if follows_an_action and not isinstance(thing, Action):
                yield Heading("Shared rules", 3)
            follows_an_action = isinstance(thing, Action)
            yield from self._action(thing) if isinstance(thing, Action) else self._entry(thing)

    @cached_property
    def _decks(self) -> set[object]:
        """The tables that are drawn from."""
        references = self.analysis.references
        return {
            references[node]
            for call, arguments in self.analysis.arguments.items()
            for position, node in arguments
            if isinstance(function := references[call.name], BuiltIn) and function.takes(position) is Takes.DECK
        }

    def _entry(self, thing: Thing) -> Iterator[Block]:
        yield from self.worded.get(thing, ())
        if isinstance(thing, Table) and thing.rolling and thing in self.worded and thing in self._decks:
            yield Paragraph(_FROM_A_DECK if thing.rolling.copies else _UNTIL_NEW, "aside")
        if thing in self.worded and thing in self.things and (names := changers(thing)):
            titles = {layer.name: layer.title for layer in self.rules.layers}
            changed_by = ", ".join(titles.get(name, name) for name in names)
            yield Paragraph(f"{MARK.strip()} House rule: {changed_by}", "house rule")

    def _action(self, action: Action) -> Iterator[Block]:
        is_listed = not action.hidden and action not in self.unseen
        yield Heading(capitalised(action.title), 3, self.wording.anchors[action], is_listed)
        yield from about(action)
        yield from assumed(action.notes.assumption)
        yield from entries.inputs(filter(self._is_shown, action.inputs.values()), self.wording)
        rolled = [value for value in action.values.values() if value in self.worded and self.wording.throws_dice(value)]
        if rolled and not action.roll and any(outcome.test for outcome in action.outcomes):
            titles = all_of([value.title for value in rolled])
            asker = "a step or an outcome" if action.steps else "an outcome"
            yield Paragraph(f"Roll {titles} only if and when {asker} first asks.", "aside")
        for value in action.values.values():
            yield from self._entry(value)
        yield from self.steps[action]
        for thing in (*filter(None, [action.roll]), action, *self.owned[action]):
            yield from self._entry(thing)

    def _house_rules(self) -> Iterator[Block]:
        for layer in self.rules.layers[1:]:
            first, *rest = paragraphs(f"{layer.title}. {layer.notes.about or ''}")
            yield from (one._replace(kind="house rule") for one in (first, *rest))
        changed = [
            link(self.wording.anchors[thing], thing.title)
            for thing in self.rules.names.values()
            if changers(thing) and (thing in self.worded or (isinstance(thing, Input) and self._is_shown(thing)))
        ]
        changed += [name_of(entry) for entry in self.rules.characters.values() if changers(entry)]
        if changed:
            yield Paragraph(f"What they change is marked{MARK}, in: {', '.join(map(capitalised, changed))}.", "aside")
        if gone := list(house_rules.removed(self.usual, self.analysis)):
            yield Paragraph(f"They remove: {'; '.join(gone)}.", "aside")

    def _characters(self) -> Iterator[Block]:
        """A table; or, where that would be too wide to read, a stat block for each."""
        entries = self.rules.characters.values()
        given = {name for entry in entries for name in entry.sheet.values}
        columns = [wanted for wanted in self.rules.inputs.values() if wanted.name in given]
        rows, is_too_wide = [], len(columns) > _MOST_COLUMNS
        for entry in entries:
            scores = scores_of(self.analysis, entry)
            changed = {name for name, span in entry.spans.items() if span.house_rule}
            cells = [_score(scores.get(wanted)) + MARK * (wanted.name in changed) for wanted in columns]
            if is_too_wide:
                own = (pair for pair in zip(columns, cells, strict=True) if pair[0].name in entry.sheet.values)
                cells = ["; ".join(f"{capitalised(wanted.title)}: {cell}" for wanted, cell in own)]
            rows.append([capitalised(name_of(entry)) + mark(entry), *cells])
        if rows:
            titles = ["Scores, with any others as usual"] if is_too_wide else [wanted.title for wanted in columns]
            yield Grid(["", *map(capitalised, titles)], rows, "l")

    def _credits(self) -> Iterator[Block]:
        for layer in self.rules.layers:
            if credit := " ".join(filter(None, [layer.notes.source, layer.license and f"Licence: {layer.license}"])):
                yield Paragraph(f"{layer.title}: {credit}" if layer.is_house_rule else credit)
        yield from (Paragraph(credit_for(lender)) for lender in dict.fromkeys(self.rules.borrowed.lenders.values()))


def _score(value: Value) -> str:
    return "—" if value is None or value == [] else label_of(say(value)) if isinstance(value, list) else say(value)
