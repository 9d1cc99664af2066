"""Where the name at the caret stands, and the changes that give it another."""

from functools import cache, lru_cache
from pathlib import Path

from rulewright.app.asking import Data, Request
from rulewright.app.errors import in_words
from rulewright.app.games import names_in_use
from rulewright.app.offsets import Offsets, text_of_file
from rulewright.app.workspace import Workspace, workspace_for
from rulewright.editing import Position
from rulewright.editing.drafts import Draft
from rulewright.editing.names import Mention, Names
from rulewright.loading.locations import display_name
from rulewright.loading.storage import BUNDLED
from rulewright.notation.words import fold_name
from rulewright.problems import UsageError

_LETTERS_AROUND = 30


def mentions(request: Request) -> Data:
    """`refusal` says why it cannot be renamed, unless it can."""
    workspace, refusal = workspace_for(request), ""
    names, caret = _names_in(workspace), _caret(workspace, request)
    offsets_in = cache(lambda path: Offsets(text_of_file(workspace, display_name(path))))
    places = [_place(one, offsets_in(one.path)) for one in sorted(names.mentions(*caret), key=_order)]
    try:
        names.renamable(*caret)
    except UsageError as error:
        refusal = in_words(error)
    return {"name": places[0]["words"][1] if places else "", "places": places, "refusal": refusal}


def rename(request: Request) -> Data:
    """`renames` are for what the page keeps by name."""
    workspace, new = workspace_for(request), request.name.strip()
    edits = _names_in(workspace).rename(*_caret(workspace, request), new)
    changes, files = {}, dict(workspace.project["files"])
    for path, its_edits in edits.items():
        offsets = Offsets(files[file := display_name(path)])
        changes[file] = [offsets.between(start, end) | {"insert": text} for start, end, text in its_edits]
        files[file] = Draft(offsets.lines).with_edits(its_edits)
    return {"changes": changes, "renames": _renames(workspace, Workspace(workspace.project | {"files": files}), new)}


def _mains(workspace: Workspace) -> list[Path]:
    own = (one.path for one in workspace.house_rules.values() if not one.path.is_relative_to(BUNDLED))
    return list(dict.fromkeys([workspace.root, *workspace.given, *own]))


@lru_cache(maxsize=1)
def _names_in(workspace: Workspace) -> Names:
    return Names(list(map(workspace.read, _mains(workspace))), list(map(Path, workspace.project["files"])))


def _caret(workspace: Workspace, request: Request) -> tuple[Path, Position]:
    path = Path(request.file) if request.file in workspace.project["files"] else BUNDLED / request.file
    return path, Offsets(text_of_file(workspace, request.file)).position(request.offset)


def _order(mention: Mention) -> tuple[bool, Path, Position]:
    return not mention.is_definition, mention.path, mention.start


def _place(mention: Mention, offsets: Offsets) -> Data:
    start, end, line = mention.start, mention.end, offsets.lines[mention.start.line]
    before, after = line[: start.column].lstrip(), line[end.column :].rstrip()
    return offsets.between(start, end) | {
        "file": display_name(mention.path),
        "line": start.line + 1,
        "is_definition": mention.is_definition,
        "words": [
            "…" * (len(before) > _LETTERS_AROUND) + before[-_LETTERS_AROUND:],
            line[start.column : end.column],
            after[:_LETTERS_AROUND] + "…" * (len(after) > _LETTERS_AROUND),
        ],
    }


def _renames(before: Workspace, after: Workspace, new: str) -> list[Data]:
    """Each name that is gone, where the new one has come in its place."""
    was, now = _in_use(before), _in_use(after)
    return [
        {"within": path[:-1], "from": path[-1], "to": new}
        for path in sorted(was - now)
        if (*path[:-1], fold_name(new)) in now - was
    ]


def _in_use(workspace: Workspace) -> set[tuple[str, ...]]:
    rulesets = (workspace.read(main).ruleset for main in _mains(workspace))
    return {path for one in rulesets if one for path in names_in_use(one.analysis.rules)}
