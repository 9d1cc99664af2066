"""How long an author waits for the language server, by the clock, set against checking the same ruleset."""

import asyncio
import gc
import shutil
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter

from lsprotocol import types
from pygls.lsp.client import LanguageClient

import rulewright
from measuring import HERE, RULEWRIGHT, milliseconds, ratio, table

# Each game, with the file that is edited.
GAMES = {
    "gallery/pig.yaml": "gallery/pig.yaml",
    "d20-athletics": "d20-athletics/climbing.yaml",
    "d100-acrobatics": "d100-acrobatics/jumping.yaml",
    "barrowlight": "barrowlight/fighting.yaml",
    "d20-skirmish": "d20-skirmish/attacks.yaml",
}
EDITS = 15
TARGET = 1.5


class Author:
    def __init__(self, file):
        self.uri, self.text, self.version = file.as_uri(), file.read_text(encoding="utf-8"), 0
        self.client, self.reports = LanguageClient("benchmark", "1"), asyncio.Queue()
        self.client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda report: self.reports.put_nowait(report))
        self.client.feature(types.CLIENT_REGISTER_CAPABILITY)(lambda _: None)
        before = self.text[: self.text.index(" if: ") + len(" if: ")]
        self.cursor = types.Position(before.count("\n"), len(before.rpartition("\n")[2]))

    async def start(self, folder):
        await self.client.start_io(*RULEWRIGHT, "lsp")
        watches = types.DidChangeWatchedFilesClientCapabilities(dynamic_registration=True)
        capabilities = types.ClientCapabilities(types.WorkspaceClientCapabilities(did_change_watched_files=watches))
        await self.client.initialize_async(types.InitializeParams(capabilities, root_uri=folder.as_uri()))
        self.client.initialized(types.InitializedParams())
        item = types.TextDocumentItem(self.uri, "yaml", self.version, self.text)
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))

    async def stop(self):
        await self.client.shutdown_async(None)
        self.client.exit(None)
        await self.client.stop()

    def edit(self):
        """The rules stay sound, so that every pass of checking is made."""
        self.version += 1
        change = types.TextDocumentContentChangeWholeDocument(f"{self.text}# {self.version}\n")
        document = types.VersionedTextDocumentIdentifier(self.version, self.uri)
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))

    async def problems(self):
        self.edit()
        while (report := await self.reports.get()).version != self.version:
            pass
        assert not report.diagnostics

    async def completion(self):
        params = types.CompletionParams(types.TextDocumentIdentifier(self.uri), self.cursor)
        assert await self.client.text_document_completion_async(params)

    async def completion_with_an_edit(self):
        self.edit()
        await self.completion()


async def seconds_for(game, folder):
    async def check():
        gc.disable()  # As the commands all but do.
        assert not rulewright.check(folder / game)
        gc.enable()

    author = Author(folder / GAMES[game])
    await author.start(folder)
    jobs = {job: [] for job in (check, author.problems, author.completion, author.completion_with_an_edit)}
    for _ in range(1 + EDITS):
        for job, samples in jobs.items():
            start = perf_counter()
            await job()
            samples.append(perf_counter() - start)
            # The server goes on to the examples, and to the other rulesets.
            await asyncio.sleep(0.1 + jobs[check][-1])
    await author.stop()
    return [median(samples[1:]) for samples in jobs.values()]


def compare():
    def row(game):
        with tempfile.TemporaryDirectory() as temporary:
            name = Path(game).parts[0]
            shutil.copytree(HERE.parent / "rulesets" / name, Path(temporary, name))
            check, *waits = asyncio.run(seconds_for(game, Path(temporary)))
        cells = (f"{milliseconds(wait)}, {ratio(wait, check, TARGET)}" for wait in waits)
        return [Path(game).stem, milliseconds(check), *cells]

    table(["In", "checking", "problems, ratio", "completion, ratio", "the same with an edit, ratio"], map(row, GAMES))
