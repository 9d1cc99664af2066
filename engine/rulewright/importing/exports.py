"""JSON files of tables, read together, as their tables may roll one another."""

import json
from collections.abc import Sequence
from typing import Any

from rulewright.importing.datasworn import is_datasworn, read_oracles
from rulewright.importing.formats import text_of
from rulewright.importing.foundry import is_roll_table, read_roll_table, standing
from rulewright.importing.grids import Notes
from rulewright.importing.linked import LinkedTable, link_up
from rulewright.importing.options import File, Options
from rulewright.importing.tables import ImportedTable
from rulewright.problems import UsageError
from rulewright.problems.wording import counted, listed, quoted


def json_tables(files: Sequence[File], options: Options, notes: Notes) -> dict[str, ImportedTable]:
    """By their names."""
    tables = [table for file in files for table in _tables_in(file, options, notes)]
    if empty := [table.title for table in tables if not table.rows]:
        if len(empty) == len(tables):
            raise UsageError(f"There are no rows to roll in {listed(empty)}.")
        notes[:0] = [f"Left out {quoted(title)}, which has no rows to roll." for title in empty]
    return link_up([table for table in tables if table.rows], options, notes)


def _tables_in(file: File, options: Options, notes: Notes) -> list[LinkedTable]:
    called = quoted(file.name) if file.name else "This"
    documents = _documents(text_of(file), called)
    tables, others = [], 0
    for document in documents:
        if is_roll_table(document):
            tables.append(read_roll_table(document, file.name, options, notes))
        elif is_datasworn(document):
            tables += read_oracles(document, options, notes)
        else:
            others += 1
    if others == len(documents):
        hint = "In Foundry VTT, right-click the table and choose `Export Data`. Import a bestiary as characters."
        raise UsageError(f"{called} is not a RollTable, with `results`, nor Datasworn, with `oracles`.", hint)
    if others:
        notes.append(f"Left out {counted(others, 'entry', 'entries')} with no `results` and no `oracles`.")
    return tables


def _documents(text: str, called: str) -> list[Any]:
    """One, a list of them, or one to a line as in a compendium's `.db`."""
    lines = [line for line in text.split("\n") if line.strip()]
    try:
        if len(lines) > 1 and all(line.startswith("{") for line in lines):
            return standing([json.loads(line) for line in lines])
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise UsageError(f"{called} cannot be read as JSON: {error}.") from None
    return data if isinstance(data, list) else [data]
