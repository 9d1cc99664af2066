"""What `show` says of a ruleset, and of one thing in it."""

import json
from collections.abc import Iterable, Iterator
from itertools import groupby

import yaml

from rulewright.checking.analysis import Analysis
from rulewright.comparing.entries import entries_as_yaml
from rulewright.comparing.needs import brought_in_by, rests_on
from rulewright.comparing.outline import Part, outline_of, section_of
from rulewright.loading.parsing import plain_yaml
from rulewright.model.core import with_inner_things
from rulewright.model.inputs import describe
from rulewright.model.ladders import Ladder
from rulewright.model.lists import Entries
from rulewright.model.rules import Action, Character, Contents, Input
from rulewright.model.showing import say, show_as_typed
from rulewright.model.values import Definition, Table, Thing
from rulewright.notation.syntax import Constant
from rulewright.notation.words import fold_name, label_of
from rulewright.reports.blocks import Block, Grid, Heading, Paragraph, Verbatim
from rulewright.reports.characters import name_of, scores_of
from rulewright.reports.data import Data
from rulewright.reports.labels import house_rules_in_words
from rulewright.reports.passages import fill
from rulewright.reports.prose import Prose
from rulewright.reports.shown import shown_actions, shown_characters, shown_inputs
from rulewright.reports.steps import steps_as_blocks, steps_as_data

_MOST_ROWS = 12


def default_as_written(wanted: Input) -> str | None:
    default = wanted.default
    if default and wanted.type.is_plural:
        return "[]"
    if isinstance(default, Constant) and isinstance(default.value, Entries):
        return entries_as_yaml(default.value)
    if isinstance(default, Constant) and isinstance(default.value, bool):
        return "yes" if default.value else "no"
    return (default.span.written or "worked out") if default else None


def assumptions(things: Iterable[Thing]) -> list[str]:
    return list(
        dict.fromkeys(filter(None, (part.notes.assumption for thing in things for part in with_inner_things(thing))))
    )


def _paths(analysis: Analysis, thing: Thing) -> list[Data]:
    shared = [
        one
        for one in rests_on(analysis, thing, through_calls=False)
        if isinstance(one, Definition | Table) or section_of(one) == "ladders"
    ]
    things = [
        thing,
        *(one for one in shared if one is not thing and analysis.rules.names.get(fold_name(one.name)) is one),
    ]
    leaves = (leaf for one in things for leaf in outline_of(one).leaves(section_of(one)))
    return [
        {"path": path, "value": _as_value(part), "house_rule": part.span and part.span.house_rule}
        for path, part in leaves
    ]


def _as_value(part: Part) -> str:
    return part.summary if part.is_list or part.text is None else yaml_scalar(part.text)


def _input_as_data(wanted: Input) -> Data:
    return {
        "name": wanted.name,
        "title": wanted.title,
        "about": wanted.notes.about,
        "type": wanted.type.name,
        "min": wanted.min,
        "max": wanted.max,
        **{
            key: name.span.written
            for key, name in (("min_from", wanted.min_from), ("max_from", wanted.max_from))
            if name
        },
        **{key: True for key in ("stops", "shared") if getattr(wanted, key)},
        "choices": wanted.choices and list(wanted.choices.values()),
        "default": default_as_written(wanted),
        "unit": wanted.unit,
        **({"from": wanted.source.span.written} if wanted.source else {}),
        **({"list": _contents_as_data(wanted.contents)} if wanted.contents else {}),
    }


def _contents_as_data(contents: Contents) -> Data:
    word = contents.word
    return {
        "type": word.type.name,
        "choices": word.choices and list(word.choices.values()),
        "table": contents.table and contents.table.name,
        "each": list(map(_input_as_data, contents.each.values())),
    }


def thing_as_data(analysis: Analysis, thing: Thing) -> Data:
    data: Data = {"name": thing.name, "section": section_of(thing), "title": thing.title, "about": thing.notes.about}
    if thing.notes.rule:
        data["rule"] = fill(thing, Prose(analysis)).as_text()
    if isinstance(thing, Action):
        data["inputs"] = list(map(_input_as_data, shown_inputs(analysis, thing)))
        data["outcomes"] = list(analysis.results[thing].outcomes.values())
        data["effects"] = list(analysis.results[thing].effects.values())
        data |= steps_as_data(analysis, thing)
        if entries := brought_in_by(analysis, thing):
            data["newcomers"] = [entry.name for entry in entries]
    elif isinstance(thing, Character):
        data["title"] = name_of(thing)
        data["inputs"] = {wanted.name: value for wanted, value in scores_of(analysis, thing).items()}
    needs = rests_on(analysis, thing)
    needs += [own for one in needs if isinstance(one, Input) for own in one.each.values()]
    return data | {"assumptions": assumptions(needs), "paths": _paths(analysis, thing)}


def _with_name(title: str, name: str) -> str:
    """The name is what an author types."""
    return name if title == say(str(name)) else f"{title} ({name})"


def _outcome(analysis: Analysis, action: Action, name: str) -> str:
    return _with_name(analysis.title_of_outcome(action, name), name)


def thing_as_blocks(analysis: Analysis, thing: Thing) -> Iterator[Block]:
    data = thing_as_data(analysis, thing)
    yield Heading(
        f"{data['title']} ({thing.name})" if data["title"] != label_of(thing.name) or thing.notes.title else thing.name,
        1,
    )
    yield from (Paragraph(text) for text in (thing.notes.about, thing.notes.source) if text)
    yield from _own_words(analysis, thing)
    if isinstance(thing, Action):
        if inputs := shown_inputs(analysis, thing):
            yield Heading("Inputs")
            yield _inputs(inputs)
        yield from steps_as_blocks(data)
        lists = {"Outcomes": [_outcome(analysis, thing, name) for name in data["outcomes"]], "Effects": data["effects"]}
        lists["Can bring in"] = data.get("newcomers", [])
        yield from (Paragraph(f"{label}: {', '.join(names)}") for label, names in lists.items() if names)
    elif isinstance(thing, Input) and thing.contents:
        yield _inputs([thing])
    elif isinstance(thing, Ladder) and any(rung.notes.title for rung in thing.rungs):
        yield Paragraph(f"Steps: {', '.join(_with_name(say(step), step) for step in thing.steps)}")
    elif isinstance(thing, Character):
        rows = [
            [name, show_as_typed(value), "" if name in thing.sheet.values else "(default)"]
            for name, value in data["inputs"].items()
        ]
        yield from [Grid((), rows, "l")] if rows else ()
    if data["assumptions"]:
        yield Heading("Assumptions")
        yield from map(Paragraph, data["assumptions"])
    yield Heading("Paths, to copy under a house rule's `change`")
    yield Verbatim(list(_path_lines(thing, data["paths"])), "yaml")


def _own_words(analysis: Analysis, thing: Thing) -> Iterator[Block]:
    """Its `rule`, and those of its outcomes."""
    prose = Prose(analysis)
    yield from [fill(thing, prose)] if thing.notes.rule else ()
    outcomes = thing.outcomes if isinstance(thing, Action) else ()
    if rows := [[one.title, " ".join(fill(one, prose).as_text().split())] for one in outcomes if one.notes.rule]:
        yield Grid((), rows, "l")


def _path_lines(thing: Thing, paths: list[Data]) -> Iterator[str]:
    """A long table that it merely uses is cut short."""
    for (section, name), own in groupby(paths, lambda path: path["path"].split(".")[:2]):
        lines = [_as_yaml(**path) for path in own]
        if section == "tables" and name != thing.name and len(lines) > _MOST_ROWS:
            lines[3:] = [f"# ...and {len(lines) - 3} more: show `{name}` for them all"]
        yield from lines


def _inputs(inputs: Iterable[Input]) -> Grid:
    """What each entry keeps is named as it is given for the first."""
    rows = []
    for wanted in inputs:
        rows.append([wanted.name, _default(wanted), about_input(wanted)])
        rows += [[f"{wanted.name}.1.{own.name}", _default(own), about_input(own)] for own in wanted.each.values()]
    return Grid((), rows, "l")


def _default(wanted: Input) -> str:
    return f"= {default_as_written(wanted)}" if wanted.default else "(needed)"


def about_input(wanted: Input, described: str | None = None) -> str:
    parts = [
        described or describe(wanted),
        wanted.unit and f"in {wanted.unit}",
        "which stops at its limits" * wanted.stops,
        "the same for everyone" * wanted.shared,
    ]
    return ", ".join(filter(None, parts)) + f". {wanted.notes.about or ''}".rstrip()


def yaml_scalar(text: str) -> str:
    """`text`, in quotes only if YAML would otherwise read something else."""
    try:
        is_plain = plain_yaml(f"key: {text}") == {"key": text} and bool(text)
    except yaml.YAMLError:
        is_plain = False
    return text if is_plain else json.dumps(text, ensure_ascii=False)


def _as_yaml(path: str, value: str, house_rule: str | None) -> str:
    return f"{yaml_scalar(path)}: {value}" + (f"  # {house_rule}" if house_rule else "")


def ruleset_as_data(analysis: Analysis) -> Data:
    rules, base = analysis.rules, analysis.rules.layers[0]
    actions = [
        {"name": action.name, "title": action.title, "about": action.notes.about}
        | {"inputs": list(map(_input_as_data, shown_inputs(analysis, action)))}
        for action in shown_actions(analysis)
    ]
    return {
        "title": base.title,
        "about": base.notes.about,
        "source": base.notes.source,
        "license": base.license,
        "house_rules": [layer.name for layer in rules.layers[1:]],
        "actions": actions,
        "characters": [{"name": entry.name, "title": name_of(entry)} for entry in shown_characters(analysis)],
        **{
            key: [thing.name for thing in getattr(rules, key).values() if not thing.hidden]
            for key in ("tables", "ladders", "values", "inputs")
        },
    }


def ruleset_as_blocks(analysis: Analysis) -> Iterator[Block]:
    data = ruleset_as_data(analysis)
    yield Heading(data["title"], 1)
    yield from (Paragraph(data[key]) for key in ("about", "source") if data[key])
    if house_rules := house_rules_in_words(analysis):
        yield Paragraph(house_rules, "house rule")
    if rows := [
        [_usage(analysis, action), action.notes.about or action.notes.title or ""] for action in shown_actions(analysis)
    ]:
        yield Heading("Actions")
        yield Grid((), rows, "l")
    if entries := shown_characters(analysis):
        names = (f"{entry.sheet.name} ({entry.name})" if entry.sheet.name else entry.name for entry in entries)
        yield Paragraph(f"Characters: {', '.join(names)}")
    yield from (
        Paragraph(f"{key.title()}: {', '.join(data[key])}") for key in ("tables", "ladders", "values") if data[key]
    )


def _usage(analysis: Analysis, action: Action) -> str:
    return " ".join(
        [action.name, *(f"{wanted.name}=" for wanted in shown_inputs(analysis, action) if not wanted.default)]
    )
