"""From a file's bytes to rule YAML, with an account of what was found."""

from collections.abc import Mapping, Sequence
from pathlib import PurePath
from types import MappingProxyType
from typing import NamedTuple

from rulewright import limits
from rulewright.importing.characters import read_roster
from rulewright.importing.formats import is_json, read_grids
from rulewright.importing.grids import Notes
from rulewright.importing.layout import find_blocks
from rulewright.importing.names import require_name, table_names
from rulewright.importing.options import File, Options
from rulewright.importing.tables import ImportedTable, Taken, table_of
from rulewright.importing.writing import Entries, Inline, Value, as_yaml
from rulewright.model.rules import Rules
from rulewright.problems import UsageError
from rulewright.problems.wording import counted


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


def import_tables(files: Sequence[File], options: Options) -> Imported:
    limits.make_room_for_nesting()
    options = options._replace(name=None if options.name is None else require_name(options.name))
    notes: Notes = []
    named: dict[str, ImportedTable] = {}
    if linked := [file for file in files if is_json(file)]:
        from rulewright.importing.exports import json_tables

        named = json_tables(linked, options, notes)
    tables = [
        (table.title or ("" if options.name else PurePath(file.name).stem), table)
        for file in files
        if file not in linked
        for block in find_blocks(read_grids(file, notes), notes)
        for table in [table_of(block, options, notes)]
    ]
    names = table_names([title for title, _ in tables], options.name, list(named))
    named |= zip(names, (table for _, table in tables), strict=True)
    if not named:
        raise UsageError("No table or list was found.", "It needs a line for each row, such as `1-3 Rain`.")
    document = Entries([("tables", Entries([(key, table.body) for key, table in named.items()]))])
    found = {key: table.found for key, table in named.items()}
    taken = {key: table.taken for key, table in named.items()}
    return Imported(as_yaml(document), found, notes, counted(len(found), "table"), taken=taken)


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
