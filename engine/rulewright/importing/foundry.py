"""The JSON that Foundry VTT exports for a RollTable."""

import json
from collections.abc import Sequence
from typing import Any

from rulewright.importing.formats import text_of
from rulewright.importing.grids import Notes, Row, TextGrid, plain
from rulewright.importing.keys import NUMBERED, die_in
from rulewright.importing.layout import find_blocks
from rulewright.importing.names import table_names
from rulewright.importing.options import File, Options
from rulewright.importing.pages import text_of_html
from rulewright.importing.tables import ImportedTable, table_of
from rulewright.problems import UsageError
from rulewright.problems.wording import quoted


def json_tables(files: Sequence[File], options: Options, notes: Notes) -> dict[str, ImportedTable]:
    """By their names. The files are read together, as their tables may roll one another."""
    grids = [grid for file in files for grid in read_foundry(text_of(file), notes)]
    tables = [table_of(block, options, notes) for grid in grids for block in find_blocks([grid], notes)]
    return dict(zip(table_names([table.title for table in tables], options.name), tables, strict=True))


def read_foundry(text: str, notes: Notes) -> list[TextGrid]:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise UsageError(f"This cannot be read as JSON: {error}.") from None
    return [_grid(table, notes) for table in (data if isinstance(data, list) else [data])]


def _grid(table: Any, notes: Notes) -> TextGrid:
    if not (isinstance(table, dict) and isinstance(table.get("results"), list)):
        hint = "In Foundry VTT, right-click the table and choose `Export Data`."
        raise UsageError("This JSON is not a RollTable: it has no list of `results`.", hint)
    name, formula = (plain(str(table.get(key) or "")) for key in ("name", "formula"))
    if formula and die_in(formula)[1]:
        raise UsageError(f"The `formula` {quoted(formula)} is not plain dice.", "Make it dice such as `2d6 + 1`.")
    if table.get("replacement") is False:
        notes.append(f"{quoted(name)} is drawn without replacement in Foundry; `draw(...)` does that here.")
    rows = [row for _, row in sorted(map(_row, table["results"]), key=lambda pair: pair[0])]
    return TextGrid([[formula or NUMBERED, ""], *rows], name)


def _row(result: Any) -> tuple[int, Row]:
    match result:
        case {"range": [int(low), int(high)]}:
            parts = (text_of_html(str(result.get(key) or "")) for key in ("name", "text", "description"))
            return low, [str(low) if low == high else f"{low}-{high}", ": ".join(dict.fromkeys(filter(None, parts)))]
    raise UsageError(f"The result {quoted(json.dumps(result))} has no `range` of two whole numbers.")
