"""What to say of the thing under the pointer."""

from collections.abc import Iterator

from rulewright.built_ins.record import BuiltIn
from rulewright.checking.analysis import Analysis
from rulewright.checking.scopes import sort_of
from rulewright.comparing.outline import outline_of
from rulewright.domains.types import Type
from rulewright.editing.neighbours import shortened
from rulewright.editing.options import Option
from rulewright.loading.tree import Entry
from rulewright.model.inputs import describe
from rulewright.model.ladders import Ladder
from rulewright.model.questions import question_of
from rulewright.model.rules import ME, Action, Character, Effect, Input, Outcome
from rulewright.model.values import Definition, Kind, Parameter, Table, Thing
from rulewright.notation.numbers import show_exactly
from rulewright.problems.wording import joined
from rulewright.reports.blocks import Paragraph
from rulewright.reports.handout.excerpts import Excerpts
from rulewright.reports.links import unlinked
from rulewright.reports.overview import default_as_written
from rulewright.reports.rich_text import Rich
from rulewright.reports.steps import about_question, question_as_data

_OTHER_SORTS = {Character: "a character", Effect: "an effect", Outcome: "an outcome", Parameter: "a parameter"}
_ROLES = {"effect": "an effect", "step": "a step"}


def description(option: Option, analysis: Analysis | None, excerpts: Excerpts | None) -> tuple[str, list[str]]:
    """A title, and lines under it. There are no `excerpts` while the rules have an error."""
    subject = option.subject
    if isinstance(subject, BuiltIn):
        takes = [f"{name}: {what}" for name, what in subject.parameters.items()]
        more = ["..."] * subject.repeats + ["name=..."] * subject.takes_named_values
        usage = f"{subject.name}({', '.join([*subject.parameters, *more])})"
        return usage, [f"It gives {subject.help}.".replace("`", ""), *takes]
    if isinstance(subject, Entry):
        lead = "Before this house rule: " if option.kind == "path" else ""
        return option.label, [lead + option.about, f"Set in {subject.value.span.where}."]
    if type(subject) is Thing and option.about and not any(subject.notes):
        return subject.name, [option.about]
    if isinstance(subject, Thing) and analysis:
        return _title(subject), list(filter(None, _lines(subject, analysis, excerpts)))
    return option.label.removesuffix("="), [option.about] if option.about else []


def _title(thing: Thing) -> str:
    if type(thing) is Thing or thing is ME:
        return thing.name
    if isinstance(thing, Definition) and thing.parameters is not None:
        return f"{thing.name}({', '.join(parameter.name for parameter in thing.parameters)}): a function"
    if isinstance(thing, Definition) and thing.role in _ROLES:
        return f"{thing.name}: {'a question' if question_of(thing) else _ROLES[thing.role]}"
    return f"{thing.name}: {_OTHER_SORTS.get(type(thing)) or sort_of(thing)}"


def _own_words(thing: Thing, excerpts: Excerpts | None) -> Iterator[str | None]:
    rule = thing.notes.rule
    blocks = excerpts.of(thing) if excerpts else []
    yield thing.notes.about if rule or not blocks else None
    if rule and not excerpts:
        parts = (part if isinstance(part, str) else f"{{{part.span.written}}}" for part in rule.parts)
        yield from "".join(parts).strip().split("\n\n")
    for block in blocks:
        yield from block.as_text().splitlines() if isinstance(block, Rich) else ()
        yield unlinked(block.text) if isinstance(block, Paragraph) else None


def _lines(thing: Thing, analysis: Analysis, excerpts: Excerpts | None) -> Iterator[str | None]:
    yield thing.notes.title
    yield from _own_words(thing, excerpts)
    if isinstance(thing, Input) and thing is not ME:
        yield f"It is {describe(thing)}{f', in {thing.unit}' if thing.unit else ''}.".replace("`", "")
        yield f"Each entry keeps: {joined(own.name for own in thing.each.values())}" if thing.each else None
        yield f"Default: {default_as_written(thing)}" if thing.default else "It has no default."
    elif isinstance(thing, Definition) and (question := question_of(thing)):
        data = question_as_data(question)
        yield from map(shortened, [f"Asks: {data['ask']}", *about_question(data)])
    elif isinstance(thing, Definition):
        yield _type_in_words(analysis.types.get(thing))
        yield f"Formula: {shortened(outline_of(thing).summary)}"
    elif isinstance(thing, Table):
        yield f"Rows: {joined(row.name for row in thing.rows)}"
        yield f"Columns: {joined(key.text for key in thing.columns.keys.values())}" if thing.columns else None
    elif isinstance(thing, Ladder):
        yield f"Steps: {joined(thing.steps)}"
    elif isinstance(thing, Action):
        yield f"Inputs: {joined(wanted.name for wanted in thing.inputs.values())}" if thing.inputs else None
        yield f"Steps: {joined(step.name for step in thing.steps)}" if thing.steps else None
        yield f"Roll: {shortened(outline_of(thing.roll).summary)}" if thing.roll else None
        yield f"Outcomes: {joined(outcome.name for outcome in thing.outcomes)}" if thing.has_outcomes else None
    yield from _house_rules(thing, analysis)


def _type_in_words(found: Type | None) -> str | None:
    if not found or found.kind is Kind.UNKNOWN:
        return None
    if found.kind is Kind.NUMBER and found.extent and found.extent.tight:
        low, high = found.extent.low, found.extent.high
        if not isinstance(low, float) and not isinstance(high, float) and max(-low, high) < 10**9:
            ends = dict.fromkeys(map(show_exactly, (low, high)))
            return f"It is {'from ' * (low != high)}{' to '.join(ends)}."
    return f"It is {joined(found.words.values(), 'or') if found.words else found.kind}."


def _house_rules(thing: Thing, analysis: Analysis) -> Iterator[str]:
    if thing is ME or not isinstance(thing, Input | Definition | Table | Ladder | Action | Character):
        return
    titles = {layer.name: layer.title for layer in analysis.rules.layers}
    own = thing.span.house_rule
    spans = [part.span for _, part in outline_of(thing).leaves() if part.span]
    spans += [node.span for formula in thing.formulas() for node in formula.walk()]
    if own:
        yield f"Added by the house rule {titles.get(own, own)}."
    for name in dict.fromkeys(span.house_rule for span in spans):
        if name and name != own:
            yield f"Changed by the house rule {titles.get(name, name)}."
