"""Takes the client's messages as they come, and hands the work to the engine's thread."""

from collections.abc import Callable
from importlib.metadata import version
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcInvalidParams
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol, lsp_method

from rulewright.editing.desk import Desk
from rulewright.lsp import colours, commands, features, names
from rulewright.lsp.diagnostics import Publisher
from rulewright.lsp.documents import Documents
from rulewright.lsp.features import ODDS, ROLL, Asked
from rulewright.lsp.watching import Lookout, may_matter
from rulewright.lsp.worker import Worker
from rulewright.problems import UsageError

_FEATURES: dict[str, tuple[Callable[[Asked, Any], object], object]] = {
    types.TEXT_DOCUMENT_COMPLETION: (features.completion, types.CompletionOptions(trigger_characters=list(".{[("))),
    types.TEXT_DOCUMENT_HOVER: (features.hover, None),
    types.TEXT_DOCUMENT_DEFINITION: (features.definition, None),
    types.TEXT_DOCUMENT_REFERENCES: (names.references, None),
    types.TEXT_DOCUMENT_PREPARE_RENAME: (names.prepare_rename, None),
    types.TEXT_DOCUMENT_RENAME: (names.rename, None),
    types.TEXT_DOCUMENT_CODE_ACTION: (features.code_actions, types.CodeActionOptions([types.CodeActionKind.QuickFix])),
    types.TEXT_DOCUMENT_DOCUMENT_SYMBOL: (features.outline, None),
    types.TEXT_DOCUMENT_CODE_LENS: (features.lenses, None),
    types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL: (colours.semantic_tokens, colours.LEGEND),
}
# They name no position, so a later text serves, and one that has been typed over need not be read.
_OF_THE_LATEST_TEXT = (types.TEXT_DOCUMENT_DOCUMENT_SYMBOL, types.TEXT_DOCUMENT_CODE_LENS)


class _Protocol(LanguageServerProtocol):
    @lsp_method(types.WORKSPACE_EXECUTE_COMMAND)
    async def lsp_workspace__execute_command(self, params: types.ExecuteCommandParams) -> Any:  # type: ignore[override]
        """When the request is cancelled, pygls's own would leave the command running."""
        command, arguments = self.fm.commands.get(params.command), params.arguments or ()
        if not command or [type(one) for one in arguments] != [str, str]:
            raise JsonRpcInvalidParams(f"The commands are {ROLL} and {ODDS}, and each takes a URI and a name.")
        return await command(*arguments)


class Server:
    def __init__(self) -> None:
        # The whole text is sent at each edit: pygls would put a part in the wrong place after a break such as U+2028.
        self.lsp = LanguageServer(
            "rulewright", version("rulewright"), types.TextDocumentSyncKind.Full, protocol_cls=_Protocol
        )
        self.was_shut_down = False
        self._worker, self._desk = Worker(), Desk()
        self._lookout = Lookout(self._desk)
        self._publisher = Publisher(self.lsp, self._worker, self._desk, self._lookout)
        self._documents: Documents
        self._edited: str | None = None
        self._shows_results = False
        notifications: dict[str, Callable[[Any], None]] = {
            types.INITIALIZE: self._initialize,
            types.SHUTDOWN: self._shut_down,
            types.TEXT_DOCUMENT_DID_CHANGE: self._edit,
            types.TEXT_DOCUMENT_DID_OPEN: self._open_or_save,
            types.TEXT_DOCUMENT_DID_SAVE: self._open_or_save,
            types.TEXT_DOCUMENT_DID_CLOSE: self._close,
            types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS: self._folders_changed,
            types.WORKSPACE_DID_CHANGE_WATCHED_FILES: self._disk_changed,
        }
        for method, handler in notifications.items():
            # pygls marks what it is given, which it cannot do to a method.
            self.lsp.feature(method)(lambda params, handler=handler: handler(params))

        @self.lsp.feature(types.INITIALIZED)
        async def initialized(params: types.InitializedParams) -> None:
            await self._lookout.ask_to_be_told(self.lsp)

        for method, (answer, options) in _FEATURES.items():
            self._offer_feature(method, answer, options)
        self._offer_commands()

    def _initialize(self, params: types.InitializeParams) -> None:
        options = params.initialization_options
        self._shows_results = isinstance(options, dict) and options.get("showsResults") is True
        self._documents = Documents(self.lsp.workspace)

    def _shut_down(self, _: object) -> None:
        self.was_shut_down = True
        self._publisher.stop()

    def _edit(self, params: Any) -> None:
        self._edited, self._documents = params.text_document.uri, Documents(self.lsp.workspace)
        self._check()

    def _open_or_save(self, params: Any) -> None:
        self._edit(params)
        if not self._lookout.is_told(self._documents):
            self._lookout.files_came_or_went()

    def _close(self, params: types.DidCloseTextDocumentParams) -> None:
        if path := self._documents.path_of(params.text_document.uri):
            self._lookout.file_changed(path)
        self._documents = Documents(self.lsp.workspace)
        self._check()

    def _folders_changed(self, _: object) -> None:
        self._lookout.files_came_or_went()
        self._documents = Documents(self.lsp.workspace)
        self._check()

    def _disk_changed(self, params: types.DidChangeWatchedFilesParams) -> None:
        for change in params.changes:
            if (path := self._documents.path_of(change.uri)) and may_matter(path):
                if change.type == types.FileChangeType.Changed:
                    self._lookout.file_changed(path)
                else:
                    self._lookout.files_came_or_went()
                self._check()

    def _check(self) -> None:
        if not self.was_shut_down:
            self._publisher.check(self._documents, self._edited)

    def _asked(self, documents: Documents, uri: str) -> Asked | None:
        self._desk.lay_out(documents.texts, documents.folders)
        path = documents.path_of(uri)
        return Asked(self._desk, documents, path, self.lsp.client_capabilities) if path else None

    def _offer_feature(self, method: str, answer: Callable[[Asked, Any], object], options: object) -> None:
        @self.lsp.feature(method, options)
        async def handle(params: Any) -> object:
            documents = self._documents

            def work() -> object:
                asked = self._asked(
                    self._documents if method in _OF_THE_LATEST_TEXT else documents, params.text_document.uri
                )
                return answer(asked, params) if asked else None

            try:
                return await self._worker.do(work)
            except UsageError as error:
                message = " ".join(filter(None, [error.message, error.hint]))
                raise JsonRpcException(message, types.LSPErrorCodes.RequestFailed) from None
            finally:
                if not self._lookout.is_told(self._documents):
                    self._check()

    def _offer_commands(self) -> None:
        @self.lsp.command(ROLL)
        async def roll(uri: str, name: str) -> commands.Shown:
            documents = self._documents
            return self._told(await self._worker.do(lambda: commands.roll(self._asked(documents, uri), name)))

        @self.lsp.command(ODDS)
        async def odds(uri: str, name: str) -> commands.Shown:
            documents = self._documents
            return self._told(
                await self._worker.do_long(lambda give_way: commands.odds(self._asked(documents, uri), name, give_way))
            )

    def _told(self, shown: commands.Shown) -> commands.Shown:
        if not self._shows_results:
            self.lsp.window_show_message(types.ShowMessageParams(types.MessageType.Info, shown["text"]))
        return shown
