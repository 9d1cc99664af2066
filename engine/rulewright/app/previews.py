"""What was found in a paste, with the choices that would correct it."""

from rulewright.app.asking import Data
from rulewright.app.workspace import as_bytes, tree_of
from rulewright.importing.conversion import Imported
from rulewright.importing.options import NO_COLUMN
from rulewright.importing.tables import Taken
from rulewright.loading.tree import Element, Scalar, Sequence, entries_of
from rulewright.model.rules import Rules
from rulewright.reports.links import capitalised

_MOST_ROWS = 5
# The key of a sheet that keeps what no input takes.
_NOTES = "notes"


def of_tables(imported: Imported) -> Data:
    taken = {name: imported.taken.get(name, Taken()) for name in imported.found}
    previews = [
        {
            "name": name,
            "about": f"`{name}`: {imported.found[name]}",
            "header": one.header,
            "rows": one.rows[:_MOST_ROWS],
            "die": one.die,
            "key": _position(one.key, one) or NO_COLUMN,
        }
        for name, one in taken.items()
    ]
    return {"previews": previews, "columns": [*_columns(list(taken.values())), _choice(NO_COLUMN, "None")]}


def _position(column: str, taken: Taken) -> str:
    """Columns are offered by their positions, which hold when the header is corrected."""
    return str(taken.header.index(column) + 1) if column and column in taken.header else column


def _columns(tables: list[Taken]) -> list[Data]:
    width = max((len(row) for one in tables for row in (one.header, *one.rows)), default=0)
    labels = dict(enumerate(tables[0].header, 1)) if len(tables) == 1 else {}
    return [_choice(str(at), labels.get(at) or f"Column {at}") for at in range(1, width + 1)]


def of_characters(imported: Imported, rules: Rules) -> Data:
    """The preview has the scores as they will be written."""
    tree = tree_of(as_bytes(imported.yaml))
    characters = entries_of(tree and tree.get("characters"))
    sheets = [
        {"name": name.text} | {key.text: _in_a_cell(value) for key, value in entries_of(sheet)}
        for name, sheet in characters[:_MOST_ROWS]
    ]
    header = [key for key in dict.fromkeys(key for sheet in sheets for key in sheet) if key != _NOTES]
    rows = [[sheet.get(key, "") for key in header] for sheet in sheets]
    about = f"The first {_MOST_ROWS}:" if len(characters) > _MOST_ROWS else ""
    inputs = [_choice(one.name, capitalised(one.title)) for one in rules.inputs.values() if not one.shared]
    return {
        "previews": [{"name": "the characters", "about": about, "header": header, "rows": rows}],
        "mapping": [{"column": column, "input": name or _NOTES} for column, name in imported.columns.items()],
        "inputs": [_choice(_NOTES, "Only a note"), _choice("name", "The name"), *inputs],
    }


def _in_a_cell(node: Element) -> str:
    if isinstance(node, Scalar):
        return node.text
    return ", ".join(
        map(_in_a_cell, node.items if isinstance(node, Sequence) else (key for key, _ in entries_of(node)))
    )


def _choice(value: str, label: str) -> Data:
    return {"value": value, "label": label}
