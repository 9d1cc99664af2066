"""Characters at the table, from the YAML of their sheets."""

from pathlib import Path
from zlib import crc32

from rulewright.app.asking import Data, Request, uploaded
from rulewright.app.errors import error_as_data
from rulewright.app.fields import as_typed
from rulewright.app.workspace import Workspace, as_bytes, as_text, workspace_for
from rulewright.loading import sheets
from rulewright.model.rules import Rules, Sheet
from rulewright.problems import Error, UsageError
from rulewright.sheets.gathering import agreed_values, find_character


def _as_character(rules: Rules, given: dict[str, Sheet]) -> Data:
    """A sheet that holds only the scene does not stand for the character."""
    texts = {name: as_typed(value) for name, value in agreed_values(given).items()}
    own = [sheet for sheet in given.values() if not rules.holds_only_the_scene(sheet)]
    names = [*(sheet.name for sheet in given.values()), *(sheet.label for sheet in own)]
    return {
        "name": next(filter(None, names), ""),
        "scores": {name: text for name, text in texts.items() if not rules.is_shared(name)},
        "scene": {name: text for name, text in texts.items() if rules.is_shared(name)},
        "source": next((as_text(sheet.source.data) for sheet in own if sheet.source), ""),
    }


def read_sheets(request: Request) -> Data:
    rules, found = workspace_for(request).ruleset(request.ticked).analysis.rules, []
    for upload in request.uploads:
        name = upload["file"]
        sheet = sheets.read_sheet(Path(name), rules, {name: uploaded(upload["data"])})
        if not (sheet.values or sheet.name):
            raise UsageError(
                f"`{name}` has no name and no scores in it.", "A sheet has one `score: value` on each line."
            )
        found.append(_as_character(rules, {name: sheet}))
    return {"sheets": found}


def filed_character(workspace: Workspace, rules: Rules) -> Data | None:
    """The actor that `serve` was given with `--sheet`."""
    identity = {"id": f"{crc32(as_bytes(str(workspace.project.get('sheets')))):x}"}
    try:
        found = {
            name: sheets.read_sheet(Path(name), rules, workspace.storage)
            if Path(name).is_absolute()
            else find_character(rules, name)
            for name in workspace.project.get("sheets", ())
        }
        return _as_character(rules, found) | identity if found else None
    except Error as error:
        return {"error": error_as_data(error)} | identity
