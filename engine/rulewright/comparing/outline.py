"""The rules as a tree of house-rule paths, each with what it says and what that means."""

import json
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple

from rulewright.comparing.entries import entries_as_yaml, words_as_yaml
from rulewright.model.core import NotApplicable
from rulewright.model.forms import Changed, Form, Named
from rulewright.model.ladders import Ladder
from rulewright.model.lists import Entries, ListEntry
from rulewright.model.questions import Question, asked_input_of
from rulewright.model.rules import Action, Change, Character, FollowUp, Input, Outcome, Rules
from rulewright.model.scores import NamedScore, each_written, word_of
from rulewright.model.showing import show_as_typed, show_value
from rulewright.model.values import Definition, Row, Table, Thing, Unit
from rulewright.notation.numbers import show_exactly
from rulewright.notation.printing import meaning_of_formula
from rulewright.notation.ranges import meaning_of_key, split_words
from rulewright.notation.syntax import Constant, Listing, Node, Text
from rulewright.notation.words import fold_name, fold_word, join_path
from rulewright.problems import Span

_SECTIONS = {
    Input: "inputs",
    Definition: "values",
    Table: "tables",
    Ladder: "ladders",
    Action: "actions",
    Character: "characters",
}


class Part(NamedTuple):
    """A leaf has `text`. Two parts are the same rule if their `meaning` and their `parts` are."""

    key: str
    meaning: Hashable = None
    text: str | None = None
    parts: tuple["Part", ...] = ()
    span: Span | None = None
    # The order of its parts always matters.
    ordered: bool = False
    # Its text is a YAML list, and not one scalar.
    is_list: bool = False
    parameters: str = ""
    # What makes two spellings of its key the same.
    fold: Callable[[str], Hashable] = fold_name
    key_span: Span | None = None
    # What `old` stands for in it.
    replaced: "Part | None" = None
    # Where it names other rules, in its key or its text.
    formulas: tuple[Node, ...] = ()
    choices_from: Thing | None = None

    @property
    def identity(self) -> Hashable:
        return self.fold(self.key)

    @property
    def summary(self) -> str:
        if self.text is not None:
            return self.text
        return "{" + ", ".join(f"{part.key}: {part.summary}" for part in self.parts) + "}"

    def leaves(self, *above: str) -> Iterator[tuple[str, "Part"]]:
        if not self.parts:
            yield join_path(*above, self.key), self
        for part in self.parts:
            yield from part.leaves(*above, self.key)

    def fingerprint(self) -> Hashable:
        replaced = self.replaced and self.replaced.fingerprint()
        return self.meaning, replaced, tuple((part.identity, part.fingerprint()) for part in self.parts)


def section_of(thing: Thing) -> str:
    return _SECTIONS[type(thing)]


def outline(rules: Rules) -> list[Part]:
    """One part for each section. Unseen rules are left out, and so are notes, which mean nothing to a roll."""
    sections = [_group(key, map(outline_of, getattr(rules, key).values())) for key in _SECTIONS.values()]
    effects = (
        _group(effect.name, _words(effect.span, combine=effect.combine) + _unit(effect.unit, effect.span))
        for effect in rules.effects.values()
    )
    return [*sections, _group("effects", (effect for effect in effects if effect.parts))]


def outline_of(thing: Thing) -> Part:
    if isinstance(thing, Definition):
        part = _value(thing.name, thing.value)
        parameters = ", ".join(parameter.key for parameter in thing.parameters or ())
        return part._replace(meaning=(part.meaning, parameters), parameters=parameters, key_span=thing.span)
    if isinstance(thing, Table):
        is_a_list = thing.rolling is not None and thing.rolling.how in ("list", "entries")
        return _group(thing.name, _table(thing), "a list" if is_a_list else None)
    if isinstance(thing, Ladder):
        steps = [_range(step, thing.index.keys[step.rank])._replace(fold=fold_word) for step in thing.steps]
        return _group(thing.name, [_group("steps", steps, ordered=True)])
    if isinstance(thing, Input):
        return _group(thing.name, _input(thing))
    if isinstance(thing, Character):
        return _group(thing.name, _character(thing))._replace(fold=fold_word)
    assert isinstance(thing, Action)
    return _group(thing.name, _action(thing))


def as_written(node: Node) -> str:
    """A value of any form, on one line."""
    return _value("", node).summary if isinstance(node, Form) else node.span.written.strip()


def _group(key: str, parts: Iterable[Part], meaning: Hashable = None, ordered: bool = False) -> Part:
    return Part(key, meaning, None, tuple(parts), None, ordered)


def _groups(**things: Iterable[Thing]) -> Iterator[Part]:
    return (part for key, named in things.items() if (part := _group(key, map(outline_of, named))).parts)


def _word(key: str, text: str, span: Span) -> Part:
    return Part(key, text, text, span=span)


def _words(span: Span, **texts: str | None) -> list[Part]:
    return [_word(key, text, span) for key, text in texts.items() if text]


def _unit(unit: Unit | None, span: Span) -> list[Part]:
    if not unit or unit.singular == unit:
        return _words(span, unit=unit)
    text = json.dumps([unit.singular, unit], ensure_ascii=False)
    return [Part("unit", text, text, span=span, is_list=True)]


def _range(key: str, span: Span) -> Part:
    return Part(key, meaning_of_key(span.text), span.text, span=span)


def _value(key: str, node: Node, in_text: bool = False) -> Part:
    """`in_text` is for a place that holds text without `{text: ...}`."""
    if isinstance(node, Changed):
        part = _value(key, node.value, in_text)
        return part._replace(meaning=(part.meaning, "old"), replaced=_value(key, node.old.value, in_text))
    if isinstance(node, Question):
        return _group(key, _question(node), "a question")
    if isinstance(node, Form) and not isinstance(node, NamedScore):
        return _group(key, (_under(*entry, in_text) for entry in node.as_written().items()), tuple(node.as_written()))
    written = node.span.written.strip()
    if isinstance(node, Listing) and len(
        words := [one.value for one in node.items if isinstance(one, Constant)]
    ) == len(node.items):
        return Part(
            key, meaning_of_formula(node), entries_as_yaml(words), span=node.span, is_list=True, formulas=(node,)
        )
    # A word in a formula is written in quotes, which text is not.
    is_plain_text = isinstance(node, Constant) and isinstance(node.value, str) and node.value != written[1:-1]
    if (is_plain_text or isinstance(node, Text)) and not in_text:
        return _group(key, [_value("text", node, in_text=True)], "text")
    meaning = "n/a" if isinstance(node, NotApplicable) else written if is_plain_text else meaning_of_formula(node)
    return Part(key, (in_text, meaning), written, span=node.span, formulas=(node,))


def _under(key: str, written: Node | Table | Named, in_text: bool) -> Part:
    """What stands under one key of a form."""
    if isinstance(written, Table):
        return _rows(written)
    if isinstance(written, Named):
        terms = (
            _value(term.name, term.value, in_text)._replace(fold=fold_word, key_span=term.span)
            for term in written.terms
        )
        return _group(key, terms, ordered=key == "first")
    return _value(key, written, in_text and key == "value")


def _table(table: Table) -> Iterator[Part]:
    die, how, copies = table.rolling or (None, None, None)
    if how == "weights" and copies:
        entries = zip(table.rows, copies, strict=True)
        weights = (
            _word(row.cells[0].span.written, str(count), row.span)._replace(fold=str, formulas=row.cells)
            for row, count in entries
        )
        yield _group("weights", weights, ordered=True)
        return
    if die and how in ("die", "any"):
        yield _word("die", "any", die.span) if copies else _value("die", die)
    yield _rows(table)


def _rows(table: Table) -> Part:
    # A row that no word has found goes by its first.
    is_shown_by_word = table.columns and table.index.words and (table.rolling or not table.index.reading)
    fold = _key_and_first_word if is_shown_by_word else meaning_of_key
    return _group("rows", (_row(table, row)._replace(fold=fold, key_span=row.span) for row in table.rows))


def _key_and_first_word(key: str) -> Hashable:
    return meaning_of_key(key), tuple(map(fold_word, split_words(key)[:1]))


def _row(table: Table, row: Row) -> Part:
    if not table.columns:
        return _value(row.name, row.cells[0], *table.holds_text)
    cells = map(_value, (column.text for column in table.columns.keys.values()), row.cells, table.holds_text)
    return _group(row.name, (cell._replace(fold=meaning_of_key) for cell in cells), "cells")


def _choices_from(source: Table | Ladder, span: Span) -> Part:
    # A bare list offers its entries, and the same list under `rows` its numbers.
    offers_entries = (
        isinstance(source, Table) and source.rolling is not None and source.rolling.how in ("entries", "weights")
    )
    return Part("choices", (source.key, offers_entries), source.name, span=span, choices_from=source)


def _question(question: Question) -> Iterator[Part]:
    yield _value("ask", question.text, in_text=True)
    choices, take, spans = question.choices, question.take, question.spans
    if choices and choices.choices_from:
        yield _choices_from(choices.choices_from, spans["choices"])
    elif choices and choices.choices:
        # A result shows a choice as it is spelt, and several in their order.
        offers = (
            _value(show_value(choice), question.conditions.get(choice) or Constant(one.span.saying("yes"), True))
            for choice, one in zip(choices.choices.values(), question.listed, strict=True)
        )
        yield _group("choices", (offer._replace(fold=str) for offer in offers), ordered=True)
    formulas = {"min": question.min, "max": question.max, "from": question.source, "take": take and take.exactly}
    yield from (_value(key, node) for key, node in formulas.items() if node)
    if take and not take.exactly:
        yield Part("take", take, spans["take"].text, span=spans["take"])
    yield from (_value(key, node) for key, node in (("if", question.test), ("who", question.who)) if node)
    if typed := question.typed_default:
        yield Part("default", tuple(sorted(fold_word(word) for word in typed)), "+".join(typed), span=spans["default"])
    elif question.default:
        yield _value("default", question.default)


def _input(wanted: Input) -> Iterator[Part]:
    def at(key: str) -> Span:
        return wanted.spans.get(key, wanted.span)

    if wanted.contents:
        yield _contents(wanted.contents.word, at("list"))
        yield from _groups(each=wanted.each.values())
    elif wanted.source:
        yield _value("from", wanted.source)
    elif wanted.choices_from:
        yield _choices_from(wanted.choices_from, at("choices"))
    elif wanted.choices:
        text = f"[{', '.join(map(show_value, wanted.choices.values()))}]"
        yield Part("choices", frozenset(wanted.choices), text, span=at("choices"), is_list=True)
    else:
        yield _word("type", wanted.type.name, at("type"))
    for key, bound, named in (("min", wanted.min, wanted.min_from), ("max", wanted.max, wanted.max_from)):
        if named:
            yield _value(key, named)
        elif bound is not None:
            yield _word(key, show_exactly(bound), at(key))
    yield from (_word(key, "yes", at(key)) for key in ("stops", "shared") if getattr(wanted, key))
    if wanted.ask:
        yield _value("ask", wanted.ask, in_text=True)
    yield from _unit(wanted.unit, at("unit"))
    default = wanted.default
    if default and wanted.type.is_plural:
        yield Part("default", (), "[]", span=default.span, is_list=True)
    elif isinstance(default, Constant) and isinstance(entries := default.value, Entries):
        yield from [_entries("default", entries, default.span)] * bool(len(entries))
    elif isinstance(default, Constant) and isinstance(default.value, ListEntry):
        yield Part("default", default.value.key, default.value.name, span=default.span)
    elif isinstance(default, Constant) and isinstance(default.value, str):
        meaning = fold_word(default.value) if wanted.choices else default.value
        yield Part("default", meaning, default.value, span=default.span)
    elif default and not (isinstance(default, Constant) and default.value is False):
        yield _value("default", default)


def _contents(word: Input, span: Span) -> Part:
    if source := word.choices_from:
        return Part("list", source.key, source.name, span=span, choices_from=source)
    if word.choices:
        return Part("list", frozenset(word.choices), words_as_yaml(word.choices.values()), span=span, is_list=True)
    return _word("list", word.type.name, span)


def _entries(key: str, entries: Entries, span: Span) -> Part:
    text = entries_as_yaml(entries)
    return Part(key, text, text, span=span, is_list=True)


def _character(entry: Character) -> Iterator[Part]:
    yield from _words(entry.spans.get("name", entry.span), name=entry.sheet.name)
    for name, value in entry.sheet.values.items():
        span = entry.spans.get(name, entry.span)
        yield _entries(name, value, span) if isinstance(value, Entries) else _word(name, show_as_typed(value), span)


def own_changes(action: Action, outcome: Outcome) -> list[Change]:
    """Those that are written on the outcome, and not taken from the action."""
    shared = {change.span for change in action.changes}
    return [change for change in outcome.changes if change.span not in shared]


def _changes(changes: Iterable[Change]) -> Iterator[Part]:
    if parts := [_setting(one.span, value, one.who, word_of(one), one.name) for one, value in each_written(changes)]:
        yield _group("set", parts)


def _setting(key: Span, value: Node, *names: Node | None) -> Part:
    part = _value(key.text, value)
    return part._replace(key_span=key, formulas=(*filter(None, names), *part.formulas))


def _action(action: Action) -> Iterator[Part]:
    yield from _groups(inputs=action.inputs.values(), values=action.values.values())
    yield from _steps(action.steps)
    if action.roll:
        yield _value("roll", action.roll.value)
    yield from _groups(effects=action.effects.values())
    yield from _changes(action.changes)
    if action.text:
        yield _value("text", action.text, in_text=True)
    # Only an outcome's copy of them has its names bound.
    first = action.outcomes[0]
    yield from _follow_ups(first.follow_ups[len(action.own_follow_ups(first)) :])
    if action.has_outcomes:
        # Outcomes that the roll alone picks may stand in any order.
        ordered = any(outcome.test for outcome in action.outcomes) or not action.roll
        outcomes = (
            _group(outcome.name, _outcome(action, outcome))._replace(fold=_key_and_first_word)
            for outcome in action.outcomes
        )
        yield _group("outcomes", outcomes, ordered=ordered)


def _outcome(action: Action, outcome: Outcome) -> Iterator[Part]:
    if outcome.at and (outcome.test or meaning_of_key(outcome.at.text) != meaning_of_key(outcome.name)):
        yield _range("at", outcome.at)
    if outcome.test:
        yield _value("if", outcome.test)
    yield from _steps(outcome.steps)
    if outcome.text and not (action.text and action.text.span == outcome.text.span):
        yield _value("text", outcome.text, in_text=True)
    yield from _groups(effects=action.own_effects(outcome))
    yield from _changes(own_changes(action, outcome))
    yield from _follow_ups(action.own_follow_ups(outcome))
    if outcome.again is not None:
        yield _group("again", (_setting(name.span, value, name) for name, value in outcome.again))


def _steps(steps: Sequence[Definition]) -> list[Part]:
    # An input's `ask` is compared with the input.
    written = [step for step in steps if not asked_input_of(step)]
    return [_group("do", map(outline_of, written), ordered=True)] if written else []


def _follow_ups(follow_ups: Sequence[FollowUp]) -> list[Part]:
    parts = list(map(_follow_up, follow_ups))
    if len(parts) < 2:
        return parts
    text = json.dumps([one.text or {part.key: part.summary for part in one.parts} for one in parts])
    meaning = tuple(part.fingerprint() for part in parts)
    formulas = tuple(node for follow_up in follow_ups for node in follow_up if node)
    return [Part("then", meaning, text, span=formulas[0].span, is_list=True, formulas=formulas)]


def _follow_up(follow_up: FollowUp) -> Part:
    if not (follow_up.test or follow_up.times):
        return _value("then", follow_up.call)
    keyed = zip(("value", "if", "times"), follow_up, strict=True)
    return _group("then", (_value(key, node) for key, node in keyed if node))
