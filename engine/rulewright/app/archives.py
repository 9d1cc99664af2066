"""A project as a zip, and from a zip or from loose files."""

import io
import json
import posixpath
import unicodedata
import zlib
from base64 import b64encode
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from rulewright import limits
from rulewright.app.asking import Data, Request, uploaded
from rulewright.app.projects import editable, with_own_files
from rulewright.app.workspace import Workspace, as_bytes, heading_of, workspace_for
from rulewright.loading.files import SHEET_HINT
from rulewright.loading.locations import MAIN_FILES, SUFFIXES
from rulewright.loading.storage import Memory
from rulewright.problems import UsageError
from rulewright.problems.wording import listed, quoted
from rulewright.starting import RULES_WORKFLOW, SCHEMA_FILE, ci_files
from rulewright.starting.origin import UNKNOWN_SOURCE

_MOST_FILES, _LONGEST_NAME = 500, 1000
_LABEL_FILE, _LABEL_FORMAT = "rulewright-game.json", 1
_MARKED_AS_UTF_8 = 1 << 11
_FILL_IN_OWNER = (
    f"Before GitHub can check these rules, fill in OWNER in `{RULES_WORKFLOW}`, in the zip: "
    "it is part of the address that Rulewright came from."
)


def _is_hidden(name: str) -> bool:
    return any(part.startswith((".", "__MACOSX")) and part != ".." for part in name.split("/"))


def _is_plain(name: str) -> bool:
    """Unpacked, it stays in its folder and is no workflow."""
    is_odd = {"", ".."} & set(name.split("/")) or {":", "\\"} & set(name) or len(name) > _LONGEST_NAME
    return name.lower().endswith(SUFFIXES) and not (is_odd or _is_hidden(name))


def pack(request: Request) -> Data:
    """With the schema, a workflow that checks the rules, and a label that says which game they are."""
    project = with_own_files(workspace_for(request))
    files = project["files"]
    label = {"format": _LABEL_FORMAT, "from": request.game, "main": project["main"], "with": request.ticked}
    if odd := [name for name in files if not _is_plain(name)]:
        raise UsageError(f"A zip cannot hold {listed(odd)}.", "Rename it to something like `spells.yaml`.")
    packed, for_ci = io.BytesIO(), ci_files()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        for name, text in (files | for_ci | {_LABEL_FILE: json.dumps(label) + "\n"}).items():
            archive.writestr(name, as_bytes(text))
    note = _FILL_IN_OWNER if UNKNOWN_SOURCE in for_ci[RULES_WORKFLOW] else ""
    return {"data": b64encode(packed.getvalue()).decode(), "note": note}


def unpack(request: Request) -> Data:
    found: dict[str, bytes] = {}
    for upload in request.uploads:
        name, data = upload["file"], uploaded(upload["data"])
        for inner, content in _in_zip(name, data) if name.lower().endswith(".zip") else [(name, data)]:
            if (path := unicodedata.normalize("NFC", inner)) in found:
                raise UsageError(f"There are two files called {quoted(path)}.", "Open one game at a time.")
            found[path] = content
    if not (names := list(filter(_is_plain, found))):
        raise UsageError("There is no rule file in this.", "Their names end in `.yaml` or `.yml`.")
    top = posixpath.commonpath([posixpath.dirname(name) for name in names])
    files = {name[len(top) :].lstrip("/"): editable(name, found[name]) for name in names}
    label = _label_in(found)
    project = {"main": label["main"] if label.get("main") in files else _main_of(files), "files": files}
    others = [
        name for name in found if name not in names and posixpath.basename(name) not in (SCHEMA_FILE, _LABEL_FILE)
    ]
    ruleset, problems, *_ = Workspace(project).load(None)
    if any(problem.hint == SHEET_HINT for problem in problems if problem.file == project["main"]):
        hint = "If it is a character sheet, open its game, and choose Add a character under Play."
        raise UsageError(f"{quoted(project['main'])} does not look like a rule file.", hint)
    return {
        "title": ruleset.title if ruleset else Path(request.uploads[0]["file"]).stem,
        "project": project,
        "from": label.get("from"),
        "with": label.get("with"),
        "note": f"Only rule files are kept here, and so not {listed(others, 'or')}." if others else "",
    }


def _is_label(name: str) -> bool:
    return posixpath.basename(name) == _LABEL_FILE


def _label_in(found: dict[str, bytes]) -> Data:
    """Empty unless there is just one, and it can be read. The rules are whole without it."""
    with suppress(ValueError, RecursionError):
        [label] = (json.loads(content) for name, content in found.items() if _is_label(name))
        match label:
            case {"format": version, "from": str(), "main": str(), "with": None | [*_] as ticked}:
                if version == _LABEL_FORMAT and all(isinstance(key, str) for key in ticked or ()):
                    return dict(label)
    return {}


def _in_zip(name: str, data: bytes) -> Iterator[tuple[str, bytes]]:
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            paths = [(_name_of(one), one) for one in archive.infolist()]
            members = [(posixpath.normpath(path), one) for path, one in paths if not path.endswith("/")]
            members = [(path, one) for path, one in members if not _is_hidden(path)]
            wanted = {path for path, _ in members if _is_plain(path) or _is_label(path)}
            sizes = [one.file_size for path, one in members if path in wanted]
            if len(sizes) > _MOST_FILES or sum(sizes) > limits.FILE_BYTES:
                raise UsageError(
                    f"This is past the limit of {_MOST_FILES} rule files or {limits.FILE_BYTES // 10**6} MB."
                )
            yield from ((path, _content(archive, one) if path in wanted else b"") for path, one in members)
    except (BadZipFile, zlib.error, EOFError, RuntimeError, OSError, ValueError, OverflowError):
        hint = "It may be damaged, or have a password. Unpack it, and open its files."
        raise UsageError(f"{quoted(name)} cannot be read as a zip.", hint) from None


def _name_of(member: ZipInfo) -> str:
    """A name that is not marked as UTF-8 is in CP437, as Windows writes it, or is UTF-8 all the same, as on macOS."""
    name = member.filename
    if not member.flag_bits & _MARKED_AS_UTF_8:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode("utf-8")
    return name.replace("\\", "/")


def _content(archive: ZipFile, member: ZipInfo) -> bytes:
    """No more is unpacked than the size that it states, which other methods of packing cannot be held to."""
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise BadZipFile
    with archive.open(member) as file:
        return file.read(member.file_size + 1)


def _main_of(files: dict[str, str]) -> str:
    """A `ruleset.yaml`, as near the top as can be; failing that, the game that reads the most of the files."""
    storage, nearest = Memory(files), sorted(files, key=lambda name: (name.count("/"), name))
    if mains := [name for name in nearest if posixpath.basename(name) in MAIN_FILES]:
        return mains[0]
    workspace = Workspace({"main": nearest[0], "files": files})

    def claim(name: str) -> tuple[bool, bool, int]:
        loaded = workspace.read(Path(name))
        return bool(loaded.analysis), not heading_of(Path(name), storage), len(loaded.files)

    return max(nearest, key=claim)
