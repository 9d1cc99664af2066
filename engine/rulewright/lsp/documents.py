"""What the client has open at one moment; and the way from its URIs to paths, and back."""

import json
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from pygls.uris import from_fs_path, to_fs_path, uri_scheme
from pygls.workspace import Workspace

from rulewright import limits
from rulewright.loading.storage import DISK
from rulewright.lsp.columns import Columns


class Document(NamedTuple):
    uri: str
    version: int | None
    path: Path
    text: str


class Documents:
    """It does not change with later edits, so another thread can work on it."""

    def __init__(self, workspace: Workspace) -> None:
        uris = [folder.uri for folder in workspace.folders.values()] or filter(None, [workspace.root_uri])
        self.folders = [Path(path) for path in map(to_fs_path, uris) if path]
        self._codec = workspace.position_codec
        self.open = [
            Document(one.uri, one.version, path, one.source)
            for one in workspace.text_documents.values()
            if (path := self.path_of(one.uri))
        ]

    @cached_property
    def texts(self) -> dict[Path, bytes]:
        # Half a surrogate pair is kept, for the reader to report in its place.
        return {one.path: one.text.encode(errors="surrogatepass") for one in self.open}

    @cached_property
    def _by_resolved_path(self) -> dict[Path, Document]:
        return {DISK.resolve(one.path): one for one in self.open}

    def path_of(self, uri: str) -> Path | None:
        """A buffer without a name stands in the first folder, as a hidden file that no `include` matches."""
        if path := to_fs_path(uri):
            return Path(path)
        if uri_scheme(uri) not in ("untitled", "file"):
            return None
        name = quote(uri.partition(":")[2].strip("/") or "Untitled", safe="")[-100:]
        return next(iter(self.folders), Path.cwd()) / f".{name}.yaml"

    def document_at(self, path: Path) -> Document | None:
        return self._by_resolved_path.get(DISK.resolve(path))

    def uri_of(self, path: Path) -> str:
        """As the client spells it, which may be by way of a link."""
        if document := self.document_at(path):
            return document.uri
        path = DISK.resolve(path)
        for folder in [*self.folders, *(parent for one in self.open for parent in one.path.parents)]:
            if path.is_relative_to(real := DISK.resolve(folder)):
                path = folder / path.relative_to(real)
                break
        return str(from_fs_path(str(path)))

    def columns_of(self, path: Path) -> Columns:
        if document := self.document_at(path):
            return Columns(document.text, self._codec)
        data = b""
        with suppress(OSError):
            data = DISK.read(path, limits.FILE_BYTES)
        # This drops a byte order mark, as an editor does when it opens the file.
        return Columns(data.decode(json.detect_encoding(data), "replace"), self._codec)
