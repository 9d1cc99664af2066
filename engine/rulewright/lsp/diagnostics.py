"""Keeps the problems that the client shows up to date."""

import asyncio
from collections.abc import Iterator
from pathlib import Path
from traceback import format_exc
from typing import NamedTuple

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from rulewright.editing.desk import Desk, Findings
from rulewright.editing.findings import Finding
from rulewright.editing.rounds import all_findings, first_findings, merged
from rulewright.lsp.columns import Columns
from rulewright.lsp.documents import Document, Documents
from rulewright.lsp.watching import Lookout
from rulewright.lsp.worker import Worker

_SEVERITIES = {"error": types.DiagnosticSeverity.Error, "warning": types.DiagnosticSeverity.Warning}
_Reports = dict[str, types.PublishDiagnosticsParams]


class _Step(NamedTuple):
    """After the last of a round, a file that has no report has no problems."""

    reports: _Reports
    is_last: bool = False


def as_diagnostic(finding: Finding, columns: Columns) -> types.Diagnostic:
    problem = finding.problem
    return types.Diagnostic(
        range=columns.range(finding.start, finding.end),
        message="\n".join(filter(None, [problem.message, problem.hint])),
        severity=_SEVERITIES[problem.severity],
        code=problem.code,
        source="rulewright",
    )


class Publisher:
    """There is no wait after an edit. A newer one cancels the round, so that what it has found is never published."""

    def __init__(self, server: LanguageServer, worker: Worker, desk: Desk, lookout: Lookout) -> None:
        self._server, self._worker, self._desk, self._lookout = server, worker, desk, lookout
        self._shown: _Reports = {}
        self._round: asyncio.Task[None] | None = None

    def check(self, documents: Documents, edited: str | None) -> None:
        """`edited` is the URI whose ruleset comes first, unless the client has had its problems."""
        self.stop()
        first = next((one for one in documents.open if one.uri == edited and not self._is_shown(one)), None)
        self._round = asyncio.create_task(self._publish(documents, self._steps(documents, first)))

    def stop(self) -> None:
        if self._round:
            self._round.cancel()

    def _is_shown(self, document: Document) -> bool:
        return document.uri in self._shown and self._shown[document.uri].version == document.version

    def _steps(self, documents: Documents, first: Document | None) -> Iterator[_Step]:
        if first:
            yield _Step(_reports(first_findings(self._desk, first.path), documents))
        self._lookout.catch_up(documents)
        parts = []
        for part in all_findings(self._desk, list(documents.texts)):
            parts.append(part)
            yield _Step({})
        yield _Step(_reports(merged(parts), documents), is_last=True)

    async def _publish(self, documents: Documents, steps: Iterator[_Step]) -> None:
        def take_step() -> _Step | None:
            self._desk.lay_out(documents.texts, documents.folders)
            return next(steps, None)

        try:
            while step := await self._worker.do(take_step):
                self._show(step)
        except Exception:
            # A fault of the engine's own. To show it at each keystroke would get in the author's way.
            self._server.window_log_message(types.LogMessageParams(types.MessageType.Error, format_exc()))

    def _show(self, step: _Step) -> None:
        for uri, report in step.reports.items():
            # A file that is not open, and has had no problems, needs no word.
            if report != self._shown.get(uri, types.PublishDiagnosticsParams(uri, [])):
                self._shown[uri] = report
                self._server.text_document_publish_diagnostics(report)
        for uri in self._shown.keys() - step.reports.keys() if step.is_last else ():
            if self._shown.pop(uri).diagnostics:
                self._server.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))


def _reports(findings: Findings, documents: Documents) -> _Reports:
    return {report.uri: report for report in (_report(*pair, documents) for pair in findings.items())}


def _report(path: Path, findings: list[Finding], documents: Documents) -> types.PublishDiagnosticsParams:
    document, columns = documents.document_at(path), documents.columns_of(path) if findings else None
    diagnostics = [as_diagnostic(finding, columns) for finding in findings if columns]
    return types.PublishDiagnosticsParams(documents.uri_of(path), diagnostics, document.version if document else None)
