"""What could stand at a place. Completion offers them all; hover and definition pick the one that does."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from rulewright.built_ins.record import BuiltIn
from rulewright.checking.analysis import Analysis
from rulewright.checking.scopes import sort_of
from rulewright.domains.types import Type
from rulewright.loading.tree import Entry
from rulewright.model.index import Index
from rulewright.model.ladders import Ladder
from rulewright.model.questions import question_of
from rulewright.model.rules import Action, Input
from rulewright.model.showing import show_as_typed
from rulewright.model.values import Definition, Table, Thing
from rulewright.notation.ranges import split_words

Subject = Thing | BuiltIn | Entry | Path | None


class Option(NamedTuple):
    label: str
    kind: str
    about: str = ""
    subject: Subject = None
    # What is inserted, where that is not the label.
    text: str | None = None


def naming(things: Iterable[Thing], kind: str = "name") -> list[Option]:
    options = []
    for thing in things:
        is_called = kind == "name" and (isinstance(thing, Action) or sort_of(thing) == "a function")
        about = thing.notes.about or thing.notes.title or ""
        options.append(Option(thing.name, "function" if is_called else kind, about, thing))
    return options


def wording(words: Iterable[str], about: str = "") -> list[Option]:
    return [Option(str(word), "word", about) for word in words if word]


def words_in(index: Index | None) -> list[Option]:
    keys = [index.keys[row].text for row in dict.fromkeys(index.words.values())] if index else []
    return wording(word for key in keys for word in split_words(key))


def words_of_type(found: Type | None) -> list[Option]:
    if found and found.entry:
        return words_of_type(found.entry.word)
    if found and found.ladder:
        return naming(found.ladder.rungs, "word")
    return wording(found.words.values()) if found and found.words else []


def columns_of(table: Table) -> list[Option]:
    names = ("_".join(word.label.split()) for word in words_in(table.columns))
    return [Option(name, "name", f"A column of {table.name}.") for name in names]


def choices_of(step: Thing | None) -> list[Option]:
    """Of a question, each with where it is written."""
    question = question_of(step) if isinstance(step, Definition) else None
    if not (step and question and question.choices and question.choices.choices):
        return []
    source, words = question.choices.choices_from, list(map(show_as_typed, question.choices.choices.values()))
    places = source.rungs if isinstance(source, Ladder) else [source] * len(words) if source else question.listed
    return [Option(word, "word", f"A choice of {step.name}.", place) for word, place in zip(words, places, strict=True)]


def words_of(analysis: Analysis, thing: Thing | None) -> list[Option]:
    """Those that it can be or hold, or that it is looked up by."""
    if isinstance(thing, Table):
        return words_in(thing.index)
    if isinstance(thing, Ladder):
        return naming(thing.rungs, "word")
    if isinstance(thing, Input) and thing.contents:
        source, words = thing.contents.word.choices_from, (thing.contents.word.choices or {}).values()
        return [Option(show_as_typed(word), "word", f"An entry of {thing.name}.", source) for word in words]
    if isinstance(thing, Input) and thing.choices:
        return wording(map(show_as_typed, thing.choices.values()), f"A choice of {thing.name}.")
    if isinstance(thing, Input) and thing.type.all_values:
        return wording(map(show_as_typed, reversed(thing.type.all_values)))
    return (choices_of(thing) or words_of_type(analysis.types.get(thing))) if thing else []
