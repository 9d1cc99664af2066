"""Characters at the table, from and to the YAML of their sheets."""

from base64 import b64encode
from contextlib import suppress
from pathlib import Path
from zlib import crc32

from rulewright.app.asking import Data, Request, uploaded
from rulewright.app.fields import by_key, reading_of
from rulewright.app.shelf import Shelf, as_bytes, as_text, shelf_for
from rulewright.app.troubles import trouble_of
from rulewright.casting import agreed_values, find_character
from rulewright.loading import sheets
from rulewright.model.rules import PlainValue, Rules, Sheet
from rulewright.model.showing import show_as_typed
from rulewright.notation.words import fold_name
from rulewright.problems import Error, UsageError


def _as_character(rules: Rules, own: list[Sheet], values: dict[str, PlainValue]) -> Data:
    texts = {name: show_as_typed(value) for name, value in values.items()}
    return {
        "name": next((sheet.name for sheet in own if sheet.name), own[0].label),
        "scores": {name: text for name, text in texts.items() if not rules.is_shared(name)},
        "scene": {name: text for name, text in texts.items() if rules.is_shared(name)},
        "source": as_text(own[0].source.data) if own[0].source else "",
    }


def read_sheets(request: Request) -> Data:
    rules = shelf_for(request).ruleset(request.ticked).analysis.rules
    files = {upload["file"]: uploaded(upload["data"]) for upload in request.uploads}
    found = [sheets.read_sheet(Path(name), rules, files) for name in files]
    return {"sheets": [_as_character(rules, [sheet], sheet.values) for sheet in found]}


def filed_character(shelf: Shelf, rules: Rules) -> Data | None:
    """The actor that `serve` was given with `--sheet`."""
    try:
        found = {
            name: sheets.read_sheet(Path(name), rules, shelf.storage)
            if Path(name).is_absolute()
            else find_character(rules, name)
            for name in shelf.project.get("sheets", ())
        }
        identity = {"id": f"{crc32(as_bytes(str(list(found)))):x}"}
        return _as_character(rules, list(found.values()), agreed_values(found)) | identity if found else None
    except Error as error:
        return {"trouble": trouble_of(error)}


def write_sheet(request: Request) -> Data:
    """Of the first of the `characters`. If it came from a sheet, that keeps its comments, notes and order."""
    from rulewright.keeping.sheet_text import with_values, without

    rules = shelf_for(request).ruleset(request.ticked).analysis.rules
    if not request.characters:
        raise UsageError("There is no character to save.")
    character, data, was = request.characters[0], b"", Sheet("", None, {})
    source = as_bytes(character.get("source", ""))
    with suppress(Error):
        was, data = sheets.read_sheet(Path("sheet"), rules, {"sheet": source}), source
    scores = {name: text.strip() for name, text in character["scores"].items() if text.strip()}
    for name in was.values:
        if fold_name(name) not in by_key(scores) and not rules.is_shared(name):
            data = without(data, name)
    values: dict[str, PlainValue] = {}
    if "name" not in rules.inputs and character["name"].strip() not in ("", was.name):
        values["name"] = character["name"].strip()
    for name, text in scores.items():
        wanted = rules.inputs.get(fold_name(name))
        value, problem = reading_of(wanted, text) if wanted else (text, "")
        if value is None:
            raise UsageError(problem)
        if value != was.values.get(wanted.name if wanted else name):
            values[name] = value
    return {"data": b64encode(with_values(data, values)).decode()}
