"""From a file's bytes to rule YAML, with an account of what was found."""

import re
from collections.abc import Mapping, Sequence
from pathlib import PurePath
from types import MappingProxyType
from typing import NamedTuple

from rulewright import limits
from rulewright.importing.characters import read_roster
from rulewright.importing.formats import is_json
from rulewright.importing.grids import Notes
from rulewright.importing.keys import die_in
from rulewright.importing.names import distinct, require_name, table_names
from rulewright.importing.options import NO_COLUMN, File, Options, column_in
from rulewright.importing.outcomes import about, first_of, outcomes_of, place_of
from rulewright.importing.tables import ImportedTable, Taken
from rulewright.importing.writing import Entries, Inline, Value, as_yaml
from rulewright.model.rules import Rules
from rulewright.notation.words import fold_name
from rulewright.problems import UsageError
from rulewright.problems.wording import counted, quoted, suggest


class Imported(NamedTuple):
    yaml: str
    # What each table is, by its name; or where each input of a game came from.
    found: dict[str, str]
    notes: Notes
    # How many there are, and of what.
    summary: str
    # As YAML, what a game must define to include it.
    needs: str = ""
    # How each table was read, by its name.
    taken: Mapping[str, Taken] = MappingProxyType({})
    # Of characters: the input that each column gives, their keys, and the inputs that the game needs and they lack.
    columns: Mapping[str, str | None] = MappingProxyType({})
    names: Sequence[str] = ()
    lacking: Sequence[str] = ()
    # False if a table was left out. The first notes say why.
    is_whole: bool = True


def import_tables(files: Sequence[File], options: Options) -> Imported:
    limits.make_room_for_nesting()
    options = _checked(options)
    notes: Notes = []
    named: dict[str, ImportedTable] = {}
    if linked := [file for file in files if is_json(file)]:
        from rulewright.importing.exports import json_tables

        named = json_tables(linked, options, notes)
    outcomes = outcomes_of([file for file in files if file not in linked], options, notes)
    tables = [(one, one.table) for one in outcomes if isinstance(one.table, ImportedTable)]
    faults = [(one, one.table) for one in outcomes if isinstance(one.table, UsageError)]
    if not (named or tables):
        raise first_of(faults, len(files) > 1)
    if not faults and not named:
        _require_columns(options, [table.taken for _, table in tables])
    inputs = {fold_name(name): name for _, table in tables for name in table.inputs}.values()
    titles = [table.title or ("" if options.name else PurePath(one.file).stem) for one, table in tables]
    names = distinct([*inputs, *table_names(titles, options.name, list(named))])[len(inputs) :]
    for name, (one, table) in zip(names, tables, strict=True):
        named[name] = table
        notes += one.notes if len(outcomes) == 1 else [about(f"In `{name}`: ", note) for note in one.notes]
    notes += [f"`{name}` is a new input, 0 by default. If your game has it, take this one out." for name in inputs]
    left_out = [about(f"Left out {place_of(one, len(files) > 1)}. ", fault) for one, fault in faults]
    declared = Entries([(name, Entries([("type", "integer"), ("default", "0")])) for name in inputs])
    sections: list[tuple[str, Value]] = [("inputs", declared)] if inputs else []
    sections.append(("tables", Entries([(key, table.body) for key, table in named.items()])))
    return Imported(
        as_yaml(Entries(sections)),
        {key: table.found for key, table in named.items()},
        [*left_out, *notes],
        counted(len(named), "table") + (f", and left out {len(faults):,}" if faults else ""),
        taken={key: table.taken for key, table in named.items()},
        is_whole=not faults,
    )


def _checked(options: Options) -> Options:
    die, rest = die_in(options.die or "")
    if options.die and (rest or not die) and not re.fullmatch(r"dice\(\d{1,4}, ?\d{1,7}\)", options.die):
        raise UsageError(f"{quoted(options.die)} is no die.", "Write it like `d20`, `2d6` or `d6 + depth`.")
    return options._replace(name=None if options.name is None else require_name(options.name), die=die or options.die)


def _require_columns(options: Options, tables: list[Taken]) -> None:
    for given in (options.key, options.weights):
        if given and given != NO_COLUMN and all(column_in(one.header or one.rows[0], given) is None for one in tables):
            labels = dict.fromkeys(label for one in tables for label in one.header if label)
            raise UsageError(f"There is no column {quoted(given)}.", suggest(given, labels) or "Give its number.")


def import_characters(
    files: Sequence[File], options: Options, into: Rules | None = None, extends: Sequence[str] = ()
) -> Imported:
    """`into` is the game whose inputs they are to give. With `extends`, they make a house rule on those rules."""
    limits.make_room_for_nesting()
    notes: Notes = []
    roster = read_roster(files, options, into, notes)
    needs = as_yaml(Entries([("inputs", Entries(list(roster.inputs.items())))])) if roster.inputs else ""
    summary = counted(len(roster.entries.pairs), "character")
    base: list[tuple[str, Value]] = [("extends", Inline(extends) if extends[1:] else extends[0])] if extends else []
    imported = Imported(
        as_yaml(Entries([*base, ("characters", roster.entries)])), roster.sources, notes, summary, needs
    )
    names = [key for key, _ in roster.entries.pairs]
    return imported._replace(columns=roster.columns, names=names, lacking=roster.lacking)
