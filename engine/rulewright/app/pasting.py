"""Turns pasted tables or characters into rules for the open game, and says what was found."""

from rulewright.api import Loaded
from rulewright.app.asking import Data, Request, uploaded
from rulewright.app.errors import error_as_data
from rulewright.app.inserting import Sections, insertions_for, names_in, sections_of, with_insertions, written
from rulewright.app.previews import of_characters, of_tables
from rulewright.app.workspace import Workspace, as_bytes, workspace_for
from rulewright.importing.conversion import import_characters, import_tables
from rulewright.importing.options import Doubt, File, Options, TwoReadings
from rulewright.model.rules import Rules
from rulewright.notation.words import fold_name
from rulewright.problems import Problem, UsageError
from rulewright.reports.links import capitalised


def paste(request: Request) -> Data:
    try:
        return _pasted(request)
    except TwoReadings as doubt:
        return {"error": error_as_data(UsageError(doubt.message)) | {"readings": _readings(doubt)}}


def _readings(said: str | TwoReadings) -> list[Data]:
    readings = said.readings if isinstance(said, Doubt | TwoReadings) else ()
    return [{"words": capitalised(words), "change": dict(change)} for words, change in readings]


def _pasted(request: Request) -> Data:
    files = [File("", as_bytes(request.text))] if request.text.strip() or not request.uploads else []
    files += [File(upload["file"], uploaded(upload["data"])) for upload in request.uploads]
    typed: Data = {
        field: request.options[field].strip() or None for field in ("name", "die") if field in request.options
    }
    options = Options(**request.options | typed)
    game = _game_of(workspace_for(request), request.file) if request.file else None
    rules = game.analysis.rules if game and game.analysis else None
    if request.section == "tables":
        imported = import_tables(files, options)
        shown = of_tables(imported)
    elif rules:
        imported = import_characters(files, options, rules)
        shown = of_characters(imported, rules)
    else:
        raise UsageError("Mend the game's mistakes first, so that its inputs can be found.")
    text, notes = request.project["files"].get(request.file, ""), list(imported.notes)
    sections = _only_new(sections_of(imported.needs + imported.yaml), rules, text, notes)
    insertions = insertions_for(sections, text)
    after = request.project["files"] | {request.file: with_insertions(text, insertions)}
    return shown | {
        "summary": imported.summary,
        "notes": [{"text": str(note), "readings": _readings(note)} for note in notes],
        "problems": _gained(game, _game_of(Workspace(request.project | {"files": after}), request.file))
        if game
        else [],
        "yaml": written(sections),
        "insertions": [insertion._asdict() for insertion in insertions],
    }


def _game_of(workspace: Workspace, file: str) -> Loaded:
    """With a house rule only if that is the file, as what goes into the game must work without any."""
    own = [one.path for one in workspace.house_rules.values() if one.path.as_posix() == file]
    return workspace.read(workspace.root, *own)


def _only_new(sections: Sections, rules: Rules | None, text: str, notes: list[str]) -> Sections:
    """An input that the game has already is used as it is. Nothing else takes the place of what is there."""
    new: Sections = {}
    for section, entries in sections.items():
        in_the_file = names_in(text, section)
        for name, entry in entries.items():
            key = fold_name(name)
            if section == "inputs" and (key in in_the_file or (rules and key in rules.inputs)):
                notes[:] = [note for note in notes if not note.startswith(f"`{name}` is ")]
                notes.append(f"It uses the input `{name}` that the game has already.")
            elif key in in_the_file or (rules and section == "tables" and key in rules.tables):
                hint = "Give the new one another name" + ("." if section == "tables" else ", or take it out.")
                raise UsageError(f"The game already has a {section.removesuffix('s')} called `{name}`.", hint)
            else:
                new.setdefault(section, {})[name] = entry
    return new


def _gained(before: Loaded, after: Loaded) -> list[str]:
    """The problems that the new rules bring. The lines of the old ones have moved, so they are told by their text."""

    def told(problem: Problem) -> tuple[str, str, str]:
        return problem.file, problem.code, problem.source_line

    old = set(map(told, before.problems))
    new = (f"{one.message} {one.hint or ''}".strip() for one in after.problems if told(one) not in old)
    return list(dict.fromkeys(new))
