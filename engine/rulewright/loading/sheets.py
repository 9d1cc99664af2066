"""Reads a character sheet, which is a mapping of top-level inputs: a file, an entry of `characters`, or a dict."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from rulewright.loading.build_entries import entries_in
from rulewright.loading.build_values import ValueBuilder
from rulewright.loading.files import read_source
from rulewright.loading.meaning import with_old
from rulewright.loading.reader import Allowance, read_yaml
from rulewright.loading.storage import Files, Storage, storage_for
from rulewright.loading.tree import Dropped, Element, Mapping, Scalar, entries_of
from rulewright.model.inputs import convert
from rulewright.model.rules import Character, Input, PlainValue, Rules, Sheet
from rulewright.model.values import Notes
from rulewright.notation.numbers import parse_number
from rulewright.notation.words import fold_name, label_of
from rulewright.problems import Code, Mistake, Report, Span, UsageError
from rulewright.problems.hints import write
from rulewright.problems.wording import quoted, suggest

FOR_READERS = ("name", "notes")
_LIKE_AN_ENTRY = re.compile(r"\s+([^\s:][^:]*):\s+(\S.*)")


def read_sheet(path: Path, rules: Rules, files: Files | Storage | None = None) -> Sheet:
    report, allowance = Report(), Allowance()
    source = read_source(path, allowance, storage_for(files))
    node = read_yaml(source, report, allowance)
    if not isinstance(node, Mapping | Dropped):
        report.error(node.span, Code.WRONG_SHAPE, "A sheet has one `input: value` on each line.")
    values, _ = _values_in(node, rules, ValueBuilder(report))
    if report.failed:
        raise UsageError("\n".join(map(str, report.problems)), problems=report.problems)
    return Sheet(path.stem, _name_in(node), values, path, source)


def is_a_sheet_for(node: Element, rules: Rules) -> bool:
    """Whether it reads as one without a mistake, or most of its several keys are top-level inputs."""
    keys = [key for key in (fold_name(key.text) for key, _ in entries_of(node)) if key not in FOR_READERS]
    known = sum(key in rules.inputs for key in keys)
    if known != 1 or len(keys) != 1:
        return 2 * known > len(keys)
    _values_in(node, rules, ValueBuilder(report := Report()))
    return not report.failed


def renamed_input(sheets: list[Element], rules: Rules) -> Input | None:
    """The one input that none of them gives, if they have just one unknown score, and its values would suit that."""
    scores = [(fold_name(key.text), node) for sheet in sheets for key, node in entries_of(sheet)]
    given = {name for name, _ in scores}
    unknown = given.difference(rules.inputs, rules.lost, FOR_READERS)
    spare = [one for one in rules.inputs.values() if one.key not in given and not one.shared]
    if len(unknown) != 1 or len(spare) != 1:
        return None
    try:
        for node in (node for name, node in scores if name in unknown):
            if isinstance(node, Scalar):
                convert(spare[0], node.text)
            elif not spare[0].contents:
                return None
    except Mistake:
        return None
    return spare[0]


def build_character(
    key: Scalar, node: Element, rules: Rules, builder: ValueBuilder, renamed: Input | None
) -> Character:
    values, spans = _values_in(node, rules, builder, renamed)
    for name in filter(rules.is_shared, values):
        message = f"`{name}` is `shared`, so it belongs to the scene, and to no character."
        builder.report.error(spans[name], Code.BAD_INPUT, message, "Give it with the roll, or on a `--sheet`.")
    if "," in key.text:
        hint = "Leave it out here; a `name` can hold any text."
        builder.report.error(key.span, Code.BAD_NAME, "A comma cannot stand here, as it parts a group's members.", hint)
    title, about = _name_in(node), (one.span.text for word, one in entries_of(node) if fold_name(word.text) == "notes")
    return Character(
        key.text, key.span, Notes(title, next(about, None)), Sheet(label_of(key.text), title, values), spans
    )


def sheet_from(given: Any, rules: Rules) -> Sheet:
    """From a mapping that a program gives."""
    inputs = {_input_called(str(key), rules): value for key, value in given.items()}
    name = next((str(value) for key, value in given.items() if fold_name(str(key)) == "name"), None)
    return Sheet("someone", name, {wanted.name: convert(wanted, value) for wanted, value in inputs.items() if wanted})


def _name_in(sheet: Element) -> str | None:
    names = (node for key, node in entries_of(sheet) if fold_name(key.text) == "name")
    return next((" ".join(node.text.split()) for node in names if isinstance(node, Scalar)), None) or None


def _values_in(
    sheet: Element, rules: Rules, builder: ValueBuilder, renamed: Input | None = None
) -> tuple[dict[str, PlainValue], dict[str, Span]]:
    """By the names of their inputs."""
    values, spans = {}, {}
    for key, node in builder.distinct(sheet, fold_name):
        with builder.report.catching(key.span):
            wanted = None if fold_name(key.text) in rules.lost else _input_called(key.text, rules, renamed)
            if wanted and wanted.contents:
                entries: Any = entries_in(node, wanted, builder)
                if entries is not None:
                    values[wanted.name], spans[wanted.name] = entries, key.span
                continue
            if wanted and not isinstance(node, Scalar | Dropped):
                raise Mistake(Code.WRONG_SHAPE, f"`{wanted.name}` takes a single value.")
            if wanted and (span := builder.typed(node, is_text=wanted.type.is_text)):
                with builder.report.catching(span):
                    values[wanted.name], spans[wanted.name] = (
                        convert(wanted, with_old(node, wanted.type.is_rolled)),
                        span,
                    )
    for key, node in entries_of(sheet):
        if fold_name(key.text) in FOR_READERS and fold_name(key.text) not in rules.inputs:
            _report_scores_under(key, node, rules, values, builder.report)
    return values, spans


def _input_called(name: str, rules: Rules, renamed: Input | None = None) -> Input | None:
    """None for what is only for readers."""
    key = fold_name(name)
    if key in rules.inputs or key in FOR_READERS:
        return rules.inputs.get(key)
    if owner := next((action for action in rules.actions.values() if key in action.inputs), None):
        hint = f"It belongs to the action `{owner.name}`: give it with the roll, as `{name}=...`."
    else:
        guess = write(renamed.name, "Is it now `{}`, which no character has?") if renamed else None
        hint = suggest(name, [*(known.name for known in rules.inputs.values()), *FOR_READERS], guess) or ""
    raise Mistake(Code.UNKNOWN_INPUT, f"The ruleset has no top-level input called {quoted(name)}.", hint)


def _report_scores_under(
    key: Scalar, node: Element, rules: Rules, given: dict[str, PlainValue], report: Report
) -> None:
    """Deeper in the notes, a score that the sheet also gives is taken for a remark, such as one about the past."""
    just_under = {inner.span for inner, _ in entries_of(node)}
    for name, text in _entries_within(key, node):
        wanted = rules.inputs.get(fold_name(name.text))
        if wanted and _is_score(wanted, text) and (name in just_under or wanted.name not in given):
            message = f"{quoted(name.text)} stands under {quoted(key.text)}, where it does not count."
            hint = f"Put it on a line of its own, in line with {quoted(key.text)}. If it is only a note, reword it."
            report.error(name, Code.WRONG_SHAPE, message, hint)


def _entries_within(key: Scalar, node: Element) -> Iterator[tuple[Span, str]]:
    for part in node.walk():
        yield from ((name.span, value.text) for name, value in entries_of(part) if isinstance(value, Scalar))
    if node.span.style in ("|", ">"):
        source, first = node.span.source, node.span.line + 1
        for number, line in enumerate(source.lines[first:], first):
            if line[: key.span.column + 1].strip():
                break
            if entry := _LIKE_AN_ENTRY.fullmatch(line.rstrip()):
                yield Span(source, number, entry.start(1), entry[1]), entry[2]


def _is_score(wanted: Input, text: str) -> bool:
    with suppress(Mistake):
        return parse_number(text) is not None or convert(wanted, text) is not None
    return False
