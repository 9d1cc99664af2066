"""Knows when the author's folders must be searched again, whether or not the client tells of changes to them."""

from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from time import thread_time

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from rulewright.editing.desk import Desk
from rulewright.loading.locations import SUFFIXES
from rulewright.lsp.documents import Documents

# Where the client does not tell, a search that takes longer than this waits until a file is opened or saved.
_SECONDS_OF_A_QUICK_SEARCH = 0.1
_WATCHERS = [
    types.FileSystemWatcher("**/*.{yaml,yml}"),
    # When a folder is moved, clients tell only of the folder.
    types.FileSystemWatcher("**/*", types.WatchKind.Create | types.WatchKind.Delete),
]


def may_matter(path: Path) -> bool:
    """YAML, or perhaps a folder."""
    return path.suffix.lower() in ("", *SUFFIXES) and ".git" not in path.parts


class Lookout:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._client_watches = self._must_search = False
        self._is_quick = True
        self._changed: SimpleQueue[Path] = SimpleQueue()

    async def ask_to_be_told(self, server: LanguageServer) -> None:
        workspace = server.client_capabilities.workspace
        if workspace and workspace.did_change_watched_files and workspace.did_change_watched_files.dynamic_registration:
            options = types.DidChangeWatchedFilesRegistrationOptions(_WATCHERS)
            watching = types.Registration("rule files", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
            with suppress(JsonRpcException):  # One that refuses is one that cannot watch.
                await server.client_register_capability_async(types.RegistrationParams([watching]))
                self._client_watches = True

    def is_told(self, documents: Documents) -> bool:
        """A client watches only its folders."""
        are_inside = (any(map(one.path.is_relative_to, documents.folders)) for one in documents.open)
        return self._client_watches and all(are_inside)

    def file_changed(self, path: Path) -> None:
        self._changed.put(path)

    def files_came_or_went(self) -> None:
        self._must_search = True

    def catch_up(self, documents: Documents) -> None:
        """On the engine's thread."""
        while not self._changed.empty():
            self._desk.look_again_at(self._changed.get())
        if self._must_search or (self._is_quick and not self.is_told(documents)):
            self._must_search, began = False, thread_time()
            self._desk.look_again()
            self._is_quick = thread_time() - began < _SECONDS_OF_A_QUICK_SEARCH
