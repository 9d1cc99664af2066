"""Builds the model from a ruleset's tree."""

import csv
import io
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from rulewright import limits
from rulewright.loading import tree
from rulewright.loading.assembling import Assembler, join_files
from rulewright.loading.build_actions import RESULT_FIELDS, ActionBuilder, claim, defined_twice
from rulewright.loading.build_borrowed import build_borrowed
from rulewright.loading.build_chapters import build_chapters
from rulewright.loading.build_inputs import InputBuilder
from rulewright.loading.build_tables import build_table
from rulewright.loading.build_values import ValueBuilder, checked_name
from rulewright.loading.files import Document, Stack
from rulewright.loading.libraries import Library, Slot, Stock, Workshop
from rulewright.loading.locations import display_name
from rulewright.loading.sheets import build_character, renamed_input
from rulewright.loading.tree import Entry, Mapping, Scalar, as_plain, entries_of, is_whole, items_of, key_of, long_form
from rulewright.model.index import Index
from rulewright.model.ladders import Ladder, Step
from rulewright.model.lists import too_many_entries
from rulewright.model.rules import Effect, Example, Layer, Rules, Stated
from rulewright.model.scores import ScoreWords
from rulewright.model.values import Thing
from rulewright.model.written_lists import several_in, written_entries
from rulewright.notation.dice import parse_face
from rulewright.notation.words import fold_name, fold_word
from rulewright.problems import Code, Mistake, Report, Span
from rulewright.problems.wording import quoted


def build_rules(stack: Stack, has_examples: bool, report: Report, score_words: ScoreWords) -> Rules:
    """The examples are those of the last document."""
    documents, builder = list(stack.documents.values()), _RulesBuilder(set(), report, score_words)
    stock = builder.stock(stack)
    examples = join_files(documents[-1].trees, ("examples",) if has_examples else (), report)
    return builder.build(Library(stock, {}, owns_all=True), examples, documents, frozenset(stack.left_out))


def assembled(stack: Stack) -> Mapping:
    """The tree that a further house rule's paths would lead through."""
    return _RulesBuilder(set(), stack.report, {}).stock(stack).root


class _RulesBuilder:
    def __init__(self, lost: set[str], report: Report, score_words: ScoreWords) -> None:
        self.report = report
        self.values = ValueBuilder(report, score_words)
        self.lost = lost
        self.inputs = InputBuilder(self.values, lost)

    def stock(self, stack: Stack) -> Stock:
        drafts = Workshop(_RulesBuilder(set(), Report(), self.values.score_words).thing)
        return Assembler(self.layer, drafts, self.lost, self.report)[stack]

    def thing(self, section: str, entry: Entry, find: Callable[[Span, str], Thing | None]) -> Thing | None:
        inputs = self.inputs.finding(find)
        builders: dict[str, Callable[[Scalar, Any], Any]] = {
            "tables": partial(build_table, self.values),
            "ladders": self.ladder,
            "inputs": partial(inputs.build, top_level=True),
            "values": self.values.definition,
            "actions": ActionBuilder(self.values, inputs).build,
        }
        return next(self.values.each([entry], builders[section], self.lost), None)

    def build(self, library: Library, examples: Mapping, documents: list[Document], left_out: frozenset[str]) -> Rules:
        root, workshop, names = library.stock.root, Workshop(self.thing), dict[str, Thing]()

        def section(name: str) -> dict[str, Any]:
            things = []
            for entry in entries_of(root.get(name)):
                slot = Slot(library, key_of(entry.key))
                is_first = library.stock.entries[slot.key][1] is entry
                things.append(workshop[slot] if is_first else self.thing(name, entry, partial(workshop.named, slot)))
            return claim(filter(None, things), names, self.lost, self.report)

        tables, ladders = section("tables"), section("ladders")
        self.inputs.known += [thing.name for thing in (*tables.values(), *ladders.values())]
        inputs, values, actions = section("inputs"), section("values"), section("actions")
        for action in actions.values():
            for name, own in (action.inputs | action.values).items():
                if name in names and library.home_of(action.key, own.span.source) is library:
                    defined_twice(names[name].span, own.span, self.report)
        effects = claim(
            self.values.each(entries_of(root.get("effects")), self.effect, self.lost), {}, self.lost, self.report
        )
        rules = Rules(
            tuple(map(self.layer, documents)),
            inputs,
            values,
            tables,
            ladders,
            actions,
            effects,
            tuple(self.values.each(entries_of(examples.get("examples")), self.example, set())),
            names,
            frozenset(self.lost),
            {},
            build_borrowed(library, workshop, effects.values(), self.report),
            amendments=tuple(library.stock.amendments),
            left_out=left_out,
        )
        entries = list(self.values.distinct(root.get("characters"), fold_word))
        renamed = renamed_input([node for _, node in entries], rules)
        characters = {
            fold_word(key.text): build_character(key, node, rules, self.values, renamed) for key, node in entries
        }
        rules = replace(rules, characters=characters)
        return replace(rules, chapters=build_chapters(root.get("chapters"), rules, self.values))

    def layer(self, document: Document) -> Layer:
        main = document.trees[0]
        license_ = self.values.prose(main.get("license"))
        name, notes = display_name(document.path), self.values.notes(main)
        return Layer(name, notes, license_, document.is_house_rule, document.path)

    def ladder(self, key: Scalar, node: tree.Element) -> Ladder | None:
        name = checked_name(key.span)
        if not isinstance(node, Mapping) or node.damaged or not is_whole(node.get("steps")):
            return None
        entries = list(self.values.distinct(node.get("steps"), fold_word))
        ranges = [self.values.typed(long_form(step, "at").get("at") or step) for _, step in entries]
        index = Index({rank: span for rank, span in enumerate(ranges) if span}, "numbers")
        for mistake in index.mistakes:
            self.report.note(mistake, key.span)
        rungs = tuple(Thing(word.text, word.span, self.values.notes(step)) for word, step in entries)
        if with_comma := next((rung for rung in rungs if "," in rung.name), None):
            raise Mistake(Code.BAD_NAME, "A step cannot hold a comma.", "Leave the comma out.", with_comma.span)
        whole = all(ranges) and not index.mistakes and len(entries) == len(entries_of(node.get("steps")))
        ladder = Ladder(name, key.span, self.values.notes(node), rungs, index, whole, [], {})
        ladder.steps.extend(Step.of(ladder, rung.name, rank) for rank, rung in enumerate(rungs))
        ladder.by_word.update({fold_word(step): step for step in ladder.steps})
        return ladder

    def effect(self, key: Scalar, node: tree.Element) -> Effect | None:
        name = checked_name(key.span, RESULT_FIELDS)
        if not isinstance(node, Mapping) or node.damaged or not is_whole(node.get("combine")):
            return None
        combine: Any = self.values.prose(node.get("combine"))
        return Effect(name, key.span, self.values.notes(node), self.values.unit(node.get("unit")), combine)

    def example(self, key: Scalar, node: tree.Element) -> Example | None:
        if not isinstance(node, Mapping) or not all(map(is_whole, node.walk())):
            return None
        action = self.values.typed(node.get("action"))
        expect = node.get("expect")
        path = expect.get("path") if isinstance(expect, Mapping) else None
        if not any(entries_of(node.get(part)) for part in ("expect", "odds", "means", "after")):
            hint = "Add `expect:` with the `outcome` or an effect, or add `odds:` or `means:`."
            raise Mistake(Code.BAD_EXAMPLE, "This example expects nothing, so it could never fail.", hint)
        _refuse_unused_keys(node)
        answers = node.get("answers")
        return action and Example(
            key.text,
            key.span,
            self.values.notes(node),
            action,
            self.stated(node.get("inputs")),
            tuple(map(self.face, items_of(node.get("dice")))),
            None if answers is None else tuple(map(self.answer, items_of(answers))),
            self.words(path),
            self.stated(expect),
            self.stated(node.get("odds")),
            self.stated(node.get("means")),
            self.stated(node.get("after")) + self.stated_lists(node.get("after")),
            as_plain(sheet) if (sheet := node.get("sheet")) else None,
            {name.text: as_plain(one) for name, one in entries_of(node.get("inputs")) if not isinstance(one, Scalar)},
            self.values.typed(node.get("best")),
            self.values.typed(node.get("least")),
            self.words(node.get("for")),
            self.words(node.get("against")),
        )

    def words(self, node: tree.Element | None) -> tuple[Span, ...]:
        return tuple(filter(None, map(self.values.typed, items_of(node))))

    def answer(self, node: tree.Element) -> list[str]:
        """Several may be written as a list."""
        return [
            word.text for word in map(self.values.typed, [node] if isinstance(node, Scalar) else items_of(node)) if word
        ]

    def stated(self, node: tree.Element | None) -> tuple[Stated, ...]:
        pairs = [
            (key.span, self.values.typed(value, is_text=True)) for key, value in self.values.distinct(node, fold_name)
        ]
        return tuple(Stated(key, value) for key, value in pairs if value)

    def stated_lists(self, node: tree.Element | None) -> tuple[Stated, ...]:
        """Each as the command line has it: its words with commas between them, and `things.2.size` for each value."""
        found = []
        for key, value in (entry for entry in entries_of(node) if isinstance(entry.value, tree.Sequence)):
            words, values = list[str](), list[Stated]()
            for item in items_of(value):
                (written,) = written_entries([as_plain(item)])
                if len(words) + written.times > limits.ENTRIES:
                    raise too_many_entries()
                stated = [one for part in item.walk() for one in entries_of(part) if one.key.text in written.values]
                for number in range(len(words) + 1, len(words) + written.times + 1):
                    values += [
                        Stated(name.span.saying(f"{key.text}.{number}.{name.text}"), one.span)
                        for name, one in stated
                        if isinstance(one, Scalar) and self.values.typed(one, is_text=True)
                    ]
                words += [str(written.word)] * written.times
            found += [Stated(key.span, value.span.saying(_with_commas(words))), *values]
        return tuple(found)

    def face(self, node: tree.Element) -> int:
        face = parse_face(node.span.text)
        if face is None:
            raise Mistake(
                Code.BAD_EXAMPLE,
                f"{quoted(node.span.text)} is not the face of a die.",
                "Write a whole number.",
                node.span,
            )
        return face


def _with_commas(words: list[str]) -> str:
    line = io.StringIO()
    csv.writer(line, lineterminator="").writerow(word + "*1" * (several_in(word)[0] != word) for word in words)
    return line.getvalue()


def _refuse_unused_keys(example: Mapping) -> None:
    for key in ("dice", "answers"):
        if items_of(example.get(key)) and not any(entries_of(example.get(part)) for part in ("expect", "after")):
            message = f"This example has `{key}`, but no `expect` for them."
            raise Mistake(Code.BAD_EXAMPLE, message, f"Add one, or take the {key} away.")
    goals, sides = (
        [key for key in keys if items_of(example.get(key))] for keys in (("best", "least"), ("for", "against"))
    )
    if len(goals) > 1:
        raise Mistake(Code.BAD_EXAMPLE, "This example has both `best` and `least`.", "Make two examples of it.")
    if sides and not goals:
        message = f"This example has `{sides[0]}`, but no goal to play for."
        raise Mistake(Code.BAD_EXAMPLE, message, "Add `best:` or `least:`, with an outcome, an effect or a place.")
    if goals and not any(entries_of(example.get(part)) for part in ("odds", "means")):
        message = f"This example has `{goals[0]}`, but no `odds` or `means` for it."
        raise Mistake(Code.BAD_EXAMPLE, message, "Add one. A single roll is given `answers:` instead.")
