"""The answers to a client's requests about one of our files."""

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Any

from lsprotocol import types
from pygls.capabilities import get_capability  # type: ignore[attr-defined]

from rulewright.editing import Edit
from rulewright.editing.desk import Desk, Reading
from rulewright.editing.outline import Heading, headings_of
from rulewright.editing.quick_odds import quick_odds
from rulewright.editing.rounds import all_findings, merged
from rulewright.lsp.diagnostics import as_diagnostic
from rulewright.lsp.documents import Documents
from rulewright.notation.words import fold_name
from rulewright.reports.escaping import escape_markdown, fenced

ROLL, ODDS = "rulewright.roll", "rulewright.odds"

_OFFER_KINDS = {
    "key": types.CompletionItemKind.Property,
    "name": types.CompletionItemKind.Variable,
    "function": types.CompletionItemKind.Function,
    "word": types.CompletionItemKind.EnumMember,
    "path": types.CompletionItemKind.Field,
    "file": types.CompletionItemKind.File,
}
# By the key that a heading stands under.
_HEADING_KINDS = {
    "inputs": types.SymbolKind.Variable,
    "values": types.SymbolKind.Constant,
    "tables": types.SymbolKind.Array,
    "ladders": types.SymbolKind.Enum,
    "characters": types.SymbolKind.Class,
    "actions": types.SymbolKind.Function,
    "outcomes": types.SymbolKind.Method,
}


class Asked:
    """A file that a request is about."""

    def __init__(self, desk: Desk, documents: Documents, path: Path, client: types.ClientCapabilities) -> None:
        self.desk, self.documents, self.path, self._client = desk, documents, path, client
        self.columns = documents.columns_of(path)

    @cached_property
    def home(self) -> Reading | None:
        """None unless it is a rule file."""
        return self.desk.home_of(self.path)

    @property
    def is_ours(self) -> bool:
        return self.desk.is_ours(self.path)

    def client_has(self, capability: str) -> Any:
        return get_capability(self._client, capability)

    def edits(self, edits: dict[Path, list[Edit]]) -> types.WorkspaceEdit:
        uri_of, columns_of = self.documents.uri_of, self.documents.columns_of
        return types.WorkspaceEdit({uri_of(path): list(map(columns_of(path).edit, edits[path])) for path in edits})


def completion(asked: Asked, params: types.CompletionParams) -> list[types.CompletionItem] | None:
    home, at = asked.home, asked.columns.position(params.position)
    found = home and home.assistant().complete(home.name_of(asked.path), at)
    # The protocol has no way to replace more than one line.
    if not found or found.start.line != at.line:
        return None
    typed = asked.columns.range(found.start, at)
    return [
        types.CompletionItem(
            offer.label,
            kind=_OFFER_KINDS[offer.kind],
            detail=offer.about or None,
            sort_text=f"{place:05}",
            text_edit=types.TextEdit(typed, offer.text),
        )
        for place, offer in enumerate(found.offers)
    ]


def hover(asked: Asked, params: types.HoverParams) -> types.Hover | None:
    if not (home := asked.home):
        return None
    file, at = home.name_of(asked.path), asked.columns.position(params.position)
    found = home.assistant().hover(file, at)
    odds = quick_odds(home.loaded.ruleset, file, asked.columns.draft(), at)
    has_markdown = types.MarkupKind.Markdown in (asked.client_has("text_document.hover.content_format") or ())
    words, block = (escape_markdown, lambda text: fenced(text, "text")) if has_markdown else (str, str)
    parts = [f"**{words(found.title)}**" if has_markdown else found.title, *map(words, found.lines)] if found else []
    if odds:
        parts += [block("\n".join(odds.lines)), words(odds.given)]
    kind = types.MarkupKind.Markdown if has_markdown else types.MarkupKind.PlainText
    place = asked.columns.range(found.start, found.end) if found else None
    return types.Hover(types.MarkupContent(kind, "\n\n".join(filter(None, parts))), place) if parts else None


def definition(asked: Asked, params: types.DefinitionParams) -> types.Location | None:
    home, at = asked.home, asked.columns.position(params.position)
    if not (home and (found := home.assistant().definition(home.name_of(asked.path), at))):
        return None
    path = home.path_of(found.source.name)
    return types.Location(asked.documents.uri_of(path), asked.documents.columns_of(path).range(found.start, found.end))


def code_actions(asked: Asked, params: types.CodeActionParams) -> list[types.CodeAction]:
    """The fixes of the problems on the lines that are asked about."""
    actions: dict[object, types.CodeAction] = {}
    findings = merged(all_findings(asked.desk, [asked.path])).get(asked.desk.storage.resolve(asked.path), [])
    for finding in findings:
        diagnostic = as_diagnostic(finding, asked.columns)
        if params.range.start.line <= diagnostic.range.start.line <= params.range.end.line:
            for fix in filter(None, (finding.fix, finding.drop)):
                edit, kind = asked.edits({asked.path: list(fix.edits)}), types.CodeActionKind.QuickFix
                action = types.CodeAction(fix.title, kind, [diagnostic], is_preferred=fix is finding.fix, edit=edit)
                actions.setdefault(fix, action)
    return list(actions.values())


def outline(asked: Asked, params: types.DocumentSymbolParams) -> list[Any] | None:
    def kind_of(heading: Heading) -> types.SymbolKind:
        above = heading.keys[-2] if heading.keys[1:] else ""
        return _HEADING_KINDS.get(above, types.SymbolKind.Property if above else types.SymbolKind.Namespace)

    def nested(headings: Iterable[Heading]) -> list[types.DocumentSymbol]:
        return [
            types.DocumentSymbol(
                one.name,
                kind_of(one),
                place(one.start, one.last),
                place(one.start, one.end),
                children=nested(one.inside),
            )
            for one in headings
        ]

    if not asked.is_ours:
        return None
    headings, place = headings_of(asked.columns.draft()), asked.columns.range
    if asked.client_has("text_document.document_symbol.hierarchical_document_symbol_support"):
        return nested(headings)
    uri, flat = params.text_document.uri, [one for heading in headings for one in heading.walk()]
    return [
        types.SymbolInformation(types.Location(uri, place(one.start, one.last)), one.name, kind_of(one)) for one in flat
    ]


def lenses(asked: Asked, params: types.CodeLensParams) -> list[types.CodeLens] | None:
    """Above each action and each table that rolls; in a house rule, above the first change to it."""
    if not asked.home:
        return None
    tables = asked.home.last_good.rules.tables if asked.home.last_good else {}
    firsts: dict[str, Heading] = {}
    for heading in (one for section in headings_of(asked.columns.draft()) for one in section.walk() if one.keys[1:]):
        section, name = heading.keys[:2]
        table = tables.get(fold_name(name)) if section == "tables" else None
        if section == "actions" or (table and table.rolling):
            firsts.setdefault(name, heading)
    return [
        types.CodeLens(
            asked.columns.range(heading.start, heading.end),
            types.Command(title, command, arguments=[params.text_document.uri, name]),
        )
        for name, heading in firsts.items()
        for title, command in (("Roll", ROLL), ("Odds", ODDS))
    ]
