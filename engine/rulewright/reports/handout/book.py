"""Puts the handout's chapters in order: the author's own, and then a topic for each file."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import groupby
from pathlib import PurePath

from rulewright.checking.analysis import Analysis
from rulewright.model.chapters import Rest
from rulewright.model.passages import Passage
from rulewright.model.rules import Action, Input
from rulewright.model.values import Definition, Thing, Value
from rulewright.notation.words import fold_word, label_of
from rulewright.reports.blocks import Block, Heading, Paragraph
from rulewright.reports.handout import entries, house_rules, own_words
from rulewright.reports.handout.marks import Marks
from rulewright.reports.handout.paper import Folds, Paper
from rulewright.reports.handout.sections import Sections
from rulewright.reports.handout.sheet import figures_of
from rulewright.reports.handout.stat_blocks import stat_blocks
from rulewright.reports.handout.wording import INPUTS, Wording
from rulewright.reports.labels import credit_for
from rulewright.reports.links import capitalised

_Content = Passage | Thing | Rest
_WHAT_TO_KNOW = "What you need to know"
_ANCHORS = {"Characters": "characters", "Rules that others use": "helpers", "What borrowed rules need": "borrowed"}


class Handout:
    def __init__(
        self, analysis: Analysis, usual: Analysis, sheet: Mapping[Input, Value], is_full: bool = False
    ) -> None:
        """`usual` is the same game without its house rules. A full handout folds nothing away."""
        self.analysis, self.usual, self.rules = analysis, usual, analysis.rules
        self.title = self.rules.layers[0].notes.title or PurePath(self.rules.layers[0].name).name
        # Whether the author has had a hand in it.
        self.is_written = bool(analysis.passages or self.rules.chapters)
        figures = figures_of(analysis, sheet)
        self.wording = Wording(analysis, figures, sheet)
        unused = house_rules.no_longer_used(usual, analysis)
        things = (one for one in self.rules.every(Thing) if one not in unused and not isinstance(one, Input))
        self.things = dict.fromkeys(things)
        self.placed = {one for chapter in self.rules.chapters for one in chapter.contents}
        self.marks = Marks(self.wording, usual)
        self.paper = Paper(self.wording, self.things, self.placed, self.marks)
        folds = Folds(Wording(analysis, figures, own_words=False), self.things, self.paper)
        self.sections = Sections(self.paper, folds, self.things, is_full)

    @cached_property
    def blocks(self) -> list[Block]:
        chapters = self._chapters()
        where = {one: title for title, contents in chapters.items() for one in contents if isinstance(one, Thing)}
        anchors = _ANCHORS if self.is_written else _ANCHORS | {_WHAT_TO_KNOW: INPUTS}
        printed = (one for one in self.rules.names.values() if one in self.paper.words or self._is_shown(one))
        bodies = [("House rules", "house-rules", list(house_rules.chapter(self.usual, self.wording, printed)))]
        for at, (title, contents) in enumerate(chapters.items(), 1):
            bodies.append((title, anchors.get(title, f"topic-{at}"), list(self._chapter(title, contents, where))))
        bodies.append(("Credits", "credits", list(self._credits())))
        blocks = [block for title, anchor, body in bodies if body for block in _headed(title, anchor, body)]
        return blocks + self.sections.rest()

    def _chapters(self) -> dict[str, list[_Content]]:
        chapters = {chapter.title: list(chapter.contents) for chapter in self.rules.chapters}
        free = sorted(self.sections.free, key=lambda thing: not isinstance(thing, Action))
        unseen = self.paper.unseen
        others: list[tuple[str, _Content]] = [
            *((self._topic(one), one) for one in free if not one.hidden and one not in unseen),
            (_WHAT_TO_KNOW, "inputs"),
            ("Characters", "characters"),
            *(("Rules that others use", one) for one in free if one.hidden and one not in unseen),
            *(("What borrowed rules need", one) for one in free if one in unseen),
        ]
        spelt = {fold_word(title): title for title in chapters}
        for title, content in others:
            if content not in self.placed:
                chapters.setdefault(spelt.get(fold_word(title), title), []).append(content)
        return chapters

    def _topic(self, thing: Thing) -> str:
        if lender := self.rules.borrowed.lenders.get(thing):
            return f"From {lender.title}"
        if thing.span.house_rule:
            return "Added by house rules"
        stem = PurePath(thing.span.source.name).stem
        is_main = stem in ("ruleset", PurePath(self.rules.layers[0].name).stem)
        return "General rules" if is_main else capitalised(label_of(stem).replace("-", " "))

    def _chapter(self, title: str, contents: Sequence[_Content], where: Mapping[Thing, str]) -> Iterator[Block]:
        has_headed = False
        for is_headed, run in groupby(contents, self._is_headed):
            run_of_them = list(run)
            if has_headed and not is_headed and isinstance(first := run_of_them[0], Thing) and first not in self.placed:
                yield Heading("Shared rules", 3)
            has_headed = has_headed or is_headed
            for content in run_of_them:
                if isinstance(content, Passage):
                    passage = self.wording.passage(content)._replace(style="passage between")
                    blocks: list[Block] = [self.marks.flagged(content, passage), *self.marks.beside(content)]
                    yield from (*blocks, *self.sections.pointers(blocks, [], [], title, where))
                elif content == "characters":
                    yield from stat_blocks(self.analysis, list(self.rules.characters.values()))
                elif isinstance(content, Input | str):
                    yield from self._inputs(content)
                elif content in self.things:
                    yield from self.sections.of(content, where, is_headed)

    def _is_headed(self, content: _Content) -> bool:
        if isinstance(content, Definition):
            return bool(content.notes.rule)
        return isinstance(content, Action) or (self.is_written and content in self.things)

    def _is_shown(self, thing: Thing) -> bool:
        return isinstance(thing, Input) and self.paper.shows(thing)

    def _inputs(self, which: Input | str) -> Iterator[Block]:
        rest = [one for one in self.rules.inputs.values() if one not in self.placed and self._is_shown(one)]
        wanted = [which] if isinstance(which, Input) else rest
        if not self.is_written:
            yield from entries.inputs(wanted, self.wording)
        elif wanted:
            yield own_words.inputs(wanted, self.wording)._replace(
                anchor=self.wording.anchors[wanted[0]], style="passage listed between"
            )
        yield from (mark for one in wanted for mark in self.marks.beside(one))
        for effect in self.rules.effects.values() if which == "inputs" else ():
            if effect.notes.rule:
                yield own_words.titled(effect, self.wording)
                yield from self.marks.beside(effect)

    def _credits(self) -> Iterator[Block]:
        for layer in self.rules.layers:
            if credit := " ".join(filter(None, [layer.notes.source, layer.license and f"Licence: {layer.license}"])):
                yield Paragraph(f"{layer.title}: {credit}" if layer.is_house_rule else credit, "aside")
        lenders = dict.fromkeys(self.rules.borrowed.lenders.values())
        yield from (Paragraph(credit_for(lender), "aside") for lender in lenders)


def _headed(title: str, anchor: str, body: list[Block]) -> list[Block]:
    """A chapter that opens with a rule of the same title needs only one heading."""
    first, *rest = body
    if isinstance(first, Heading) and first.text == title and first.anchor:
        return [Heading(title, 2, first.anchor), *rest]
    return [Heading(title, 2, anchor), *body]
