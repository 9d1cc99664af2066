"""An editor that talks to `rulewright lsp` through pytest-lsp's client, and keeps its own count of columns."""

import asyncio
import re
import sys
from pathlib import Path
from urllib.parse import unquote, urlparse

import pytest_lsp
from lsprotocol import types

_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n|\Z)")
_SECONDS_OF_PATIENCE = 60


def uri_of(file):
    return file.as_uri() if isinstance(file, Path) else file


class Editor:
    """A file is a `Path` or a URI. In a `place`, `|` stands for the cursor."""

    def __init__(self, like, encoding=None, options=None):
        self._runner, self.encoding = asyncio.Runner(), encoding or "utf-16"
        self.texts, self.versions, self.folders = {}, {}, []
        self.published, self.registrations, self.messages, self.faults = [], [], [], []
        self.client = client = pytest_lsp.LanguageClient()
        for method, kept in {
            types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS: self.published,
            types.CLIENT_REGISTER_CAPABILITY: self.registrations,
            types.WINDOW_SHOW_MESSAGE: self.messages,
            types.WINDOW_LOG_MESSAGE: self.faults,
        }.items():
            client.feature(method)(lambda params, kept=kept: kept.append(params))
        capabilities = pytest_lsp.client_capabilities(like)
        capabilities.general = types.GeneralClientCapabilities(position_encodings=encoding and [encoding])
        self.run(client.start_io(sys.executable, "-m", "rulewright", "lsp", "--stdio"))
        params = types.InitializeParams(capabilities, initialization_options=options)
        self.offers = self.run(client.initialize_session(params)).capabilities

    def run(self, coroutine):
        return self._runner.run(asyncio.wait_for(coroutine, _SECONDS_OF_PATIENCE))

    def until(self, holds):
        async def wait():
            while not holds():
                await asyncio.sleep(0.005)

        try:
            self.run(wait())
        except TimeoutError:
            said = {one.uri.rpartition("/")[2]: [told.message for told in one.diagnostics] for one in self.published}
            raise AssertionError(f"The server last said {said} and {self.faults}") from None

    def quit(self):
        self.run(self.client.shutdown_session())
        self.run(self.client.stop())
        self._runner.close()
        return self.client._server.returncode

    def add_folder(self, path):
        self.folders.append(types.WorkspaceFolder(path.as_uri(), path.name))
        self._tell_of_folders(self.folders[-1:], [])

    def _tell_of_folders(self, added, removed):
        event = types.WorkspaceFoldersChangeEvent(added, removed)
        self.client.workspace_did_change_workspace_folders(types.DidChangeWorkspaceFoldersParams(event))

    def clear(self):
        """Closing every file must take every problem away."""
        for uri in list(self.texts):
            self.close(uri)
        self._tell_of_folders([], self.folders)
        self.until(lambda: not any(self.problems(report.uri) for report in self.published))
        faults = [*self.faults, *(one for one in self.messages if one.type == types.MessageType.Error)]
        for kept in (self.folders, self.published, self.messages, self.faults):
            kept.clear()
        assert not faults

    def open(self, file, text=None):
        uri = uri_of(file)
        self.texts[uri] = file.read_bytes().decode() if text is None else text
        self.versions[uri] = self.versions.get(uri, 0) + 1
        item = types.TextDocumentItem(uri, "yaml", self.versions[uri], self.texts[uri])
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))

    def write(self, file, text):
        uri = uri_of(file)
        self.texts[uri], self.versions[uri] = text, self.versions[uri] + 1
        document = types.VersionedTextDocumentIdentifier(self.versions[uri], uri)
        change = types.TextDocumentContentChangeWholeDocument(text)
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))

    def replace(self, file, old, new):
        assert old in self.text(file)
        self.write(file, self.text(file).replace(old, new, 1))

    def close(self, file):
        del self.texts[uri_of(file)]
        self.client.text_document_did_close(types.DidCloseTextDocumentParams(self.named(file)))

    def tell_of(self, path, change=types.FileChangeType.Changed):
        event = types.FileEvent(path.as_uri(), change)
        self.client.workspace_did_change_watched_files(types.DidChangeWatchedFilesParams([event]))

    def text(self, file):
        if (uri := uri_of(file)) in self.texts:
            return self.texts[uri]
        return Path(unquote(urlparse(uri).path)).read_bytes().decode("utf-8-sig")

    def named(self, file):
        return types.TextDocumentIdentifier(uri_of(file))

    def position(self, file, place):
        text, (codec, size) = self.text(file), _CODECS[self.encoding]
        lines = re.split("\r\n|\r|\n", text[: text.index(place.replace("|", "")) + place.index("|")])
        return types.Position(len(lines) - 1, len(lines[-1].encode(codec)) // size)

    def _offset(self, text, at):
        lines, (codec, size) = _LINE.findall(text), _CODECS[self.encoding]
        return len("".join(lines[: at.line])) + len(lines[at.line].encode(codec)[: at.character * size].decode(codec))

    def within(self, file, range_):
        text = self.text(file)
        return text[self._offset(text, range_.start) : self._offset(text, range_.end)]

    def edited(self, file, edits):
        text = before = self.text(file)
        for edit in sorted(edits, key=lambda edit: edit.range.start, reverse=True):
            start, end = (self._offset(before, at) for at in (edit.range.start, edit.range.end))
            text = text[:start] + edit.new_text + text[end:]
        return text

    def problems(self, file):
        return next((list(one.diagnostics) for one in reversed(self.published) if one.uri == uri_of(file)), [])

    def sees(self, file, *codes):
        """Waits for just these problems, in the text as it is now."""

        def holds():
            last = next((one for one in reversed(self.published) if one.uri == uri), None)
            is_current = last and (uri not in self.texts or last.version in (None, self.versions[uri]))
            return is_current and [one.code for one in last.diagnostics] == list(codes)

        uri = uri_of(file)
        self.until(holds)
        return self.problems(uri)

    def request(self, method, params):
        async def send():
            return await self.client.protocol.send_request_async(method, params)

        return self.run(send())

    def at(self, method, file, place, **more):
        params = types.METHOD_TO_TYPES[method][2](self.named(file), self.position(file, place), **more)
        return self.request(method, params)

    def hover(self, file, place):
        found = self.at(types.TEXT_DOCUMENT_HOVER, file, place)
        return found and found.contents.value

    def offers_at(self, file, place):
        return {item.label: item for item in self.at(types.TEXT_DOCUMENT_COMPLETION, file, place) or ()}

    def fixes(self, file, range_):
        params = types.CodeActionParams(self.named(file), range_, types.CodeActionContext([]))
        return self.request(types.TEXT_DOCUMENT_CODE_ACTION, params) or []

    def lenses(self, file):
        return self.request(types.TEXT_DOCUMENT_CODE_LENS, types.CodeLensParams(self.named(file)))

    def outline(self, file):
        return self.request(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL, types.DocumentSymbolParams(self.named(file)))

    def command(self, command, file, name):
        params = types.ExecuteCommandParams(f"rulewright.{command}", [uri_of(file), name])
        return self.request(types.WORKSPACE_EXECUTE_COMMAND, params)
